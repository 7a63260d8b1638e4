#pragma once

#include <sprawl/city/description.h>
#include <sprawl/city/style.h>
#include <sprawl/prefab/world_source.h>

#include <memory>

namespace sprawl::city {

/// Makes a world of a description. Its prefabs are square tiles, and last the backdrop, each meshed when asked for.
/// Never fails: an object that cannot be repaired is left out, and listed as skipped by the facts or by its tile.
/// Threads: any. The result owns the description.
[[nodiscard]] std::unique_ptr<prefab::WorldSource> build_city(Description description, Style style);

}  // namespace sprawl::city
