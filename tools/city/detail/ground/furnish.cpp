#include <sprawl/city/detail/geometry/random.h>
#include <sprawl/city/detail/ground/overhead.h>

namespace sprawl::city {
namespace {

/// Decides what may stand where, and puts it there.
class Furnisher {
public:
    Furnisher(Tile& tile, const GroundPlan& plan) : tile_(tile), site_(tile.site), plan_(plan) {}

    void add_mapped(const Feature& feature) {
        // Widths are often guessed, so what the map puts just inside a kerb belongs on the pavement.
        constexpr double kFromKerb = 0.75;
        if (!contains(tile_.bounds, feature.position)) return;
        Point place = feature.position, facing{0, 1};
        const std::optional<StreetPoint> street = site_.streets.nearest(place, 6);
        if (street) facing = direction(place, street->position);
        if (street && street->gap < kFromKerb) place = place - facing * std::min(kFromKerb - street->gap, 4.0);
        const std::optional<double> y = plan_.footing(place, 0.3);
        if (!y) return;
        switch (feature.kind) {
            case FeatureKind::tree:
                return plant(place, *y, street ? kStreetTrees : kParkTrees, street.has_value(),
                             feature.height > 1 && feature.height < 60 ? feature.height : 0, street ? 8.5 : 13);
            case FeatureKind::lamp:
                return street ? add_street_lamp(tile_, *street->street, place, *y, facing)
                              : add_park_lamp(tile_, place, *y);
            case FeatureKind::hydrant:
                return tile_.place(Prop::hydrant, {place, *y, facing});
            case FeatureKind::bench:
                return tile_.place(Prop::bench, {place, *y, facing});
            case FeatureKind::bin:
                return tile_.place(Prop::bin, {place, *y, facing});
            default:
                return;
        }
    }

    void line_street(const Street& street) {
        const RoadClass rank = street.road->road_class;
        if (rank == RoadClass::footway || rank == RoadClass::pedestrian) return line_path(street);
        if (rank >= RoadClass::service || street.is_sunken()) return;
        for (const double side : {-1.0, 1.0}) line_kerb(street, side);
        if (street.urban && !street.is_deck()) add_over_and_under(street);
        add_signals_and_signs(tile_, plan_, street);
        for (const std::size_t end : {0, 1}) {
            if (street.urban && !street.is_deck() && street.ends[end].zebra) mark_crossing(street, end);
        }
    }

    /// Trees in woods, parks and gardens, and cars in car parks, each at its own place on a grid.
    void scatter() {
        constexpr double kCell = 8;
        const Bounds& bounds = tile_.bounds;
        for (double z = std::floor(bounds.min.z / kCell) * kCell; z < bounds.max.z; z += kCell) {
            for (double x = std::floor(bounds.min.x / kCell) * kCell; x < bounds.max.x; x += kCell) {
                Random random(seed_of(Point{x, z}));
                const Point place = Point{x, z} + Point{random.range(0.1, 0.9), random.range(0.1, 0.9)} * kCell;
                Cover cover = plan_.use_at(place).cover;
                if (cover == Cover::meadow && site_.density.is_settled(place)) cover = Cover::garden;
                const double grove = ramp(0.35, 0.75, noise(place, 45, seed_of("groves")));
                const double share = cover == Cover::wood     ? 0.85
                                     : cover == Cover::park   ? 0.08 + 0.5 * grove
                                     : cover == Cover::garden ? 0.14 + 0.4 * grove
                                                              : 0;
                if (!random.chance(share * site_.style.streets.trees) ||
                    site_.has_feature(FeatureKind::tree, place, 1.5 * kCell))
                    continue;
                if (!contains(grown(site_.description.bounds, -kCell / 2), place)) continue;
                const std::optional<double> y = own_footing(place, 2.5);
                if (y) plant(place, *y, kParkTrees, false, 0, cover == Cover::garden ? 9 : 14);
            }
        }
    }

private:
    static constexpr std::array kStreetTreeList{Prop::plane_tree, Prop::lime_tree, Prop::locust_tree};
    static constexpr std::array kParkTreeList{Prop::plane_tree, Prop::lime_tree, Prop::lime_tree, Prop::locust_tree,
                                              Prop::oak,        Prop::oak,       Prop::oak,       Prop::birch,
                                              Prop::plane_tree, Prop::poplar,    Prop::conifer};
    static constexpr std::span<const Prop> kStreetTrees = kStreetTreeList, kParkTrees = kParkTreeList;

