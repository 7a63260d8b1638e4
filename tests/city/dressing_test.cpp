#include "built_city.h"
#include "rays.h"

#include <sprawl/city/generator.h>
#include <sprawl/math/functions.h>

#include <gtest/gtest.h>

namespace sprawl::city::test {
namespace {

/// A paved downtown block with shops on the street to its south, which runs along Z = 0.
Description shopping_street() {
    Description land = open_land();
    land.dressing = 1;
    land.roads = {road("street", {{-100, 0}, {100, 0}})};
    for (int west = -96; west < 96; west += 12) {
        land.buildings.push_back({.source = "way/" + std::to_string(west),
                                  .use = BuildingUse::retail,
                                  .outline = {{rectangle(west, -60, west + 12, -10)}},
                                  .massing = {.height = 45}});
    }
    land.buildings.push_back({.outline = {{rectangle(-50, 40, 50, 90)}}, .massing = {.height = 300}});
    return land;
}

TEST(Room, CanBeWalkedIntoFromTheStreetAndIsClosedFurnishedAndLit) {
    const BuiltCity city(shopping_street());
    int rooms = 0;
    for (float west = -96; west < 96; west += 12) {
        const auto is_here = [&](const auto& node) {
            return node.membership.realm == format::Realm::interior && node.position.x > west &&
                   node.position.x < west + 12 && node.position.z > -30 && node.position.z < -10;
        };
        std::vector<Corners> near;
        for (const Face& face : city.faces) {
            const Corners corners{face.corners[0].position, face.corners[1].position, face.corners[2].position};
            if (max(corners[0], max(corners[1], corners[2])).x > west - 1 &&
                min(corners[0], min(corners[1], corners[2])).x < west + 13)
                near.push_back(corners);
        }
        for (const prefab::MeshNode& prop : city.props) {
            if (std::abs(prop.position.x - west - 6) < 9 && prop.position.y < 3 && prop.position.z < -7)
                add_triangles(near, prop, city.source->library().meshes[prop.mesh.index].levels[0].surface);
        }
        // A walker 0.8 m wide and 2 m tall, who steps over 25 cm, goes from the pavement to 3 m inside.
        const auto lets_in = [&](float x) {
            for (const float side : {0.0f, -0.4f, 0.4f}) {
                for (const float y : {1.01f, 0.38f, 0.7f, 1.5f, 2.05f}) {
                    if (cast(near, {x + side, y, -8}, {0, 0, -1}).distance < 5) return false;
                }
            }
            return true;
        };
        float door = west + 0.51f;
        while (door < west + 12 && !lets_in(door)) door += 0.5f;
        SCOPED_TRACE(west);
        ASSERT_EQ(door < west + 12, std::ranges::any_of(city.props, is_here));
        if (door >= west + 12) continue;
        ++rooms;
        EXPECT_GE(std::ranges::count_if(city.props, is_here), 12);
        EXPECT_TRUE(std::ranges::any_of(
            city.lights, [&](const prefab::LightNode& light) { return is_here(light) && light.light.flags == 0; }));
        for (const float z : {-9.5f, -10.1f, -10.5f, -13.0f})
            EXPECT_NEAR(1.5f - cast(near, {door, 1.5f, z}, {0, -1, 0}).distance, 0.15f, 0.06f);
        for (int ray = 0; ray < 100; ++ray) {
            const float up = (float(ray) + 0.5f) / 50 - 1, turn = 2.4f * float(ray), flat = std::sqrt(1 - up * up);
            const float3 eye(door, 1.6f, -13), way(flat * std::cos(turn), up, flat * std::sin(turn));
            const RayHit hit = cast(near, eye, way);
            const float3 end = eye + way * std::min(hit.distance, 100.0f);
            const bool leaves_by_door = way.z > 0 && end.z > -10;
            EXPECT_TRUE(leaves_by_door ||
                        (hit.is_front && end.y < 5 && end.x > west && end.x < west + 12 && end.z > -20))
                << ray;
        }
    }
    EXPECT_GE(rooms, 2);
}

bool is_inside(const Ring& ring, float3 point) {
    bool inside = false;
    for (Point from = ring.back(); const Point to : ring) {
        if ((from.z > point.z) != (to.z > point.z) &&
            point.x < std::lerp(from.x, to.x, (point.z - from.z) / (to.z - from.z)))
            inside = !inside;
        from = to;
    }
    return inside;
}

TEST(Dressing, IsNotHiddenInBuildingsOrUnderTheGround) {
    const Description description = generate_city({0.5, 2});
    const BuiltCity city(description);
    int checked = 0, hidden = 0;
    for (std::size_t index = 0; index < city.props.size(); index += 11, ++checked) {
        const prefab::MeshNode& prop = city.props[index];
        if (prop.membership.realm == format::Realm::interior) continue;
        const std::vector<prefab::Vertex>& vertices =
            city.source->library().meshes[prop.mesh.index].levels[0].surface.vertices;
        float3 sum(0.0f);
        for (const prefab::Vertex& vertex : vertices) sum += vertex.position;
        const float3 middle = position_of(prop) + rotate(prop.rotation, sum / float(vertices.size()) * prop.scale);
        const auto buries = [&](const Polygon& plan, const Massing& massing) {
            return middle.y >= massing.min_height && middle.y < massing.height - massing.roof.height &&
                   is_inside(plan.outer, middle);
        };
        hidden += middle.y < 0 || std::ranges::any_of(
                                      description.buildings,
                                      [&](const Building& building) {
                                          return buries(building.outline[0], building.massing) ||
                                                 std::ranges::any_of(building.parts, [&](const BuildingPart& part) {
                                                     return buries(part.polygon, part.massing);
                                                 });
                                      });
    }
    EXPECT_GT(checked, 5000);
    EXPECT_LT(hidden, checked / 100);
}

TEST(Dressing, ThinsOutWithItsFieldAndSitsOnTheWindows) {
    Description land = shopping_street();
    Style signless = neon_style();
    signless.signs = {};
    std::size_t count = SIZE_MAX;
    for (const float dressing : {1.0f, 0.3f, 0.0f}) {
        land.dressing = dressing;
        const std::size_t fewer = BuiltCity(land, 0, signless).props.size();
        EXPECT_LT(fewer, count / 2);
        count = fewer;
    }
    land.dressing = 1;
    land.buildings[0].appearance.material = WallMaterial::stone;
    land.buildings[0].massing = {.height = 20, .levels = 5};
    const BuiltCity city(land, 0, signless);
    const Face& wall = *std::ranges::find_if(city.faces, [](const Face& face) {
        return face.source == "way/-96" && face.pattern == Pattern::facade && face.vector_area().z > 0;
    });
    const auto& [left, right, top] = wall.corners;
    const float bays = right.uv.x - left.uv.x, floors = top.uv.y - left.uv.y;
    for (float bay = 0.5f; bay < bays; ++bay) {
        for (float floor = 0; floor < floors; ++floor) {
            const auto in_cell = [&](const prefab::MeshNode& prop) {
                return std::abs(prop.position.x - (-96 + 12 * bay / bays)) < 0.01 && prop.position.z == -10 &&
                       std::floor((prop.position.y - left.position.y) / (20 - left.position.y) * floors) == floor;
            };
            EXPECT_GE(std::ranges::count_if(city.props, in_cell), 2) << bay << ", " << floor;
        }
    }
}

TEST(FarLevels, KeepEachWindowWhereItWas) {
    const BuiltCity near(shopping_street());
    for (const float error : {1.0f, 4.0f}) {
        const BuiltCity far(shopping_street(), error);
        EXPECT_LT(far.faces.size(), near.faces.size());
        const auto uv_at = [](const BuiltCity& city, float3 from) {
            for (const Face& face : city.faces) {
                const auto& [a, b, c] = face.corners;
                const Corners corners{a.position, b.position, c.position};
                if (face.pattern != Pattern::facade || cast({&corners, 1}, from, {0, 0, -1}).distance > 2) continue;
                const auto weight = [&](float3 p, float3 q) {
                    return cross(p - from, q - from).z / (2 * face.vector_area().z);
                };
                return a.uv * weight(b.position, c.position) + b.uv * weight(c.position, a.position) +
                       c.uv * weight(a.position, b.position);
            }
            return float2(NAN);
        };
        for (float x = -93.3f; x < 96; x += 12) {
            const float3 from(x, 24 + x / 6, -9);
            EXPECT_LT(distance(uv_at(near, from), uv_at(far, from)), 0.01f) << x;
        }
    }
}

TEST(FarLevels, CoverAllTheGroundWithinTheirError) {
    Description land = generate_city({1, 1});
    land.buildings.clear();
    for (std::size_t sample = 0; sample < land.ground.heights.size(); ++sample)
        land.ground.heights[sample] += float(sample * sample % 11);
    land.bounds = {{-200, 100}, {300, 480}};
    land.dressing = 0;
    std::erase_if(land.roads, [](const Road& road) { return road.bridge; });
    Style style = neon_style();
    style.backdrop_km = 0;
    const auto city = build_city(land, style);
    std::array<std::vector<Corners>, 3> levels;
    for (std::size_t index = 0; index < city->prefab_count(); ++index) {
        const prefab::Prefab tile = city->build_prefab(index);
        for (const prefab::MeshNode& node : tile.nodes) {
            if (node.mesh.owner == prefab::MeshRef::Owner::library) continue;
            EXPECT_TRUE(node.is_skyline);
            add_triangles(levels[0], node, tile.meshes[node.mesh.index].levels[0].surface);
            if (node.streaming_distance > 1000)
                add_triangles(levels[1], node, level_within(tile.meshes[node.mesh.index], 1));
            if (node.streaming_distance > 3000)
                add_triangles(levels[2], node, level_within(tile.meshes[node.mesh.index], 4));
        }
    }
    EXPECT_LT(levels[1].size(), levels[0].size() / 2);
    EXPECT_LT(levels[2].size(), levels[1].size());
    for (float x = -199.1f; x < 300; x += 13.7f) {
        for (float z = 100.3f; z < 480; z += 11.3f) {
            const RayHit real = cast(levels[0], {x, 100, z}, {0, -1, 0});
            for (const std::size_t level : {1, 2}) {
                const RayHit far = cast(levels[level], {x, 100, z}, {0, -1, 0});
                ASSERT_TRUE(far.is_front) << x << ", " << z;
                ASSERT_NEAR(far.distance, real.distance, 1) << x << ", " << z;
            }
        }
    }
}

TEST(Generator, HasRoadsAndWalkwaysThatClimbFromTheGroundAndPassOverOtherRoads) {
    Description description = generate_city({2, 1});
    description.buildings.clear();
    description.dressing = 0;
    description.bounds = {{-768, -256}, {768, 512}};
    const BuiltCity city(description);
    for (const RoadClass rank : {RoadClass::motorway, RoadClass::footway}) {
        SCOPED_TRACE(int(rank));
        const auto deck = std::ranges::find_if(description.roads, [&](const Road& road) {
            return road.bridge && road.road_class == rank && std::abs(road.line[0].position.x) < 768 &&
                   road.line[0].position.z > -256;
        });
        ASSERT_NE(deck, description.roads.end());
        double height = 0, clearance = 0;
        for (std::size_t to = 1; to < deck->line.size(); ++to) {
            const Point start = deck->line[to - 1].position, end = deck->line[to].position;
            const double length = std::hypot(end.x - start.x, end.z - start.z);
            for (double along = 0.37; along < length; along += 3) {
                const std::vector<Hit> hits = city.probe(std::lerp(start.x, end.x, along / length),
                                                         std::lerp(start.z, end.z, along / length) + 0.01);
                EXPECT_NEAR(hits.at(0).y, height, 0.5);
                height = hits[0].y;
                const auto lane = std::ranges::find_if(hits, [&](const Hit& hit) {
                    return hit.face->source != deck->source && hit.face->pattern == Pattern::asphalt &&
                           hit.y < height - 1;
                });
                if (lane == hits.end()) continue;
                clearance = lane[-1].y - lane->y;
                EXPECT_GT(clearance, 4.5);
            }
        }
        EXPECT_GT(clearance, 0);
        EXPECT_LT(height, 0.3);
    }
}

}  // namespace
}  // namespace sprawl::city::test
