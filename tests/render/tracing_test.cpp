#include "mirror_street.h"

#include <sprawl/memory/pools.h>
#include <sprawl/render/detail/sky/daylight.h>

namespace sprawl::test {
namespace {

using render::Layer;
using Tracing = DeviceTest;

constexpr format::Material kMatte{.base_colour = {0.5f, 0.5f, 0.5f, 1}, .roughness = 1};
constexpr uint2 kTracedSize{65, 49};

render::Settings sunny() {
    render::Settings settings = plain_settings(kTracedSize);
    settings.ray_tracing = settings.shadows = true;
    settings.global_illumination = false;
    return settings;
}

/// A floor seen from straight above at noon.
class TracedYard {
public:
    explicit TracedYard(const render::Settings& settings = sunny(), Metres3 origin = {}, float height = 10)
        : stage{settings}, origin_{origin}, height_{height} {
        stage.snapshot.environment.hour = 12;
        stage.add(floor_at(0, 50), kMatte, placed());
        stage.look({origin.x, height, origin.z}, {0, -1, 0});
        open = stage.draw(Layer::hdr);
    }

    scene::Instance placed(float3 at_ = {}) const {
        return {.position = at(origin_.x + at_.x, at_.y, origin_.z + at_.z)};
    }
    /// The point from which a shadow falls on a point of the floor.
    float3 over(float3 point, float metres) const { return point + to_sun * metres; }
    float3 point_at(uint x, uint y) const { return float3(0, height_, 0) + stage.ray(x, y) * height_; }
    bool is_lit(const Picture& picture, uint x, uint y) const { return picture.at(x, y) > 0.6f * open.at(x, y); }
    /// The share of the floor in view that is in shadow, in the next frame.
    float shadowed() {
        const Picture picture = stage.draw(Layer::hdr);
        int count = 0;
        for (uint index = 0; index < kTracedSize.x * kTracedSize.y; ++index)
            count += !is_lit(picture, index % kTracedSize.x, index / kTracedSize.x);
        return float(count) / float(kTracedSize.x * kTracedSize.y);
    }

