// The larger things on roofs. Those that stand on the skyline end in a level that a proxy can hold.
#include <sprawl/city/detail/props/sketch.h>

namespace sprawl::city {
namespace {

using namespace coats;
using format::Finish;

constexpr Coat kCasing{material::painted_metal, {0.4f, 0.41f, 0.42f}};
constexpr Coat kGrille{material::louvres, grey(0.06f)};
constexpr Coat kRender{material::wall(Finish::concrete), {}};
constexpr Coat kStaves{material::bark, {0.15f, 0.11f, 0.08f}};

std::vector<PropShelf::Level> with_outline(const Sketch& near, const Sketch& far) {
    std::vector<PropShelf::Level> levels = near.levels();
    levels.push_back({far.levels().back().shape, 0.4f});
    return levels;
}

std::vector<PropShelf::Level> water_tank() {
    Sketch barrel(kStaves);
    barrel.lathe({}, {{0, 2.4}, {1.75, 2.4}, {1.65, 6}});
    barrel.in({material::matte, {0.15f, 0.13f, 0.11f}}).lathe({}, {{1.65, 6}, {1.85, 5.95}, {0, 7.1}});
    Sketch tank = barrel;
    tank.in(kIron).box({0, 2.25, 0}, {3, 0.15, 3}).pipe({}, {0, 2.3, 0}, 0.12);
    for_each_edge(corners(around({}, 1.25)), [&](Point from, Point to) {
        tank.post({from.x, 0, from.z}, 2.3, 0.1).rod({from.x, 0.1, from.z}, {to.x, 2.2, to.z}, 0.035);
        tank.rod({to.x, 0.1, to.z}, {from.x, 2.2, from.z}, 0.035);
    });
    for (const double y : {2.6, 3.0, 3.5, 4.2, 5.1}) tank.lathe({}, {{1.78, y}, {1.77, y + 0.05}});
    tank.post({-0.22, 0, 1.9}, 6.3, 0.025).times(2, {0.44, 0, 0});
    tank.rod({-0.22, 0.4, 1.9}, {0.22, 0.4, 1.9}, 0.018).times(16, {0, 0.36, 0});
    return with_outline(tank, Sketch(kStaves).lathe({}, {{1.1, 0}, {1.75, 2.4}, {1.75, 6}, {0, 7.1}}));
}

/// A cabinet with fans on top.
std::vector<PropShelf::Level> fan_unit(Xyz size, int fans) {
    const double pitch = size.x / fans, radius = 0.4 * std::min(pitch, size.z), first = (pitch - size.x) / 2;
    Sketch cabinet(kCasing);
    cabinet.box({}, size);
    Sketch unit = cabinet;
    unit.lathe({first, size.y, 0}, {{radius, 0}, {radius, 0.35 * radius}}).times(fans, {pitch, 0, 0});
    unit.in(kIron).lathe({first, size.y, 0}, {{radius, 0.35 * radius}, {0, 0.25 * radius}}).times(fans, {pitch, 0, 0});
    unit.in(kGrille)
        .box({first, 0.2 * size.y, 0}, {0.84 * pitch, 0.5 * size.y, size.z + 0.06})
        .times(fans, {pitch, 0, 0});
    return with_outline(unit, cabinet);
}

std::vector<PropShelf::Level> stair_head() {
    Sketch walls(kRender);
    walls.box({}, {3.2, 2.8, 4.4});
    Sketch head = walls;
    head.in({material::flat_roof, grey(0.4f)}).box({0, 2.8, 0}, {3.5, 0.15, 4.7});
    head.in({material::painted_metal, grey(0.2f)}).box({0, 0.1, 2.2}, {1, 2.05, 0.1});
    head.in(kZinc).drum({0.8, 2.95, -1}, 0.5, 0.3).pipe({-1.3, 0, 2.3}, {-1.3, 3.5, 2.3}, 0.06);
    head.in(kWarmLamp).box({0, 2.3, 2.3}, {0.3, 0.15, 0.15});
    return with_outline(head, walls);
}

/// A lift motor room, with a smaller storey and louvres.
std::vector<PropShelf::Level> plant_room() {
    const double side = kPlantRoom.out, height = kPlantRoom.y;
    Sketch walls(kRender);
    walls.box({}, {side, height, side}).box({-1.5, height, -1.5}, {5, 2.25, 5.5});
    Sketch room = walls;
    room.box({0, height - 0.3, 0}, {side + 0.3, 0.25, side + 0.3});
    room.in({material::flat_roof, grey(0.35f)}).box({0, height, 0}, {side - 0.6, 0.05, side - 0.6});
    room.box({-1.5, height + 2.25, -1.5}, {5.3, 0.15, 5.8});
    room.in(kGrille)
        .box({0.8, 2.3, 0}, {3, 1.5, side + 0.1})
        .times(2, {-3.6, 0, 0})
        .box({0, 1.2, 0}, {side + 0.1, 2.5, 6});
    room.in(kIron).box({3.6, 0.1, side / 2}, {1, 2.1, 0.1});
    room.post({4.8, height, -4.8}, 1.1, 0.03)
        .times(7, {0, 0, 1.6})
        .rod({4.8, height + 1.1, -4.8}, {4.8, height + 1.1, 4.8}, 0.03);
    room.in(kCasing).box({3, height, -2.5}, {1.6, 1.2, 2}).times(2, {0, 0, 3}).drum({-2.5, height, 3}, 1.6, 0.8);
    room.in(kSteel).pipe({-5.3, 0, 3.8}, {-5.3, height + 3.2, 3.8}, 0.25).times(2, {0, 0, 0.7});
    room.in(kWarmLamp).box({3.6, 2.4, side / 2 + 0.1}, {0.3, 0.15, 0.15});
    return with_outline(room, walls);
}

Sketch duct() {
    Sketch run({material::bare_metal, grey(0.5f)});
    run.box({0, 0.4, 0}, {4 * kModelBay, 0.6, 0.8}).box({-5.5, 0, 0}, {1.1, 1.3, 1.1}).box({5.6, 0, 0.6}, {0.8, 1, 2});
    return run.in(kZinc).box({-3.5, 0, 0}, {0.08, 1.05, 0.9}).times(6, {1.5, 0, 0});
}

Sketch skylight() {
    Sketch light(kCasing);
    light.box({}, {4.2, 0.4, 2.2});
    light.in({material::light_box, {0.22f, 0.22f, 0.2f}}).prism(0, 4, {{1, 0.4}, {0, 1}, {-1, 0.4}});
    return light.in(kIron).prism(-2, 0.06, {{1.05, 0.4}, {0, 1.05}, {-1.05, 0.4}}).times(6, {0.8, 0, 0});
}

Sketch aerial() {
    Sketch pole(kCasing);
    pole.lathe({}, {{0.16, 0}, {0.12, 6}, {0.06, 6.1}, {0.03, 10}});
    pole.rod({-0.7, 3.6, 0}, {0.7, 3.6, 0}, 0.03).times(2, {0, 1.6, 0});
    return pole.box({-0.7, 3.05, 0}, {0.2, 1.1, 0.12}).times(2, {1.4, 0, 0}).times(2, {0, 1.6, 0});
}

/// A lattice, as tall as an aerial, in red and white.
std::vector<PropShelf::Level> mast() {
    constexpr int kStages = 6;
    Sketch lattice(kEnamel);
    lattice.post({0, 7, 0}, 3, 0.06);
    for (int stage = 0; stage < kStages; ++stage) {
        const double low = 1.25 * stage, high = low + 1.25, wide = 0.6 - 0.08 * stage, narrow = wide - 0.08;
        lattice.in(stage % 2 == 0 ? kRed : kEnamel);
        for_each_edge(corners(around({}, 1)), [&](Point from, Point to) {
            const Xyz foot{from.x * wide, low, from.z * wide};
            lattice.rod(foot, {from.x * narrow, high, from.z * narrow}, 0.05)
                .rod(foot, {to.x * narrow, high, to.z * narrow}, 0.025);
        });
    }
    lattice.in(kEnamel).pipe({0.3, 3.4, 0}, {0.7, 3.4, 0}, 0.4).pipe({0, 5.2, 0.2}, {0, 5.2, 0.5}, 0.28);
    return with_outline(lattice, Sketch(kZinc).lathe({}, {{0.3, 0}, {0.04, 10}}));
}

Sketch helipad() {
    Sketch pad({material::matte, {0.05f, 0.075f, 0.07f}});
    pad.lathe({}, {{5, 0}, {7, 1.2}, {7, 1.5}, {0, 1.5}});
    pad.in(kYellow).lathe({}, {{5.4, 1.53}, {4.9, 1.53}});
    pad.in(kEnamel).box({-1.3, 1.5, 0}, {0.6, 0.04, 4.4}).times(2, {2.6, 0, 0}).box({0, 1.5, 0}, {2, 0.04, 0.6});
    pad.in({material::neon, {0.1f, 1, 0.3f}});
    for (const Point lamp : ellipse({{}, {1, 0}, 6.6, 6.6}, 8)) pad.box({lamp.x, 1.5, lamp.z}, {0.25, 0.2, 0.25});
    return pad;
}

/// Stands behind a board ten metres wide, from two to seven metres up.
Sketch hoarding_frame() {
    Sketch frame(kIron);
    frame.post({-4.5, 0, -0.15}, 7, 0.1).times(4, {3, 0, 0});
    frame.rod({-4.5, 0, -2.6}, {-4.5, 6.5, -0.2}, 0.07).times(4, {3, 0, 0});
    frame.rod({-5, 2, -0.06}, {5, 2, -0.06}, 0.05).times(4, {0, 1.6, 0});
    frame.rod({-4.5, 0, -0.15}, {-1.5, 2, -0.15}, 0.035).times(3, {3, 0, 0});
    frame.rod({-4.5, 2, -0.15}, {-4.5, 2, -1.85}, 0.04).times(4, {3, 0, 0});
    return frame.in(kZinc).box({0, 1.75, 0.4}, {10, 0.08, 0.9});
}

}  // namespace

void add_roof_props(PropShelf& shelf) {
    shelf.set(Prop::water_tank, water_tank());
    shelf.set(Prop::air_handler, fan_unit({2.8, 1.2, 1.5}, 2));
    shelf.set(Prop::cooling_tower, fan_unit({7.2, 2.8, 3}, 3));
    shelf.set(Prop::stair_head, stair_head());
    shelf.set(Prop::plant_room, plant_room());
    shelf.set(Prop::duct, duct().levels());
    shelf.set(Prop::skylight, skylight().levels());
    shelf.set(Prop::aerial, aerial().levels());
    shelf.set(Prop::mast, mast());
    shelf.set(Prop::helipad, helipad().levels());
    shelf.set(Prop::hoarding_frame, hoarding_frame().levels());
    shelf.set(Prop::vent, Sketch(kSteel).lathe({}, {{0.3, 0}, {0.3, 0.7}, {0.55, 0.72}, {0.45, 1}, {0, 1.1}}).levels());
    shelf.set(Prop::chimney,
              Sketch(kBrick).box({0, -2, 0}, {0.8, 2.7, 0.6}).in(kClay).drum({0, 0.7, 0}, 0.35, 0.12).levels());
    Shape beacon;
    beacon.add_turned({}, {{0, -0.1}, {0.4, 0.3}, {0, 0.8}}, 5, {material::lamp_glow, {1, 0.02f, 0.01f}});
    shelf.set(Prop::beacon, beacon);
}

}  // namespace sprawl::city
