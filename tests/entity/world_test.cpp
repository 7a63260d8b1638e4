#include "stage.h"
#include "world/walk.h"

#include <sprawl/entity/quest.h>

namespace sprawl::entity::test {
namespace {

using Numbers = std::vector<double>;

constexpr EntityId kStall = entity_id("stall"), kCrate = entity_id("crate"), kLoot = entity_id("loot");

/// Stalls have a plate, a textured detail and a lamp.
std::string cook_market(const sprawl::test::TemporaryFolder& folder) {
    sprawl::test::Town town{0};
    town.world_facts.quests = {"heist"};
    town.shared.node_types = {"entity"};
    town.shared.meshes.insert(town.shared.meshes.begin(), {{{}}});  // It has no triangles, so it is not numbered.
    town.shared.templates = {{"stall",
                              {{"Purse", {{"stock", Numbers{3}}}}, {"Lod", {{"near_distance", Numbers{20}}}}},
                              {{"open", {{1u}, {2u, {{"is_detail", true}}}, {{}, {{"light", Numbers{9, 9, 9}}}}}},
                               {"closed", {{1u, {{"position", Numbers{0, 2, 0}}}}}}}},
                             {"odd", {{"Tail", {}}}}};
    const auto add = [&](std::string name, std::string kind, double x, prefab::Properties properties = {}) -> auto& {
        properties.insert({{"name", name}, {"template", kind}});
        return town.extras.data_nodes.emplace_back(
            prefab::DataNode{.position = {x, 0, 0}, .properties = properties, .streaming_distance = 60});
    };
    add("stall", "stall", 0, {{"data.digits", Numbers{4}}});
    add("crate", "stall", 5, {{"appearance", std::string{"closed"}}});
    add("loot", "stall", 10).membership = {format::Realm::quest, 0};
    add("cat", "odd", 3000);
    add("dog", "odd", 3000);
    return town.cook_into(folder);
}

struct Market : testing::Test, QuestHost {
    Market() {
        systems.set_lock_step(true);
        entities.add_component<Purse>();
    }

    void go_to(float x, const frame::Pace& pace = {}) {
        entities.set_focus(at(x));
        walk.settle(world::at(x, 0));
        run_frame(systems, pace);
        walk.capture();
    }
    Purse* purse(EntityId id) const { return entities.component<Purse>(id); }
    std::multiset<std::tuple<float, float>> shown() const {
        std::multiset<std::tuple<float, float>> places;
        for (const auto& [slot, instance] : walk.mirror.instances)
            places.emplace(offset_between({}, instance.position).x, offset_between({}, instance.position).y);
        return places;
    }

    PlayerState player() const override { return {}; }
    void set_crowd_density(float density) override { crowd = density; }
    void set_objective(const Objective& objective) override { task = objective.text.view(); }

