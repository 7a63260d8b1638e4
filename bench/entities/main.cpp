// bench_entities [PART-OF-A-NAME [WORKERS]]
//
// EnTT has no scheduler, so it works on one thread. Ours has every core, unless WORKERS says otherwise.

#include "support/comparison.h"

#include <sprawl/entity/entities.h>
#include <sprawl/frame/systems.h>
#include <sprawl/jobs/scheduler.h>

#include <entt/entity/registry.hpp>
#include <entt/signal/dispatcher.hpp>

#include <random>

namespace sprawl::bench {
namespace {

using entity::EntityId;

constexpr std::uint32_t kEntities = 100'000;
constexpr std::uint32_t kEvents = 100'000;  ///< In each step.
constexpr std::uint32_t kSteps = 20;

struct Position {
    float3 metres{};
};
struct Velocity {
    float3 metres_a_second{};
};
struct Damage {
    std::uint32_t amount;
};
struct Health {
    /// The order of the blows shows in the result.
    void take(const Damage& damage) { wounds = wounds * 31 + damage.amount; }
    std::uint32_t wounds = 0;
};

void describe(reflection::Description<Position>& type) { type.name("Position"); }
void describe(reflection::Description<Velocity>& type) {
    type.name("Velocity").property("metres_a_second", &Velocity::metres_a_second);
}
void describe(reflection::Description<Health>& type) { type.name("Health").handler<&Health::take>(); }

constexpr auto kMove = [](Position& position, const Velocity& velocity) {
    position.metres += velocity.metres_a_second * (1.0f / 60);
};

std::uint64_t bits_of(const Position& position) {
    const auto lanes = std::bit_cast<std::array<std::uint32_t, 3>>(position.metres);
    return std::uint64_t{lanes[0]} + lanes[1] + lanes[2];
}

/// A quarter stand still.
bool moves(std::uint32_t index) { return index % 4 != 0; }
float3 velocity_of(std::uint32_t index) { return {float(index % 7), float(index % 5), float(index % 3)}; }

/// Who is hit, in no order.
std::vector<std::uint32_t> choose_targets() {
    std::mt19937 random{1};
    std::vector<std::uint32_t> targets(kEvents);
    for (std::uint32_t& target : targets) target = random() % kEntities;
    return targets;
}

class Ours {
public:
    Ours() {
        entities_.add_component<Position>();
        entities_.add_component<Velocity>();
        entities_.add_component<Health>();
        entities_.define({"mover", {"Position", "Velocity", "Health"}}).value();
        entities_.define({"post", {"Position", "Health"}}).value();
        for (std::uint32_t index = 0; index < kEntities; ++index) {
            const entity::Setting speed{"metres_a_second", velocity_of(index)};
            entities_.spawn({moves(index) ? "mover" : "post", {}, id_of(index), {}, {&speed, moves(index) ? 1u : 0u}});
        }
        for (const std::uint32_t target : choose_targets()) targets_.push_back(id_of(target));
        systems_.set_lock_step(true);
        jobs::Builder chain;
        systems_.add_stage(chain, frame::Stage::attachment);
        jobs::Scheduler::current().run_until(chain.finish());
    }

    std::uint64_t update() {
        jobs::Builder chain;
        for (std::uint32_t step = 0; step < kSteps; ++step)
            entities_.update<Position, const Velocity>(chain, "move", kMove);
        jobs::Scheduler::current().run_until(chain.finish());
        std::uint64_t sum = 0;
        entities_.for_each<const Position>([&](EntityId, const Position& position) { sum += bits_of(position); });
        return sum;
    }

    std::uint64_t events() {
        constexpr std::size_t kEventsOfAJob = 4096;
        const auto send = [this](std::size_t begin, std::size_t end) {
            entity::Outbox outbox = entities_.outbox({"blows", begin});
            for (std::size_t index = begin; index < end; ++index)
                outbox.send(targets_[index], Damage{std::uint32_t(index)});
        };
        jobs::Builder chain;
        for (std::uint32_t step = 0; step < kSteps; ++step) {
            chain.parallel_for_batches("send", kEvents, kEventsOfAJob, send);
            systems_.add_stage(chain, frame::Stage::events);
        }
        jobs::Scheduler::current().run_until(chain.finish());
        std::uint64_t sum = 0;
        entities_.for_each<const Health>([&](EntityId, const Health& health) { sum += health.wounds; });
        return sum;
    }

private:
    static EntityId id_of(std::uint32_t index) { return entity::entity_id("thing", index); }

    frame::Systems systems_;
    entity::Entities& entities_ = systems_.add<entity::Entities>(entity::Surroundings{.most_entities = kEntities});
    std::vector<EntityId> targets_;
};

class Peer {
public:
    Peer() {
        std::vector<entt::entity> all(kEntities);
        for (std::uint32_t index = 0; index < kEntities; ++index) {
            all[index] = registry_.create();
            registry_.emplace<Position>(all[index]);
            registry_.emplace<Health>(all[index]);
            if (moves(index)) registry_.emplace<Velocity>(all[index], velocity_of(index));
        }
        for (const std::uint32_t target : choose_targets()) targets_.push_back(all[target]);
        dispatcher_.sink<Blow>().connect<&Peer::receive>(*this);
    }

    std::uint64_t update() {
        for (std::uint32_t step = 0; step < kSteps; ++step) registry_.view<Position, const Velocity>().each(kMove);
        std::uint64_t sum = 0;
        registry_.view<const Position>().each([&](const Position& position) { sum += bits_of(position); });
        return sum;
    }

    std::uint64_t events() {
        for (std::uint32_t step = 0; step < kSteps; ++step) {
            for (std::uint32_t index = 0; index < kEvents; ++index) dispatcher_.enqueue(Blow{targets_[index], {index}});
            dispatcher_.update();
        }
        std::uint64_t sum = 0;
        for (const Health& health : healths_) sum += health.wounds;
        return sum;
    }

private:
    struct Blow {
        entt::entity target;
        Damage damage;
    };

    /// As ours does, it drops an event whose entity has gone.
    void receive(const Blow& blow) {
        if (healths_.contains(blow.target)) healths_.get(blow.target).take(blow.damage);
    }

    entt::registry registry_;
    entt::storage_for_t<Health>& healths_ = registry_.storage<Health>();
    entt::dispatcher dispatcher_;
    std::vector<entt::entity> targets_;
};

}  // namespace
}  // namespace sprawl::bench

int main(int argument_count, char** arguments) {
    using namespace sprawl::bench;
    const sprawl::jobs::Scheduler scheduler{argument_count > 2 ? unsigned(std::stoul(arguments[2])) : 0};
    Ours ours;
    Peer peer;
    Comparisons comparisons{argument_count > 1 ? arguments[1] : ""};
    comparisons.compare("entity_update", std::size_t{kEntities} * kSteps, [&] { return ours.update(); },
                        {{"EnTT view", [&] { return peer.update(); }}});
    comparisons.compare("entity_events", std::size_t{kEvents} * kSteps, [&] { return ours.events(); },
                        {{"EnTT dispatcher", [&] { return peer.events(); }}});
    comparisons.print_json();
}
