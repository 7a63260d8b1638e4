#include <sprawl/city/detail/ground/span.h>
#include <sprawl/city/detail/materials.h>

namespace sprawl::city {
namespace {

/// The strip of light along a deck's side, in a neon city.
std::optional<Paint> strip_of(const Tile& tile, const Street& street) {
    if (tile.site.style.signs.light_strips <= 0.5 || !(street.has_cars() || street.urban)) return {};
    return Paint{material::light_strip, street.has_cars()     ? Rgb{0.05f, 0.45f, 1}
                                        : street.is_walkway() ? Rgb{1, 0.5f, 0.15f}
                                                              : Rgb{1, 0.05f, 0.3f}};
}

double depth_of(const Street& street) { return street.is_walkway() ? kDeckDepth / 2 : kDeckDepth; }

void add_far_span(const Tile& tile, const Street& street, const DeckSpan& span, Shape& shape) {
    const double edge = street.half_width + street.pavement;
    span.draw(shape, 1, {{edge, 0}, {-edge, 0}},
              {street.has_cars() ? material::lit_road : material::matte, street.is_walkway() ? kPavement : kAsphalt});
    for (const double side : {-1.0, 1.0}) {
        span.draw(shape, side, {{edge, -0.75}, {edge, 1}}, {material::cloth, kDeckConcrete});
        if (const auto strip = strip_of(tile, street))
            span.draw(shape, side, {{edge + 0.4, -0.2}, {edge + 0.4, 0.1}}, *strip);
    }
}

void add_rim(Tile& tile, const Street& street, const DeckSpan& span, double side, Shape& shape) {
    constexpr double kBarrierHeight = 1;
    const Paint concrete{material::wall(format::Finish::concrete), kDeckConcrete}, walk{material::matte, kPavement};
    const Paint steel{material::painted_metal, {0.06f, 0.1f, 0.1f}};
    const double kerb = street.half_width, edge = kerb + street.pavement, outside = edge + kBarrier;
    const double level = street.pavement > 0 ? kKerbHeight : 0;
    const double depth = depth_of(street);
    span.draw(shape, side, {{outside, -0.4}, {outside, kBarrierHeight}, {edge, kBarrierHeight}, {edge, level}},
              concrete);
    const Point first = span.start.at(side * (edge + kBarrier / 2)), last = span.end.at(side * (edge + kBarrier / 2));
    tile.place(Prop::deck_rail, {.position = between(first, last),
                                 .y = (span.start_y + span.end_y) / 2 + (street.is_walkway() ? 0.7 : kBarrierHeight),
                                 .facing = direction(first, last),
                                 .scale = stretch(1, 1, distance(first, last) / kDeckRailLength),
                                 .climb = (span.end_y - span.start_y) / std::max(distance(first, last), 0.01)});
    // A steel girder.
    if (!street.is_walkway())
        span.draw(shape, side,
                  {{outside - 0.9, -0.5},
                   {outside - 0.9, -depth - 0.1},
                   {outside - 0.4, -depth - 0.1},
                   {outside - 0.6, -0.4}},
                  steel);
    if (level > 0) span.draw(shape, side, {{edge, level}, {kerb, level}, {kerb, 0}}, walk);
    if (const auto strip = strip_of(tile, street))
        span.draw(shape, side, {{outside + 0.03, -0.2}, {outside + 0.03, street.is_walkway() ? -0.14 : 0.1}}, *strip);
}

void add_span(Tile& tile, const Street& street, const DeckSpan& span, Shape& shape) {
    const Paint concrete{material::wall(format::Finish::concrete), kDeckConcrete};
    const Paint surface = street.is_walkway() ? Paint{material::matte, kPavement} : Paint{asphalt_of(street), kAsphalt};
    const double kerb = street.half_width, outside = kerb + street.pavement + kBarrier, depth = depth_of(street);
    span.draw(shape, 1, {{kerb, 0}, {-kerb, 0}}, surface);
    span.draw(shape, 1, {{-kerb * 0.7, -depth}, {kerb * 0.7, -depth}}, concrete);
    for (const double side : {-1.0, 1.0}) {
        span.draw(shape, side, {{kerb * 0.7, -depth}, {outside, -0.4}}, concrete);
        for (const auto& [piece, is_open] : part_at_openings(tile.site, street, span, kerb * side, outside * side)) {
            if (is_open)
                piece.draw(shape, side, {{outside, -0.4}, {outside, -kPaintLevel}, {kerb, -kPaintLevel}}, surface);
            if (!is_open) add_rim(tile, street, piece, side, shape);
        }
    }
}

/// Spreads from a pier to `reach` on each side, under the whole deck.
void add_pier_head(const Box& pier, double reach, double top, Paint paint, Shape& shape) {
    const double root = pier.half_width;
    shape.add_moulding(std::array{pier.at(-1.15, 0), pier.at(1.15, 0)}, false,
                       {{-root, top - 2.4},
                        {root, top - 2.4},
                        {reach, top - 1},
                        {reach, top},
                        {-reach, top},
                        {-reach, top - 1},
                        {-root, top - 2.4}},
                       paint);
}

/// One broad pier under the deck or, over a road, a beam between two columns that stand clear of it.
void add_pier(const Tile& tile, const Street& street, const Section& cut, double top, Shape& shape) {
    constexpr double kColumn = 0.45, kWidestPortal = 14, kBeamDepth = 1.5;
    const Paint concrete{material::wall(format::Finish::concrete), kDeckConcrete};
    const auto is_in_lane = [&](Point point) {
        return tile.site.streets.any_at(point, 0.3, [&](const StreetPoint& other) {
            const double level = street.lift(cut.station);
            return !other.street->is_walkway() && !other.street->road->tunnel && other.lift() < level - kSameLevel;
        });
    };
    const auto is_clear = [&](const Box& plan) {
        return !is_in_lane(plan.centre) && std::ranges::none_of(plan.corners(), is_in_lane);
    };
    const double foot = tile.site.terrain.height(cut.position) - kWaterDepth;
    const auto raise = [&](const Box& plan) {
        shape.add_moulding(plan.corners(), true, {{0, foot}, {0, top}}, concrete);
    };
    const Point forward = direction({}, cut.forward());
    if (top < foot + 2) return;
    if (const Box pier{cut.position, forward, street.is_walkway() ? 0.25 : 0.8, street.half_width * 0.55};
        is_clear(pier)) {
        raise(pier);
        if (street.has_cars() && top > foot + 5)
            add_pier_head(pier, street.half_width + street.pavement, top, concrete, shape);
        return;
    }

    std::vector<Box> columns;
    for (const double side : {-1.0, 1.0}) {
        double reach = street.half_width;
        const auto column = [&] { return Box{cut.at(side * reach), forward, kColumn, kColumn}; };
        while (reach < kWidestPortal && !is_clear(column())) reach += kColumn;
        if (reach >= kWidestPortal || tile.site.is_built_on(column().centre, kColumn)) return;
        columns.push_back(column());
    }
    std::ranges::for_each(columns, raise);
    const Point overhang = right_of(forward) * (2 * kColumn);
    const double half = 1.25 * kColumn, y = top + 0.1;
    shape.add_moulding(std::array{columns[0].centre - overhang, columns[1].centre + overhang}, false,
                       {{-half, y}, {-half, y - kBeamDepth}, {half, y - kBeamDepth}, {half, y}, {-half, y}}, concrete);
}

constexpr double kStayReach = 85;

/// Two masts that lean out from a motorway over water, with a fan of stays to each side of them.
void add_pylon(Tile& tile, const Street& street, const Section& cut, Shape& shape, Shape& far) {
    constexpr double kHeight = 46, kLean = 5, kStayPitch = 13;
    constexpr int kStays = 6;
    const Terrain& terrain = tile.site.terrain;
    const double deck = deck_y(terrain, street, cut.station), edge = street.half_width + 0.2;
    const Paint concrete{material::wall(format::Finish::plaster), grey(0.55f)};
    const bool glows = strip_of(tile, street).has_value();
    for (const double side : {-1.0, 1.0}) {
        const float3 foot = shape.local(cut.at(side * (edge + 0.6)), terrain.height(cut.position) - 2 * kWaterDepth);
        const float3 top = shape.local(cut.at(side * (edge + kLean)), deck + kHeight);
        for (Shape* level : {&shape, &far}) {
            level->add_tube(foot, top, 1.7f, 0.7f, level == &far ? 4 : 8, concrete);
            level->add_turned(top, {{0.7, 0}, {0, 1.5}}, 4, {material::neon, {1, 0.03f, 0.02f}});
            for (int stay = -kStays; stay <= kStays; stay += level == &far ? 2 : 1) {
                const double station = cut.station + stay * kStayPitch;
                if (stay == 0) continue;
                level->add_tube(
                    shape.local(street.path.at(station).at(side * edge), deck_y(terrain, street, station) + 1),
                    lerp(foot, top, 0.72f + 0.26f * float(std::abs(stay)) / kStays), 0.16f, 0.16f, 3,
                    glows ? Paint{material::light_box, {0.12f, 0.17f, 0.22f}} : Paint{material::matte, grey(0.55f)});
            }
        }
        tile.add_floodlight(cut.at(side * (edge - 2)), deck + 1.5, Rgb{0.8f, 0.88f, 1} * 9000, kHeight, 3000);
    }
}

/// Whether a pylon's stays would have a level deck to hold, and open water under them.
bool suits_pylon(const Tile& tile, const GroundPlan& plan, const Street& street, const Section& cut) {
    if (street.road->road_class != RoadClass::motorway || cut.station < kStayReach ||
        cut.station > street.path.length() - kStayReach)
        return false;
    const double level = street.lifts.empty() ? street.deck_height : std::ranges::max(street.lifts) - kPaintLevel;
    return street.lift(cut.station - kStayReach) > level && street.lift(cut.station + kStayReach) > level &&
           plan.use_at(cut.position).cover == Cover::water &&
           !tile.site.streets.nearest(cut.position, street.half_width + 8, &street);
}

}  // namespace

void build_bridges(Tile& tile, const GroundPlan& plan) {
    for (const Street* street : tile.site.streets.near(tile.bounds)) {
        if (!street->is_deck() || street->is_sunken()) continue;
        const std::size_t spans_per_pier = street->is_walkway() ? 2 : 4;
        Shape shape(tile.bounds.min), far(tile.bounds.min);
        const std::vector<Section> cuts = street->path.sections(0, street->path.length(), kDeckStep);
        for (std::size_t index = 1; index < cuts.size(); ++index) {
            const Section &start = cuts[index - 1], &end = cuts[index];
            if (!contains(tile.bounds, between(start.position, end.position))) continue;
            const auto span_to = [&](const Section& last) {
                return DeckSpan{start, last, deck_y(tile.site.terrain, *street, start.station),
                                deck_y(tile.site.terrain, *street, last.station)};
            };
            const DeckSpan span = span_to(end);
            add_span(tile, *street, span, shape);
            const std::size_t far_step = street->is_walkway() ? 1 : spans_per_pier;
            if ((index - 1) % far_step == 0)
                add_far_span(tile, *street, span_to(cuts[std::min(index - 1 + far_step, cuts.size() - 1)]), far);
            constexpr std::size_t kSpansPerPylon = 44;
            if (index % kSpansPerPylon == kSpansPerPylon / 2 && suits_pylon(tile, plan, *street, end))
                add_pylon(tile, *street, end, shape, far);
            const std::size_t pylon = index - index % kSpansPerPylon + kSpansPerPylon / 2;
            const bool is_stayed = pylon < cuts.size() && std::abs(cuts[pylon].station - end.station) < kStayReach &&
                                   suits_pylon(tile, plan, *street, cuts[pylon]);
            if (index % spans_per_pier != spans_per_pier / 2 || is_stayed) continue;
            Shape pier(tile.bounds.min);
            add_pier(tile, *street, end, span.end_y - depth_of(*street) / 2, pier);
            shape.append(pier);
            far.append(pier);
        }
        add_deck_corners(tile, *street, shape);
        std::vector<PropShelf::Level> levels;
        if (!far.empty()) levels.push_back({std::move(far), kFineProxyError});
        tile.add_mesh(std::move(shape),
                      road_node(*street->road, street->is_walkway() ? kLowRiseDistance : kSkylineDistance),
                      std::move(levels));
    }
}

}  // namespace sprawl::city
