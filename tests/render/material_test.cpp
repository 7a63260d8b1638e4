#include "stage.h"

#include <sprawl/format/texture.h>
#include <sprawl/render/detail/materials/library/tilings.h>
#include <sprawl/render/detail/materials/material.h>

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

using format::Tiling;

float mean_of(const Picture& picture) {
    return std::reduce(picture.values.begin(), picture.values.end()) / float(picture.values.size());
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

TEST_F(Materials, AnUntintedMaterialKeepsItsColourOnATintedNode) {
    Stage stage;
    stage.add(facing_wall(), {.base_colour = float4(0.5f), .flags = format::kMaterialUntinted}, {.tint = 0xff202020});
    EXPECT_NEAR(stage.draw(Layer::albedo).middle(), 0.5f, 0.006f);
}

TEST_F(Materials, AsphaltGlowsOnlyFromFarOff) {
    const auto light_at = [](float metres) {
        Stage stage;
        stage.snapshot.environment.hour = 0;
        stage.add(facing_wall(-metres),
                  {.base_colour = float4(0.0f), .emissive = float3(1.0f), .pattern = format::Pattern::asphalt});
        return mean_of(stage.draw(Layer::hdr));
    };
    EXPECT_GT(light_at(900), 20 * light_at(50));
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
        return mean_of(stage.draw(Layer::hdr));
    };
    const float near = mean_light(60, 0.4f);
    EXPECT_GT(near, 3 * mean_light(60, 0));
    EXPECT_NEAR(mean_light(700, 0.4f) / near, 1, 0.3f);
}

TEST_F(Materials, RainDarkensAndGlazesARoad) {
    Stage stage;
    Triangles without_lanes = floor_at(0, 50);
    for (Triangle& triangle : without_lanes) triangle.uvs = {};
    stage.add(without_lanes, {.base_colour = float4(0.2f), .roughness = 0.9f, .pattern = format::Pattern::asphalt});
    stage.look({0, 10, 0}, {0, -1, 0});
    const float dry_albedo = stage.draw(Layer::albedo).middle();
    EXPECT_GT(stage.draw(Layer::roughness).middle(), 0.7f);
    stage.snapshot.environment.weather = scene::Weather::rain;
    EXPECT_LT(stage.draw(Layer::albedo).middle(), 0.7f * dry_albedo);
    EXPECT_LT(stage.draw(Layer::roughness).middle(), 0.3f);
}

TEST_F(Materials, ALayerFollowsItsMaskCoverageSoftnessAndOpacity) {
    // Tiles far smaller than a pixel show only their mean.
    const format::MaterialLayer layer{.size = 0.01f,
                                      .tint = {0.8f, 0.4f, 0.2f},
                                      .inherit = 0.5f,
                                      .roughness = 0.2f,
                                      .opacity = 0.75f,
                                      .mask = format::Mask::map_green,
                                      .coverage = 0.6f,
                                      .softness = 0.4f};
    Stage stage;
    stage.add(facing_wall(), {.base_colour = float4(0.1f, 0.3f, 0.9f, 1),
                              .roughness = 1,
                              .mask_map = kFirstTexture,
                              .layer_count = 1,
                              .layers = {layer}});
    for (const auto [green, presence] :
         {std::pair{40u, 0.0f}, {85u, 1 / 3.0f}, {102u, 0.5f}, {136u, 5 / 6.0f}, {200u, 1.0f}}) {
        stage.scene.set_texture(0, texture({1, 1}, {green << 8}));
        const float3 expected = lerp(float3(0.1f, 0.3f, 0.9f), float3(0.44f, 0.26f, 0.19f), 0.75f * presence);
        EXPECT_LT(distance(stage.draw(Layer::albedo).rgb(32, 24), expected), 0.008f) << green;
        EXPECT_NEAR(stage.draw(Layer::roughness).middle(), 1 - 0.6f * presence, 0.004f);
    }
}

TEST_F(Materials, ASettlingLayerFillsTheJointsUnderAnEvenMask) {
    const format::MaterialLayer slabs{.surface = Tiling::paving, .size = 1, .tint = float3(0.5f)};
    const format::MaterialLayer dirt{
        .tint = {0.5f, 0, 0}, .mask = format::Mask::map_red, .softness = 0.01f, .settling = 1};
    Stage stage{plain_settings({192, 192})};
    stage.add(facing_wall(-0.5f), {.mask_map = kFirstTexture, .layer_count = 2, .layers = {slabs, dirt}});
    stage.scene.set_texture(0, texture({1, 1}, {0}));
    const Picture clean = stage.draw(Layer::albedo);
    stage.scene.set_texture(0, texture({1, 1}, {70}));
    const Picture dirty = stage.draw(Layer::albedo);
    int joints = 0, dirty_joints = 0, dirty_faces = 0;
    for (std::size_t green = 1; green < clean.values.size(); green += 3) {
        const bool is_dirty = dirty.values[green] < 0.5f * clean.values[green];
        joints += clean.values[green] < 0.24f;
        dirty_joints += is_dirty && clean.values[green] < 0.24f;
        dirty_faces += is_dirty && clean.values[green] > 0.42f;
    }
    EXPECT_GT(joints, 100);
    EXPECT_GT(dirty_joints, joints * 0.9);
    EXPECT_EQ(dirty_faces, 0);
}

