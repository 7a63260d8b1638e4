// Merged meshes that stand in for the skyline's sectors from afar.
#pragma once

#include <sprawl/cook/detail/grid.h>
#include <sprawl/cook/detail/node_set.h>

namespace sprawl::cook::detail {

/// Adds a copy of `shape` that looks, on a plain node, as it did on this placement.
void bake(const PackedSurface& shape, const format::Placement& placement, const SkylineTier& tier,
          std::span<const format::Material> materials, PackedSurface& merged);

/// Rather more than it takes once loaded.
[[nodiscard]] std::uint64_t estimate_loaded_bytes(const PackedSurface& surface);

/// The nodes in `tier` for a sector of the tier before: one for each kind, with a mesh of its own. Surfaces of further
/// tiers are passed on with them.
[[nodiscard]] NodeSet make_proxy(std::vector<FarSurface> far, std::uint32_t tier, const Aabb& sector_bounds,
                                 std::span<const format::Material> materials);

}  // namespace sprawl::cook::detail
