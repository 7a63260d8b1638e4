#include <sprawl/city/detail/generator/blocks.h>
#include <sprawl/city/detail/generator/elevated.h>
#include <sprawl/city/detail/generator/master_plan.h>
#include <sprawl/city/detail/generator/street_names.h>
#include <sprawl/city/generator.h>

namespace sprawl::city {
namespace {

struct StreetKind {
    RoadClass road_class;
    double width;
    std::uint8_t lanes;
    bool one_way = false;
};

constexpr StreetKind kBoulevard{RoadClass::primary, 18, 4};
constexpr StreetKind kMainRoad{RoadClass::secondary, 11.5, 2};
constexpr StreetKind kBroadway{RoadClass::secondary, 14, 3, true};
constexpr StreetKind kCityStreet{RoadClass::tertiary, 10.5, 2, true};
constexpr StreetKind kSideStreet{RoadClass::residential, 9.5, 2};
constexpr StreetKind kLane{RoadClass::residential, 7.5, 2};

constexpr std::size_t kStepsPerQuarter = 8;

/// A straight street, and the points on it where others end.
struct Alignment {
    StreetKind kind;
    std::uint64_t line = 0;      ///< Streets that carry each other on have the same, and so the same name.
    std::vector<Point> stops{};  ///< Its start and its end come first.
};

/// A corner of a block, and the street that runs from it to the next.
struct BlockCorner {
    Point position;
    std::size_t street;
};
using Block = std::vector<BlockCorner>;

class Generator {
public:
    explicit Generator(const GeneratorSettings& settings)
        : seed_(settings.seed), plan_(settings), developer_{city_, Random(settings.seed)} {}

    Description generate() {
        city_.bounds = plan_.bounds();
        city_.ground = plan_.height_field();
        city_.dressing = 1;
        lay_main_roads();
        for (int row = -plan_.reach(); row < plan_.reach(); ++row) {
            for (int column = -plan_.reach(); column < plan_.reach(); ++column) develop_quarter(column, row);
        }
        for (Alignment& street : streets_) add_street(street);
        if (plan_.river_row()) add_river(*plan_.river_row());
        add_elevated_railway();
        add_viaducts(developer_, plan_);
        add_footbridges(developer_, plan_, kBoulevard.width);
        add_green_belt();
        return std::move(city_);
    }

private:
    enum class Runs : std::uint8_t { east, south };

    [[nodiscard]] std::uint64_t line_of(Runs runs, int row_or_column) const {
        return mix(mix(seed_, std::uint64_t(runs)), std::uint64_t(row_or_column));
    }

    /// The index of the main road that leaves a crossing.
    [[nodiscard]] std::size_t main_road(int column, int row, Runs runs) const {
        const int reach = plan_.reach();
        const int crossing = (row + reach) * (2 * reach + 1) + column + reach;
        return std::size_t(crossing) * 2 + std::size_t(runs);
    }

    void lay_main_roads() {
        const int reach = plan_.reach();
        const auto kind = [&](int line) { return line % 2 == 0 && std::abs(line) < reach ? kBoulevard : kMainRoad; };
        for (int row = -reach; row <= reach; ++row) {
            for (int column = -reach; column <= reach; ++column) {
                const Point start = plan_.crossing(column, row);
                streets_.push_back({kind(row), line_of(Runs::east, row)});
                if (column < reach) streets_.back().stops = {start, plan_.crossing(column + 1, row)};
                streets_.push_back({kind(column), line_of(Runs::south, column)});
                if (row < reach && row != plan_.river_row())
                    streets_.back().stops = {start, plan_.crossing(column, row + 1)};
            }
        }
    }

    Road& add_road(const StreetKind& kind, std::uint64_t line, std::span<const Point> points) {
        Road& road = developer_.add_road(kind.road_class, kind.width, points);
        road.name = street_name(kind.road_class, line);
        road.lanes = kind.lanes;
        road.one_way = kind.one_way;
        return road;
    }

    void add_street(Alignment& street) {
        if (street.stops.empty()) return;
        std::ranges::sort(street.stops, {}, Slope::from(street.stops[0], street.stops[1] - street.stops[0]));
        // Three streets that all but meet at a point leave a stub with no length between them.
        if (add_road(street.kind, street.line, street.stops).line.size() < 2) city_.roads.pop_back();
    }

