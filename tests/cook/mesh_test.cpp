#include "fixtures.h"

#include <sprawl/format/texture_part.h>

#include <set>

namespace sprawl::cook::test {
namespace {

using format::TextureEncoding;
using Use = prefab::Image::Use;

std::multiset<std::array<float, 9>> as_set(const std::vector<Triangle>& triangles) {
    std::multiset<std::array<float, 9>> set;
    for (const Triangle& triangle : triangles)
        set.insert(
            std::bit_cast<std::array<float, 9>>(Triangle{triangle[0] + 0.0f, triangle[1] + 0.0f, triangle[2] + 0.0f}));
    return set;
}

TEST_F(Cooking, KeepsEveryTriangleOfAnExactMeshInFullTightClusters) {
    const prefab::Mesh original = ball(40, 3.3f);
    const prefab::Surface& surface = original.levels[0].surface;
    std::vector<Triangle> expected(surface.materials.size());
    for (std::size_t at = 0; at < surface.indices.size(); ++at) {
        expected[at / 3][at % 3] = surface.vertices[surface.indices[at]].position;
    }
    const format::MeshView mesh = cooked(original);
    EXPECT_EQ(as_set(triangles_of(mesh, 0)), as_set(expected));
    ASSERT_EQ(mesh.header.levels[0].cluster_count, 40u * 40 * 2 / 64);
    for (const format::Cluster& cluster : mesh.clusters.first(50)) EXPECT_LT(length(cluster.half_size), 2.2f);
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        EXPECT_LT(length(format::unpack_normal(mesh.attributes[vertex].normal) * 3.3f - mesh.positions[vertex]), 1e-3f);
    }
}

TEST_F(Cooking, RoundsToTheStepAndDropsWhatCollapses) {
    prefab::Mesh thin = box({0.1f, 0.01f, 0.3f}, {1.1f, 0.02f, 2.2f});
    thin.position_step = 0.25f;
    const format::MeshView mesh = cooked(thin);
    EXPECT_EQ(mesh.triangles.size(), 4u);
    EXPECT_TRUE(mesh.header.centre - mesh.header.half_size == float3(0, 0, 0.25f));
    EXPECT_TRUE(mesh.header.centre + mesh.header.half_size == float3(1, 0, 2.25f));
}

TEST_F(Cooking, SplitsClustersByHowTheirMaterialsAreDrawn) {
    source.shared.materials.resize(600);
    source.shared.materials[1].flags = format::kMaterialDoubleSided;
    source.shared.materials[599].alpha_cutoff = 0.5f;
    prefab::Mesh original = flat_sheet(5, 5);
    const std::array<uint, 5> by_row{0, 1, 255, 256, 599};
    for (uint triangle = 0; triangle < 50; ++triangle)
        original.levels[0].surface.materials[triangle] = by_row[triangle / 10];

    const format::MeshView mesh = cooked(original);
    EXPECT_EQ(mesh.clusters.size(), 4u);
    EXPECT_EQ(mesh.triangles.size(), 50u);
    for (const format::Cluster& cluster : mesh.clusters) {
        for (const uint triangle : mesh.triangles.subspan(cluster.first_triangle, cluster.triangle_count)) {
            const uint material = cluster.first_material + format::triangle_material_offset(triangle);
            const uint3 corners = format::triangle_corners(triangle) + cluster.first_vertex;
            const float middle_z =
                (mesh.positions[corners.x] + mesh.positions[corners.y] + mesh.positions[corners.z]).z / 3;
            EXPECT_EQ(material, by_row[std::size_t(middle_z + 2.5f)]);
            EXPECT_EQ(cluster.flags, material == 1     ? format::kClusterDoubleSided
                                     : material == 599 ? format::kClusterAlphaTested
                                                       : 0);
        }
    }
}

TEST_F(Cooking, SimplifiesWithErrorsInTheMeshsOwnUnits) {
    const format::MeshView mesh = cooked(ball(48, 100));
    ASSERT_GE(mesh.header.level_count, 4u);
    for (uint level = 1; level < mesh.header.level_count; ++level) {
        const std::vector<Triangle> triangles = triangles_of(mesh, level);
        EXPECT_LT(triangles.size(), triangles_of(mesh, level - 1).size() * 2 / 3);
        float deepest = 0;
        for (const auto& [a, b, c] : triangles) deepest = max(deepest, 100 - length(a + b + c) / 3);
        EXPECT_GT(mesh.header.levels[level].error, deepest / 2) << level;
        EXPECT_LT(mesh.header.levels[level].error, deepest * 8) << level;
    }
}

TEST_F(Cooking, KeepsAuthoredLevelsAndLeavesSmallMeshesAlone) {
    prefab::Mesh authored = ball(16, 1);
    authored.levels.push_back({box(float3(-1), float3(1)).levels[0].surface, 0.7f});
    const format::MeshView mesh = cooked(authored);
    ASSERT_EQ(mesh.header.level_count, 2u);
    EXPECT_EQ(mesh.header.levels[1].error, 0.7f);
    EXPECT_EQ(triangles_of(mesh, 1).size(), 12u);
    EXPECT_EQ(cooked(ball(6, 1)).header.level_count, 1u);
}

TEST_F(Cooking, KeepsTheWholeBorderOfTheGroundAtEveryLevel) {
    const auto hill = [](float u, float v) {
        return prefab::Vertex{{32 * u, 8 * sin(3 * u + 2 * v), 32 * v}, {0, 1, 0}};
    };
    source.add(sheet(32, hill), {.kind = format::SurfaceKind::ground});
    cook_and_open();
    const format::Sector sector = sectors().at(0);
    const format::MeshView mesh{sector.geometry.span()};
    ASSERT_GE(mesh.header.level_count, 2u);
    for (uint level = 0; level < mesh.header.level_count; ++level) {
        std::set<std::pair<float, float>> border;
        for (const float3 corner : triangles_of(mesh, level) | std::views::join) {
            if (min(corner.x, corner.z) == 0 || max(corner.x, corner.z) == 32) border.emplace(corner.x, corner.z);
        }
        EXPECT_EQ(border.size(), 4u * 32) << level;
    }
}

TEST_F(Cooking, NamesTheSourceOfABrokenMesh) {
    const auto refusal_of = [&](const std::function<void(prefab::Surface&)>& damage) {
        prefab::Mesh mesh = box({}, float3(1));
        damage(mesh.levels[0].surface);
        source.prefabs = {{}};
        source.add(mesh, {.source = "way/7"});
        return refusal();
    };
    EXPECT_EQ(refusal_of([](auto& surface) { surface.indices[4] = 24; }), "way/7: its mesh uses vertex 24 of 24");
    EXPECT_EQ(refusal_of([](auto& surface) { surface.materials[4] = 1; }), "way/7: its mesh uses material 1 of 1");
    EXPECT_EQ(refusal_of([](auto& surface) { surface.indices.pop_back(); }),
              "way/7: its mesh has 35 indices for 12 triangles");
    EXPECT_EQ(refusal_of([](auto& surface) { surface.vertices[2].position.y = NAN; }),
              "way/7: vertex 2 of its mesh is too far off or not a number");
}

class Textures : public Cooking {
protected:
    format::TextureHeader cook_image(Use use, uint width, uint height,
                                     const std::function<uint4(uint, uint)>& texel_at) {
        prefab::Image image{use, width, height, {}};
        for (uint at = 0; at < width * height; ++at) {
            const uint4 texel = texel_at(at % width, at / width);
            for (const uint lane : texel.lanes) image.rgba.push_back(std::uint8_t(lane));
        }
        source.shared.images = {image};
        cook_and_open();
        bytes_ = world->unpack({format::PartKind::texture, 0}).value();
        return header_ = format::check_texture(bytes_.span()).value();
    }

