#pragma once

#include <sprawl/format/sector.h>
#include <sprawl/jobs/builder.h>
#include <sprawl/scene/scene.h>
#include <sprawl/world/bits.h>
#include <sprawl/world/node_type.h>
#include <sprawl/world/observer.h>
#include <sprawl/world/placed_name.h>
#include <sprawl/world/world.h>

#include <chrono>
#include <optional>

namespace sprawl::world {

/// What the streamer may do between two captures. The node or upload that passes a limit is the last.
struct Budget {
    std::uint32_t work = 8192;  ///< Each mesh or light that is attached or detached takes 1.
    std::size_t upload_bytes = 2_MiB;
    /// For attaching and detaching, in each update. Lock-step must have none.
    std::optional<std::chrono::microseconds> time{};
};

enum class Progress : std::uint8_t {
    settled,        ///< All that is in range is attached, or cannot be had.
    loading,        ///< Loads have been started: update again after loads().
    needs_capture,  ///< Capture the scene, call grant(), and update again after loads().
};

struct StreamingCounts {
    std::uint32_t attached_nodes = 0;  ///< With each placement of an instancing node.
    std::uint32_t resident_sectors = 0;
    std::uint64_t sector_loads = 0;  ///< So far.
    std::uint32_t failed_parts = 0;  ///< So far, each counted once.
    float detail = 1;                ///< The share of the streaming distances that there is room for.
};

enum class SectorState : std::uint8_t {
    absent,
    loading,   ///< It, or a mesh that it needs.
    loaded,    ///< None of its nodes is attached.
    attached,  ///< Some are.
    failed,
};

/// A loaded sector, until the next update.
struct SectorView {
    const format::Sector& nodes;
    std::span<const BitWord> attached;  ///< In the order of its ranges.
};

/// Keeps the nodes round some observers in a scene.
///
/// In real time, grant() and update() once a frame: nothing waits for data. In lock-step, update() until it has
/// settled, waiting for loads() each time; the scene then gets the same calls at any worker count and disk speed.
///
/// A part that fails is reported once, and its proxy stays. When a pool or the scene is too small, distances shrink
/// until the rest fits, with one warning.
/// Threads: one job at a time, and no call while an update runs.
/// Ownership: the world and the scene outlive it. A world serves one streamer at a time.
class Streamer {
public:
    /// Gives the scene the world's materials. `limits` are the scene's.
    Streamer(World& world, scene::Scene& scene, const scene::Limits& limits = {});
    ~Streamer();

    /// Hands the data nodes of this type to `system`, if the world has any. Instances that an earlier system made are
    /// detached or cancelled, so call this with null before destroying one.
    void set_node_type(std::string_view name, NodeType* system);
    /// Multiplies the streaming distances of "mesh", "foliage", "light" or a type of data node. Fails with `not_found`.
    [[nodiscard]] Result<> scale_distances(std::string_view type, float scale);
    /// A quest's sector is loaded for as long as it is active. Fails with `not_found`.
    [[nodiscard]] Result<> set_quest(std::string_view name, bool is_active);

    /// Takes it out of the scene at once and keeps it out, however often its sector streams; or lets it back in.
    void set_hidden(const PlacedName& name, bool is_hidden);
    /// Keeps a library mesh loaded, for instances of your own, until it has been released as often.
    void hold_mesh(std::uint32_t mesh);
    void release_mesh(std::uint32_t mesh);
    /// Nothing until it has arrived.
    [[nodiscard]] std::optional<scene::GeometryId> geometry_of(std::uint32_t mesh) const;
    /// Keeps a texture in the scene from now on, as sharp as there is room for. For meshes that no node places.
    void keep_texture(std::uint32_t index);

    /// Replaces what is left of the budget. Call it once the last capture's uploads have been let go.
    void grant(const Budget& budget = {});
    /// Adds one update's jobs to the chain. It copies the observers, of which there are at most kMaxObservers.
    /// `distance_scale` multiplies every streaming distance.
    void update(jobs::Builder& chain, std::span<const Observer> observers, float distance_scale = 1);
    /// Takes everything out of the scene at once, and forgets where the observers have been.
    void clear();

    /// Done after the first update from now that leaves everything in range of this observer attached, apart from what
    /// cannot be had. Await it after a teleport; or add an observer at the far end first, and jump when it is done.
    [[nodiscard]] jobs::Counter arrival(std::size_t observer = 0);

    /// As of the last update.
    [[nodiscard]] Progress progress() const { return progress_; }
    /// Done once every load that is now under way has finished.
    [[nodiscard]] jobs::Counter loads() const;

    [[nodiscard]] StreamingCounts counts() const;
    [[nodiscard]] std::optional<SectorView> sector(std::uint32_t index) const;
    [[nodiscard]] SectorState state_of(std::uint32_t sector) const;
    /// Whether its nodes may stream: it belongs to no quest, or to an active one.
    [[nodiscard]] bool is_enabled(std::uint32_t sector) const;
    /// The multiplier that was asked for, which `StreamingCounts::detail` may cut down. `node` indexes the ranges.
    [[nodiscard]] float distance_scale_of(const format::Sector& sector, std::uint32_t node) const;
    /// Of which nodes are attached. Visits each of them.
    [[nodiscard]] std::uint64_t attached_hash() const;

private:
    struct State;

    void update_sectors();
    void update_nodes();
    void update_scene();

    Unique<State> state_;
    Progress progress_ = Progress::needs_capture;
};

}  // namespace sprawl::world
