#include "fixtures.h"
#include "support/small_roads.h"

#include <sprawl/format/roads.h>
#include <sprawl/format/sector.h>
#include <sprawl/format/sources.h>
#include <sprawl/format/texture_part.h>

namespace sprawl::format::test {
namespace {

constexpr FileHeader kHeader{.file_bytes = 5000, .table = {.offset = 4900, .stored_bytes = 100, .raw_bytes = 300}};

std::vector<Part> sample_parts() {
    std::vector<Part> parts;
    for (const PartName name : {PartName{PartKind::manifest},
                                {PartKind::roads},
                                {PartKind::sector, 0},
                                {PartKind::sector, 1},
                                {PartKind::sources, 0},
                                {PartKind::sources, 1},
                                {PartKind::mesh, 0}}) {
        parts.push_back({name, kHeaderBytes + 100 * parts.size(), 100, 400, parts.size()});
    }
    return parts;
}

TEST_F(Format, AHeaderIsRefusedIfAnyBitChanges) {
    const auto bytes = encode_header(kHeader);
    EXPECT_EQ(decode_header(bytes, 5000).value().table.offset, 4900u);
    for (std::size_t bit = 0; bit < 8 * kHeaderBytes; ++bit) {
        auto changed = bytes;
        changed[bit / 8] ^= std::byte(1 << bit % 8);
        EXPECT_FALSE(decode_header(changed, 5000)) << bit;
    }
}

TEST_F(Format, AHeaderSaysWhatIsWrongWithTheFile) {
    const auto bytes = encode_header(kHeader);
    EXPECT_TRUE(fails_with(decode_header({}, 0), ErrorCode::bad_input, "empty"));
    EXPECT_TRUE(
        fails_with(decode_header(std::as_bytes(std::span{"glTF"}), 5), ErrorCode::bad_input, "not a Sprawl world"));
    for (std::size_t length = 1; length < kHeaderBytes; ++length) {
        EXPECT_TRUE(
            fails_with(decode_header(std::span{bytes}.first(length), length), ErrorCode::bad_input, "truncated"));
    }
    EXPECT_TRUE(fails_with(decode_header(bytes, 4999), ErrorCode::bad_input, "truncated: it has 4999"));
    EXPECT_TRUE(fails_with(decode_header(bytes, 5001), ErrorCode::bad_input, "too long"));

    FileHeader other = kHeader;
    other.version = 77;
    EXPECT_TRUE(fails_with(decode_header(encode_header(other), 5000), ErrorCode::unsupported, "version 77"));
    other = kHeader;
    other.table.offset = ~std::uint64_t{0} - 10;
    EXPECT_TRUE(fails_with(decode_header(encode_header(other), 5000), ErrorCode::bad_input, "impossible"));
}

TEST_F(Format, APartUnpacksOnlyIfItIsIntact) {
    const Bytes raw = random_mesh(random, 2, 0.5f);
    const PackedPart packed = pack_part(raw, 3, pool).value();
    EXPECT_LT(packed.part.stored_bytes, raw.size());
    attack(copy_of(packed.stored), [&](ByteSpan stored) -> Result<> {
        EXPECT_EQ(copy_of(SPRAWL_TRY(unpack_part(packed.part, stored, pool))), raw);
        return {};
    });

    Part lying = packed.part;
    lying.raw_bytes = 1 << 29;
    EXPECT_TRUE(fails_with(unpack_part(lying, packed.stored.span(), pool), ErrorCode::bad_input, "listed size"));
}

TEST_F(Format, AnEmptyPartUnpacks) {
    const PackedPart packed = pack_part({}, 3, pool).value();
    EXPECT_TRUE(unpack_part(packed.part, packed.stored.span(), pool).value().empty());
}

TEST_F(Format, TheDecompressorsMemoryCountsAgainstThePool) {
    const PackedPart packed = pack_part(Bytes(100), 3, pool).value();
    memory::Pool small{"small", 4_KiB};
    EXPECT_TRUE(fails_with(unpack_part(packed.part, packed.stored.span(), small), ErrorCode::over_budget, "small"));
}

TEST_F(Format, TheTableFindsPartsByName) {
    const PartTable table = decode_part_table(encode_part_table(sample_parts(), pool).span(), kHeader, pool).value();
    EXPECT_TRUE(same_bytes(table.parts, sample_parts()));
    EXPECT_EQ(table.find({PartKind::sources, 1})->checksum, 5u);
    EXPECT_EQ(table.find({PartKind::sources, 2}), nullptr);
    EXPECT_EQ(table.find({PartKind::texture, 0}), nullptr);
    EXPECT_EQ(to_text({PartKind::sector, 12}).view(), "sector/12");
    EXPECT_EQ(to_text({PartKind::roads}).view(), "roads");
}

TEST_F(Format, NoTableListsAPartOutsideTheFile) {
    attack(copy_of(encode_part_table(sample_parts(), pool)), [&](ByteSpan raw) -> Result<> {
        const PartTable table = SPRAWL_TRY(decode_part_table(raw, kHeader, pool));
        for (const Part& part : table.parts) {
            EXPECT_TRUE(part.offset < 5000 && part.offset + part.stored_bytes <= 5000);
            EXPECT_EQ(table.find(part.name), &part);
        }
        return {};
    });
    std::vector<Part> parts = sample_parts();
    parts.erase(parts.begin());
    EXPECT_TRUE(fails_with(decode_part_table(encode_part_table(parts, pool).span(), kHeader, pool),
                           ErrorCode::bad_input, "missing"));
}

TEST_F(Format, TheManifestRoundTripsAndSurvivesDamage) {
    const PartTable table = decode_part_table(encode_part_table(sample_parts(), pool).span(), kHeader, pool).value();
    const std::vector<Material> materials{{}, {.roughness = 0.5f, .pattern = Pattern::facade}};
    const std::vector<SectorInfo> sectors{
        {.proxy_tier = 1, .mesh_node_count = 2, .placement_count = 3, .light_node_count = 2},
        {.level = 4, .proxy = {0, 1, 1}, .first_node_id = 5}};
    const std::vector<LibraryMeshInfo> meshes{{{{1, 2, 3}, {4, 5, 6}}, 400}};
    const std::vector<std::string_view> types{"trigger", "bee hive"}, quests{"Ärger"};
    const Manifest manifest{{.densest_spot = {1, 2, 3}, .latitude = -33.8, .nodes = 5},
                            "© Someone",
                            materials,
                            sectors,
                            meshes,
                            {},
                            types,
                            quests};
    const Bytes sound = copy_of(encode_manifest(manifest, pool));

    const Manifest loaded = decode_manifest(sound, table, pool).value();
    EXPECT_EQ(loaded.summary.latitude, -33.8);
    EXPECT_EQ(loaded.attribution, "© Someone");
    EXPECT_TRUE(std::ranges::equal(loaded.node_types, types) && std::ranges::equal(loaded.quests, quests));
    EXPECT_TRUE(same_bytes(loaded.materials, materials) && same_bytes(loaded.sectors, sectors) &&
                same_bytes(loaded.meshes, meshes));
    attack(sound, [&](ByteSpan raw) -> Result<> {
        const Manifest accepted = SPRAWL_TRY(decode_manifest(raw, table, pool));
        EXPECT_EQ(accepted.sectors.size(), 2u);
        for (const Material& material : accepted.materials) EXPECT_EQ(material.normal_map.texture, kNoTexture);
        for (const SectorInfo& sector : accepted.sectors) {
            EXPECT_LE(sector.mesh_node_count, kMaxSectorNodes);
            EXPECT_TRUE(!sector.has_proxy() ||
                        sector.proxy.first_node + sector.proxy.node_count <= accepted.sectors[0].mesh_node_count);
        }
        return {};
    });
}

TEST_F(Format, RoadsRoundTripAndNeverLinkAMissingPoint) {
    constexpr int kLowest = std::numeric_limits<int>::min(), kHighest = std::numeric_limits<int>::max();
    const std::vector<WorldPosition> points{{{kLowest, 0, kHighest}}, {{0, -5, kLowest}}, {{kHighest, 7, 0}}};
    const std::vector<RoadLink> links{{2, 0, 7.5f, kRoadOneWay}, {0, 1, 3.0f, 0}};
    const Roads roads = two_lanes_and_a_crossing(points, links);
    const Bytes sound = copy_of(encode_roads(roads, pool));

    const Roads loaded = decode_roads(sound, pool).value();
    EXPECT_TRUE(same_bytes(loaded.points, points) && same_bytes(loaded.links, links));
    EXPECT_TRUE(same_bytes(loaded.knots, roads.knots) && same_bytes(loaded.lanes, roads.lanes) &&
                same_bytes(loaded.walks, roads.walks) && same_bytes(loaded.signals, roads.signals));
    EXPECT_EQ(loaded.name_of_lane(1), "Åsgränd");
    EXPECT_EQ(loaded.name_of_lane(2), "");
    attack(sound, [&](ByteSpan raw) -> Result<> {
        const Roads accepted = SPRAWL_TRY(decode_roads(raw, pool));
        for (const RoadLink& link : accepted.links) EXPECT_LT(std::max(link.from, link.to), accepted.points.size());
        for (const Lane& lane : accepted.lanes) {
            EXPECT_LE(std::size_t{lane.first_next} + lane.next_count, accepted.lanes.size());
            EXPECT_LE(std::size_t{lane.first_knot} + lane.knot_count, accepted.knots.size());
        }
        for (const StreetName& name : accepted.lane_names)
            EXPECT_LE(std::size_t{name.first_letter} + name.letter_count, accepted.name_letters.size());
        for (const Walk& walk : accepted.walks) EXPECT_LT(std::max(walk.from, walk.to), accepted.walk_points.size());
        return {};
    });
}

TEST_F(Format, SourcesHoldAnyBytes) {
    const std::vector<std::string_view> names{"way/123", "", std::string_view{"a\0\n\xff", 4}};
    const Bytes sound = copy_of(encode_sources(names, pool));
    EXPECT_TRUE(std::ranges::equal(decode_sources(sound, 3, pool).value().names, names));
    EXPECT_FALSE(decode_sources(sound, 1 << 30, pool));
    attack(sound, [&](ByteSpan raw) -> Result<> {
        const Sources accepted = SPRAWL_TRY(decode_sources(raw, 3, pool));
        EXPECT_EQ(std::ranges::distance(accepted.names | std::views::join), 11);
        return {};
    });
}

TEST_F(Format, TheManifestListsEveryPartOfATexture) {
    const std::array<Part, 4> parts{
        {{{PartKind::texture, 0}}, {{PartKind::texture, 1}}, {{PartKind::texture, 2}}, {{PartKind::texture, 3}}}};
    const std::array<TextureInfo, 2> textures{
        {{{200, 8, 8, TextureEncoding::bc1}, 0}, {{64, 64, 1, TextureEncoding::bc5}, 3}}};
    const Manifest manifest{.textures = textures};
    attack(copy_of(encode_manifest(manifest, pool)), [&](ByteSpan raw) -> Result<> {
        const Manifest accepted = SPRAWL_TRY(decode_manifest(raw, {parts, {}}, pool));
        for (uint part = 0; part < parts.size(); ++part) {
            const TextureInfo& texture = accepted.textures[texture_of_part(accepted, part)];
            EXPECT_LT(part - texture.first_part, texture.header.mip_count);
        }
        return {};
    });

    const TextureHeader second{100, 4, 7, TextureEncoding::bc1};
    Bytes raw(sizeof second + texel_bytes(second));
    std::memcpy(raw.data(), &second, sizeof second);
    for (uint part = 0; part < parts.size(); ++part)
        EXPECT_EQ(check_texture(raw, part, manifest).has_value(), part == 1);
}

TEST_F(Format, AMaterialsLayersStayInRange) {
    EXPECT_TRUE(is_valid(Material{.layer_count = kMaxMaterialLayers}, 0));
    for (const Material& wrong : {Material{.layer_count = kMaxMaterialLayers + 1},
                                  {.layers = {{.surface = Tiling(kTilingCount)}}},
                                  {.layers = {{.size = 0}}},
                                  {.layers = {{.mask = Mask(kMaskCount)}}},
                                  {.layers = {{.coverage = NAN}}},
                                  {.mask_map = {0}},
                                  {.sway = -1},
                                  {.transmission = 2},
                                  {.character = {.grime = 2}},
                                  {.alpha_cutoff = 0.5f, .flags = kMaterialBlended}}) {
        EXPECT_FALSE(is_valid(wrong, 0));
    }
}

TEST_F(Format, ATextureHasAllTheBytesThatItsHeaderPromises) {
    const TextureHeader header{5, 3, 3, TextureEncoding::bc1};
    Bytes sound(sizeof header + 16 + 8 + 8);
    std::memcpy(sound.data(), &header, sizeof header);
    attack(sound, [&](ByteSpan raw) -> Result<> {
        const TextureHeader accepted = SPRAWL_TRY(check_texture(raw));
        std::size_t bytes = sizeof accepted;
        for (uint mip = 0; mip < accepted.mip_count; ++mip) bytes += mip_bytes(accepted, mip);
        EXPECT_EQ(bytes, raw.size());
        EXPECT_GT(std::max(accepted.width, accepted.height) >> (accepted.mip_count - 1), 0u);
        return {};
    });
}

}  // namespace
}  // namespace sprawl::format::test
