#include <sprawl/city/detail/materials.h>
#include <sprawl/city/detail/props/props.h>
#include <sprawl/math/functions.h>

#include <array>

namespace sprawl::city {
namespace {

/// Positions along a car are metres forward of its middle.
struct Body {
    Prop prop;
    float half_length;
    float half_width;
    float belt;  ///< The height of the bottom of the windows.
    float roof;
    float wheel_radius;
    std::array<float, 4> cabin;  ///< The foot and the top of the rear window, then the top and foot of the windscreen.
    bool has_rear_windows = true;
};

constexpr Body kBodies[] = {
    {Prop::saloon, 2.3f, 0.89f, 0.94f, 1.42f, 0.33f, {-1.7f, -0.95f, 0.3f, 1.1f}},
    {Prop::hatchback, 2.0f, 0.86f, 0.95f, 1.47f, 0.31f, {-1.88f, -1.45f, 0.3f, 1.1f}},
    {Prop::off_roader, 2.35f, 0.93f, 1.12f, 1.72f, 0.38f, {-2.22f, -1.9f, 0.45f, 1.1f}},
    {Prop::van, 2.55f, 0.95f, 1.25f, 2.15f, 0.35f, {-2.44f, -2.38f, 1.15f, 1.85f}, false},
    {Prop::taxi, 2.35f, 0.9f, 0.96f, 1.46f, 0.33f, {-1.65f, -1.0f, 0.35f, 1.05f}},
};

Paint paintwork() { return {material::car_paint}; }
Paint rubber() { return {material::matte, grey(0.015f)}; }
Paint glazing() { return {material::dark_glass, grey(0.015f)}; }

/// Smooth panels lofted through cross-sections from tail to nose.
void add_shell(Shape& shape, const Body& body) {
    const float end = body.half_length, sill = 0.6f * body.wheel_radius;
    struct Station {
        float z, width, bottom, top;
    };
    const std::array<Station, 8> stations{{{-end, 0, sill + 0.14f, body.belt - 0.3f},
                                           {-end, 0.8f, sill + 0.14f, body.belt - 0.14f},
                                           {-end + 0.14f, 0.96f, sill + 0.05f, body.belt},
                                           {-0.5f * end, 1, sill, body.belt + 0.02f},
                                           {body.cabin[3], 1, sill, body.belt},
                                           {end - 0.3f, 0.95f, sill, body.belt - 0.13f},
                                           {end, 0.72f, sill + 0.08f, body.belt - 0.28f},
                                           {end + 0.04f, 0, sill + 0.08f, body.belt - 0.4f}}};
    // Round the section, as shares of its half width and its height.
    constexpr std::array<ProfilePoint, 9> kSection{{{0.93, 0},
                                                    {1, 0.35},
                                                    {0.99, 0.78},
                                                    {0.88, 0.98},
                                                    {0, 1.04},
                                                    {-0.88, 0.98},
                                                    {-0.99, 0.78},
                                                    {-1, 0.35},
                                                    {-0.93, 0}}};
    const auto position = [&](int along, int round) {
        const Station& station = stations[std::size_t(std::clamp(along, 0, int(stations.size()) - 1))];
        const ProfilePoint& point = kSection[std::size_t(std::clamp(round, 0, int(kSection.size()) - 1))];
        return float3(float(point.out) * station.width * body.half_width,
                      std::lerp(station.bottom, station.top, float(point.y)), station.z);
    };
    const auto vertex = [&](int along, int round) {
        const bool is_tip = along == 0 || along + 1 == int(stations.size());
        const float3 normal = is_tip ? float3(0, 0, along == 0 ? -1.0f : 1.0f)
                                     : cross(position(along, round + 1) - position(along, round - 1),
                                             normalize(position(along + 1, round) - position(along, round)) +
                                                 normalize(position(along, round) - position(along - 1, round)));
        return prefab::Vertex{position(along, round), normalize(normal)};
    };
    for (int along = 0; along + 1 < int(stations.size()); ++along) {
        for (int round = 0; round + 1 < int(kSection.size()); ++round) {
            shape.add_face(std::array{vertex(along, round), vertex(along, round + 1), vertex(along + 1, round + 1),
                                      vertex(along + 1, round)},
                           material::car_paint);
        }
    }
    shape.add_box({-0.78f * body.half_width, sill - 0.05f, 0.06f - end},
                  {0.78f * body.half_width, sill + 0.2f, end - 0.18f}, rubber());
}

/// A painted panel with panes let into it between shares of its width. Its corners start at the bottom left.
void add_glazed(Shape& shape, const std::array<float3, 4>& panel, std::initializer_list<float2> panes) {
    shape.add_flat(panel, paintwork());
    const float3 proud = normalize(cross(panel[1] - panel[0], panel[3] - panel[0])) * 0.012f;
    const auto at = [&](float across, float up) {
        return lerp(lerp(panel[0], panel[1], across), lerp(panel[3], panel[2], across), up) + proud;
    };
    for (const float2 pane : panes)
        shape.add_flat({at(pane.x, 0.16f), at(pane.y, 0.16f), at(pane.y, 0.92f), at(pane.x, 0.92f)}, glazing());
}

void add_cabin(Shape& shape, const Body& body) {
    const auto corner = [&](float side, std::size_t index) {
        const bool is_top = index == 1 || index == 2;
        const float narrowing = !is_top ? 0.92f : body.has_rear_windows ? 0.7f : 0.85f;
        return float3(side * body.half_width * narrowing, is_top ? body.roof : body.belt - 0.05f, body.cabin[index]);
    };
    const std::array left{corner(1, 3), corner(1, 0), corner(1, 1), corner(1, 2)};
    const std::array right{corner(-1, 0), corner(-1, 3), corner(-1, 2), corner(-1, 1)};
    if (body.has_rear_windows) {
        add_glazed(shape, left, {{0.03f, 0.47f}, {0.51f, 0.9f}});
        add_glazed(shape, right, {{0.1f, 0.49f}, {0.53f, 0.97f}});
    } else {
        add_glazed(shape, left, {{0.02f, 0.27f}});
        add_glazed(shape, right, {{0.73f, 0.98f}});
    }
    add_glazed(shape, {corner(-1, 3), corner(1, 3), corner(1, 2), corner(-1, 2)}, {{0.04f, 0.96f}});
    add_glazed(shape, {corner(1, 0), corner(-1, 0), corner(-1, 1), corner(1, 1)}, {{0.08f, 0.92f}});
    const auto roof = [&](float side, std::size_t index) {
        const float3 tilt(0.35f * side, 1, index == 1 ? -0.25f : 0.25f);
        return prefab::Vertex{corner(side, index), normalize(tilt)};
    };
    shape.add_face(std::array{roof(-1, 2), roof(1, 2), roof(1, 1), roof(-1, 1)}, material::car_paint);
}

void add_fittings(Shape& shape, const Body& body) {
    const float end = body.half_length, width = body.half_width, radius = body.wheel_radius;
    for (const float side : {-1.0f, 1.0f}) {
        const auto add_box = [&](float3 low, float3 high, Paint paint) {
            const float3 mirror(side, 1, 1);
            shape.add_box(min(low * mirror, high * mirror), max(low * mirror, high * mirror), paint);
        };
        for (const float axle : {-0.6f * end, 0.62f * end}) {
            const auto hub = [&](float out) { return float3(side * (width + out), radius, axle); };
            shape.add_tube(hub(-0.25f), hub(0.015f), radius, radius, 12, rubber());
            shape.add_tube(hub(0.015f), hub(0.03f), radius, 0.64f * radius, 12, rubber());
            shape.add_tube(hub(0.03f), hub(0.04f), 0.64f * radius, 0, 12, {material::bare_metal, grey(0.6f)});
        }
        add_box({0.42f * width, body.belt - 0.35f, end - 0.2f}, {0.8f * width, body.belt - 0.24f, end - 0.01f},
                {material::bare_metal});
        add_box({0.45f * width, body.belt - 0.26f, -end - 0.015f}, {0.86f * width, body.belt - 0.13f, 0.15f - end},
                {material::dark_glass, {0.5f, 0.01f, 0.01f}});
        add_box({0.9f * width, body.belt, body.cabin[3] - 0.36f},
                {width + 0.12f, body.belt + 0.11f, body.cabin[3] - 0.28f}, paintwork());
    }
    shape.add_box({-0.38f * width, body.belt - 0.52f, end - 0.1f}, {0.38f * width, body.belt - 0.31f, end + 0.045f},
                  rubber());
    shape.add_box({-0.24f, 0.5f, -end - 0.015f}, {0.24f, 0.62f, 0.1f - end}, {material::matte, grey(0.7f)});
    if (body.prop == Prop::taxi)
        shape.add_box({-0.3f, body.roof, -0.3f}, {0.3f, body.roof + 0.15f, -0.12f}, {material::light_box});
}

Shape distant_car(const Body& body) {
    Shape shape;
    shape.add_box({-body.half_width, 0.15f, -body.half_length}, {body.half_width, body.belt - 0.05f, body.half_length},
                  paintwork());
    add_cabin(shape, body);
    return shape;
}

}  // namespace

void add_cars(PropShelf& shelf) {
    for (const Body& body : kBodies) {
        Shape shape;
        add_shell(shape, body);
        add_cabin(shape, body);
        add_fittings(shape, body);
        shelf.set(body.prop, {{shape}, {distant_car(body), 0.16f}});
    }
}

}  // namespace sprawl::city
