#include <sprawl/app/world_systems.h>
#include <sprawl/core/hash.h>

namespace sprawl::app {

WorldSystems::WorldSystems(frame::Systems& systems, world::World& world, world::Streamer& streamer, scene::Scene& scene,
                           cast::Models models, const ai::LifeSettings& population)
    : scene_{scene},
      models_{std::move(models)},
      physics_{systems.add<physics::Simulation>()},
      collision_{systems.add<collision::System>(world, streamer, physics_)},
      entities_{systems.add<entity::Entities>(entity::Surroundings{&world, &streamer, &scene, &physics_})},
      cast_{systems.add<cast::System>(models_, streamer, scene)},
      life_{systems.add<ai::Life>(world.roads(), population, &models_, &physics_)},
      signal_lamps_{world.manifest(), world.roads(), scene} {
    cast_.add_source(life_);
}

void WorldSystems::follow(const ai::Focus& player) {
    collision_.set_observers(std::array{world::Observer{player.position, player.velocity}});
    entities_.set_focus(player.position);
    life_.set_focus(player);
}

std::uint64_t WorldSystems::hash() const {
    return std::ranges::fold_left(std::array{collision_.hash(), entities_.hash(), life_.hash()}, physics_.hash(),
                                  hash_combine);
}

void WorldSystems::show(effects::System& effects, std::span<const WorldPosition> eyes, float blend) {
    collision_.show(scene_, effects, blend);
    signal_lamps_.show(life_, eyes);
}

void WorldSystems::clear() {
    cast_.clear();
    collision_.clear();
    signal_lamps_.clear();
}

}  // namespace sprawl::app
