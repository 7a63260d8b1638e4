// Smooth panels, and the cutting of windows, lamps and seams out of them.
#pragma once

#include <sprawl/city/detail/geometry/shape.h>

namespace sprawl::city {

/// About the distance to a surface, and negative inside it.
using Field = std::function<float(float3)>;
/// Where every field is negative.
using Region = std::vector<Field>;

/// The greater of two, with the crease between them rounded over `fillet`.
float smooth_max(float a, float b, float fillet);
/// The region within sides that are given in order round it, with its corners rounded.
Region rounded_region(const Region& sides, float radius);

/// The half at X ≥ 0 of a surface that is alike on both sides.
class Skin {
public:
    struct Corner {
        float3 position;
        float3 normal;
    };

    /// Where to cut a box along X, Y and Z, as shares from 0 to 1.
    using Grid = std::array<std::vector<float>, 3>;

    /// Shrinks the side, top and ends of a box onto a solid. `hull` bends the box to about the solid's shape.
    static Skin wrap(const Field& solid, const std::function<float3(float3)>& hull, const Grid& grid);

    /// Takes out what lies in a region, and returns it.
    Skin cut(const Region& region);
    /// Adds both halves.
    void draw(Shape& shape, Paint paint) const;
    /// The same surface moved by `offset`. Walls go to `shape` along the edges that `region` cut.
    [[nodiscard]] Skin sunk(float3 offset, const Region& region, Shape& shape, Paint wall) const;
    /// The same surface, lit as if it leant by `lean`.
    [[nodiscard]] Skin tilted(float3 lean) const;
    /// The same surface just inside, facing inwards.
    [[nodiscard]] Skin lining() const;

private:
    using Facet = std::vector<Corner>;

    std::vector<Facet> facets_;
};

}  // namespace sprawl::city
