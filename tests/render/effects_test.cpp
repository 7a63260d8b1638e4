#include "stage.h"

namespace sprawl::test {
namespace {

using format::DecalMaterial;
using render::DebugView;
using render::Layer;
using scene::SpriteShape;
using Sprites = DeviceTest;
using Decals = DeviceTest;
using DebugDrawing = DeviceTest;

/// A view of 60° that is 49 pixels high.
constexpr float kFocalPixels = 24.5f / 0.57735f;
constexpr uint kRed = 0xff0000ff, kGreen = 0xff00ff00, kBlack = 0xff000000;
constexpr format::Material kGrey{.base_colour = {0.5f, 0.5f, 0.5f, 1.0f}};
constexpr format::Material kGlowing{.base_colour = {0.5f, 0.5f, 0.5f, 1.0f}, .flags = format::kMaterialUnlit};

Triangles wall_at(float metres) { return rectangle({0, 0, -metres}, {100, 0, 0}, {0, 100, 0}); }

/// Upright through the middle of the picture, and far longer than it.
scene::Sprite streak(SpriteShape shape, float metres, float pixels_wide, float opacity, uint colour) {
    return {.position = {0, -metres, -metres},
            .radius = 0.5f * pixels_wide * metres / kFocalPixels,
            .streak = {0, -2 * metres, 0},
            .opacity = opacity,
            .colour = colour,
            .shape = shape};
}

float sum_of_row(const Picture& picture, uint row) {
    float sum = 0;
    for (uint x = 0; x < picture.size.x; ++x) sum += picture.at(x, row);
    return sum;
}

TEST_F(Sprites, TheyBlendInOrderBehindNothingThatHidesThem) {
    Stage stage;
    stage.add(wall_at(5), kGlowing);
    const float wall = stage.draw(Layer::hdr).middle();
    const float white = wall / 0.5f;
    const scene::Sprite spark = streak(SpriteShape::spark, 3, 6, 2, kRed),
                        veil = streak(SpriteShape::drop, 4, 6, 0.25f, kBlack);
    Vector<scene::Sprite>& sprites = stage.snapshot.effects.sprites;

    sprites = {spark, veil};
    EXPECT_NEAR(stage.draw(Layer::hdr).middle(), (wall + 2 * white) * 0.75f, 0.02f * white);
    sprites = {veil, spark};
    const Picture picture = stage.draw(Layer::hdr);
    EXPECT_NEAR(picture.middle(), wall * 0.75f + 2 * white, 0.02f * white);
    EXPECT_NEAR(picture.middle(1), wall * 0.75f, 0.02f * white);
    sprites = {streak(SpriteShape::spark, 6, 6, 2, kRed)};
    EXPECT_EQ(stage.draw(Layer::hdr).middle(), wall);
}

TEST_F(Sprites, AThinStreakKeepsItsLightWhereverItFalls) {
    Stage stage;
    stage.add(wall_at(5), kGlowing);
    const Picture bare = stage.draw(Layer::hdr);
    // The last lies across the edge of two tiles.
    for (const float pixels_right : {10.0f, 3.3f, -0.5f}) {
        scene::Sprite spark = streak(SpriteShape::spark, 2, 0.2f, 10, kRed);
        spark.position.x = pixels_right * 2 / kFocalPixels;
        stage.snapshot.effects.sprites = {spark};
        const float added = sum_of_row(stage.draw(Layer::hdr), 24) - sum_of_row(bare, 24);
        EXPECT_NEAR(added / (2 * bare.middle()), 0.2f * 10, 0.08f);
    }
}

TEST_F(Sprites, APuffIsSoftAgainstAWallAndLeavesNoGhost) {
    render::Settings settings = plain_settings();
    settings.taa = true;
    Stage stage{settings};
    stage.add(wall_at(10), kGlowing);
    const float wall = stage.draw(Layer::hdr).middle();
    // Too few pixels across to be mottled, so that its middle is 0.7 thick.
    for (const float clearance : {2.0f, 0.2f, 0.1f, -0.1f}) {
        const float radius = 2 * (10 - clearance) / kFocalPixels;
        stage.snapshot.effects.sprites = {{.position = {0, 0, clearance - 10}, .radius = radius, .colour = kBlack}};
        EXPECT_NEAR(stage.draw(Layer::hdr).middle() / wall, 1 - 0.7f * saturate(clearance / radius), 0.02f);
    }
}

TEST_F(Sprites, ALampLightsADropInItsColour) {
    Stage stage;
    stage.snapshot.environment.hour = 0;
    stage.add(wall_at(30), kGrey);
    stage.snapshot.effects.sprites = {streak(SpriteShape::drop, 4, 6, 1, 0xffffffff)};
    const Picture dark = stage.draw(Layer::hdr);
    std::vector<float> gains;
    for (const double metres : {1, 2}) {
        const scene::LightId lamp =
            stage.scene.add_light({at(metres, 0, -4), {.intensity = {0, 100, 0}, .range = 15, .radius = 0}}).value();
        const Picture lit = stage.draw(Layer::hdr);
        EXPECT_NEAR(lit.middle(0), dark.middle(0), 0.02f * dark.middle(0));
        gains.push_back(lit.middle(1) - dark.middle(1));
        stage.scene.remove_light(lamp);
    }
    EXPECT_NEAR(gains[0] / gains[1], 4, 0.15);
}

TEST_F(Sprites, RainStopsUnderARoofAndSplashesOnTheGround) {
    Stage stage;
    stage.snapshot.environment.weather = scene::Weather::rain;
    stage.add(floor_at(-1, 100), kGlowing);
    stage.add(box({-5, 30, -5}, {5, 0.5f, 5}), kGrey);
    const Picture bare = stage.draw(Layer::hdr);
    for (const float x : {-1.5f, 1.5f}) {
        stage.snapshot.effects.sprites = {
            {.position = {x, 1, -4},
             .radius = 0.2f,
             .streak = {0, -0.5f, 0},
             .colour = kBlack,
             .shape = SpriteShape::rain},
            {.position = {x, 7, -4}, .radius = 0.6f, .colour = kBlack, .age = 0.4f, .shape = SpriteShape::splash}};
        const Picture wet = stage.draw(Layer::hdr);
        if (x < 0) {
            EXPECT_EQ(wet.values, bare.values);
            continue;
        }
        const auto darkens = [&](float y) {
            const auto row = uint(24.5f - y / 4 * kFocalPixels);
            return sum_of_row(wet, row) < sum_of_row(bare, row) - 0.01f * bare.at(48, row);
        };
        EXPECT_TRUE(darkens(1.25f));
        EXPECT_TRUE(darkens(-1));
        EXPECT_FALSE(darkens(0.3f));
    }
}

TEST_F(Sprites, OneTileTakesThemAllAndThoseBeyondTheLimitAreLeftOut) {
    Stage stage{plain_settings({9, 49})};
    stage.add(wall_at(5), kGlowing);
    const float white = 2 * stage.draw(Layer::hdr).middle();
    stage.snapshot.effects.sprites.assign(scene::kMaxSprites, streak(SpriteShape::spark, 3, 6, 1.0f / 4096, kRed));
    stage.snapshot.effects.sprites.push_back(streak(SpriteShape::spark, 3, 6, 100, kRed));
    EXPECT_NEAR(stage.draw(Layer::hdr).middle() / white, 0.5f + scene::kMaxSprites / 4096.0f, 0.15f);
}

/// The eye is 10 m over the floor, and north is up.
void look_down(Stage& stage) {
    stage.add(floor_at(0, 100), kGrey);
    stage.look({0, 10, 0}, {0, -1, 0});
}

TEST_F(Decals, OneCoversItsAreaAndALaterOneLiesOverIt) {
    Stage stage{plain_settings({97, 49})};
    look_down(stage);
    const scene::DecalBox black{
        .axes = to_matrix(Quat::from_axis_angle({0, 1, 0}, 0.5f)), .half_size = {4.3f, 0.2f, 2.1f}, .colour = {}};
    stage.snapshot.effects.decals = {black};
    const Picture picture = stage.draw(Layer::albedo);
    float covered = 0;
    for (uint row = 0; row < 49; ++row) covered += 97 - sum_of_row(picture, row) / picture.at(0, 0);
    const float area = 8.6f * 4.2f * pow(kFocalPixels / 10, 2.0f);
    EXPECT_NEAR(covered, area, 0.01f * area);
    EXPECT_NEAR(stage.draw(Layer::roughness).middle(), 0.6f, 0.01f);

    const scene::DecalBox red{.half_size = float3(1.0f), .colour = {1, 0, 0}, .opacity = 0.25f};
    stage.snapshot.effects.decals = {black, red};
    EXPECT_LT(distance(stage.draw(Layer::albedo).rgb(48, 24), float3(0.25f, 0, 0)), 0.01f);
    stage.snapshot.effects.decals.assign(scene::kMaxDecals, {.centre = {50, 0, 0}, .half_size = float3(1.0f)});
    stage.snapshot.effects.decals.back() = red;
    stage.snapshot.effects.decals.push_back(black);
    EXPECT_LT(distance(stage.draw(Layer::albedo).rgb(48, 24), float3(0.625f, 0.375f, 0.375f)), 0.02f);
}

TEST_F(Decals, TheyMissWhatIsOutsideTheirBoxOrLeansAway) {
    Stage stage;
    look_down(stage);
    const Picture bare = stage.draw(Layer::albedo);
    const auto leaning = [](float degrees) { return to_matrix(Quat::from_axis_angle({1, 0, 0}, radians(degrees))); };
    stage.snapshot.effects.decals = {{.centre = {0, 1.1f, 0}, .half_size = float3(1.0f)},
                                     {.axes = leaning(62), .half_size = float3(1.0f)}};
    EXPECT_EQ(stage.draw(Layer::albedo).values, bare.values);
    stage.snapshot.effects.decals = {{.axes = leaning(40), .half_size = float3(1.0f)}};
    EXPECT_EQ(stage.draw(Layer::albedo).middle(), 1);
}

TEST_F(Decals, EachMaterialShowsInsideItsBoxAndOnlyEmbersGlow) {
    render::Settings settings = plain_settings();
    settings.debug_view = DebugView::emission;
    Stage stage{settings};
    look_down(stage);
    stage.look({0, 2, 0}, {0, -1, 0});
    const Picture bare = stage.draw(Layer::albedo);
    for (uint material = 0; material < format::kDecalMaterialNames.size(); ++material) {
        SCOPED_TRACE(format::kDecalMaterialNames[material]);
        stage.snapshot.effects.decals = {
            {.half_size = {1, 0.1f, 0.8f}, .material = DecalMaterial(material), .seed = 0x12345678}};
        const Picture picture = stage.draw(Layer::albedo);
        uint changed = 0;
        for (uint pixel = 0; pixel < 65 * 49; ++pixel) {
            if (picture.rgb(pixel % 65, pixel / 65) == bare.rgb(pixel % 65, pixel / 65)) continue;
            const float3 point = stage.ray(pixel % 65, pixel / 65) * 2.0f;
            ASSERT_TRUE(abs(point.x) < 1.03f && abs(point.z) < 0.83f);
            ++changed;
        }
        EXPECT_GT(changed, 20u);
        EXPECT_EQ(std::ranges::max(stage.draw(Layer::color).values) > 0.1f,
                  DecalMaterial(material) == DecalMaterial::embers);
    }
}

TEST_F(DebugDrawing, ALineIsWhereItProjectsAndIsHiddenOnlyIfAsked) {
    render::Settings settings = plain_settings();
    settings.debug_view = DebugView::metallic;  // A black ground.
    Stage stage{settings};
    stage.add(rectangle({-50, 0, -5}, {50, 0, 0}, {0, 50, 0}), kGrey);
    const double y = 10.25 * 10 / kFocalPixels;
    stage.snapshot.effects.lines = {{at(-9000, y, -10), at(9000, y, -10), kRed, true}};
    const Picture tested = stage.draw(Layer::color);
    // It is 1.5 pixels wide, about y = 14.25.
    for (uint row = 0; row < 49; ++row)
        EXPECT_NEAR(tested.at(50, row), row == 14 ? 1 : row == 13 ? 0.5 : 0, 0.02) << row;
    EXPECT_EQ(tested.at(10, 14), 0);

    // The second passes behind the eye, and so runs from near the middle to the foot of the picture.
    stage.snapshot.effects.lines.assign(scene::kMaxDebugLines - 2, {at(0, 0, 5), at(1, 0, 5)});
    stage.snapshot.effects.lines.insert(stage.snapshot.effects.lines.end(),
                                        {{at(-90, y, -10), at(90, y, -10), kRed, false},
                                         {at(0, -1, -20), at(0, -1, 20), kGreen, false},
                                         {at(-90, 0, -10), at(90, 0, -10), kRed, false}});
    const Picture untested = stage.draw(Layer::color);
    EXPECT_EQ(untested.rgb(10, 14), float3(1, 0, 0));
    for (uint row = 27; row < 49; ++row) EXPECT_EQ(untested.rgb(32, row), float3(0, 1, 0));
    EXPECT_EQ(untested.rgb(32, 24), float3(0.0f));
}

TEST_F(DebugDrawing, EachViewShowsItsLayer) {
    const auto middle_of = [](DebugView view) {
        render::Settings settings = plain_settings({17, 9});
        settings.debug_view = view;
        Stage stage{settings};
        stage.add(floor_at(0, 100),
                  {.base_colour = {0.2f, 0.2f, 0.2f, 1}, .emissive = {1, 0, 0}, .metallic = 0.4f, .roughness = 0.8f});
        stage.look({1, 7, 2}, {0, -1, 0});
        for (const double x : {-1, 0, 1, 2})
            EXPECT_TRUE(stage.scene.add_light({at(x, 1, 2), {.intensity = float3(1e5f), .range = 20}}));
        return stage.draw(Layer::color).rgb(8, 4);
    };
    const std::pair<DebugView, float3> expected[] = {
        {DebugView::albedo, float3(0.485f)},   {DebugView::normal, {0.5f, 1, 0.5f}},
        {DebugView::roughness, float3(0.8f)},  {DebugView::metallic, float3(0.4f)},
        {DebugView::emission, {0.735f, 0, 0}}, {DebugView::depth, float3(11.0f / 14)},
        {DebugView::motion, float3(0.5f)},     {DebugView::occlusion, float3(1.0f)},
        {DebugView::overdraw, {0, 0, 1}},      {DebugView::lights, {0, 1, 1}},
        {DebugView::sectors, float3(0.3f)},    {DebugView::traced_set, {0, 0, 1}}};
    for (const auto& [view, colour] : expected) {
        EXPECT_LT(distance(middle_of(view), colour), 0.02f) << render::kDebugViewNames[uint(view)];
    }
}

TEST_F(DebugDrawing, EachClusterHasOneColour) {
    render::Settings settings = plain_settings();
    settings.debug_view = DebugView::clusters;
    Stage stage{settings};
    Triangles strips;
    for (int strip = 0; strip < 96; ++strip)
        strips = strips + rectangle({float(strip) * 0.2f - 9.5f, 0, -10}, {0.1f, 0, 0}, {0, 9, 0});
    stage.add(strips, kGrey);
    const Picture picture = stage.draw(Layer::color);
    uint changes = 0;
    for (uint x = 1; x < 65; ++x) changes += picture.rgb(x, 24) != picture.rgb(x - 1, 24);
    EXPECT_EQ(changes, 2u);
}

}  // namespace
}  // namespace sprawl::test
