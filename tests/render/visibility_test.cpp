#include "crowding_shader.h"
#include "reference_tracer.h"

#include <sprawl/render/detail/geometry/raster.h>
#include <sprawl/shader/cpu_dispatch.h>

#include <random>

namespace sprawl::test {
namespace {

using render::Layer;
using Visibility = DeviceTest;

constexpr format::Material kTwoSided{.flags = format::kMaterialDoubleSided};

float3 random_point(std::mt19937& random, float reach) {
    std::uniform_real_distribution<float> any{-reach, reach};
    return {any(random), any(random), any(random)};
}

TEST_F(Visibility, DepthAgreesWithEmbreeFromSpecksToTrianglesThatCrossTheNearPlane) {
    Stage stage{plain_settings({200, 150})};
    std::mt19937 random{1};
    Triangles in_world;
    for (int object = 0; object < 24; ++object) {
        const float size = object == 0 ? 300.0f : 8.0f / float(object);
        Triangles own;
        for (int count = 0; count < (object == 0 ? 2 : 10 * object); ++count) {
            const float3 centre = random_point(random, 10);
            own.push_back({{centre + random_point(random, size), centre + random_point(random, size),
                            centre + random_point(random, size)}});
        }
        const float3 place = random_point(random, 3);
        const scene::Instance instance{.position = at(place.x, place.y, place.z),
                                       .rotation = Quat::from_axis_angle(normalize(random_point(random, 1)), 1),
                                       .scale = {object % 2 == 0 ? 1.5f : -1.5f, 0.7f, 1.0f}};
        stage.add(own, kTwoSided, instance);
        for (Triangle triangle : own) {
            for (float3& corner : triangle.corners) corner = place + rotate(instance.rotation, corner * instance.scale);
            in_world.push_back(triangle);
        }
    }
    const ReferenceTracer reference{in_world};
    for (int view = 0; view < 6; ++view) {
        const float3 eye = random_point(random, 8);
        stage.look({eye.x, eye.y, eye.z}, random_point(random, 1));
        const Picture depth = stage.draw(Layer::depth);
        int wrong = 0;
        for (uint y = 0; y < depth.size.y; ++y) {
            for (uint x = 0; x < depth.size.x; ++x) {
                const float expected = reference.trace(eye, stage.ray(x, y), stage.snapshot.camera.near_plane);
                wrong += !(depth.at(x, y) == expected || abs(depth.at(x, y) / expected - 1) < 1e-3f);
            }
        }
        // Rounding corners to 1/256 pixel moves a few centres across an edge.
        EXPECT_LE(wrong, 30) << "view " << view;
    }
}

Triangles uneven_floor(int cells, float cell_size) {
    const auto corner = [&](int x, int z) {
        std::mt19937 random{unsigned(x * 1000 + z)};
        return (float3(float(x), 0, float(z)) + random_point(random, 0.24f) * float3(1, 0, 1)) * cell_size;
    };
    Triangles floor;
    for (int z = -cells; z < cells; ++z) {
        for (int x = -cells; x < cells; ++x) {
            floor.push_back({{corner(x, z), corner(x, z + 1), corner(x + 1, z)}});
            floor.push_back({{corner(x + 1, z), corner(x, z + 1), corner(x + 1, z + 1)}});
        }
    }
    return floor;
}

TEST_F(Visibility, AFloorHasNoCracksAndIsTheSameAtTheWorldsCorner) {
    const Triangles floor = uneven_floor(30, 40);
    std::vector<Picture> pictures;
    for (const double corner : {0.0, 15000.0}) {
        Stage stage{plain_settings({320, 200})};
        stage.add(floor, {}, {.position = at(corner, 0, -corner)});
        stage.look({corner + 0.25, 2, -corner}, {0.3f, -0.1f, -1});
        const Picture& depth = pictures.emplace_back(stage.draw(Layer::depth));
        for (uint y = 0; y < depth.size.y; ++y) {
            for (uint x = 0; x < depth.size.x; ++x) {
                const float expected = -2 / stage.ray(x, y).y;
                if (expected > 0 && expected < 800)
                    ASSERT_NEAR(depth.at(x, y), expected, expected * 1e-3f) << x << "," << y;
            }
        }
    }
    EXPECT_EQ(pictures[0].values, pictures[1].values);
}

TEST_F(Visibility, TrianglesPastTheTileListsCapacityAreStillDrawn) {
    Stage stage{plain_settings({256, 8})};
    stage.snapshot.camera.vertical_fov = 2 * atan(4.0f / 100);
    // Each is a sliver along the whole row of tiles; the last and nearest covers the view.
    const Triangles sliver{{{float3(-128, 0.45f, 0), float3(128, 0.45f, 0), float3(128, 0.55f, 0)}}};
    Triangles triangles(render::most_tiles_for(256 * 8) / 8 + 5000, sliver[0]);
    stage.add(triangles + rectangle({0, 0, 1}, {500, 0, 0}, {0, 500, 0}));
    stage.look({0, 0, 100}, {0, 0, -1});
    for (const float depth : stage.draw(Layer::depth).values) ASSERT_NEAR(depth, 99, 1e-2f);
}

TEST(LargeTriangles, NoCrowdOfLesserOnesLeavesAVastOneToASingleThread) {
    for (const int2 size : {int2(16, 16), int2(60, 4), int2(200, 4)}) {
        render::DrawList list{.most_tiles = 1024};
        list.clusters.items.count = 512;
        render::LargeTriangleCounts counts = list.empty_counts();
        std::vector<render::ScreenTriangle> triangles(counts.starts[render::kSizeClasses]);
        std::vector<render::Tile> tiles(list.most_tiles);
        std::array<uint, 2> listed{};
        const render::LargeTriangles large{Ptr{&counts}, Ptr{triangles.data()}, Ptr{tiles.data()}};
        ASSERT_TRUE(shader::dispatch_on_cpu<crowd_the_list>({1, 1, 1}, {large, size, 2000, Ptr{listed.data()}}));
        EXPECT_GT(listed[0], 100u);
        EXPECT_LT(listed[0], 2000u);
        EXPECT_EQ(listed[1], 1u) << size.x;
    }
}

TEST_F(Visibility, BackFacesAreCulledAndMirroringKeepsTheOutsideOut) {
    for (const float mirror : {1.0f, -1.0f}) {
        Stage stage;
        stage.add(box({}, float3(1.0f)), {}, {.scale = {mirror, 1, 1}});
        stage.look({5, 0, 0}, {-1, 0, 0});
        EXPECT_NEAR(stage.draw(Layer::depth).middle(), 4, 1e-4f);
        EXPECT_NEAR(stage.draw(Layer::normal).middle(0), 1, 1e-3f);
        stage.look({0, 0, 0}, {-1, 0, 0});
        EXPECT_TRUE(std::isinf(stage.draw(Layer::depth).middle()));
    }
}

TEST_F(Visibility, ALevelIsDrawnOnceItsErrorIsAPixel) {
    Stage stage;
    const auto wall = [](float z) { return rectangle({0, 0, z}, {100, 0, 0}, {0, 100, 0}); };
    stage.add({{wall(0), 0}, {wall(-1), 1}}, {}, {});
    const float metres_for_a_pixel = 49 / (2 * tan(radians(30.0f)));
    for (const float distance : {metres_for_a_pixel - 1, metres_for_a_pixel + 1}) {
        stage.look({0, 0, distance}, {0, 0, -1});
        EXPECT_NEAR(stage.draw(Layer::depth).middle() - distance, distance < metres_for_a_pixel ? 0 : 1, 1e-2f);
    }
}

TEST_F(Visibility, RemovingAnInstanceShowsWhatItHidInTheNextFrame) {
    Stage stage;
    const scene::InstanceId wall = stage.add(box({0, 0, -5}, {20, 20, 1}), {}, {.stable_id = 10});
    stage.add(box({0, 0, -50}, float3(3.0f)), {}, {.kind = format::SurfaceKind::prop, .stable_id = 20});
    stage.draw();
    EXPECT_EQ(stage.draw(Layer::instance).middle(), 11);
    stage.scene.remove_instance(wall);
    const Picture ids = stage.draw(Layer::instance);
    EXPECT_EQ(ids.middle(), 21);
    EXPECT_EQ(ids.at(0, 0), 0);
    EXPECT_EQ(stage.draw(Layer::kind).middle(), float(format::SurfaceKind::prop));
}

TEST_F(Visibility, AnEmptySceneIsSkyAtAnySize) {
    Stage stage;
    for (const uint2 size : {uint2(1, 1), uint2(257, 3), uint2(2, 300)}) {
        stage.renderer->resize(size);
        const Picture depth = stage.draw(Layer::depth);
        EXPECT_EQ(depth.size, size);
        EXPECT_TRUE(std::ranges::all_of(depth.values, [](float value) { return std::isinf(value); }));
    }
    EXPECT_EQ(stage.renderer->pipelines_after_start(), 0u);
}

/// Frames of a drive past boxes, each of which is there twice in different colours, so that every depth is a tie.
std::vector<std::vector<float>> drive(const scene::Environment& environment, bool occlusion_culling, bool aliasing) {
    Stage stage{{.size = {120, 80},
                 .quality = render::Quality::low,
                 .occlusion_culling = occlusion_culling,
                 .aliasing = aliasing,
                 .limits = plain_settings().limits}};
    stage.snapshot.environment = environment;
    std::mt19937 random{3};
    stage.add(floor_at(0, 200), {.pattern = format::Pattern::asphalt});
    for (int count = 0; count < 100; ++count) {
        const float3 place = random_point(random, 60) * float3(1, 0, 1);
        const Triangles block = box(place, abs(random_point(random, 6)) + 0.2f);
        stage.add(block, {}, {.tint = 0xff0000ff, .fade_distance = 30});
        stage.add(block, {}, {.tint = 0xff00ff00});
        EXPECT_TRUE(stage.scene.add_light({at(place.z, 7, place.x), {.intensity = float3(900.0f), .range = 25}}));
    }
    std::vector<std::vector<float>> frames;
    for (int step = 0; step < 4; ++step) {
        stage.look({-30.0 + 13 * step, 3, 20}, {sin(0.4f * float(step)), 0, -1});
        stage.draw();  // Jittered, and so dithered.
        frames.push_back(stage.draw(Layer::hdr).values);
    }
    return frames;
}

TEST_F(Visibility, OcclusionCullingAndAliasingChangeNoPixel) {
    for (const scene::Environment environment :
         {scene::Environment{.hour = 22, .weather = scene::Weather::rain}, {.hour = 15}}) {
        const auto frames = drive(environment, true, true);
        EXPECT_TRUE(frames == drive(environment, false, true));
        EXPECT_TRUE(frames == drive(environment, true, false));
        EXPECT_FALSE(frames[0] == frames[1]);
    }
}

}  // namespace
}  // namespace sprawl::test
