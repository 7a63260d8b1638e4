#pragma once

#include <sprawl/world/detail/range_tests.h>
#include <sprawl/world/streamer.h>

namespace sprawl::world {

constexpr float kLatePixels = 16;

/// Counts the nodes that, in some frame, stood at least kLatePixels across and inside their streaming distance without
/// being attached. Each placement counts by its own size and distance. It makes its own plain range tests, and takes
/// from the streamer only what is attached and which multipliers were asked for.
/// Threads: one job at a time, between updates. Its memory is in the `trace` pool, and grows with the frames.
class LateNodeAudit {
public:
    /// The streamer's multipliers stay as they are until finish(), and none is above `largest_scale`.
    LateNodeAudit(const format::Manifest& manifest, const Streamer& streamer, float largest_scale);

    void check_frame(WorldPosition eye);

    /// Each node counts once. Sectors that may have had late nodes are now read by `loader`; of one that cannot be
    /// read, all were late. It works on jobs meanwhile, so call it from the main thread.
    [[nodiscard]] std::uint64_t finish(const World& world, resource::Loader& loader);

private:
    /// A run of frames in which a sector was missing or had nodes in range that were not attached, and did not change.
    struct Suspicion {
        std::uint32_t sector;
        std::uint32_t first_frame;
        std::uint32_t end_frame;
        Vector<BitWord> attached;  ///< Empty if the sector was missing.
    };

    [[nodiscard]] bool is_in_range(const format::SectorInfo& info, const format::Sector& sector, std::uint32_t node,
                                   const format::NodeRange& range, WorldPosition eye) const;
    void suspect(std::uint32_t sector, std::span<const BitWord> attached);
    [[nodiscard]] std::uint64_t count_late(const format::Sector& sector, std::span<const Suspicion> suspicions) const;

    const format::Manifest& manifest_;
    const Streamer& streamer_;
    detail::BoxSet boxes_;
    detail::BitSet sectors_near_;
    Vector<WorldPosition> eyes_{memory::pools::trace};  ///< By frame.
    Vector<Suspicion> suspicions_{memory::pools::trace};
    Vector<std::uint32_t> last_suspicion_;  ///< By sector.
};

}  // namespace sprawl::world
