// Gathers what the prefabs gave into sectors, and the proxies of those into further sectors.
#pragma once

#include <sprawl/cook/detail/prefab_cook.h>
#include <sprawl/cook/detail/sector_cook.h>

namespace sprawl::cook::detail {

class Sectoring {
public:
    /// `meshes` are the parts `mesh/N` so far, to which it adds those that are not to be in sectors.
    Sectoring(std::span<const format::Material> materials, std::vector<StoredMesh>& meshes, CoarseShapes& shapes,
              Store& store, const ProgressCallback& progress)
        : meshes_(meshes), context_{materials, meshes, shapes, store}, progress_(progress) {}

    /// Prefabs come in their order.
    void add(const CookedPrefab& prefab);
    /// Gives every sector, in the order of the file and with its whole `info`.
    [[nodiscard]] Result<std::vector<CookedSector>> cook(std::span<const std::string> quests);
    [[nodiscard]] std::size_t sectors_cooked() const { return sectors_cooked_; }

private:
    struct Fragment {
        format::Part nodes;
        Key key = 0;
        std::uint32_t first_promoted_mesh = 0;
        std::optional<std::uint32_t> first_evicted_mesh{};  ///< Where its own meshes went, if its sector has no room.
        std::size_t proxy_of = 0;                           ///< For a proxy, which sector of the tier before.
    };

    void add(Item item, const Fragment& fragment);
    [[nodiscard]] Result<> fit_quests(std::span<const std::span<Item>> runs, std::span<const std::string> quests);
    [[nodiscard]] Result<NodeSet> gather(std::span<const Item> run) const;
    [[nodiscard]] Key key_of_run(std::span<const Item> run) const;
    [[nodiscard]] Result<CookedSector> cook_run(std::span<const Item> run);

    std::vector<StoredMesh>& meshes_;
    SectorContext context_;
    const ProgressCallback& progress_;
    std::vector<Fragment> fragments_;
    std::vector<Item> items_;  ///< Of the tier that is next to be cooked. Each names one of `fragments_`.
    std::atomic<std::size_t> sectors_cooked_ = 0;
};

}  // namespace sprawl::cook::detail
