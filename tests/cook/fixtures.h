#pragma once

#include "support/temporary_folder.h"

#include <sprawl/cook/cook.h>
#include <sprawl/cook/probe.h>
#include <sprawl/format/geometry.h>

#include <gtest/gtest.h>

#include <random>

namespace sprawl::cook::test {

using sprawl::test::read_file;

struct Source final : prefab::WorldSource {
    prefab::WorldFacts world_facts;
    prefab::Library shared{.materials = {{}}};
    prefab::RoadNetwork network;
    std::vector<prefab::Prefab> prefabs{1};
    std::vector<std::uint64_t> keys;  ///< Of the first prefabs.
    mutable std::atomic<std::size_t> prefabs_built = 0;

    const prefab::WorldFacts& facts() const override { return world_facts; }
    const prefab::Library& library() const override { return shared; }
    const prefab::RoadNetwork& roads() const override { return network; }
    std::size_t prefab_count() const override { return prefabs.size(); }
    prefab::Prefab build_prefab(std::size_t index) const override {
        ++prefabs_built;
        return prefabs[index];
    }
    std::optional<std::uint64_t> prefab_key(std::size_t index) const override {
        return index < keys.size() ? std::optional{keys[index]} : std::nullopt;
    }

    prefab::MeshRef share(prefab::Mesh mesh);
    /// Adds a node with a mesh of its own to the last prefab.
    void add(prefab::Mesh mesh, prefab::MeshNode node = {});
};

/// `cells` by `cells` squares over the unit square of (u, v).
[[nodiscard]] prefab::Mesh sheet(uint cells, const std::function<prefab::Vertex(float u, float v)>& vertex_at);
/// Level, facing up, and centred on the origin.
[[nodiscard]] prefab::Mesh flat_sheet(uint cells, float side);
[[nodiscard]] prefab::Mesh ball(uint cells, float radius);
[[nodiscard]] prefab::Mesh box(float3 low, float3 high);

using Triangle = std::array<float3, 3>;
[[nodiscard]] std::vector<Triangle> triangles_of(const format::MeshView& mesh, uint level);

class Cooking : public testing::Test {
protected:
    /// Cooks `source` to `path`.
    Result<Report> try_cook(unsigned workers = 2, const ProgressCallback& progress = {});
    /// The same, and opens the world. Throws on failure.
    void cook_and_open();
    /// The message of a cook that must fail and leave no file.
    std::string refusal();

    std::vector<format::Sector> sectors() const;
    /// Cooks a world of this mesh alone. The view lasts until the next call.
    format::MeshView cooked(prefab::Mesh mesh);
    std::vector<double> heights_at(double x, double z) const;
    float between(float low, float high) { return std::uniform_real_distribution{low, high}(random); }

    sprawl::test::TemporaryFolder folder;
    std::string path = folder / "test.world";
    std::string cache;
    Source source;
    std::optional<WorldFile> world;
    format::Manifest manifest;
    std::mt19937 random{3};

private:
    memory::SharedBytes mesh_bytes_;
};

}  // namespace sprawl::cook::test
