#include "stage.h"

#include <sprawl/render/detail/materials/material.h>
#include <sprawl/render/detail/sky/daylight.h>

#include <algorithm>

namespace sprawl::test {
namespace {

using format::Pattern;
using render::Layer;
using Weather = DeviceTest;

/// A material's code on the CPU, at points of a wall that faces +Z or of level ground.
struct Sample {
    Sample(const format::Material& source, float hour, scene::Weather weather = scene::Weather::clear)
        : material{source} {
        frame.daylight = render::make_daylight(hour, weather, true);
    }

    [[nodiscard]] render::Surface at(const render::SurfacePoint& point) const {
        return render::evaluate_material(render::FramePtr{&frame}, {}, Ptr<const format::Material>{&material}, point,
                                         float3(1.0f), float3(1.0f), point.face_normal, false);
    }

    /// `width` is the cells that a pixel covers.
    [[nodiscard]] render::Surface on_wall(float2 uv, float width, float3 to_eye = {0, 0, 1}) const {
        constexpr float kCell = 3.5f;
        render::SurfacePoint point{};
        point.from_node = float3(uv.x * kCell, 10.0f, 0.0f);
        point.face_normal = {0, 0, 1};
        point.to_eye = normalize(to_eye);
        point.uv = uv;
        point.uv_dx = {width, 0};
        point.uv_dy = {0, width};
        point.u_step = {kCell, 0, 0};
        point.v_step = {0, kCell, 0};
        point.footprint = width * kCell;
        point.seed = seed;
        return at(point);
    }

    /// The mean along 400 m of a road with four lanes of 3.5 m between its kerbs.
    template <class Measure>
    [[nodiscard]] float along_road(float metres_from_left, const Measure& measure) const {
        constexpr int kSteps = 800;
        float sum = 0;
        for (int step = 0; step < kSteps; ++step) {
            render::SurfacePoint point{};
            point.face_normal = point.to_eye = {0, 1, 0};
            point.ground = {metres_from_left, 0.5f * float(step)};
            point.uv = {metres_from_left / 3.5f, metres_from_left / 7 - 1};
            point.footprint = 0.02f;
            sum += measure(at(point));
        }
        return sum / kSteps;
    }

