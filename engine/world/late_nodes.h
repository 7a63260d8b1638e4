#pragma once

#include <sprawl/world/range_tests.h>
#include <sprawl/world/streamer.h>

namespace sprawl::world {

/// The focal length, in pixels, of a picture 1,080 high with a vertical field of view of 60°.
constexpr float kReferenceFocalPixels = 935.307f;
constexpr float kLatePixels = 16;

/// Counts the nodes that, in some frame, stood at least kLatePixels across and inside their streaming distance without
/// being attached. It decides that for itself, and takes from the streamer only what is attached.
/// Threads: one job at a time, between updates. Its memory is in the `trace` pool, and grows with the frames.
class LateNodeAudit {
public:
    /// Distances are multiplied by `distance_scale`, which is what was asked for and not what there was room for.
    LateNodeAudit(const format::Manifest& manifest, float distance_scale);

    void check_frame(const Streamer& streamer, WorldPosition eye);

    /// Each node counts once. Sectors that were missing are now read from `world`, to see which of their nodes were
    /// late; of one that cannot be read, all were. It works on jobs meanwhile, so call it from the main thread.
    [[nodiscard]] std::uint64_t finish(const World& world);

private:
    /// A run of frames in which the eye was in a sector's streaming box, and the sector was not loaded.
    struct Absence {
        std::uint32_t sector;
        std::uint32_t first_frame;
        std::uint32_t end_frame;
    };

    void check_nodes(std::uint32_t sector, const format::Sector& nodes, std::span<const BitWord> attached,
                     WorldPosition eye);
    void note_absence(std::uint32_t sector);
    void note_late(std::uint32_t sector, std::uint32_t node);

    std::span<const format::SectorInfo> sectors_;
    float distance_scale_;
    BoxSet boxes_;
    Vector<BitWord> sectors_near_;
    Vector<WorldPosition> eyes_{memory::pools::trace};  ///< By frame.
    Vector<Absence> absences_{memory::pools::trace};
    Vector<std::uint32_t> last_absence_;                          ///< By sector.
    HashMap<std::uint32_t, BitWord> late_{memory::pools::trace};  ///< By node id, in words.
};

}  // namespace sprawl::world
