#pragma once

#include <sprawl/city/description.h>

namespace sprawl::city {

/// Such as "Alder Lane". Streets of one class and seed share a name, as do a few others in a large city.
[[nodiscard]] std::string street_name(RoadClass road_class, std::uint64_t seed);

}  // namespace sprawl::city
