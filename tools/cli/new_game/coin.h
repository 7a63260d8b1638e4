// A component, and the system that updates it.
#pragma once

#include <sprawl/game/game.h>

using namespace sprawl;

struct Coin {
    float reach = 3;  // In metres.
    bool is_taken = false;
};

// world.toml and saves know a component by these names.
inline void describe(reflection::Description<Coin>& type) {
    type.name("Coin").property("reach", &Coin::reach).property("is_taken", &Coin::is_taken);
}

inline void add_coins(app::Engine& engine, const game::Game& game) {
    entity::Entities& entities = engine.world_systems()->entities();
    entities.add_component<Coin>();
    engine.systems().add_function<frame::WorldSystem>(
        "coins", frame::Stage::entities, [&](const frame::Time&, jobs::Builder& chain) {
            const WorldPosition player = game.player().position;
            entities.update<const entity::Transform, entity::Visual, Coin>(
                chain, "coins.take", [player](const entity::Transform& place, entity::Visual& visual, Coin& coin) {
                    coin.is_taken |= length(offset_between(player, place.position)) < coin.reach;
                    visual.is_shown = !coin.is_taken;
                });
        });
}
