#include <sprawl/city/detail/backdrop/backdrop.h>
#include <sprawl/city/detail/ground/ground_plan.h>
#include <sprawl/city/detail/materials.h>
#include <sprawl/math/functions.h>

#include <map>

namespace sprawl::city {
namespace {

constexpr double kFarthest = kWorldLimitMetres - 700;
constexpr double kMeander = 330;
constexpr double kOuterStep = 512;
constexpr float kLandDistance = 48000, kQuarterDistance = 9000;

/// What is where outside the bounds. Places are on a straight lattice, which bent() then lets wander.
class Hinterland {
public:
    explicit Hinterland(const Site& site)
        : site_(site), bounds_(site.description.bounds), reach_(site.style.backdrop_km * 1000) {
        constexpr double kStep = 8;
        for_each_edge(corners(bounds_), [&](Point from, Point to) {
            bool was_wet = is_wet(from);
            for (double along = 0; along < distance(from, to); along += kStep) {
                const Point place = from + direction(from, to) * along;
                const bool wet = is_wet(place);
                if (wet != was_wet) banks_[from.x == to.x].push_back((from.x == to.x ? place.z : place.x));
                if (wet && (!was_wet || int(along / kStep) % 16 == 0)) waters_.push_back(place);
                was_wet = wet;
            }
        });
    }

    [[nodiscard]] Point nearest_edge(Point point, double inset = 0) const {
        const Point middle = centre(bounds_);
        const Bounds inner = joined(grown(bounds_, -inset), {middle, middle});
        return {std::clamp(point.x, inner.min.x, inner.max.x), std::clamp(point.z, inner.min.z, inner.max.z)};
    }
    [[nodiscard]] double remoteness(Point point) const { return distance(point, nearest_edge(point)); }

    /// Water that reaches the bounds runs on outwards.
    [[nodiscard]] bool is_wet(Point point) const {
        const Point edge = nearest_edge(point, 0.5);
        return site_.areas.any(around(edge, 0), [&](std::uint32_t index) {
            const Area& area = site_.description.areas[index];
            return area.kind == AreaKind::water && contains(area.polygon, edge);
        });
    }

    [[nodiscard]] Point bent(Point point) const {
        constexpr double kSize = 2100;
        const Point drift{noise(point, kSize, seed_of("east")) - 0.5, noise(point, kSize, seed_of("south")) - 0.5};
        const double room = ramp(kFarthest, kFarthest - 2500, std::max(std::abs(point.x), std::abs(point.z)));
        return point + drift * (2 * kMeander * ramp(0, 2500, remoteness(point)) * room);
    }

    /// A plain as far as the towns reach, and then hills, with a valley for each river.
    [[nodiscard]] double height(Point point) const {
        const Point edge = nearest_edge(point);
        double from_water = kInfinity;
        for (const Point water : waters_) from_water = std::min(from_water, distance(edge, water));
        const double ridges = 1 - std::abs(2 * noise(point, 3400, seed_of("ridges")) - 1);
        const double hills =
            400 * ridges * noise(point, 5200, seed_of("ranges")) + 120 * noise(point, 1100, seed_of("hills"));
        const double far = remoteness(point), rise = ramp(0.6 * reach_, reach_ + 3500, far);
        return site_.terrain.height(edge) * ramp(1800, 0, far) + hills * rise * rise * ramp(100, 1000, from_water);
    }

    /// From 0 in the country to 1 among towers. It starts as what lies just inside the bounds.
    [[nodiscard]] double urbanity(Point point) const {
        const double far = remoteness(point);
        const double inside = site_.density.is_urban(nearest_edge(point, 300)) ? 0.68 : 0.42;
        const double own =
            0.08 + 0.7 * noise(point, 1500, seed_of("towns")) + 0.3 * noise(point, 500, seed_of("estates"));
        return std::lerp(inside, own, ramp(100, 1300, far)) * ramp(reach_, 0.75 * reach_, far);
    }

