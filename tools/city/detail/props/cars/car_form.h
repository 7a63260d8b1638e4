// The curved solids that a car's panels are wrapped round.
#pragma once

#include <sprawl/city/detail/geometry/skin.h>
#include <sprawl/city/detail/props/cars/cars.h>

namespace sprawl::city {

/// A hull with a cabin sunk into it. Each of their faces is a field, so what is cut along one suits any size of car.
class CarForm {
public:
    explicit CarForm(const CarSize& measures) : size(measures) {}

    [[nodiscard]] Skin wrap_hull(CarDetail detail) const;
    [[nodiscard]] Skin wrap_cabin(CarDetail detail) const;

    [[nodiscard]] float flank(float3 point) const;
    [[nodiscard]] float deck(float3 point) const;
    [[nodiscard]] float nose(float3 point) const;
    [[nodiscard]] float tail(float3 point) const;
    [[nodiscard]] float arch(float3 point, std::size_t axle) const;

    [[nodiscard]] float cabin(float3 point) const;
    [[nodiscard]] float cabin_side(float3 point) const;
    [[nodiscard]] float roof(float3 point) const;
    [[nodiscard]] float windscreen(float3 point) const;
    [[nodiscard]] float rear_window(float3 point) const;

    /// Where the side windows start.
    [[nodiscard]] float waist(float z) const { return -deck({size.half_width - 0.1f, 0, z}); }
    [[nodiscard]] float arch_radius() const { return size.wheel_radius + 0.045f; }

    const CarSize size;

private:
    [[nodiscard]] float hull(float3 point) const;
    /// For a window that leans from its foot to its top, with `way` 1 at the front and -1 at the rear.
    [[nodiscard]] float screen(float3 point, float foot, float top, float way) const;
};

}  // namespace sprawl::city
