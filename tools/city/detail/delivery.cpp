#include <sprawl/city/detail/delivery.h>
#include <sprawl/city/detail/props/delivery_props.h>
#include <sprawl/format/nodes.h>

#include <boost/pending/disjoint_sets.hpp>

#include <unordered_map>

namespace sprawl::city {
namespace {

constexpr std::size_t kFewestBuildings = 8;
constexpr double kPickupFromHeart = 60;
constexpr double kBestTrip = 500;  ///< As the crow flies, as is the next.
constexpr double kShortestTrip = 30;
constexpr double kFarthestFromKerb = 20;
/// Each try builds a building.
constexpr std::size_t kMostShopsTried = 200;
constexpr float kDoorDistance = 160;

/// For each road, whether it is in the longest network that a car can get round, one-way streets apart.
std::vector<bool> find_main_network(std::span<const Road> roads) {
    boost::disjoint_sets_with_storage<> networks(roads.size());
    std::unordered_map<std::int64_t, std::size_t> first_roads;
    std::vector<double> lengths(roads.size());
    for (std::size_t index = 0; index < roads.size(); ++index) {
        if (!carries_cars(roads[index].road_class) || roads[index].tunnel) continue;
        for (const RoadVertex& vertex : roads[index].line)
            networks.union_set(index, first_roads.try_emplace(vertex.id, index).first->second);
        for (const auto& [from, to] : roads[index].line | std::views::pairwise)
            lengths[index] += distance(from.position, to.position);
    }
    std::vector<double> totals(roads.size());
    for (std::size_t index = 0; index < roads.size(); ++index) totals[networks.find_set(index)] += lengths[index];
    const auto longest = std::size_t(std::ranges::max_element(totals) - totals.begin());
    std::vector<bool> is_main(roads.size());
    for (std::size_t index = 0; index < roads.size(); ++index) is_main[index] = networks.find_set(index) == longest;
    return is_main;
}

template <class T>
void sort_by_trip(std::vector<std::pair<Point, T>>& places, Point start, double best) {
    std::ranges::stable_sort(places, {},
                             [&](const auto& place) { return std::abs(distance(start, place.first) - best); });
}

}  // namespace

class Delivery::Planner {
public:
    Planner(const Site& site, const PropShelf& props, const Signage& signage)
        : site_(site), props_(props), signage_(signage), is_main_(find_main_network(site.description.roads)) {}

    /// The busiest place, which is where a game starts.
    [[nodiscard]] Point heart() const {
        const Point middle = centre(site_.description.bounds);
        const auto rank = [&](Point at) { return std::pair{site_.density.bustle(at), -distance(middle, at)}; };
        return std::ranges::max(buildings() | std::views::keys, {}, rank);
    }

    /// A place to stand beside a street, about `best` from `start`.
    [[nodiscard]] std::optional<Metres3> find_kerb(Point start, double best, double least) const {
        std::vector<std::pair<Point, const Street*>> places;
        for (const Street* street : site_.streets.near(site_.description.bounds)) {
            if (!is_usable(*street)) continue;
            const Section middle = street->path.at(street->path.length() / 2);
            const double offset = street->half_width + std::max(0.6 * street->pavement, 1.0);
            for (const double side : {1.0, -1.0}) places.emplace_back(middle.at(side * offset), street);
        }
        sort_by_trip(places, start, best);
        for (const Point place : places | std::views::keys) {
            if (distance(start, place) < least || !contains(site_.description.bounds, place)) continue;
            if (const std::optional<Metres3> stand = standing_at(place)) return stand;
        }
        return {};
    }

    [[nodiscard]] std::optional<Shop> find_shop(Point start) const {
        auto places = buildings();
        sort_by_trip(places, start, kBestTrip);
        std::size_t tries = 0;
        for (const auto& [place, index] : places) {
            const Bounds& bounds = site_.buildings.bounds(index);
            if (!is_by_street(place, distance(bounds.min, bounds.max) / 2 + kFarthestFromKerb)) continue;
            if (++tries > kMostShopsTried) break;
            Tile trial(site_, props_, signage_, bounds);
            const auto entrance = build_building(trial, GroundPlan(trial), site_.description.buildings[index], true);
            if (entrance && distance(start, entrance->position) >= kShortestTrip &&
                is_by_street(entrance->position, kFarthestFromKerb) && doorstep(*entrance))
                return Shop{index, *entrance};
        }
        return {};
    }

