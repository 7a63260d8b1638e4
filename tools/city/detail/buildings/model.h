// A building while it is being meshed. Heights are measured from its ground floor.
#pragma once

#include <sprawl/city/detail/buildings/elevation.h>
#include <sprawl/city/detail/ground/ground_plan.h>

namespace sprawl::city {

/// A plan raised between two heights, under one roof.
struct Solid {
    Polygon plan;
    Bounds bounds;
    double bottom = 0;
    double eaves = 0;
    double top = 0;
    double floor_height = 0;
    Roof roof;
    Look look;

    [[nodiscard]] bool covers(Point point) const { return contains(bounds, point) && contains(plan, point); }
};

/// A flat wall that can be seen, for things to be hung on. The outside is to the right.
struct Wall {
    const Solid* solid;
    Point from;
    Point to;
    double bottom = 0;  ///< Of its lowest whole floor of windows.
    int bays = 0;
    int floors = 0;
    int shop_bays = 0;
    double floor_height = 0;
    bool blank = false;  ///< Built against a neighbour.
    bool faces_street = false;
    Elevation elevation;  ///< Its floors include those that other solids hide.

    [[nodiscard]] Tier tier(int floor) const { return elevation.tier(floor + elevation.floors - floors); }
    [[nodiscard]] Cell cell(int bay, int floor) const { return elevation.cell(bay, floor + elevation.floors - floors); }
    [[nodiscard]] double width() const { return distance(from, to); }
    [[nodiscard]] double top() const { return solid->eaves; }
    [[nodiscard]] Point facing() const { return right_of(direction(from, to)); }
    /// `share` runs from 0 to 1, left to right as seen from outside.
    [[nodiscard]] Point at(double share, double out = 0) const { return between(from, to, share) + facing() * out; }
};

/// A furnished room behind an open bay of a shop front.
struct Room {
    Box plan;    ///< Its axis runs along the front, which is on the right.
    Point door;  ///< The middle of the opening, on the wall's face.
    double door_width = 0;
    double door_height = 0;
};

/// A part of a wall that a board hides.
struct Hoarding {
    const Wall* wall;
    double start;  ///< Shares of the wall's width.
    double end;
    double bottom;
    double top;
};

struct Model {
    Tile& tile;
    const GroundPlan& ground;
    const Building& building;
    Setting setting;
    double floor_y = 0;         ///< In the world.
    double foundation = 0;      ///< How far below the ground floor the walls go, on a slope.
    double shop_height = 0;     ///< 0 if there are no shops.
    int next_bay = 0;           ///< Walls number their bays on from each other.
    std::vector<Solid> solids;  ///< Tallest first.
    std::vector<Wall> walls;
    std::vector<Hoarding> hoardings;
    std::optional<Room> room;
    double dressing = 0;  ///< As Site::dressing().
    Shape body;           ///< In full,
    Shape shell;          ///< for the fine proxies,
    Shape block;          ///< and for the coarse ones.
    Shape roofs;          ///< For collision.

    /// How far off it stands on the skyline.
    [[nodiscard]] float skyline_distance() const;
    [[nodiscard]] bool needs_block() const { return skyline_distance() > kLowRiseDistance; }

    /// Places a prop, at a height above the ground floor.
    void place(Prop prop, Placement placement) const {
        placement.y += floor_y;
        tile.place(prop, placement);
    }
    void place(const Pick& pick, Placement placement) const {
        placement.tint = pick.tint;
        place(pick.prop, placement);
    }
};

void build_building(Tile& tile, const GroundPlan& ground, const Building& building);

/// Sets the eaves from the top and the roof's shape.
void settle_roof(Solid& solid);
void build_roof(Model& model, const Solid& solid);
/// Also builds parapets, cornices and ledges, and lists the walls.
void build_walls(Model& model, const Solid& solid);
void add_relief(const Model& model);
/// What stands on roofs.
void add_fittings(Model& model);
/// What is fixed round the windows and to the walls, clear of the signs.
void dress_facades(const Model& model);
/// Doors, and what stands and hangs along the foot of the walls.
void dress_frontage(Model& model);
/// `door` is a share of the width of the front wall.
void lay_out_garden(const Model& model, const Wall& front, double door);
/// A room behind a shop front, if this building is to have one and there is space.
std::optional<Room> plan_room(const Model& model, const Wall& wall);
void build_room(const Model& model, const Room& room);

}  // namespace sprawl::city
