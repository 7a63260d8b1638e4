#pragma once

#include <sprawl/city/detail/props/props.h>
#include <sprawl/prefab/world_source.h>

namespace sprawl::city {

/// The parcel, the glowing markers and a bare place, with their meshes on the shelf.
[[nodiscard]] std::vector<prefab::EntityTemplate> make_delivery_templates(PropShelf& shelf);

}  // namespace sprawl::city
