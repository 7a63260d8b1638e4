#include "fixtures.h"

#include <sprawl/format/sector.h>

namespace sprawl::format::test {
namespace {

TEST_F(Format, MeshesRoundTripToTheBit) {
    Bytes meshes;
    for (const float step : {0.0f, 1.0f, 0x1p-8f, 0x1p-20f, 4.0f}) meshes.append_range(random_mesh(random, 9, step));
    meshes.append_range(random_mesh(random, 3000, 0.5f));  // Has more vertices than a copy can reach back.
    const memory::SharedBytes stored = encode_geometry(meshes, pool);
    EXPECT_EQ(copy_of(decode_geometry(stored.span(), meshes.size(), kMaterialCount, pool).value()), meshes);
    expect_safe_to_draw(meshes);

    EXPECT_TRUE(fails_with(decode_geometry(stored.span(), meshes.size(), 10, pool), ErrorCode::bad_input, "material"));
    EXPECT_TRUE(
        fails_with(decode_geometry(stored.span(), 1 << 29, kMaterialCount, pool), ErrorCode::bad_input, "size"));
}

TEST_F(Format, NoLibraryMeshIsUnsafeToDraw) {
    const Bytes mesh = random_mesh(random, 3, 0x1p-6f);
    const MeshHeader& header = MeshView{mesh}.header;
    const std::vector<Material> materials(kMaterialCount);
    const std::vector<LibraryMeshInfo> infos{{{header.centre, header.half_size}, uint(mesh.size())}};
    const Manifest manifest{.materials = materials, .meshes = infos};
    const Bytes sound = copy_of(encode_geometry(mesh, pool));

    EXPECT_FALSE(decode_library_mesh(sound, 1, manifest, pool));
    attack(sound, [&](ByteSpan raw) -> Result<> {
        expect_safe_to_draw(SPRAWL_TRY(decode_library_mesh(raw, 0, manifest, pool)).span());
        return {};
    });
}

class SampleSector : public Format {
protected:
    static WorldPosition at(double x, double y, double z) { return to_world_position({x, y, z}).value(); }

    SampleSector() {
        const auto second_mesh = uint(geometry.size());
        geometry.append_range(random_mesh(random, 2, 0));
        nodes = {{SurfaceKind::prop, MeshOwner::library, 1, 0, 1, 100},
                 {.mesh = second_mesh, .first_placement = 1},
                 {.mesh = 0, .first_placement = 2},
                 {.owner = MeshOwner::library, .mesh = 0, .first_placement = 3},
                 {.owner = MeshOwner::library, .mesh = 1, .first_placement = 4, .placement_count = 2}};
        const std::array<Property, 3> named{{{"on", true}, {"size", numbers}, {"name", std::string_view{"gate"}}}};
        const Bytes properties = copy_of(encode_properties(named, pool));
        const std::array<ByteSpan, 2> sets{ByteSpan{}, properties};
        const SectorContent content{at(16000, 0, -16000),      nodes,   placements, lights, data, sets,
                                    {{-256, 512}, 256, kinds}, geometry};
        count_content(content, info);
        sound = copy_of(encode_sector(content, pool));
    }

    Result<Sector> decode(ByteSpan raw, memory::Pool& node_pool, memory::Pool& geometry_pool) {
        const Manifest manifest{.materials = materials, .sectors = {&info, 1}, .meshes = library, .node_types = types};
        return decode_sector(raw, 0, manifest, node_pool, geometry_pool);
    }

