#include <sprawl/cook/detail/boxes.h>
#include <sprawl/cook/detail/placement.h>
#include <sprawl/cook/detail/prefab_cook.h>
#include <sprawl/cook/detail/proxy.h>
#include <sprawl/prefab/skyline.h>

namespace sprawl::cook::detail {
namespace {

using format::MeshOwner;
using format::Realm;
using format::SurfaceKind;

constexpr std::size_t kLargestSectorMesh = kMaxSectorGeometry / 2;
constexpr std::size_t kMostRepeatedBytes = 256_KiB;
/// Nodes stay attached beyond their streaming distance, and small pictures draw coarser levels.
constexpr float kDrawnBeyond = 1.5f;

bool is_own(const prefab::MeshNode& node) { return node.mesh.owner == prefab::MeshRef::Owner::prefab; }
bool is_skyline(const prefab::MeshNode& node) { return node.is_skyline && node.membership.realm == Realm::exterior; }

std::string_view name_or(std::string_view source, std::string_view otherwise) {
    return source.empty() ? otherwise : source;
}

/// Of any level that the node could draw.
float largest_error(const prefab::MeshNode& node) {
    const float distance = node.streaming_distance > 0 ? node.streaming_distance : format::kMaxStreamingDistance;
    const float metres = is_skyline(node) ? std::nextafter(kSkylineTiers[1].error, 0.0f)  // The proxy takes over there.
                                          : distance * kDrawnBeyond / format::kReferenceFocalPixels;
    const float error = metres / min_lane(abs(node.scale));
    return std::isfinite(error) ? error : MeshUse{}.largest_error;
}

class PrefabCook {
public:
    PrefabCook(const prefab::Prefab& prefab, const PrefabContext& context)
        : prefab_(prefab),
          context_(context),
          own_meshes_(prefab.meshes.size()),
          collision_(context.library, prefab.lights) {}

    Result<CookedPrefab> run() {
        meshes_.reserve(prefab_.nodes.size());
        items_.reserve(prefab_.nodes.size() + prefab_.lights.size() + prefab_.data_nodes.size());
        for (const prefab::MeshNode& node : prefab_.nodes)
            SPRAWL_TRY(in(note_use(node), name_or(node.source, "a node")));
        for (const prefab::MeshNode& node : prefab_.nodes) SPRAWL_TRY(in(add(node), name_or(node.source, "a node")));
        for (const prefab::LightNode& light : prefab_.lights) SPRAWL_TRY(in(add(light), "a light"));
        for (const prefab::DataNode& node : prefab_.data_nodes)
            SPRAWL_TRY(in(add(node), name_or(node.source, "a node")));
        for (const std::span<Item> run : group_into_sectors(items_)) SPRAWL_TRY(store_fragment(run));
        for (const prefab::Barrier& barrier : prefab_.barriers) SPRAWL_TRY(in(collision_.add(barrier), "a barrier"));
        cooked_.collision = SPRAWL_TRY(collision_.store(context_.store));
        cooked_.skipped = prefab_.skipped;
        cooked_.census.summary.buildings = prefab_.buildings;
        return std::move(cooked_);
    }

private:
    struct OwnMesh {
        std::size_t users = 0;
        MeshUse use{.largest_error = 0};
        std::optional<CookedMesh> cooked;
        std::optional<std::uint32_t> promoted_as;
        std::map<float, PackedSurface> shapes;  ///< By error.
    };

    struct MeshEntry {
        PlacedMesh placed;
        std::string_view source;
        std::array<const PackedSurface*, kSkylineTiers.size()> shapes{};  ///< In each tier of proxies that it reaches.
    };

    Result<> note_use(const prefab::MeshNode& node) {
        const std::size_t count = is_own(node) ? own_meshes_.size() : context_.meshes.size();
        if (node.mesh.index >= count)
            return fail(ErrorCode::bad_input, "it uses mesh ", node.mesh.index, " of ", count);
        if (!is_own(node)) return {};
        OwnMesh& mesh = own_meshes_[node.mesh.index];
        ++mesh.users;
        mesh.use = {mesh.use.is_ground || is_ground(node.kind), max(mesh.use.largest_error, largest_error(node))};
        return {};
    }

    Result<> cook_own_mesh(std::uint32_t index) {
        OwnMesh& mesh = own_meshes_[index];
        mesh.cooked = SPRAWL_TRY(cook_mesh(prefab_.meshes[index], context_.library.materials, mesh.use));
        const std::size_t bytes = mesh.cooked->loaded.size();
        if (bytes > kLargestSectorMesh || bytes * (mesh.users - 1) > kMostRepeatedBytes) {
            mesh.promoted_as = kPromotedMesh + std::uint32_t(cooked_.promoted.size());
            cooked_.promoted.push_back(SPRAWL_TRY(store_mesh(mesh.cooked->facts, mesh.cooked->loaded, context_.store)));
            mesh.cooked->loaded = std::vector<std::byte>{};
        }
        return {};
    }

