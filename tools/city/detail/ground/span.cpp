#include <sprawl/city/detail/ground/span.h>

namespace sprawl::city {

void DeckSpan::draw(Shape& shape, double side, std::initializer_list<ProfilePoint> profile, Paint paint) const {
    for (const ProfilePoint* low = profile.begin(); low + 1 != profile.end(); ++low) {
        const auto at = [&](const Section& cut, double y, const ProfilePoint& point) {
            return shape.local(cut.at(point.out * side), y + point.y);
        };
        std::array face{at(start, start_y, *low), at(end, end_y, *low), at(end, end_y, low[1]),
                        at(start, start_y, low[1])};
        if (side < 0) std::ranges::reverse(face);
        shape.add_flat(face, paint);
    }
}

DeckSpan DeckSpan::part(double from, double to) const {
    const auto cut = [&](double share) {
        return Section{between(start.position, end.position, share), between(start.right, end.right, share),
                       std::lerp(start.station, end.station, share)};
    };
    return {cut(from), cut(to), std::lerp(start_y, end_y, from), std::lerp(start_y, end_y, to)};
}

std::vector<std::pair<DeckSpan, bool>> part_at_openings(const Site& site, const Street& street, const DeckSpan& span,
                                                        double inner, double outer) {
    constexpr int kParts = 6;
    const auto is_open = [&](int index) {
        const DeckSpan part = span.part(double(index) / kParts, (index + 1.0) / kParts);
        const double level = street.lift(part.start.station);
        const auto joins = [&](const StreetPoint& other) {
            const bool is_same_kind = street.is_walkway() || !other.street->is_walkway();
            return other.street != &street && is_same_kind && other.is_abreast() &&
                   std::abs(other.lift() - level) < kSameLevel;
        };
        return std::ranges::any_of(std::array{inner, outer}, [&](double offset) {
            return site.streets.any_at(between(part.start.at(offset), part.end.at(offset)), 0, joins);
        });
    };
    std::vector<std::pair<DeckSpan, bool>> pieces;
    bool was_open = is_open(0);
    for (int first = 0, next = 1; next <= kParts; ++next) {
        if (next < kParts && is_open(next) == was_open) continue;
        pieces.emplace_back(span.part(double(first) / kParts, double(next) / kParts), was_open);
        first = next;
        was_open = !was_open;
    }
    return pieces;
}

void add_deck_corners(const Tile& tile, const Street& street, Shape& shape) {
    for (const std::vector<Metres3>& fan : street.deck_corners) {
        const Point hub{fan[0].x, fan[0].z};
        if (!contains(tile.bounds, hub)) continue;
        const double ground = tile.site.terrain.height(hub) - kPaintLevel;
        const auto at = [&](Metres3 point) { return shape.local({point.x, point.z}, ground + point.y); };
        for (std::size_t end = 2; end < fan.size(); ++end)
            shape.add_flat({at(fan[0]), at(fan[end - 1]), at(fan[end])}, {asphalt_of(street), kAsphalt});
    }
}

}  // namespace sprawl::city