    std::vector<int> mip(uint level) const {
        std::size_t offset = sizeof header_;
        for (uint finer = 0; finer < level; ++finer) offset += format::mip_bytes(header_, finer);
        const auto* first = reinterpret_cast<const std::uint8_t*>(bytes_.data()) + offset;
        return {first, first + format::mip_bytes(header_, level)};
    }

private:
    memory::SharedBytes bytes_;
    format::TextureHeader header_{};
};

TEST_F(Textures, MipsAverageLightAndNotItsCodes) {
    const auto stripes = [](uint x, uint) { return uint4(uint3(x % 2 * 255), 255); };
    EXPECT_EQ(cook_image(Use::colour, 4, 2, stripes).mip_count, 3u);
    EXPECT_EQ(mip(2), (std::vector{188, 188, 188, 255}));
    cook_image(Use::data, 4, 2, stripes);
    EXPECT_EQ(mip(2), (std::vector{128, 128, 128, 255}));
}

TEST_F(Textures, AnOddSideLosesNoTexel) {
    cook_image(Use::data, 5, 3, [](uint x, uint y) { return uint4(x == 4 ? 250 : 0, y == 2 ? 240 : 0, 0, 255); });
    EXPECT_EQ(mip(2), (std::vector{50, 80, 0, 255}));
}

TEST_F(Textures, NormalsKeepTheirLength) {
    // Half point along x and half along z, so the mean is at 45°: x is 0.707, not 0.5.
    cook_image(Use::normal, 2, 2,
               [](uint x, uint) { return x == 0 ? uint4(255, 128, 128, 255) : uint4(128, 128, 255, 255); });
    EXPECT_NEAR(mip(1)[0], 218, 1);
}

TEST_F(Textures, ACutOutNeitherFadesNorTakesOnItsHiddenColour) {
    source.shared.materials[0] = {.alpha_cutoff = 0.5f, .base_colour_map = {.texture = 0}};
    cook_image(Use::colour, 64, 64,
               [&](uint, uint) { return random() % 4 == 0 ? uint4(0, 255, 0, 255) : uint4(255, 0, 0, 0); });
    int passing = 0;
    for (const std::vector<int> texels = mip(3); const auto texel : texels | std::views::chunk(4)) {
        passing += texel[3] >= 128;
        EXPECT_LT(texel[0], 8);
    }
    EXPECT_NEAR(passing, 64 / 4.0, 4);
}

TEST_F(Textures, TheEncodingFollowsTheUse) {
    const auto noise = [&](uint, uint) {
        return uint4(uint(random()), uint(random()), uint(random()), uint(random()));
    };
    EXPECT_EQ(cook_image(Use::colour, 70, 66, noise).encoding, TextureEncoding::bc1_srgb);
    EXPECT_EQ(cook_image(Use::data, 70, 66, noise).encoding, TextureEncoding::bc1);
    EXPECT_EQ(cook_image(Use::normal, 70, 66, noise).encoding, TextureEncoding::bc5);
    EXPECT_EQ(cook_image(Use::colour, 128, 128, [](uint x, uint) { return uint4(x); }).encoding,
              TextureEncoding::rgba8_srgb);
    source.shared.materials[0] = {.alpha_cutoff = 0.5f, .base_colour_map = {.texture = 0}};
    EXPECT_EQ(cook_image(Use::colour, 70, 66, noise).encoding, TextureEncoding::bc3_srgb);
}

/// Red and green of a BC1 block: two colours of 5, 6 and 5 bits, then two bits a texel that mix them.
float2 first_texel(const int* block) {
    const auto end = [&](int at) {
        const int bits = block[at] | block[at + 1] << 8;
        return float2(float(bits >> 11) / 31, float(bits >> 5 & 63) / 63) * 255.0f;
    };
    return end(0) + (end(2) - end(0)) * std::array{0.0f, 1.0f, 1.0f / 3, 2.0f / 3}[std::size_t(block[4] & 3)];
}

TEST_F(Textures, BlocksRunInRowsFromTheTop) {
    const auto ramps = [](uint x, uint y) { return uint4(x / 4 * 10, y / 4 * 12, 0, 0); };
    cook_image(Use::normal, 80, 80, ramps);
    const std::vector<int> pairs = mip(0);
    cook_image(Use::data, 80, 80, ramps);
    const std::vector<int> colours = mip(0);
    for (std::size_t block = 0; block < 400; ++block) {
        const int red = int(block % 20 * 10), green = int(block / 20 * 12);
        EXPECT_EQ(pairs[16 * block], red);
        EXPECT_EQ(pairs[16 * block + 8], green);
        const float2 colour = first_texel(&colours[8 * block]);
        EXPECT_NEAR(colour.x, red, 2);
        EXPECT_NEAR(colour.y, green, 2);
    }
}

}  // namespace
}  // namespace sprawl::cook::test
