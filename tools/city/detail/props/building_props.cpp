#include <sprawl/city/detail/geometry/overlay.h>
#include <sprawl/city/detail/materials.h>
#include <sprawl/city/detail/props/sketch.h>

#include <array>

namespace sprawl::city {
namespace {

using format::Finish;

Paint iron() { return {material::painted_metal, grey(0.025f)}; }

void add_bar(Shape& shape, float3 from, float3 to, float radius, Paint paint = iron()) {
    shape.add_tube(from, to, radius, radius, 4, paint);
}

Shape box(float3 low, float3 high, Paint paint) {
    Shape shape;
    shape.add_box(low, high, paint);
    return shape;
}

/// A metre cube without its back and underside.
Shape upright(Paint paint) {
    const auto faces = box_faces({-0.5f, 0, 0}, {0.5f, 1, 1});
    Shape shape;
    for (const std::size_t side : {0, 1, 3, 5}) shape.add_flat(faces[side], paint);
    return shape;
}

/// One metre wide, hanging from the origin. Every other stripe is dark.
Shape awning(int stripes) {
    constexpr float kOut = 1.3f, kDrop = -0.6f, kHem = -0.85f;
    Shape shape;
    for (int stripe = 0; stripe < stripes; ++stripe) {
        const float left = float(stripe) / float(stripes) - 0.5f, right = left + 1 / float(stripes);
        const Paint canvas{material::cloth, grey(stripe % 2 == 0 ? 1 : 0.2f)};
        shape.add_flat({{left, kDrop, kOut}, {right, kDrop, kOut}, {right, 0, 0}, {left, 0, 0}}, canvas);
        shape.add_flat({{left, kHem, kOut}, {right, kHem, kOut}, {right, kDrop, kOut}, {left, kDrop, kOut}}, canvas);
    }
    for (const float x : {-0.5f, 0.5f}) shape.add_flat({{x, 0, 0}, {x, kDrop, kOut}, {x, kDrop, 0}}, {material::cloth});
    return shape;
}

/// A slab with lamps in its underside.
Sketch canopy() {
    return Sketch({material::painted_metal, grey(0.06f)})
        .ledge(0, -0.25, {kModelBay, 0.22, kCanopyReach})
        .in(coats::kWarmLamp)
        .box({-1, -0.27, 0.9}, {0.1, 0.02, 0.14})
        .times(3, {1, 0, 0});
}

Sketch pilaster() {
    return Sketch({material::wall(Finish::stone), {}})
        .ledge(0, 0, {0.46, kModelFloor - 0.05, 0.25})
        .ledge(0, 0, {0.58, 0.45, 0.32})
        .ledge(0, 2.7, {0.5, 0.2, 0.42});
}

Sketch floodlight() {
    return Sketch(coats::kIron)
        .ledge(0, -0.15, {0.15, 0.15, 2.5})
        .box({0, -0.1, 2.5}, {1, 0.4, 0.6})
        .in({material::lamp_glow, {}})
        .box({0, 0.3, 2.5}, {0.9, 0.08, 0.5});
}

Shape brace() {
    const auto side = float(kModelWall);
    const Paint steel{material::wall(Finish::metal)};
    Shape shape;
    for (const auto& [from, to] :
         {std::pair(float2(0, 0), float2(side, side)), std::pair(float2(0, side), float2(side, 0)),
          std::pair(float2(0, side), float2(side, side)), std::pair(float2(0.4f, 0), float2(0.4f, side)),
          std::pair(float2(side - 0.4f, 0), float2(side - 0.4f, side))}) {
        add_bar(shape, float3(from, 0.2f), float3(to, 0.2f), 0.6f, steel);
    }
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
    shelf.set(Prop::awning, awning(1));
    shelf.set(Prop::striped_awning, awning(21));
    shelf.set(Prop::canopy, canopy().levels());
    shelf.set(Prop::pilaster, pilaster().levels());
    shelf.set(Prop::floodlight, floodlight().levels());
    shelf.set(Prop::brace, brace());
    const float3 low(-0.5f, 0, 0), high(0.5f, 1, 1);
    shelf.set(Prop::cube, box(low, high, {material::painted_metal}));
    shelf.set(Prop::light_cube, box(low, high, {material::light_strip}));
    shelf.set(Prop::light_box, box(low, high, {material::light_box}));
    for (std::uint32_t finish = 0; finish < material::kFinishCount; ++finish)
        shelf.set(Prop::block + int(finish), upright({material::wall(Finish(finish))}));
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
