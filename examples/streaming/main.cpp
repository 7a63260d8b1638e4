// Streams a world with no GPU, and takes its nodes of the type "speaker". Give it the cooked examples/world/world.toml.

#include <sprawl/jobs/scheduler.h>
#include <sprawl/world/streamer.h>

#include <print>

using namespace sprawl;

struct Speaker final : world::NodeInstance {
    explicit Speaker(world::NodeView view) : node{std::move(view)} {}
    void attach() override { std::println("the {} start", node.properties.text("sound").value()); }
    void detach() override { std::println("the {} stop", node.properties.text("sound").value()); }

    world::NodeView node;
};

struct Speakers final : world::NodeType {
    Unique<world::NodeInstance> create(world::NodeView node) override {
        return make_unique_in<Speaker>(memory::pools::gameplay, std::move(node));
    }
};

/// This is lock-step. In real time a frame updates once, and goes on with whatever has arrived.
void settle(world::Streamer& streamer, scene::Scene& scene, std::span<const world::Observer> observers) {
    scene::Snapshot snapshot;
    do {
        jobs::Builder chain;
        chain.wait_for(streamer.loads());
        streamer.grant();
        streamer.update(chain, observers);
        jobs::Scheduler::current().run_until(chain.finish(), jobs::Priority::background);
        scene.capture(snapshot);  // A renderer would draw this.
    } while (streamer.progress() != world::Progress::settled);
}

Result<> run(const char* path) {
    jobs::Scheduler scheduler;
    world::World world = SPRAWL_TRY(world::World::open(path));
    scene::Scene scene;
    Speakers speakers;
    world::Streamer streamer{world, scene};
    streamer.set_node_type("speaker", &speakers);

    for (const float east : {0.0f, 15'000.0f}) {
        settle(streamer, scene, std::array{world::Observer{translated({}, {east, 2, 0})}});
        std::println("{} m east: {} nodes attached", east, streamer.counts().attached_nodes);
    }
    return {};
}

int main(int argument_count, char** arguments) {
    const Result<> done = argument_count == 2 ? run(arguments[1]) : fail(ErrorCode::bad_input, "give it a world");
    if (!done) std::println(stderr, "{}", done.error().message.view());
    return done ? 0 : 1;
}