    const float3 to_sun = render::sun_direction(12);
    Stage stage;
    Picture open;

private:
    Metres3 origin_;
    float height_;
};

Triangles sheet(float3 centre, float half_side) { return rectangle(centre, {half_side, 0, 0}, {0, 0, -half_side}); }

TEST_F(Tracing, SunShadowsOfThingsOutOfViewMatchEmbreesFarFromTheOrigin) {
    TracedYard yard{sunny(), {15000, 0, -14000}};
    Triangles all;
    for (int index = 0; index < 6; ++index) {
        // Turned, stretched and mirrored, and all above the eye.
        const float3 centre =
            yard.over({float(index % 3) * 4 - 4, 0, std::floor(float(index) / 3) * 5 - 2.5f}, 16.0f + float(index));
        scene::Instance instance = yard.placed(centre);
        instance.rotation = scene::looking_along({1, 0.3f * float(index), float(index) - 2});
        instance.scale = {index % 2 == 0 ? 1.3f : -1.3f, 0.6f, 0.9f};
        Triangles shape = box({}, float3(1.0f));
        yard.stage.add(shape, kMatte, instance);
        for (Triangle& triangle : shape) {
            for (float3& corner : triangle.corners)
                corner = centre + rotate(instance.rotation, corner * instance.scale);
        }
        all = all + shape;
    }
    const ReferenceTracer reference{all};
    const Picture picture = yard.stage.draw(Layer::hdr);
    int shadowed = 0;
    for (uint y = 0; y < kTracedSize.y; ++y) {
        for (uint x = 0; x < kTracedSize.x; ++x) {
            int hits = 0;
            for (const float2 aside : {float2(-1, -1), float2(1, -1), float2(-1, 1), float2(1, 1), float2(0, 0)})
                hits += std::isfinite(
                    reference.trace(yard.point_at(x, y) + float3(aside.x, 0, aside.y) * 0.2f, yard.to_sun, 0));
            if (hits % 5 != 0) continue;
            shadowed += hits > 0;
            ASSERT_EQ(yard.is_lit(picture, x, y), hits == 0) << x << "," << y;
        }
    }
    EXPECT_GT(shadowed, 300);
}

TEST_F(Tracing, APenumbraIsTheSunsDiscSeenPastAnEdge) {
    constexpr float kAway = 400, kRadius = kAway * 0.0093f / 2;
    TracedYard yard{sunny(), {}, 4};
    yard.stage.add(sheet(yard.over({50, 0, 0}, kAway), 50), kMatte);
    std::vector<float> columns(kTracedSize.x);
    for (int frame = 0; frame < 8; ++frame) {
        const Picture picture = yard.stage.draw(Layer::hdr);
        for (uint index = 0; index < kTracedSize.x * kTracedSize.y; ++index)
            columns[index % kTracedSize.x] += picture.values[3 * index];
    }
    for (uint x = 0; x < kTracedSize.x; ++x) {
        const float edge = clamp(yard.point_at(x, 24).x / kRadius, -1.0f, 1.0f);
        const float segment = (acos(edge) - edge * sqrt(1 - edge * edge)) / kPi;
        EXPECT_NEAR((columns[x] - columns.back()) / (columns.front() - columns.back()), segment, 0.06f) << x;
    }
}

TEST_F(Tracing, LeavesCastDappledShadowsAndGlassAndWaterNone) {
    TracedYard yard;
    Triangles roof = sheet(yard.over({}, 14), 20);
    for (Triangle& triangle : roof) {
        for (float2& uv : triangle.uvs) uv *= 12.0f;
    }
    const auto shadow_of = [&](const format::Material& material, format::SurfaceKind kind) {
        const scene::InstanceId id = yard.stage.add(roof, material, {.kind = kind});
        const float share = yard.shadowed();
        yard.stage.scene.remove_instance(id);
        return share;
    };
    EXPECT_EQ(shadow_of(kMatte, format::SurfaceKind::model), 1);
    EXPECT_EQ(shadow_of(kMatte, format::SurfaceKind::water), 0);
    EXPECT_EQ(shadow_of({.flags = format::kMaterialBlended}, format::SurfaceKind::model), 0);
    format::Material leaves = kMatte;
    leaves.alpha_cutoff = 0.5f;
    leaves.pattern = format::Pattern::leaves;
    EXPECT_NEAR(shadow_of(leaves, format::SurfaceKind::foliage), 0.5f, 0.25f);
}

TEST_F(Tracing, AShadowFollowsAPoseAndAMovedInstanceInTheSameFrame) {
    TracedYard yard;
    const Triangles shape = sheet({}, 2);
    const std::vector weights(3 * shape.size(), scene::VertexWeights{.weights = 255});
    const scene::GeometryId skin = must(yard.stage.scene.add_skin(yard.stage.make_mesh({{shape}}, kMatte), weights, 1));
    std::array joints{float4x4::identity()};
    scene::Instance instance = yard.placed(yard.over({}, 14));
    instance.geometry = yard.stage.scene.add_pose(skin, joints).value();
    const scene::InstanceId id = yard.stage.scene.add_instance(instance).value();
    const float whole = yard.shadowed();
    EXPECT_NEAR(whole, 16 / (11.547f * 11.547f * 65 / 49), 0.012f);
    joints[0].columns[0].x = 0.5f;
    yard.stage.scene.set_pose(instance.geometry, joints);
    EXPECT_NEAR(yard.shadowed() / whole, 0.5f, 0.06f);
    instance.position = yard.placed(yard.over({30, 0, 0}, 14)).position;
    yard.stage.scene.move_instance(id, instance);
    EXPECT_EQ(yard.shadowed(), 0);
}

/// Six strips of 32,768 triangles, which together shade the whole view.
void add_dense_roof(TracedYard& yard) {
    Triangles strip;
    for (int cell = 0; cell < 128 * 128; ++cell) {
        const Triangles piece = rectangle({float(cell % 128) * (2.6f / 128), 0, float(cell >> 7) * 0.125f - 8},
                                          {0.011f, 0, 0}, {0, 0, -0.07f});
        strip.insert(strip.end(), piece.begin(), piece.end());
    }
    for (int index = 0; index < 6; ++index)
        yard.stage.add(strip, kMatte, yard.placed(yard.over({2.6f * float(index - 3), 0, 0}, 14)));
}

TEST_F(Tracing, StructuresAreBuiltWithinABudgetForEachFrameButAllAtOnceAfterACut) {
    TracedYard yard;
    add_dense_roof(yard);
    for (const float thirds : {1.0f, 2.0f, 3.0f}) EXPECT_NEAR(yard.shadowed(), thirds / 3, 0.04f);

    TracedYard cut;
    add_dense_roof(cut);
    cut.stage.snapshot.is_cut = true;
    EXPECT_GT(cut.shadowed(), 0.98f);
}

TEST_F(Tracing, AFullPoolLeavesMeshesOutAndSettlesWithinItsBudget) {
    memory::Pool& pool = memory::pools::gpu_ray_tracing;
    const std::size_t usual = pool.budget();
    std::size_t needed = 0;
    {
        TracedYard yard;
        add_dense_roof(yard);
        for (int frame = 0; frame < 6; ++frame) yard.stage.draw();
        needed = pool.used();
    }
    pool.set_budget(needed / 3);
    {
        TracedYard yard;
        add_dense_roof(yard);
        float shadowed = 0;
        for (int frame = 0; frame < 8; ++frame) shadowed = yard.shadowed();
        EXPECT_GT(shadowed, 0.1f);
        EXPECT_LT(shadowed, 0.9f);
        EXPECT_LE(pool.used(), pool.budget());
    }
    pool.set_budget(usual);
}

TEST_F(Tracing, OcclusionMatchesEmbreesUnderARoofThatTheScreenDoesNotShow) {
    render::Settings settings = sunny();
    settings.ambient_occlusion = true;
    settings.debug_view = render::DebugView::occlusion;
    TracedYard yard{settings, {}, 2};
    // Only its underside has a face, so the eye looks through it.
    const Triangles roof = rectangle({25, 0.3f, 0}, {25, 0, 0}, {0, 0, 25});
    yard.stage.add(roof, kMatte);
    for (int frame = 0; frame < 12; ++frame) yard.stage.draw();
    // Each pixel of a quad has one turn in four frames.
    std::array<Picture, 4> pictures;
    std::ranges::generate(pictures, [&] { return yard.stage.draw(Layer::color); });
    const ReferenceTracer reference{roof};
    for (uint x = 4; x < kTracedSize.x; x += 4) {
        float ours = 0, theirs = 0;
        for (uint index = 0; index < 80; ++index) ours += pictures[index % 4].at(x, 14 + index / 4) / 80;
        const float3 point = yard.point_at(x, 24);
        const float reach = 1 + 0.1f * distance(point, float3(0, 2, 0));
        for (int ray = 0; ray < 1000; ++ray) {
            const float sine = sqrt((float(ray) + 0.5f) / 1000), turn = 2.399963f * float(ray);
            const float metres = reference.trace(point, {sine * cos(turn), sqrt(1 - sine * sine), sine * sin(turn)}, 0);
            theirs += lerp(0.25f, 1.0f, smoothstep(0.3f * reach, reach, min(metres, reach))) / 1000;
        }
        EXPECT_NEAR(ours, theirs, 0.06f) << x;
    }
}

TEST_F(Tracing, ReflectionsOfWhatTheScreenHidesConvergeToEmbreesAnswer) {
    for (const float roughness : {0.1f, 0.25f, 0.4f}) {
        mirror::Street street{
            roughness, 1, {}, mirror::kSign, mirror::sign_ahead(), mirror::reflecting(render::Reflections::traced)};
        const float sign = street.sign_radiance();
        // A card just before the eye hides the whole sign.
        street.stage.add(rectangle({0, 2.2f, -0.5f}, {0.5f, 0, 0}, {0, 0.27f, 0}));
        street.stage.snapshot.is_cut = true;
        const auto [energy, error] = street.compare(street.after(16), sign);
        EXPECT_NEAR(energy, 1, 0.03f) << roughness;
        EXPECT_LT(error, 0.15f) << roughness;
    }
}

TEST_F(Tracing, AMirrorShowsAWallBehindTheEyeInItsLamplight) {
    render::Settings settings = plain_settings(kTracedSize);
    settings.reflections = render::Reflections::traced;
    Stage stage{settings};
    stage.snapshot.environment.hour = 0;
    stage.add(rectangle({0, 0, -3}, {5, 0, 0}, {0, 5, 0}), {.metallic = 1, .roughness = 0});
    stage.add(rectangle({0, 0, 4}, {-20, 0, 0}, {0, 20, 0}), kMatte);
    constexpr float kCandela = 300;
    EXPECT_TRUE(stage.scene.add_light({at(0, 1, 2), {.intensity = {kCandela, 0, 0}, .range = 30}}));
    stage.look({0, 0, 0}, {0, 0, -1});
    const float lux = kCandela / 5 * (2 / sqrt(5.0f));
    EXPECT_NEAR(stage.draw(Layer::reflections).middle() / (0.5f * lux / kPi), 1, 0.07f);
}

TEST_F(Tracing, ADeviceThatCannotGivesTheRasterisedPicture) {
    const Unique<gpu::Device> plain = must(gpu::Device::create());
    ASSERT_FALSE(plain->can_trace_rays());
    const auto picture_of = [&](const render::Settings& settings) {
        Stage stage{settings, *plain};
        stage.add(floor_at(0, 20) + box({0, 1, -6}, float3(1.0f)), {.roughness = 0.2f});
        stage.look({0, 2, 0}, {0, -0.2f, -1});
        return stage.draw(Layer::hdr).values;
    };
    EXPECT_EQ(picture_of(sunny().with_rays()), picture_of(sunny().with_rays().without_rays()));
}

}  // namespace
}  // namespace sprawl::test
