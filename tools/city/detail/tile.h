#pragma once

#include <sprawl/city/detail/geometry/overlay.h>
#include <sprawl/city/detail/geometry/random.h>
#include <sprawl/city/detail/geometry/shape.h>
#include <sprawl/city/detail/signage/signage.h>
#include <sprawl/city/detail/site/site.h>
#include <sprawl/prefab/skyline.h>

namespace sprawl::city {

constexpr float kPositionStep = 1.0f / 256;

// Streaming distances, in metres.
constexpr float kSkylineDistance = prefab::kCoarseProxyDistance;
constexpr float kLowRiseDistance = prefab::kFineProxyDistance;
/// Of skyline nodes that the proxy of their building or ground stands for.
constexpr float kDetailDistance = prefab::kSkylineNodeDistance;
constexpr float kTreeDistance = 1400;
constexpr float kLampLightDistance = 1200;
constexpr float kSignDistance = 600;

using prefab::kCoarseProxyError;
using prefab::kFineProxyError;

/// Where and how a prop stands.
struct Placement {
    Point position;
    double y = 0;
    Point facing{0, 1};
    float3 scale{1.0f, 1.0f, 1.0f};
    Rgb tint;
    std::uint32_t seed = 0;
    float streaming_distance = 0;  ///< It is raised to what the prop's size asks for, unless `is_skyline`.
    bool is_skyline = false;
    format::Realm realm = format::Realm::exterior;
    double climb = 0;  ///< How far it rises for each metre towards `facing`.
};

constexpr float3 stretch(double x, double y, double z) { return {float(x), float(y), float(z)}; }

struct CeilingLight {
    double range;
    float cos_inner;
    float cos_outer;
    float streaming_distance;
    format::Realm realm;
};

struct Pick {
    Prop prop;
    Rgb tint;
};

/// One square of a city while it is being built. Whatever has its middle inside the bounds belongs to it.
/// Threads: one job.
class Tile {
public:
    Tile(const Site& whole, const PropShelf& shelf, const Signage& signs, const Bounds& square)
        : site(whole), props(shelf), signage(signs), bounds(square) {}

    /// Adds a mesh of the tile's own, unless it is empty. `node` says what it is.
    void add_mesh(Shape shape, prefab::MeshNode node, std::vector<PropShelf::Level> coarser = {},
                  prefab::Collider collider = {});
    void place(Prop prop, const Placement& placement);
    /// A family's member, with the colour that it would have anyway or with one of the usual paints.
    [[nodiscard]] Pick pick(Family family, Random& random) const;
    void place(const Pick& pick, Placement placement);
    /// Places a small plant, turned and sized by chance.
    void plant(Prop prop, Point position, double y, Random& random);
    /// Shines down, day and night.
    void add_ceiling_light(Point position, double y, Rgb candela, const CeilingLight& kind);
    /// A soft light at night. It shines every way or, given `facing`, out from a wall and down.
    void add_glow(Point position, double y, Rgb candela, double range, std::optional<Point> facing = {});
    /// The light at night of a screen about `size` across.
    void add_screen_light(Point position, double y, Point facing, Rgb candela, double size);
    /// A light at night that washes up a wall.
    void add_floodlight(Point position, double y, Rgb candela, double range, float streaming_distance);
    /// A street lamp's light.
    void add_downlight(Point position, double y, Rgb candela, double range);
    /// The dipped beam of a car's lamp.
    void add_head_light(Point position, double y, Point facing);
    void skip(const std::string& source, std::string reason) { prefab.skipped.push_back({source, std::move(reason)}); }

    const Site& site;
    const PropShelf& props;
    const Signage& signage;
    const Bounds bounds;
    const Overlay overlay;
    prefab::Prefab prefab;

private:
    // Props come in runs, so the last conversions are usually the next.
    std::pair<Point, Quat> last_turn_{{0, 1}, {}};
    std::pair<Rgb, std::uint32_t> last_tint_{{}, prefab::kWhite};
};

}  // namespace sprawl::city
