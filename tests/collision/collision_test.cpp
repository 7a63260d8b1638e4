#include "world/walk.h"

#include <sprawl/city/builder.h>
#include <sprawl/city/generator.h>
#include <sprawl/collision/system.h>
#include <sprawl/cook/probe.h>
#include <sprawl/frame/systems.h>
#include <sprawl/import/style_file.h>
#include <sprawl/physics/character.h>
#include <sprawl/physics/queries.h>
#include <sprawl/physics/vehicle.h>

namespace sprawl::collision {
namespace {

using format::SurfaceKind;
using physics::ProxyId;

constexpr float kFast = 140 / 3.6f;

WorldPosition at(float x, float y, float z) { return translated({}, {x, y, z}); }
float3 metres(WorldPosition position) { return offset_between({}, position); }

/// A world with its streamer, effects, physics and collision, which follow one body.
struct Game : world::Walk {
    explicit Game(const std::string& path) : Walk{path} { systems.set_lock_step(true); }

    void arrive(WorldPosition position) {
        observer = {position};
        collision.show(scene, effects, 1);
        step();
    }

    void step(int count = 1) {
        for (; count > 0; --count) {
            if (const auto state = state_of(simulation, player))
                observer = {state->pose.position, state->linear_velocity};
            collision.set_observers({&observer, 1});
            jobs::Builder chain{jobs::Priority::critical};
            systems.add_step(chain);
            jobs::Scheduler::current().run_until(chain.finish());
        }
    }

    /// Twice, since a loose prop's mesh may have to be loaded.
    void show() {
        for (int round = 0; round < 2; ++round) {
            collision.show(scene, effects, 1);
            settle(observer);
        }
    }

    void start_car(WorldPosition position, float speed) {
        destroy(simulation, player);
        player = create_vehicle(simulation, {.pose = {position}, .linear_velocity = {0, 0, speed}, .tag = 1}).value();
    }

    [[nodiscard]] std::optional<float> top_at(float x, float z, float from = 900) const {
        const auto hit = cast_ray(simulation, at(x, from, z), {0, -1000, 0}, {.layers = {physics::Layer::scenery}});
        return hit.transform([](const physics::Hit& found) { return metres(found.position).y; });
    }
    [[nodiscard]] std::vector<scene::Instance> drawn(std::uint32_t tint) const {
        return mirror.instances | std::views::values |
               std::views::filter([=](const scene::Instance& one) { return one.tint == tint; }) |
               std::ranges::to<std::vector>();
    }

