// Merges what the prefabs made solid into the parts `collision/N`.
#pragma once

#include <sprawl/cook/detail/prefab_cook.h>

namespace sprawl::cook::detail {

struct CookedTile {
    format::CollisionInfo info;
    format::Part part;  ///< In the store.
    std::size_t pieces_left_out = 0;

    auto fields(this auto& self) { return std::tie(self.info, self.part, self.pieces_left_out); }
};

class CollisionTiles {
public:
    /// Prefabs come in their order. `first_promoted_mesh` is the number that the first of its promoted meshes gets.
    void add(const CookedPrefab& prefab, std::uint32_t first_promoted_mesh);
    /// In the order of the file. A tile with too many pieces keeps the largest, and says so in `skipped`.
    [[nodiscard]] Result<std::vector<CookedTile>> cook(Store& store, const ProgressCallback& progress,
                                                       std::vector<prefab::Skipped>& skipped) const;

private:
    struct Fragment {
        format::Part set;
        std::uint32_t first_promoted_mesh = 0;
    };

    [[nodiscard]] static Result<CookedTile> cook_tile(TileKey key, std::span<const Fragment> fragments, Store& store);

    std::map<TileKey, std::vector<Fragment>> tiles_;
};

}  // namespace sprawl::cook::detail
