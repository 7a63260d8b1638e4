#include <sprawl/city/detail/geometry/overlay.h>
#include <sprawl/city/detail/materials.h>
#include <sprawl/city/detail/props/props.h>

#include <array>

namespace sprawl::city {
namespace {

using format::Finish;

Paint iron() { return {material::painted_metal, grey(0.025f)}; }
Paint sheet() { return {material::painted_metal, {0.4f, 0.41f, 0.42f}}; }

void add_bar(Shape& shape, float3 from, float3 to, float radius, Paint paint = iron()) {
    shape.add_tube(from, to, radius, radius, 4, paint);
}

Shape box(float3 low, float3 high, Paint paint) {
    Shape shape;
    shape.add_box(low, high, paint);
    return shape;
}

Shape water_tank(int sides) {
    Shape shape;
    shape.add_turned({}, {{0, 2.4}, {1.75, 2.4}, {1.65, 6}}, sides, {material::bark, {0.17f, 0.115f, 0.075f}});
    shape.add_turned({}, {{1.65, 6}, {1.85, 5.95}, {0, 7.1}}, sides, {material::matte, {0.24f, 0.19f, 0.13f}});
    const Ring feet = corners(around({}, 1.15));
    for_each_edge(feet, [&](Point from, Point to) {
        add_bar(shape, shape.local(from, 0), shape.local(from, 2.4), 0.09f);
        if (sides > 6) add_bar(shape, shape.local(from, 0.1), shape.local(to, 2.3), 0.04f);
    });
    for (double y = 2.7; sides > 6 && y < 6; y += 0.9)
        shape.add_turned({}, {{1.77, y}, {1.76, y + 0.07}}, sides, iron());
    return shape;
}

/// A cabinet with fans on top.
std::vector<PropShelf::Level> fan_unit(float3 half_size, int fans) {
    const Shape cabinet =
        box(float3(-half_size.x, 0, -half_size.z), float3(half_size.x, 2 * half_size.y, half_size.z), sheet());
    Shape shape = cabinet;
    const float pitch = 2 * half_size.x / float(fans), radius = 0.4f * std::min(pitch, 2 * half_size.z);
    for (int fan = 0; fan < fans; ++fan) {
        const float x = pitch * (float(fan) + 0.5f) - half_size.x;
        const float3 base(x, 2 * half_size.y, 0);
        shape.add_turned(base, {{radius, 0}, {radius, 0.3 * radius}}, 10, sheet());
        shape.add_turned(base, {{radius, 0.3 * radius}, {0, 0.2 * radius}}, 10, iron());
        shape.add_box({x - 0.42f * pitch, 0.4f * half_size.y, -half_size.z - 0.03f},
                      {x + 0.42f * pitch, 1.3f * half_size.y, half_size.z + 0.03f}, {material::matte, grey(0.07f)});
    }
    return {{shape}, {cabinet, 0.3f * radius + 0.1f}};
}

Shape stair_head() {
    Shape shape = box({-1.6f, 0, -2.2f}, {1.6f, 2.8f, 2.2f}, {material::wall(Finish::concrete)});
    shape.add_box({-1.75f, 2.8f, -2.35f}, {1.75f, 2.95f, 2.35f}, {material::matte, grey(0.45f)});
    shape.add_box({-0.5f, 0.1f, 2.2f}, {0.5f, 2.15f, 2.25f}, {material::painted_metal, grey(0.2f)});
    return shape;
}

Shape aerial() {
    Shape shape;
    shape.add_turned({}, {{0.16, 0}, {0.12, 6}, {0.06, 6.1}, {0.03, 10}}, 4, sheet());
    for (const float y : {3.6f, 5.2f}) {
        add_bar(shape, {-0.7f, y, 0}, {0.7f, y, 0}, 0.03f, sheet());
        for (const float x : {-0.8f, 0.6f})
            shape.add_box({x, y - 0.55f, -0.06f}, {x + 0.2f, y + 0.55f, 0.06f}, sheet());
    }
    return shape;
}

/// Stands under a board ten metres wide, from two to seven metres up.
Shape hoarding_frame() {
    Shape shape = box({-5.15f, 1.85f, -0.25f}, {5.15f, 7.15f, -0.03f}, iron());
    for (const float x : {-4.0f, 0.0f, 4.0f}) {
        add_bar(shape, {x, 0, -0.15f}, {x, 2, -0.15f}, 0.11f);
        add_bar(shape, {x, 0, -2.2f}, {x, 6, -0.25f}, 0.08f);
    }
    return shape;
}

/// One metre wide, hanging from the origin.
Shape awning() {
    Shape shape;
    const Paint canvas{material::cloth};
    shape.add_flat({{-0.5f, -0.6f, 1.3f}, {0.5f, -0.6f, 1.3f}, {0.5f, 0, 0}, {-0.5f, 0, 0}}, canvas);
    shape.add_flat({{-0.5f, -0.82f, 1.3f}, {0.5f, -0.82f, 1.3f}, {0.5f, -0.6f, 1.3f}, {-0.5f, -0.6f, 1.3f}}, canvas);
    for (const float x : {-0.5f, 0.5f}) shape.add_flat({{x, 0, 0}, {x, -0.6f, 1.3f}, {x, -0.6f, 0}}, canvas);
    return shape;
}

Shape neon_frame() {
    Shape shape;
    const double half = kNeonFrameSize.out / 2;
    for_each_edge(corners({{-half, 0}, {half, kNeonFrameSize.y}}), [&](Point from, Point to) {
        add_bar(shape, {float(from.x), float(from.z), 0.03f}, {float(to.x), float(to.z), 0.03f}, 0.025f,
                {material::neon});
    });
    return shape;
}

Shape billboard() {
    Shape shape;
    const auto corner = [](float u, float v) {
        return prefab::Vertex{float3(u - 0.5f, v, 0), float3(0, 0, 1), float2(u, v)};
    };
    shape.add_face(std::array{corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)}, material::billboard);
    return shape;
}

Shape fire_escape() {
    constexpr float kHalf = 2.2f, kOut = 1.05f, kDeck = 0.5f, kRail = 1.45f;
    Shape shape = box({-kHalf, kDeck - 0.06f, 0}, {kHalf, kDeck, kOut}, iron());
    for (const float y : {kRail, (kDeck + kRail) / 2}) {
        add_bar(shape, {-kHalf, y, kOut}, {kHalf, y, kOut}, 0.025f);
        for (const float x : {-kHalf, kHalf}) add_bar(shape, {x, y, 0}, {x, y, kOut}, 0.025f);
    }
    constexpr int kPosts = 7;
    for (int post = 0; post < kPosts; ++post) {
        const float x = std::lerp(-kHalf, kHalf, float(post) / (kPosts - 1));
        shape.add_tube({x, kDeck, kOut}, {x, kRail, kOut}, 0.02f, 0.02f, 3, iron());
    }
    const float below = kDeck - float(kModelFloor);
    shape.add_flat({{-1.3f, below, 0.95f}, {1.3f, kDeck, 0.95f}, {1.3f, kDeck, 0.4f}, {-1.3f, below, 0.4f}},
                   {material::cloth, grey(0.025f)});
    for (const float lift : {0.0f, 0.85f})
        add_bar(shape, {-1.3f, below + lift, 0.97f}, {1.3f, kDeck + lift, 0.97f}, lift > 0 ? 0.025f : 0.07f);
    return shape;
}

/// Shelves runs of 1, 2, 4... copies, each `step` on from the last.
void add_runs(PropShelf& shelf, Prop first, const Shape& one, float3 step) {
    Shape run = one;
    for (int size = 0; size < kRunSizes; ++size) {
        shelf.set(first + size, run);
        run.append(Shape(run), step * float(1 << size));
    }
}

}  // namespace

