// A bell that tells a porter when it has rung three times, and that remembers its rings while it is away.

#include <sprawl/entity/entities.h>
#include <sprawl/frame/systems.h>
#include <sprawl/jobs/scheduler.h>

#include <print>

using namespace sprawl;
using entity::entity_id;

struct Ring {};
struct Wake {};

struct Bell {
    void ring(entity::Self self, const Ring&) {
        if (++rings == 3) self.send(listener, Wake{});
    }

    std::uint32_t rings = 0;
    entity::EntityId listener{};
};

void describe(reflection::Description<Bell>& type) {
    type.name("Bell").property("rings", &Bell::rings).property("listener", &Bell::listener).handler<&Bell::ring>();
}

struct Sleeper {
    void wake(const Wake&) { is_asleep = false; }

    bool is_asleep = true;
};

void describe(reflection::Description<Sleeper>& type) {
    type.name("Sleeper").property("is_asleep", &Sleeper::is_asleep).handler<&Sleeper::wake>();
}

struct Porter : Sleeper {
    float wage = 12;
};

void describe(reflection::Description<Porter>& type) {
    type.name("Porter").parent<Sleeper>().property("wage", &Porter::wage);
}

int main() {
    jobs::Scheduler scheduler;
    frame::Systems systems;
    systems.set_lock_step(true);
    const auto run_frame = [&] {
        jobs::Builder chain;
        systems.add_frame(chain);
        scheduler.run_until(chain.finish());
    };

    auto& entities = systems.add<entity::Entities>();
    entities.add_component<Bell>();
    entities.add_component<Porter>();
    entities.define({"bell", {"Bell"}}).value();
    entities.define({"porter", {"Porter"}}).value();
    entities.spawn({.template_name = "porter", .id = entity_id("porter")});
    systems.add_function<frame::GameSystem>("visitor", frame::Stage::ai, [&](const frame::Time&, jobs::Builder&) {
        if (entities.is_attached(entity_id("bell"))) entities.send("visitor", entity_id("bell"), Ring{});
    });

    for (int visit = 1; visit <= 3; ++visit) {
        const entity::Setting data[] = {{"listener", "porter"}};
        entities.spawn({.template_name = "bell", .id = entity_id("bell"), .data = data, .keeps_changes = true});
        run_frame();
        entities.despawn(entity_id("bell"));
        run_frame();
        run_frame();
        const bool is_asleep = entities.component<Porter>(entity_id("porter"))->is_asleep;
        std::println("after visit {} the porter is {}", visit, is_asleep ? "asleep" : "awake");
    }
    std::println("entities left: {}", entities.counts().entities);
}
