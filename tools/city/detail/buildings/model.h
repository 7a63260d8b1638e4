// A building while it is being meshed. Heights are measured from its ground floor.
#pragma once

#include <sprawl/city/detail/buildings/style.h>
#include <sprawl/city/detail/tile.h>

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
    Style style;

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

    [[nodiscard]] double width() const { return distance(from, to); }
    [[nodiscard]] double top() const { return solid->eaves; }
    [[nodiscard]] Point facing() const { return right_of(direction(from, to)); }
    /// `share` runs from 0 to 1, left to right as seen from outside.
    [[nodiscard]] Point at(double share, double out = 0) const { return between(from, to, share) + facing() * out; }
};

struct Model {
    Tile& tile;
    const Building& building;
    Setting setting;
    double floor_y = 0;         ///< In the world.
    double foundation = 0;      ///< How far below the ground floor the walls go, on a slope.
    double shop_height = 0;     ///< 0 if there are no shops.
    int next_bay = 0;           ///< Walls number their bays on from each other.
    std::vector<Solid> solids;  ///< Tallest first.
    std::vector<Wall> walls;
    Shape body;  ///< Drawn at every distance,
    Shape trim;  ///< and only from near by.

    /// Places a prop, at a height above the ground floor.
    void place(Prop prop, Placement placement) const {
        placement.y += floor_y;
        tile.place(prop, placement);
    }
};

void build_building(Tile& tile, const Building& building);

/// Sets the eaves from the top and the roof's shape.
void settle_roof(Solid& solid);
void build_roof(Model& model, const Solid& solid);
/// Also builds parapets, cornices and ledges, and lists the walls.
void build_walls(Model& model, const Solid& solid);
/// Piers, balconies, fire escapes, and what stands on roofs.
void add_fittings(Model& model);
/// Awnings, signs, billboards and light strips.
void add_signs(Model& model);

}  // namespace sprawl::city