    Result<> add(const prefab::MeshNode& node) {
        const std::uint32_t index = node.mesh.index;
        if (!is_own(node)) {
            const prefab::Mesh& mesh =
                (index < context_.base.meshes ? context_.base.library() : context_.library).meshes[index];
            return add(node, mesh, context_.meshes[index].stored.facts, mesh.position_step,
                       context_.meshes[index].number);
        }
        const OwnMesh& mesh = own_meshes_[index];
        if (!mesh.cooked) SPRAWL_TRY(cook_own_mesh(index));
        // Such meshes are made to meet their neighbours, so their nodes stay exactly where they are.
        return add(node, prefab_.meshes[index], mesh.cooked->facts, 0, mesh.promoted_as);
    }

    Result<> add(const prefab::MeshNode& node, const prefab::Mesh& mesh, const MeshFacts& facts, float position_step,
                 std::optional<std::uint32_t> number) {
        if (facts.triangles == 0) return {};
        MeshEntry& entry = meshes_.emplace_back(SPRAWL_TRY(place(node, facts, position_step)), node.source);
        format::Placement& placement = entry.placed.placement;
        entry.placed.node.owner = number ? MeshOwner::library : MeshOwner::sector;
        entry.placed.node.mesh = number.value_or(node.mesh.index);
        if (node.source != prefab::kBackdropSource) {
            SPRAWL_TRY(grow_bounds(cooked_.census.summary.bounds, placement, mesh, facts));
            cooked_.census.count_node(placement.position, node.kind == SurfaceKind::foliage);
            cooked_.census.summary.triangles += facts.triangles;
        }

        const format::NodeRange range =
            format::range_of({&placement, 1}, facts.info.box, entry.placed.node.streaming_distance, {});
        SPRAWL_TRY(add_item(node.membership, range, number ? 0 : facts.info.loaded_bytes));
        SPRAWL_TRY(collision_.add(node, placement, mesh, facts.info.box, number));
        return is_skyline(node) ? join_skyline(node, range.distance, entry, items_.back()) : Result<>{};
    }

    Result<> join_skyline(const prefab::MeshNode& node, float distance, MeshEntry& entry, Item& item) {
        item.cell = Cell::of_skyline(item.centre);
        item.has_ground = is_ground(node.kind);
        entry.placed.placement.seed &= 0xff;  // No more fits in a proxy's vertex.
        for (std::size_t tier = 1; tier < kSkylineTiers.size() && distance > kSkylineTiers[tier - 1].distance; ++tier) {
            const float error = error_before_scaling(kSkylineTiers[tier].error, entry.placed.placement.scale);
            entry.shapes[tier] = SPRAWL_TRY(shape_of(node, error));
            item.load.proxy_bytes = std::max(item.load.proxy_bytes, estimate_loaded_bytes(*entry.shapes[tier]));
        }
        return {};
    }

    Result<const PackedSurface*> shape_of(const prefab::MeshNode& node, float error) {
        if (!is_own(node))
            return context_.shapes.of(context_.meshes[node.mesh.index].stored, error, is_ground(node.kind));
        OwnMesh& mesh = own_meshes_[node.mesh.index];
        const auto [found, is_new] = mesh.shapes.try_emplace(error);
        if (is_new) found->second = coarse_shape(*mesh.cooked, error, mesh.use.is_ground);
        return &found->second;
    }

    Result<> add(const prefab::LightNode& light) {
        const format::LightNode& placed = lights_.emplace_back(SPRAWL_TRY(place(light)));
        cooked_.census.count_node(placed.position, false);
        return add_item(light.membership, format::range_of(placed, {}), 0);
    }

    Result<> add(const prefab::DataNode& node) {
        const auto& [placed, properties] =
            data_nodes_.emplace_back(SPRAWL_TRY(place(node, context_.library.node_types.size())));
        cooked_.census.count_node(placed.position, false);
        SPRAWL_TRY(collision_.add(node, placed));
        return add_item(node.membership, format::range_of(placed, {}), properties.size());
    }

    Result<> add_item(prefab::Membership membership, const format::NodeRange& range, std::uint64_t bytes) {
        Cell cell{Layer::quest, 0, membership.quest};
        if (membership.realm != Realm::quest) {
            cell = Cell::of(membership.realm == Realm::interior ? Layer::interior : Layer::exterior, range.centre,
                            range.distance);
        } else if (membership.quest >= context_.quest_count) {
            return fail(ErrorCode::bad_input, "it belongs to quest ", membership.quest, " of ", context_.quest_count);
        }
        items_.push_back({cell, range.centre, {1, bytes}, items_.size()});
        return {};
    }

