#include <sprawl/cook/detail/boxes.h>
#include <sprawl/cook/detail/parallel.h>
#include <sprawl/cook/detail/part_files.h>
#include <sprawl/cook/detail/sector_cook.h>
#include <sprawl/format/geometry.h>
#include <sprawl/format/sources.h>

namespace sprawl::cook::detail {
namespace {

/// Covers the rounding of floats at the edge of the world.
constexpr float kBoxMargin = 1.0f / 32;

void add_range(format::SectorInfo& info, WorldPosition position, Sphere sphere, float streaming_distance) {
    const float distance = format::distance_or_default(streaming_distance, sphere.radius);
    info.streaming_box.grow(
        box_around(metres_of(position) + sphere.centre, float3(sphere.radius + distance + kBoxMargin)));
    info.streaming_distance = max(info.streaming_distance, distance);
}

format::SectorInfo describe(const NodeSet& nodes, std::uint32_t level,
                            std::span<const format::LibraryMeshInfo> library) {
    format::SectorInfo info{.level = level};
    for (const PlacedMesh& placed : nodes.meshes) {
        const auto add = [&, &node = placed.placement](const auto& mesh) {
            info.bounds.grow(placed_box(node, {mesh.centre, mesh.half_size}));
            add_range(info, node.position, format::bounding_sphere(node, {mesh.centre, mesh.half_size}),
                      placed.node.streaming_distance);
        };
        if (placed.node.owner == format::MeshOwner::library) {
            add(library[placed.node.mesh].box);
        } else {
            add(format::MeshView{std::span{nodes.geometry}.subspan(placed.node.mesh)}.header);
        }
    }
    for (const format::LightNode& node : nodes.lights) {
        info.bounds.grow(metres_of(node.position));
        add_range(info, node.position, {.radius = node.light.range}, node.streaming_distance);
    }
    info.bounds = {info.bounds.low - kBoxMargin, info.bounds.high + kBoxMargin};
    return info;
}

}  // namespace

Result<CookedSector> cook_sector(NodeSet nodes, std::uint32_t level, std::span<const format::LibraryMeshInfo> library) {
    // The nodes of one mesh are alike, and their author's order tends to run along streets: both compress well.
    std::ranges::stable_sort(nodes.meshes, {},
                             [](const PlacedMesh& placed) { return std::pair{placed.node.owner, placed.node.mesh}; });
    format::SectorInfo info = describe(nodes, level, library);

    std::vector<format::MeshNode> mesh_nodes;
    std::vector<format::Placement> placements;
    std::vector<std::string_view> names;
    for (const PlacedMesh& placed : nodes.meshes) {
        mesh_nodes.push_back(placed.node);
        mesh_nodes.back().first_placement = std::uint32_t(placements.size());
        placements.push_back(placed.placement);
        names.push_back(nodes.source_of(placed));
    }
    const format::SectorContent content{.origin = translated({}, round(info.bounds.centre())),
                                        .mesh_nodes = mesh_nodes,
                                        .placements = placements,
                                        .light_nodes = nodes.lights,
                                        .geometry = nodes.geometry};
    format::count_content(content, info);
    return CookedSector{info, SPRAWL_TRY(pack(format::encode_sector(content, pool()).span())),
                        SPRAWL_TRY(pack(format::encode_sources(names, pool()).span()))};
}

}  // namespace sprawl::cook::detail
