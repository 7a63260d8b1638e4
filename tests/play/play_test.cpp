#include "support/temporary_folder.h"

#include <sprawl/city/builder.h>
#include <sprawl/city/generator.h>
#include <sprawl/cook/cook.h>
#include <sprawl/game/game.h>
#include <sprawl/import/style_file.h>
#include <sprawl/jobs/scheduler.h>
#include <sprawl/physics/queries.h>

namespace sprawl::test {
namespace {

using app::Input;
using entity::entity_id;

float gap(WorldPosition a, WorldPosition b) { return length(offset_between(a, b)); }

class Play : public testing::Test {
protected:
    static const std::string& city() {
        static const TemporaryFolder folder;
        static const std::string path = [] {
            const auto source = city::build_city(city::generate_city({.km = 0.6}), import::read_style("neon").value());
            EXPECT_TRUE(cook::cook(*source, folder / "city.world"));
            return folder / "city.world";
        }();
        return path;
    }

    void start(const ai::LifeSettings& population = {.pedestrians = 0, .vehicles = 0}) {
        engine.reset();
        engine = app::Engine::open(city()).value();
        ASSERT_TRUE(engine->start_systems(population));
        game = &engine->systems().add<game::Game>(*engine, game::Options{});
        game->start_delivery();
        play({}, 5);
    }

    void play(const Input& input, int frames = 1, const frame::Pace& pace = {}) {
        for (int frame = 0; frame < frames; ++frame) {
            game->steer(input);
            ASSERT_TRUE(engine->run_frame(*game, pace, app::Clock::lock_step));
        }
    }

    void get_out() {
        play({.use = true});
        for (int frame = 0; frame < 300 && game->player().is_driving; ++frame) play({});
        ASSERT_FALSE(game->player().is_driving);
    }

    /// As a player would: by turning the view that way and walking forwards.
    void walk_to(WorldPosition place, float near_enough) {
        place.fixed.y = game->player().position.fixed.y;
        for (int frame = 0; frame < 1200 && gap(game->player().position, place) > near_enough; ++frame) {
            const float turn = game::turn_between(game::heading_of(rotate(game->camera().orientation, {0, 0, -1})),
                                                  game::heading_of(offset_between(game->player().position, place)));
            play({.move = {0, 0, 1}, .look = {-turn, 0}});
        }
        ASSERT_LE(gap(game->player().position, place), near_enough);
    }

    /// By a save that is changed and loaded.
    void jump_to(WorldPosition place) {
        entity::Save save = game->save();
        save.put("player", game::PlayerRecord{true, translated(place, {0, 0.2f, 0})});
        ASSERT_TRUE(game->load(save));
        play({}, 30);
    }

    app::WorldSystems& world() const { return *engine->world_systems(); }

    jobs::Scheduler scheduler{2};
    Unique<app::Engine> engine;
    game::Game* game = nullptr;
};

TEST_F(Play, ThePlayerTakesOverGetsOutWalksAndDrivesOn) {
    start();
    EXPECT_EQ(game->mode(), game::Mode::tour);
    ASSERT_NO_FATAL_FAILURE(get_out());
    EXPECT_EQ(game->mode(), game::Mode::player);
    play({}, 30);
    const WorldPosition door = game->player().position;
    EXPECT_TRUE(game->status().view().contains("F gets in"));

    play({.move = {0, 0, -1}, .fast = true}, 120);
    EXPECT_NEAR(gap(door, game->player().position), 2 * 5.5f, 1);
    play({.use = true});
    EXPECT_FALSE(game->player().is_driving) << "the car is out of reach";

    ASSERT_NO_FATAL_FAILURE(walk_to(door, 0.5f));
    play({.use = true});
    ASSERT_TRUE(game->player().is_driving);
    play({.pedals = 1}, 120);
    EXPECT_GT(length(game->player().velocity), 12);
    EXPECT_EQ(world().physics().counts().fell_through, 0u);
}

TEST_F(Play, TheCameraKeepsOutOfWallsWhateverThePlayerDoes) {
    start({.pedestrians = 200, .vehicles = 50});
    std::mt19937 random{7};
    const auto any = [&] { return std::uniform_real_distribution<float>{-1, 1}(random); };
    const physics::Shape lens = physics::Shape::sphere(1.5f * scene::Camera{}.near_plane);
    float closest = 100;
    for (int spell = 0; spell < 60; ++spell) {
        play({.use = spell == 25, .recover = spell == 50});
        const Input input{.move = {any(), 0, 0.6f}, .pan = {any() / 4, any()}, .pedals = any() + 0.5f, .fast = true};
        for (int frame = 0; frame < 40; ++frame) {
            play(input);
            std::array<physics::Touched, 1> room;
            ASSERT_TRUE(
                physics::overlap(world().physics(), lens, {game->camera().eye}, room, {{physics::Layer::scenery}})
                    .empty())
                << spell << ", " << frame;
            closest = min(closest, gap(game->camera().eye, game->player().position));
        }
    }
    EXPECT_LT(closest, 2.5f) << "no wall ever came between";
}

TEST_F(Play, AFastDisplayShowsEvenMotionBetweenSteps) {
    start();
    play({}, 60);
    frame::StepClock clock;
    std::vector<float> strides;
    for (int frame = 0; frame < 200; ++frame) {
        const WorldPosition before = game->camera().eye;
        play({}, 1, clock.advance(frame::Seconds{1.0 / 144}));
        if (frame > 100) strides.push_back(gap(before, game->camera().eye));
    }
    EXPECT_NEAR(strides.back(), length(game->player().velocity) / 144, 0.02f);
    for (std::size_t frame = 1; frame < strides.size(); ++frame)
        EXPECT_NEAR(strides[frame], strides[frame - 1], strides[frame] * 0.05f);
}

TEST_F(Play, ASaveBringsBackThePlayerTheirCarAndTheSky) {
    start();
    ASSERT_NO_FATAL_FAILURE(get_out());
    play({.hours_later = 3, .weathers_later = 1});
    play({}, 60);
    const WorldPosition stood = game->player().position;
    const memory::SharedBytes file = game->save().encode();

    start({.pedestrians = 50, .vehicles = 0});
    EXPECT_FALSE(game->load(entity::Save{}));
    ASSERT_TRUE(game->load(entity::Save::decode(file.span(), "a.save").value()));
    play({}, 30);
    EXPECT_LT(gap(stood, game->player().position), 0.1f);
    EXPECT_NEAR(game->environment().hour, 17, 1e-3);
    EXPECT_EQ(game->environment().weather, scene::Weather::rain);
    play({.use = true});
    EXPECT_TRUE(game->player().is_driving);
}

TEST_F(Play, TheParcelIsCarriedThroughADoorThatOpens) {
    start();
    const auto place_of = [&](std::string_view name) {
        return world().entities().component<entity::Transform>(entity_id(name))->position;
    };
    play({}, 10);
    ASSERT_EQ(game->objective().text.view(), "Pick up the parcel");
    jump_to(*game->objective().target);
    ASSERT_EQ(game->objective().text.view(), "Take the parcel to the marker");
    jump_to(*game->objective().target);
    ASSERT_EQ(game->objective().text.view(), "Put the parcel down on the mark");
    ASSERT_NO_FATAL_FAILURE(walk_to(place_of("delivery.door"), 0.8f));
    ASSERT_NO_FATAL_FAILURE(walk_to(place_of("delivery.drop"), 1.2f));
    play({}, 5);
    EXPECT_EQ(game->objective().text.view(), "Delivered");
}

}  // namespace
}  // namespace sprawl::test
