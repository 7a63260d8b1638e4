#include "built_city.h"

#include <sprawl/city/generator.h>

#include <gtest/gtest.h>

namespace sprawl::city::test {
namespace {

float3 point_of(const Metres3& metres) { return {float(metres.x), float(metres.y), float(metres.z)}; }

TEST(CityEffects, DowntownHasEachKindAndItsDecalsLieOnSurfaces) {
    const BuiltCity city{generate_city({.km = 0.5})};
    std::map<std::string, int> counts;
    for (std::size_t tile = 0; tile < city.source->prefab_count(); ++tile) {
        for (const prefab::DataNode& node : city.source->build_prefab(tile).data_nodes) {
            if (node.membership.realm == format::Realm::quest) continue;
            const bool is_decal = city.source->library().node_types.at(node.type) == "decal";
            const auto& name = std::get<std::string>(node.properties.at(is_decal ? "material" : "effect"));
            if (++counts[name] > 8 || !is_decal) continue;
            const float3 up = rotate(node.rotation, {0, 1, 0}), centre = point_of(node.position);
            // Some face that looks the same way passes through the middle of its box.
            EXPECT_TRUE(std::ranges::any_of(
                city.faces,
                [&](const Face& face) {
                    const float3 normal = normalize(face.vector_area());
                    if (!(dot(normal, up) > 0.9f) ||
                        abs(dot(centre - face.corners[0].position, normal)) > 0.75f * node.half_size.y)
                        return false;
                    return std::ranges::all_of(std::array{0, 1, 2}, [&](int corner) {
                        const float3 from = face.corners[corner].position, to = face.corners[(corner + 1) % 3].position;
                        return dot(cross(normalize(to - from), centre - from), normal) > -0.05f;
                    });
                }))
                << name << " at " << centre.x << ", " << centre.y << ", " << centre.z;
        }
    }
    for (const char* name : {"steam", "sparks", "litter", "leaves", "oil", "cracks", "skid", "poster", "graffiti"}) {
        EXPECT_GT(counts[name], 0) << name;
    }
}

TEST(CityEffects, ACountryRoadHasNone) {
    Description description = open_land();
    description.roads.push_back(road("way/1", {{-90, 10}, {90, 10}}));
    const auto source = build_city(std::move(description), neon_style());
    for (std::size_t tile = 0; tile < source->prefab_count(); ++tile)
        EXPECT_TRUE(source->build_prefab(tile).data_nodes.empty());
}

}  // namespace
}  // namespace sprawl::city::test
