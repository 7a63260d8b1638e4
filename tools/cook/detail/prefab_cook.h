// A prefab's meshes are cooked, and its nodes sorted into cells and put in the store.
#pragma once

#include <sprawl/cook/detail/census.h>
#include <sprawl/cook/detail/coarse_shapes.h>
#include <sprawl/cook/detail/collision_set.h>
#include <sprawl/cook/detail/grid.h>

namespace sprawl::cook::detail {

/// Added to a node's mesh where that counts in CookedPrefab::promoted, whose parts have no numbers yet.
constexpr std::uint32_t kPromotedMesh = 1u << 31;

struct PrefabContext {
    const prefab::Library& library;
    const prefab::Base& base;
    std::span<const LibraryMesh> meshes;  ///< Follows `library.meshes`.
    std::size_t quest_count;
    CoarseShapes& shapes;
    Store& store;
};

/// What a prefab takes from outside itself.
struct Needs {
    std::vector<std::uint32_t> meshes;
    std::vector<std::uint32_t> materials;
    std::size_t node_type_count = 0;
    std::size_t quest_count = 0;

    auto fields(this auto& self) {
        return std::tie(self.meshes, self.materials, self.node_type_count, self.quest_count);
    }

    [[nodiscard]] static Needs of(const prefab::Prefab& prefab);
    [[nodiscard]] Key key(const PrefabContext& context) const;
};

struct CookedPrefab {
    std::vector<std::pair<Item, format::Part>> fragments;  ///< Each a NodeSet whose nodes all go to one sector.
    std::vector<StoredMesh> promoted;  ///< Its meshes that are too large, or too much used, to be stored in sectors.
    CollisionFragments collision;
    std::vector<prefab::Skipped> skipped;
    Census census;
    Needs needs;  ///< Only with a cache.
    Key needs_key = 0;

    auto fields(this auto& self) {
        return std::tie(self.fragments, self.promoted, self.collision, self.skipped, self.census, self.needs,
                        self.needs_key);
    }
};

/// Takes it from the cache if neither it nor what it needs has changed. Threads: any.
[[nodiscard]] Result<CookedPrefab> cook_prefab(const prefab::WorldSource& source, std::size_t index,
                                               const PrefabContext& context);

}  // namespace sprawl::cook::detail
