#include <sprawl/app/free_camera.h>
#include <sprawl/app/tour.h>
#include <sprawl/app/views.h>

#include <gtest/gtest.h>

#include <set>

namespace sprawl::app {
namespace {

constexpr float kStep = 1.0f / 60;

float3 eye_of(const scene::Camera& camera) { return offset_between({}, camera.eye); }
float3 forward_of(const scene::Camera& camera) { return rotate(camera.orientation, float3(0, 0, -1)); }

class Touring : public testing::Test {
protected:
    std::uint32_t point(float x, float z) {
        const WorldPosition position = translated({}, {x, 0, z});
        if (!std::ranges::contains(points, position)) points.push_back(position);
        return std::uint32_t(std::ranges::find(points, position) - points.begin());
    }
    void road(float2 from, float2 to, float width = 11, std::uint32_t flags = 0) {
        links.push_back({point(from.x, from.y), point(to.x, to.y), width, flags, {1.65f, 1.65f}});
    }
    /// Streets 100 m apart, from 0 to 400 each way.
    void grid() {
        for (float line = 0; line <= 400; line += 100) {
            for (float along = 0; along < 400; along += 100) {
                road({along, line}, {along + 100, line});
                road({line, along}, {line, along + 100});
            }
        }
    }

    /// The camera at each step.
    std::vector<scene::Camera> drive(float seconds, const TourOptions& options = {.metres_per_second = 39}) const {
        Tour tour{manifest, {.points = points, .links = links}, options};
        std::vector<scene::Camera> cameras;
        for (int step = 0; step < int(seconds * 60); ++step) {
            cameras.push_back(tour.camera());
            tour.advance(kStep);
        }
        return cameras;
    }