    effects::System effects{world.manifest(), streamer, scene};
    frame::Systems systems;
    physics::Simulation& simulation = systems.add<physics::Simulation>();
    System& collision = systems.add<System>(world, streamer, simulation);
    physics::Writer me{simulation, 1};
    world::Observer observer;
    ProxyId player = ProxyId::none;
};

constexpr std::uint32_t kLampTint = 0xff0000ff, kCrateTint = 0xff00ff00;

/// A level road, 3 km southwards from the origin, with a lamp in its way at X = 0 and a crate at X = 10.
class OnARoad : public testing::Test {
protected:
    OnARoad() {
        scheduler->flag_jobs_longer_than({});
        town.world_facts.quests = {"heist"};
        town.shared.node_types = {"collision"};
        const auto add_prop = [&](Aabb box, format::PropBuild build) {
            prefab::Mesh& mesh = town.shared.meshes.emplace_back(test::Town::plate(0.2f, 0));
            mesh.levels[0].surface.vertices[1].position.y = box.high.y;
            mesh.collider = {.use = prefab::Collider::Use::boxes, .boxes = {box}, .prop = build};
        };
        add_prop({{-0.2f, 0, -0.2f}, {0.2f, 6, 0.2f}}, {80, 4500, 200, format::PropStuff::metal, 1});
        add_prop({{-0.4f, 0, -0.4f}, {0.4f, 0.8f, 0.4f}}, {20, 30, 20, format::PropStuff::wood});
        add_prop({{-0.02f, 0, -0.02f}, {0.02f, 3, 0.02f}}, {3, 400, 110});

        prefab::Prefab& road = town.extras;
        road.meshes = {test::Town::plate(50, 0)};
        for (int stretch = 0; stretch < 60; ++stretch) {
            road.nodes.push_back({.position = {-25, 0, stretch * 50.0}});
            road.nodes.push_back({.position = {25, 0, stretch * 50.0 + 50}, .rotation = {0, 1, 0, 0}});
        }
        constexpr auto kLibrary = prefab::MeshRef::Owner::library;
        road.nodes.push_back({.mesh = {kLibrary, 2}, .position = {0, 0, 30}, .tint = kLampTint});
        road.nodes.push_back({.mesh = {kLibrary, 3}, .position = {10, 0, 30}, .tint = kCrateTint});
        road.nodes.push_back({.mesh = {kLibrary, 4}, .position = {20, 0, 30}});
        road.lights.push_back({{0.1, 5.5, 30.1}, {.intensity = float3(100.0f), .range = 10}, 80});
        road.nodes.push_back({.mesh = {kLibrary, 0}, .position = {100, 7, 0}, .scale = {-8, 1, 8}});
        road.nodes.push_back({.mesh = {kLibrary, 0}, .position = {100, 7, 20}, .kind = SurfaceKind::foliage});
        road.nodes.push_back({.mesh = {kLibrary, 0}, .position = {100, 9, 40}, .membership = {format::Realm::quest}});
        road.data_nodes.push_back(
            {.position = {100, 5, 60}, .half_size = float3(2.0f), .properties = {{"shape", "sphere"}}});
        path = town.cook_into(folder);
    }

