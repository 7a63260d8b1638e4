#include <sprawl/cook/detail/parallel.h>
#include <sprawl/cook/verify.h>
#include <sprawl/format/clip.h>
#include <sprawl/format/collision.h>
#include <sprawl/format/figure.h>
#include <sprawl/format/geometry.h>
#include <sprawl/format/roads.h>
#include <sprawl/format/sources.h>
#include <sprawl/format/texture_part.h>

namespace sprawl::cook {
namespace {

using detail::pool;
using format::PartKind;

Result<format::Cast> read_cast(const WorldFile& world) {
    if (world.table().find({PartKind::cast}) == nullptr) return {};
    return format::decode_cast(SPRAWL_TRY(world.unpack({PartKind::cast})).span(), world.table(), pool());
}

/// Without a manifest or a cast, the parts that depend on it have only their checksums to go by.
Result<> check_part(const WorldFile& world, format::PartName name, const Result<format::Manifest>& manifest,
                    const Result<format::Cast>& cast) {
    const memory::SharedBytes bytes = SPRAWL_TRY(world.unpack(name));
    const format::ByteSpan raw = bytes.span();
    if (name.kind == PartKind::manifest) SPRAWL_TRY(format::decode_manifest(raw, world.table(), pool()));
    if (name.kind == PartKind::roads) SPRAWL_TRY(format::decode_roads(raw, pool()));
    if (name.kind == PartKind::cast) SPRAWL_TRY(format::decode_cast(raw, world.table(), pool()));
    if (name.kind == PartKind::clip && cast) SPRAWL_TRY(format::decode_clip(raw, name.index, *cast, pool()));
    if (!manifest) return {};
    if (name.kind == PartKind::figure && cast)
        SPRAWL_TRY(format::decode_figure(raw, name.index, *cast, manifest->materials.size(), pool()));
    if (name.kind == PartKind::texture) SPRAWL_TRY(format::check_texture(raw, name.index, *manifest));
    if (name.kind == PartKind::sector) SPRAWL_TRY(format::decode_sector(raw, name.index, *manifest, pool(), pool()));
    if (name.kind == PartKind::mesh) SPRAWL_TRY(format::decode_library_mesh(raw, name.index, *manifest, pool()));
    if (name.kind == PartKind::collision) SPRAWL_TRY(format::decode_collision(raw, *manifest, pool()));
    if (name.kind == PartKind::sources) {
        SPRAWL_TRY(format::decode_sources(raw, manifest->sectors[name.index].placement_count, pool()));
    }
    return {};
}

/// A byte in no part would be under no checksum.
bool parts_fill_the_file(const WorldFile& world) {
    std::vector<format::Part> parts{world.table().parts.begin(), world.table().parts.end()};
    parts.push_back(world.header().table);
    std::ranges::sort(parts, {}, &format::Part::offset);
    std::uint64_t end = format::kHeaderBytes;
    for (const format::Part& part : parts) {
        if (part.offset != end) return false;
        end += part.stored_bytes;
    }
    return end == world.header().file_bytes;
}

}  // namespace

Result<std::vector<Damage>> verify(const WorldFile& world, const ProgressCallback& progress) {
    std::vector<Damage> damage;
    if (!parts_fill_the_file(world)) damage.push_back({"table", "its parts overlap or leave gaps"});

    const Result<format::Manifest> manifest = world.manifest();
    const Result<format::Cast> cast = read_cast(world);
    const std::span<const format::Part> parts = world.table().parts;
    const auto check = [&](std::size_t index) -> Result<std::optional<Damage>> {
        const Result<> checked = check_part(world, parts[index].name, manifest, cast);
        if (checked) return std::nullopt;
        return Damage{to_text(parts[index].name).c_str(), checked.error().message.c_str()};
    };
    const auto note = [&](std::optional<Damage> found) -> Result<> {
        if (found) damage.push_back(*std::move(found));
        return {};
    };
    SPRAWL_TRY(detail::make_in_order(parts.size(), "Verifying", progress, check, note));
    return damage;
}

}  // namespace sprawl::cook
