#include "reference_tracer.h"

namespace sprawl::test {
namespace {

using render::Layer;
using Motion = DeviceTest;

constexpr uint2 kMotionSize{121u, 91u};

/// Where a point, from the eye of a camera that looks north, is on screen.
float2 on_screen(float3 point) {
    return float2(point.x, -point.y) / -point.z * (float(kMotionSize.y) / (2 * tan(radians(30.0f))));
}

/// `before` says where the point at a pixel was. Returns how many pixels show something.
int expect_motion(const Stage& stage, const Picture& depth, const Picture& motion, auto before) {
    int count = 0;
    for (uint y = 0; y < kMotionSize.y; ++y) {
        for (uint x = 0; x < kMotionSize.x; ++x) {
            if (std::isinf(depth.at(x, y))) continue;
            const float3 point = stage.ray(x, y) * depth.at(x, y);
            const float2 error =
                float2(motion.at(x, y, 0), motion.at(x, y, 1)) - (on_screen(point) - on_screen(before(point)));
            if (length(error) > 0.05f) {
                ADD_FAILURE() << "off by " << length(error) << " pixels at " << x << "," << y;
                return 0;
            }
            ++count;
        }
    }
    return count;
}

float4x4 joint_at(Quat rotation, float3 origin) {
    const float3x3 axes = to_matrix(rotation);
    return {{float4(axes.columns[0], 0.0f), float4(axes.columns[1], 0.0f), float4(axes.columns[2], 0.0f),
             float4(origin, 1.0f)}};
}

TEST_F(Motion, AMovedInstanceHasItsVelocityForOneFrame) {
    Stage stage{plain_settings(kMotionSize)};
    scene::Instance instance{
        .geometry = stage.scene.add_geometry(stage.make_mesh({{box({}, float3(1.0f))}}, {})).value(),
        .position = at(15000, 0, -8)};
    const scene::InstanceId id = stage.scene.add_instance(instance).value();
    stage.look({15000, 0, 0}, {0, 0, -1});
    stage.draw();
    instance.position = at(15001, 0.5, -7);
    instance.rotation = Quat::from_axis_angle(normalize(float3(1, 2, 0)), 0.4f);
    instance.scale = {1.5f, 1, 1};
    stage.scene.move_instance(id, instance);
    const Picture motion = stage.draw(Layer::motion);
    EXPECT_LT(std::ranges::max(stage.draw(Layer::motion).values), 1e-3f);
    EXPECT_GT(expect_motion(stage, stage.draw(Layer::depth), motion,
                            [&](float3 point) {
                                return rotate(conjugate(instance.rotation), point - float3(1, 0.5f, -7)) /
                                           instance.scale +
                                       float3(0, 0, -8);
                            }),
              500);

    stage.scene.remove_instance(id);
    instance.position = at(14999, 0, -7);
    EXPECT_EQ(stage.scene.add_instance(instance), id);
    EXPECT_GT(std::ranges::min(stage.draw(Layer::motion).values), -1e-3f) << "a slot's new holder has not moved";
}

TEST_F(Motion, APoseHasTheShapeNormalsBoundsAndVelocityOfItsJoints) {
    Stage stage{plain_settings(kMotionSize)};
    // Bound far out of view, and in two clusters, so stale boxes would cull it.
    const float3 bound{100, 0, 0};
    Triangles strip;
    for (int step = 0; step < 40; ++step)
        strip = strip + rectangle(bound + float3(0.1f * float(step) - 1.95f, 0, 0), {0.05f, 0, 0}, {0, 1, 0});
    const std::vector weights(3 * strip.size(), scene::pack_weights({2u, 0u, 0u, 0u}, {0.6f, 0.2f, 0.0f, 0.0f}));
    const scene::GeometryId skin = must(stage.scene.add_skin(stage.make_mesh({{strip}}, {}), weights, 3));
    const auto joints = [&](Quat turn, float rise) {
        const float3 origin = float3(0, 0, -6) - rotate(turn, bound);
        return std::array{joint_at(turn, origin + float3(0, 4 * rise, 0)), float4x4{}, joint_at(turn, origin)};
    };
    const scene::GeometryId pose = stage.scene.add_pose(skin, joints({}, 0)).value();
    EXPECT_TRUE(stage.scene.add_instance({.geometry = pose}));
    stage.draw();
    const Quat turn = Quat::from_axis_angle({0, 1, 0}, 0.6f);
    stage.scene.set_pose(pose, joints({}, 9));
    stage.scene.set_pose(pose, joints(turn, 0.5f));
    const Picture motion = stage.draw(Layer::motion);
    EXPECT_LT(std::ranges::max(stage.draw(Layer::motion).values), 1e-3f);

    const Picture depth = stage.draw(Layer::depth);
    const float3 centre{0, 0.5f, -6};
    const int shown = expect_motion(
        stage, depth, motion, [&](float3 point) { return rotate(conjugate(turn), point - centre) + float3(0, 0, -6); });
    for (Triangle& triangle : strip) {
        for (float3& corner : triangle.corners) corner = centre + rotate(turn, corner - bound);
    }
    const ReferenceTracer reference{strip};
    int expected = 0;
    for (uint pixel = 0; pixel < kMotionSize.x * kMotionSize.y; ++pixel)
        expected += !std::isinf(reference.trace({}, stage.ray(pixel % kMotionSize.x, pixel / kMotionSize.x), 0));
    EXPECT_GT(expected, 1000);
    EXPECT_NEAR(shown, expected, 4);
    EXPECT_NEAR(depth.middle(), 6, 1e-3f);
    EXPECT_NEAR(stage.draw(Layer::normal).middle(0), sin(0.6f), 2e-3f);
}

TEST_F(Motion, MorphTargetsMoveAPoseBeforeItsJointsDo) {
    Stage stage{plain_settings(kMotionSize)};
    std::vector<std::uint32_t> starts{0};
    std::vector<format::MorphShift> shifts;
    for (int vertex = 0; vertex < 6; ++vertex) {
        shifts.insert(shifts.end(), {{1, {0, 0, -2}, {}}, {17, {0, 0, -1}, {4, 0, 0}}});
        starts.push_back(std::uint32_t(shifts.size()));
    }
    const scene::GeometryId skin =
        must(stage.scene.add_skin(stage.make_mesh({{rectangle({0, 0, -1}, {1, 0, 0}, {0, 1, 0})}}, {}),
                                  std::vector(6, scene::VertexWeights{0, 255}), 1, {18, starts, shifts}));
    std::array<float4x4, 3> matrices{float4x4::identity()};
    for (int axis = 0; axis < 3; ++axis) matrices[0].columns[axis] *= 2.0f;
    matrices[1].columns[0].y = 0.5f;
    matrices[2].columns[0].y = 0.25f;
    EXPECT_TRUE(stage.scene.add_instance({.geometry = stage.scene.add_pose(skin, matrices).value()}));
    EXPECT_NEAR(stage.draw(Layer::depth).middle(), 2 * (1 + 2 * 0.5 + 0.25), 1e-3f);
    EXPECT_NEAR(stage.draw(Layer::normal).middle(0), sqrt(0.5f), 2e-3f);
}

TEST_F(Motion, TheDepthThatIsReadBackHidesWhatStoodBehindAWallTwoFramesAgo) {
    Stage stage{plain_settings(kMotionSize)};
    stage.add(rectangle({-3, 0, -10}, {3, 0, 0}, {0, 4, 0}));
    scene::CoarseDepth depth;
    for (int frame = 0; frame < 6; ++frame) {
        stage.snapshot.is_cut = frame % 3 == 0;
        stage.scene.capture(stage.snapshot);
        EXPECT_TRUE(stage.renderer->draw(stage.snapshot, {.keeps_depth = true}));
        jobs::Scheduler::current().run_until(stage.renderer->ready());
        stage.renderer->read_depth(depth);
        EXPECT_EQ(depth.hides(at(-6, 3, -20), 1), frame % 3 != 0);
    }
    EXPECT_FALSE(depth.hides(at(-3, 0, -10.5), 1));
    EXPECT_FALSE(depth.hides(at(-0.5, 0, -20), 1));
    EXPECT_FALSE(depth.hides(at(-6, 9, -20), 1));
    jobs::Scheduler::current().run_until(stage.renderer->idle());
}

/// The middle of the pixels that show something.
float2 centroid(const Picture& depth) {
    float3 sum{};
    for (uint y = 0; y < depth.size.y; ++y) {
        for (uint x = 0; x < depth.size.x; ++x)
            sum += std::isinf(depth.at(x, y)) ? float3(0.0f) : float3(float(x), float(y), 1);
    }
    return float2(sum.x, sum.y) / sum.z;
}

TEST_F(Motion, LeavesSwayWithTheWeatherAndTheirVelocityIsHowFarTheyWent) {
    const auto swing_in = [](scene::Weather weather) {
        Stage stage{plain_settings(kMotionSize)};
        stage.snapshot.environment.weather = weather;
        stage.add(rectangle({0, 8, 0}, {0.1f, 0.03f, 0}, {-0.03f, 0.1f, 0}), {.sway = 1});
        stage.look({0, 8, 1.2}, {0, 0, -1});
        float swing = 0;
        float2 before = centroid(stage.draw(Layer::depth));
        for (int step = 0; step < 5; ++step) {
            stage.snapshot.environment.seconds += 0.3;
            const Picture motion = stage.draw(Layer::motion);
            const float2 now = centroid(stage.draw(Layer::depth));
            const uint2 pixel{round(now)};
            EXPECT_LT(length(float2(motion.at(pixel.x, pixel.y, 0), motion.at(pixel.x, pixel.y, 1)) - (now - before)),
                      0.5f);
            swing += length(now - std::exchange(before, now));
        }
        return swing;
    };
    const float in_rain = swing_in(scene::Weather::rain);
    EXPECT_GT(in_rain, 15);
    EXPECT_LT(swing_in(scene::Weather::fog), in_rain / 4);
}

TEST_F(Motion, LeavesBlownIntoViewAreNotCulled) {
    Stage stage{plain_settings(kMotionSize)};
    stage.snapshot.environment.weather = scene::Weather::rain;
    stage.add(rectangle({-0.8f, 8, 0}, {0.01f, 0, 0}, {0, 0.1f, 0}), {.sway = 1});
    stage.look({0, 8, 1}, {0, 0, -1});
    ASSERT_LT(-0.79f, stage.ray(0, 0).x);
    bool is_seen = false;
    for (int step = 0; step < 8; ++step) {
        stage.snapshot.environment.seconds += 0.5;
        is_seen |= std::ranges::min(stage.draw(Layer::depth).values) < 2;
    }
    EXPECT_TRUE(is_seen);
}

}  // namespace
}  // namespace sprawl::test
