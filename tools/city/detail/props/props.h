// The meshes that a city places many times. Each stands on its origin, faces +Z and is measured in metres.
#pragma once

#include <sprawl/city/detail/geometry/shape.h>

#include <array>
#include <optional>
#include <vector>

namespace sprawl::city {

constexpr int kCarKinds = 9;

/// Indices into the library's meshes.
enum class Prop : std::uint32_t {
    // Trees, all kTreeHeight tall.
    plane_tree,
    lime_tree,
    locust_tree,
    oak,
    birch,
    cherry,
    poplar,
    conifer,
    // Streets.
    street_lamp,
    avenue_lamp,
    blade_lamp,
    park_lamp,
    signal_red,
    signal_green,
    direction_signs,
    message_board,
    hydrant,
    bin,
    bench,
    bollard,
    lane_post,
    tactile_paving,
    scaffold,
    deck_rail,  ///< Along Z.
    bus_shelter,
    manhole,
    tree_pit,
    cables,  ///< kModelSpan long, along X, and hanging from their ends.
    lanterns,
    festoon,
    arrow_ahead,
    arrow_left,
    arrow_ahead_or_left,
    word_bus,
    word_slow,
    cycle_mark,
    first_car,                                ///< One for each CarKind,
    first_car_lamps = first_car + kCarKinds,  ///< and what glows while its lights are on.
    // Roofs.
    water_tank = first_car_lamps + kCarKinds,
    air_handler,
    cooling_tower,
    stair_head,
    vent,
    aerial,
    beacon,
    chimney,
    hoarding_frame,
    plant_room,  ///< kPlantRoom in size.
    duct,        ///< kModelBay * 4 long.
    skylight,
    mast,
    helipad,
    // Walls: the origin is on the wall's face.
    awning,
    striped_awning,
    canopy,    ///< kModelBay wide.
    pilaster,  ///< kModelFloor tall.
    floodlight,
    brace,       ///< A cross, kModelWall square.
    cube,        ///< One metre on a side, from Z = 0 outwards.
    light_cube,  ///< The same as a light strip,
    light_box,   ///< and as a softly lit panel.
    neon_frame,
    billboard,  ///< One metre square.
    block,      ///< A cube of each finish.
    // Each of these starts kRunSizes meshes, that hold 1, 2, 4... of the thing.
    piers = block + 5,
    fins = piers + 4,
    bands = fins + 4,
    fire_escape = bands + 4,
    first_glyph,  ///< The glyphs are followed by the members of the families.
};

/// Different meshes that suit the same place.
enum class Family : std::uint8_t {
    // Made for a window of kModelWindow, with the origin in the middle of its lower edge.
    sill,
    surround,
    shutters,
    window_thing,
    curtain_frame,
    lintel,  ///< The origin is on the window's upper edge,
    window_shade,
    apron,  ///< and here it is under a panel one metre tall.
    // Walls.
    balcony,
    balcony_thing,
    fixture,
    bracket,    ///< Hangs from its origin.
    riser,      ///< Pipes and ducts, kModelFloor tall,
    quoins,     ///< and corner stones.
    cable_run,  ///< kModelBay long.
    wall_lamp,
    small_sign,
    door,
    // Roofs.
    roof_thing,
    roof_row,  ///< Joins up along X, kRowPitch apart.
    // Streets.
    kerb_thing,
    kerb_row,  ///< Repeats along X, kRowPitch apart.
    street_seat,
    cover,  ///< Lies flush in a road or a pavement.
    shop_thing,
    cafe_table,
    refuse,
    rubbish_heap,
    litter,
    stall,       ///< Lit, and up to 4 m along X by 2 m.
    road_works,  ///< Fills a parking space, along X.
    // Gardens, yards and shores.
    fence,  ///< kRowPitch long.
    gate_thing,
    garden_thing,
    container,
    yard_plant,
    yard_goods,
    crane,
    quay_rail,  ///< kRowPitch long.
    quay_thing,
    boat,
    // Rooms.
    counter,
    shelving,
    room_table,
    room_seat,
    picture,
    ceiling_lamp,  ///< Hangs from its origin.
    // Foliage.
    tuft,
    turf,  ///< Short grass for kTurfRadius all round.
    flowers,
    bush,
    hedge,  ///< kHedgePitch long.
    reeds,
    count,
};

constexpr int kRunSizes = 4;
constexpr Prop operator+(Prop prop, int offset) { return Prop(int(prop) + offset); }

constexpr double kTreeHeight = 10;
constexpr double kModelBay = 3;    ///< The bay width that wall props are modelled for,
constexpr double kModelFloor = 3;  ///< the floor height,
constexpr double kModelWall = 32;  ///< and the length of a pier or a band.
constexpr double kCanopyReach = 1.5;
constexpr ProfilePoint kPlantRoom{10, 4.5};  ///< Square in plan.
constexpr double kModelSpan = 20;
constexpr double kRowPitch = 2;
constexpr double kHedgePitch = 1.25;
constexpr double kTurfRadius = 2.4;
constexpr double kDeckRailLength = 8;
constexpr double kScaffoldBay = 4;
constexpr double kScaffoldDepth = 3;
constexpr double kContainerHeight = 2.6;
constexpr ProfilePoint kModelWindow{1.2, 1.7};
constexpr ProfilePoint kStreetLampHead{2.0, 8.2};
constexpr ProfilePoint kParkLampHead{0, 4.1};
constexpr ProfilePoint kNeonFrameSize{1, 4};

class Sketch;

struct PropFacts {
    float3 size{};
    bool is_foliage = false;
    bool takes_paint = false;  ///< Much of it is white, for a tint to colour.
};

/// The library's meshes, and what the builder needs to know of them. Threads: read-only once filled.
class PropShelf {
public:
    struct Level {
        Shape shape;
        float error = 0;
    };

    void set(Prop prop, std::vector<Level> levels);
    void set(Prop prop, Shape shape) { set(prop, std::vector{Level{std::move(shape)}}); }
    /// Comes after every set().
    void add(Family family, std::initializer_list<Sketch> members);
    /// Likewise, for a mesh of no family.
    Prop append(Shape shape) {
        const auto prop = Prop(meshes_.size());
        set(prop, std::move(shape));
        return prop;
    }

    /// Comes after every add(). Until then nothing is solid.
    void add_colliders();

    [[nodiscard]] std::span<const Prop> operator[](Family family) const { return families_[std::size_t(family)]; }
    [[nodiscard]] const PropFacts& facts(Prop prop) const { return facts_[std::size_t(prop)]; }
    [[nodiscard]] std::vector<prefab::Mesh> take_meshes() { return std::move(meshes_); }

private:
    std::vector<prefab::Mesh> meshes_;
    std::vector<PropFacts> facts_;
    std::array<std::vector<Prop>, std::size_t(Family::count)> families_;
};

[[nodiscard]] PropShelf make_props();

void add_trees(PropShelf& shelf);
void add_street_props(PropShelf& shelf);
void add_street_lights(PropShelf& shelf);
void add_road_marks(PropShelf& shelf);
void add_clutter_props(PropShelf& shelf);
void add_clutter_families(PropShelf& shelf);
void add_cars(PropShelf& shelf);
void add_building_props(PropShelf& shelf);
void add_roof_props(PropShelf& shelf);
void add_glyphs(PropShelf& shelf);
void add_window_families(PropShelf& shelf);
void add_wall_families(PropShelf& shelf);
void add_street_families(PropShelf& shelf);
void add_yard_families(PropShelf& shelf);
void add_home_families(PropShelf& shelf);
void add_plant_families(PropShelf& shelf);

}  // namespace sprawl::city