    std::vector<WorldPosition> points;
    std::vector<format::RoadLink> links;
    format::Manifest manifest{.summary = {.bounds = {{0, 0, 0}, {400, 50, 400}}, .densest_spot = {200, 0, 230}}};
};

TEST_F(Touring, KeepsToTheRightOfTheRoadAndTurnsSmoothly) {
    grid();
    const std::vector<scene::Camera> cameras = drive(200);
    EXPECT_LT(length(eye_of(cameras[0]) - manifest.summary.densest_spot), 4);
    float metres = 0;
    std::set<std::pair<int, int>> crossings;
    for (std::size_t step = 1; step < cameras.size(); ++step) {
        const float3 eye = eye_of(cameras[step]), moved = eye - eye_of(cameras[step - 1]);
        const float3 off_crossing = (eye - round(eye / 100.0f) * 100.0f) * float3(1, 0, 1);
        ASSERT_LT(min(abs(off_crossing.x), abs(off_crossing.z)), 4) << step;
        ASSERT_NEAR(eye.y, 2.15f, 0.35f);
        ASSERT_LT(length(moved), 39 * kStep * 1.2f) << step;
        ASSERT_GT(dot(forward_of(cameras[step]), forward_of(cameras[step - 1])), cos(radians(5.0f))) << step;
        if (length(off_crossing) > 30) {
            ASSERT_NEAR(dot(off_crossing, cross(normalize(moved), float3(0, 1, 0))), 1.65f, 0.1f) << step;
        }
        metres += length(moved);
        crossings.emplace(int(round(eye.x / 100)), int(round(eye.z / 100)));
    }
    EXPECT_NEAR(metres, 39 * 200, 39 * 200 * 0.02f);
    EXPECT_EQ(crossings.size(), 25u);
    EXPECT_EQ(drive(200).back().eye, cameras.back().eye);
}

TEST_F(Touring, AvoidsDeadEndsAndTrapsEvenWhenTheyAreWideAndStraight) {
    grid();
    road({400, 200}, {900, 200}, 30);
    road({200, 400}, {200, 500}, 30, format::kRoadOneWay);
    for (const auto& [from, to] : {std::pair{float2{200, 500}, float2{200, 520}},
                                   {{200, 520}, {220, 520}},
                                   {{220, 520}, {220, 500}},
                                   {{220, 500}, {200, 500}}}) {
        road(from, to, 30, format::kRoadOneWay);
    }
    for (const scene::Camera& camera : drive(200, {.metres_per_second = 39, .start = float2{800, 200}})) {
        ASSERT_LT(max(eye_of(camera).x, eye_of(camera).z), 405);
    }
}

TEST_F(Touring, ObeysOneWayStreets) {
    const float2 corners[] = {{0, 0}, {0, 200}, {200, 200}, {200, 0}};
    for (int side = 0; side < 4; ++side) road(corners[side], corners[(side + 1) % 4], 8, format::kRoadOneWay);
    for (const scene::Camera& camera : drive(30)) {
        ASSERT_GT(cross(eye_of(camera) - float3(100, 0, 100), forward_of(camera)).y, 0);
    }
}

TEST_F(Touring, PrefersTheWideStreet) {
    grid();
    for (format::RoadLink& link : links) {
        if (points[link.from].fixed.x == 0 && points[link.to].fixed.x == 0) link.width = 20;
    }
    EXPECT_LT(abs(eye_of(drive(4, {.metres_per_second = 39, .start = float2{1, 200}}).back()).x), 3);
}

TEST_F(Touring, TurnsRoundOnlyWhereThereIsNoOtherWay) {
    road({0, 0}, {100, 0}, 8, format::kRoadOneWay);
    road({100, 0}, {100, 0});
    road({100, 0}, {200, 0});
    Aabb visited;
    for (const scene::Camera& camera : drive(30)) {
        ASSERT_FALSE(is_nan(forward_of(camera)));
        visited.grow(eye_of(camera));
    }
    EXPECT_NEAR(visited.low.x, 0, 5);
    EXPECT_NEAR(visited.high.x, 200, 5);
}

/// The most that a corner of the box is off the picture's centre, as a share of the way to its edge.
float fill_of(const Aabb& box, const scene::Camera& camera, float aspect_ratio) {
    float most = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const float3 point = lerp(box.low, box.high, float3(int3(corner & 1, corner >> 1 & 1, corner >> 2)));
        const float4 clip = scene::projection(camera, aspect_ratio) *
                            (scene::view_rotation(camera) * float4(point - eye_of(camera), 1.0f));
        EXPECT_GT(clip.w, camera.near_plane);
        most = max(most, max(abs(clip.x), abs(clip.y)) / clip.w);
    }
    return most;
}

TEST_F(Touring, CirclesAWorldWithNoRoads) {
    const std::vector<scene::Camera> cameras = drive(10);
    EXPECT_GT(length(eye_of(cameras.back()) - eye_of(cameras[0])), 200);
    for (const scene::Camera& camera : cameras) ASSERT_LT(fill_of(manifest.summary.bounds, camera, 16.0f / 9), 1);
}

TEST(Framing, FillsThePictureWithAWorldOfAnySize) {
    for (const float3 size : {float3(0.01f), float3(1, 0, 1), float3(2, 300, 2), float3(16000, 400, 16000)}) {
        for (const float aspect_ratio : {0.5f, 1.78f}) {
            for (const float fov : {20.0f, 60.0f}) {
                const Aabb box{size * -0.5f + 3.0f, size * 0.5f + 3.0f};
                const float fill = fill_of(box, framing_camera(box, radians(fov), aspect_ratio), aspect_ratio);
                EXPECT_TRUE(fill > 0.8f && fill < 1) << fill << " for " << size.x << " m at " << fov;
            }
        }
    }
    EXPECT_FALSE(is_nan(forward_of(framing_camera(Aabb::empty(), 1, 1))));
}

TEST(FreeCamera, FliesWhereItLooks) {
    FreeCamera camera{{.orientation = scene::looking_along({1, 0, 0})}, 10};
    const auto hold = [&](const Input& input) {
        const float3 before = eye_of(camera.camera());
        for (int step = 0; step < 300; ++step) camera.steer(step < 60 ? input : Input{}, kStep);
        return eye_of(camera.camera()) - before;
    };
    EXPECT_LT(length(hold({.move = {0, 0, 1}}) - float3(10, 0, 0)), 0.01f);
    EXPECT_LT(length(hold({.move = {1, 0, 0}, .fast = true}) - float3(0, 0, 60)), 0.01f);
    hold({.turn = 1});
    EXPECT_NEAR(forward_of(camera.camera()).z, 1, 1e-4f);
    hold({.look = {0, 1}});
    EXPECT_LT(forward_of(camera.camera()).y, -0.99f);
    EXPECT_GT(forward_of(camera.camera()).z, 0);
}

}  // namespace
}  // namespace sprawl::app
