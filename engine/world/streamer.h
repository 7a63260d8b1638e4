#pragma once

#include <sprawl/format/sector.h>
#include <sprawl/jobs/builder.h>
#include <sprawl/scene/scene.h>
#include <sprawl/world/bits.h>
#include <sprawl/world/observer.h>
#include <sprawl/world/world.h>

#include <optional>

namespace sprawl::world {

/// What the streamer may hand to the scene between two captures. It counts work, never time.
struct Budget {
    std::uint32_t nodes = 2048;        ///< Attached or detached.
    std::size_t upload_bytes = 2_MiB;  ///< The upload that passes it is the last.
};

enum class Progress : std::uint8_t {
    settled,        ///< All that is in range is attached, or cannot be had.
    loading,        ///< Loads have been started: update again after loads().
    needs_capture,  ///< Capture the scene, call grant(), and update again after loads().
};

struct StreamingCounts {
    std::uint32_t attached_nodes = 0;
    std::uint32_t resident_sectors = 0;
    std::uint64_t sector_loads = 0;  ///< So far.
    std::uint32_t failed_parts = 0;  ///< So far, each counted once.
    float detail = 1;                ///< The share of the streaming distances that there is room for.
};

/// A loaded sector, until the next update.
struct SectorView {
    const format::Sector& nodes;
    std::span<const BitWord> attached;  ///< In the order of the nodes' ids.
};

/// Keeps the nodes round an observer in a scene.
///
/// In real time, grant() and update() once a frame: nothing waits for data. In lock-step, update() until it has
/// settled, waiting for loads() each time; the scene then gets the same calls at any worker count and disk speed.
///
/// A part that fails is reported once and left out. When a pool or the scene is too small, distances shrink until the
/// rest fits, with one warning.
/// Threads: one job at a time, and no call while an update runs.
/// Ownership: the world and the scene outlive it. A world serves one streamer at a time.
class Streamer {
public:
    /// Gives the scene the world's materials. `limits` are the scene's.
    Streamer(World& world, scene::Scene& scene, const scene::Limits& limits = {});
    ~Streamer();

    /// Replaces what is left of the budget. Call it once the last capture's uploads have been let go.
    void grant(const Budget& budget = {});
    /// Adds one update's jobs to the chain.
    void update(jobs::Builder& chain, const Observer& observer);
    /// Takes everything out of the scene at once, and forgets where the observer has been.
    void clear();

    /// As of the last update.
    [[nodiscard]] Progress progress() const { return progress_; }
    /// Done once every load that is now under way has finished.
    [[nodiscard]] jobs::Counter loads() const;

    [[nodiscard]] StreamingCounts counts() const;
    [[nodiscard]] std::optional<SectorView> sector(std::uint32_t index) const;
    /// Of the ids of the attached nodes. Visits each of them.
    [[nodiscard]] std::uint64_t attached_hash() const;

private:
    struct State;

    void update_sectors(const Observer& observer);
    void update_nodes();
    void update_scene();

    Unique<State> state_;
    Progress progress_ = Progress::needs_capture;
};

}  // namespace sprawl::world
