#include "fixtures.h"

#include <sprawl/jobs/scheduler.h>

namespace sprawl::cook::test {

prefab::MeshRef Source::share(prefab::Mesh mesh) {
    shared.meshes.push_back(std::move(mesh));
    return {prefab::MeshRef::Owner::library, uint(shared.meshes.size() - 1)};
}

void Source::add(prefab::Mesh mesh, prefab::MeshNode node) {
    node.mesh.index = uint(prefabs.back().meshes.size());
    prefabs.back().meshes.push_back(std::move(mesh));
    prefabs.back().nodes.push_back(std::move(node));
}

prefab::Mesh sheet(uint cells, const std::function<prefab::Vertex(float, float)>& vertex_at) {
    prefab::Surface surface;
    for (uint row = 0; row <= cells; ++row) {
        for (uint column = 0; column <= cells; ++column) {
            const auto here = uint(surface.vertices.size()), below = here + cells + 1;
            surface.vertices.push_back(vertex_at(float(column) / float(cells), float(row) / float(cells)));
            if (row == cells || column == cells) continue;
            surface.indices.insert(surface.indices.end(), {here, below, here + 1, here + 1, below, below + 1});
        }
    }
    surface.materials.resize(surface.indices.size() / 3);
    return {.levels = {{surface}}};
}

prefab::Mesh flat_sheet(uint cells, float side) {
    return sheet(cells,
                 [=](float u, float v) { return prefab::Vertex{float3(u - 0.5f, 0, v - 0.5f) * side, {0, 1, 0}}; });
}

prefab::Mesh ball(uint cells, float radius) {
    return sheet(cells, [=](float u, float v) {
        const float3 normal = format::from_octahedron(float2(u, v) * 2.0f - 1.0f);
        return prefab::Vertex{normal * radius, normal, {u, v}};
    });
}

prefab::Mesh box(float3 low, float3 high) {
    prefab::Surface surface;
    for (int face = 0; face < 6; ++face) {
        const int axis = face / 2, side = face % 2;
        const auto first = uint(surface.vertices.size());
        for (int corner = 0; corner < 4; ++corner) {
            prefab::Vertex vertex{low, {}};
            vertex.normal[axis] = side ? 1.0f : -1.0f;
            for (const auto& [lane, is_high] :
                 {std::pair{axis, side}, {(axis + 2 - side) % 3, corner % 2}, {(axis + 1 + side) % 3, corner / 2}}) {
                if (is_high) vertex.position[lane] = high[lane];
            }
            surface.vertices.push_back(vertex);
        }
        surface.indices.insert(surface.indices.end(), {first, first + 1, first + 2, first + 2, first + 1, first + 3});
    }
    surface.materials.resize(12);
    return {.levels = {{surface}}};
}

std::vector<Triangle> triangles_of(const format::MeshView& mesh, uint level) {
    std::vector<Triangle> triangles;
    const format::MeshLevel& run = mesh.header.levels[level];
    for (const format::Cluster& cluster : mesh.clusters.subspan(run.first_cluster, run.cluster_count)) {
        for (const uint triangle : mesh.triangles.subspan(cluster.first_triangle, cluster.triangle_count)) {
            const uint3 corners = format::triangle_corners(triangle) + cluster.first_vertex;
            triangles.push_back({mesh.positions[corners.x], mesh.positions[corners.y], mesh.positions[corners.z]});
        }
    }
    return triangles;
}

Result<Report> Cooking::try_cook(unsigned workers, const ProgressCallback& progress) {
    const jobs::Scheduler scheduler{workers};
    return cook(source, path, {cache, progress});
}

void Cooking::cook_and_open() {
    if (const Result<Report> report = try_cook(); !report) throw std::runtime_error{report.error().message.c_str()};
    world.emplace(WorldFile::open(path).value());
    manifest = world->manifest().value();
}

std::string Cooking::refusal() {
    const std::vector<std::string> before = folder.names();
    const Result<Report> report = try_cook();
    EXPECT_EQ(folder.names(), before);
    return report ? "it succeeded" : report.error().message.c_str();
}

std::vector<format::Sector> Cooking::sectors() const {
    std::vector<format::Sector> all;
    for (uint index = 0; index < manifest.sectors.size(); ++index)
        all.push_back(world->sector(index, manifest).value());
    return all;
}

format::MeshView Cooking::cooked(prefab::Mesh mesh) {
    source.shared.meshes = {std::move(mesh)};
    cook_and_open();
    mesh_bytes_ = world->mesh(0, manifest).value();
    return format::MeshView{mesh_bytes_.span()};
}

std::vector<double> Cooking::heights_at(double x, double z) const {
    return probe(*world, manifest, x, z).value() | std::views::transform(&Hit::y) | std::ranges::to<std::vector>();
}

}  // namespace sprawl::cook::test
