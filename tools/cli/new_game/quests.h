// Scripts: coroutines that tell the player what to do next.
#pragma once

#include "coin.h"

constexpr int kCoinsToWin = 5;

inline jobs::Script<> collect_coins(entity::Quest& quest) {
    const auto distance_to = [&](WorldPosition to) { return length(offset_between(quest.player().position, to)); };
    for (int taken = 0; taken < kCoinsToWin; co_await jobs::next_frame()) {
        taken = 0;
        std::optional<WorldPosition> nearest;
        quest.entities().for_each<const entity::Transform, const Coin>(
            [&](entity::EntityId, const entity::Transform& place, const Coin& coin) {
                if (coin.is_taken) {
                    ++taken;
                } else if (!nearest || distance_to(place.position) < distance_to(*nearest)) {
                    nearest = place.position;
                }
            });
        quest.set_objective(Text<64>{"Coins: ", taken, " of ", kCoinsToWin}, nearest);
    }
    co_return {};
}

inline jobs::Script<> main_quest(entity::Quest& quest) {
    SPRAWL_CO_TRY(co_await collect_coins(quest));
    quest.set_objective("You have them all");
    co_await jobs::delay(std::chrono::seconds{10});
    co_return {};
}
