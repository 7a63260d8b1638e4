// A city as plain data: what the generator and the map importers fill, and the builder turns into meshes.
// Lengths are metres. X is east and -Z is north.
#pragma once

#include <sprawl/prefab/world_source.h>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace sprawl::city {

/// A place on the map.
struct Point {
    double x = 0;
    double z = 0;
    bool operator==(const Point&) const = default;
};

struct Bounds {
    Point min;
    Point max;
};

/// A closed loop, in either winding. The first point need not be repeated at the end.
using Ring = std::vector<Point>;

struct Polygon {
    Ring outer;
    std::vector<Ring> holes;
};

/// sRGB, as a map gives it.
struct Colour {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
};

enum class BuildingUse : std::uint8_t {
    unknown,
    house,
    apartments,
    office,
    retail,
    hotel,
    industrial,
    civic,
    worship,
    parking,
    shed,    ///< Garages, huts and kiosks: no windows.
    canopy,  ///< A roof with no walls under it.
};

enum class WallMaterial : std::uint8_t { unknown, brick, stone, concrete, plaster, glass, metal, wood };

enum class RoofShape : std::uint8_t { flat, gabled, hipped, pyramidal, skillion, dome, onion, mansard, round };

struct Roof {
    RoofShape shape = RoofShape::flat;
    float height = 0;  ///< From the eaves to the top. 0 lets the builder choose from the shape and the plan.
    /// The way a slope faces, in degrees clockwise from north. Without it, the ridge follows the longer side.
    std::optional<float> direction;
    bool across = false;  ///< With no direction, the ridge follows the shorter side instead.
};

/// Where anything is left out, a part takes its building's, and the builder chooses a building's.
struct Appearance {
    WallMaterial material = WallMaterial::unknown;
    std::optional<Colour> colour;
    std::optional<Colour> roof_colour;
};

/// The vertical extent of a building or a part, measured from the ground.
struct Massing {
    float height = 0;      ///< To the top of the roof.
    float min_height = 0;  ///< Of the underside.
    float levels = 0;      ///< Storeys from the ground to the eaves; 0 if unknown.
    Roof roof;
};

struct BuildingPart {
    std::string source;  ///< Empty to go by the building's.
    Polygon polygon;
    Massing massing;
    Appearance appearance;
};

struct Building {
    std::string source;  ///< Such as "way/123".
    std::string name;    ///< UTF-8, like every name here.
    BuildingUse use = BuildingUse::unknown;
    Appearance appearance;
    std::vector<Polygon> outline;  ///< May be empty if there are parts.
    Massing massing;               ///< Of whatever the parts leave uncovered of the outline.
    std::vector<BuildingPart> parts;
};

/// From the most important. Cars use those before `pedestrian`.
enum class RoadClass : std::uint8_t {
    motorway,
    primary,
    secondary,
    tertiary,
    residential,
    service,
    pedestrian,
    footway,   ///< Also paths, cycleways and steps.
    sidewalk,  ///< A footway mapped beside a street.
    crossing,  ///< A footway mapped across a street.
    railway,
};

struct RoadVertex {
    Point position;
    std::int64_t id = 0;  ///< Roads meet where they share an id, so every other vertex needs its own.
};

constexpr float kTunnelHeight = 4.6f;  ///< From a road to a tunnel's roof.
constexpr float kDeckDepth = 1.2f;     ///< From a bridge's surface to its underside. A footbridge has half.

struct Road {
    std::string source;
    std::string name;
    RoadClass road_class = RoadClass::residential;
    std::vector<RoadVertex> line;  ///< The centre line, in the direction of travel if it is one-way.
    float width = 0;               ///< From kerb to kerb. What the lanes leave over is used for parking.
    std::uint8_t lanes = 0;        ///< In both directions together; 0 lets the builder choose from the width.
    std::uint8_t speed_limit = 0;  ///< In km/h; 0 lets the builder choose from the class.
    std::int8_t layer = 0;
    bool one_way = false;
    bool bridge = false;
    bool tunnel = false;  ///< Underground or indoors, and drawn only if it has `lifts`. A passage is not a tunnel.
    /// How far each vertex is above the ground. All have one sign: positive on a deck, and negative in a cutting or a
    /// tunnel. With none it lies on the ground, or is a bridge that the builder raises as far as its length allows.
    std::vector<float> lifts{};
};

/// Where areas overlap, the later kind in this list covers the earlier.
enum class AreaKind : std::uint8_t {
    residential,  ///< Gardens between the streets.
    commercial,   ///< Paved between the streets.
    industrial,
    railway,
    park,
    grass,
    wood,
    sand,
    water,
    plaza,  ///< Also piers.
    parking,
    pitch,
};

struct Area {
    std::string source;
    AreaKind kind = AreaKind::grass;
    Polygon polygon;
};

enum class FeatureKind : std::uint8_t { tree, lamp, crossing, traffic_signal, shop, hydrant, bench, bin };

/// Something that the map marks with a single point. Crossings and signals lie on a road's centre line.
struct Feature {
    std::string source;
    FeatureKind kind = FeatureKind::tree;
    Point position;
    std::string name;  ///< Of a shop.
    float height = 0;  ///< Of a tree; 0 if unknown.
};

/// Heights on a square grid, held at the edge's value beyond it. With no samples, the ground is flat at Y = 0.
struct HeightField {
    Point origin;  ///< Of the first sample.
    double spacing = 32;
    std::uint32_t columns = 0;
    std::vector<float> heights;  ///< Row after row towards +Z, each towards +X.
};

struct Description {
    prefab::WorldFacts facts;
    Bounds bounds;  ///< The ground covers these, and everything else should lie inside.
    HeightField ground;
    std::vector<Building> buildings;
    std::vector<Road> roads;
    std::vector<Area> areas;
    std::vector<Feature> features;
    /// The outlines of names that the builder's own capitals cannot spell, at any size, as they would read on a map.
    std::map<std::string, std::vector<Polygon>> lettering{};
    /// How thickly small things cover the busiest streets, from 0 for none to 1 for over half a million a square
    /// kilometre. A style multiplies it.
    float dressing = 0.3f;
};

}  // namespace sprawl::city
