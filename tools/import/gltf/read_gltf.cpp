#include <sprawl/import/detail/files.h>
#include <sprawl/import/gltf.h>
#include <sprawl/import/gltf/lights.h>

namespace sprawl::import {
namespace {

class ModelSource final : public prefab::WorldSource {
public:
    explicit ModelSource(gltf::Scene scene) : scene_{std::move(scene)}, facts_{.attribution = scene_.copyright} {
        scene_.lights.append_range(gltf::distant_lamps(scene_));
    }

    const prefab::WorldFacts& facts() const override { return facts_; }
    const prefab::Library& library() const override { return scene_.library; }
    const prefab::RoadNetwork& roads() const override { return no_roads_; }

    std::size_t prefab_count() const override { return scene_.nodes.size() / kNodesPerPrefab + 1; }

    prefab::Prefab build_prefab(std::size_t index) const override {
        prefab::Prefab piece;
        piece.nodes.append_range(std::span{scene_.nodes}.subspan(index * kNodesPerPrefab) |
                                 std::views::take(kNodesPerPrefab));
        if (index == 0) piece.lights = scene_.lights;
        return piece;
    }

private:
    static constexpr std::size_t kNodesPerPrefab = 4096;

    gltf::Scene scene_;
    prefab::WorldFacts facts_;
    prefab::RoadNetwork no_roads_;
};

}  // namespace

bool is_gltf_path(const std::filesystem::path& path) { return has_suffix(path, ".gltf") || has_suffix(path, ".glb"); }

Result<std::unique_ptr<prefab::WorldSource>> read_gltf(const std::filesystem::path& path) {
    gltf::Scene scene = SPRAWL_TRY(gltf::read_scene(path));
    Warnings warnings;
    gltf::drop_far_lights(scene, warnings);
    warnings.log(path);
    return std::make_unique<ModelSource>(std::move(scene));
}

}  // namespace sprawl::import
