// The parked cars' bodies, with their wheels and lamps apart.
#include <sprawl/city/detail/cast/cast.h>
#include <sprawl/city/detail/materials.h>
#include <sprawl/city/detail/props/cars/cars.h>

namespace sprawl::city {
namespace {

using enum CarKind;

struct Make {
    CarKind kind;
    float share;
    float kilograms;
};

constexpr Make kMakes[] = {{coupe, 0.6f, 1400},  {saloon, 3, 1500},        {hatchback, 2, 1200},
                           {estate, 1, 1550},    {off_roader, 2.2f, 2000}, {van, 1, 2300},
                           {pickup, 0.7f, 2200}, {taxi, 2, 1650},          {lorry, 0.5f, 4200}};

void add_level(prefab::Mesh& mesh, Shape shape, float error) {
    if (shape.empty()) return;
    mesh.position_step = 1.0f / 1024;
    mesh.levels.push_back({shape.take(), error});
    // Layers lie still in the world, so they would slide over a car that moves.
    std::ranges::replace(mesh.levels.back().surface.materials, material::car_paint, material::clean_paint);
}

std::vector<std::uint32_t> paints_of(CarKind kind, const Style& style) {
    std::vector<Rgb> paints = style.palette.cars;
    if (kind == coupe) paints.assign_range(kLoudPaints);
    if (kind == taxi) paints = {kTaxiPaint};
    if (kind == van) paints.insert(paints.end(), paints.size(), kVanPaint);
    return {std::from_range, paints | std::views::transform(packed)};
}

prefab::Car make_moving_car(const Make& make, const Style& style) {
    const CarSize& size = size_of(make.kind);
    constexpr float3 kMirror{-1, 1, 1};
    prefab::Car car{.shape = {.body = {{-size.half_width, size.sill, -size.half_length},
                                       {size.half_width, max(size.roof, size.load), size.half_length}},
                              .hubs = {size.hub(1), size.hub(1) * kMirror, size.hub(0), size.hub(0) * kMirror},
                              .wheel_radius = size.wheel_radius,
                              .wheel_width = CarSize::kTyreWidth,
                              .kilograms = make.kilograms},
                    .share = make.share,
                    .tints = paints_of(make.kind, style),
                    .head_lamp = {0.68f * size.half_width, size.nose - 0.1f, size.half_length + 0.05f}};
    for (const auto& [detail, error] : kCarLevels) {
        CarBody parts = make_car_body(make.kind, detail);
        std::array<Shape, 2> wheels{make_car_wheel(make.kind, detail)};
        wheels[1].append(wheels[0], {}, Quat::from_axis_angle({0, 1, 0}, radians(180.0f)));
        Shape whole = parts.body;
        for (std::size_t wheel = 0; wheel < 4; ++wheel) {
            whole.append(wheels[wheel % 2], car.shape.hubs[wheel]);
            if (detail >= CarDetail::rough) add_level(car.wheels[wheel], wheels[wheel % 2], error);
        }
        if (detail <= CarDetail::rough) add_level(car.whole, std::move(whole), error);
        if (detail >= CarDetail::rough) add_level(car.body, std::move(parts.body), error);
        for (std::size_t lamp = 0;
             Shape* lit : {&parts.lamps, &parts.brake_lamps, &parts.left_indicators, &parts.right_indicators})
            add_level(car.lamps[lamp++], std::move(*lit), error);
        car.seat = parts.seat;
    }
    return car;
}

}  // namespace

std::vector<prefab::Car> make_moving_cars(const Style& style) {
    std::vector<prefab::Car> cars;
    for (const Make& make : kMakes) cars.push_back(make_moving_car(make, style));
    return cars;
}

}  // namespace sprawl::city
