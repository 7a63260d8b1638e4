#pragma once

#include <sprawl/ai/detail/clear_way.h>
#include <sprawl/ai/light.h>

namespace sprawl::ai::detail {

/// The stage of a junction's signals in which people cross. Cars have 0 and 1.
constexpr std::uint8_t kWalkStage = 2;

/// Who may be in each junction. A car claims its turn before the stop line, and gets it only when no other turn or
/// crossing in use meets it, so that nobody has to stop inside. Signals change by who is asking.
/// Threads: light() may run in many jobs, and the rest alone. `step` counts from the last restart.
class Junctions {
public:
    Junctions(const format::Roads& roads, const ClearWay& way, memory::Pool& pool);

    /// Every claim must have been given up.
    void restart() { ++era_; }

    /// Green for every stage where there are no signals.
    [[nodiscard]] Light light(std::uint32_t junction, std::uint8_t stage, std::uint32_t step) const;
    /// Tells the signals that someone wants a stage. True if it has green.
    bool call(std::uint32_t junction, std::uint8_t stage, std::uint32_t step);

    /// For one that has green. One that is impatient keeps newcomers out until its turn is free.
    [[nodiscard]] bool claim_turn(std::uint32_t turn, bool is_impatient, std::uint32_t step);
    void release_turn(std::uint32_t turn);

    [[nodiscard]] bool claim_crossing(std::uint32_t crossing, std::uint32_t step);
    void release_crossing(std::uint32_t crossing);

private:
    struct State {
        std::uint64_t turns_in_use = 0;
        std::uint32_t crossings_in_use = 0;
        std::uint32_t crossings_wanted = 0;
        std::uint32_t era = 0;
        std::uint32_t favoured = 0;  ///< The turn of an impatient driver.
        // These are all steps.
        std::uint32_t favoured_until = 0;
        std::uint32_t wanted_until = 0;
        std::uint32_t cars_first_until = 0;
        std::array<std::uint32_t, 3> called_until{};
        std::uint32_t green_from = 0;
        std::uint32_t amber_until = 0;
        std::uint8_t stage = 0;
        std::uint8_t last_stage = 0;
    };

    [[nodiscard]] State fresh(std::uint32_t junction) const;
    State& state_of(std::uint32_t junction);
    [[nodiscard]] bool has_signals(std::uint32_t junction) const;
    [[nodiscard]] std::uint64_t bit_of(std::uint32_t turn) const;

    const format::Roads& roads_;
    const ClearWay& way_;
    Vector<State> states_;
    Vector<std::uint16_t> drivers_;  ///< By turn.
    Vector<std::uint16_t> walkers_;  ///< By crossing.
    std::uint32_t era_ = 1;
};

}  // namespace sprawl::ai::detail
