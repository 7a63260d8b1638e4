#pragma once

#include <sprawl/ai/behaviour_tree.h>
#include <sprawl/frame/step_clock.h>
#include <sprawl/jobs/builder.h>
#include <sprawl/memory/containers.h>

#include <span>

namespace sprawl::ai {

/// A level of logic detail.
struct LogicLevel {
    float reach = 0;         ///< In metres. The last level takes all that is further.
    std::uint8_t steps = 1;  ///< Between updates: a power of two.
};

/// Says which agents are updated in a step: near ones often and far ones seldom, spread evenly over the steps.
/// An agent is a number below the capacity, which indexes arrays of the caller's.
///
///     schedule.begin_step();
///     schedule.update(chain, "dogs", [&](std::uint32_t dog, Tick tick) {
///         kDog.tick(dogs[dog], dogs[dog].state, tick);
///         schedule.set_distance(dog, dogs[dog].distance);
///     });
///
/// Threads: one job at a time, except that the jobs of `update` may each call `set_distance` for their own agent.
class Schedule {
public:
    /// The levels go from near to far, and outlive this. Only here does it allocate.
    Schedule(std::span<const LogicLevel> levels, std::uint32_t capacity, memory::Pool& pool);

    /// An agent whose first update is in the next step. Nothing if there is no room.
    [[nodiscard]] std::optional<std::uint32_t> add(float distance);
    void remove(std::uint32_t agent);
    /// Removes all, and starts counting steps again.
    void clear();

    /// Chooses its level from its next update on.
    void set_distance(std::uint32_t agent, float metres);
    /// Brings its next update forward to the next step.
    void wake(std::uint32_t agent) { masks_[agent] = 0; }

    void begin_step();
    /// Those to update in this step, in rising order.
    [[nodiscard]] std::span<const std::uint32_t> due() const { return due_; }
    /// For an agent that is due.
    [[nodiscard]] Tick tick_of(std::uint32_t agent) const {
        return {elapsed_[agent] * frame::kStepSeconds, levels_[agent]};
    }

    /// Adds jobs that call `function(agent, tick)` for each that is due, on many workers at once.
    template <class Function>
    void update(jobs::Builder& chain, const char* name, Function function) const {
        constexpr std::size_t kBatch = 128;
        chain.parallel_for_batches(name, due_.size(), kBatch, [this, function](std::size_t begin, std::size_t end) {
            for (const std::uint32_t agent : due().subspan(begin, end - begin)) function(agent, tick_of(agent));
        });
    }

    /// Calls `visit(agent)` for each at this level or a nearer one, in rising order.
    template <class Visit>
    void for_each_within(std::uint8_t level, Visit visit) const {
        for (std::uint32_t agent = 0; agent < end_; ++agent) {
            if (levels_[agent] <= level) visit(agent);
        }
    }

    [[nodiscard]] bool contains(std::uint32_t agent) const { return agent < end_ && levels_[agent] != kAbsent; }
    [[nodiscard]] std::uint8_t level(std::uint32_t agent) const { return levels_[agent]; }
    /// From the start of the step of its last update to the start of this one,
    [[nodiscard]] float seconds_since_update(std::uint32_t agent) const {
        return std::uint8_t(step_ - updated_[agent]) * frame::kStepSeconds;
    }
    /// and the most that can pass from then until its next.
    [[nodiscard]] float period(std::uint32_t agent) const { return table_[levels_[agent]].steps * frame::kStepSeconds; }
    [[nodiscard]] std::uint32_t size() const { return end_ - std::uint32_t(free_.size()); }
    [[nodiscard]] std::uint32_t capacity() const { return std::uint32_t(levels_.size()); }
    /// Every agent is below this.
    [[nodiscard]] std::uint32_t end() const { return end_; }
    /// How many have begun since it was cleared.
    [[nodiscard]] std::uint32_t step() const { return step_; }

    static constexpr std::uint8_t kEveryLevel = 254;

private:
    static constexpr std::uint8_t kAbsent = 255;

    std::span<const LogicLevel> table_;
    Vector<std::uint8_t> levels_;
    Vector<std::uint8_t> masks_;    ///< It is due when its number plus the step has none of these bits.
    Vector<std::uint8_t> updated_;  ///< The step, modulo 256.
    Vector<std::uint8_t> elapsed_;
    Vector<std::uint32_t> free_;
    Vector<std::uint32_t> due_;
    std::uint32_t end_ = 0;
    std::uint32_t step_ = 0;
};

}  // namespace sprawl::ai
