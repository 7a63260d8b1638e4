#include <sprawl/cook/detail/boxes.h>
#include <sprawl/cook/detail/parallel.h>
#include <sprawl/cook/detail/placement.h>
#include <sprawl/cook/detail/prefab_cook.h>
#include <sprawl/format/geometry.h>

namespace sprawl::cook::detail {
namespace {

using format::MeshOwner;
using format::SurfaceKind;

constexpr std::size_t kLargestSectorMesh = kMaxSectorGeometry / 2;
constexpr std::size_t kMostRepeatedBytes = 256_KiB;

bool is_ground(SurfaceKind kind) {
    return kind == SurfaceKind::ground || kind == SurfaceKind::road || kind == SurfaceKind::water;
}

class PrefabCook {
public:
    PrefabCook(const prefab::Prefab& prefab, const prefab::Library& library,
               std::span<const LibraryMesh> cooked_library)
        : prefab_(prefab), library_(library), cooked_library_(cooked_library), own_meshes_(prefab.meshes.size()) {}

    Result<CookedPrefab> run(Scratch& scratch) {
        for (const prefab::MeshNode& node : prefab_.nodes) SPRAWL_TRY(in(note_use(node), name_of(node)));
        for (const prefab::MeshNode& node : prefab_.nodes) SPRAWL_TRY(in(add(node), name_of(node)));
        for (const prefab::LightNode& light : prefab_.lights) SPRAWL_TRY(in(add(light), "a light"));
        for (const std::span<Item> run : group_into_sectors(items_)) SPRAWL_TRY(save_fragment(run, scratch));
        cooked_.skipped = prefab_.skipped;
        cooked_.census.summary.buildings = prefab_.buildings;
        return std::move(cooked_);
    }

private:
    struct OwnMesh {
        std::size_t users = 0;
        bool is_ground = false;
        std::optional<CookedMesh> cooked;
        std::optional<std::uint32_t> promoted_as;
    };

    static std::string_view name_of(const prefab::MeshNode& node) {
        return node.source.empty() ? std::string_view{"a node"} : node.source;
    }

    Result<> note_use(const prefab::MeshNode& node) {
        const bool is_own = node.mesh.owner == prefab::MeshRef::Owner::prefab;
        const std::size_t count = is_own ? own_meshes_.size() : cooked_library_.size();
        if (node.mesh.index >= count)
            return fail(ErrorCode::bad_input, "it uses mesh ", node.mesh.index, " of ", count);
        if (is_own) {
            ++own_meshes_[node.mesh.index].users;
            own_meshes_[node.mesh.index].is_ground |= is_ground(node.kind);
        }
        return {};
    }

    Result<> cook_own_mesh(std::uint32_t index) {
        OwnMesh& mesh = own_meshes_[index];
        mesh.cooked = SPRAWL_TRY(cook_mesh(prefab_.meshes[index], library_.materials, mesh.is_ground));
        const std::size_t bytes = mesh.cooked->loaded.size();
        if (bytes > kLargestSectorMesh || bytes * (mesh.users - 1) > kMostRepeatedBytes) {
            mesh.promoted_as = kPromotedMesh + std::uint32_t(cooked_.promoted.size());
            cooked_.promoted.push_back(SPRAWL_TRY(pack_mesh(*mesh.cooked)));
            mesh.cooked->loaded = std::vector<std::byte>{};
        }
        return {};
    }

    Result<> add(const prefab::MeshNode& node) {
        const std::uint32_t index = node.mesh.index;
        if (node.mesh.owner == prefab::MeshRef::Owner::library) {
            const prefab::Mesh& mesh = library_.meshes[index];
            return add(node, mesh, cooked_library_[index].facts, mesh.position_step, cooked_library_[index].part);
        }
        const OwnMesh& mesh = own_meshes_[index];
        if (!mesh.cooked) SPRAWL_TRY(cook_own_mesh(index));
        // Such meshes are made to meet their neighbours, so their nodes stay exactly where they are.
        return add(node, prefab_.meshes[index], mesh.cooked->facts, 0, mesh.promoted_as);
    }

