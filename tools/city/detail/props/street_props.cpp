#include <sprawl/city/detail/materials.h>
#include <sprawl/city/detail/props/props.h>
#include <sprawl/math/functions.h>

namespace sprawl::city {
namespace {

Paint iron() { return {material::painted_metal, {0.025f, 0.03f, 0.03f}}; }
Paint galvanised() { return {material::painted_metal, grey(0.25f)}; }

Shape street_lamp(bool fine) {
    Shape shape;
    const auto out = float(kStreetLampHead.out), y = float(kStreetLampHead.y);
    if (fine) {
        shape.add_turned({}, {{0.17, -0.2}, {0.16, 0.9}, {0.1, 1.05}, {0.06, y - 0.7}}, 8, galvanised());
        shape.add_tube({0, y - 0.75f, 0}, {0, y - 0.1f, 0.45f}, 0.06f, 0.05f, 6, galvanised());
        shape.add_tube({0, y - 0.12f, 0.42f}, {0, y + 0.2f, out - 0.3f}, 0.05f, 0.04f, 6, galvanised());
        shape.add_box({-0.19f, y + 0.14f, out - 0.45f}, {0.19f, y + 0.27f, out + 0.45f}, galvanised());
    } else {
        shape.add_tube({0, 0, 0}, {0, y - 0.3f, 0}, 0.14f, 0.08f, 3, galvanised());
        shape.add_tube({0, y - 0.3f, 0}, {0, y + 0.2f, out - 0.3f}, 0.07f, 0.07f, 3, galvanised());
    }
    shape.add_box({-0.15f, y + 0.05f, out - 0.3f}, {0.15f, y + 0.14f, out + 0.4f},
                  {material::lamp_glow, {1, 0.8f, 0.55f}});
    return shape;
}

Shape park_lamp(int sides) {
    Shape shape;
    const double y = kParkLampHead.y;
    shape.add_turned({}, {{0.14, -0.2}, {0.12, 0.7}, {0.055, 0.95}, {0.04, y - 0.3}, {0.12, y - 0.2}}, sides, iron());
    shape.add_turned({}, {{0.11, y - 0.2}, {0.19, y + 0.2}}, sides, {material::lamp_glow, {0.6f, 0.42f, 0.22f}});
    shape.add_turned({}, {{0.19, y + 0.2}, {0.26, y + 0.2}, {0, y + 0.45}}, sides, iron());
    return shape;
}

/// Faces the traffic from the kerb on the driver's right, with its arm out over the lane.
Shape traffic_signal(int lit_lens) {
    constexpr Rgb kLenses[] = {{1, 0.03f, 0.015f}, {1, 0.5f, 0.02f}, {0.02f, 1, 0.35f}};
    Shape shape;
    shape.add_turned({}, {{0.18, -0.2}, {0.16, 0.5}, {0.1, 0.6}, {0.08, 6.3}, {0, 6.4}}, 8, iron());
    shape.add_tube({0, 5.8f, 0}, {-3.9f, 6.1f, 0}, 0.07f, 0.045f, 6, iron());
    shape.add_box({-1.9f, 5.45f, 0.02f}, {-0.5f, 5.78f, 0.06f}, {material::painted_metal, {0.01f, 0.16f, 0.07f}});
    for (const float3 head : {float3(-3.6f, 5.7f, 0.2f), float3(0, 3.1f, 0.26f)}) {
        shape.add_box(head - float3(0.19f, 0.55f, 0.15f), head + float3(0.19f, 0.55f, 0.12f),
                      {material::painted_metal, {0.4f, 0.25f, 0.02f}});
        for (int lens = 0; lens < 3; ++lens) {
            const float3 middle = head + float3(0, 0.34f * float(1 - lens), 0.12f);
            const Paint glass = lens == lit_lens ? Paint{material::signal_glow, kLenses[lens]}
                                                 : Paint{material::dark_glass, kLenses[lens] * 0.03};
            shape.add_tube(middle, middle + float3(0, 0, 0.05f), 0.125f, 0, 8, glass);
            shape.add_box(middle + float3(-0.14f, 0.13f, 0), middle + float3(0.14f, 0.15f, 0.2f), iron());
        }
    }
    return shape;
}

Shape hydrant() {
    Shape shape;
    const Paint red{material::painted_metal, {0.42f, 0.03f, 0.02f}};
    shape.add_turned(
        {}, {{0.16, -0.1}, {0.16, 0.06}, {0.1, 0.08}, {0.1, 0.58}, {0.14, 0.6}, {0.1, 0.72}, {0.03, 0.77}, {0, 0.83}},
        8, red);
    shape.add_box({-0.19f, 0.41f, -0.045f}, {0.19f, 0.5f, 0.045f}, galvanised());
    shape.add_box({-0.06f, 0.34f, 0}, {0.06f, 0.46f, 0.17f}, galvanised());
    return shape;
}

Shape bench() {
    Shape shape;
    const Paint wood{material::matte, {0.17f, 0.09f, 0.045f}};
    for (float slat = 0; slat < 3; ++slat) {
        shape.add_box({-0.9f, 0.42f, -0.2f + 0.16f * slat}, {0.9f, 0.46f, -0.07f + 0.16f * slat}, wood);
        shape.add_box({-0.9f, 0.53f + 0.13f * slat, -0.26f}, {0.9f, 0.63f + 0.13f * slat, -0.22f}, wood);
    }
    for (const float side : {-0.75f, 0.7f}) {
        shape.add_box({side, -0.1f, -0.3f}, {side + 0.05f, 0.87f, -0.26f}, iron());
        shape.add_box({side, -0.1f, 0.18f}, {side + 0.05f, 0.42f, 0.23f}, iron());
    }
    return shape;
}

Shape bus_shelter() {
    Shape shape;
    shape.add_box({-2.1f, 2.45f, -0.8f}, {2.1f, 2.57f, 0.8f}, galvanised());
    shape.add_box({-1.6f, 2.42f, -0.06f}, {1.6f, 2.45f, 0.06f}, {material::light_strip, {0.8f, 0.9f, 1}});
    for (const float post : {-2.0f, -0.7f, 0.6f})
        shape.add_box({post, -0.1f, -0.75f}, {post + 0.07f, 2.45f, -0.68f}, iron());
    shape.add_box({-2, 0.95f, -0.73f}, {1.9f, 1.02f, -0.7f}, iron());
    const Paint glass{material::clear_glass, {0.72f, 0.86f, 0.84f}};
    shape.add_flat({{-2, 0.15f, -0.715f}, {1.9f, 0.15f, -0.715f}, {1.9f, 2.35f, -0.715f}, {-2, 2.35f, -0.715f}}, glass);
    shape.add_flat({{-1.97f, 0.15f, -0.7f}, {-1.97f, 0.15f, 0.4f}, {-1.97f, 2.35f, 0.4f}, {-1.97f, 2.35f, -0.7f}},
                   glass);
    shape.add_box({-2, -0.1f, 0.4f}, {-1.93f, 2.45f, 0.47f}, iron());
    shape.add_box({-1.5f, 0.45f, -0.68f}, {1, 0.5f, -0.3f}, galvanised());
    shape.add_box({1.9f, -0.1f, -0.75f}, {2.05f, 2.45f, 0.6f}, iron());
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
float3 on_wire(double share, double sag) {
    return {float((share - 0.5) * kModelSpan), float(-4 * sag * share * (1 - share)), 0};
}

void add_wire(Shape& shape, double sag, float3 first_offset, float3 last_offset) {
    constexpr int kPieces = 8;
    const auto at = [&](int piece) {
        return on_wire(double(piece) / kPieces, sag) + lerp(first_offset, last_offset, float(piece) / kPieces);
    };
    for (int piece = 0; piece < kPieces; ++piece) shape.add_tube(at(piece), at(piece + 1), 0.018f, 0.018f, 3, iron());
}

Shape cables() {
    Shape shape;
    add_wire(shape, 0.7, {0, 0.6f, 0}, {0, 0.2f, 0.3f});
    add_wire(shape, 1.3, {0, 0.3f, 0.2f}, {0, 0.5f, 2.5f});
    add_wire(shape, 1.7, {0, 0, -0.3f}, {0, 0.9f, -1.6f});
    return shape;
}

Shape lanterns() {
    constexpr int kCount = 11;
    constexpr double kSag = 1.1;
    Shape shape;
    add_wire(shape, kSag, {}, {});
    for (int lantern = 1; lantern <= kCount; ++lantern) {
        shape.add_turned(on_wire(lantern / (kCount + 1.0), kSag),
                         {{0, -0.55}, {0.19, -0.44}, {0.19, -0.18}, {0, -0.04}}, 6, {material::light_box});
    }
    return shape;
}

Shape tree_pit() {
    Shape shape;
    const Ring edge = corners(around({}, 0.65));
    shape.add_moulding(edge, true, {{0.08, -0.1}, {0.08, 0.07}, {0, 0.07}, {0, 0}}, {material::matte, grey(0.2f)});
    shape.add_box({-0.65f, -0.1f, -0.65f}, {0.65f, 0.03f, 0.65f}, {material::asphalt, {0.045f, 0.032f, 0.022f}});
    return shape;
}

Shape turned(std::initializer_list<ProfilePoint> profile, Paint paint) {
    Shape shape;
    shape.add_turned({}, profile, 10, paint);
    return shape;
}

}  // namespace

void add_street_props(PropShelf& shelf) {
    shelf.set(Prop::street_lamp, {{street_lamp(true)}, {street_lamp(false), 0.12f}});
    shelf.set(Prop::park_lamp, {{park_lamp(8)}, {park_lamp(3), 0.08f}});
    shelf.set(Prop::signal_red, traffic_signal(0));
    shelf.set(Prop::signal_green, traffic_signal(2));
    shelf.set(Prop::hydrant, hydrant());
    shelf.set(Prop::bench, bench());
    shelf.set(Prop::cables, cables());
    shelf.set(Prop::lanterns, lanterns());
    shelf.set(Prop::tree_pit, tree_pit());
    shelf.set(Prop::manhole, turned({{0.44, -0.02}, {0.41, 0.02}, {0.35, 0.02}, {0.34, 0.008}, {0, 0.02}},
                                    {material::painted_metal, {0.04f, 0.034f, 0.03f}}));
    shelf.set(Prop::bus_shelter, bus_shelter());
    shelf.set(Prop::bin,
              turned({{0.24, -0.1}, {0.29, 0.82}, {0.32, 0.84}, {0.3, 0.92}, {0.2, 0.95}, {0.2, 0.6}, {0, 0.6}},
                     {material::painted_metal, {0.02f, 0.06f, 0.035f}}));
    shelf.set(Prop::bollard, turned({{0.09, -0.1}, {0.08, 0.85}, {0.05, 0.92}, {0, 0.94}}, iron()));
}

}  // namespace sprawl::city
