// A quest in an engine with no GPU, played by a camera that walks east. Give it the cooked examples/world/world.toml.

#include <sprawl/app/engine.h>
#include <sprawl/entity/quest.h>
#include <sprawl/jobs/scheduler.h>

#include <print>

using namespace sprawl;

const WorldPosition kBakery = translated({}, {-16, 1, -5}), kFlorist = translated({}, {16, 1, -5});

jobs::Script<> walk_to(entity::Quest& quest, std::string_view text, WorldPosition target) {
    quest.set_objective(text, target);
    while (length(offset_between(quest.player().position, target)) > 1) co_await jobs::next_frame();
    co_return {};
}

jobs::Script<> delivery(entity::Quest& quest) {
    SPRAWL_CO_TRY(quest.load_sector());
    if (quest.progress().checkpoint == 0) {
        SPRAWL_CO_TRY(co_await walk_to(quest, "Fetch the cake", kBakery));
        quest.reach(1);
    }
    SPRAWL_CO_TRY(co_await quest.spawn({"shopkeeper", {kFlorist}, entity::entity_id("customer")}));
    co_return co_await walk_to(quest, "Take it to the florist", kFlorist);
}

struct Host final : entity::QuestHost {
    entity::PlayerState player() const override { return {position}; }
    void set_crowd_density(float) override {}
    void set_objective(const entity::Objective& objective) override {
        std::println("objective: '{}'", objective.text.view());
    }

    WorldPosition position = translated({}, {-30, 1, -5});
};

Result<> run(const char* path) {
    jobs::Scheduler scheduler;
    Host host;
    const Unique<app::Engine> engine = SPRAWL_TRY(app::Engine::open(path));
    SPRAWL_TRY(engine->start_systems());
    auto& quests = engine->systems().add<entity::Quests>(engine->streamer(), engine->world_systems()->entities(), host);
    const entity::Quest& quest = quests.start("delivery", delivery);

    for (int step = 0; step < 240; ++step) {
        host.position = translated(host.position, {0.25f, 0, 0});
        SPRAWL_TRY(engine->run_frame({.camera = {host.position}}, app::Clock::lock_step));
        for (const world::TriggerEvent& event : engine->trigger_events()) {
            if (event.is_entry)
                std::println("entered the trigger at x = {}", offset_between({}, event.trigger.node.position).x);
        }
    }
    std::println("finished: {}", quest.progress().status == entity::Quest::Status::finished);
    return {};
}

int main(int argument_count, char** arguments) {
    const Result<> done = argument_count == 2 ? run(arguments[1]) : fail(ErrorCode::bad_input, "give it a world");
    if (!done) std::println(stderr, "{}", done.error().message.view());
    return done ? 0 : 1;
}
