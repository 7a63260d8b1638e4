#include <sprawl/format/detail/names.h>
#include <sprawl/format/geometry.h>
#include <sprawl/format/manifest.h>
#include <sprawl/format/properties.h>
#include <sprawl/format/sector.h>
#include <sprawl/format/texture_part.h>

#include <limits>
#include <ranges>

namespace sprawl::format {
namespace {

using detail::damaged;
using detail::within;

constexpr float kLargest = std::numeric_limits<float>::max();

struct ManifestCounts {
    std::uint32_t materials, sectors, meshes, textures, attribution_bytes;
    std::uint32_t node_types, node_type_letters, quests, quest_letters;
    std::uint32_t collision;
};
static_assert(sizeof(WorldSummary) == 96, "Padding would put stray bytes in the file");

bool is_finite(const Aabb& box) { return within(box.low, kLargest) && within(box.high, kLargest); }

bool is_valid(const TextureUse& use, std::uint32_t texture_count) {
    return (use.texture == kNoTexture || use.texture < texture_count) && use.wrap_u <= Wrap::mirror &&
           use.wrap_v <= Wrap::mirror && within(float4(use.u_axis, use.v_axis), kLargest) &&
           within(use.offset, kLargest);
}

bool is_share(float value) { return value >= 0 && value <= 1; }

bool is_valid(const MaterialLayer& layer) {
    constexpr float kSmallest = 1e-3f, kMost = 1e4f;
    const auto shares = {layer.inherit, layer.roughness, layer.metallic, layer.opacity, layer.coverage, layer.softness};
    return uint(layer.surface) < kTilingCount && uint(layer.mask) < kMaskCount &&
           std::ranges::all_of(shares, is_share) && layer.size >= kSmallest && layer.mask_size >= kSmallest &&
           within(layer.tint, kMost) &&
           within(float4(layer.size, layer.mask_size, layer.settling, layer.grain), kMost) &&
           within(layer.relief, kMost);
}

bool is_valid(const Character& character) {
    const auto is_colour = [](float3 colour) { return within(colour, kLargest) && min_lane(colour) >= 0; };
    return is_share(character.neon) && is_share(character.grime) && is_share(character.warmth) &&
           std::ranges::all_of(character.glass, is_colour) && std::ranges::all_of(character.accents, is_colour);
}

bool is_valid(const WorldSummary& summary) {
    return is_finite(summary.bounds) && within(summary.densest_spot, kWorldLimitMetres) &&
           std::abs(summary.latitude) <= 90 && std::abs(summary.longitude) <= 360 && summary.road_metres >= 0 &&
           std::isfinite(summary.road_metres);
}

bool has_possible_counts(const SectorInfo& sector) {
    const std::uint64_t ids = std::uint64_t{sector.placement_count} + sector.light_node_count + sector.data_node_count;
    return ids <= kMaxSectorNodes && sector.mesh_node_count <= sector.placement_count &&
           sector.property_bytes <= kMaxPartBytes && sector.minimap_pixels <= kMaxMinimapPixels &&
           sector.geometry_bytes <= kMaxPartBytes;
}

bool has_possible_proxy(const SectorInfo& sector, std::span<const SectorInfo> earlier) {
    if (!sector.has_proxy()) return true;
    const ProxyRef& proxy = sector.proxy;
    return proxy.sector < earlier.size() && earlier[proxy.sector].proxy_tier > sector.proxy_tier &&
           std::uint64_t{proxy.first_node} + proxy.node_count <= earlier[proxy.sector].mesh_node_count &&
           sector.node_count() == sector.mesh_node_count && sector.realm == Realm::exterior;
}

Result<> check_sectors(const Manifest& manifest) {
    std::uint64_t next_id = 0;
    for (std::size_t index = 0; const SectorInfo& sector : manifest.sectors) {
        const bool has_realm =
            sector.realm == Realm::quest ? sector.quest < manifest.quests.size() : sector.realm <= Realm::interior;
        const bool is_possible = is_finite(sector.streaming_box) && is_finite(sector.bounds) &&
                                 is_valid_distance(sector.streaming_distance) && sector.level <= kTopGridLevel &&
                                 has_realm && sector.first_node_id == next_id && has_possible_counts(sector) &&
                                 has_possible_proxy(sector, manifest.sectors.first(index));
        next_id += sector.id_count();
        if (!is_possible || next_id > std::numeric_limits<std::uint32_t>::max()) {
            return damaged("the entry for sector/", index, " is impossible");
        }
        ++index;
    }
    return {};
}

Result<> check_textures(std::span<const TextureInfo> textures, std::size_t part_count) {
    std::size_t next_part = 0;
    for (const TextureInfo& texture : textures) {
        if (!format::is_valid(texture.header) || texture.first_part != next_part) {
            return damaged("the entry for texture/", next_part, " is impossible");
        }
        next_part += tail_mip(texture.header) + 1;
    }
    if (next_part != part_count) return damaged("it counts other parts than the file has");
    return {};
}

std::uint32_t letters_in(std::span<const std::string_view> names) {
    return std::uint32_t(std::ranges::distance(names | std::views::join));
}

Result<> check(const Manifest& manifest) {
    if (!is_valid(manifest.summary)) return damaged("the summary is impossible");
    for (std::size_t index = 0; const Material& material : manifest.materials) {
        if (!is_valid(material, std::uint32_t(manifest.textures.size())))
            return damaged("material ", index, " is impossible");
        ++index;
    }
    for (std::size_t index = 0; const LibraryMeshInfo& mesh : manifest.meshes) {
        if (!within(mesh.box.centre, kMaxCoordinate) || !within(mesh.box.half_size, 2 * kMaxCoordinate) ||
            mesh.loaded_bytes < sizeof(MeshHeader) || mesh.loaded_bytes > kMaxPartBytes) {
            return damaged("the entry for mesh/", index, " is impossible");
        }
        ++index;
    }
    for (std::size_t index = 0; const CollisionInfo& tile : manifest.collision) {
        const bool has_quest = tile.quest == kNoQuest || tile.quest < manifest.quests.size();
        if (!is_finite(tile.bounds) || !has_quest || index == kMaxCollisionTiles) {
            return damaged("the entry for collision/", index, " is impossible");
        }
        ++index;
    }
    return check_sectors(manifest);
}

}  // namespace

bool is_valid(const Material& material, std::uint32_t texture_count) {
    const WindowLayout& windows = material.windows;
    const bool is_blended = (material.flags & kMaterialBlended) != 0;
    return within(material.base_colour, kLargest) && within(float4(material.emissive, material.metallic), kLargest) &&
           within(float4(material.roughness, material.normal_scale, material.occlusion_strength, material.alpha_cutoff),
                  kLargest) &&
           within(float4(windows.width, windows.height, windows.sill, windows.lit), kLargest) &&
           material.pattern <= Pattern::billboard && material.finish <= Finish::metal && is_valid(material.character) &&
           is_share(material.transmission) && material.sway >= 0 && material.sway <= kLargest &&
           !(is_blended && material.alpha_cutoff > 0) && material.layer_count <= kMaxMaterialLayers &&
           std::ranges::all_of(material.layers, [](const MaterialLayer& layer) { return is_valid(layer); }) &&
           std::ranges::all_of(maps_of(material), [&](const TextureUse* use) { return is_valid(*use, texture_count); });
}

std::uint32_t texture_of_part(const Manifest& manifest, std::uint32_t part) {
    const auto after = std::ranges::upper_bound(manifest.textures, part, {}, &TextureInfo::first_part);
    return std::uint32_t(after - manifest.textures.begin()) - 1;
}

Result<Manifest> decode_manifest(ByteSpan raw, const PartTable& table, memory::Pool& pool) {
    detail::Reader reader{raw};
    const auto counts = reader.record<ManifestCounts>();
    const auto summary = reader.record<WorldSummary>();
    const ByteSpan attribution = reader.bytes(counts.attribution_bytes);
    const ByteSpan templates = reader.bytes(reader.record<std::uint32_t>());
    const auto materials = reader.columns<Material>(counts.materials);
    const auto sectors = reader.columns<SectorInfo>(counts.sectors);
    const auto meshes = reader.columns<LibraryMeshInfo>(counts.meshes);
    const auto textures = reader.columns<TextureInfo>(counts.textures);
    const auto collision = reader.columns<CollisionInfo>(counts.collision);
    const detail::StoredNames types{reader.columns<std::uint32_t>(counts.node_types),
                                    reader.bytes(counts.node_type_letters)};
    const detail::StoredNames quests{reader.columns<std::uint32_t>(counts.quests), reader.bytes(counts.quest_letters)};
    SPRAWL_TRY(reader.finish());
    if (counts.sectors != table.of_kind(PartKind::sector).size() ||
        counts.collision != table.of_kind(PartKind::collision).size() ||
        counts.meshes != table.of_kind(PartKind::mesh).size()) {
        return damaged("it counts other parts than the file has");
    }

    const std::size_t bytes = detail::Arrays::bytes_for<char>(attribution.size()) + materials.loaded_bytes() +
                              sectors.loaded_bytes() + meshes.loaded_bytes() + textures.loaded_bytes() +
                              types.loaded_bytes() + quests.loaded_bytes() + collision.loaded_bytes();
    detail::Arrays arrays =
        SPRAWL_TRY(detail::Arrays::try_create(pool, bytes + detail::Arrays::bytes_for<char>(templates.size())));
    Manifest manifest{.summary = summary,
                      .attribution = arrays.copy_text(attribution),
                      .materials = materials.load(arrays),
                      .sectors = sectors.load(arrays),
                      .meshes = meshes.load(arrays),
                      .textures = textures.load(arrays),
                      .collision = collision.load(arrays),
                      .storage = arrays.storage()};
    manifest.node_types = SPRAWL_TRY(types.load(arrays));
    manifest.quests = SPRAWL_TRY(quests.load(arrays));
    manifest.templates = std::as_bytes(std::span{arrays.copy_text(templates)});
    SPRAWL_TRY(Properties::view(manifest.templates));
    SPRAWL_TRY(check_textures(manifest.textures, table.of_kind(PartKind::texture).size()));
    SPRAWL_TRY(check(manifest));
    return manifest;
}

memory::SharedBytes encode_manifest(const Manifest& manifest, memory::Pool& pool) {
    detail::Writer writer{pool};
    writer.record(ManifestCounts{std::uint32_t(manifest.materials.size()), std::uint32_t(manifest.sectors.size()),
                                 std::uint32_t(manifest.meshes.size()), std::uint32_t(manifest.textures.size()),
                                 std::uint32_t(manifest.attribution.size()), std::uint32_t(manifest.node_types.size()),
                                 letters_in(manifest.node_types), std::uint32_t(manifest.quests.size()),
                                 letters_in(manifest.quests), std::uint32_t(manifest.collision.size())});
    writer.record(manifest.summary);
    writer.bytes(std::as_bytes(std::span{manifest.attribution}));
    writer.record(std::uint32_t(manifest.templates.size()));
    writer.bytes(manifest.templates);
    writer.columns(manifest.materials);
    writer.columns(manifest.sectors);
    writer.columns(manifest.meshes);
    writer.columns(manifest.textures);
    writer.columns(manifest.collision);
    detail::write_names(writer, manifest.node_types, pool);
    detail::write_names(writer, manifest.quests, pool);
    return writer.finish();
}

}  // namespace sprawl::format