    format::Material material;
    render::FrameData frame{};
    uint seed = 1;
};

constexpr format::Material kFacade{.base_colour = float4(0.3f), .pattern = Pattern::facade};
constexpr format::Material kRoad{.base_colour = float4(0.1f), .roughness = 0.9f, .pattern = Pattern::asphalt};

TEST(FarWindows, GlitterAndHoldStillAsPixelsSlideOverThem) {
    const Sample tower{kFacade, 0};
    for (const float width : {0.45f, 1.1f, 2.6f}) {
        constexpr int kSide = 96, kSlides = 16;
        float mean = 0, squares = 0, largest_step = 0, brightest = 0;
        std::array<float, kSlides + 1> totals{};
        for (int pixel = 0; pixel < kSide * kSide; ++pixel) {
            float before = 0;
            for (int slide = 0; slide <= kSlides; ++slide) {
                const float2 place = float2(int2(pixel % kSide, pixel / kSide)) + 10.0f + float(slide) / kSlides;
                const float light = tower.on_wall(place * width, width).emission.y;
                if (slide > 0) largest_step = max(largest_step, abs(light - before));
                brightest = max(brightest, light);
                before = light;
                // Weighted to one patch of the wall, so that what slides in at the sides does not count.
                const float2 in_patch = saturate(1.0f - abs(place - 58.0f) / 46.0f);
                totals[std::size_t(slide)] += light * in_patch.x * in_patch.y;
            }
            mean += before / (kSide * kSide);
            squares += before * before / (kSide * kSide);
        }
        const float deviation = sqrt(squares - mean * mean);
        EXPECT_GT(deviation, 0.5f * mean) << width;
        // A window that was sampled at a point would switch on at once.
        EXPECT_LT(largest_step, 0.25f * brightest) << width;
        EXPECT_LT(std::ranges::max(totals) / std::ranges::min(totals), 1.05f) << width;
    }
}

/// Calls `visit` with the emission in the middle of each of many windows, from too far to see their rooms.
template <class Visit>
void for_each_window(const format::Material& material, const Visit& visit) {
    Sample tower{material, 0};
    for (tower.seed = 0; tower.seed < 40; ++tower.seed) {
        for (int cell = 0; cell < 400; ++cell)
            visit(tower.on_wall(float2(int2(cell % 20, cell / 20)) + 0.5f, 0.35f).emission);
    }
}

TEST(Rooms, FollowTheirMaterialsShareWarmthAndAccents) {
    struct Census {
        float lit = 0, green = 0;
        float3 sum{};
    };
    const auto count = [](float lit, float neon, float warmth) {
        format::Material material = kFacade;
        material.windows.lit = lit;
        material.character = {.neon = neon, .warmth = warmth};
        std::ranges::fill(material.character.accents, float3(0, 1, 0));
        Census census;
        for_each_window(material, [&](float3 light) {
            census.lit += light.y > 0.06f ? 1.0f / 16000 : 0.0f;
            census.green += light.y > 3 * max(light.x, light.z);
            census.sum += light;
        });
        return census;
    };
    const Census warm = count(0.2f, 0, 1), cold = count(0.4f, 1, 0);
    EXPECT_NEAR(cold.lit / warm.lit, 2, 0.3f);
    EXPECT_EQ(warm.green, 0);
    EXPECT_GT(cold.green, 100);
    EXPECT_GT(warm.sum.x, 2 * warm.sum.z);
    EXPECT_GT(cold.sum.z, 0.9f * cold.sum.x);
}

TEST(Rooms, AreAsBrightFromNearAsFromAfar) {
    for (const format::Finish finish : {format::Finish::brick, format::Finish::metal}) {
        Sample tower{kFacade, 0};
        tower.material.finish = finish;
        float near = 0, far = 0;
        for (uint index = 0; index < 40000; ++index) {
            tower.seed = index / 4000;
            const float2 uv = float2(render::halton(index, 2), render::halton(index, 3)) * 30.0f;
            const float3 to_eye{render::halton(index, 5) - 0.5f, 0.6f * render::halton(index, 7) - 0.3f, 1};
            near += tower.on_wall(uv, 0.02f, to_eye).emission.y;
            far += tower.on_wall(uv, 0.5f, to_eye).emission.y;
        }
        EXPECT_NEAR(near / far, 1, 0.25f);
    }
}

TEST(RoomRay, MeetsTheNearestFaceOfTheRoomOrOfWhatStandsInIt) {
    const render::WallFrame wall{{1, 0, 0}, {0, 1, 0}, float2(1.0f), {0.5f, -0.25f}, 0.01f};
    render::RoomRay ray = render::enter_room(wall, {1, 2}, {4, 3, 7});
    EXPECT_LT(distance(ray.end(), float3(4, 0.5f, 6)), 1e-5f);
    EXPECT_EQ(ray.normal, float3(-1, 0, 0));
    ray.meet_box({0, 0, 1}, {1, 3, 2}, 1);
    EXPECT_EQ(ray.thing, 0u);
    ray.meet_box({2, 0, 2}, {4, 1, 5}, 2);
    ray.meet_box({0, 0, 4.5f}, {4, 3, 5}, 3);
    EXPECT_EQ(ray.thing, 2u);
    EXPECT_LT(distance(ray.end(), float3(3, 1, 4)), 1e-5f);
    EXPECT_EQ(ray.normal, float3(0, 1, 0));
}

TEST(Roads, AreOiledDownEachLaneAndHoldWaterInRutsAndGutters) {
    constexpr float kGutter = 0.1f, kLine = 3.5f, kRut = 4.4f, kMidLane = 5.25f;
    const auto albedo = [](const render::Surface& surface) { return surface.albedo.y; };
    Sample dry{kRoad, 12};
    EXPECT_LT(dry.along_road(kMidLane, albedo), 0.8f * dry.along_road(kRut, albedo));
    const float dirty = dry.along_road(kGutter, albedo);
    dry.material.character.grime = 0;
    EXPECT_LT(dirty, 0.8f * dry.along_road(kGutter, albedo));

    const auto is_puddle = [](const render::Surface& surface) { return surface.roughness < 0.08f ? 1.0f : 0.0f; };
    const Sample wet{kRoad, 12, scene::Weather::rain};
    EXPECT_EQ(dry.along_road(kGutter, is_puddle), 0);
    EXPECT_GT(wet.along_road(kGutter, is_puddle), 0.6f);
    EXPECT_GT(wet.along_road(kRut, is_puddle), 1.5f * wet.along_road(kLine, is_puddle));
}

TEST(Water, MovesAndIsGlossyEnoughToBeTracedFromNearAndFar) {
    Sample river{{.pattern = Pattern::water}, 12};
    for (const float footprint : {0.02f, 0.5f, 8.0f}) {
        render::SurfacePoint point{};
        point.face_normal = point.to_eye = {0, 1, 0};
        point.ground = {31, 77};
        point.footprint = footprint;
        river.frame.seconds = 0;
        const render::Surface before = river.at(point);
        river.frame.seconds = 2;
        EXPECT_GT(distance(river.at(point).normal, before.normal), 2e-4f) << footprint;
        river.frame.seconds = 3600;
        EXPECT_LT(distance(river.at(point).normal, before.normal), 2e-4f) << footprint;
        EXPECT_LT(before.roughness, 0.3f);
    }
}

TEST_F(Weather, GroundUnderARoofStaysDryFromTheFirstFrame) {
    Stage stage;
    stage.add(floor_at(0, 50), kRoad);
    stage.add(box({-10, 12, 0}, {10, 0.2f, 20}));
    stage.look({0, 8, 0}, {0, -1, -0.01f});
    const Picture dry = stage.draw(Layer::albedo);
    stage.snapshot.environment.weather = scene::Weather::rain;
    stage.snapshot.is_cut = true;
    const Picture wet = stage.draw(Layer::albedo);
    for (uint y = 4; y < 49; y += 8) {
        EXPECT_EQ(wet.at(28, y), dry.at(28, y));
        EXPECT_LT(wet.at(36, y), 0.7f * dry.at(36, y));
    }
}

TEST_F(Weather, AWallIsWetThoughItHasARoof) {
    Stage stage;
    stage.add(box({0, 0, -10}, {20, 20, 5}), {.base_colour = float4(0.5f)});
    const float dry = stage.draw(Layer::albedo).middle();
    stage.snapshot.environment.weather = scene::Weather::rain;
    EXPECT_LT(stage.draw(Layer::albedo).middle(), 0.9f * dry);
}

}  // namespace
}  // namespace sprawl::test
