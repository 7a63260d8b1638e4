// Two dogs share one behaviour tree. The far one thinks less often and does less, but gets its dinner too.

#include <sprawl/ai/schedule.h>
#include <sprawl/jobs/scheduler.h>
#include <sprawl/memory/pools.h>

#include <print>

using namespace sprawl;

struct Dog {
    [[nodiscard]] bool is_hungry() const { return !has_eaten; }
    ai::Status go_home(const ai::Moment& moment) {
        metres_from_home -= 5 * moment.seconds;
        return metres_from_home > 0 ? ai::Status::running : ai::Status::success;
    }
    ai::Status eat(const ai::Moment& moment) {
        has_eaten = moment.running_for >= 1;
        return has_eaten ? ai::Status::success : ai::Status::running;
    }
    ai::Status sniff(const ai::Moment&) {
        has_sniffed = true;
        return ai::Status::success;
    }

    ai::TreeState state;
    float metres_from_home = 10;
    bool has_eaten = false;
    bool has_sniffed = false;
    int thoughts = 0;
};

// clang-format off
constexpr ai::BehaviourTree kDog = ai::selector(
    ai::when(&Dog::is_hungry, ai::sequence(ai::action(&Dog::go_home), ai::action(&Dog::eat))),
    ai::within_level(0, ai::action(&Dog::sniff)),
    ai::wait<Dog>(2));
// clang-format on

constexpr ai::LogicLevel kLevels[] = {{.reach = 50, .steps = 1}, {.steps = 16}};

int main() {
    jobs::Scheduler scheduler;
    std::array<Dog, 2> dogs;
    ai::Schedule schedule{kLevels, dogs.size(), memory::pools::ai};
    const std::uint32_t near = schedule.add(20).value(), far = schedule.add(300).value();

    for (int step = 0; step < 240; ++step) {
        jobs::Builder chain;
        schedule.begin_step();
        schedule.update(chain, "dogs",
                        [&](std::uint32_t dog, ai::Tick tick) { kDog.tick(dogs[dog], dogs[dog].state, tick); });
        for (const std::uint32_t dog : schedule.due()) ++dogs[dog].thoughts;
        scheduler.run_until(chain.finish());
    }

    for (const std::uint32_t dog : {near, far}) {
        std::println("the {} dog: {} thoughts, has eaten: {}, has sniffed: {}", dog == near ? "near" : "far",
                     dogs[dog].thoughts, dogs[dog].has_eaten, dogs[dog].has_sniffed);
    }
}
