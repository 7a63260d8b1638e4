// The cast animates four people, and works only for those who need it. Give it a cooked city, which has their models.

#include <sprawl/cast/system.h>
#include <sprawl/frame/systems.h>
#include <sprawl/jobs/scheduler.h>
#include <sprawl/world/streamer.h>

#include <print>

using namespace sprawl;

struct Crowd final : cast::Source {
    std::span<const cast::Person> people(const cast::Request&) override { return all; }

    // The camera looks along -Z. One walks, two of one look stand, and the last is behind it.
    std::array<cast::Person, 4> all{{{.id = 1, .position = translated({}, {0, 0, -10}), .speed = 1.4f},
                                     {.id = 2, .position = translated({}, {-2, 0, -10})},
                                     {.id = 3, .position = translated({}, {2, 0, -10})},
                                     {.id = 4, .position = translated({}, {0, 0, 20}), .speed = 1.4f}}};
};

Result<> run(const char* path) {
    jobs::Scheduler scheduler;
    world::World world = SPRAWL_TRY(world::World::open(path));
    scene::Scene scene;
    world::Streamer streamer{world, scene};
    Crowd crowd;
    frame::Systems systems;
    systems.set_lock_step(true);

    const cast::Models models = SPRAWL_TRY(cast::Models::open(world));
    cast::System& cast = systems.add<cast::System>(models, streamer, scene);
    cast.add_source(crowd);

    scene::Snapshot snapshot;
    for (const float look : {-1.0f, 1.0f}) {
        const scene::Camera camera{translated({}, {0, 2, 0}), scene::looking_along({0, 0, look})};
        cast.set_view({.lookouts = {{camera}}});

        jobs::Builder chain;
        systems.add_frame(chain);
        scheduler.run_until(chain.finish(), jobs::Priority::background);
        scene.capture(snapshot);  // A renderer would draw this.

        const cast::Counts counts = cast.counts();
        std::println("looking {}: {} posed, {} sharing a pose, {} hidden", look < 0 ? "north" : "south", counts.posed,
                     counts.sharing, counts.hidden);
    }
    return {};
}

int main(int argument_count, char** arguments) {
    const Result<> done = argument_count == 2 ? run(arguments[1]) : fail(ErrorCode::bad_input, "give it a world");
    if (!done) std::println(stderr, "{}", done.error().message.view());
    return done ? 0 : 1;
}
