// A world that holds only a cast, and a theatre to run it in with no renderer. Start a scheduler first.
#pragma once

#include "support/temporary_folder.h"

#include <sprawl/animation/clip_cache.h>
#include <sprawl/cast/system.h>
#include <sprawl/city/detail/cast/cast.h>
#include <sprawl/city/detail/materials.h>
#include <sprawl/cook/cook.h>
#include <sprawl/frame/systems.h>
#include <sprawl/import/style_file.h>
#include <sprawl/jobs/scheduler.h>

namespace sprawl::test {

struct Troupe final : prefab::WorldSource {
    /// The people and cars of every city.
    static Troupe of_a_city() {
        const city::Style style = import::read_style().value();
        Troupe troupe;
        troupe.cast = city::make_cast(style);
        troupe.shared = {.materials = city::make_materials(style),
                         .images = {{.width = 1, .height = 1, .rgba = {0, 0, 0, 0}}}};
        return troupe;
    }

    const prefab::WorldFacts& facts() const override { return no_facts; }
    const prefab::Library& library() const override { return shared; }
    const prefab::RoadNetwork& roads() const override { return no_roads; }
    prefab::Cast build_cast() const override { return cast; }
    std::size_t prefab_count() const override { return 0; }
    prefab::Prefab build_prefab(std::size_t) const override { return {}; }

    prefab::Library shared;
    prefab::Cast cast;
    prefab::WorldFacts no_facts;
    prefab::RoadNetwork no_roads;
};

/// Gives the file's path.
inline std::string cook_into(const TemporaryFolder& folder, const prefab::WorldSource& source) {
    const std::string path = folder / "cast.world";
    if (const auto report = cook::cook(source, path); !report) throw std::runtime_error{report.error().message.c_str()};
    return path;
}

struct Actors final : cast::Source {
    std::span<const cast::Person> people(const cast::Request&) override { return on_foot; }
    std::span<const cast::Car> cars(const cast::Request&) override { return driving; }
    std::span<const cast::Door> doors(const cast::Request&) override { return leaves; }

    /// Moves everyone on by one step.
    void walk() {
        for (cast::Person& person : on_foot) {
            person.position =
                translated(person.position, float3(sin(person.heading), 0, cos(person.heading)) * (person.speed / 60));
            person.activity_seconds += 1.0f / 60;
        }
    }

    std::vector<cast::Person> on_foot;
    std::vector<cast::Car> driving;
    std::vector<cast::Door> leaves;
};

/// The camera is at the origin, and looks along -Z.
struct Theatre {
    explicit Theatre(const std::string& path) : world{world::World::open(path).value()} {
        systems.set_lock_step(true);
        cast.add_source(actors);
    }

    /// Afterwards the snapshot holds the frame's changes.
    void run_frame() {
        jobs::Builder chain{jobs::Priority::critical};
        systems.add_display(chain);
        jobs::Scheduler::current().run_until(chain.finish());
        scene.capture(snapshot);
    }

    world::World world;
    scene::Scene scene;
    world::Streamer streamer{world, scene};
    cast::Models models = cast::Models::open(world).value();
    Actors actors;
    frame::Systems systems;
    cast::System& cast = systems.add<cast::System>(models, streamer, scene);
    scene::Snapshot snapshot;
};

inline void load_now(animation::ClipCache& clips, std::uint32_t first, std::uint32_t count = 1) {
    for (std::uint32_t clip = first; clip < first + count; ++clip) clips.want(clip);
    clips.start_loads();
    jobs::Scheduler::current().run_until(clips.loads());
    clips.collect();
}

}  // namespace sprawl::test
