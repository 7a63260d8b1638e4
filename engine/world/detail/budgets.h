#pragma once

#include <sprawl/memory/pool.h>

#include <algorithm>
#include <limits>

namespace sprawl::world::detail {

/// `share` of the tightest budget of the pool and its ancestors.
inline std::size_t share_of_budget(const memory::Pool& pool, double share) {
    std::size_t budget = std::numeric_limits<std::size_t>::max() / 2;
    for (const memory::Pool* level = &pool; level != nullptr; level = level->parent()) {
        if (level->budget() != memory::kNoBudget) budget = std::min(budget, level->budget());
    }
    return static_cast<std::size_t>(static_cast<double>(budget) * share);
}

}  // namespace sprawl::world::detail
