#include "support/town.h"

#include <sprawl/game/ui/hud.h>
#include <sprawl/game/ui/hud_movie.h>
#include <sprawl/game/ui/look.h>
#include <sprawl/game/ui/pause_menu.h>
#include <sprawl/jobs/scheduler.h>
#include <sprawl/render/extension.h>

#include <latch>

namespace sprawl::test {
namespace {

using render::Layer;

constexpr uint2 kSize{192u, 144u};
constexpr float3 kRed{1.0f, 0.0f, 0.0f}, kGreen{0.0f, 1.0f, 0.0f}, kBlue{0.0f, 0.0f, 1.0f};
constexpr Metres3 kWideBoard{0, 500, -1}, kTallBoard{10, 500, -1};

prefab::Mesh board(float3 right, float3 up, std::uint32_t material) {
    const float3 normal = normalize(cross(right, up));
    return {.levels = {{{.vertices = {{-right - up, normal, {0, 0}},
                                      {right - up, normal, {1, 0}},
                                      {right + up, normal, {1, 1}},
                                      {up - right, normal, {0, 1}}},
                         .indices = {0, 1, 2, 0, 2, 3},
                         .materials = {material, material}}}}};
}

/// Red at the top left, green at the top right and blue below.
Shared<ui::Movie> flag(float2 size) {
    auto movie = make_shared_in<ui::Movie>(memory::pools::ui, ui::MovieOptions{size});
    const auto paint = [&](float2 low, float2 high, float3 colour) {
        movie->tree().add(ui::kRoot, ui::fill(ui::rectangle({low * size, high * size}), float4(colour, 1)));
    };
    paint({0, 0}, {0.5f, 0.5f}, kRed);
    paint({0.5f, 0}, {1, 0.5f}, kGreen);
    paint({0, 0.5f}, {1, 1}, kBlue);
    return movie;
}

class MoviesInTheEngine : public testing::Test {
protected:
    /// Two billboards high in the air, and a square of road 100 m east of the origin.
    static const std::string& world() {
        static const TemporaryFolder folder;
        static const std::string path = [] {
            Town town{0};
            town.shared.materials.push_back({.pattern = format::Pattern::billboard});
            town.extras.meshes = {board({0.8f, 0, 0}, {0, 0.4f, 0}, 2), board({0.25f, 0, 0}, {0, 0.5f, 0}, 2),
                                  board({25, 0, 0}, {0, 0, -25}, 0)};
            using enum prefab::MeshRef::Owner;
            town.extras.nodes = {{.mesh = {prefab, 0}, .position = kWideBoard, .streaming_distance = 50},
                                 {.mesh = {prefab, 1}, .position = kTallBoard, .streaming_distance = 50},
                                 {.mesh = {prefab, 2},
                                  .position = {100, 0, 0},
                                  .kind = format::SurfaceKind::road,
                                  .streaming_distance = 2000,
                                  .is_skyline = true}};
            return town.cook_into(folder);
        }();
        return path;
    }

    void start() {
        engine.reset();
        engine = app::Engine::open(world()).value();
        ASSERT_TRUE(engine->start_device({.validate = true}));
        ASSERT_TRUE(engine->start_renderer(settings));
    }
    void SetUp() override { start(); }
    void TearDown() override {
        engine.reset();
        EXPECT_EQ(gpu::validation_message_count(), 0u);
    }

    std::vector<float> draw(Layer layer = Layer::color) {
        EXPECT_TRUE(engine->run_still({.camera = camera, .layers = {&layer, 1}}, 1));
        EXPECT_TRUE(engine->finish());
        return engine->read(layer).values | std::ranges::to<std::vector>();
    }
    static float3 at(const std::vector<float>& picture, float2 pixel) {
        const float* first = &picture[3 * (std::size_t(pixel.y) * kSize.x + std::size_t(pixel.x))];
        return {first[0], first[1], first[2]};
    }

