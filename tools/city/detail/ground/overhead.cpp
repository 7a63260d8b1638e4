#include <sprawl/city/detail/ground/overhead.h>

namespace sprawl::city {
namespace {

/// The first wall over `height` tall on the way out from a point.
std::optional<Point> wall_from(const Site& site, Point start, Point way, double reach, double height) {
    constexpr double kStep = 0.5;
    for (double gone = 0; gone < reach; gone += kStep) {
        const Point place = start + way * gone;
        if (site.is_built_on(place, 0))
            return site.built_height(place, nullptr) > height ? std::optional(place) : std::nullopt;
    }
    return {};
}

/// Where a pole would stand on the right of those who drive towards one end, `reach` from it. It faces them.
std::optional<Placement> beside_traffic(const Street& street, std::size_t end, double reach) {
    if (end == 0 && street.road->one_way) return {};
    const Section cut = street.path.at(street.from_end(end, reach));
    const double side = end == 1 ? 1 : -1;
    return Placement{cut.at(side * (street.half_width + (street.is_deck() ? 0.2 : 0.6))), 0, cut.forward() * -side};
}

/// The same, if it is in this tile and there is ground for it.
std::optional<Placement> facing_traffic(const Tile& tile, const GroundPlan& plan, const Street& street, std::size_t end,
                                        double reach) {
    const std::optional<Placement> pole = beside_traffic(street, end, reach);
    if (!pole || !contains(tile.bounds, pole->position)) return {};
    const std::optional<double> y = kerb_footing(tile, plan, street, street.from_end(end, reach), pole->position);
    return y ? std::optional(Placement{pole->position, *y, pole->facing}) : std::nullopt;
}

/// In a living city, its real state is laid over this one.
void add_signal(Tile& tile, const Placement& pole) {
    const bool is_red = std::abs(pole.facing.x) > std::abs(pole.facing.z);
    tile.place(is_red ? Prop::signal_red : Prop::signal_green, pole);
}

}  // namespace

std::optional<double> kerb_footing(const Tile& tile, const GroundPlan& plan, const Street& street, double station,
                                   Point place) {
    const Site& site = tile.site;
    if (street.is_deck() && !site.streets.nearest(place, 0.1) && !site.is_built_on(place, 0.4))
        return deck_y(site.terrain, street, station);
    return plan.footing(place, 0.4);
}

void add_street_lamp(Tile& tile, const Street& street, Point place, double y, Point facing) {
    const Style& style = tile.site.style;
    Random road(mix(seed_of(*street.road), seed_of("lamps")));
    const Rgb colour = road.pick(street.urban ? style.palette.street_lamps : style.palette.suburb_lamps);
    const bool is_main = street.road->road_class <= RoadClass::secondary;
    const Prop lamp = !street.urban || street.is_deck()              ? Prop::street_lamp
                      : road.chance(0.45 * style.signs.light_strips) ? Prop::blade_lamp
                      : road.chance(is_main ? 0.7 : 0.2)             ? Prop::avenue_lamp
                                                                     : Prop::street_lamp;
    // Those of the main roads join the skyline, where they draw its avenues.
    const bool is_landmark = is_main && (street.urban || street.is_deck());
    tile.place(lamp, {.position = place,
                      .y = y,
                      .facing = facing,
                      .streaming_distance = is_landmark               ? kLowRiseDistance
                                            : street.urban || is_main ? kLampLightDistance
                                                                      : 0,
                      .is_skyline = is_landmark});
    const double candela = street.urban ? 2600 - 800 * std::round(tile.site.neon(place)) : is_main ? 3200 : 2200;
    tile.add_downlight(place + facing * kStreetLampHead.out, y + kStreetLampHead.y, colour * candela, 23);
}

void add_park_lamp(Tile& tile, Point place, double y) {
    tile.place(Prop::park_lamp, {.position = place, .y = y, .streaming_distance = kLampLightDistance});
    tile.add_downlight(place, y + kParkLampHead.y, tile.site.style.palette.suburb_lamps[0] * 750, 15);
}

std::optional<Placement> signal_pole(const Site& site, const Street& street, std::size_t end) {
    if (!street.ends[end].signals || !is_end_painted(street, end)) return {};
    const double reach = clear_reach(street, end) - 1;
    std::optional<Placement> pole = beside_traffic(street, end, reach);
    if (!pole || site.streets.nearest(pole->position, 0.1) || site.is_built_on(pole->position, 0.4) ||
        site.streets.is_under_walkway(pole->position, 0.8) || !contains(site.description.bounds, pole->position))
        return {};
    pole->y = kKerbHeight + (street.is_deck() ? deck_y(site.terrain, street, street.from_end(end, reach))
                                              : site.terrain.height(pole->position));
    return pole;
}

void add_signals_and_signs(Tile& tile, const GroundPlan& plan, const Street& street) {
    constexpr double kShortestForSigns = 70, kSignSpacing = 260;
    const double length = street.path.length();
    for (const std::size_t end : {0, 1}) {
        if (const auto pole = signal_pole(tile.site, street, end); pole && contains(tile.bounds, pole->position))
            add_signal(tile, *pole);
        if (street.road->road_class > RoadClass::secondary || length < kShortestForSigns || street.half_width < 6)
            continue;
        for (double reach = clear_reach(street, end) + 22; reach < length - 25; reach += kSignSpacing) {
            const auto pole = facing_traffic(tile, plan, street, end, reach);
            if (!pole) continue;
            Random random(seed_of(pole->position));
            if (!random.chance(street.urban || street.is_deck() ? 0.4 : 0.1)) continue;
            tile.place(random.chance(0.15 + 0.4 * tile.site.style.signs.light_strips) ? Prop::message_board
                                                                                      : Prop::direction_signs,
                       *pole);
        }
    }
}

void hang_across(Tile& tile, const Street& street, const Section& cut, Random& random) {
    constexpr Rgb kLanterns[] = {{1, 0.08f, 0.03f}, {1, 0.08f, 0.03f}, {1, 0.5f, 0.15f}}, kBulbs{1, 0.6f, 0.28f};
    const Site& site = tile.site;
    const double neon = site.neon(cut.position), height = random.range(8, 13);
    if (!random.chance(0.1 * site.greenery() + 1.1 * neon * site.style.signs.light_strips)) return;
    const Point right = direction({}, cut.right + cut.forward() * random.spread(0.25));
    const double kerb = street.half_width + 2, reach = street.pavement + 3;
    const auto first = wall_from(site, cut.position + right * kerb, right, reach, height + 2),
               last = wall_from(site, cut.position - right * kerb, -right, reach, height + 2);
    if (!first || !last) return;
    Placement span{between(*first, *last), site.terrain.height(cut.position) + height, right_of(right),
                   stretch(rounded(distance(*first, *last) / kModelSpan, 1.0 / 64), 1, 1)};
    if (street.road->road_class < RoadClass::secondary || !random.chance(0.45 * neon))
        return tile.place(Prop::cables, span);
    const bool has_bulbs = random.chance(0.4);
    span.tint = has_bulbs ? kBulbs : random.pick(kLanterns);
    tile.add_glow(span.position, span.y - 2, span.tint * 260, 14);
    tile.place(has_bulbs ? Prop::festoon : Prop::lanterns, span);
}

void raise_scaffold(Tile& tile, const GroundPlan& plan, Point kerb, Point facing, double width) {
    constexpr double kTallerThan = 13, kKerbside = 1.5, kReach = 4;
    const double nearest = kKerbside + kScaffoldDepth;
    const auto wall = wall_from(tile.site, kerb - facing * (nearest - 0.5), -facing, kReach, kTallerThan);
    if (!wall || !contains(tile.bounds, kerb) || distance(*wall, kerb) < nearest) return;
    const std::optional<double> y = plan.footing(*wall + facing * kScaffoldDepth, 0.5);
    if (!y) return;
    tile.place(Prop::scaffold, {*wall + facing * 0.2, *y, facing, stretch(width / kScaffoldBay, 1, 1)});
    tile.add_glow(*wall + facing * (kScaffoldDepth / 2), *y + 2.8, Rgb{0.85f, 0.95f, 1} * 40, 6);
}

}  // namespace sprawl::city
