#pragma once

#include <sprawl/city/detail/buildings/model.h>

namespace sprawl::city {

/// The places and things of the quest that every city has: a parcel on a pavement, and a shop to take it to.
/// docs/quests.md lists their names. Threads: read-only after declare().
class Delivery {
public:
    /// Adds its meshes to the shelf.
    Delivery(const Site& site, PropShelf& props, const Signage& signage);

    /// Adds the quest, its templates and its type of node, unless the site is too small to have one.
    void declare(prefab::WorldFacts& facts, prefab::Library& library);
    /// Whether this building must be given a room.
    [[nodiscard]] bool is_shop(std::uint32_t building) const { return shop_ && shop_->building == building; }
    void add_nodes(prefab::Prefab& prefab) const;

private:
    struct Shop {
        std::uint32_t building;
        Entrance entrance;
    };
    class Planner;

    std::optional<Metres3> pickup_;
    std::optional<Metres3> kerb_;  ///< Outside the shop, or where the parcel is left if no building can hold one.
    std::optional<Shop> shop_;
    std::vector<prefab::EntityTemplate> templates_;
    std::uint32_t quest_ = 0;
    std::uint32_t node_type_ = 0;
};

}  // namespace sprawl::city
