#include "format/fixtures.h"
#include "unpacked_world.h"

#include <sprawl/format/clip.h>
#include <sprawl/format/collision.h>
#include <sprawl/format/figure.h>
#include <sprawl/format/roads.h>
#include <sprawl/format/sector.h>
#include <sprawl/format/sources.h>
#include <sprawl/format/texture_part.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <ranges>

namespace sprawl::fuzz {
namespace {

using namespace format;
using format::test::Bytes;
using format::test::expect_safe_to_draw;

/// Far more than a few kilobytes of input can need, so a decoder that passes it has believed a wrong count.
memory::Pool pool{"fuzz", 16_MiB};

/// Whether `part` lies inside `whole`.
bool lies_in(const auto& part, const memory::SharedBytes& whole) {
    const ByteSpan bytes = std::as_bytes(std::span{part});
    return bytes.empty() ||
           (bytes.data() >= whole.data() && bytes.data() + bytes.size() <= whole.data() + whole.size());
}

Result<FileHeader> read_header(Bytes bytes) {
    constexpr std::size_t kFileBytesAt = 16, kChecksumAt = kHeaderBytes - sizeof(std::uint64_t);
    std::ignore = decode_header(bytes, bytes.size());
    if (bytes.size() != kHeaderBytes) return fail(ErrorCode::bad_input, "no header");
    const std::uint64_t checksum = XXH3_64bits(bytes.data(), kChecksumAt);
    std::memcpy(&bytes[kChecksumAt], &checksum, sizeof checksum);
    std::uint64_t file_bytes = 0;
    std::memcpy(&file_bytes, &bytes[kFileBytesAt], sizeof file_bytes);
    return decode_header(bytes, file_bytes);
}

/// zstd may expand its input 32,768 times, so here the budget may be what refuses.
bool unpacks(Part part, const Bytes& stored) {
    part.stored_bytes = uint(stored.size());
    part.checksum = XXH3_64bits(stored.data(), stored.size());
    const Result<memory::SharedBytes> raw = unpack_part(part, stored, pool);
    EXPECT_TRUE(!raw || raw->size() == part.raw_bytes);
    return raw.has_value();
}

void check(const Manifest& manifest) {
    for (const auto& names : {manifest.node_types, manifest.quests}) {
        for (const std::string_view name : names) EXPECT_TRUE(lies_in(name, manifest.storage));
    }
    for (const Material& material : manifest.materials) {
        for (const TextureUse* map : maps_of(material)) {
            EXPECT_TRUE(map->texture == kNoTexture || map->texture < manifest.textures.size());
        }
        EXPECT_LE(material.layer_count, kMaxMaterialLayers);
        for (const MaterialLayer& layer : material.layers) {
            EXPECT_TRUE(uint(layer.surface) < kTilingCount && std::isfinite(1 / layer.size + 1 / layer.mask_size));
        }
    }
    for (const SectorInfo& sector : manifest.sectors) {
        EXPECT_TRUE(sector.realm != Realm::quest || sector.quest < manifest.quests.size());
        if (!sector.has_proxy()) continue;
        ASSERT_LT(sector.proxy.sector, &sector - manifest.sectors.data());
        EXPECT_LE(std::uint64_t{sector.proxy.first_node} + sector.proxy.node_count,
                  manifest.sectors[sector.proxy.sector].mesh_node_count);
    }
}

void check(const Sector& sector, const SectorInfo& info, const Manifest& manifest) {
    expect_safe_to_draw(sector.geometry.span(), manifest.materials.size());
    std::vector<std::ptrdiff_t> mesh_offsets;
    for_each_mesh(ByteSpan{sector.geometry.span()}, [&](const MeshView& mesh) {
        mesh_offsets.push_back(reinterpret_cast<const std::byte*>(&mesh.header) - sector.geometry.data());
    });
    EXPECT_EQ(sector.ranges.size(), info.node_count());
    for (const NodeRange& range : sector.ranges) {
        EXPECT_TRUE(std::isfinite(dot(range.centre, float3(1.0f)) + range.radius + range.distance));
        EXPECT_TRUE(range.radius >= 0 && range.distance > 0);
    }
    for (const MeshNode& node : sector.mesh_nodes) {
        EXPECT_GT(node.placement_count, 0u);
        EXPECT_LE(std::uint64_t{node.first_placement} + node.placement_count, sector.placements.size());
        EXPECT_TRUE(node.owner == MeshOwner::sector ? std::ranges::contains(mesh_offsets, node.mesh)
                                                    : std::ranges::binary_search(sector.library_meshes, node.mesh));
    }
    for (const uint mesh : sector.library_meshes) EXPECT_LT(mesh, manifest.meshes.size());
    for (const DataNode& node : sector.data_nodes) {
        EXPECT_LT(node.type, manifest.node_types.size());
        ASSERT_LT(node.properties, sector.properties.size());
        sector.properties[node.properties].for_each([&](const Property& property) {
            EXPECT_TRUE(lies_in(property.name, sector.storage));
            const auto numbers = sector.properties[node.properties].numbers(property.name);
            for (const double number : numbers.value_or(std::span<const double>{})) EXPECT_TRUE(std::isfinite(number));
        });
    }
    EXPECT_EQ(sector.minimap.kinds.size(), std::size_t{info.minimap_pixels} * info.minimap_pixels);
    for (const std::uint8_t kind : sector.minimap.kinds) EXPECT_LT(kind, kSurfaceKindCount);
}

void check(const CollisionTile& tile, const Manifest& manifest) {
    for (const uint3 triangle : tile.triangles) EXPECT_LT(max_lane(triangle), tile.vertices.size());
    std::size_t pieces = 0;
    for (const CollisionForm& form : tile.forms) {
        pieces += form.piece_count;
        if (form.shape == CollisionShape::library_mesh || form.prop.mass > 0)
            EXPECT_LT(form.mesh, manifest.meshes.size());
    }
    EXPECT_EQ(pieces, tile.pieces.size());
}

Result<> read_part(PartName name, ByteSpan raw, const Manifest& manifest) {
    if (name.kind == PartKind::roads) {
        const Roads roads = SPRAWL_TRY(decode_roads(raw, pool));
        for (const RoadLink& link : roads.links) EXPECT_LT(std::max(link.from, link.to), roads.points.size());
    } else if (name.kind == PartKind::sector) {
        const Sector sector = SPRAWL_TRY(decode_sector(raw, name.index, manifest, pool, pool));
        check(sector, manifest.sectors[name.index], manifest);
    } else if (name.kind == PartKind::collision) {
        check(SPRAWL_TRY(decode_collision(raw, manifest, pool)), manifest);
    } else if (name.kind == PartKind::sources) {
        const Sources sources = SPRAWL_TRY(decode_sources(raw, manifest.sectors[name.index].placement_count, pool));
        for (const std::string_view source : sources.names) EXPECT_TRUE(lies_in(source, sources.storage));
    } else if (name.kind == PartKind::mesh) {
        const memory::SharedBytes mesh = SPRAWL_TRY(decode_library_mesh(raw, name.index, manifest, pool));
        expect_safe_to_draw(mesh.span(), manifest.materials.size());
    } else if (name.kind == PartKind::texture) {
        const TextureHeader header = SPRAWL_TRY(check_texture(raw, name.index, manifest));
        const TextureInfo& listed = manifest.textures[texture_of_part(manifest, name.index)];
        EXPECT_EQ(header.width, mip_side(listed.header.width, name.index - listed.first_part));
        std::size_t bytes = sizeof header;
        for (uint mip = 0; mip < header.mip_count; ++mip) bytes += mip_bytes(header, mip);
        EXPECT_EQ(bytes, raw.size());
    }
    return {};
}

/// `cast` is set by its own part, which comes before the others.
Result<> read_cast_part(PartName name, ByteSpan raw, const PartTable& table, const Manifest& manifest, Cast& cast) {
    if (name.kind == PartKind::cast) {
        cast = SPRAWL_TRY(decode_cast(raw, table, pool));
        for (const Rig& rig : cast.rigs) {
            EXPECT_TRUE(lies_in(rig.rest().of(cast.rest), cast.storage));
            for (const Binding& binding : rig.bindings.of(cast.bindings)) EXPECT_LT(binding.joint, rig.joints.count);
        }
        for (const Body& body : cast.bodies) EXPECT_LT(std::ranges::max(body.figures), cast.figures.size());
    } else if (name.kind == PartKind::figure) {
        const Figure figure = SPRAWL_TRY(decode_figure(raw, name.index, cast, manifest.materials.size(), pool));
        expect_safe_to_draw(figure.mesh.span(), manifest.materials.size());
        for (const VertexWeights& pull : figure.weights)
            EXPECT_LT(pull.joint(3), cast.figures[name.index].binding_count);
        for (const uint start : figure.morphs.starts) EXPECT_LE(start, figure.morphs.shifts.size());
    } else if (name.kind == PartKind::clip) {
        const Clip clip = SPRAWL_TRY(decode_clip(raw, name.index, cast, pool));
        for (const Track& track : clip.tracks) {
            EXPECT_LT(track.slot, cast.rigs[cast.clips[name.index].rig].rest().count);
            EXPECT_LE(track.first_key + track.key_count(), clip.keys.size());
        }
    }
    return {};
}

bool accepts(const auto& result) {
    EXPECT_TRUE(result || result.error().code != ErrorCode::over_budget) << result.error().message.view();
    return result.has_value();
}

bool read_pieces(std::span<const Bytes> pieces) {
    constexpr std::size_t kFirstPart = 3;
    if (pieces.size() <= kFirstPart) return false;
    const Result<FileHeader> header = read_header(pieces[0]);
    if (!accepts(header)) return false;
    bool is_whole = unpacks(header->table, pieces[1]);
    const Result<PartTable> table = decode_part_table(pieces[2], *header, pool);
    if (!accepts(table)) return false;
    const Result<Manifest> manifest = decode_manifest(pieces[kFirstPart], *table, pool);
    if (!accepts(manifest)) return false;
    check(*manifest);
    Cast cast;
    for (const auto& [part, raw] : std::views::zip(table->parts, pieces.subspan(kFirstPart))) {
        EXPECT_TRUE(part.offset <= header->file_bytes && part.stored_bytes <= header->file_bytes - part.offset);
        is_whole &= accepts(read_part(part.name, raw, *manifest));
        is_whole &= accepts(read_cast_part(part.name, raw, *table, *manifest, cast));
    }
    return is_whole && table->parts.size() == pieces.size() - kFirstPart;
}

}  // namespace

bool read_world(std::string_view input) {
    // Each piece has a block of its own, so that the sanitizer sees a read past its end.
    std::vector<Bytes> pieces;
    for (std::size_t start = 0; start <= input.size();) {
        const std::string_view piece = input.substr(start, input.find(kSeparator, start) - start);
        pieces.emplace_back(std::from_range, std::as_bytes(std::span{piece}));
        start += piece.size() + kSeparator.size();
    }
    const bool is_whole = read_pieces(pieces);
    EXPECT_EQ(pool.used(), 0u);
    return is_whole;
}

}  // namespace sprawl::fuzz
