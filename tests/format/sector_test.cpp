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
    const std::vector<LibraryMeshInfo> infos{{header.centre, header.half_size, uint(mesh.size())}};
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
        nodes = {
            {.position = at(16010, 5, -16000),
             .rotation = Quat::from_axis_angle({0, 1, 0}, kPi / 2),
             .scale = {2, -2, 2},
             .kind = SurfaceKind::prop,
             .tint = 0x80402010,
             .seed = 99,
             .owner = MeshOwner::library,
             .mesh = 1},
            {.position = at(-16384, 0, 0), .rotation = normalize(Quat{-0.8f, 0.1f, 0.3f, -0.2f}), .mesh = second_mesh},
            {.position = at(0.001, 0, 0), .mesh = 0},
            {.owner = MeshOwner::library, .mesh = 0},
            {.owner = MeshOwner::library, .mesh = 1}};
        info = {.first_node_id = 1000,
                .mesh_node_count = 5,
                .light_node_count = 1,
                .geometry_bytes = uint(geometry.size())};
        sound = copy_of(encode_sector({at(16000, 0, -16000), nodes, lights, distances, geometry}, pool));
    }

    Result<Sector> decode(ByteSpan raw, memory::Pool& node_pool, memory::Pool& geometry_pool) {
        return decode_sector(raw, 0, {.materials = materials, .sectors = {&info, 1}, .meshes = library}, node_pool,
                             geometry_pool);
    }

    const std::vector<Material> materials{kMaterialCount};
    const std::vector<LibraryMeshInfo> library{{{}, float3(0.01f), 400}, {{1, 1, 0}, {1, 2, 2}, 400}};
    const std::vector<LightNode> lights{{at(16000, 9, -16001), {.intensity = {1, 2, 3}, .range = 20, .flags = 1}}};
    const std::vector<float> distances{100, 0, 0, 0, 0, 300};
    Bytes geometry = random_mesh(random, 2, 0.25f);
    std::vector<MeshNode> nodes;
    SectorInfo info;
    Bytes sound;
};

TEST_F(SampleSector, RoundTrips) {
    const Sector sector = decode(sound, pool, pool).value();
    EXPECT_EQ(copy_of(sector.geometry), geometry);
    ASSERT_EQ(sector.mesh_nodes.size(), nodes.size());
    for (uint index = 0; index < nodes.size(); ++index) {
        MeshNode loaded = sector.mesh_nodes[index];
        EXPECT_EQ(std::exchange(loaded.id, 0), 1000 + index);
        EXPECT_LT(length(rotate(loaded.rotation, {1, 2, 3}) - rotate(nodes[index].rotation, {1, 2, 3})), 2e-6f);
        loaded.rotation = nodes[index].rotation;
        EXPECT_TRUE(same_bytes(std::span{&loaded, 1}, std::span{&nodes[index], 1})) << index;
    }
    ASSERT_EQ(sector.light_nodes.size(), 1u);
    EXPECT_EQ(sector.light_nodes[0].id, 1005u);
    EXPECT_TRUE(sector.light_nodes[0].position == lights[0].position);
    EXPECT_TRUE(same_bytes(std::span{&sector.light_nodes[0].light, 1}, std::span{&lights[0].light, 1}));
    EXPECT_TRUE(std::ranges::equal(sector.library_meshes, std::array{0u, 1u}));
}

TEST_F(SampleSector, HasRangesReadyForSimd) {
    const Sector sector = decode(sound, pool, pool).value();
    const NodeRanges& ranges = sector.ranges;
    for (const std::span<const float> array : {ranges.x, ranges.y, ranges.z, ranges.radius, ranges.reach}) {
        ASSERT_EQ(array.size(), 16u);
        EXPECT_EQ(reinterpret_cast<std::uintptr_t>(array.data()) % 64, 0u);
        EXPECT_EQ(std::ranges::count(array.subspan(6), 0.0f), 10);
    }
    // The box's centre (1, 1, 0) is scaled to (2, -2, 0), and turned to (0, -2, -2).
    EXPECT_LT(length(float3(ranges.x[0], ranges.y[0], ranges.z[0]) - float3(10, 3, -2)), 1e-5f);
    EXPECT_FLOAT_EQ(ranges.radius[0], 6);
    EXPECT_FLOAT_EQ(ranges.reach[0], 106);
    EXPECT_NEAR(ranges.reach[3] - ranges.radius[3], 64, 1e-4);
    const float pixels = 2 * ranges.radius[4] / (ranges.reach[4] - ranges.radius[4]) * 540 / std::tan(kPi / 6);
    EXPECT_NEAR(pixels, 6, 1e-3);
    EXPECT_EQ(ranges.reach[5], 320);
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
            EXPECT_TRUE(node.owner == MeshOwner::sector
                            ? node.mesh == 0 || node.mesh == second_mesh
                            : node.mesh < library.size() && std::ranges::contains(sector.library_meshes, node.mesh));
        }
        for (const float reach : sector.ranges.reach) EXPECT_TRUE(std::isfinite(reach * reach));
        return {};
    });
}

}  // namespace
}  // namespace sprawl::format::test