    [[nodiscard]] std::optional<double> own_footing(Point place, double clearance) const {
        return contains(tile_.bounds, place) ? plan_.footing(place, clearance) : std::nullopt;
    }

    void plant(Point place, double y, std::span<const Prop> species, bool is_pruned, double height,
               double usual_height) {
        Random random(seed_of(place));
        if (height == 0) height = usual_height * random.range(0.7, 1.25);
        // Beside a street they are pruned clear of the lanes.
        const double spread = is_pruned ? std::clamp(6.2 / height, 0.6, 1.0) : 1;
        const double scale = rounded(height / kTreeHeight, 1.0 / 16),
                     girth = rounded(scale * spread * random.range(0.88, 1.1), 1.0 / 16);
        constexpr Rgb kTints[] = {
            {1, 1, 1}, {0.8f, 0.85f, 0.8f}, {1, 0.9f, 0.65f}, {0.7f, 0.85f, 0.85f}, {0.9f, 1, 0.7f}};
        const Prop tree =
            species.size() > 1 && height < 10 && random.chance(0.04) ? Prop::cherry : random.pick(species);
        tile_.place(tree, {place, y, heading(random.whole(0, 15) * kTurn / 16), stretch(girth, scale, girth),
                           random.pick(kTints), 0, kTreeDistance});
    }

    /// Things stand in slots along the kerb, so that they keep clear of each other.
    void line_kerb(const Street& street, double side) {
        constexpr double kSlot = 4;
        const int slots_per_lamp = street.urban || street.is_deck() ? 7 : 10;
        const double from = clear_reach(street, 0), to = street.path.length() - clear_reach(street, 1);
        const int slots = int((to - from) / kSlot);
        Random random(seed_of(street.path.at(0).at(side) + street.path.at(street.path.length()).position));
        const bool is_planted =
            street.pavement > 0 && random.chance((street.urban ? 0.55 : 0.7) * site_.style.streets.trees);
        const Prop species = random.pick(kStreetTrees);
        const bool has_works = street.urban && !street.is_deck() && !is_planted && slots > 5 &&
                               random.chance(0.25 * std::sqrt(site_.greenery()));
        const int first_scaffold = has_works ? random.whole(0, slots - 5) : slots;
        const int first_lamp = std::min((side < 0 ? 0 : slots_per_lamp / 2), side < 0 ? 0 : slots - 1);
        for (int slot = 0; slot < slots; ++slot) {
            const Section cut = street.path.at(std::lerp(from, to, (slot + 0.5) / slots));
            const Point facing = cut.right * -side;
            const auto at = [&](double from_kerb) { return cut.at(side * (street.half_width + from_kerb)); };
            const int phase = (slot + slots_per_lamp - first_lamp) % slots_per_lamp;
            const double roll = random.unit();
            if (!overlap(around(at(0), 3), tile_.bounds)) continue;
            if (slot >= first_scaffold && slot < first_scaffold + 5)
                raise_scaffold(tile_, plan_, at(0), facing, (to - from) / slots);
            if (phase == 0) {
                if (street.urban || side > 0 || street.half_width > 5)
                    add_kerb_lamp(street, cut.station, at(street.is_deck() ? 0.2 : 0.6), facing);
            } else if (street.is_deck() || street.pavement == 0) {
                continue;
            } else if (is_planted && phase % 3 == 2 && roll < 0.85) {
                const std::optional<double> y = own_footing(at(1.1), 2.2);
                if (!y || site_.has_feature(FeatureKind::tree, at(1.1), 14)) continue;
                plant(at(1.1), *y, std::span(&species, 1), true, 0, street.urban ? 8.5 : 9.5);
                if (street.urban) add_tree_pit(at(1.1), *y, facing);
            } else if (!add_furniture(street, roll, at, facing)) {
                dress_kerb(tile_, plan_, street, at(0), facing);
            }
        }
    }

    void add_tree_pit(Point place, double y, Point facing) {
        tile_.place(Prop::tree_pit, {place, y, facing});
        Random random(mix(seed_of(place), seed_of("pit")));
        if (!random.chance(site_.greenery())) return;
        const Prop plant = random.pick(tile_.props[random.chance(0.5) ? Family::flowers : Family::tuft]);
        for (const Point corner : Box{place, facing, 0.33, 0.33}.corners()) tile_.plant(plant, corner, y, random);
    }

    void add_kerb_lamp(const Street& street, double station, Point place, Point facing) {
        constexpr double kMappedLampReach = 18;
        if (!contains(tile_.bounds, place) || site_.has_feature(FeatureKind::lamp, place, kMappedLampReach)) return;
        if (const auto y = kerb_footing(tile_, plan_, street, station, place))
            add_street_lamp(tile_, street, place, *y, facing);
    }

