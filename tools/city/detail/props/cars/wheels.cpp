#include <sprawl/city/detail/props/cars/car_coats.h>
#include <sprawl/city/detail/props/cars/cars.h>
#include <sprawl/math/functions.h>

namespace sprawl::city {
namespace {

using namespace car_coats;

struct Rim {
    int spokes;
    float breadth;  ///< Of a spoke at the rim, in metres.
    float share;    ///< Of the wheel's radius.
    float brightness;
    float fork = 0;  ///< The angle by which every other spoke moves towards the next.
};

constexpr std::array<Rim, kCarKinds> kRims{{{10, 0.022f, 0.72f, 0.7f, 0.3f},
                                            {5, 0.07f, 0.68f, 0.65f},
                                            {12, 0.02f, 0.7f, 0.6f},
                                            {10, 0.03f, 0.7f, 0.45f, 0.33f},
                                            {8, 0.085f, 0.6f, 0.5f},
                                            {6, 0.085f, 0.62f, 0.7f},
                                            {10, 0.026f, 0.68f, 0.55f, 0.36f},
                                            {10, 0.03f, 0.78f, 0.5f, 0.4f},
                                            {6, 0.16f, 0.58f, 0.4f}}};

constexpr double kFace = CarSize::kTyreWidth / 2;

void add_spokes(Shape& shape, const Rim& rim, float radius, bool has_sides) {
    for (int spoke = 0; spoke < rim.spokes; ++spoke) {
        const Point way = heading(kTurn * spoke / rim.spokes + (spoke % 2) * double(rim.fork));
        const auto at = [&](double out, double side, double y) {
            return shape.local(way * out + right_of(way) * side, y);
        };
        const double tip = rim.breadth / 2, root = std::min(tip + 0.004, 0.022), deep = kFace - 0.05;
        const std::array top{at(0.04, root, kFace - 0.018), at(radius, tip, kFace - 0.006),
                             at(radius, -tip, kFace - 0.006), at(0.04, -root, kFace - 0.018)};
        shape.add_flat(top, chrome(rim.brightness));
        if (!has_sides) continue;
        const Paint flank = chrome(0.5f * rim.brightness);
        shape.add_flat({top[1], top[0], at(0.04, root + 0.008, deep), at(radius, tip + 0.008, deep)}, flank);
        shape.add_flat({top[3], top[2], at(radius, -tip - 0.008, deep), at(0.04, -root - 0.008, deep)}, flank);
    }
}

}  // namespace

Shape make_car_wheel(CarKind kind, CarDetail detail) {
    const Rim& rim = kRims[std::size_t(kind)];
    const double tyre = size_of(kind).wheel_radius, inner = tyre * rim.share;
    const int sides = std::array{5, 8, 14, 26}[std::size_t(detail)];
    const Paint rubber = plastic(0.022f), metal = chrome(rim.brightness);
    // It is turned lying flat, and then stood up.
    Shape flat;
    if (detail == CarDetail::full) {
        flat.add_turned({},
                        {{0, -kFace},
                         {tyre, -kFace},
                         {tyre, kFace - 0.035},
                         {tyre - 0.022, kFace - 0.002},
                         {inner + 0.03, kFace + 0.006},
                         {inner, kFace - 0.006}},
                        sides, rubber);
        flat.add_turned({}, {{0.06, kFace - 0.02}, {0.045, kFace - 0.004}, {0, kFace}}, 8, metal);
        flat.add_turned({}, {{0.7 * inner, kFace - 0.055}, {0, kFace - 0.055}}, 12, chrome(0.16f));
    } else {
        flat.add_turned({}, {{0, -kFace}, {tyre, -kFace}, {tyre, kFace - 0.01}, {inner, kFace}}, sides, rubber);
    }
    if (detail >= CarDetail::plain) {
        flat.add_turned({}, {{inner, kFace}, {inner - 0.018, kFace - 0.004}}, sides, metal);
        flat.add_turned({}, {{inner - 0.018, kFace - 0.004}, {inner - 0.03, kFace - 0.06}, {0, kFace - 0.07}}, sides,
                        plastic(0.01f));
        add_spokes(flat, rim, float(inner) - 0.012f, detail == CarDetail::full);
    } else {
        flat.add_turned({}, {{inner, kFace}, {0, kFace}}, sides, chrome(0.5f * rim.brightness));
    }
    Shape wheel;
    wheel.append(flat, {}, Quat::from_axis_angle({0, 0, 1}, radians(-90.0f)));
    return wheel;
}

}  // namespace sprawl::city
