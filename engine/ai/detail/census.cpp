#include <sprawl/ai/detail/census.h>
#include <sprawl/core/assert.h>

namespace sprawl::ai::detail {

Census::Census(const PieceGrid& grid, const CensusRules& rules, memory::Pool& pool)
    : grid_{grid}, rules_{rules}, cells_(grid.cell_count(), Cell{}, pool), planned_{pool}, short_{pool} {
    for (std::uint32_t cell = 0; cell < cells_.size(); ++cell) {
        for (const Piece& piece : grid.in(cell)) {
            cells_[cell].weight += piece.metres * piece.bustle / 255.0f;
            if (piece.bustle > 0) cells_[cell].metres = std::uint16_t(min(cells_[cell].metres + piece.metres, 0xffff));
        }
    }
    const auto across = std::size_t(2 * rules.most_reach / grid.cell_metres()) + 2;
    planned_.reserve(across * across);
    short_.reserve(across * across);
}

void Census::restart(WorldPosition focus, std::uint32_t target) {
    constexpr int kPasses = 10;
    SPRAWL_CHECK(total_ == 0, "everyone leaves before a restart");
    target_ = target;
    scale_ = 1;
    for (int pass = 0; pass < kPasses; ++pass) plan(focus);
    is_fresh_ = true;
}

void Census::update(WorldPosition focus, std::uint32_t target, std::uint32_t step) {
    target_ = target;
    if (step % kStepsBetweenPlans == 0) plan(focus);
}

void Census::plan(WorldPosition focus) {
    constexpr float kFadingShare = 0.3f, kMostCrowding = 16;
    const float widest_scale = pow(rules_.most_reach / rules_.least_reach, 2.0f);
    const float area_scale = clamp(scale_, 1.0f, widest_scale);
    const float reach = rules_.least_reach * sqrt(area_scale), density = rules_.usual * scale_ / area_scale;
    for (const std::uint32_t cell : planned_) cells_[cell].quota = 0;
    planned_.clear();
    short_.clear();
    next_short_ = 0;
    if (target_ == 0) return;

    float sum = 0;
    grid_.for_each_cell(focus, reach, [&](std::uint32_t index, float2 offset) {
        Cell& cell = cells_[index];
        if (cell.metres == 0) return;
        const float fade = saturate((1 - length(offset) / reach) / kFadingShare);
        const float quota = min(cell.weight * density * fade, cell.metres * rules_.most);
        // Each cell always rounds the same way, so that fractions add up and quotas do not flicker.
        cell.quota = std::uint16_t(quota + Dice{index}.unit());
        if (cell.quota == 0) return;
        sum += cell.quota;
        planned_.push_back(index);
        // At full numbers, only a cell that is well short takes someone from elsewhere.
        if (cell.count * (total_ < target_ ? 1.0f : 1.5f) < cell.quota) short_.push_back(index);
    });
    constexpr float kSpare = 1.015f;
    const float change = pow(clamp(kSpare * target_ / max(sum, 1.0f), 0.25f, 4.0f), 0.8f);
    scale_ = clamp(scale_ * change, 1e-5f, widest_scale * kMostCrowding);
}

bool Census::is_crowded(std::uint32_t index) const {
    const Cell& cell = cells_[index];
    const bool is_full = total_ > (target_ + with_slack(target_)) / 2;
    return cell.count > (is_full ? cell.quota : 2u * cell.quota + 2);
}

const Piece& Census::pick(std::uint32_t cell, Dice& dice) const {
    const std::span<const Piece> pieces = grid_.in(cell);
    float rest = dice.unit() * cells_[cell].weight * 255;
    const Piece* last = pieces.data();
    for (const Piece& piece : pieces) {
        if (piece.bustle == 0) continue;
        last = &piece;
        if ((rest -= float(piece.metres * piece.bustle)) < 0) break;
    }
    return *last;
}

}  // namespace sprawl::ai::detail