void add_building_props(PropShelf& shelf) {
    shelf.set(Prop::water_tank, {{water_tank(14)}, {water_tank(6), 0.25f}});
    shelf.set(Prop::air_handler, fan_unit({1.4f, 0.6f, 0.75f}, 2));
    shelf.set(Prop::cooling_tower, fan_unit({3.6f, 1.4f, 1.5f}, 3));
    shelf.set(Prop::stair_head, stair_head());
    shelf.set(Prop::aerial, aerial());
    shelf.set(Prop::hoarding_frame, hoarding_frame());
    Shape vent, beacon,
        chimney = box({-0.4f, -2, -0.3f}, {0.4f, 0.7f, 0.3f}, {material::wall(Finish::brick), {0.2f, 0.09f, 0.06f}});
    vent.add_turned({}, {{0.3, 0}, {0.3, 0.7}, {0.55, 0.72}, {0.45, 1}, {0, 1.1}}, 8,
                    {material::bare_metal, grey(0.55f)});
    beacon.add_turned({}, {{0, -0.1}, {0.4, 0.3}, {0, 0.8}}, 5, {material::lamp_glow, {1, 0.02f, 0.01f}});
    chimney.add_turned({}, {{0.13, 0.7}, {0.11, 1.05}, {0, 1.05}}, 5, {material::matte, {0.3f, 0.13f, 0.07f}});
    shelf.set(Prop::vent, vent);
    shelf.set(Prop::beacon, beacon);
    shelf.set(Prop::chimney, chimney);

    shelf.set(Prop::awning, awning());
    const float3 low(-0.5f, 0, 0), high(0.5f, 1, 1);
    shelf.set(Prop::cube, box(low, high, {material::painted_metal}));
    shelf.set(Prop::light_cube, box(low, high, {material::light_strip}));
    shelf.set(Prop::light_box, box(low, high, {material::light_box}));
    shelf.set(Prop::neon_frame, neon_frame());
    shelf.set(Prop::billboard, billboard());

    const auto wall = float(kModelWall);
    const float3 bay(float(kModelBay), 0, 0), storey(0, float(kModelFloor), 0);
    add_runs(shelf, Prop::piers, box({-0.3f, 0, 0}, {0.3f, wall, 0.3f}, {material::wall(Finish::plaster)}), bay);
    add_runs(shelf, Prop::fins, box({-0.11f, 0, 0}, {0.11f, wall, 0.35f}, {material::wall(Finish::metal)}), bay);
    add_runs(shelf, Prop::bands, box({0, -0.1f, 0}, {wall, 0.14f, 0.2f}, {material::wall(Finish::plaster)}), storey);
    shelf.set(Prop::fire_escape, fire_escape());
}

}  // namespace sprawl::city