    float crowd = 1;
    std::string task;
    jobs::Scheduler scheduler{2};
    sprawl::test::TemporaryFolder folder;
    std::string path = cook_market(folder);
    world::Walk walk{path};
    frame::Systems systems;
    Entities& entities = systems.add<Entities>(Surroundings{&walk.world, &walk.streamer, &walk.scene});
};

TEST_F(Market, NodesShowTheirAppearancesByDetailAndBetweenSteps) {
    using Shown = decltype(shown());
    go_to(0);
    EXPECT_EQ(std::tuple(purse(kStall)->digits, purse(kStall)->stock), std::tuple(4u, 3));
    EXPECT_EQ(shown(), (Shown{{0, 0}, {0, 0}, {5, 2}}));
    EXPECT_EQ(walk.mirror.lights.size(), 1u);
    go_to(40);
    EXPECT_EQ(shown(), (Shown{{0, 0}, {5, 2}}));
    EXPECT_EQ(walk.mirror.textures.size(), 1u);

    entities.component<Visual>(kStall)->is_shown = false;
    entities.send("test", kCrate, MoveTo{at(7)});
    go_to(40, {.blend = 0.25f});
    EXPECT_EQ(shown(), (Shown{{5.5f, 2}}));
    go_to(1000);
    EXPECT_EQ(entities.counts().entities + walk.mirror.instances.size() + walk.mirror.geometries.size(), 0u);
}

TEST_F(Market, ChangesSurviveStreamingAndComeBackFromASave) {
    go_to(0);
    Save untouched, changed;
    entities.save(untouched);
    entities.send("test", kStall, Pay{2});
    entities.destroy(kCrate);
    for (const float x : {0, 1000, 0, 1000}) {
        go_to(x);
        EXPECT_EQ(purse(kStall) ? purse(kStall)->digits : 0, x == 0 ? 42u : 0);
        EXPECT_EQ(purse(kCrate), nullptr);
    }
    entities.save(changed);

    for (const Save* save : {&untouched, &changed, &untouched}) {
        ASSERT_TRUE(entities.load(Save::decode(save->encode().span(), "a.save").value()));
        go_to(0);
        EXPECT_EQ(purse(kStall)->digits, save == &changed ? 42u : 4u);
        EXPECT_EQ(purse(kCrate) == nullptr, save == &changed);
    }
    const auto load_marked = [&](const reflection::Setting& mark) {
        reflection::Settings world{memory::pools::gameplay};
        world.add(mark);
        changed.put_settings("world", world);
        return entities.load(Save::decode(changed.encode().span(), "b.save").value());
    };
    EXPECT_EQ(refusal(load_marked({"latitude", 40.7})),
              "b.save: it was saved in another world, of 0 buildings round latitude 40.7 and longitude 0");
    EXPECT_FALSE(load_marked({"buildings", 50}));
    EXPECT_NE(purse(kCrate), nullptr);
    EXPECT_TRUE(load_marked({"buildings", 3})) << "an edit has removed a few";
}

TEST_F(Market, AViewerShowsEntitiesWithoutTheComponentsThatItLacks) {
    const sprawl::test::CapturedLog log;
    entities.leave_out_unknown_components();
    const Setting data[] = {{"Tail.length", 2}, {"near_distance", 7}};
    entities.spawn({.template_name = "odd", .id = kStall, .data = data});
    go_to(3000);
    EXPECT_TRUE(entities.is_attached(entity_id("cat")));
    ASSERT_TRUE(entities.is_attached(kStall));
    EXPECT_EQ(entities.component<Lod>(kStall)->near_distance, 7);
    EXPECT_EQ(log.lines(),
              std::vector<std::string>{"the template 'odd' goes without 'Tail': this program has no such component"});
}

TEST_F(Market, FaultsOfTemplatesAndMeshesAreNamed) {
    const sprawl::test::CapturedLog log;
    go_to(3000);
    EXPECT_EQ(log.lines(), std::vector<std::string>{
                               "an entity node is left out: the template 'odd': there is no component named 'Tail'"});

    sprawl::test::damage_part(path, {format::PartKind::mesh, 0});
    const SpawnToken token = entities.spawn({"stall", {}, kStall});
    go_to(3000);
    EXPECT_TRUE(refusal(token.result()).contains("town.world: mesh/0")) << refusal(token.result());
}

jobs::Script<> heist(Quest& quest) {
    SPRAWL_CO_TRY(quest.load_sector());
    SPRAWL_CO_TRY(quest.scale_distances("entity", 10));
    quest.set_crowd_density(0.5f);
    SPRAWL_CO_TRY(co_await quest.spawn({"stall", {}, entity_id("getaway")}));
    for (std::uint32_t leg = quest.progress().checkpoint; leg < 2; quest.reach(++leg)) {
        quest.set_objective(leg == 0 ? "Get in" : "Get out");
        co_await jobs::delay(frame::kStep * 10);
    }
    co_return {};
}

TEST_F(Market, AQuestsChangesLastAsLongAsItAndItGoesOnFromASave) {
    Quests& quests = systems.add<Quests>(walk.streamer, entities, *this);
    const Quest& quest = quests.start("heist", heist);
    const auto state_after = [&](int steps) {
        while (steps-- > 0) go_to(300);
        return std::tuple{entities.counts().entities, crowd, task, quest.progress().status};
    };
    using enum Quest::Status;
    EXPECT_EQ(state_after(3), std::tuple(4u, 0.5f, "Get in", running));
    EXPECT_NE(purse(kLoot), nullptr);
    EXPECT_EQ(state_after(10), std::tuple(4u, 0.5f, "Get out", running));
    Save save;
    entities.save(save);
    quests.save(save);
    EXPECT_EQ(state_after(12), std::tuple(0u, 1.0f, "", finished));

    ASSERT_TRUE(entities.load(save));
    quests.load(save);
    EXPECT_EQ(state_after(3), std::tuple(4u, 0.5f, "Get out", running));

    const sprawl::test::CapturedLog log;
    const Quest& lost = quests.start("race", heist);
    go_to(300);
    EXPECT_EQ(lost.progress().status, failed);
    EXPECT_EQ(log.lines(), std::vector<std::string>{"the quest 'race' has failed: the world has no quest 'race'"});
    EXPECT_EQ(task, "Get out");

    Save with_it, passed_on;
    quests.save(with_it);
    Quests later{walk.streamer, entities, *this};
    later.load(with_it);
    later.save(passed_on);
    EXPECT_NE(passed_on.find("quest/heist"), nullptr) << "a quest that has not been started keeps its progress";
    EXPECT_EQ(later.start("race", heist).progress().status, failed);
}

}  // namespace
}  // namespace sprawl::entity::test
