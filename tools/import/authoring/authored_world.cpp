#include <sprawl/core/hash.h>
#include <sprawl/import/authoring/authored_world.h>
#include <sprawl/import/authoring/templates.h>
#include <sprawl/import/authoring/world_limit.h>

namespace sprawl::import::authoring {

AuthoredWorld::AuthoredWorld(std::shared_ptr<const Layout> layout, unsigned workers, prefab::Memo* memo,
                             ReadScene read_scene)
    : world_{.layout = std::move(layout), .read_scene = std::move(read_scene)} {
    if (world_.layout->city) {
        const IncludedCity::Outline& outline = city_.emplace(*world_.layout->city, workers, memo).outline();
        const auto whole = [this] -> const prefab::Library& { return city_->source().library(); };
        if (memo)
            memo->base = {city_->hash(), outline.library.meshes.size(), outline.library.images.size(), whole, true,
                          true};
        facts_ = outline.facts;
        library_ = memo ? outline.library : whole();
        tiles_ = outline.tiles;
        world_.ground = outline.ground;
    }
    link(world_, library_);
    add_templates(world_, library_);
    world_.first_quest = static_cast<std::uint32_t>(facts_.quests.size());
    check_world_limit(world_);
    pieces_ = split_into_pieces(world_);

    facts_.quests.append_range(world_.layout->quests);
    for (const std::string& attribution : world_.layout->attributions) facts_.credit(attribution);
    for (const std::optional<Model>& model : world_.models) {
        if (model) facts_.credit(model->copyright);
    }
}

prefab::Prefab AuthoredWorld::build_prefab(std::size_t index) const {
    return index < tiles_ ? city_->source().build_prefab(index) : build_piece(world_, pieces_[index - tiles_]);
}

std::optional<std::uint64_t> AuthoredWorld::prefab_key(std::size_t index) const {
    return hash_combine(city_ ? city_->hash() : 0,
                        index < tiles_ ? index : hash_piece(world_, pieces_[index - tiles_]));
}

}  // namespace sprawl::import::authoring
