#pragma once

#include <sprawl/ai/detail/plane.h>
#include <sprawl/memory/containers.h>

#include <span>

namespace sprawl::ai::detail {

/// A short length of a lane or a walk.
struct Piece {
    static constexpr float kLongest = 24;

    std::uint32_t id = 0;
    std::array<std::int16_t, 2> middle{};  ///< X and Z, in metres.
    std::uint16_t start = 0;               ///< Along the whole, in metres.
    std::uint8_t metres = 0;
    std::uint8_t bustle = 0;  ///< 0 where nobody may appear.
};

/// Cuts a line into pieces. `place` gives the position so many metres along it.
template <class Place>
void add_pieces(Vector<Piece>& pieces, std::uint32_t id, float metres, std::uint8_t bustle, Place place) {
    const float each = ceil(metres / ceil(metres / Piece::kLongest));
    for (float start = 0; start < metres; start += each) {
        const float span = min(each, metres - start);
        const int2 middle{round(level_offset({}, place(start + span / 2)))};
        pieces.push_back({id,
                          {std::int16_t(middle.x), std::int16_t(middle.y)},
                          std::uint16_t(start),
                          std::uint8_t(ceil(span)),
                          bustle});
    }
}

/// Pieces by the square cell that their middle is in. Threads: read-only once made.
class PieceGrid {
public:
    PieceGrid(std::span<const Piece> pieces, int cell_shift, memory::Pool& pool);

    [[nodiscard]] float cell_metres() const { return float(1 << shift_); }
    [[nodiscard]] std::size_t cell_count() const { return starts_.size() - 1; }
    /// The nearest cell, for a position that is outside them all.
    [[nodiscard]] std::uint32_t cell_of(WorldPosition position) const;
    [[nodiscard]] std::span<const Piece> in(std::uint32_t cell) const {
        return {pieces_.data() + starts_[cell], pieces_.data() + starts_[cell + 1]};
    }

    /// Calls `visit(cell, offset to its middle)` for each that reaches within `reach` along both axes.
    template <class Visit>
    void for_each_cell(WorldPosition position, float reach, Visit visit) const {
        const float2 point = level_offset({}, position) / cell_metres() - float2(origin_);
        const int2 low = max(int2(floor(point - reach / cell_metres())), 0);
        const int2 high = min(int2(floor(point + reach / cell_metres())), size_ - 1);
        for (int row = low.y; row <= high.y; ++row) {
            for (int column = low.x; column <= high.x; ++column) {
                visit(std::uint32_t(row * size_.x + column),
                      (float2(int2(column, row)) + 0.5f - point) * cell_metres());
            }
        }
    }

    /// Calls `visit(piece)` for each that may come within `reach`.
    template <class Visit>
    void for_each_near(WorldPosition position, float reach, Visit visit) const {
        constexpr float kRounding = 1;
        const float2 point = level_offset({}, position);
        for_each_cell(position, reach + Piece::kLongest / 2 + kRounding, [&](std::uint32_t cell, float2) {
            for (const Piece& piece : in(cell)) {
                const float2 gap = float2(int2(piece.middle[0], piece.middle[1])) - point;
                const float within = reach + piece.metres / 2.0f + kRounding;
                if (dot(gap, gap) < within * within) visit(piece);
            }
        });
    }

private:
    [[nodiscard]] int2 square_of(const Piece& piece) const {
        return {piece.middle[0] >> shift_, piece.middle[1] >> shift_};
    }

    int shift_;
    int2 origin_{};
    int2 size_{1, 1};
    Vector<std::uint32_t> starts_;
    Vector<Piece> pieces_;
};

}  // namespace sprawl::ai::detail
