// A part `clip/N`: an animation, which is sampled just as it is loaded. The rules in archive.h apply.
#pragma once

#include <sprawl/format/cast.h>

namespace sprawl::format {

/// glTF's three. The numbers are stored: never reorder.
enum class Interpolation : std::uint32_t { step, linear, cubic };

/// In place of a track's times: its keys are spread evenly from the clip's start to its end.
constexpr std::uint32_t kEvenTimes = 0xffffffff;

/// A value is `low + step * key`.
using Key = std::array<std::uint16_t, 4>;

/// What one slot of a pose does.
struct Track {
    float4 low{};
    float4 step{};
    std::uint32_t slot = 0;
    Interpolation interpolation = Interpolation::linear;
    std::uint32_t time_count = 0;
    std::uint32_t first_time = 0;
    /// One for each time. A cubic track is a Bézier curve, with two more between each two times.
    std::uint32_t first_key = 0;

    [[nodiscard]] std::uint64_t key_count() const {
        return interpolation == Interpolation::cubic ? 3 * std::uint64_t{time_count} - 2 : time_count;
    }
};

struct Clip {
    float seconds = 0;
    std::uint32_t joint_count = 0;  ///< Slots below this are rotations.
    std::span<const Track> tracks;
    std::span<const float> times;  ///< Each track's rise. Tracks may share them.
    std::span<const Key> keys;
    memory::SharedBytes storage{};
};

/// What ClipInfo::loaded_bytes holds.
[[nodiscard]] std::size_t loaded_bytes(const Clip& clip);

[[nodiscard]] Result<Clip> decode_clip(ByteSpan raw, std::uint32_t index, const Cast& cast, memory::Pool& pool);
[[nodiscard]] memory::SharedBytes encode_clip(const Clip& clip, memory::Pool& pool);

}  // namespace sprawl::format
