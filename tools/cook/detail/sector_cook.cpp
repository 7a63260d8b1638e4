#include <sprawl/cook/detail/boxes.h>
#include <sprawl/cook/detail/instancing.h>
#include <sprawl/cook/detail/minimap.h>
#include <sprawl/cook/detail/parallel.h>
#include <sprawl/cook/detail/proxy.h>
#include <sprawl/cook/detail/sector_cook.h>
#include <sprawl/format/sources.h>

namespace sprawl::cook::detail {
namespace {

using format::MeshOwner;

/// Covers the rounding of floats at the edge of the world.
constexpr float kBoxMargin = 1.0f / 32;

Aabb grown(const Aabb& box, float metres) { return {box.low - metres, box.high + metres}; }

class SectorCook {
public:
    SectorCook(NodeSet nodes, Cell cell, const SectorContext& context)
        : nodes_(std::move(nodes)), cell_(cell), context_(context) {}

    Result<CookedSector> run() {
        describe();
        origin_ = translated({}, round(clamp(info().bounds.centre(), -kWorldLimitMetres, kWorldLimitMetres - 1)));
        SPRAWL_TRY(store_proxy());
        if (cell_.layer == Layer::skyline) SPRAWL_TRY(draw_minimap());
        make_mesh_nodes();
        share_properties();
        fit_streaming_box();

        const format::SectorContent content{origin_,
                                            mesh_nodes_,
                                            placements_,
                                            nodes_.lights,
                                            nodes_.data_nodes,
                                            properties_,
                                            minimap_ ? minimap_->tile() : format::MinimapTile{},
                                            nodes_.geometry};
        format::count_content(content, info());
        cooked_.sector = SPRAWL_TRY(context_.store.put(format::encode_sector(content, pool()).span()));
        cooked_.sources = SPRAWL_TRY(context_.store.put(format::encode_sources(sources_, pool()).span()));
        return std::move(cooked_);
    }

private:
    format::SectorInfo& info() { return cooked_.info; }
    [[nodiscard]] bool has_proxy() const { return !cooked_.proxy.empty(); }
    [[nodiscard]] float swap_distance() const { return kSkylineTiers[cell_.tier()].distance; }

    [[nodiscard]] format::MeshView own_mesh(const format::MeshNode& node) const {
        return format::MeshView{std::span{nodes_.geometry}.subspan(node.mesh)};
    }
    [[nodiscard]] format::MeshBox box_of(const format::MeshNode& node) const {
        if (node.owner == MeshOwner::library) return context_.meshes[node.mesh].facts.info.box;
        const format::MeshHeader& header = own_mesh(node).header;
        return {header.centre, header.half_size};
    }

    void describe() {
        info().level = cell_.level();
        info().proxy_tier = cell_.tier();
        if (cell_.layer == Layer::interior) info().realm = format::Realm::interior;
        if (cell_.layer == Layer::quest) {
            info().realm = format::Realm::quest;
            info().quest = cell_.code;
        }
        // A tier holds the bounds of the one before, so that it is attached wherever that is.
        Aabb bounds = nodes_.stands_for;
        for (const PlacedMesh& placed : nodes_.meshes) bounds.grow(placed_box(placed.placement, box_of(placed.node)));
        for (const format::LightNode& light : nodes_.lights) bounds.grow(metres_of(light.position));
        for (const format::DataNode& node : nodes_.data_nodes) {
            bounds.grow(placed_box({node.position, node.rotation}, {{}, node.half_size}));
        }
        info().bounds = grown(bounds, kBoxMargin);
    }

    Result<> store_proxy() {
        if (nodes_.far.empty()) return {};
        const NodeSet proxy = make_proxy(std::move(nodes_.far), cell_.tier() + 1, info().bounds, context_.materials);
        if (proxy.meshes.empty() && proxy.far.empty()) return {};
        Load load{proxy.meshes.size(), proxy.geometry.size()};
        for (const FarSurface& far : proxy.far) load.proxy_bytes += estimate_loaded_bytes(far.surface);
        cooked_.proxy.emplace_back(load, SPRAWL_TRY(context_.store.put_value(proxy)));
        return {};
    }

