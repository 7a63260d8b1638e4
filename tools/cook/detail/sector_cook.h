// The nodes that share a sector are encoded.
#pragma once

#include <sprawl/cook/detail/coarse_shapes.h>
#include <sprawl/cook/detail/grid.h>
#include <sprawl/cook/detail/node_set.h>

namespace sprawl::cook::detail {

/// Its parts are in the store.
struct CookedSector {
    format::SectorInfo info;  ///< But for its first id, and where its proxy is.
    format::Part sector;
    format::Part sources;
    std::vector<std::pair<Load, format::Part>> proxy;  ///< A NodeSet for the next tier, if it has a proxy.

    auto fields(this auto& self) { return std::tie(self.info, self.sector, self.sources, self.proxy); }
};

struct SectorContext {
    std::span<const format::Material> materials;
    const std::vector<StoredMesh>& meshes;  ///< Indexed as the parts `mesh/N` are.
    CoarseShapes& shapes;
    Store& store;
};

/// Nodes that each have a mesh of their own keep their order. Threads: any.
[[nodiscard]] Result<CookedSector> cook_sector(NodeSet nodes, Cell cell, const SectorContext& context);

}  // namespace sprawl::cook::detail
