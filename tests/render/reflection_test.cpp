#include "stage.h"

#include <sprawl/render/reflections/reflections_shader.h>

namespace sprawl::test {
namespace {

using Reflections = DeviceTest;

constexpr format::Material kMirror{.metallic = 1, .roughness = 0};
constexpr format::Material kSign{.base_colour = {4, 0, 0, 1}, .flags = format::kMaterialUnlit};

TEST_F(Reflections, AMirrorFloorShowsASignWhereItsImageIsEvenFromBehindAPost) {
    render::Settings settings = plain_settings({240, 180});
    settings.reflections = render::Reflections::screen;
    settings.quality = render::Quality::high;
    Stage stage{settings};
    stage.snapshot.environment.hour = 0;
    const scene::Instance far_out{.position = at(12000, 0, -9000)};
    stage.add(floor_at(0, 100), kMirror, far_out);
    stage.add(rectangle({1, 3.5f, -12}, {3, 0, 0}, {0, 1.5f, 0}), kSign, far_out);
    // It lies on screen between the floor's pixels and the sign, so every ray must pass behind it.
    stage.add(rectangle({0, 1.9f, -2}, {3, 0, 0}, {0, 0.05f, 0}), {}, far_out);
    stage.look({12000, 2, -9000}, {0, 0, -1});
    const Picture light = stage.draw(render::Layer::hdr);
    const float sign = light.at(130, 70);

    int inside = 0;
    for (uint y = 110; y < light.size.y; ++y) {
        for (uint x = 0; x < light.size.x; ++x) {
            const float3 image = float3(0, 2, 0) + stage.ray(x, y) * 12;
            const float from_edge = min(3 - abs(image.x - 1), 1.5f - abs(image.y + 3.5f));
            const float two_pixels = 2 * 12 * 2 * tan(radians(30.0f)) / 180;
            if (abs(from_edge) < two_pixels) continue;
            inside += from_edge > 0;
            ASSERT_NEAR(light.at(x, y) / sign, from_edge > 0 ? 1 : 0, 0.03f) << x << "," << y;
        }
    }
    EXPECT_GT(inside, 2000);
}

TEST(VisibleNormals, SeenHeadOnFollowGgxsSlopes) {
    constexpr float kAlpha = 0.3f;
    const float3 normal = normalize(float3(1, 2, 3));
    // Head on, the share of slopes below s is s² / (s² + alpha²).
    for (const float share : {0.1f, 0.5f, 0.8f}) {
        const float cosine = dot(render::sample_visible_normal(normal, normal, kAlpha, {0.3f, share}), normal);
        const float slope2 = 1 / (cosine * cosine) - 1;
        EXPECT_NEAR(slope2 / (slope2 + kAlpha * kAlpha), share, 1e-3f);
    }
}

}  // namespace
}  // namespace sprawl::test
