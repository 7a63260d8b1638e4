#pragma once

#include <sprawl/scene/scene.h>
#include <sprawl/world/detail/allowance.h>
#include <sprawl/world/detail/data_instances.h>
#include <sprawl/world/detail/distance_scales.h>
#include <sprawl/world/detail/range_tests.h>
#include <sprawl/world/detail/texture_users.h>
#include <sprawl/world/placed_name.h>

#include <optional>

namespace sprawl::world::detail {

/// Meshes that the scene holds.
struct Geometry {
    std::optional<scene::GeometryId> id;  ///< Nothing if there are none, or they could not be had.
    TextureList textures{memory::pools::streaming};
};

struct NodeCounts {
    std::uint32_t placements = 0;
    std::uint32_t lights = 0;
    std::uint32_t data_nodes = 0;
};

/// What attaching and detaching work on, and what they use up.
struct Attachment {
    scene::Scene& scene;
    std::span<const Geometry> library;
    const DistanceScales& scales;
    std::span<NodeType* const> node_types;
    std::span<const PlacedName> hidden;  ///< In order. They count as attached, but are not in the scene.
    NodeCounts& attached;
    Allowance& allowance;
};

enum class Pace : std::uint8_t { within_allowance, all_at_once };

/// From the best outcome to the worst.
enum class AttachResult : std::uint8_t { done, initialising, scene_full, out_of_work };

/// A ball round the stretch that an observer is about to travel.
struct Probe {
    WorldPosition centre;
    float radius = 0;
};

/// For a sector with a proxy, from the nearest probe. It is negative in range.
[[nodiscard]] float metres_out_of_range(const format::SectorInfo& sector, std::span<const Probe> probes, float margin,
                                        const DistanceScales& scales);

/// A loaded sector's nodes, with which are in range and which are attached. A node is wanted if it is in range, and is
/// not the proxy of a sector that is itself attached.
/// Threads: different sectors may be tested at the same time; the rest runs alone.
class ResidentSector {
public:
    [[nodiscard]] static Result<Unique<ResidentSector>> create(format::Sector nodes, const format::SectorInfo& info);
    ResidentSector(format::Sector nodes, const format::SectorInfo& info, memory::SharedBytes state);

    /// About what one takes of the streaming pool.
    [[nodiscard]] static std::size_t bytes_for(const format::SectorInfo& sector);

    /// Takes in the nodes that are in range of a point within `margin` of a probe, and keeps them for a little farther.
    /// Returns whether that changed anything.
    bool test_ranges(std::span<const Probe> probes, float margin, const DistanceScales& scales);
    void put_all_out_of_range();
    /// For a sector with a proxy, whose nodes come and go together.
    [[nodiscard]] bool is_whole_in_range() const { return !in_range_.empty() && in_range_[0] != 0; }
    void set_replaced(const format::ProxyRef& proxy, bool is_replaced);

    /// Returns whether it finished.
    bool detach_unwanted(const Attachment& attachment, Pace pace);
    /// In order of id. Passes over nodes whose mesh could not be had.
    AttachResult attach_wanted(const Attachment& attachment, Pace pace);
    /// The attached nodes that hold it, once it has been hidden or shown. Returns whether the scene had room.
    bool attach_again(const PlacedName& name, const Attachment& attachment);
    /// They are started again by the next attach_wanted().
    void stop_data_nodes(std::uint32_t type, const Attachment& attachment);
    void wait_for_initialising(jobs::Builder& chain) const;

    [[nodiscard]] const format::Sector& nodes() const { return nodes_; }
    [[nodiscard]] std::span<const BitWord> attached() const { return attached_; }

    Geometry own_geometry;

private:
    using NodeBits = std::array<BitWord, words_for(format::kMaxSectorNodes)>;

    [[nodiscard]] std::span<const BitWord> find_wanted(NodeBits& room) const;
    [[nodiscard]] std::uint32_t first_data_node() const { return info_.mesh_node_count + info_.light_node_count; }
    [[nodiscard]] AttachResult attach_mesh(std::uint32_t node, const Attachment& attachment);
    [[nodiscard]] AttachResult attach_light(std::uint32_t node, const Attachment& attachment);
    [[nodiscard]] AttachResult attach_data(std::uint32_t node, const Attachment& attachment);
    void stop(std::uint32_t node, const Attachment& attachment);

    format::Sector nodes_;
    format::SectorInfo info_;
    SphereSet spheres_;
    std::uint32_t scales_version_ = 0;  ///< That `spheres_` were made with.
    DataInstances instances_;

    memory::SharedBytes state_;  ///< Holds the arrays below.
    std::span<BitWord> in_range_;
    std::span<BitWord> replaced_;
    std::span<BitWord> started_;  ///< Attached, or initialising.
    std::span<BitWord> attached_;
    std::span<std::uint32_t> slots_;  ///< In the scene, of the attached placements and then lights.
};

}  // namespace sprawl::world::detail