TEST_F(Materials, EveryTilingAveragesToItsTintAndDoesNotRepeat) {
    constexpr uint kSide = 96, kShift = 64;
    Stage stage{plain_settings({kSide, kSide})};
    for (uint index = 0; index < format::kTilingCount; ++index) {
        const float tile = 2 * 10 * tan(stage.snapshot.camera.vertical_fov / 2) * kShift / kSide;
        const format::MaterialLayer layer{.surface = Tiling(index), .size = tile, .tint = float3(0.4f)};
        const scene::InstanceId wall = stage.add(facing_wall(-10), {.layer_count = 1, .layers = {layer}});
        const Picture albedo = stage.draw(Layer::albedo);
        stage.scene.remove_instance(wall);
        EXPECT_NEAR(mean_of(albedo), 0.4f, 0.04f) << index;
        uint repeats = 0;
        for (uint y = 0; y < kSide; ++y) {
            for (uint x = kShift; x < kSide; ++x) repeats += albedo.rgb(x, y) == albedo.rgb(x - kShift, y);
        }
        EXPECT_LT(repeats, kSide * (kSide - kShift) / 2) << index;
    }
}

TEST_F(Materials, AnAdvertMovesAndFromAfarIsItsMean) {
    Stage stage{plain_settings({384, 192})};
    stage.snapshot.environment.seconds = 0;
    const auto board_at = [&](float metres, float shift) {
        const float half = tan(stage.snapshot.camera.vertical_fov / 2);
        const scene::InstanceId board = stage.add(rectangle({shift, 0, -metres}, {2 * half, 0, 0}, {0, half, 0}),
                                                  {.pattern = format::Pattern::billboard});
        const Picture albedo = stage.draw(Layer::albedo);
        stage.scene.remove_instance(board);
        return albedo;
    };
    const Picture near = board_at(1, 0);
    for (const float shift : {-0.06f, 0.0f, 0.06f}) {
        EXPECT_NEAR(mean_of(board_at(48, shift)) * 48 * 48 / mean_of(near), 1, 0.1f);
    }
    EXPECT_EQ(board_at(1, 0).values, near.values);
    stage.snapshot.environment.seconds = 0.5;
    EXPECT_NE(board_at(1, 0).values, near.values);
}

TEST_F(Materials, AnAdvertKeepsItsShapeOnABoardOfAnother) {
    Stage stage{plain_settings({192, 64})};
    const float half = tan(stage.snapshot.camera.vertical_fov / 2);
    const auto board_of = [&](float aspect) {
        const scene::InstanceId board = stage.add(rectangle({0, 0, -1}, {aspect * half, 0, 0}, {0, half, 0}),
                                                  {.pattern = format::Pattern::billboard});
        const Picture albedo = stage.draw(Layer::albedo);
        stage.scene.remove_instance(board);
        return albedo;
    };
    const Picture fitting = board_of(2), longer = board_of(2.8f);
    for (uint x = 34; x < 158; x += 3) EXPECT_LT(distance(longer.rgb(x, 36), fitting.rgb(x, 36)), 0.005f) << x;
    EXPECT_GT(max_lane(longer.rgb(20, 36)), 0);
}

TEST(Layers, AVertexColourThatHoldsMasksDoesNotTint) {
    const format::Material material{
        .flags = format::kMaterialVertexMasks,
        .layer_count = 1,
        .layers = {{.size = 0.01f, .tint = {0, 0, 1}, .mask = format::Mask::vertex_blue, .softness = 1}}};
    const render::FrameData frame{};
    const float3 up{0, 1, 0};
    render::SurfacePoint point{};
    point.face_normal = point.to_eye = up;
    point.footprint = 1;
    const render::Surface surface =
        render::evaluate_material(render::FramePtr{&frame}, {}, Ptr<const format::Material>{&material}, point,
                                  {0.9f, 0, 0.25f}, {0.4f, 0.8f, 0}, up, true);
    EXPECT_LT(distance(surface.albedo, float3(0.3f, 0.6f, 0.25f)), 1e-5f);
}

TEST(Tilings, HaveNoSeamWhereTheyWrap) {
    for (uint index = 0; index < format::kTilingCount; ++index) {
        for (float along = 0.013f; along < 1; along += 0.047f) {
            for (const float2 way : {float2(1, 0), float2(0, 1)}) {
                const float2 start = (1 - way) * along;
                const render::TilingPoint first = render::paint_tiling(Tiling(index), start + way * 1e-6f);
                const render::TilingPoint last = render::paint_tiling(Tiling(index), start + way * (1 - 1e-6f));
                EXPECT_LT(distance(first.colour, last.colour) + abs(first.height - last.height), 0.02f) << index;
            }
        }
    }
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