    void add_to(NodeSet& set, const MeshEntry& entry, std::map<std::uint32_t, std::uint32_t>& offsets) const {
        PlacedMesh& placed = set.meshes.emplace_back(entry.placed);
        if (set.sources.empty() || set.sources.back() != entry.source) set.sources.emplace_back(entry.source);
        placed.source = std::uint32_t(set.sources.size() - 1);
        if (placed.node.owner == MeshOwner::sector) {
            const auto [offset, is_new] = offsets.try_emplace(placed.node.mesh);
            if (is_new) offset->second = set.add_geometry(own_meshes_[placed.node.mesh].cooked->loaded);
            placed.node.mesh = offset->second;
        }
        for (std::uint32_t tier = 1; tier < kSkylineTiers.size() && entry.shapes[tier] != nullptr; ++tier) {
            bake(*entry.shapes[tier], placed.placement, kSkylineTiers[tier], context_.library.materials,
                 set.far_surface(tier, placed.node.kind));
        }
    }

    Result<> store_fragment(std::span<const Item> items) {
        NodeSet set;
        set.meshes.reserve(items.size());
        std::map<std::uint32_t, std::uint32_t> offsets;  // Of each own mesh that is in the set.
        Aabb centres;
        Load load{.nodes = items.size()};
        for (const Item& item : items) {
            centres.grow(item.centre);
            load.proxy_bytes += item.load.proxy_bytes;
            if (item.index < meshes_.size()) {
                add_to(set, meshes_[item.index], offsets);
            } else if (const std::size_t light = item.index - meshes_.size(); light < lights_.size()) {
                set.lights.push_back(lights_[light]);
            } else {
                const PlacedData& data = data_nodes_[light - lights_.size()];
                if (set.properties.empty() || set.properties.back() != data.properties) {
                    set.properties.push_back(data.properties);
                    load.bytes += data.properties.size();
                }
                set.data_nodes.emplace_back(data.node).properties = std::uint32_t(set.properties.size() - 1);
            }
        }
        load.bytes += set.geometry.size();
        cooked_.fragments.emplace_back(
            Item{items[0].cell, centres.centre(), load, 0, std::ranges::any_of(items, &Item::has_ground)},
            SPRAWL_TRY(context_.store.put_value(set)));
        return {};
    }

    const prefab::Prefab& prefab_;
    const PrefabContext& context_;
    std::vector<OwnMesh> own_meshes_;
    CollisionSets collision_;
    std::vector<MeshEntry> meshes_;
    std::vector<format::LightNode> lights_;
    std::vector<PlacedData> data_nodes_;
    std::vector<Item> items_;  ///< Those of `meshes_`, of `lights_` and then of `data_nodes_`.
    CookedPrefab cooked_;
};

}  // namespace

Needs Needs::of(const prefab::Prefab& prefab) {
    Needs needs{.materials = materials_in(prefab.meshes)};
    const auto note_quest = [&](prefab::Membership membership) {
        if (membership.realm != Realm::quest) return;
        needs.quest_count = std::max(needs.quest_count, std::size_t{membership.quest} + 1);
    };
    for (const prefab::MeshNode& node : prefab.nodes) {
        note_quest(node.membership);
        if (!is_own(node)) needs.meshes.push_back(node.mesh.index);
    }
    for (const prefab::LightNode& light : prefab.lights) note_quest(light.membership);
    for (const prefab::DataNode& node : prefab.data_nodes) {
        note_quest(node.membership);
        needs.node_type_count = std::max(needs.node_type_count, std::size_t{node.type} + 1);
    }
    std::ranges::sort(needs.meshes);
    needs.meshes.erase(std::ranges::unique(needs.meshes).begin(), needs.meshes.end());
    needs.meshes.shrink_to_fit();
    return needs;
}

Key Needs::key(const PrefabContext& context) const {
    Key key = key_of(key_of_materials(materials, context.library.materials),
                     node_type_count <= context.library.node_types.size(), quest_count <= context.quest_count);
    // Which type is `collision` decides what is solid.
    const std::vector<std::string>& types = context.library.node_types;
    key = key_of(key, std::min<std::size_t>(std::ranges::find(types, "collision") - types.begin(), node_type_count));
    for (const std::uint32_t index : meshes) {
        if (index >= context.meshes.size()) return ~key;
        key = key_of(key, context.meshes[index].key, context.meshes[index].number);
    }
    return key;
}

Result<CookedPrefab> cook_prefab(const prefab::WorldSource& source, std::size_t index, const PrefabContext& context) {
    if (!context.store.is_cache()) return PrefabCook{source.build_prefab(index), context}.run();

    const std::optional<Key> given_key = source.prefab_key(index);
    std::optional<prefab::Prefab> prefab;
    if (!given_key) prefab = source.build_prefab(index);
    const Key key = key_of("prefab", given_key ? *given_key : key_of_prefab(*prefab));

    std::optional<CookedPrefab> cooked = context.store.recall<CookedPrefab>(key);
    if (!cooked || cooked->needs.key(context) != cooked->needs_key) {
        if (!prefab) prefab = source.build_prefab(index);
        cooked = SPRAWL_TRY(PrefabCook(*prefab, context).run());
        cooked->needs = Needs::of(*prefab);
        cooked->needs_key = cooked->needs.key(context);
    }
    context.store.remember(key, *cooked);
    return *std::move(cooked);
}

}  // namespace sprawl::cook::detail
