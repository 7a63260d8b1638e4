#pragma once

#include <sprawl/import/authoring/layout.h>

namespace sprawl::import::authoring {

struct IncludedCity {
    std::unique_ptr<prefab::WorldSource> source;  ///< Null in a world with no city.
    city::HeightField ground;
    std::uint64_t hash = 0;  ///< Of its settings, and of the bytes of its map and its style.
};

[[nodiscard]] IncludedCity include_city(const CityPlan& plan, unsigned workers);

}  // namespace sprawl::import::authoring
