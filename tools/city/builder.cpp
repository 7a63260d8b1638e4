#include <sprawl/city/builder.h>
#include <sprawl/city/detail/backdrop/backdrop.h>
#include <sprawl/city/detail/buildings/model.h>
#include <sprawl/city/detail/cast/cast.h>
#include <sprawl/city/detail/delivery.h>
#include <sprawl/city/detail/effects.h>
#include <sprawl/city/detail/ground/ground_plan.h>
#include <sprawl/city/detail/network/network.h>

namespace sprawl::city {
namespace {

constexpr double kTileSize = 256;

/// Tiles lie on one grid from the origin, and are cut short at the edge of the ground.
std::vector<Bounds> lay_out_tiles(const Bounds& ground) {
    std::vector<Bounds> tiles;
    const auto next = [](double edge, double limit) {
        return std::min((std::floor(edge / kTileSize) + 1) * kTileSize, limit);
    };
    for (double z = ground.min.z; z < ground.max.z; z = next(z, ground.max.z)) {
        for (double x = ground.min.x; x < ground.max.x; x = next(x, ground.max.x)) {
            tiles.push_back({{x, z}, {next(x, ground.max.x), next(z, ground.max.z)}});
        }
    }
    return tiles;
}

/// Nothing beyond the ground is solid, so unseen walls keep bodies on it.
void fence_in(Tile& tile) {
    constexpr float kHalfThickness = 2, kHalfHeight = 500;
    const Bounds &ground = tile.site.description.bounds, &own = tile.bounds;
    const Point middle = centre(own), half = (own.max - own.min) * 0.5;
    const auto add = [&](Point at, double half_x, double half_z) {
        const auto inside = [](double metres) {
            return std::clamp<double>(metres, 1 - kWorldLimitMetres, kWorldLimitMetres - 1);
        };
        tile.prefab.barriers.push_back(
            {{inside(at.x), tile.site.terrain.height(middle), inside(at.z)}, stretch(half_x, kHalfHeight, half_z)});
    };
    if (own.min.x == ground.min.x) add({own.min.x - kHalfThickness, middle.z}, kHalfThickness, half.z);
    if (own.max.x == ground.max.x) add({own.max.x + kHalfThickness, middle.z}, kHalfThickness, half.z);
    if (own.min.z == ground.min.z) add({middle.x, own.min.z - kHalfThickness}, half.x, kHalfThickness);
    if (own.max.z == ground.max.z) add({middle.x, own.max.z + kHalfThickness}, half.x, kHalfThickness);
}

class City final : public prefab::WorldSource {
public:
    City(Description description, Style style)
        : site_(std::move(description), std::move(style)),
          props_(make_props()),
          signage_(site_.style, mix(seed_of(site_.description.bounds.min), site_.description.buildings.size()), props_),
          delivery_(site_, props_, signage_),
          library_{.materials = make_materials(site_.style),
                   .images = {signage_.take_image()},
                   .meshes = props_.take_meshes(),
                   .node_types = effect_node_types()},
          roads_(build_network(site_)),
          tiles_(lay_out_tiles(site_.description.bounds)) {
        delivery_.declare(site_.description.facts, library_);
    }

    [[nodiscard]] const prefab::WorldFacts& facts() const override { return site_.description.facts; }
    [[nodiscard]] const prefab::Library& library() const override { return library_; }
    [[nodiscard]] const prefab::RoadNetwork& roads() const override { return roads_; }
    [[nodiscard]] prefab::Cast build_cast() const override { return make_cast(site_.style); }
    [[nodiscard]] std::size_t prefab_count() const override { return tiles_.size() + (site_.style.backdrop_km > 0); }

    [[nodiscard]] prefab::Prefab build_prefab(std::size_t index) const override {
        if (index == tiles_.size()) return build_backdrop(Tile(site_, props_, signage_, site_.description.bounds));
        Tile tile(site_, props_, signage_, tiles_[index]);
        const GroundPlan plan(tile);
        const std::vector<Face> faces = plan.faces();
        build_ground(tile, plan, faces);
        line_shores(tile, faces);
        build_markings(tile);
        build_bridges(tile, plan);
        build_tunnels(tile, plan);
        const Bounds catchment = catchment_of(tile.bounds);
        for (const std::uint32_t building : site_.buildings.find(catchment)) {
            if (contains(catchment, centre(site_.buildings.bounds(building))))
                build_building(tile, plan, site_.description.buildings[building], delivery_.is_shop(building));
        }
        if (index == 0) delivery_.add_nodes(tile.prefab);
        furnish(tile, plan);
        park_cars(tile, plan);
        fill_open_land(tile, plan);
        add_street_effects(tile, plan);
        fence_in(tile);
        return std::move(tile.prefab);
    }

private:
    /// The outermost tiles also take the buildings that stand beyond the ground.
    [[nodiscard]] Bounds catchment_of(const Bounds& tile) const {
        const Bounds& ground = site_.description.bounds;
        const auto opened = [](double edge, double limit, double beyond) { return edge == limit ? beyond : edge; };
        return {{opened(tile.min.x, ground.min.x, -kInfinity), opened(tile.min.z, ground.min.z, -kInfinity)},
                {opened(tile.max.x, ground.max.x, kInfinity), opened(tile.max.z, ground.max.z, kInfinity)}};
    }

    Site site_;
    PropShelf props_;
    Signage signage_;
    Delivery delivery_;
    prefab::Library library_;
    prefab::RoadNetwork roads_;
    std::vector<Bounds> tiles_;
};

}  // namespace

std::unique_ptr<prefab::WorldSource> build_city(Description description, Style style) {
    return std::make_unique<City>(std::move(description), std::move(style));
}

}  // namespace sprawl::city
