// The people, cars and door that every city carries.
#pragma once

#include <sprawl/city/detail/cast/skeleton.h>
#include <sprawl/city/style.h>

namespace sprawl::city {

[[nodiscard]] prefab::Cast make_cast(const Style& style);

/// From a stroll to a sprint. In each, the left foot is in the middle of its stance at the same share of the clip.
[[nodiscard]] std::vector<prefab::Clip> make_gaits(Build build);
/// All the other clips.
[[nodiscard]] std::vector<prefab::Clip> make_moves(Build build);
[[nodiscard]] std::vector<prefab::Car> make_moving_cars(const Style& style);

}  // namespace sprawl::city
