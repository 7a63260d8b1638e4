#pragma once

#include <sprawl/cook/detail/store.h>

namespace sprawl::cook::detail {

/// The parts `cast`, `figure/N` and `clip/N`, in the store. An empty cast has none.
struct StoredCast {
    std::vector<format::Part> table;
    std::vector<format::Part> figures;
    std::vector<format::Part> clips;
};

[[nodiscard]] Result<StoredCast> cook_cast(const prefab::Cast& cast, std::span<const format::Material> materials,
                                           Store& store);

}  // namespace sprawl::cook::detail
