#include "stage.h"

#include <sprawl/format/texture.h>
#include <sprawl/render/materials/shapes.h>

#include <numeric>

namespace sprawl::test {
namespace {

using render::Layer;
using Materials = DeviceTest;

memory::SharedBytes texture(uint2 size, const std::vector<std::uint32_t>& texels) {
    const format::TextureHeader header{size.x, size.y, 1, format::TextureEncoding::rgba8};
    const auto bytes = memory::SharedBytes::allocate(memory::pools::rendering, sizeof header + 4 * texels.size());
    std::memcpy(bytes.data(), &header, sizeof header);
    std::memcpy(bytes.data() + sizeof header, texels.data(), 4 * texels.size());
    return bytes;
}

/// Fills the height of the default view.
Triangles facing_wall(float z = -1) { return rectangle({0, 0, z}, {-z * 0.6f, 0, 0}, {0, -z * 0.6f, 0}); }

constexpr format::TextureUse kFirstTexture{0, format::Wrap::clamp, format::Wrap::clamp};

TEST_F(Materials, ATextureLiesTheRightWayUpAndCanComeAndGo) {
    Stage stage;
    stage.add(facing_wall(), {.base_colour_map = kFirstTexture});
    EXPECT_EQ(stage.draw(Layer::albedo).rgb(32, 24), float3(1.0f));
    stage.scene.set_texture(0, texture({2, 2}, {0xff0000ff, 0xff00ff00, 0xffff0000, 0xff000000}));
    const Picture albedo = stage.draw(Layer::albedo);
    EXPECT_EQ(albedo.rgb(12, 4), float3(1, 0, 0));
    EXPECT_EQ(albedo.rgb(52, 4), float3(0, 1, 0));
    EXPECT_EQ(albedo.rgb(12, 44), float3(0, 0, 1));
    stage.scene.remove_texture(0);
    EXPECT_EQ(stage.draw(Layer::albedo).rgb(12, 4), float3(1.0f));
}

TEST_F(Materials, TheAlphaTestCutsAHoleThatShowsWhatIsBehind) {
    Stage stage;
    stage.scene.set_texture(0, texture({2, 1}, {0x00ffffff, 0xffffffff}));
    stage.add(facing_wall(-1), {.alpha_cutoff = 0.5f, .base_colour_map = kFirstTexture});
    stage.add(facing_wall(-3));
    const Picture depth = stage.draw(Layer::depth);
    EXPECT_NEAR(depth.at(31, 10), 3, 1e-3f);
    EXPECT_NEAR(depth.at(33, 10), 1, 1e-3f);
}

TEST_F(Materials, ANormalMapsRedIsRightAndItsGreenIsUp) {
    Stage stage;
    stage.scene.set_texture(0, texture({1, 1}, {0xff00a6cc}));
    stage.add(facing_wall(), {.normal_map = kFirstTexture});
    const float2 tilt = float2(0xcc, 0xa6) / 255 * 2 - 1;
    EXPECT_LT(distance(stage.draw(Layer::normal).rgb(32, 24), float3(tilt, sqrt(1 - dot(tilt, tilt)))), 2e-3f);
}

TEST_F(Materials, ATintIsSrgbAndNormalsFollowAnUnevenScale) {
    Stage stage;
    stage.add(rectangle({0, 0, -4}, {1, 0, 1}, {0, 1, 0}), {.roughness = 0.4f},
              {.scale = {2, 1, 1}, .tint = 0xff808080});
    EXPECT_NEAR(stage.draw(Layer::albedo).middle(), 0.2158f, 0.004f);
    EXPECT_NEAR(stage.draw(Layer::roughness).middle(), 0.4f, 0.003f);
    EXPECT_LT(distance(stage.draw(Layer::normal).rgb(32, 24), normalize(float3(-1, 0, 2))), 1e-3f);
}

TEST_F(Materials, WindowsLightUpAtNightAndLookAsBrightFromAfar) {
    const auto mean_light = [](float floors, float lit_share) {
        Stage stage{plain_settings({128, 128})};
        stage.snapshot.environment.hour = 0;
        Triangles wall = facing_wall(-floors * 2.5f);
        for (Triangle& triangle : wall) {
            for (float2& uv : triangle.uvs) uv = float2(uv.x, 1 - uv.y) * floors;
        }
        stage.add(wall,
                  {.base_colour = float4(0.0f), .pattern = format::Pattern::facade, .windows = {.lit = lit_share}});
        const std::vector<float> light = stage.draw(Layer::hdr).values;
        return std::reduce(light.begin(), light.end()) / float(light.size());
    };
    const float near = mean_light(60, 0.4f);
    EXPECT_GT(near, 3 * mean_light(60, 0));
    EXPECT_NEAR(mean_light(700, 0.4f) / near, 1, 0.3f);
}

TEST_F(Materials, RainDarkensAndGlazesARoad) {
    Stage stage;
    stage.add(floor_at(0, 50), {.base_colour = float4(0.2f), .roughness = 0.9f, .pattern = format::Pattern::asphalt});
    stage.look({0, 10, 0}, {0, -1, 0});
    const float dry_albedo = stage.draw(Layer::albedo).middle();
    EXPECT_GT(stage.draw(Layer::roughness).middle(), 0.7f);
    stage.snapshot.environment.weather = scene::Weather::rain;
    EXPECT_LT(stage.draw(Layer::albedo).middle(), 0.7f * dry_albedo);
    EXPECT_LT(stage.draw(Layer::roughness).middle(), 0.3f);
}

TEST(Shapes, StripesAreTheExactMeanOverAPixel) {
    for (const float width : {0.05f, 0.7f, 3.3f}) {
        for (const float x : {-4.1f, 0.21f, 0.6f, 97.5f}) {
            constexpr int kSamples = 4000;
            int inside = 0;
            for (int index = 0; index < kSamples; ++index) {
                const float within = frac(x + width * ((float(index) + 0.5f) / kSamples - 0.5f));
                inside += within > 0.2f && within < 0.6f;
            }
            EXPECT_NEAR(render::stripes(x, width, 0.2f, 0.6f), float(inside) / kSamples, 2e-3f);
        }
    }
}

TEST(Shapes, NoiseHasNoSeamWhereThePatternWraps) {
    for (const float frequency : {0.0078125f, 0.25f, 8.0f}) {
        EXPECT_EQ(render::value_noise({3.25f, -7.5f}, frequency),
                  render::value_noise({3.25f + render::kPatternPeriod, -7.5f - render::kPatternPeriod}, frequency));
    }
}

}  // namespace
}  // namespace sprawl::test