    [[nodiscard]] std::optional<Metres3> doorstep(const Entrance& entrance) const {
        return standing_at(entrance.position + entrance.out * 1.5);
    }

private:
    [[nodiscard]] std::vector<std::pair<Point, std::uint32_t>> buildings() const {
        std::vector<std::pair<Point, std::uint32_t>> all;
        for (std::uint32_t index = 0; index < site_.description.buildings.size(); ++index)
            all.emplace_back(centre(site_.buildings.bounds(index)), index);
        return all;
    }

    [[nodiscard]] bool is_usable(const Street& street) const {
        return street.has_cars() && !street.is_deck() && street.road->road_class != RoadClass::motorway &&
               is_main_[std::size_t(street.road - site_.description.roads.data())];
    }

    [[nodiscard]] bool is_by_street(Point place, double reach) const {
        return std::ranges::any_of(site_.streets.carriageways_at(place, reach),
                                   [&](const Street* street) { return is_usable(*street); });
    }

    [[nodiscard]] std::optional<Metres3> standing_at(Point place) const {
        if (!contains(site_.description.bounds, place)) return {};
        const Tile patch(site_, props_, signage_, around(place, 1));
        return GroundPlan(patch).footing(place, 0.8).transform([&](double y) { return Metres3{place.x, y, place.z}; });
    }

    const Site& site_;
    const PropShelf& props_;
    const Signage& signage_;
    std::vector<bool> is_main_;
};

Delivery::Delivery(const Site& site, PropShelf& props, const Signage& signage) {
    if (site.description.buildings.size() < kFewestBuildings) return;
    const Planner planner(site, props, signage);
    pickup_ = planner.find_kerb(planner.heart(), kPickupFromHeart, 0);
    if (!pickup_) return;
    const Point start{pickup_->x, pickup_->z};
    shop_ = planner.find_shop(start);
    kerb_ = shop_ ? planner.doorstep(shop_->entrance) : planner.find_kerb(start, kBestTrip, kShortestTrip);
    if (kerb_) templates_ = make_delivery_templates(props);
}

void Delivery::declare(prefab::WorldFacts& facts, prefab::Library& library) {
    if (!kerb_) return;
    quest_ = std::uint32_t(facts.quests.size());
    facts.quests.emplace_back("city.delivery");
    node_type_ = std::uint32_t(library.node_types.size());
    library.node_types.emplace_back("entity");
    library.templates.append_range(templates_);
}

void Delivery::add_nodes(prefab::Prefab& prefab) const {
    if (!kerb_) return;
    // A quest needs its places however far off they are.
    const auto add = [&](const std::string& name, Metres3 position) -> prefab::DataNode& {
        return prefab.data_nodes.emplace_back(
            prefab::DataNode{.type = node_type_,
                             .position = position,
                             .half_size = float3(0.5f),
                             .properties = {{"template", std::string{"city.place"}}, {"name", "delivery." + name}},
                             .streaming_distance = format::kMaxStreamingDistance,
                             .source = "delivery." + name,
                             .membership = {format::Realm::quest, quest_}});
    };
    add("pickup", *pickup_);
    add("kerb", *kerb_);
    if (!shop_) {
        add("drop", *kerb_);
        return;
    }
    const Entrance& way_in = shop_->entrance;
    add("drop", {way_in.aisle_end.x, way_in.floor_y, way_in.aisle_end.z});

    prefab::DataNode& door = add("door", {way_in.position.x, way_in.floor_y + way_in.height / 2, way_in.position.z});
    door.rotation = Quat::from_axis_angle({0, 1, 0}, float(std::atan2(way_in.out.x, way_in.out.z)));
    door.streaming_distance = kDoorDistance;
    door.properties["template"] = std::string{"city.door"};
    door.properties["data.Body.size"] = std::vector{way_in.width, way_in.height, 0.08};
}

}  // namespace sprawl::city
