// The second stage: the nodes that share a sector are encoded.
#pragma once

#include <sprawl/cook/detail/node_set.h>

namespace sprawl::cook::detail {

struct CookedSector {
    format::SectorInfo info;  ///< But for its first id.
    format::PackedPart sector;
    format::PackedPart sources;
};

/// Threads: any.
[[nodiscard]] Result<CookedSector> cook_sector(NodeSet nodes, std::uint32_t level,
                                               std::span<const format::LibraryMeshInfo> library);

}  // namespace sprawl::cook::detail