    /// Across X (0) or Z (1): a line at each edge of the bounds and each bank, and evenly between and beyond.
    [[nodiscard]] std::vector<double> lines(std::size_t axis, bool with_banks) const {
        const double low = axis == 0 ? bounds_.min.x : bounds_.min.z, high = axis == 0 ? bounds_.max.x : bounds_.max.z;
        std::vector<double> all = with_banks ? banks_[axis] : std::vector<double>{};
        const double cells = std::max(std::round((high - low) / kQuarterSize), 1.0);
        for (double cell = 0; cell <= cells; ++cell) all.push_back(std::round(std::lerp(low, high, cell / cells)));
        for (double far = kQuarterSize; far < 2 * kFarthest; far += far < reach_ ? kQuarterSize : kOuterStep) {
            if (low - far > -kFarthest) all.push_back(low - far);
            if (high + far < kFarthest) all.push_back(high + far);
        }
        std::ranges::sort(all);
        all.erase(std::ranges::unique(all).begin(), all.end());
        return all;
    }

    void for_each_cell(bool with_banks, auto&& visit) const {
        const std::vector<double> xs = lines(0, with_banks), zs = lines(1, with_banks);
        for (std::size_t row = 1; row < zs.size(); ++row) {
            for (std::size_t column = 1; column < xs.size(); ++column) {
                const Bounds cell{{xs[column - 1], zs[row - 1]}, {xs[column], zs[row]}};
                if (!contains(bounds_, centre(cell))) visit(cell);
            }
        }
    }

private:
    const Site& site_;
    const Bounds bounds_;
    const double reach_;
    std::array<std::vector<double>, 2> banks_;
    std::vector<Point> waters_;
};

constexpr double kSuburb = 0.3, kTenements = 0.5, kTowers = 0.74;

prefab::MeshNode backdrop_node(float streaming_distance) {
    return {.kind = format::SurfaceKind::ground,
            .streaming_distance = streaming_distance,
            .source = prefab::kBackdropSource};
}

prefab::Vertex land_vertex(const Hinterland& land, Point point) {
    constexpr Rgb kForest{0.025f, 0.045f, 0.022f}, kField{0.1f, 0.115f, 0.05f}, kTown{0.085f, 0.085f, 0.075f};
    constexpr double kStep = 200;
    const double y = land.height(point);
    const float3 normal =
        stretch(y - land.height(point + Point{kStep, 0}), kStep, y - land.height(point + Point{0, kStep}));
    const Rgb country =
        between(kField, kForest, float(ramp(0.3, 0.6, noise(point, 600, seed_of("forests")) + y / 600)));
    const Rgb colour = between(country, kTown, float(ramp(kSuburb, kTenements, land.urbanity(point))));
    // Its edge is tucked under the city's, so that no crack opens between them.
    const float3 position = land.remoteness(point) == 0 ? Shape().local(land.nearest_edge(point, 0.5), y - 0.125)
                                                        : Shape().local(land.bent(point), y);
    return {position, normalize(normal), {}, packed(colour)};
}

void lay_land(Tile& tile, const Hinterland& land) {
    std::array<Shape, 4> quadrants;
    std::map<std::pair<double, double>, prefab::Vertex> known;
    const auto vertex = [&](Point point) {
        const auto [found, is_new] = known.try_emplace({point.x, point.z});
        if (!is_new) return found->second;
        found->second = land_vertex(land, point);
        if (std::ranges::any_of(corners(around(point, 1)), [&](Point near) { return land.is_wet(near); }))
            found->second.position.y -= float(kWaterDepth);
        return found->second;
    };
    land.for_each_cell(true, [&](const Bounds& cell) {
        // A side on the bounds follows the city's ground. The fan must start from a corner that is not on it.
        Ring ring = corners(cell);
        std::ranges::rotate(ring,
                            std::ranges::max_element(ring, {}, [&](Point point) { return land.remoteness(point); }));
        std::vector<prefab::Vertex> face;
        for_each_edge(ring, [&](Point from, Point to) {
            const bool is_shared = land.remoteness(from) == 0 && land.remoteness(to) == 0;
            const std::vector<Point> points = is_shared ? tile.site.terrain.bends(from, to) : std::vector{from, to};
            for (const Point point : std::span(points).first(points.size() - 1)) face.push_back(vertex(point));
        });
        const Point middle = centre(cell);
        std::uint32_t stuff = land.urbanity(middle) > kSuburb ? material::lit_land : material::matte;
        if (land.is_wet(middle)) {
            const auto [water, colour] = look_of(Cover::water);
            stuff = water;
            for (prefab::Vertex& corner : face) corner = {corner.position, {0, 1, 0}, {}, packed(colour)};
        }
        quadrants[std::size_t(middle.x < 0) * 2 + std::size_t(middle.z < 0)].add_face(face, stuff);
    });
    for (Shape& quadrant : quadrants) {
        if (quadrant.empty()) continue;
        tile.add_mesh(std::move(quadrant), backdrop_node(kLandDistance));
        tile.prefab.meshes.back().position_step = 0.125f;
    }
}

std::optional<Quarter> quarter_at(const Hinterland& land, Point middle, Random& random) {
    const double urbanity = land.urbanity(middle);
    if (urbanity < kSuburb)
        return urbanity > 0.08 && random.chance(0.55) ? std::optional(Quarter::woods) : std::nullopt;
    if (random.chance(0.1)) return random.chance(0.5) ? Quarter::works : Quarter::woods;
    return urbanity > kTowers ? Quarter::towers : urbanity > kTenements ? Quarter::tenements : Quarter::suburb;
}

void settle(Tile& tile, const Hinterland& land) {
    constexpr int kVariants = 3;
    std::map<std::pair<Quarter, int>, std::uint32_t> meshes;
    land.for_each_cell(false, [&](const Bounds& cell) {
        const Point middle = centre(cell), size = (cell.max - cell.min) * (1 / kQuarterSize);
        if (std::min(size.x, size.z) < 0.7 || std::max(size.x, size.z) > 1.5) return;
        if (!contains(around({}, kFarthest), middle)) return;
        Random random(seed_of(middle));
        const std::optional<Quarter> quarter = quarter_at(land, middle, random);
        if (!quarter || land.is_wet(middle) ||
            std::ranges::any_of(corners(grown(cell, -16)), [&](Point corner) { return land.is_wet(corner); }))
            return;
        const int variant = random.whole(1, kVariants), turns = random.whole(0, 3);
        const auto [mesh, is_new] = meshes.try_emplace({*quarter, variant}, std::uint32_t(tile.prefab.meshes.size()));
        if (is_new) {
            prefab::Mesh& made = tile.prefab.meshes.emplace_back(prefab::Mesh{.position_step = 0.25f});
            for (PropShelf::Level& level :
                 make_quarter(*quarter, tile.site.style, mix(std::uint64_t(*quarter), variant)))
                made.levels.push_back({level.shape.take(), level.error});
        }
        prefab::MeshNode node = backdrop_node(kQuarterDistance);
        const Point place = land.bent(middle);
        node.mesh = {prefab::MeshRef::Owner::prefab, mesh->second};
        node.position = {std::round(place.x), std::round(land.height(middle)), std::round(place.z)};
        node.rotation = Quat::from_axis_angle({0, 1, 0}, radians(90.0f) * float(turns));
        // Shrunk a little, so that nothing hangs over the bounds.
        const Point fit =
            (turns % 2 == 0 ? size : Point{size.z, size.x}) * (land.remoteness(middle) < kQuarterSize ? 0.85 : 1);
        node.scale = stretch(fit.x, random.whole(7, 10) / 8.0, fit.z);
        node.seed = std::uint32_t(random.whole(0, 255));
        tile.prefab.nodes.push_back(std::move(node));
    });
}

}  // namespace

prefab::Prefab build_backdrop(Tile tile) {
    const Hinterland land(tile.site);
    lay_land(tile, land);
    settle(tile, land);
    return std::move(tile.prefab);
}

}  // namespace sprawl::city
