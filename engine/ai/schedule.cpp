#include <sprawl/ai/schedule.h>
#include <sprawl/core/assert.h>

#include <bit>

namespace sprawl::ai {

Schedule::Schedule(std::span<const LogicLevel> levels, std::uint32_t capacity, memory::Pool& pool)
    : table_{levels},
      levels_(capacity, kAbsent, pool),
      masks_(capacity, 0, pool),
      updated_(capacity, 0, pool),
      elapsed_(capacity, 0, pool),
      free_{pool},
      due_{pool} {
    SPRAWL_CHECK(!levels.empty() && levels.size() <= kEveryLevel, "a schedule has from 1 to 254 levels");
    for (const LogicLevel& level : levels) {
        SPRAWL_CHECK(std::has_single_bit(level.steps), "the steps between updates are a power of two");
    }
    free_.reserve(capacity);
    due_.reserve(capacity);
}

std::optional<std::uint32_t> Schedule::add(float distance) {
    if (free_.empty()) {
        if (end_ == capacity()) return std::nullopt;
        free_.push_back(end_++);
    }
    const std::uint32_t agent = free_.back();
    free_.pop_back();
    set_distance(agent, distance);
    wake(agent);
    updated_[agent] = std::uint8_t(step_);
    return agent;
}

void Schedule::remove(std::uint32_t agent) {
    SPRAWL_CHECK(contains(agent), "the agent is not in the schedule");
    levels_[agent] = kAbsent;
    free_.push_back(agent);
}

void Schedule::clear() {
    free_.clear();
    due_.clear();
    end_ = step_ = 0;
}

void Schedule::set_distance(std::uint32_t agent, float metres) {
    std::uint8_t level = 0;
    while (level + 1u < table_.size() && metres > table_[level].reach) ++level;
    levels_[agent] = level;
    masks_[agent] = table_[level].steps - 1;
}

void Schedule::begin_step() {
    ++step_;
    due_.clear();
    for (std::uint32_t agent = 0; agent < end_; ++agent) {
        if (((agent + step_) & masks_[agent]) == 0 && levels_[agent] != kAbsent) due_.push_back(agent);
    }
    for (const std::uint32_t agent : due_) {
        elapsed_[agent] = std::uint8_t(step_ - std::exchange(updated_[agent], std::uint8_t(step_)));
        masks_[agent] = table_[levels_[agent]].steps - 1;
    }
}

}  // namespace sprawl::ai
