#include "rays.h"

#include <sprawl/city/detail/materials.h>
#include <sprawl/city/detail/props/cars/cars.h>
#include <sprawl/math/bounds.h>
#include <sprawl/math/functions.h>

#include <gtest/gtest.h>

namespace sprawl::city::test {
namespace {

class Cars : public testing::TestWithParam<int> {
protected:
    static const prefab::Mesh& mesh() {
        static const std::vector<prefab::Mesh> meshes = make_props().take_meshes();
        return meshes[std::size_t(Prop::first_car + GetParam())];
    }

    const CarSize& size_ = size_of(CarKind(GetParam()));
};

TEST_P(Cars, StandOnTheirWheelsAndHaveTheirTablesSizeAtEveryLevel) {
    for (const prefab::MeshLevel& level : mesh().levels) {
        Aabb box;
        for (const prefab::Vertex& vertex : level.surface.vertices) {
            box.grow(vertex.position);
            ASSERT_NEAR(length(vertex.normal), 1, 1e-3);
        }
        const float slack = 0.07f + level.error;
        EXPECT_NEAR(box.low.y, 0, 0.01f + level.error / 2);
        EXPECT_NEAR(box.high.y, std::max(size_.roof, size_.load),
                    slack + (CarKind(GetParam()) == CarKind::taxi ? 0.25f : 0.02f));
        EXPECT_NEAR(box.high.z, size_.half_length, slack);
        EXPECT_NEAR(box.low.z, -size_.half_length, slack);
        EXPECT_NEAR(box.high.x, size_.half_width, slack + 0.1f);  // And all have mirrors.
        EXPECT_NEAR(box.low.x, -box.high.x, 0.01f);
    }
}

TEST_P(Cars, ShowNoHoleOrInsideOutPanelFromAnySide) {
    for (const prefab::MeshLevel& level : mesh().levels) {
        std::vector<Corners> triangles;
        add_triangles(triangles, {}, level.surface);
        int faults = 0;
        for (int ray = 0; ray < 200; ++ray) {
            const float up = 0.05f + 0.9f * float(ray) / 200, turn = 2.4f * float(ray), flat = std::sqrt(1 - up * up);
            const float3 out(flat * std::cos(turn), up, flat * std::sin(turn));
            const float3 target(0.01f, 0.55f * size_.belt, size_.half_length * (float(ray % 7) - 3) / 5);
            const RayHit hit = cast(triangles, target + out * 8.0f, -out);
            faults += !hit.is_front || hit.distance > 7.95f;
        }
        EXPECT_LE(faults, 2) << "at an error of " << level.error;
    }
}

TEST_P(Cars, HaveWheelsThatTurnClearOfTheirBodies) {
    std::vector<Corners> body;
    add_triangles(body, {}, make_car_body(CarKind(GetParam()), CarDetail::full).body.take());
    for (const std::size_t axle : {0, 1}) {
        for (float angle = 0.1f; angle < 6.28f; angle += 0.3f)
            EXPECT_GT(cast(body, size_.hub(axle), {0, std::sin(angle), std::cos(angle)}).distance, size_.wheel_radius)
                << axle << ", " << angle;
    }
}

INSTANTIATE_TEST_SUITE_P(EveryKind, Cars, testing::Range(0, kCarKinds));

}  // namespace
}  // namespace sprawl::city::test