    /// Drives a street along a line through the blocks that it crosses, except for a share of them.
    void drive_street(std::vector<Block>& blocks, Point from, Point to, const StreetKind& kind, std::uint64_t line,
                      double share_spared = 0) {
        constexpr double kOnLine = 0.01;
        const Slope rightward = Slope::from(from, right_of(direction(from, to)));
        const auto side_of = [&](Point point) {
            return int(rightward(point) > kOnLine) - int(rightward(point) < -kOnLine);
        };
        for (std::size_t index = 0, count = blocks.size(); index < count; ++index) {
            const Block block = blocks[index];
            std::array<Block, 2> halves;
            std::vector<Point> ends;
            for (std::size_t corner = 0; corner < block.size(); ++corner) {
                const auto [here, street] = block[corner];
                const Point next = block[(corner + 1) % block.size()].position;
                const int side = side_of(here), next_side = side_of(next);
                if (side != 0) halves[side > 0].push_back({here, street});
                if (side != 0 && side * next_side >= 0) continue;
                ends.push_back(side == 0 ? here
                                         : between(here, next, rightward(here) / (rightward(here) - rightward(next))));
                halves[next_side > 0].push_back({ends.back(), street});
                halves[next_side <= 0].push_back({ends.back(), streets_.size()});
            }
            if (ends.size() != 2 || halves[0].size() < 3 || halves[1].size() < 3 ||
                developer_.random.chance(share_spared))
                continue;
            std::ranges::sort(ends, {}, Slope::from(from, to - from));
            streets_.push_back({kind, line, ends});
            blocks[index] = halves[0];
            blocks.push_back(halves[1]);
        }
    }

    /// Long blocks, which run one way or the other from quarter to quarter outside downtown.
    void drive_streets(std::vector<Block>& blocks, Ring quarter, int column, int row) {
        const District district = plan_.district(column, row);
        const bool is_downtown = district == District::downtown, is_housing = district == District::housing;
        if (!is_downtown && developer_.random.chance(0.5)) std::ranges::rotate(quarter, quarter.begin() + 1);
        const StreetKind& kind = is_downtown ? kCityStreet : is_housing ? kLane : kSideStreet;
        const double block_width = district == District::industry ? 120 : is_housing ? 64 : 80;
        for (const double size : {block_width, district == District::industry ? 200.0 : 125.0}) {
            const int count =
                int(std::round(distance(between(quarter[0], quarter[3]), between(quarter[1], quarter[2])) / size));
            for (int street = 1; street < count; ++street) {
                Point from = between(quarter[0], quarter[1], double(street) / count);
                Point to = between(quarter[3], quarter[2], double(street) / count);
                if (street % 2 == 0) std::swap(from, to);
                // Downtown, the streets go on from quarter to quarter.
                const std::uint64_t band =
                    size == block_width ? line_of(Runs::east, row) : line_of(Runs::south, column);
                const std::uint64_t line =
                    mix(is_downtown ? band : mix(band, seed_of(quarter[0])), std::uint64_t(street));
                drive_street(blocks, from, to, kind, line,
                             size == block_width || is_downtown ? 0
                             : is_housing                       ? 0.5
                                                                : 0.2);
            }
            std::ranges::rotate(quarter, quarter.begin() + 1);
        }
    }

    /// The land that is left between the pavements.
    Ring building_line(const Block& block, double pavement) {
        Ring land;
        for (const BlockCorner& corner : block) land.push_back(corner.position);
        for (std::size_t index = 0; index < block.size(); ++index) {
            const Point from = block[index].position, to = block[(index + 1) % block.size()].position;
            Alignment& street = streets_[block[index].street];
            street.stops.insert(street.stops.end(), {from, to});
            const Point out = right_of(direction(from, to));
            land = clipped(land, Slope::from(from - out * (street.kind.width / 2 + pavement), out));
        }
        return without_straight_points(land, 0.05);
    }

    void develop_quarter(int column, int row) {
        const District district = plan_.district(column, row);
        if (district == District::river) return;
        const Ring quarter{plan_.crossing(column, row), plan_.crossing(column, row + 1),
                           plan_.crossing(column + 1, row + 1), plan_.crossing(column + 1, row)};
        std::vector<Block> blocks{{{quarter[0], main_road(column, row, Runs::south)},
                                   {quarter[1], main_road(column, row + 1, Runs::east)},
                                   {quarter[2], main_road(column + 1, row, Runs::south)},
                                   {quarter[3], main_road(column, row, Runs::east)}}};
        const bool on_diagonal = column + row == -1 && row <= 0 && district <= District::mid_rise;
        if (on_diagonal) drive_street(blocks, quarter[3], quarter[1], kBroadway, seed_);
        if (district != District::park) drive_streets(blocks, quarter, column, row);
        constexpr AreaKind kGround[] = {AreaKind::commercial, AreaKind::commercial, AreaKind::residential,
                                        AreaKind::industrial, AreaKind::park};
        developer_.add_area(kGround[std::size_t(district)], quarter);

        const bool is_central = (column == -1 || column == 0) && (row == -1 || row == 0) && !on_diagonal;
        const std::size_t landmark = is_central ? developer_.random.bits() % blocks.size() : blocks.size();
        for (std::size_t index = 0; index < blocks.size(); ++index) {
            constexpr double kSmallestBlock = 260;
            const Ring land = building_line(blocks[index], district <= District::mid_rise ? 4.8 : 2.5);
            if (signed_area(land) < kSmallestBlock) continue;
            const double remote = plan_.remoteness(centroid(land));
            if (index == landmark) {
                fill_with_towers(developer_, land, plan_.tallest() * (row < 0 ? 1 : 0.8), true);
            } else {
                fill_block(land, district, remote);
            }
        }
    }

