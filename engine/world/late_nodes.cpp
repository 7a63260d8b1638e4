#include <sprawl/jobs/scheduler.h>
#include <sprawl/world/late_nodes.h>

#include <algorithm>

namespace sprawl::world {
namespace {

using NodeBits = std::array<BitWord, words_for(format::kMaxSectorNodes)>;

std::uint32_t node_count(const format::SectorInfo& sector) { return sector.mesh_node_count + sector.light_node_count; }

struct NodesDecoder {
    Result<format::Sector> operator()(format::PartName name, const memory::SharedBytes& raw) const {
        return format::decode_sector(raw.span(), name.index, *manifest, memory::pools::trace, memory::pools::trace);
    }

    resource::Token<format::Manifest> manifest;
};

}  // namespace

LateNodeAudit::LateNodeAudit(const format::Manifest& manifest, float distance_scale)
    : sectors_{manifest.sectors},
      distance_scale_{distance_scale},
      boxes_{sectors_.size(), memory::pools::trace},
      sectors_near_(words_for(sectors_.size()), 0, memory::pools::trace),
      last_absence_(sectors_.size(), ~0u, memory::pools::trace) {
    for (std::size_t index = 0; index < sectors_.size(); ++index) {
        boxes_.set(index, streaming_box(sectors_[index], max(distance_scale, 1.0f)));
    }
}

void LateNodeAudit::check_frame(const Streamer& streamer, WorldPosition eye) {
    const memory::BackgroundScope no_part_of_the_frame;
    const float3 point = offset_between({}, eye);
    boxes_.mark_touching({point, point}, sectors_near_);
    for_each_bit(sectors_near_, [&](std::uint32_t sector) {
        if (const std::optional<SectorView> view = streamer.sector(sector)) {
            check_nodes(sector, view->nodes, view->attached, eye);
        } else {
            note_absence(sector);
        }
    });
    eyes_.push_back(eye);
}

void LateNodeAudit::check_nodes(std::uint32_t sector, const format::Sector& nodes, std::span<const BitWord> attached,
                                WorldPosition eye) {
    std::uint32_t attached_count = 0;
    for (const BitWord word : attached) attached_count += std::popcount(word);
    if (attached_count == node_count(sectors_[sector])) return;

    NodeBits storage;
    const std::span<BitWord> in_range{storage.data(), attached.size()};
    std::ranges::fill(in_range, 0);
    const float3 point = offset_between(nodes.origin, eye);
    const format::NodeRanges& ranges = nodes.ranges;
    mark_in_range(ranges, {.eye = point, .distance_scale = distance_scale_}, in_range);
    for_each_bit_except(in_range, attached, [&](std::uint32_t node) {
        const float away = length(float3(ranges.x[node], ranges.y[node], ranges.z[node]) - point);
        if (2 * ranges.radius[node] * kReferenceFocalPixels >= kLatePixels * away) note_late(sector, node);
        return true;
    });
}

void LateNodeAudit::note_absence(std::uint32_t sector) {
    const auto frame = static_cast<std::uint32_t>(eyes_.size());
    std::uint32_t& last = last_absence_[sector];
    if (last >= absences_.size() || absences_[last].end_frame != frame) {
        last = static_cast<std::uint32_t>(absences_.size());
        absences_.push_back({sector, frame, frame});
    }
    ++absences_[last].end_frame;
}

void LateNodeAudit::note_late(std::uint32_t sector, std::uint32_t node) {
    const std::uint32_t id = sectors_[sector].first_node_id + node;
    late_[id / kWordBits] |= BitWord{1} << (id % kWordBits);
}

std::uint64_t LateNodeAudit::finish(const World& world) {
    constexpr NodeBits kNoneAttached{};
    std::ranges::sort(absences_, {}, &Absence::sector);
    resource::Token<format::Sector> token;
    for (const auto [sector, first_frame, end_frame] : absences_) {
        token = world.loader().request({format::PartKind::sector, sector}, NodesDecoder{world.manifest_token()});
        jobs::Scheduler::current().run_until(token.ready());
        const std::uint32_t count = node_count(sectors_[sector]);
        if (token.state() == resource::LoadState::failed) {
            for (std::uint32_t node = 0; node < count; ++node) note_late(sector, node);
            continue;
        }
        for (std::uint32_t frame = first_frame; frame < end_frame; ++frame) {
            check_nodes(sector, *token, std::span{kNoneAttached}.first(words_for(count)), eyes_[frame]);
        }
    }
    absences_.clear();

    std::uint64_t count = 0;
    for (const auto& [word, bits] : late_) count += std::popcount(bits);
    return count;
}

}  // namespace sprawl::world
