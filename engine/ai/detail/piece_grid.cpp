#include <sprawl/ai/detail/piece_grid.h>

#include <numeric>

namespace sprawl::ai::detail {

PieceGrid::PieceGrid(std::span<const Piece> pieces, int cell_shift, memory::Pool& pool)
    : shift_{cell_shift}, starts_{pool}, pieces_(pieces.size(), Piece{}, pool) {
    if (!pieces.empty()) {
        int2 high = origin_ = square_of(pieces[0]);
        for (const Piece& piece : pieces) {
            origin_ = min(origin_, square_of(piece));
            high = max(high, square_of(piece));
        }
        size_ = high - origin_ + 1;
    }
    const auto cell = [this](const Piece& piece) { return sum_lanes((square_of(piece) - origin_) * int2(1, size_.x)); };
    starts_.resize(std::size_t(size_.x) * size_.y + 1);
    for (const Piece& piece : pieces) ++starts_[cell(piece)];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const Piece& piece : pieces) pieces_[--starts_[cell(piece)]] = piece;
}

std::uint32_t PieceGrid::cell_of(WorldPosition position) const {
    constexpr int kFractionBits = 17;
    const int2 square{position.fixed.x >> (kFractionBits + shift_), position.fixed.z >> (kFractionBits + shift_)};
    const int2 cell = clamp(square - origin_, int2(0, 0), size_ - 1);
    return std::uint32_t(cell.y * size_.x + cell.x);
}

}  // namespace sprawl::ai::detail