    Result<> add(const prefab::MeshNode& node, const prefab::Mesh& mesh, const MeshFacts& facts, float position_step,
                 std::optional<std::uint32_t> part) {
        if (facts.triangles == 0) return {};
        PlacedMesh placed = SPRAWL_TRY(place(node, facts, position_step));
        placed.node.owner = part ? MeshOwner::library : MeshOwner::sector;
        placed.node.mesh = part.value_or(node.mesh.index);
        SPRAWL_TRY(grow_bounds(cooked_.census.summary.bounds, placed.placement, mesh, facts));
        cooked_.census.count_node(placed.placement.position, node.kind == SurfaceKind::foliage);
        cooked_.census.summary.triangles += facts.triangles;

        add_item(placed.placement.position, format::bounding_sphere(placed.placement, facts.info.box),
                 placed.node.streaming_distance, part ? 0 : facts.info.loaded_bytes);
        meshes_.emplace_back(placed, node.source);
        return {};
    }

    Result<> add(const prefab::LightNode& light) {
        const format::LightNode& placed = lights_.emplace_back(SPRAWL_TRY(place(light)));
        cooked_.census.count_node(placed.position, false);
        add_item(placed.position, {.radius = light.light.range}, placed.streaming_distance, 0);
        return {};
    }

    void add_item(WorldPosition position, Sphere sphere, float streaming_distance, std::uint32_t geometry_bytes) {
        const float3 centre = metres_of(position) + sphere.centre;
        items_.push_back({Cell::of(centre, format::distance_or_default(streaming_distance, sphere.radius)), centre, 1,
                          geometry_bytes, std::uint32_t(items_.size())});
    }

    Result<> save_fragment(std::span<const Item> items, Scratch& scratch) {
        NodeSet set;
        Aabb centres;
        std::unordered_map<std::uint32_t, std::uint32_t> offsets;
        for (const Item& item : items) {
            centres.grow(item.centre);
            if (item.index >= meshes_.size()) {
                set.lights.push_back(lights_[item.index - meshes_.size()]);
                continue;
            }
            auto [placed, source] = meshes_[item.index];
            placed.source_offset = std::uint32_t(set.sources.size());
            placed.source_size = std::uint32_t(source.size());
            set.sources += source;
            if (placed.node.owner == MeshOwner::sector) {
                const auto [offset, is_new] = offsets.try_emplace(placed.node.mesh, set.geometry.size());
                const std::vector<std::byte>& loaded = own_meshes_[placed.node.mesh].cooked->loaded;
                if (is_new) set.geometry.insert(set.geometry.end(), loaded.begin(), loaded.end());
                placed.node.mesh = offset->second;
            }
            set.meshes.push_back(placed);
        }
        const Item whole{items[0].cell, centres.centre(), std::uint32_t(items.size()),
                         std::uint32_t(set.geometry.size())};
        const format::PackedPart packed = SPRAWL_TRY(pack(set.save(), kScratchEffort));
        cooked_.fragments.push_back({whole, SPRAWL_TRY(scratch.put(packed))});
        return {};
    }

    const prefab::Prefab& prefab_;
    const prefab::Library& library_;
    std::span<const LibraryMesh> cooked_library_;
    std::vector<OwnMesh> own_meshes_;
    std::vector<std::pair<PlacedMesh, std::string_view>> meshes_;
    std::vector<format::LightNode> lights_;
    std::vector<Item> items_;  ///< Those of `meshes_`, then those of `lights_`.
    CookedPrefab cooked_;
};

}  // namespace

Result<PackedMesh> pack_mesh(const CookedMesh& mesh) {
    return PackedMesh{mesh.facts, SPRAWL_TRY(pack(format::encode_geometry(mesh.loaded, pool()).span()))};
}

Result<CookedPrefab> cook_prefab(const prefab::Prefab& prefab, const prefab::Library& library,
                                 std::span<const LibraryMesh> cooked_library, Scratch& scratch) {
    return PrefabCook{prefab, library, cooked_library}.run(scratch);
}

}  // namespace sprawl::cook::detail
