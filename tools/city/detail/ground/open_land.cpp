// What covers the land between the buildings and the streets, each on its own cell of a grid.
#include <sprawl/city/detail/ground/ground_plan.h>

namespace sprawl::city {
namespace {

void for_each_cell(const Bounds& bounds, double size, auto&& visit) {
    for (double z = (std::floor(bounds.min.z / size) + 0.5) * size; z < bounds.max.z; z += size) {
        for (double x = (std::floor(bounds.min.x / size) + 0.5) * size; x < bounds.max.x; x += size) {
            Random random(seed_of(Point{x, z}));
            if (contains(bounds, {x, z})) visit(Point{x, z}, random);
        }
    }
}

/// How much of a kind of land has clumps of plants, and the shares of those that are bushes and flowers.
struct Undergrowth {
    double clumps = 0;
    double bushes = 0;
    double flowers = 0;
};

Undergrowth undergrowth_of(Cover cover) {
    switch (cover) {
        case Cover::meadow:
            return {0.4, 0.06, 0.15};
        case Cover::garden:
            return {0.48, 0.22, 0.2};
        case Cover::park:
            return {0.75, 0.14, 0.22};
        case Cover::lawn:
            return {0.3, 0, 0.3};
        case Cover::wood:
            return {0.8, 0.4, 0.04};
        default:
            return {};
    }
}

void sow(Tile& tile, const GroundPlan& plan) {
    constexpr double kCell = 4, kStep = 0.25, kColony = 24;
    const double greenery = tile.site.greenery();
    for_each_cell(tile.bounds, kCell, [&](Point middle, Random& random) {
        const Undergrowth growth = undergrowth_of(plan.use_at(middle).cover);
        if (!random.chance(growth.clumps * greenery * greenery)) return;
        const double roll = random.unit();
        const Family family = roll < growth.bushes                    ? Family::bush
                              : roll < growth.bushes + growth.flowers ? Family::flowers
                                                                      : Family::tuft;
        // Neighbouring clumps are of one species, so that the cook can join them into one node.
        const Prop plant = Random(mix(seed_of(middle, kColony), std::uint64_t(family))).pick(tile.props[family]);
        // Each plant is a short step on from the last, so none stand in one spot.
        const int stride = family == Family::bush ? 4 : 2;
        Point place = middle - Point{random.whole(2, 7) * kStep, random.whole(-5, 5) * kStep};
        for (int count = family == Family::bush ? random.whole(1, 3) : random.whole(4, 9); count > 0; --count) {
            if (const auto y = plan.soil(place, family == Family::bush ? 0.5 : 0)) tile.plant(plant, place, *y, random);
            place = place + Point{random.whole(stride - 1, stride) * kStep, random.whole(-3, 3) * kStep};
        }
    });
}

/// Blades all over the mown grass, as far as whole patches fit.
void lay_turf(Tile& tile, const GroundPlan& plan) {
    constexpr double kCell = 4;
    if (tile.site.greenery() == 0) return;
    for_each_cell(tile.bounds, kCell, [&](Point middle, Random& random) {
        const Cover cover = plan.use_at(middle).cover;
        if ((cover != Cover::park && cover != Cover::lawn) || !tile.site.terrain.is_level(around(middle, kTurfRadius)))
            return;
        const auto y = plan.soil(middle, kTurfRadius);
        if (!y || !std::ranges::all_of(corners(around(middle, 0.8 * kTurfRadius)),
                                       [&](Point corner) { return is_grass(plan.use_at(corner).cover); }))
            return;
        tile.place(tile.props[Family::turf][0], {middle, *y, heading(random.whole(0, 3) * kTurn / 4)});
    });
}

/// Puts things square to the nearest street, where their whole footprint is on one kind of land.
class Lot {
public:
    Lot(Tile& tile, const GroundPlan& plan, Point middle, Cover cover)
        : tile_(tile), plan_(plan), middle_(middle), cover_(cover) {
        constexpr double kFarthestStreet = 64;
        const std::optional<StreetPoint> street = tile.site.streets.nearest(middle, kFarthestStreet);
        if (street) axis_ = street->street->path.at(street->station).forward();
    }

    void put(const Pick& thing, Point offset = {}, int stacked = 1) const {
        const float3 size = min(tile_.props.facts(thing.prop).size, float3(6.2f));
        const Box footprint{middle_ + axis_ * offset.x + right_of(axis_) * offset.z, axis_, size.x / 2, size.z / 2};
        double lowest = kInfinity;
        for (const Point corner :
             {footprint.at(-1, -1), footprint.at(1, 1), footprint.at(-1, 1), footprint.at(1, -1)}) {
            if (plan_.use_at(corner).cover != cover_ || tile_.site.is_built_on(corner, 0.75)) return;
            lowest = std::min(lowest, tile_.site.terrain.height(corner));
        }
        if (tile_.site.is_built_on(footprint.centre, 0)) return;
        for (int layer = 0; layer < stacked; ++layer)
            tile_.place(thing, {footprint.centre, lowest + layer * kContainerHeight, right_of(axis_)});
    }

private:
    Tile& tile_;
    const GroundPlan& plan_;
    Point middle_;
    Cover cover_;
    Point axis_{1, 0};
};

void stock_yard(const Tile& tile, const Lot& lot, Random& random) {
    const double roll = random.unit();
    if (roll < 0.008) return lot.put(tile.pick(Family::crane, random));
    if (roll < 0.3) return lot.put(tile.pick(Family::yard_plant, random));
    if (roll < 0.65) {
        for (const double side : {-1.3, 1.3}) {
            const Pick container = tile.pick(Family::container, random);
            lot.put(container, {0, side}, random.whole(1, 3));
        }
        return;
    }
    const Pick goods = tile.pick(Family::yard_goods, random);
    for (const double across : {-1.5, 0.0, 1.5}) {
        for (const double along : {-1.5, 0.0, 1.5}) {
            if (random.chance(0.7)) lot.put(goods, {along, across});
        }
    }
}

}  // namespace

void fill_open_land(Tile& tile, const GroundPlan& plan) {
    constexpr double kLotSize = 7;
    sow(tile, plan);
    lay_turf(tile, plan);
    for_each_cell(tile.bounds, kLotSize, [&](Point middle, Random& random) {
        const Cover cover = plan.use_at(middle).cover;
        const double share = cover == Cover::yard                             ? 0.7 * tile.site.greenery()
                             : cover == Cover::plaza || cover == Cover::paved ? 0.5 * tile.site.dressing(middle)
                                                                              : 0;
        // Squares are furnished well clear of the walls, where shops have their own things and their doors.
        if (!random.chance(share) || tile.site.is_built_on(middle, cover == Cover::yard ? 0 : 4.5)) return;
        const Lot lot(tile, plan, middle, cover);
        if (cover == Cover::yard) return stock_yard(tile, lot, random);
        const Pick seat = tile.pick(random.chance(0.6) ? Family::cafe_table : Family::street_seat, random);
        for (const double across : {-1.25, 1.25}) lot.put(seat, {0, across});
    });
}

}  // namespace sprawl::city
