// Street furniture that has a place of its own, and what hangs across streets.
#include <sprawl/city/detail/props/sketch.h>
#include <sprawl/math/functions.h>

namespace sprawl::city {
namespace {

using namespace coats;

Sketch hydrant() {
    return Sketch(kRed)
        .lathe({}, {{0.17, -0.1}, {0.17, 0.06}, {0.11, 0.08}, {0.1, 0.58}, {0.15, 0.59}, {0.15, 0.62}})
        .pipe({-0.18, 0.45}, {0.18, 0.45}, 0.055)
        .in(kEnamel)
        .lathe({0, 0.62}, {{0.15, 0}, {0.11, 0.1}, {0.03, 0.15}, {0.03, 0.2}, {0, 0.2}})
        .pad({0, 0.3, 0.13}, {0.17, 0.17, 0.12})
        .pad({-0.19, 0.38}, {0.06, 0.14, 0.14})
        .times(2, {0.38})
        .in(kIron)
        .bend({0.19, 0.4}, {0.17, 0.1, 0.1}, {0, 0.32, 0.19}, 0.008);
}

Sketch bench() {
    return Sketch(kWood)
        .box({0, 0.42, -0.16}, {1.8, 0.035, 0.085})
        .times(5, {0, 0, 0.1})
        .box({0, 0.52, -0.24}, {1.8, 0.085, 0.035})
        .times(4, {0, 0.1, -0.02})
        .in(kIron)
        .rod({-0.84, -0.1, -0.24}, {-0.84, 0.9, -0.33}, 0.03)
        .times(2, {1.68})
        .bend({-0.84, -0.1, 0.26}, {-0.84, 0.85, 0.36}, {-0.84, 0.64, -0.28}, 0.025)
        .times(2, {1.68})
        .rod({-0.84, 0.4, -0.26}, {-0.84, 0.4, 0.26}, 0.025)
        .times(2, {1.68});
}

Sketch bin() {
    Sketch basket(kRubber);
    basket.drum({}, 0.84, 0.24).in(kLinen).sack({0.03, 0.72}, 0.26, 0.17).in(kGreen);
    basket.lathe({}, {{0.28, 0.82}, {0.32, 0.84}, {0.3, 0.92}, {0.22, 0.92}, {0.22, 0.82}});
    for (int slat = 0; slat < 18; ++slat) {
        const Point way = heading(kTurn * slat / 18);
        basket.rod({0.25 * way.x, 0, 0.25 * way.z}, {0.29 * way.x, 0.84, 0.29 * way.z}, 0.028);
    }
    return basket;
}

Sketch manhole() {
    constexpr Coat kWorn{material::bare_metal, {0.12f, 0.1f, 0.085f}};
    Sketch lid({material::matte, grey(0.015f)});
    lid.lathe({}, {{0.4, 0.012}, {0, 0.012}})
        .in(kWorn)
        .lathe({}, {{0.47, 0}, {0.45, 0.022}, {0.39, 0.022}, {0.385, 0.01}});
    for (const double radius : {0.36, 0.27, 0.18, 0.09}) lid.lathe({}, {{radius, 0.02}, {radius - 0.055, 0.02}});
    for (const double turn : {0, 45, 90, 135}) lid.with(Sketch(kWorn).box({}, {0.72, 0.024, 0.03}), {}, turn);
    return lid;
}

Shape bus_shelter() {
    const Paint iron{kIron.material, kIron.colour}, zinc{kZinc.material, kZinc.colour};
    Shape shape;
    shape.add_box({-2.1f, 2.45f, -0.8f}, {2.1f, 2.57f, 0.8f}, zinc);
    shape.add_box({-1.6f, 2.42f, -0.06f}, {1.6f, 2.45f, 0.06f}, {material::light_strip, {0.8f, 0.9f, 1}});
    for (const float post : {-2.0f, -0.7f, 0.6f})
        shape.add_box({post, -0.1f, -0.75f}, {post + 0.07f, 2.45f, -0.68f}, iron);
    shape.add_box({-2, 0.95f, -0.73f}, {1.9f, 1.02f, -0.7f}, iron);
    const Paint glass{material::clear_glass, {0.72f, 0.86f, 0.84f}};
    shape.add_flat({{-2, 0.15f, -0.715f}, {1.9f, 0.15f, -0.715f}, {1.9f, 2.35f, -0.715f}, {-2, 2.35f, -0.715f}}, glass);
    shape.add_flat({{-1.97f, 0.15f, -0.7f}, {-1.97f, 0.15f, 0.4f}, {-1.97f, 2.35f, 0.4f}, {-1.97f, 2.35f, -0.7f}},
                   glass);
    shape.add_box({-2, -0.1f, 0.4f}, {-1.93f, 2.45f, 0.47f}, iron);
    shape.add_box({-1.5f, 0.45f, -0.68f}, {1, 0.5f, -0.3f}, zinc);
    shape.add_box({1.9f, -0.1f, -0.75f}, {2.05f, 2.45f, 0.6f}, iron);
    for (const float side : {-1.0f, 1.0f}) {
        const auto corner = [&](float u, float v) {
            return prefab::Vertex{float3(1.975f + 0.085f * side, 0.4f + 1.85f * v, -0.075f + 1.15f * (0.5f - u) * side),
                                  float3(side, 0, 0), float2(u, v)};
        };
        shape.add_face(std::array{corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)}, material::billboard);
    }
    return shape;
}

/// A point of a wire that hangs between two walls.
Xyz on_wire(double share, double sag) { return {(share - 0.5) * kModelSpan, -4 * sag * share * (1 - share), 0}; }

Sketch& hang(Sketch& wires, double sag, double radius, Xyz first = {}, Xyz last = {}) {
    return wires.bend({-kModelSpan / 2, first.y, first.z},
                      {0, (first.y + last.y) / 2 - 2 * sag, (first.z + last.z) / 2}, {kModelSpan / 2, last.y, last.z},
                      radius);
}

Sketch cables() {
    Sketch wires(kRubber);
    hang(wires, 1, 0.046);
    hang(wires, 1.25, 0.02, {0, 0.1}, {0, -0.1, 0.2});
    hang(wires, 0.7, 0.02, {0, 0.6}, {0, 0.2, 0.3});
    hang(wires, 1.3, 0.028, {0, 0.3, 0.2}, {0, 1.5, 2.5});
    hang(wires, 1.9, 0.018, {0, 0, -0.3}, {0, 0.9, -1.6});
    const Xyz splice = on_wire(0.3, 1);
    return wires.pad({splice.x, splice.y - 0.2}, {0.6, 0.26, 0.22}).hoop({4, -1.16}, 0.3, 0.02);
}

Sketch hung_with(const Sketch& thing, int count) {
    constexpr double kSag = 1.1;
    Sketch line(kRubber);
    hang(line, kSag, 0.018);
    for (int index = 1; index <= count; ++index) line.with(thing, on_wire(index / (count + 1.0), kSag));
    return line;
}

/// Brightest round its flame.
Sketch lantern() {
    return Sketch({material::neon, grey(0.5f)})
        .lathe({}, {{0.2, -0.4}, {0.21, -0.34}, {0.2, -0.28}})
        .in({material::neon, grey(0.16f)})
        .lathe({}, {{0.08, -0.56}, {0.16, -0.5}, {0.2, -0.4}})
        .lathe({}, {{0.2, -0.28}, {0.16, -0.18}, {0.08, -0.12}})
        .in(kIron)
        .drum({0, -0.13}, 0.05, 0.085)
        .times(2, {0, -0.47})
        .post({0, -0.85}, 0.85, 0.012)
        .with(Sketch(kIron).hoop({0, -0.34}, 0.212, 0.006), {})
        .with(Sketch(kIron).hoop({0, -0.34}, 0.212, 0.006), {}, 90);
}

Sketch tree_pit() {
    return Sketch({material::asphalt, {0.045f, 0.032f, 0.022f}})
        .box({}, {1.3, 0.03, 1.3})
        .in(kConcrete)
        .box({0, 0, -0.69}, {1.46, 0.07, 0.08})
        .times(2, {0, 0, 1.38})
        .box({-0.69}, {0.08, 0.07, 1.3})
        .times(2, {1.38})
        .in(kIron)
        .rod({-0.69, 0.42, -0.69}, {0.69, 0.42, -0.69}, 0.016)
        .rod({-0.69, 0.42, -0.69}, {-0.69, 0.42, 0.69}, 0.016)
        .times(2, {1.38})
        .post({-0.69, 0, -0.69}, 0.48, 0.018)
        .times(2, {1.38})
        .times(3, {0, 0, 0.69});
}

Sketch deck_rail() {
    return Sketch(kZinc)
        .rod({0, 0.45, -kDeckRailLength / 2}, {0, 0.45, kDeckRailLength / 2}, 0.05)
        .rod({0, 0.22, -kDeckRailLength / 2}, {0, 0.22, kDeckRailLength / 2}, 0.025)
        .post({0, -0.05, 1 - kDeckRailLength / 2}, 0.5, 0.046)
        .times(int(kDeckRailLength / 2), {0, 0, 2});
}

}  // namespace

