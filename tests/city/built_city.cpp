#include "built_city.h"

#include <sprawl/import/style_file.h>
#include <sprawl/math/functions.h>
#include <sprawl/prefab/skyline.h>

namespace sprawl::city::test {

float3 Face::vector_area() const {
    return cross(corners[1].position - corners[0].position, corners[2].position - corners[0].position) * 0.5f;
}

const prefab::Surface& level_within(const prefab::Mesh& mesh, float error) {
    return std::ranges::find_last_if(mesh.levels, [&](const prefab::MeshLevel& level) { return level.error <= error; })
        .front()
        .surface;
}

const Style& neon_style() {
    static const Style style = import::read_style("neon").value();
    return style;
}

BuiltCity::BuiltCity(Description description, float error, Style style)
    : source(build_city(std::move(description), std::move(style))), skipped(source->facts().skipped) {
    for (std::size_t index = 0; index < source->prefab_count(); ++index) {
        const prefab::Prefab tile = source->build_prefab(index);
        buildings += tile.buildings;
        lights.insert(lights.end(), tile.lights.begin(), tile.lights.end());
        skipped.insert(skipped.end(), tile.skipped.begin(), tile.skipped.end());
        for (const prefab::MeshNode& node : tile.nodes) {
            if (node.source == prefab::kBackdropSource) continue;
            if (node.mesh.owner == prefab::MeshRef::Owner::library) {
                props.push_back(node);
                continue;
            }
            const prefab::Surface& surface =
                level_within(tile.meshes.at(node.mesh.index), node.kind == SurfaceKind::building ? error : 0);
            for (std::size_t triangle = 0; triangle < surface.materials.size(); ++triangle) {
                Face face{
                    {}, node.kind, source->library().materials.at(surface.materials[triangle]).pattern, node.source};
                for (std::size_t corner = 0; corner < 3; ++corner) {
                    face.corners[corner] = surface.vertices.at(surface.indices.at(3 * triangle + corner));
                    face.corners[corner].position +=
                        float3(float(node.position.x), float(node.position.y), float(node.position.z));
                }
                faces.push_back(std::move(face));
            }
        }
    }
}

double BuiltCity::area(const std::function<bool(const Face&)>& counts) const {
    double total = 0;
    for (const Face& face : faces) total += counts(face) ? length(face.vector_area()) : 0;
    return total;
}

double BuiltCity::building_volume() const {
    double total = 0;
    for (const Face& face : faces) {
        const auto& [a, b, c] = face.corners;
        if (face.kind == SurfaceKind::building)
            total += face.vector_area().y * (a.position.y + b.position.y + c.position.y) / 3.0;
    }
    return total;
}

std::vector<Hit> BuiltCity::probe(double x, double z) const {
    std::vector<Hit> hits;
    for (const Face& face : faces) {
        double weights[3], whole = 0, y = 0;
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const float3 &from = face.corners[(corner + 1) % 3].position, &to = face.corners[(corner + 2) % 3].position;
            weights[corner] = (from.z - z) * (to.x - x) - (from.x - x) * (to.z - z);
            whole += weights[corner];
            y += weights[corner] * face.corners[corner].position.y;
        }
        if (weights[0] * weights[1] > 0 && weights[1] * weights[2] > 0) hits.push_back({y / whole, whole > 0, &face});
    }
    std::ranges::stable_sort(hits, std::greater{}, &Hit::y);
    return hits;
}

std::vector<double> contents(const prefab::Prefab& tile) {
    std::vector<double> all;
    for (const prefab::MeshNode& node : tile.nodes) {
        all.insert(all.end(), {double(node.mesh.index), node.position.x, node.position.y, node.position.z,
                               node.rotation.y, node.scale.x, double(node.tint), double(node.seed)});
    }
    for (const prefab::LightNode& light : tile.lights)
        all.insert(all.end(), {light.position.x, light.light.intensity.x});
    for (const prefab::Mesh& mesh : tile.meshes) {
        for (const prefab::Vertex& vertex : mesh.levels[0].surface.vertices) {
            all.insert(all.end(),
                       {vertex.position.x, vertex.position.y, vertex.position.z, vertex.uv.x, double(vertex.colour)});
        }
    }
    return all;
}

Ring rectangle(double west, double north, double east, double south) {
    return {{west, north}, {east, north}, {east, south}, {west, south}};
}

Description open_land() { return {.bounds = {{-100, -100}, {100, 100}}}; }

Road road(std::string source, const std::vector<Point>& line, float width, RoadClass road_class) {
    Road made{.source = std::move(source), .road_class = road_class, .width = width};
    for (const Point point : line)
        made.line.push_back({point, std::int64_t(point.x) * 100'000 + std::int64_t(point.z)});
    return made;
}

}  // namespace sprawl::city::test
