// The meshes that a city places many times. Each stands on its origin, faces +Z and is measured in metres.
#pragma once

#include <sprawl/city/detail/geometry/shape.h>

#include <optional>
#include <vector>

namespace sprawl::city {

/// Indices into the library's meshes.
enum class Prop : std::uint32_t {
    // Trees, all kTreeHeight tall.
    plane_tree,
    lime_tree,
    locust_tree,
    poplar,
    conifer,
    // Streets.
    street_lamp,
    park_lamp,
    signal_red,
    signal_green,
    hydrant,
    bin,
    bench,
    bollard,
    bus_shelter,
    manhole,
    tree_pit,
    cables,  ///< kModelSpan long, along X, and hanging from their ends.
    lanterns,
    saloon,
    hatchback,
    off_roader,
    van,
    taxi,
    // Roofs.
    water_tank,
    air_handler,
    cooling_tower,
    stair_head,
    vent,
    aerial,
    beacon,
    chimney,
    hoarding_frame,
    // Walls: the origin is on the wall's face.
    awning,
    air_conditioner,
    cube,        ///< One metre on a side, from Z = 0 outwards.
    light_cube,  ///< The same as a light strip,
    light_box,   ///< and as a softly lit panel.
    neon_frame,
    billboard,  ///< One metre square.
    // Each of these starts kRunSizes meshes, that hold 1, 2, 4... of the thing.
    piers,
    fins = piers + 4,
    bands = fins + 4,
    balconies = bands + 4,
    fire_escapes = balconies + 4,
    first_glyph = fire_escapes + 4,
};

constexpr int kRunSizes = 4;
constexpr Prop operator+(Prop prop, int offset) { return Prop(int(prop) + offset); }

constexpr double kTreeHeight = 10;
constexpr double kModelBay = 3;      ///< The bay width that wall props are modelled for,
constexpr double kModelFloor = 3;    ///< the floor height,
constexpr double kModelWall = 32;    ///< and the length of a pier or a band.
constexpr double kGlyphWidth = 0.8;  ///< With its spacing. A glyph is one metre tall.
constexpr double kModelSpan = 20;
constexpr ProfilePoint kStreetLampHead{2.0, 8.2};
constexpr ProfilePoint kParkLampHead{0, 4.1};
constexpr ProfilePoint kNeonFrameSize{1, 4};

/// The neon letter for a character, if the font has it.
std::optional<Prop> glyph(char character);

/// The library's meshes, as they are filled in.
class PropShelf {
public:
    struct Level {
        Shape shape;
        float error = 0;
    };

    void set(Prop prop, std::vector<Level> levels);
    void set(Prop prop, Shape shape) { set(prop, std::vector{Level{std::move(shape)}}); }

    std::vector<prefab::Mesh> meshes;
};

void add_trees(PropShelf& shelf);
void add_street_props(PropShelf& shelf);
void add_cars(PropShelf& shelf);
void add_building_props(PropShelf& shelf);
void add_glyphs(PropShelf& shelf);

}  // namespace sprawl::city