    const std::vector<Material> materials{kMaterialCount};
    const std::vector<LibraryMeshInfo> library{{{{}, float3(0.01f)}, 400}, {{{1, 1, 0}, {1, 2, 2}}, 400}};
    const std::vector<std::string_view> types{"trigger", "decal"};
    const std::vector<Placement> placements{
        {at(16010, 5, -16000), Quat::from_axis_angle({0, 1, 0}, kPi / 2), {2, -2, 2}, 0x80402010, 99},
        {at(-16384, 0, 0), normalize(Quat{-0.8f, 0.1f, 0.3f, -0.2f})},
        {at(0.001, 0, 0), {}},
        {},
        {at(16000, 0, -16000), {}},
        {at(16020, 0, -16000), {}}};
    const std::vector<LightNode> lights{{at(16000, 9, -16001), {.intensity = {1, 2, 3}, .range = 20, .flags = 1}, 300}};
    const std::vector<DataNode> data{{at(16000, 1, -16002), {}, {3, 0, 4}, 1, 1, 50}, {}};
    const std::vector<double> numbers{1.5, -2, 1e300};
    const std::vector<std::uint8_t> kinds{0, 1, 2, 3};
    Bytes geometry = random_mesh(random, 2, 0.25f);
    std::vector<MeshNode> nodes;
    SectorInfo info;
    Bytes sound;
};

TEST_F(SampleSector, RoundTrips) {
    const Sector sector = decode(sound, pool, pool).value();
    EXPECT_EQ(copy_of(sector.geometry), geometry);
    EXPECT_TRUE(same_bytes(sector.mesh_nodes, nodes));
    ASSERT_EQ(sector.placements.size(), placements.size());
    for (uint index = 0; index < placements.size(); ++index) {
        Placement loaded = sector.placements[index];
        EXPECT_LT(length(rotate(loaded.rotation, {1, 2, 3}) - rotate(placements[index].rotation, {1, 2, 3})), 2e-6f);
        loaded.rotation = placements[index].rotation;
        EXPECT_TRUE(same_bytes(std::span{&loaded, 1}, std::span{&placements[index], 1})) << index;
    }
    EXPECT_TRUE(same_bytes(sector.light_nodes, lights));
    EXPECT_TRUE(same_bytes(sector.data_nodes, data));
    EXPECT_TRUE(same_bytes(sector.minimap.kinds, kinds));
    EXPECT_EQ(sector.minimap.corner.y, 512);
    EXPECT_TRUE(std::ranges::equal(sector.library_meshes, std::array{0u, 1u}));
}

TEST_F(SampleSector, PropertiesAreFoundByNameAndType) {
    const Sector sector = decode(sound, pool, pool).value();
    const Properties& properties = sector.properties[sector.data_nodes[0].properties];
    EXPECT_EQ(properties.flag("on"), true);
    EXPECT_EQ(properties.text("name"), "gate");
    EXPECT_TRUE(std::ranges::equal(properties.numbers("size").value(), numbers));
    EXPECT_FALSE(properties.number("size") || properties.text("on") || properties.flag("o"));
    EXPECT_FALSE(sector.properties[0].flag("on"));
}

TEST_F(SampleSector, HasARangeForEachNode) {
    const Sector sector = decode(sound, pool, pool).value();
    const std::span<const NodeRange> ranges = sector.ranges;
    ASSERT_EQ(ranges.size(), 8u);
    // The box's centre (1, 1, 0) is scaled to (2, -2, 0), and turned to (0, -2, -2).
    EXPECT_LT(length(ranges[0].centre - float3(10, 3, -2)), 1e-5f);
    EXPECT_FLOAT_EQ(ranges[0].radius, 6);
    EXPECT_EQ(ranges[0].distance, 100);
    EXPECT_EQ(ranges[3].distance, 64);
    // Two spheres of radius 3, 20 m apart. Each comes in when it is 6 pixels across.
    EXPECT_LT(length(ranges[4].centre - float3(11, 1, 0)), 1e-5f);
    EXPECT_FLOAT_EQ(ranges[4].radius, 13);
    EXPECT_NEAR(2 * 3 / ranges[4].distance * 540 / std::tan(kPi / 6), 6, 1e-3);
    EXPECT_EQ(ranges[5].radius + ranges[5].distance, 320);
    EXPECT_EQ(ranges[6].radius + ranges[6].distance, 55);
}

TEST_F(SampleSector, GivesUpItsGeometryAndKeepsToItsBudget) {
    memory::Pool geometry_pool{"geometry"}, small{"small", 256};
    Sector sector = decode(sound, pool, geometry_pool).value();
    EXPECT_GE(geometry_pool.used(), geometry.size());
    sector.geometry = {};
    EXPECT_EQ(geometry_pool.used(), 0u);
    EXPECT_TRUE(fails_with(decode(sound, small, pool), ErrorCode::over_budget, "small"));
    EXPECT_TRUE(fails_with(decode(sound, pool, small), ErrorCode::over_budget, "small"));
}

TEST_F(SampleSector, IsNeverUnsafeToDraw) {
    attack(sound, [&](ByteSpan raw) -> Result<> {
        const Sector sector = SPRAWL_TRY(decode(raw, pool, pool));
        expect_safe_to_draw(sector.geometry.span());
        const std::size_t second_mesh = mesh_bytes(MeshView{sector.geometry.span()}.header);
        for (const MeshNode& node : sector.mesh_nodes) {
            EXPECT_LT(uint(node.kind), kSurfaceKindCount);
            EXPECT_LE(std::uint64_t{node.first_placement} + node.placement_count, sector.placements.size());
            EXPECT_TRUE(node.owner == MeshOwner::sector
                            ? node.mesh == 0 || node.mesh == second_mesh
                            : node.mesh < library.size() && std::ranges::contains(sector.library_meshes, node.mesh));
        }
        for (const NodeRange& range : sector.ranges) EXPECT_TRUE(std::isfinite(range.radius + range.distance));
        for (const DataNode& node : sector.data_nodes) {
            EXPECT_TRUE(node.type < types.size() && node.properties < sector.properties.size());
            EXPECT_LE(sector.properties[node.properties].numbers("size").value_or(numbers).size(), 16u);
        }
        return {};
    });
}

}  // namespace
}  // namespace sprawl::format::test
