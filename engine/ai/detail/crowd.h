#pragma once

#include <sprawl/ai/detail/census.h>
#include <sprawl/ai/detail/shortlist.h>
#include <sprawl/ai/detail/walker.h>
#include <sprawl/ai/schedule.h>

namespace sprawl::ai::detail {

/// All the pedestrians. They think in parallel, each changing only itself; what they share is then settled in order.
/// Threads: one job at a time. Only making one allocates.
class Crowd {
public:
    Crowd(Streets& streets, std::uint32_t most, memory::Pool& pool);

    void clear();
    void refill(std::uint32_t target, std::uint64_t seed);

    /// Those who were in the road in the last step.
    void add_strays(Surroundings& around) const;
    /// A step is these three in turn.
    void begin_step();
    void add_thinking(jobs::Builder& chain);
    void settle(std::uint32_t target);

    /// Someone who runs from here to the nearest pavement, if there is one close by.
    void add_runaway(WorldPosition position, std::uint32_t look);

    [[nodiscard]] std::span<const cast::Person> show(const cast::Request& request);
    [[nodiscard]] std::uint32_t size() const { return census_.total(); }
    [[nodiscard]] std::uint64_t hash() const;

private:
    [[nodiscard]] WorldPosition position_now(std::uint32_t agent) const;
    Walker* add(WalkLeg leg, WorldPosition position);
    void try_add(const Piece& piece, bool may_be_seen);
    void remove(std::uint32_t agent);
    [[nodiscard]] bool should_go(const Walker& walker, std::uint32_t target) const;
    void settle_permit(Walker& walker);
    [[nodiscard]] bool take_seat(Walker& walker);
    void give_up_permit(Walker& walker);

    Streets& streets_;
    Schedule schedule_;
    Census census_;
    Shortlist<cast::Person> shortlist_;
    Neighbours neighbours_;
    Vector<Walker> walkers_;
    Vector<std::uint8_t> seats_taken_;  ///< By leg. A group's are those of its walk's first.
    StaticVector<WorldPosition, 32> strays_;
    Dice dice_;
    std::uint32_t last_id_ = 0;
};

}  // namespace sprawl::ai::detail
