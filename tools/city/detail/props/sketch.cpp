#include <sprawl/city/detail/geometry/lettering.h>
#include <sprawl/city/detail/geometry/random.h>
#include <sprawl/city/detail/props/sketch.h>
#include <sprawl/math/functions.h>

namespace sprawl::city {
namespace {

constexpr float kThin = 0.09f;

float3 to_float3(Xyz value) { return {float(value.x), float(value.y), float(value.z)}; }

int sides_for(double radius) { return radius < 0.1 ? 6 : radius < 0.2 ? 8 : 12; }

}  // namespace

Sketch::Sketch(const Coat& coat) : coat_(coat) {}
Sketch::Sketch(const Sketch& other) = default;
Sketch::~Sketch() = default;

Sketch& Sketch::in(const Coat& coat) {
    coat_ = coat;
    return *this;
}

Sketch& Sketch::add(double girth, const Shape& fine, const Shape& coarse) {
    takes_paint_ = takes_paint_ || coat_.colour == Rgb{};
    parts_.push_back({fine, girth < kThin ? Shape() : coarse});
    return *this;
}

Sketch& Sketch::add_box(float3 low, float3 high, bool has_back, bool has_underside) {
    const auto faces = box_faces(low, high);
    const float3 size = high - low;
    Shape fine, coarse;
    for (int side = 0; side < 6; ++side) {
        if ((side == 2 && !has_underside) || (side == 4 && !has_back)) continue;
        const std::array<float3, 4>& corners = faces[side];
        fine.add_flat(corners, paint());
        if (std::min(size[(side / 2 + 1) % 3], size[(side / 2 + 2) % 3]) >= kThin) coarse.add_flat(corners, paint());
    }
    return add(kThin, fine, coarse);
}

Sketch& Sketch::box(Xyz foot, Xyz size) {
    const float3 low = to_float3({foot.x - size.x / 2, foot.y, foot.z - size.z / 2});
    add_box(low, low + to_float3(size), true, foot.y != 0);
    // A bulky one catches the light on its edges.
    constexpr float kBulky = 0.25f, kBevel = 1.0f / 64;
    if (min_lane(to_float3(size)) < kBulky) return *this;
    parts_.back().fine = {};
    parts_.back().fine.add_bevelled_box(low, low + to_float3(size), kBevel, paint());
    return *this;
}

Sketch& Sketch::ledge(double x, double y, Xyz size) {
    const float3 low = to_float3({x - size.x / 2, y, 0});
    return add_box(low, low + to_float3(size), false, true);
}

Sketch& Sketch::prism(double x, double width, std::initializer_list<ProfilePoint> profile) {
    Shape shape;
    shape.add_moulding(std::array{Point{x - width / 2, 0}, Point{x + width / 2, 0}}, false, profile, paint());
    return add(width, shape, shape);
}

Sketch& Sketch::rod(Xyz from, Xyz to, double radius) {
    Shape shape;
    shape.add_tube(to_float3(from), to_float3(to), float(radius), float(radius), radius < 0.02 ? 3 : 4, paint());
    return add(2 * radius, shape, shape);
}

Sketch& Sketch::pipe(Xyz from, Xyz to, double radius) {
    const float3 start = to_float3(from), end = to_float3(to), cap = normalize(end - start) * 0.01f;
    const auto made = [&](int sides) {
        Shape shape;
        shape.add_tube(start, end, float(radius), float(radius), sides, paint());
        if (radius < kThin) return shape;
        shape.add_tube(start, start - cap, float(radius), 0, sides, paint());
        shape.add_tube(end, end + cap, float(radius), 0, sides, paint());
        return shape;
    };
    return add(2 * radius, made(sides_for(radius)), made(sides_for(radius) / 2));
}

Sketch& Sketch::post(Xyz foot, double height, double radius) {
    return rod(foot, {foot.x, foot.y + height, foot.z}, radius);
}

Sketch& Sketch::drum(Xyz foot, double height, double radius) {
    return foot.y == 0 ? lathe(foot, {{radius, 0}, {radius, height}, {0, height}})
                       : lathe(foot, {{0, 0}, {radius, 0}, {radius, height}, {0, height}});
}

Sketch& Sketch::lathe(Xyz foot, std::initializer_list<ProfilePoint> profile) {
    const double radius = std::ranges::max(profile, {}, &ProfilePoint::out).out;
    Shape fine, coarse;
    fine.add_turned(to_float3(foot), profile, sides_for(radius), paint());
    coarse.add_turned(to_float3(foot), profile, sides_for(radius) / 2, paint());
    return add(2 * radius, fine, coarse);
}

Sketch& Sketch::ball(Xyz foot, double height, double radius) {
    return lathe(
        foot,
        {{0, 0}, {0.9 * radius, 0.15 * height}, {radius, 0.55 * height}, {0.55 * radius, 0.9 * height}, {0, height}});
}

Sketch& Sketch::hoop(Xyz centre, double radius, double thickness, double turns) {
    const int pieces = turns < 1 ? 8 : 14;
    const auto at = [&](int piece) {
        const double angle = kTurn * turns * piece / pieces;
        return to_float3({centre.x + radius * std::cos(angle), centre.y + radius * std::sin(angle), centre.z});
    };
    Shape shape;
    for (int piece = 0; piece < pieces; ++piece)
        shape.add_tube(at(piece), at(piece + 1), float(thickness), float(thickness), thickness < 0.04 ? 3 : 4, paint());
    return add(2 * thickness, shape, shape);
}

Sketch& Sketch::sheet(Xyz corner, Xyz side, Xyz other_side) {
    const float3 first = to_float3(corner), along = to_float3(side), across = to_float3(other_side);
    Shape shape;
    shape.add_flat({first, first + along, first + along + across, first + across}, paint());
    shape.add_flat({first, first + across, first + along + across, first + along}, paint());
    return add(std::min(length(along), length(across)), shape, shape);
}

Sketch& Sketch::leaves(Xyz centre, Xyz radii, int cards) {
    constexpr float kLeafFineness = 2.4f;
    Random random(mix(parts_.size(), std::uint64_t(cards)));
    const float3 middle = to_float3(centre), size = to_float3(radii);
    const float half = 0.55f * std::cbrt(size.x * size.y * size.z);
    const auto any_way = [&] { return normalize(to_float3({random.spread(1), random.spread(1), random.spread(1)})); };
    Shape shape;
    for (int card = 0; card < cards; ++card) {
        const double up = 1 - 1.6 * (card + 0.5) / cards;
        const Point round = heading(card * 137.5 * kDegree) * std::sqrt(1 - up * up);
        const float3 out = to_float3({round.x, up, round.z}), facing = normalize(out + any_way() * 0.8f);
        const float3 along = normalize(cross(facing, any_way())), across = cross(facing, along);
        const std::uint32_t colour = packed(coat_.colour * (random.range(0.8, 1.2) + 0.25 * up));
        const auto corner = [&](float u, float v) {
            return prefab::Vertex{middle + out * size * 0.85f + (along * u + across * v) * half,
                                  normalize(out + float3(0, 0.4f, 0)),
                                  float2(float(card), 0) + float2(u, v) * (half * kLeafFineness), colour};
        };
        shape.add_face(std::array{corner(1.1f, 0), corner(0, 1), corner(-1.1f, 0), corner(0, -1)}, material::leaf_card);
    }
    return add(0, shape, {});
}

Sketch& Sketch::blades(double spread, double height, int count, double bloom_size, Rgb bloom) {
    Random random(mix(parts_.size(), std::uint64_t(count)));
    Shape fine, coarse;
    for (int blade = 0; blade < count; ++blade) {
        const Point way = heading(blade * 137.5 * kDegree), root = way * (spread * std::sqrt((blade + 0.5) / count));
        const double rise = height * random.range(0.55, 1);
        const Point lean = (way + heading(random.range(0, kTurn))) * (0.2 * std::min(rise, 0.9));
        const Point side = heading(random.range(0, kTurn)) * (0.008 + 0.018 * height);
        const float3 tip = fine.local(root + lean, rise), up(0, 1, 0);
        // Each is lit like the ground that it grows from, on both sides.
        const auto add_to = [&](Shape& shape, double breadth) {
            const prefab::Vertex left{shape.local(root - side * breadth, -0.04), up, {}, packed(coat_.colour * 0.7)};
            const prefab::Vertex right{shape.local(root + side * breadth, -0.04), up, {}, left.colour};
            const prefab::Vertex top{tip, up, {}, packed(coat_.colour * 1.35)};
            shape.add_face(std::array{left, right, top}, material::matte);
            shape.add_face(std::array{right, left, top}, material::matte);
            if (bloom_size == 0) return;
            const double size = bloom_size * std::sqrt(breadth);
            shape.add_turned(tip, {{size, -0.5 * size}, {0, 0.4 * size}}, 4, {material::cloth, bloom});
        };
        add_to(fine, 1);
        if (blade % std::max(4, count / 16) == 0) add_to(coarse, 3);
    }
    return add(kThin, fine, coarse);
}

Sketch& Sketch::pad(Xyz foot, Xyz size) {
    const float3 half = to_float3(size) / 2.0f, middle = to_float3(foot) + float3(0, half.y, 0);
    Shape fine, coarse;
    fine.add_pebble(middle, half, max_lane(half) < kThin ? 4 : 8, paint());
    coarse.add_pebble(middle, half, 4, paint());
    return add(2 * (sum_lanes(half) - max_lane(half) - min_lane(half)), fine, coarse);
}

Sketch& Sketch::sack(Xyz foot, double height, double radius) {
    constexpr ProfilePoint kProfile[] = {{0.6, 0},    {1, 0.14}, {1, 0.42},   {0.78, 0.68},
                                         {0.4, 0.88}, {0.08, 1}, {0.22, 1.14}};
    constexpr int kSides = 9;
    Random random(mix(parts_.size(), seed_of(Point{foot.x, height}, 0.01)));
    const Point slump{random.spread(0.4 * radius), random.spread(0.4 * radius)};
    Shape fine, coarse;
    std::vector<prefab::Vertex> corners;
    for (const ProfilePoint& ring : kProfile) {
        for (int side = 0; side < kSides; ++side) {
            const Point way = heading(kTurn * side / kSides);
            const Point place = way * (ring.out * radius * random.range(0.8, 1.12)) + slump * ring.y;
            const Xyz crease{way.x + random.spread(0.45), 2.2 * ring.y - 0.5 + random.spread(0.45),
                             way.z + random.spread(0.45)};
            corners.push_back({to_float3(foot) + fine.local(place, ring.y * height),
                               normalize(to_float3(crease)),
                               {},
                               paint().colour});
        }
    }
    for (std::size_t low = 0; low + kSides < corners.size(); ++low) {
        const std::size_t next = low - low % kSides + (low + 1) % kSides;
        fine.add_face(std::array{corners[low], corners[next], corners[next + kSides], corners[low + kSides]},
                      coat_.material);
    }
    coarse.add_turned(to_float3(foot), {{radius, 0}, {radius, 0.55 * height}, {0, height}}, 4, paint());
    return add(2 * radius, fine, coarse);
}

Sketch& Sketch::bend(Xyz from, Xyz pull, Xyz to, double radius) {
    const float3 start = to_float3(from), middle = to_float3(pull), end = to_float3(to);
    const auto made = [&](float pieces, int sides) {
        const auto at = [&](float share) { return lerp(lerp(start, middle, share), lerp(middle, end, share), share); };
        Shape shape;
        for (float piece = 0; piece < pieces; ++piece)
            shape.add_tube(at(piece / pieces), at((piece + 1.03f) / pieces), float(radius), float(radius), sides,
                           paint());
        return shape;
    };
    return add(2 * radius, made(distance(start, end) < 8 ? 6 : 12, radius < 0.04 ? 3 : 6), made(4, 3));
}

Sketch& Sketch::face(Xyz foot, double width, double height) {
    const float3 low = to_float3({foot.x - width / 2, foot.y, foot.z});
    Shape shape;
    shape.add_flat(box_faces(low, low + to_float3({width, height}))[5], paint());
    return add(std::min(width, height), shape, shape);
}

Sketch& Sketch::plate(Xyz centre, double radius, int sides) {
    std::vector<float3> rim;
    for (int side = 0; side < sides; ++side) {
        const Point way = heading(kTurn * (side + 0.5) / sides) * radius;
        rim.push_back(to_float3({centre.x + way.z, centre.y + way.x, centre.z}));
    }
    Shape shape;
    shape.add_flat(rim, paint());
    return add(2 * radius, shape, shape);
}

Sketch& Sketch::text(Xyz centre, std::string_view capitals, double width, double height) {
    Shape shape;
    add_lettering(shape, capitals, to_float3(centre), to_float3({width}), to_float3({0, height}), paint());
    return add(height / 3, shape, shape);
}

Sketch& Sketch::with(const Sketch& other, Xyz origin, double degrees) {
    const Quat turn = Quat::from_axis_angle({0, 1, 0}, radians(float(degrees)));
    Part whole;
    for (const Part& part : other.parts_) {
        whole.fine.append(part.fine, to_float3(origin), turn);
        whole.coarse.append(part.coarse, to_float3(origin), turn);
    }
    takes_paint_ = takes_paint_ || other.takes_paint_;
    parts_.push_back(std::move(whole));
    return *this;
}

Sketch& Sketch::times(int count, Xyz step) {
    const Part one = parts_.back();
    for (int copy = 1; copy < count; ++copy) {
        parts_.back().fine.append(one.fine, to_float3(step) * float(copy));
        parts_.back().coarse.append(one.coarse, to_float3(step) * float(copy));
    }
    return *this;
}

std::vector<PropShelf::Level> Sketch::levels() const {
    Shape fine, coarse;
    for (const Part& part : parts_) {
        fine.append(part.fine);
        coarse.append(part.coarse);
    }
    // What is all bars keeps its first, which is its main one.
    if (coarse.empty()) coarse = parts_[0].fine;
    if (4 * coarse.triangles() > 3 * fine.triangles()) return {{fine}};
    return {{fine}, {coarse, kThin}};
}

}  // namespace sprawl::city