    Result<> draw_minimap() {
        Minimap& minimap = minimap_.emplace(info().bounds);
        for (const auto& [node, placement, source] : nodes_.meshes) {
            if (node.owner == MeshOwner::sector) {
                minimap.draw(coarsest_level(own_mesh(node), 0), placement, node.kind);
            } else {
                const float error = error_before_scaling(minimap.pixel_metres() / 2, placement.scale);
                const PackedSurface* shape =
                    SPRAWL_TRY(context_.shapes.of(context_.meshes[node.mesh], error, is_ground(node.kind)));
                minimap.draw(*shape, placement, node.kind);
            }
        }
        return {};
    }

    /// Its sphere may stand out of the sector's bounds, and it is not to be in range before the sector is attached.
    [[nodiscard]] float farthest_before_swap(float radius) const {
        constexpr float kStep = 64;
        return max(floor((swap_distance() - radius) / kStep), 1.0f) * kStep;
    }

    void make_mesh_nodes() {
        std::vector<format::NodeRange> ranges;
        ranges.reserve(nodes_.meshes.size());
        for (auto& [node, placement, source] : nodes_.meshes) {
            format::NodeRange range = format::range_of({&placement, 1}, box_of(node), node.streaming_distance, origin_);
            if (has_proxy() && range.distance > farthest_before_swap(range.radius)) {
                range.distance = node.streaming_distance = farthest_before_swap(range.radius);
            }
            ranges.push_back(range);
        }
        Instanced instanced = make_instancing_nodes(nodes_.meshes, ranges);
        mesh_nodes_ = std::move(instanced.nodes);
        placements_.reserve(instanced.order.size());
        sources_.reserve(instanced.order.size());
        for (const std::uint32_t index : instanced.order) {
            placements_.push_back(nodes_.meshes[index].placement);
            sources_.push_back(nodes_.sources[nodes_.meshes[index].source]);
        }
    }

    void share_properties() {
        std::map<std::string_view, std::uint32_t> numbers;
        for (format::DataNode& node : nodes_.data_nodes) {
            const format::ByteSpan bytes = nodes_.properties[node.properties];
            const std::string_view letters{reinterpret_cast<const char*>(bytes.data()), bytes.size()};
            const auto [found, is_new] = numbers.emplace(letters, std::uint32_t(properties_.size()));
            if (is_new) properties_.push_back(bytes);
            node.properties = found->second;
        }
    }

    void fit_streaming_box() {
        if (has_proxy() || cell_.tier() > 0) {
            info().streaming_distance = swap_distance();
            info().streaming_box = grown(info().bounds, swap_distance());
            if (has_proxy()) return;
        }
        const auto add = [this](const format::NodeRange& range) {
            info().streaming_box.grow(
                box_around(metres_of(origin_) + range.centre, float3(range.radius + range.distance + kBoxMargin)));
            info().streaming_distance = max(info().streaming_distance, range.distance);
        };
        for (const format::MeshNode& node : mesh_nodes_) {
            add(format::range_of(std::span{placements_}.subspan(node.first_placement, node.placement_count),
                                 box_of(node), node.streaming_distance, origin_));
        }
        for (const format::LightNode& node : nodes_.lights) add(format::range_of(node, origin_));
        for (const format::DataNode& node : nodes_.data_nodes) add(format::range_of(node, origin_));
    }

    NodeSet nodes_;
    Cell cell_;
    const SectorContext& context_;

    WorldPosition origin_;
    std::vector<format::MeshNode> mesh_nodes_;
    std::vector<format::Placement> placements_;
    std::vector<std::string_view> sources_;
    std::vector<format::ByteSpan> properties_;
    std::optional<Minimap> minimap_;
    CookedSector cooked_;
};

}  // namespace

Result<CookedSector> cook_sector(NodeSet nodes, Cell cell, const SectorContext& context) {
    return SectorCook{std::move(nodes), cell, context}.run();
}

}  // namespace sprawl::cook::detail
