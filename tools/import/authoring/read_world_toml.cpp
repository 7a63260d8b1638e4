#include <sprawl/core/hash.h>
#include <sprawl/import/authoring/included_city.h>
#include <sprawl/import/authoring/pieces.h>
#include <sprawl/import/authoring/templates.h>
#include <sprawl/import/authoring/world_limit.h>
#include <sprawl/import/detail/files.h>
#include <sprawl/import/world_toml.h>

namespace sprawl::import {
namespace authoring {
namespace {

/// The city's tiles and library come first and are not changed, so nothing that is placed in it moves their indices.
class AuthoredWorld final : public prefab::WorldSource {
public:
    AuthoredWorld(std::unique_ptr<const Layout> layout, unsigned workers) {
        if (layout->city) {
            city_ = include_city(*layout->city, workers);
            facts_ = city_.source->facts();
            library_ = city_.source->library();
            tiles_ = city_.source->prefab_count();
        }
        world_ = link(std::move(layout), library_);
        add_templates(world_, library_);
        world_.ground = std::move(city_.ground);
        world_.first_quest = static_cast<std::uint32_t>(facts_.quests.size());
        check_world_limit(world_);
        pieces_ = split_into_pieces(world_);

        facts_.quests.append_range(world_.layout->quests);
        for (const std::string& attribution : world_.layout->attributions) facts_.credit(attribution);
        for (const std::optional<Model>& model : world_.models) {
            if (model) facts_.credit(model->copyright);
        }
    }

    const prefab::WorldFacts& facts() const override { return facts_; }
    const prefab::Library& library() const override { return library_; }
    const prefab::RoadNetwork& roads() const override { return city_.source ? city_.source->roads() : no_roads_; }
    prefab::Cast build_cast() const override { return city_.source ? city_.source->build_cast() : prefab::Cast{}; }

    std::size_t prefab_count() const override { return tiles_ + pieces_.size(); }

    prefab::Prefab build_prefab(std::size_t index) const override {
        return index < tiles_ ? city_.source->build_prefab(index) : build_piece(world_, pieces_[index - tiles_]);
    }

    std::optional<std::uint64_t> prefab_key(std::size_t index) const override {
        return hash_combine(city_.hash, index < tiles_ ? index : hash_piece(world_, pieces_[index - tiles_]));
    }

private:
    IncludedCity city_;
    std::size_t tiles_ = 0;
    prefab::WorldFacts facts_;
    prefab::Library library_;
    prefab::RoadNetwork no_roads_;
    LinkedWorld world_;
    std::vector<Piece> pieces_;
};

}  // namespace
}  // namespace authoring

bool is_world_toml_path(const std::filesystem::path& path) { return has_suffix(path, ".toml"); }

Result<std::unique_ptr<prefab::WorldSource>> read_world_toml(const std::filesystem::path& path, unsigned workers) try {
    auto source = std::make_unique<authoring::AuthoredWorld>(authoring::read_layout(path), workers);
    if (source->prefab_count() == 0) {
        return fail(ErrorCode::bad_input, path.native(), ":1: the world is empty; give it a [city] or a [node.NAME]");
    }
    return source;
} catch (const Refusal& refusal) {
    return std::unexpected{refusal.error};
} catch (const std::exception& error) {
    return fail(ErrorCode::bad_input, path.native(), ": could not be read (", error.what(), ")");
}

}  // namespace sprawl::import
