#include "built_city.h"
#include "rays.h"

#include <sprawl/city/detail/materials.h>
#include <sprawl/city/detail/props/props.h>

#include <gtest/gtest.h>

namespace sprawl::city::test {
namespace {

/// Square metres that a level hides from one side, given that leaves fill about 42% of a card.
double hidden_area(const prefab::Surface& surface, float3 way, float3 across) {
    constexpr float kStep = 0.4f;
    std::vector<Corners> triangles;
    add_triangles(triangles, {}, surface);
    double area = 0;
    for (float y = 0.11f; y < 12; y += kStep) {
        for (float side = -7.03f; side < 7; side += kStep) {
            double clear = 1;
            for (std::size_t index = 0; index < triangles.size(); ++index) {
                if (cast({&triangles[index], 1}, across * side + float3(0, y, 0) - way * 20.0f, way).distance < 40)
                    clear *= surface.materials[index] == material::leaf_card ? 0.58 : 0;
            }
            area += (1 - clear) * kStep * kStep;
        }
    }
    return area;
}

TEST(Trees, HideAboutAsMuchAtEveryLevelOfDetail) {
    const std::vector<prefab::Mesh> meshes = make_props().take_meshes();
    for (std::size_t species = 0; species <= std::size_t(Prop::conifer); ++species) {
        const std::vector<prefab::MeshLevel>& levels = meshes[species].levels;
        const double full = hidden_area(levels[0].surface, {0, 0, 1}, {1, 0, 0});
        for (std::size_t level = 1; level < levels.size(); ++level) {
            EXPECT_NEAR(hidden_area(levels[level].surface, {0, 0, 1}, {1, 0, 0}) / full, 1, 0.2)
                << species << ", " << level;
            EXPECT_LT(levels[level].surface.materials.size(), levels[level - 1].surface.materials.size());
        }
    }
}

}  // namespace
}  // namespace sprawl::city::test
