// A layout joined with the models and the city that it names.
#pragma once

#include <sprawl/city/description.h>
#include <sprawl/import/authoring/model.h>

namespace sprawl::import::authoring {

/// What a node or a group expands to. It is worked out once for each, so nesting costs nothing until it is built.
struct Measure {
    std::uint64_t count = 0;  ///< Of mesh, light and data nodes. A node with none is passed over.
    std::uint64_t hash = 0;
    double reach = 0;    ///< No point of it is farther from the origin of the space that it is placed in.
    Range scales{1, 1};  ///< The products of the instances' scales on the ways down.
};

struct LinkedWorld {
    std::shared_ptr<const Layout> layout;
    ReadScene read_scene;
    std::vector<std::optional<Model>> models;  ///< As in the layout. Only those that are placed are read.
    std::vector<std::uint32_t> node_types;     ///< For each data type that is placed, its index in the library.
    std::vector<Measure> measures;             ///< For each node that is placed.
    std::uint32_t first_quest = 0;             ///< The city's own come before.
    city::HeightField ground;
};

/// Fills a world that has its layout, and adds the models and the types that are placed to the library.
/// Refuses a world with too many nodes.
void link(LinkedWorld& world, prefab::Library& library);

}  // namespace sprawl::import::authoring
