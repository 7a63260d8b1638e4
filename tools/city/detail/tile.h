#pragma once

#include <sprawl/city/detail/geometry/overlay.h>
#include <sprawl/city/detail/geometry/shape.h>
#include <sprawl/city/detail/props/props.h>
#include <sprawl/city/detail/site/site.h>

namespace sprawl::city {

constexpr float kPositionStep = 1.0f / 256;

// Streaming distances, in metres.
constexpr float kSkylineDistance = 12000;
constexpr float kLampLightDistance = 3500;
constexpr float kTreeDistance = 2500;
constexpr float kPaintDistance = 1800;
constexpr float kTrimDistance = 1200;
constexpr float kSignDistance = 700;
constexpr float kKerbDistance = 400;

/// Where and how a prop stands.
struct Placement {
    Point position;
    double y = 0;
    Point facing{0, 1};
    float3 scale{1.0f, 1.0f, 1.0f};
    Rgb tint;
    std::uint32_t seed = 0;
    float streaming_distance = 0;
};

constexpr float3 stretch(double x, double y, double z) { return {float(x), float(y), float(z)}; }

/// One square of a city while it is being built. Whatever has its middle inside the bounds belongs to it.
/// Threads: one job.
class Tile {
public:
    Tile(const Site& whole, const Bounds& square) : site(whole), bounds(square) {}

    /// Adds a mesh of the tile's own, unless it is empty. `node` says what it is.
    void add_mesh(Shape shape, prefab::MeshNode node);
    void place(Prop prop, const Placement& placement);
    /// A soft light at night. It shines every way or, given `facing`, out from a wall and down.
    void add_glow(Point position, double y, Rgb candela, double range, std::optional<Point> facing = {});
    /// A light at night that washes up a wall, and is seen from across the city.
    void add_floodlight(Point position, double y, Rgb candela, double range);
    /// A street lamp's light.
    void add_downlight(Point position, double y, Rgb candela, double range);
    void skip(const std::string& source, std::string reason) { prefab.skipped.push_back({source, std::move(reason)}); }

    const Site& site;
    const Bounds bounds;
    const Overlay overlay;
    prefab::Prefab prefab;
};

}  // namespace sprawl::city
