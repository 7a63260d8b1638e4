#include <sprawl/cook/detail/mesh_cook.h>
#include <sprawl/cook/detail/mesh_level.h>
#include <sprawl/cook/detail/rounding.h>
#include <sprawl/format/geometry.h>
#include <sprawl/format/second_uv.h>

#include <meshoptimizer.h>

namespace sprawl::cook::detail {
namespace {

// A mesh that lets its positions be rounded has its normals and texture coordinates rounded as well.
constexpr float kPatternUvStep = 0x1p-8f;
constexpr float kTextureUvStep = 0x1p-14f;

constexpr float kFlatness = 0.1f;  ///< The height of a flat mesh, over its shorter side.

template <class Lanes>
bool is_in_range(const Lanes& vector) {
    return std::ranges::all_of(vector.lanes, [](float lane) { return abs(lane) <= format::kMaxCoordinate; });
}

Result<PackedSurface> pack_surface(const prefab::Surface& surface, std::span<const format::Material> materials,
                                   float step) {
    SPRAWL_TRY(check_surface(surface, materials.size()));
    constexpr uint kNotPacked = ~0u;
    std::vector<uint> packed_as(surface.vertices.size(), kNotPacked);
    PackedSurface packed;
    packed.vertices.reserve(surface.vertices.size());
    packed.indices.reserve(surface.indices.size());
    for (std::size_t triangle = 0; triangle < surface.materials.size(); ++triangle) {
        const uint material = surface.materials[triangle];
        std::array<float3, 3> corners;
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const uint index = surface.indices[3 * triangle + corner];
            uint& slot = packed_as[index];
            if (slot == kNotPacked || packed.vertices[slot].material != material) {
                const prefab::Vertex& vertex = surface.vertices[index];
                const float3 position = round_to(vertex.position, step);
                if (!is_in_range(position)) {
                    return fail(ErrorCode::bad_input, "vertex ", index, " of its mesh is too far off or not a number");
                }
                slot = uint(packed.vertices.size());
                packed.vertices.push_back({position,
                                           {pack_normal(vertex.normal, step > 0), vertex.colour,
                                            pack_uv(vertex.uv, materials[material], step > 0)},
                                           material});
            }
            packed.indices.push_back(slot);
            corners[corner] = packed.vertices[slot].position;
        }
        if (step > 0 && !has_three_corners(corners[0], corners[1], corners[2])) {
            packed.indices.resize(packed.indices.size() - 3);
        }
    }
    packed.weld();
    return packed;
}

}  // namespace

Result<> check_surface(const prefab::Surface& surface, std::size_t material_count) {
    if (surface.indices.size() != surface.materials.size() * 3) {
        return fail(ErrorCode::bad_input, "its mesh has ", surface.indices.size(), " indices for ",
                    surface.materials.size(), " triangles");
    }
    if (surface.indices.empty()) return {};
    if (const uint index = std::ranges::max(surface.indices); index >= surface.vertices.size()) {
        return fail(ErrorCode::bad_input, "its mesh uses vertex ", index, " of ", surface.vertices.size());
    }
    if (const uint index = std::ranges::max(surface.materials); index >= material_count) {
        return fail(ErrorCode::bad_input, "its mesh uses material ", index, " of ", material_count);
    }
    return {};
}

float2 pack_uv(float2 uv, const format::Material& material, bool may_round) {
    if (!is_in_range(uv)) return {};
    if ((material.flags & format::kColoursInUv) != 0) return uv;
    if (has_texture(material)) return round_to(uv, may_round ? kTextureUvStep : 0);
    if (has_pattern(material)) return round_to(uv, may_round ? kPatternUvStep : 0);
    return {};  // Nothing reads it.
}

uint pack_normal(float3 normal, bool may_round) {
    const float2 point = format::to_octahedron(normal);
    return is_in_range(point) ? pack_snorm2x16(round_to(point, may_round ? format::kCoarseNormalStep : 0)) : 0;
}

void PackedSurface::weld() {
    if (indices.empty()) return vertices.clear();
    std::vector<uint> remap(vertices.size());
    std::vector<PackedVertex> kept(meshopt_generateVertexRemap(remap.data(), indices.data(), indices.size(),
                                                               vertices.data(), vertices.size(), sizeof(PackedVertex)));
    meshopt_remapVertexBuffer(kept.data(), vertices.data(), vertices.size(), sizeof(PackedVertex), remap.data());
    for (uint& index : indices) index = remap[index];
    vertices = std::move(kept);
}

bool PackedSurface::is_flat() const {
    Aabb box;
    for (const PackedVertex& vertex : vertices) box.grow(vertex.position);
    return box.size().y <= kFlatness * min(box.size().x, box.size().z);
}

Result<CookedMesh> cook_mesh(const prefab::Mesh& mesh, std::span<const format::Material> materials, MeshUse use) {
    const float step = mesh.position_step;
    if (step != 0 && !(std::isnormal(step) && step == power_of_two_below(step))) {
        return fail(ErrorCode::bad_input, "its mesh has a position step of ", step, ", which is not a power of two");
    }
    CookedMesh cooked{.facts = {.has_authored_levels = mesh.levels.size() > 1}};
    std::vector<Level>& levels = cooked.levels;
    for (const prefab::MeshLevel& level : mesh.levels | std::views::take(format::kMaxMeshLevels)) {
        if (!std::isfinite(level.error)) return fail(ErrorCode::bad_input, "a level of its mesh has no finite error");
        PackedSurface surface = SPRAWL_TRY(pack_surface(level.surface, materials, step));
        if (surface.indices.empty()) break;
        cooked.facts.has_pattern |= std::ranges::any_of(
            level.surface.materials, [&](uint material) { return has_pattern(materials[material]); });
        const float error = levels.empty() ? 0 : max(level.error, levels.back().error);
        const bool lock_border = mesh.levels.size() == 1 && (use.is_ground || surface.is_flat());
        levels.push_back(
            {cooked.vertices.emplace_back(std::move(surface.vertices)), std::move(surface.indices), error});
        if (mesh.levels.size() == 1) add_simplified_levels(levels, lock_border, use.largest_error);
    }
    if (levels.empty()) return cooked;

    const auto undrawn = std::ranges::upper_bound(levels, use.largest_error, {}, &Level::error);
    cooked.loaded = build_clusters({levels.begin(), undrawn}, materials);
    if (cooked.loaded.size() > format::kMaxPartBytes) {
        return fail(ErrorCode::bad_input, "its mesh takes ", cooked.loaded.size(), " bytes, and the limit is ",
                    format::kMaxPartBytes);
    }
    const format::MeshHeader& header = format::MeshView{cooked.loaded}.header;
    cooked.facts.info = {{header.centre, header.half_size}, std::uint32_t(cooked.loaded.size())};
    cooked.facts.triangles = std::uint32_t(levels[0].indices.size() / 3);
    return cooked;
}

}  // namespace sprawl::cook::detail
