#pragma once

#include <sprawl/format/sector.h>
#include <sprawl/scene/scene.h>
#include <sprawl/world/range_tests.h>

#include <optional>

namespace sprawl::world::detail {

using TextureList = Vector<std::uint32_t>;

/// Meshes that the scene holds.
struct Geometry {
    std::optional<scene::GeometryId> id;  ///< Nothing if there are none, or they could not be had.
    TextureList textures{memory::pools::streaming};
};

struct NodeCounts {
    std::uint32_t meshes = 0;
    std::uint32_t lights = 0;
};

/// What attaching and detaching work on, and what they use up.
struct Attachment {
    scene::Scene& scene;
    std::span<const Geometry> library;
    NodeCounts& attached;
    std::uint32_t& work_left;
};

enum class AttachResult : std::uint8_t { done, out_of_work, scene_full };

/// A loaded sector's nodes, with which are in range and which the scene has.
/// Threads: different sectors may be tested at the same time; the rest runs alone.
class ResidentSector {
public:
    [[nodiscard]] static Result<Unique<ResidentSector>> create(format::Sector nodes);
    ResidentSector(format::Sector nodes, memory::SharedBytes state);

    /// About what one takes of the streaming pool.
    [[nodiscard]] static std::size_t bytes_for(const format::SectorInfo& sector);

    /// `query.eye` is filled in from `eye`.
    SphereResult test_ranges(WorldPosition eye, SphereQuery query);
    void put_all_out_of_range();

    /// Returns whether it finished.
    bool detach_those_out_of_range(const Attachment& attachment);
    /// In order of id. Passes over nodes whose mesh could not be had.
    AttachResult attach_those_in_range(const Attachment& attachment);

    [[nodiscard]] const format::Sector& nodes() const { return nodes_; }
    [[nodiscard]] std::span<const BitWord> attached() const { return attached_; }

    Geometry own_geometry;

private:
    [[nodiscard]] std::optional<scene::GeometryId> geometry_of(const format::MeshNode& node,
                                                               std::span<const Geometry> library) const;
    [[nodiscard]] bool attach(std::uint32_t node, const Attachment& attachment);

    format::Sector nodes_;
    memory::SharedBytes state_;  ///< Holds the three arrays below.
    std::span<BitWord> in_range_;
    std::span<BitWord> attached_;
    std::span<std::uint32_t> slots_;  ///< In the scene, of the attached nodes.
};

}  // namespace sprawl::world::detail
