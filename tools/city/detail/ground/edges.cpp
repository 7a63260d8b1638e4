// The small things along kerbs and shores.
#include <sprawl/city/detail/ground/overhead.h>

namespace sprawl::city {
namespace {

/// A bridge may be so low at a shore that whatever stood under it would show through.
bool is_bridged(const Tile& tile, Point place) {
    constexpr double kRim = 3;
    return tile.site.streets.any_at(place, kRim, [](const StreetPoint& found) {
        return found.street->is_deck() && !found.street->road->tunnel &&
               found.gap < found.street->pavement + 2 * kBarrier;
    });
}

/// Water lies to the right.
void line_quay(Tile& tile, Point from, Point to) {
    constexpr double kBerth = 11;
    Random random(seed_of(from));
    const double size = distance(from, to);
    const Point along = direction(from, to), out = right_of(along);
    const auto put = [&](const Pick& thing, Point place, double level, float3 scale) {
        if (!tile.site.is_built_on(place, 0.3) && !is_bridged(tile, place))
            tile.place(thing, {place, tile.site.terrain.height(place) + level, out, scale});
    };
    const int rails = int(std::round(size / kRowPitch));
    const Pick rail = tile.pick(Family::quay_rail, random);
    for (int index = 0; index < rails; ++index)
        put(rail, between(from, to, (index + 0.5) / rails) - out * 0.15, 0, stretch(size / rails / kRowPitch, 1, 1));
    for (double station = kBerth / 2; station < size - kBerth / 2; station += kBerth) {
        const Point place = from + along * station - out * 0.55;
        const bool has_lamp = int(station / kBerth) % 2 == 0 && !tile.site.streets.nearest(place, 3) &&
                              !tile.site.is_built_on(place, 1) && !is_bridged(tile, place);
        if (has_lamp) add_park_lamp(tile, place, tile.site.terrain.height(place));
        if (!has_lamp) put(tile.pick(Family::quay_thing, random), place, 0, float3(1.0f));
    }
}

void moor_boats(Tile& tile, const Face& water, Point from, Point to) {
    constexpr double kBerth = 10, kOffshore = 1.7;
    Random random(seed_of(to));
    const Point along = direction(from, to), out = right_of(along);
    for (double station = kBerth / 2; station < distance(from, to) - kBerth / 2; station += kBerth) {
        const Point place = from + along * station + out * kOffshore;
        const bool is_afloat = contains(water.polygon, place + out * 6) && !tile.site.streets.nearest(place, 6);
        if (is_afloat && random.chance(0.3 * tile.site.greenery()))
            tile.place(tile.pick(Family::boat, random), {place, tile.site.terrain.height(place) - kWaterDepth, out});
    }
}

void line_bank(Tile& tile, const Face& water, Point from, Point to) {
    Random random(seed_of(from));
    const Point along = direction(from, to);
    const Prop reeds = random.pick(tile.props[Family::reeds]);
    for (double station = 0.25; station < distance(from, to); station += 0.5) {
        const Point place = from + along * station + right_of(along) * random.range(0.3, 2);
        if (noise(place, 12, seed_of("reeds")) < 0.7 * tile.site.greenery() && contains(water.polygon, place) &&
            !is_bridged(tile, place))
            tile.plant(reeds, place, tile.site.terrain.height(place) - kWaterDepth, random);
    }
}

}  // namespace

void line_shores(Tile& tile, std::span<const Face> faces) {
    if (tile.site.greenery() == 0) return;
    for (const Face& face : faces) {
        if (face.use.cover != Cover::water) continue;
        const Use* beyond = face.beyond.data();
        for_each_edge(face.polygon, [&](Point to, Point from) {
            const Cover land = beyond++->cover;
            // Water that reaches the bounds flows on.
            if (!contains(grown(tile.site.description.bounds, -kPlanStep), between(from, to))) return;
            if (is_grass(land)) line_bank(tile, face, from, to);
            if (land != Cover::path && land != Cover::plaza && land != Cover::paved) return;
            line_quay(tile, from, to);
            moor_boats(tile, face, from, to);
        });
    }
}

void dress_kerb(Tile& tile, const GroundPlan& plan, const Street& street, Point kerb, Point facing) {
    if (!contains(tile.bounds, kerb)) return;
    Random random(mix(seed_of(kerb), seed_of("kerb")));
    const double level = tile.site.dressing(kerb);
    if (!random.chance(street.urban ? 1.6 * std::sqrt(level) : 0.08 * level)) return;
    const Point along = right_of(facing);
    const auto put = [&](const Pick& thing, double sideways, double from_kerb, Point turned) {
        const Point place = kerb + along * sideways - facing * from_kerb;
        if (const auto y = plan.footing(place, 0.35)) tile.place(thing, {place, *y, turned});
    };
    const double roll = street.urban ? random.unit() : 1;
    const Point stand = kerb - facing * 1.5;
    if (roll < 0.045 && street.pavement >= 5 && plan.footing(stand, 2.6)) {
        put(tile.pick(Family::stall, random), 0, 1.5, random.chance(0.5) ? facing : -facing);
        tile.add_glow(stand, tile.site.terrain.height(stand) + 3, Rgb{1, 0.75f, 0.5f} * 45, 7);
    } else if (roll < 0.33) {
        // One kind of row serves a stretch of street.
        Random stretch_of_street(seed_of(kerb, 24));
        const Pick row = tile.pick(Family::kerb_row, stretch_of_street);
        for (const double side : {-0.5, 0.5}) put(row, side * kRowPitch, 0.55, facing);
    } else if (roll < 0.45) {
        put(tile.pick(Family::street_seat, random), 0, 1.25, -facing);
    } else if (roll < 0.55) {
        put(tile.pick(Family::rubbish_heap, random), 0, 0.8, facing);
    } else if (roll < 0.63) {
        for (const double sideways : {-0.9, 0.8}) put(tile.pick(Family::refuse, random), sideways, 0.75, facing);
    } else {
        put(tile.pick(Family::kerb_thing, random), -0.875, 0.65, -facing);
        if (street.urban) put(tile.pick(Family::kerb_thing, random), 0.875, 0.65, along);
    }
    if (!street.urban || !tile.site.terrain.is_level(around(kerb, 4))) return;
    if (random.chance(0.35)) {
        const Pick cover = tile.pick(Family::cover, random);
        const double sideways = random.spread(1.5), from_kerb = random.range(1.9, 2.8);
        put(cover, sideways, from_kerb, facing);
    }
    const Point gutter = kerb + facing * 0.25;
    if (random.chance(tile.site.style.grime)) {
        const Pick litter = tile.pick(Family::litter, random);
        put(litter, 0, random.range(0.6, street.pavement - 1), facing);
    }
    if (random.chance(0.7 * tile.site.style.grime))
        tile.place(tile.pick(Family::litter, random), {gutter, tile.site.terrain.height(gutter), facing});
    if (random.chance(0.2))
        tile.place(tile.props[Family::cover][0], {gutter, tile.site.terrain.height(gutter) + kPaintLevel, facing});
}

}  // namespace sprawl::city
