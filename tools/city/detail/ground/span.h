// What bridges and tunnels are both made of.
#pragma once

#include <sprawl/city/detail/ground/ground_plan.h>

namespace sprawl::city {

constexpr Rgb kDeckConcrete{0.33f, 0.32f, 0.3f};
/// Roads that are nearer than this in height run into each other.
constexpr double kSameLevel = 1.5;

/// One length of a deck, between two cuts.
struct DeckSpan {
    Section start;
    Section end;
    double start_y;
    double end_y;

    /// Draws a profile along the span, on the right, or mirrored on the left if `side` is -1.
    void draw(Shape& shape, double side, std::initializer_list<ProfilePoint> profile, Paint paint) const;
    /// Between two shares of its length.
    [[nodiscard]] DeckSpan part(double from, double to) const;
};

/// Cuts a span where other roads begin and cease to join or touch one rim, which lies between two offsets. Each piece
/// comes with whether it must be open for them.
std::vector<std::pair<DeckSpan, bool>> part_at_openings(const Site& site, const Street& street, const DeckSpan& span,
                                                        double inner, double outer);

/// Those of a street's that are in the tile.
void add_deck_corners(const Tile& tile, const Street& street, Shape& shape);

}  // namespace sprawl::city
