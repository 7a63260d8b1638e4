#include <sprawl/format/clip.h>
#include <sprawl/format/detail/bytes.h>
#include <sprawl/format/geometry.h>

namespace sprawl::format {
namespace {

using detail::Arrays;

std::size_t bytes_for(std::size_t tracks, std::size_t times, std::size_t keys) {
    return Arrays::bytes_for<Track>(tracks) + Arrays::bytes_for<float>(times) + Arrays::bytes_for<Key>(keys);
}

bool is_valid(const Track& track, const Clip& clip, std::uint32_t slot_count) {
    if (track.slot >= slot_count || track.interpolation > Interpolation::cubic || track.time_count == 0 ||
        track.first_key + track.key_count() > clip.keys.size() || !detail::within(track.low, kMaxCoordinate) ||
        !detail::within(track.step, kMaxCoordinate)) {
        return false;
    }
    if (track.first_time == kEvenTimes) return true;
    if (std::uint64_t{track.first_time} + track.time_count > clip.times.size()) return false;
    const std::span times = clip.times.subspan(track.first_time, track.time_count);
    return times.front() >= 0 && times.back() <= kMaxClipSeconds &&
           std::ranges::adjacent_find(times, [](float one, float next) { return !(one < next); }) == times.end();
}

}  // namespace

std::size_t loaded_bytes(const Clip& clip) {
    return bytes_for(clip.tracks.size(), clip.times.size(), clip.keys.size());
}

// Each key is stored as its difference from the one before.

Result<Clip> decode_clip(ByteSpan raw, std::uint32_t index, const Cast& cast, memory::Pool& pool) {
    if (index >= cast.clips.size()) return detail::damaged("the cast does not list it");
    const ClipInfo& info = cast.clips[index];
    detail::Reader reader{raw};
    const auto tracks = reader.columns<Track>(reader.record<std::uint32_t>());
    const auto times = reader.columns<float>(reader.record<std::uint32_t>());
    const auto steps = reader.columns<Key>(reader.record<std::uint32_t>());
    SPRAWL_TRY(reader.finish());
    if (bytes_for(tracks.size(), times.size(), steps.size()) != info.loaded_bytes)
        return detail::damaged("it is not the clip that the cast lists");

    Arrays arrays = SPRAWL_TRY(Arrays::try_create(pool, info.loaded_bytes));
    const std::span<Key> keys = steps.load(arrays);
    for (std::size_t key = 1; key < keys.size(); ++key)
        std::ranges::transform(keys[key], keys[key - 1], keys[key].begin(), std::plus<std::uint16_t>{});
    const Rig& rig = cast.rigs[info.rig];
    Clip clip{info.seconds, rig.joints.count, tracks.load(arrays), times.load(arrays), keys, arrays.storage()};
    if (clip.tracks.size() > rig.rest().count) return detail::damaged("it has more tracks than its rig has slots");
    for (const Track& track : clip.tracks) {
        if (!is_valid(track, clip, rig.rest().count))
            return detail::damaged("track ", &track - clip.tracks.data(), " is impossible");
    }
    return clip;
}

memory::SharedBytes encode_clip(const Clip& clip, memory::Pool& pool) {
    Arrays scratch{pool, Arrays::bytes_for<Key>(clip.keys.size())};
    const std::span<Key> steps = scratch.take<Key>(clip.keys.size());
    for (std::size_t key = 0; key < steps.size(); ++key) {
        std::ranges::transform(clip.keys[key], key > 0 ? clip.keys[key - 1] : Key{}, steps[key].begin(),
                               std::minus<std::uint16_t>{});
    }
    detail::Writer writer{pool};
    writer.record(std::uint32_t(clip.tracks.size()));
    writer.columns(clip.tracks);
    writer.record(std::uint32_t(clip.times.size()));
    writer.columns(clip.times);
    writer.record(std::uint32_t(steps.size()));
    writer.columns(steps);
    return writer.finish();
}

}  // namespace sprawl::format
