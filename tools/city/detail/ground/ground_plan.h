// What covers the ground of a tile.
#pragma once

#include <sprawl/city/detail/tile.h>

#include <functional>

namespace sprawl::city {

/// Where two overlap, the later lies on top.
enum class Cover : std::uint8_t {
    meadow,
    paved,
    garden,
    yard,
    sidings,
    park,
    lawn,
    wood,
    sand,
    water,
    plaza,
    car_park,
    pitch,
    track,
    path,
    pavement,
    cutting,  ///< A hole, in which a road sinks.
    carriageway,
};

constexpr bool is_grass(Cover cover) {
    return cover == Cover::meadow || cover == Cover::garden || (cover >= Cover::park && cover <= Cover::wood);
}

/// What covers the ground: a material and its colour.
std::pair<std::uint32_t, Rgb> look_of(Cover cover);

/// A carriageway's material, which depends on whether it has lamps.
std::uint32_t asphalt_of(const Street& street);

constexpr double kKerbHeight = 0.125;
constexpr double kWaterDepth = 1.25;               ///< Of its surface below the bank.
constexpr double kPaintLevel = 3 * kPositionStep;  ///< Of paint and kerb stones above what they lie on.
constexpr double kPlanStep = 1.0 / 128;

struct Use {
    Cover cover = Cover::meadow;
    const Area* area = nullptr;
    const Street* street = nullptr;

    bool operator==(const Use&) const = default;
    /// Above the terrain.
    [[nodiscard]] double level() const {
        return cover == Cover::pavement ? kKerbHeight : cover == Cover::water ? -kWaterDepth : 0;
    }
};

struct Face {
    Polygon polygon;
    Use use;
    std::vector<Use> beyond;  ///< Across each edge, in for_each_edge()'s order.
};

/// The roads and areas of a tile, stacked in the order that they cover each other.
class GroundPlan {
public:
    static constexpr double kReach = 32;

    explicit GroundPlan(const Tile& tile);

    /// Right within the tile and for kReach round it.
    [[nodiscard]] Use use_at(Point point) const;
    /// The height of the ground, unless a lane, water, a railway or a footbridge is there, or a building is within
    /// `clearance`.
    [[nodiscard]] std::optional<double> footing(Point place, double clearance) const;
    /// The same, but only on grass.
    [[nodiscard]] std::optional<double> soil(Point place, double clearance) const;
    /// Faces that cover the tile exactly once, and that meet corner to corner.
    [[nodiscard]] std::vector<Face> faces() const;

private:
    struct Patch {
        Polygon polygon;
        Bounds bounds;
        Use use;
    };

    void add(Polygon polygon, const Use& use);
    void add_street(const Street& street);
    [[nodiscard]] std::vector<Line> outlines() const;
    [[nodiscard]] bool is_under_ramp(Point place, double clearance) const;

    const Tile& tile_;
    Bounds reach_;
    std::vector<Patch> patches_;  ///< Topmost first.
    GridIndex index_;
    bool has_ramps_ = false;
};

/// Meshes the ground, the water, the roads on the ground, and the kerbs and quays between them.
void build_ground(Tile& tile, const GroundPlan& plan, std::span<const Face> faces);
/// All of a tile's land, for the fine and the coarse proxies. It lies just under the real ground.
std::vector<PropShelf::Level> far_ground(const Tile& tile, const GroundPlan& plan, std::span<const Face> faces,
                                         Point origin);
/// Railings, moorings and boats along quays, and reeds along banks.
void line_shores(Tile& tile, std::span<const Face> faces);
/// Small plants on grass, goods in yards, and seats on squares.
void fill_open_land(Tile& tile, const GroundPlan& plan);
/// Paints lanes, arrows, stop lines and crossings, and lays rails.
void build_markings(Tile& tile);
void build_bridges(Tile& tile, const GroundPlan& plan);
/// Also the open cuttings that lead down to them.
void build_tunnels(Tile& tile, const GroundPlan& plan);
/// Plants trees, and sets out lamps, signals and furniture.
void furnish(Tile& tile, const GroundPlan& plan);
/// Fills 4 m of pavement, round the point `kerb`, with small things that face the road.
void dress_kerb(Tile& tile, const GroundPlan& plan, const Street& street, Point kerb, Point facing);
void park_cars(Tile& tile, const GroundPlan& plan);

/// A node for part of a road.
inline prefab::MeshNode road_node(const Road& road, float streaming_distance = kDetailDistance) {
    return {.kind = format::SurfaceKind::road,
            .streaming_distance = streaming_distance,
            .source = road.source,
            .is_skyline = true};
}

constexpr double kParkingSpace = 6.1;
constexpr double kZebraWidth = 3.2;
constexpr double kZebraGap = 1.2;  ///< Between a crossing and the junction, and again before the stop line.

/// How far from one of its ends a street is clear of the junction and its crossing.
inline double clear_reach(const Street& street, std::size_t end) {
    const StreetEnd& rules = street.ends[end];
    return rules.setback == 0 ? 0 : rules.setback + 2 * kZebraGap + (rules.zebra ? kZebraWidth : 0);
}

/// Whether there is room at one end for its crossing, stop line and signal.
inline bool is_end_painted(const Street& street, std::size_t end) {
    return street.ends[end].setback != 0 && clear_reach(street, end) <= street.path.length() / 2;
}
/// The stations of the crossings away from its ends that there is room for, in rising order.
std::vector<double> painted_crossings(const Street& street);

/// The same all along a named road.
inline std::uint64_t seed_of(const Road& road) { return seed_of(road.name.empty() ? road.source : road.name); }
/// Whether the room for parking on the left is kept for bicycles,
bool has_cycle_lane(const Street& street);
/// and whether the outer lanes are kept for buses.
bool has_bus_lanes(const Street& street);
bool is_bus_lane(const Street& street, int lane);

constexpr double kDeckStep = 8;
constexpr double kBarrier = 0.35;  ///< Its thickness, on a deck and round a cutting.
constexpr double kVerge = 0.6;     ///< From a sunken road to its walls.
/// The height of a bridge's surface. It is level from side to side.
inline double deck_y(const Terrain& terrain, const Street& street, double station) {
    return terrain.height(street.path.at(station).position) + street.lift(station);
}

constexpr Rgb kAsphalt{0.062f, 0.062f, 0.066f};
constexpr Rgb kPavement{0.245f, 0.235f, 0.22f};

/// From a place to its uv.
using GroundMapping = std::function<Point(Point)>;

/// As format::Pattern::asphalt takes them.
GroundMapping lanes_of(const Street& street);

/// Lays a convex ring on the terrain, raised by `level`.
void drape(Shape& shape, const Terrain& terrain, const Ring& convex, double level, Paint paint,
           const GroundMapping& mapping = {});

}  // namespace sprawl::city
