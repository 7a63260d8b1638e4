#include <sprawl/format/detail/bytes.h>
#include <sprawl/format/geometry.h>
#include <sprawl/format/manifest.h>
#include <sprawl/format/sector.h>

#include <limits>

namespace sprawl::format {
namespace {

using detail::damaged;
using detail::within;

constexpr float kLargest = std::numeric_limits<float>::max();

struct Counts {
    std::uint32_t materials, sectors, meshes, textures, attribution_bytes;
};
static_assert(sizeof(WorldSummary) == 96, "Padding would put stray bytes in the file");

bool is_finite(const Aabb& box) { return within(box.low, kLargest) && within(box.high, kLargest); }

bool is_valid(const TextureUse& use, std::uint32_t texture_count) {
    return (use.texture == kNoTexture || use.texture < texture_count) && use.wrap_u <= Wrap::mirror &&
           use.wrap_v <= Wrap::mirror && within(float4(use.u_axis, use.v_axis), kLargest) &&
           within(use.offset, kLargest);
}

bool is_valid(const WorldSummary& summary) {
    return is_finite(summary.bounds) && within(summary.densest_spot, kWorldLimitMetres) &&
           std::abs(summary.latitude) <= 90 && std::abs(summary.longitude) <= 360 && summary.road_metres >= 0 &&
           std::isfinite(summary.road_metres);
}

Result<> check_sectors(std::span<const SectorInfo> sectors) {
    std::uint64_t next_id = 0;
    for (std::size_t index = 0; const SectorInfo& sector : sectors) {
        const std::uint64_t node_count = std::uint64_t{sector.mesh_node_count} + sector.light_node_count;
        const bool is_possible = is_finite(sector.streaming_box) && is_finite(sector.bounds) &&
                                 sector.streaming_distance >= 0 && sector.streaming_distance <= kMaxStreamingDistance &&
                                 sector.level <= kTopGridLevel && sector.first_node_id == next_id &&
                                 node_count <= kMaxSectorNodes && sector.geometry_bytes <= kMaxPartBytes;
        next_id += node_count;
        if (!is_possible || next_id > std::numeric_limits<std::uint32_t>::max()) {
            return damaged("the entry for sector/", index, " is impossible");
        }
        ++index;
    }
    return {};
}

Result<> check(const Manifest& manifest) {
    if (!is_valid(manifest.summary)) return damaged("the summary is impossible");
    for (std::size_t index = 0; const Material& material : manifest.materials) {
        if (!is_valid(material, manifest.texture_count)) return damaged("material ", index, " is impossible");
        ++index;
    }
    for (std::size_t index = 0; const LibraryMeshInfo& mesh : manifest.meshes) {
        if (!within(mesh.centre, kMaxCoordinate) || !within(mesh.half_size, 2 * kMaxCoordinate) ||
            mesh.loaded_bytes < sizeof(MeshHeader) || mesh.loaded_bytes > kMaxPartBytes) {
            return damaged("the entry for mesh/", index, " is impossible");
        }
        ++index;
    }
    return check_sectors(manifest.sectors);
}

}  // namespace

bool is_valid(const Material& material, std::uint32_t texture_count) {
    const WindowLayout& windows = material.windows;
    const auto maps = {&material.base_colour_map, &material.metallic_roughness_map, &material.normal_map,
                       &material.occlusion_map, &material.emissive_map};
    return within(material.base_colour, kLargest) && within(float4(material.emissive, material.metallic), kLargest) &&
           within(float4(material.roughness, material.normal_scale, material.occlusion_strength, material.alpha_cutoff),
                  kLargest) &&
           within(float4(windows.width, windows.height, windows.sill, windows.lit), kLargest) &&
           material.pattern <= Pattern::billboard && material.finish <= Finish::metal &&
           std::ranges::all_of(maps, [&](const TextureUse* use) { return is_valid(*use, texture_count); });
}

Result<Manifest> decode_manifest(ByteSpan raw, const PartTable& table, memory::Pool& pool) {
    detail::Reader reader{raw};
    const auto counts = reader.record<Counts>();
    const auto summary = reader.record<WorldSummary>();
    const ByteSpan attribution = reader.bytes(counts.attribution_bytes);
    const auto materials = reader.columns<Material>(counts.materials);
    const auto sectors = reader.columns<SectorInfo>(counts.sectors);
    const auto meshes = reader.columns<LibraryMeshInfo>(counts.meshes);
    SPRAWL_TRY(reader.finish());
    if (counts.sectors != table.of_kind(PartKind::sector).size() ||
        counts.meshes != table.of_kind(PartKind::mesh).size() ||
        counts.textures != table.of_kind(PartKind::texture).size()) {
        return damaged("it counts other parts than the file has");
    }

    const std::size_t bytes = detail::Arrays::bytes_for<char>(attribution.size()) + materials.loaded_bytes() +
                              sectors.loaded_bytes() + meshes.loaded_bytes();
    detail::Arrays arrays = SPRAWL_TRY(detail::Arrays::try_create(pool, bytes));
    const Manifest manifest{.summary = summary,
                            .attribution = arrays.copy_text(attribution),
                            .materials = materials.load(arrays),
                            .sectors = sectors.load(arrays),
                            .meshes = meshes.load(arrays),
                            .texture_count = counts.textures,
                            .storage = arrays.storage()};
    SPRAWL_TRY(check(manifest));
    return manifest;
}

memory::SharedBytes encode_manifest(const Manifest& manifest, memory::Pool& pool) {
    detail::Writer writer{pool};
    writer.record(Counts{std::uint32_t(manifest.materials.size()), std::uint32_t(manifest.sectors.size()),
                         std::uint32_t(manifest.meshes.size()), manifest.texture_count,
                         std::uint32_t(manifest.attribution.size())});
    writer.record(manifest.summary);
    writer.bytes(std::as_bytes(std::span{manifest.attribution}));
    writer.columns(manifest.materials);
    writer.columns(manifest.sectors);
    writer.columns(manifest.meshes);
    return writer.finish();
}

}  // namespace sprawl::format