    bool add_furniture(const Street& street, double roll, auto&& at, Point facing) {
        struct Choice {
            Prop prop;
            double share;
            double from_kerb;
        };
        constexpr Choice kChoices[] = {{Prop::hydrant, 0.025, 0.6},
                                       {Prop::bin, 0.045, 0.7},
                                       {Prop::bench, 0.02, 1.2},
                                       {Prop::bollard, 0.03, 0.5},
                                       {Prop::bus_shelter, 0.012, 1.7}};
        for (const Choice& choice : std::span(kChoices).first(!street.urban                                     ? 1
                                                              : street.road->road_class <= RoadClass::secondary ? 5
                                                                                                                : 4)) {
            if ((roll -= choice.share) > 0) continue;
            const Point place = at(choice.from_kerb);
            const std::optional<double> y = own_footing(place, choice.from_kerb);
            if (y)
                tile_.place(choice.prop,
                            {.position = place,
                             .y = *y,
                             .facing = facing,
                             .seed = choice.prop == Prop::bus_shelter ? std::uint32_t(seed_of(place)) : 0});
            return true;
        }
        return false;
    }

    /// Manholes, and the wires and lanterns that hang from wall to wall.
    void add_over_and_under(const Street& street) {
        constexpr double kSpacing = 13;
        for (double station = clear_reach(street, 0) + kSpacing / 2;
             station < street.path.length() - clear_reach(street, 1); station += kSpacing) {
            const Section cut = street.path.at(station);
            if (!contains(tile_.bounds, cut.position)) continue;
            Random random(seed_of(cut.position));
            const Point manhole =
                cut.at(street.lanes.edge(random.whole(1, street.lanes.lanes)) - street.lanes.lane_width / 3);
            if (random.chance(0.5) && site_.terrain.is_level(around(manhole, 1)))
                tile_.place(Prop::manhole, {manhole, site_.terrain.height(manhole)});
            hang_across(tile_, street, cut, random);
        }
    }

    /// Lamps and benches beside paths in parks.
    void line_path(const Street& path) {
        constexpr double kSpacing = 15;
        if (path.is_deck()) return;
        for (int index = 0; (index + 0.7) * kSpacing < path.path.length(); ++index) {
            const Section cut = path.path.at((index + 0.5) * kSpacing);
            const Point place = cut.at(-path.half_width - 0.6);
            const std::optional<double> y = own_footing(place, 1);
            const bool is_promenade = path.road->road_class == RoadClass::pedestrian;
            if (!y || !(is_promenade || plan_.use_at(place).cover == Cover::park)) continue;
            if (index % 2 == 0 && !site_.has_feature(FeatureKind::lamp, place, 2 * kSpacing))
                add_park_lamp(tile_, place, *y);
            if (index % 4 == 1 && !site_.has_feature(FeatureKind::bench, place, 2 * kSpacing))
                tile_.place(Prop::bench, {place, *y, cut.right});
        }
    }

    /// Studded paving at both kerbs, and a bollard where no signal stands.
    void mark_crossing(const Street& street, std::size_t end) {
        const double middle = street.ends[end].setback + kZebraGap + kZebraWidth / 2;
        const Section cut = street.path.at(street.from_end(end, middle));
        for (const double side : {-1.0, 1.0}) {
            const Point place = cut.at(side * (street.half_width + 0.85)),
                        post = place + cut.forward() * (end == 0 ? 1.5 : -1.5);
            const std::optional<double> y = own_footing(place, 0.4);
            if (!y || !site_.terrain.is_level(around(place, 2))) continue;
            tile_.place(Prop::tactile_paving, {place, *y, cut.right});
            if (side * (end == 0 ? 1 : -1) > 0 && plan_.footing(post, 0.4)) tile_.place(Prop::bollard, {post, *y});
        }
    }

    Tile& tile_;
    const Site& site_;
    const GroundPlan& plan_;
};

}  // namespace

void furnish(Tile& tile, const GroundPlan& plan) {
    const Site& site = tile.site;
    Furnisher furnisher(tile, plan);
    for (const std::uint32_t index : site.features.find(tile.bounds))
        furnisher.add_mapped(site.description.features[index]);
    for (const Street* street : site.streets.near(tile.bounds)) furnisher.line_street(*street);
    furnisher.scatter();
}

}  // namespace sprawl::city
