#include <sprawl/cook/detail/figure_cook.h>
#include <sprawl/cook/detail/mesh_cook.h>
#include <sprawl/cook/detail/parallel.h>
#include <sprawl/cook/detail/rounding.h>
#include <sprawl/format/figure.h>

namespace sprawl::cook::detail {
namespace {

/// How far each level of a simplified body may stray, as a share of its size: about a pixel where it takes over.
constexpr std::array<float, format::kBodyLevels> kLevelErrors{0, 0.008f, 0.03f};

/// Vertices are not welded, since two at one place may follow different joints.
struct PackedSkin {
    PackedSurface surface;
    std::vector<uint> sources;  ///< What each vertex is in the prefab.
    Aabb box;
};

Result<PackedSkin> pack(const prefab::SkinnedSurface& skin, std::span<const format::Material> materials) {
    const prefab::Surface& surface = skin.surface;
    SPRAWL_TRY(check_surface(surface, materials.size()));
    if (surface.indices.empty()) return fail(ErrorCode::bad_input, "its mesh has no triangles");
    if (skin.weights.size() != surface.vertices.size() ||
        (!skin.shifts.empty() && skin.shifts.size() != skin.weights.size()))
        return fail(ErrorCode::bad_input, "its weights or morph targets are not one for each vertex");

    PackedSkin packed;
    boost::unordered_flat_map<std::pair<uint, uint>, uint> slots;
    const bool may_round = skin.position_step > 0;
    for (std::size_t corner = 0; corner < surface.indices.size(); ++corner) {
        const uint index = surface.indices[corner], material = surface.materials[corner / 3];
        const auto [slot, is_new] = slots.try_emplace({index, material}, uint(packed.sources.size()));
        packed.surface.indices.push_back(slot->second);
        if (!is_new) continue;
        const prefab::Vertex& vertex = surface.vertices[index];
        if (is_nan(vertex.position) || max_lane(abs(vertex.position)) > format::kMaxCoordinate)
            return fail(ErrorCode::bad_input, "vertex ", index, " of its mesh is too far off or not a number");
        packed.sources.push_back(index);
        packed.box.grow(vertex.position);
        packed.surface.vertices.push_back(
            {round_to(vertex.position, skin.position_step),
             {pack_normal(vertex.normal, may_round), vertex.colour, pack_uv(vertex.uv, materials[material], may_round)},
             material});
    }
    return packed;
}

Result<StoredFigure> store_level(const prefab::SkinnedSurface& skin, const PackedSkin& packed, Level level,
                                 const format::Rig& rig, std::span<const format::Material> materials, Store& store) {
    level.error = 0;
    std::vector<const PackedVertex*> copied;
    const std::vector<std::byte> mesh = build_clusters({&level, 1}, materials, &copied);
    std::vector<format::VertexWeights> weights;
    std::vector<std::uint32_t> starts(rig.target_count > 0 ? 1 : 0);
    std::vector<format::MorphShift> shifts;
    for (const PackedVertex* vertex : copied) {
        const uint source = packed.sources[std::size_t(vertex - packed.surface.vertices.data())];
        weights.push_back(skin.weights[source]);
        if (!skin.shifts.empty()) shifts.append_range(skin.shifts[source]);
        if (rig.target_count > 0) starts.push_back(std::uint32_t(shifts.size()));
    }
    const format::Morphs morphs{rig.target_count, starts, shifts};
    SPRAWL_TRY(format::check_skin(std::uint32_t(copied.size()), weights, rig.bindings.count, morphs));
    return StoredFigure{{std::uint32_t(mesh.size()), rig.bindings.count, rig.target_count},
                        SPRAWL_TRY(store.put(format::encode_figure(mesh, weights, morphs, pool()).span()))};
}

}  // namespace

Result<StoredFigure> cook_rigid_figure(const prefab::Mesh& mesh, std::span<const format::Material> materials,
                                       Store& store) {
    const Key key = store.is_cache()
                        ? key_of("figure", key_of_mesh(mesh), key_of_materials(materials_in({&mesh, 1}), materials))
                        : Key{};
    return store.once(key, [&]() -> Result<StoredFigure> {
        const CookedMesh cooked = SPRAWL_TRY(cook_mesh(mesh, materials));
        return StoredFigure{{std::uint32_t(cooked.loaded.size())},
                            SPRAWL_TRY(store.put(format::encode_figure(cooked.loaded, {}, {}, pool()).span()))};
    });
}

Result<std::vector<StoredFigure>> cook_body_figures(const prefab::Body& body, const format::Rig& rig,
                                                    std::span<const format::Material> materials, Store& store) {
    if (body.levels.size() != 1 && body.levels.size() != format::kBodyLevels)
        return fail(ErrorCode::bad_input, "it has ", body.levels.size(), " levels, not 1 or ", format::kBodyLevels);
    std::vector<StoredFigure> figures;
    for (const prefab::SkinnedSurface& skin : body.levels) {
        const PackedSkin packed = SPRAWL_TRY(pack(skin, materials));
        std::vector<Level> levels{{packed.surface.vertices, packed.surface.indices}};
        const float size = max_lane(packed.box.size());
        if (body.levels.size() == 1) add_simplified_levels(levels, false, kLevelErrors.back() * size);
        for (const float error : std::span{kLevelErrors}.first(format::kBodyLevels / body.levels.size())) {
            const auto coarsest =
                error > 0 ? std::ranges::upper_bound(levels, error * size, {}, &Level::error) - 1 : levels.begin();
            figures.push_back(SPRAWL_TRY(store_level(skin, packed, *coarsest, rig, materials, store)));
        }
    }
    return figures;
}

}  // namespace sprawl::cook::detail
