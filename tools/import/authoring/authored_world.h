#pragma once

#include <sprawl/import/authoring/included_city.h>
#include <sprawl/import/authoring/pieces.h>

namespace sprawl::import::authoring {

/// The city's tiles and library come first and are not changed, so nothing that is placed in it moves their indices.
class AuthoredWorld final : public prefab::WorldSource {
public:
    /// `workers` and `memo` are as for read_world_toml().
    AuthoredWorld(std::shared_ptr<const Layout> layout, unsigned workers, prefab::Memo* memo,
                  ReadScene read_scene = gltf::read_scene);

    [[nodiscard]] const LinkedWorld& linked() const { return world_; }

    const prefab::WorldFacts& facts() const override { return facts_; }
    const prefab::Library& library() const override { return library_; }
    const prefab::RoadNetwork& roads() const override { return city_ ? city_->source().roads() : no_roads_; }
    prefab::Cast build_cast() const override { return city_ ? city_->source().build_cast() : prefab::Cast{}; }

    std::size_t prefab_count() const override { return tiles_ + pieces_.size(); }
    prefab::Prefab build_prefab(std::size_t index) const override;
    std::optional<std::uint64_t> prefab_key(std::size_t index) const override;

private:
    LinkedWorld world_;
    std::optional<IncludedCity> city_;
    std::size_t tiles_ = 0;
    prefab::WorldFacts facts_;
    prefab::Library library_;
    prefab::RoadNetwork no_roads_;
    std::vector<Piece> pieces_;
};

}  // namespace sprawl::import::authoring