    void fill_block(const Ring& land, District district, double remote) {
        const auto is_level = [&](Point corner) { return plan_.hill(corner) == 0; };
        switch (district) {
            case District::downtown:
                return fill_with_towers(developer_, land, 0.8 * plan_.tallest() * std::exp(-1.5 * remote * remote),
                                        false);
            case District::mid_rise:
                return fill_with_terraces(developer_, land, std::lerp(28, 16, ramp(0.9, 1.8, remote)));
            case District::housing:
                return fill_with_houses(developer_, land);
            case District::industry:
                return fill_with_works(developer_, land);
            case District::park:
                return fill_with_park(developer_, land, std::ranges::all_of(land, is_level));
            case District::river:
                return;
        }
    }

    /// A line beside the main road of a row, from edge to edge of the city, that wanders by up to `wander`.
    [[nodiscard]] std::vector<Point> along_row(int row, double offset, double wander) const {
        std::vector<Point> line;
        for (int column = -plan_.reach(); column < plan_.reach(); ++column) {
            for (std::size_t step = 0; step < kStepsPerQuarter; ++step) {
                const Point road = between(plan_.crossing(column, row), plan_.crossing(column + 1, row),
                                           double(step) / kStepsPerQuarter);
                line.push_back(road + Point{0, offset + wander * noise(road, 150, seed_of("shore"))});
            }
        }
        line.insert(line.begin(), {city_.bounds.min.x, line[0].z});
        line.push_back(plan_.crossing(plan_.reach(), row) + Point{0, offset});
        line.push_back({city_.bounds.max.x, line.back().z});
        return line;
    }

    void add_river(int row) {
        constexpr double kBank = 27, kWander = 16, kQuay = 8, kApproach = 20;
        const auto band = [&](double offset, double wander) {
            Ring ring = along_row(row, offset, wander), far_side = along_row(row + 1, -offset, -wander);
            ring.insert(ring.end(), far_side.rbegin(), far_side.rend());
            return ring;
        };
        developer_.add_area(AreaKind::park, band(0, 0));
        developer_.add_area(AreaKind::water, band(kBank, kWander));
        developer_.add_road(RoadClass::pedestrian, kQuay, along_row(row, kBank - kQuay / 2 + 1, kWander));
        developer_.add_road(RoadClass::pedestrian, kQuay, along_row(row + 1, kQuay / 2 - kBank - 1, -kWander));
        for (int column = -plan_.reach() + 1; column < plan_.reach(); ++column) {
            const Point north = plan_.crossing(column, row), south = plan_.crossing(column, row + 1);
            const Point way = direction(north, south);
            if (column % 2 != 0) {
                const Box pier{north + way * 48, way, 40, 9};
                developer_.add_area(AreaKind::plaza, pier.corners());
                developer_.add_road(RoadClass::pedestrian, 4, std::array{pier.at(-0.7, 0), pier.at(0.95, 0)});
                continue;
            }
            const std::array line{north, north + way * kApproach, south - way * kApproach, south};
            for (std::size_t part = 0; part < 3; ++part)
                add_road(kBoulevard, line_of(Runs::south, column), std::span(line).subspan(part, 2)).bridge = part == 1;
        }
    }

    /// Runs above the main road that crosses the north of downtown, from edge to edge.
    void add_elevated_railway() {
        const std::vector<Point> line = along_row(-1, 0, 0);
        for (std::size_t start = 0; start + 1 < line.size(); start += kStepsPerQuarter) {
            const auto stretch = std::span(line).subspan(start, std::min(kStepsPerQuarter + 1, line.size() - start));
            Road& railway = developer_.add_road(RoadClass::railway, 4, stretch);
            railway.bridge = true;
            railway.layer = 2;
            // It passes over the crossings, so it must not share their ids.
            for (RoadVertex& vertex : railway.line) vertex.id = ~vertex.id;
        }
    }

    void add_green_belt() {
        developer_.add_area(AreaKind::wood, corners(city_.bounds));
        city_.areas.back().polygon.holes = {
            corners({plan_.crossing(-plan_.reach(), -plan_.reach()), plan_.crossing(plan_.reach(), plan_.reach())})};
    }

    std::uint64_t seed_;
    MasterPlan plan_;
    Description city_;
    Developer developer_;
    std::vector<Alignment> streets_;
};

}  // namespace

Description generate_city(const GeneratorSettings& settings) { return Generator(settings).generate(); }

}  // namespace sprawl::city