    std::optional<jobs::Scheduler> scheduler{2};
    test::TemporaryFolder folder;
    test::Town town{0};
    std::string path;
    test::CapturedLog log;
};

TEST_F(OnARoad, ModelsAndCollisionNodesAreSolidAndAQuestsOnlyWhileItIsActive) {
    Game game{path};
    game.arrive(at(100, 0, 0));
    EXPECT_NEAR(game.top_at(97, 3).value(), 7, 1e-3f);
    EXPECT_FALSE(game.top_at(103, 3));
    EXPECT_FALSE(game.top_at(100.2f, 20.2f));
    EXPECT_NEAR(game.top_at(101, 60).value(), 5 + std::sqrt(3.0f), 0.05f);
    for (const bool is_active : {false, true, false}) {
        ASSERT_TRUE(game.streamer.set_quest("heist", is_active));
        game.arrive(at(100, 0, 0));
        EXPECT_EQ(game.top_at(100.2f, 40.2f).has_value(), is_active);
    }
    game.player = create(game.simulation, {.shape = physics::Shape::sphere(0.5f), .pose = {at(97, 9, 3)}}).value();
    game.step(120);
    EXPECT_NEAR(metres(game.observer.position).y, 7.5f, 0.05f) << "a mirrored model is solid from the same side";
}

TEST_F(OnARoad, ALampTakesANudgeFallsToABlowAndStaysDownThroughStreamingAndASave) {
    Game game{path};
    game.start_car(at(0, 0, 26.5f), 2.5f);
    game.step(60);
    game.show();
    ASSERT_EQ(game.collision.changes(memory::pools::cpu).size(), 1u);
    EXPECT_EQ(game.collision.changes(memory::pools::cpu)[0].state, PropState::standing);
    EXPECT_LT(metres(game.observer.position).z, 28);
    EXPECT_EQ(game.mirror.lights.size(), 1u);

    game.start_car(at(0, 0, 20), 15);
    game.step(60);
    EXPECT_GT(game.observer.velocity.z, 8);
    EXPECT_LT(game.observer.velocity.z, 14);
    game.step(600);
    const auto expect_down = [](Game& in, WorldPosition where) {
        in.show();
        ASSERT_EQ(in.drawn(kLampTint).size(), 1u);
        EXPECT_LT(length(offset_between(in.drawn(kLampTint)[0].position, where)), 0.02f);
        EXPECT_LT(abs(rotate(in.drawn(kLampTint)[0].rotation, {0, 1, 0}).y), 0.1f);
        EXPECT_TRUE(in.mirror.lights.empty());
    };
    const Vector<PropChange> saved = game.collision.changes(memory::pools::cpu);
    ASSERT_EQ(saved[0].state, PropState::loose);
    expect_down(game, saved[0].position);

    game.start_car(at(-10, 0, 2500), 0);
    game.step(2);
    game.show();
    EXPECT_TRUE(game.drawn(kLampTint).empty());
    game.start_car(at(-10, 0, 10), 0);
    game.step(30);
    expect_down(game, saved[0].position);

    std::array damaged{saved[0]};
    damaged[0].damage = -1;
    EXPECT_EQ(game.collision.restore(damaged).error().code, ErrorCode::bad_input);
    ASSERT_TRUE(game.collision.restore({}));
    game.show();
    EXPECT_EQ(game.drawn(kLampTint).at(0).position, at(0, 0, 30));
    EXPECT_EQ(game.mirror.lights.size(), 1u);
    ASSERT_TRUE(game.collision.restore(saved));
    game.step();
    expect_down(game, saved[0].position);

    std::array of_another_cook{saved[0], saved[0]};
    of_another_cook[0].mesh = of_another_cook[1].mesh = 99;
    of_another_cook[1].home = at(3, 0, 33);  // Where nothing stands any more.
    ASSERT_TRUE(game.collision.restore(of_another_cook));
    game.step();
    expect_down(game, saved[0].position);
}

TEST_F(OnARoad, ACrateShattersWithEffectsAndBarelySlowsACar) {
    Game game{path};
    game.start_car(at(10, 0, 20), kFast);
    game.step(30);
    game.show();
    EXPECT_EQ(game.collision.counts().props_broken, 1u);
    EXPECT_TRUE(game.drawn(kCrateTint).empty());
    EXPECT_GT(game.observer.velocity.z, kFast - 2);

    effects::Step step{.views = {{{.eye = at(10, 2, 50)}}}};
    for (int frame = 0; frame < 5; ++frame) {
        step.environment.seconds += 1 / 60.0;
        jobs::Builder chain;
        game.effects.update(chain, step);
        scheduler->run_until(chain.finish());
        game.effects.capture(game.snapshot.effects);
    }
    EXPECT_GT(game.effects.counts().moved_pieces, 10u);
}

TEST_F(OnARoad, AThinPoleLiesThickEnoughNotToBePressedThroughTheRoad) {
    Game game{path};
    game.start_car(at(20, 0, 25), 6);
    game.step(600);
    const PropChange pole = game.collision.changes(memory::pools::cpu).at(0);
    EXPECT_EQ(pole.state, PropState::loose);
    EXPECT_NEAR(metres(pole.position).y, 0.075f, 0.025f);
}

TEST_F(OnARoad, ADriveRepeatsAtAnyWorkerCountAndNeverLosesItsGround) {
    std::set<std::uint64_t> hashes;
    for (const unsigned workers : {1, 2, 8}) {
        scheduler.emplace(workers);
        scheduler->flag_jobs_longer_than({});
        Game game{path};
        game.start_car(at(0.5f, 0, 5), kFast);
        set_controls(game.me, game.player, {.throttle = 0.2f});
        game.step(2);
        const std::uint64_t large = memory::large_allocations();
        game.step(45);
        set_pose(game.me, game.player, {at(0, 0, 900)});
        set_linear_velocity(game.me, game.player, {0, 0, kFast});
        set_angular_velocity(game.me, game.player, {});
        game.step(1200);
        EXPECT_GT(metres(game.observer.position).z, 1700);
        EXPECT_EQ(game.collision.counts().props_knocked, 1u);
        EXPECT_EQ(game.collision.counts().held_frames + game.simulation.counts().fell_through, 0u);
        EXPECT_EQ(game.simulation.counts().origin_moves, 2u);
        EXPECT_EQ(memory::large_allocations(), large);
        hashes.insert(game.simulation.hash() ^ game.collision.hash());
    }
    EXPECT_EQ(hashes.size(), 1u);
}

TEST_F(OnARoad, ACarIsHeldShortOfADamagedTileWhichIsNamedOnce) {
    const format::Manifest manifest = cook::WorldFile::open(path)->manifest().value();
    const auto tile =
        std::ranges::find_if(manifest.collision, [](const auto& info) { return info.bounds.low.z > 400; });
    const format::PartName name{format::PartKind::collision, uint(tile - manifest.collision.begin())};
    test::damage_part(path, name);
    Game game{path};
    game.start_car(at(0, 0, tile->bounds.low.z - 40), kFast);
    game.step(120);
    EXPECT_NEAR(metres(game.observer.position).z, tile->bounds.low.z - 3, 1.5f);
    EXPECT_TRUE(state_of(game.simulation, game.player)->is_held);
    EXPECT_GT(game.collision.counts().held_frames, 50u);
    ASSERT_EQ(log.lines().size(), 1u);
    EXPECT_TRUE(log.lines()[0].contains(to_text(name).view())) << log.lines()[0];
}

TEST(City, IsSolidWhereProbeSaysItIsAndItsShopsCanBeEntered) {
    jobs::Scheduler scheduler{2};
    const test::TemporaryFolder folder;
    const std::string path = folder / "city.world";
    city::Style style = import::read_style().value();
    style.backdrop_km = 0;
    const auto source = city::build_city(city::generate_city({.km = 0.25}), style);
    ASSERT_TRUE(cook::cook(*source, path));
    const cook::WorldFile file = cook::WorldFile::open(path).value();
    Game game{path};
    game.arrive({});

    std::mt19937 random;
    std::uniform_real_distribution<float> across{-120, 120};
    int roofs = 0;
    for (int sample = 0; sample < 40; ++sample) {
        const float x = across(random), z = across(random);
        const std::vector<cook::Hit> hits = cook::probe(file, game.world.manifest(), x, z).value();
        const auto solid =
            std::ranges::find_if(hits, [](const cook::Hit& hit) { return hit.kind <= SurfaceKind::water; });
        ASSERT_NE(solid, hits.end());
        // Paint is not solid, nor are parapets and cornices.
        const bool is_roof = solid->kind == SurfaceKind::building;
        const float top = game.top_at(x, z, float(solid->y) + 0.1f).value();
        EXPECT_TRUE(std::ranges::any_of(hits, [&](const cook::Hit& hit) { return std::abs(hit.y - top) < 0.03; }))
            << x << "," << z;
        roofs += is_roof && solid->y - top < 0.03;
        if (!is_roof) EXPECT_NEAR(top, solid->y, 0.03) << x << "," << z;
    }
    EXPECT_GT(roofs, 2);

    // The third face of a room is the floor of its doorway, and the fifth is the step up to that.
    int rooms = 0;
    for (std::size_t index = 0; index < source->prefab_count(); ++index) {
        const prefab::Prefab tile = source->build_prefab(index);
        for (const prefab::MeshNode& node : tile.nodes) {
            if (node.kind != SurfaceKind::building || node.membership.realm != format::Realm::interior) continue;
            const auto middle_of_quad = [&](std::size_t quad) {
                const auto& corners = tile.meshes[node.mesh.index].levels[0].surface.vertices;
                return translated(*to_world_position(node.position),
                                  (corners[4 * quad].position + corners[4 * quad + 2].position) / 2.0f);
            };
            const float3 inwards = normalize(offset_between(middle_of_quad(4), middle_of_quad(2)) * float3{1, 0, 1});
            destroy(game.simulation, game.player);
            game.player =
                create_character(game.simulation, {.pose = {translated(middle_of_quad(2), inwards * -0.7f)}}).value();
            set_walk(game.me, game.player, inwards * 3.0f);
            game.step(45);
            EXPECT_GT(dot(offset_between(middle_of_quad(2), game.observer.position), inwards), 1) << node.source;
            ++rooms;
        }
    }
    EXPECT_GT(rooms, 0);
}

}  // namespace
}  // namespace sprawl::collision
