// Fills the land between the generator's streets. Every block is a convex, anticlockwise ring.
#pragma once

#include <sprawl/city/detail/geometry/random.h>

namespace sprawl::city {

/// Adds to a description, numbering what it adds.
struct Developer {
    Description& city;
    Random random;

    Building& add_building(BuildingUse use, Ring plan, double height, Roof roof = {});
    void add_area(AreaKind kind, Ring outline);
    /// Roads meet wherever their points coincide.
    Road& add_road(RoadClass road_class, double width, std::span<const Point> line);
};

/// With every edge moved inwards; empty if nothing is left.
Ring inset(const Ring& block, double by);
/// A large rectangle inside a block, square to its longest side.
Box inner_box(const Ring& block);

/// Towers of about `height` among lower buildings. A `landmark` has one of exactly that height, with a spire.
void fill_with_towers(Developer& developer, const Ring& block, double height, bool landmark);
/// Buildings wall to wall round a courtyard.
void fill_with_terraces(Developer& developer, const Ring& block, double height);
void fill_with_houses(Developer& developer, const Ring& block);
void fill_with_works(Developer& developer, const Ring& block);
void fill_with_park(Developer& developer, const Ring& block, bool with_pond);

void add_tower(Developer& developer, const Ring& lot, double height, bool landmark);

}  // namespace sprawl::city
