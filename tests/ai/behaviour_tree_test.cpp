#include <sprawl/ai/schedule.h>
#include <sprawl/jobs/scheduler.h>
#include <sprawl/memory/pools.h>

#include <gtest/gtest.h>

namespace sprawl::ai {
namespace {

/// Writes a letter for each thing that it does, and a capital when it starts to.
struct Dog {
    [[nodiscard]] bool is_hungry() const { return hungry; }
    [[nodiscard]] bool has_food() const { return food; }
    Status go_home(const Moment& moment) { return note('h', moment, 2); }
    Status eat(const Moment& moment) { return note('e', moment, 1); }
    Status sniff(const Moment& moment) { return note('s', moment, 100); }

    Status note(char letter, const Moment& moment, float seconds) {
        diary += moment.is_first ? char(std::toupper(letter)) : letter;
        return moment.running_for < seconds ? Status::running : Status::success;
    }

    bool hungry = false;
    bool food = true;
    std::string diary;
    TreeState state;
};

constexpr BehaviourTree kDog =
    selector(when(&Dog::is_hungry, sequence(condition(&Dog::has_food), action(&Dog::go_home), action(&Dog::eat))),
             within_level(0, action(&Dog::sniff)), wait<Dog>(2));

std::string live(Dog& dog, int seconds, std::uint8_t level = 0) {
    while (seconds-- > 0) dog.diary += "-+."[int(kDog.tick(dog, dog.state, {1, level}))];
    return std::exchange(dog.diary, {});
}

TEST(BehaviourTree, ASequenceResumesAndAnEarlierChoiceInterrupts) {
    Dog dog;
    EXPECT_EQ(live(dog, 2), "S.s.");
    dog.hungry = true;
    EXPECT_EQ(live(dog, 1), "H.");
    dog.food = false;
    EXPECT_EQ(live(dog, 4), "h.hE.e+S.");
    dog.food = true;
    EXPECT_EQ(live(dog, 2), "H.h.");
    dog.hungry = false;
    EXPECT_EQ(live(dog, 1), "S.");
    dog.hungry = true;
    EXPECT_EQ(live(dog, 1), "H.");
}

TEST(BehaviourTree, FarAgentsSkipDetail) {
    Dog dog;
    EXPECT_EQ(live(dog, 4, 1), "..+.");
    EXPECT_EQ(invert(condition(&Dog::is_hungry)).tick(dog, dog.state, {}), Status::success);
    EXPECT_EQ(invert(action(&Dog::eat)).tick(dog, dog.state, {}), Status::running);
    EXPECT_EQ(invert(action(&Dog::eat)).tick(dog, dog.state, {1}), Status::failure);
}

TEST(Schedule, UpdatesFarAgentsSeldomAndEvenlyAndLosesNoTime) {
    constexpr LogicLevel kLevels[] = {{10, 1}, {100, 4}, {0, 16}};
    constexpr std::uint32_t kAgents = 960, kSteps = 160;
    jobs::Scheduler scheduler{4};
    Schedule schedule{kLevels, kAgents, memory::pools::ai};
    const auto distance = [](std::uint32_t agent) { return agent < 32 ? 5.0f : agent < 160 ? 50.0f : 500.0f; };
    for (std::uint32_t agent = 0; agent < kAgents; ++agent) ASSERT_EQ(schedule.add(distance(agent)), agent);
    EXPECT_FALSE(schedule.add(0));
    schedule.begin_step();
    std::vector<int> updates(kAgents);
    std::vector<float> seconds(kAgents);
    for (std::uint32_t step = 0; step < kSteps; ++step) {
        schedule.begin_step();
        ASSERT_EQ(schedule.due().size(), 32 + 128 / 4 + 800 / 16);
        jobs::Builder chain;
        schedule.update(chain, "agents", [&](std::uint32_t agent, Tick tick) {
            ++updates[agent];
            seconds[agent] += tick.seconds;
        });
        scheduler.run_until(chain.finish());
    }
    for (std::uint32_t agent = 0; agent < kAgents; ++agent) {
        ASSERT_EQ(updates[agent], kSteps / kLevels[schedule.level(agent)].steps);
        ASSERT_NEAR(seconds[agent] + schedule.seconds_since_update(agent), kSteps / 60.0f, 1e-3f);
    }
    schedule.remove(7);
    EXPECT_FALSE(schedule.contains(7));
    EXPECT_EQ(schedule.add(0), 7u);
}

}  // namespace
}  // namespace sprawl::ai