void add_street_props(PropShelf& shelf) {
    constexpr Coat kStuds{material::road_paint, {0.5f, 0.33f, 0.04f}};
    const Sketch bulb = Sketch({material::neon, {}}).pad({0, -0.16}, {0.1, 0.13, 0.1});
    const std::pair<Prop, Sketch> sketches[] = {
        {Prop::hydrant, hydrant()},
        {Prop::bench, bench()},
        {Prop::bin, bin()},
        {Prop::bollard, Sketch(kIron)
                            .lathe({}, {{0.11, -0.1}, {0.09, 0.85}, {0.05, 0.92}, {0, 0.94}})
                            .in(kYellow)
                            .lathe({}, {{0.1, 0.68}, {0.097, 0.77}})},
        {Prop::lane_post,
         Sketch(kLinen).drum({}, 0.85, 0.046).in(kRubber).drum({}, 0.06, 0.11).in(kOrange).drum({0, 0.62}, 0.12, 0.05)},
        {Prop::tactile_paving,
         Sketch(kStuds).box({}, {2.4, 0.016, 0.7}).box({-1.1}, {0.04, 0.026, 0.62}).times(23, {0.1})},
        {Prop::manhole, manhole()},
        {Prop::tree_pit, tree_pit()},
        {Prop::deck_rail, deck_rail()},
        {Prop::cables, cables()},
        {Prop::lanterns, hung_with(lantern(), 13)},
        {Prop::festoon, hung_with(bulb, 24)}};
    for (const auto& [prop, sketch] : sketches) shelf.set(prop, sketch.levels());
    shelf.set(Prop::bus_shelter, bus_shelter());
}

}  // namespace sprawl::city
