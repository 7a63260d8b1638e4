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

    /// A step is these four in turn.
    void begin_step();
    void add_strays(Surroundings& around) const;
    void add_thinking(jobs::Builder& chain);
    void settle(std::uint32_t target);

    /// Someone who runs from here to the nearest pavement, if there is one close by.
    void add_runaway(WorldPosition position, std::uint32_t look);

    [[nodiscard]] std::span<const cast::Person> show(const cast::Request& request);
    [[nodiscard]] std::uint32_t size() const { return schedule_.size(); }
    [[nodiscard]] std::uint64_t hash() const;

private:
    [[nodiscard]] WorldPosition position_now(std::uint32_t agent) const;
    Walker* add(WalkLeg leg, WorldPosition position);
    void try_add(const Piece& piece, bool may_be_seen);
    void remove(std::uint32_t agent);
    void settle_permit(Walker& walker);
    [[nodiscard]] bool take_seat(Walker& walker);
    void give_up_permit(Walker& walker);

    Streets& streets_;
    Schedule schedule_;
    Census census_;
    Shortlist shortlist_;
    Neighbours neighbours_;
    Vector<Walker> walkers_;
    Vector<std::uint8_t> seats_taken_;  ///< By leg. A group's are those of its walk's first.
    Vector<cast::Person> shown_;
    StaticVector<WorldPosition, 32> strays_;
    Dice dice_;
    std::uint32_t next_id_ = 0;
};

}  // namespace sprawl::ai::detail
