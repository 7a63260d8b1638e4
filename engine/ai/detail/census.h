#pragma once

#include <sprawl/ai/detail/piece_grid.h>
#include <sprawl/ai/detail/surroundings.h>

namespace sprawl::ai::detail {

struct CensusRules {
    float least_reach = 0;  ///< Of the population from the focus. Fewer agents than fill this thin out instead.
    float most_reach = 0;   ///< More than fill this crowd together,
    float usual = 0;        ///< from so many a metre where it is busiest
    float most = 0;         ///< up to so many a metre anywhere.
};

/// Shares a population out among the cells round the focus, and counts who is in each.
/// Threads: one job at a time. Only making one allocates.
class Census {
public:
    Census(const PieceGrid& grid, const CensusRules& rules, memory::Pool& pool);

    /// For a cut: forgets everyone, and lists every place to fill.
    void restart(WorldPosition focus, std::uint32_t target);
    /// Now and then, moves the quotas with the focus and lists the cells that are short.
    void update(WorldPosition focus, std::uint32_t target, std::uint32_t step);

    void add(std::uint32_t cell) { ++cells_[cell].count, ++total_; }
    void remove(std::uint32_t cell) { --cells_[cell].count, --total_; }
    [[nodiscard]] std::uint32_t total() const { return total_; }
    /// Whether someone should leave this cell, if nobody would see it.
    [[nodiscard]] bool is_crowded(std::uint32_t cell) const;

    /// Counts an agent in the cell that it has reached. If `should_go()` then, it starts to leave, and no longer
    /// counts, or all in a crowded cell would go.
    template <class Agent, class ShouldGo>
    void recount(Agent& agent, const Surroundings& around, ShouldGo should_go) {
        if (agent.presence.is_leaving()) return;
        remove(agent.cell);
        add(agent.cell = grid_.cell_of(agent.position));
        if (!should_go()) return;
        agent.presence.leave(around, agent.position);
        remove(agent.cell);
    }

    /// Calls `try_add(piece)` for this step's share of the shortfall, or for all of it after a restart.
    template <class TryAdd>
    void fill(Dice& dice, TryAdd try_add) {
        const std::size_t share = is_fresh_ ? short_.size() : short_.size() / kStepsBetweenPlans + 1;
        for (const std::size_t end = min(next_short_ + share, short_.size()); next_short_ < end; ++next_short_) {
            const Cell& cell = cells_[short_[next_short_]];
            const int missing = cell.quota - cell.count;
            for (int tries = is_fresh_ ? 4 * missing : min(missing, kMostTries); tries > 0; --tries) {
                if (cell.count >= cell.quota || total_ >= with_slack(target_)) break;
                try_add(pick(short_[next_short_], dice));
            }
        }
        is_fresh_ = false;
    }

    /// Newcomers appear before others leave, so this many may be there at once.
    [[nodiscard]] static std::uint32_t with_slack(std::uint32_t target) { return target + target / 24; }

private:
    static constexpr std::uint32_t kStepsBetweenPlans = 8;
    static constexpr int kMostTries = 8;

    struct Cell {
        float weight = 0;  ///< In metres of the busiest kind.
        std::uint16_t metres = 0;
        std::uint16_t quota = 0;
        std::uint32_t count = 0;
    };

    void plan(WorldPosition focus);
    [[nodiscard]] const Piece& pick(std::uint32_t cell, Dice& dice) const;

    const PieceGrid& grid_;
    CensusRules rules_;
    Vector<Cell> cells_;
    Vector<std::uint32_t> planned_;  ///< The cells with a quota,
    Vector<std::uint32_t> short_;    ///< and those that are short of it.
    std::size_t next_short_ = 0;
    /// The sum of the quotas is roughly in proportion to this, which is 1 at the least reach and the usual density.
    float scale_ = 1;
    std::uint32_t target_ = 0;
    std::uint32_t total_ = 0;
    bool is_fresh_ = false;
};

}  // namespace sprawl::ai::detail