    jobs::Scheduler scheduler{2};
    render::Settings settings{.size = kSize, .quality = render::Quality::low, .reflections = render::Reflections::off};
    scene::Camera camera{.eye = translated({}, {0, 2, 0})};
    Unique<app::Engine> engine;
};

TEST_F(MoviesInTheEngine, AnOverlayIsFittedIntoThePictureInItsOwnColoursUntilItIsRemoved) {
    const std::vector<float> bare = draw();
    const Shared<ui::Movie> movie = flag({4, 1});
    ASSERT_TRUE(engine->movies().add_overlay(movie));
    const std::vector<float> covered = draw();
    EXPECT_EQ(at(covered, {0, 48}), kRed);
    EXPECT_EQ(at(covered, {96, 71}), kGreen);
    EXPECT_EQ(at(covered, {191, 95}), kBlue);
    EXPECT_EQ(at(covered, {50, 47}), at(bare, {50, 47}));
    EXPECT_EQ(at(covered, {50, 96}), at(bare, {50, 96}));
    engine->movies().remove(*movie);
    EXPECT_EQ(draw(), bare);
}

TEST_F(MoviesInTheEngine, BillboardsOfBothShapesShowAMovieUpright) {
    for (uint place = 0; place < render::kAdvertCount; ++place)
        ASSERT_TRUE(engine->movies().add_billboard(flag(place < render::kWideAdverts ? float2(2, 1) : float2(1, 2))));
    EXPECT_EQ(engine->movies().add_billboard(flag({2, 1})).error().code, ErrorCode::full);
    for (const float east : {0.0f, 10.0f}) {
        camera.eye = translated({}, {east, 500, 0});
        const std::vector<float> albedo = draw(Layer::albedo);
        const auto hue_at = [&](float2 offset) { return normalize(at(albedo, float2(kSize) / 2 + offset)); };
        EXPECT_LT(distance(hue_at({-16, -25}), kRed), 0.05f) << east;
        EXPECT_LT(distance(hue_at({16, -25}), kGreen), 0.05f) << east;
        EXPECT_LT(distance(hue_at({0, 25}), kBlue), 0.05f) << east;
    }
}

TEST_F(MoviesInTheEngine, FramesGoOnWithTheLastSnapshotWhileAMovieIsStalled) {
    std::latch entered{1}, released{1};
    const Shared<ui::Movie> movie = flag({4, 3});
    movie->bind("stall", [&](ui::Tree& tree, const ui::Value&) {
        tree.set_visible(ui::kRoot, false);
        entered.count_down();
        released.wait();
    });
    ASSERT_TRUE(engine->movies().add_overlay(movie));
    draw();
    movie->port().set("stall", true);
    const Layer color = Layer::color;
    for (int stalled_frames = 0; stalled_frames < 5; stalled_frames += int(entered.try_wait()))
        EXPECT_TRUE(engine->run_frame({.camera = camera, .layers = {&color, 1}}, app::Clock::real_time));
    EXPECT_TRUE(engine->finish());
    EXPECT_EQ(at(engine->read(color).values | std::ranges::to<std::vector>(), {5, 5}), kRed);
    released.count_down();
    EXPECT_NE(at(draw(), {5, 5}), kRed);
}

TEST_F(MoviesInTheEngine, NoHookIsRecordedWhileAnExtensionUpdates) {
    struct Slow final : render::Extension {
        shader::ProgramList programs() const override { return {}; }
        void update() override {
            std::this_thread::sleep_for(std::chrono::milliseconds{200});
            has_updated = true;
        }
        void add_passes(render::Hook, const render::FrameContext& frame, render::ViewImages&) const override {
            add_adverts(frame, {});
        }
        uint add_adverts(const render::FrameContext& frame, graph::Image<float3>) const override {
            if (frame.graph.is_consuming()) ++(has_updated ? in_time : early);
            return 0;
        }

        std::atomic<bool> has_updated = false;
        mutable std::atomic<int> in_time = 0, early = 0;
    } slow;
    const std::array<render::Extension*, 1> extensions{&slow};
    settings.extensions = extensions;
    ASSERT_TRUE(engine->start_renderer(settings));
    EXPECT_TRUE(engine->run_still({.camera = camera}, 0));
    engine.reset();
    EXPECT_EQ(slow.early, 0);
    EXPECT_EQ(slow.in_time, 6);
}

TEST_F(MoviesInTheEngine, TheMinimapShowsTheWorldsTilesAndTurnsWithTheView) {
    game::Hud& hud = engine->systems().add<game::Hud>(*engine, ui::Fonts::standard());
    ASSERT_TRUE(engine->movies().add_overlay(hud.movie()));
    constexpr float2 kRight{1.0f, 0.0f}, kUp{0.0f, -1.0f};
    const auto sees_road = [&](float3 looking, float2 way) {
        camera.orientation = scene::looking_along(looking);
        hud.read(camera);
        draw();
        const float2 place = float2(194, 834) + way * 150 * 100 / game::kMapReachMetres;
        return at(draw(), place * float2(kSize) / game::kLeastScreen).z > 0.7f;
    };
    EXPECT_TRUE(sees_road({0, 0, -1}, kRight));
    EXPECT_FALSE(sees_road({0, 0, -1}, kUp));
    EXPECT_TRUE(sees_road({1, 0, 0}, kUp));
    EXPECT_FALSE(sees_road({1, 0, 0}, kRight));
    EXPECT_TRUE(sees_road({0, 0, 1}, -kRight));
}

TEST_F(MoviesInTheEngine, TheMenuTakesKeysAndClicksAndItsSettingsDrawAsAFreshRenderersDo) {
    game::PauseMenu menu{*engine, ui::Fonts::standard(), {settings}};
    ASSERT_TRUE(engine->movies().add_overlay(menu.movie()));
    const auto use = [&](const app::Input& input) {
        EXPECT_TRUE(menu.serve(input, {}, kSize));
        for (int frame = 0; frame < 2; ++frame)
            EXPECT_TRUE(engine->run_frame({.camera = camera}, app::Clock::lock_step));
        return menu.serve({.pedals = 1}, {}, kSize).value();
    };
    using enum ui::Key;
    EXPECT_EQ(use({}).pedals, 1);
    EXPECT_EQ(use({.toggle_menu = true}).pedals, 0);
    EXPECT_EQ(use({.for_menu = {down, left, left}}).hours_later, -2);
    use({.for_menu = {down, down, right, down, left}});
    EXPECT_EQ(menu.preferences().picture.quality, render::Quality::medium);
    EXPECT_EQ(menu.preferences().picture.render_scale, 0.85f);

    EXPECT_TRUE(use({.for_menu = {up, up, up, up, up, accept}}).quit) << "round the top, all within one frame";

    using enum ui::Pointer::Action;
    constexpr float2 kLastRow{0.3f, 0.835f};
    EXPECT_FALSE(use({.for_menu = {ui::Pointer{press, kLastRow}, ui::Pointer{release, {0.9f, 0.1f}}}}).quit);
    EXPECT_TRUE(use({.for_menu = {ui::Pointer{press, kLastRow}, ui::Pointer{release, kLastRow}}}).quit);
    EXPECT_EQ(use({.for_menu = {back}}).pedals, 0) << "the frame that closes it is not played";
    EXPECT_FALSE(menu.is_open());

    camera.eye = translated({}, {0, 500, 0});
    const std::vector<float> changed = draw();
    settings = menu.preferences().picture;
    start();
    EXPECT_EQ(draw(), changed);
}

}  // namespace
}  // namespace sprawl::test
