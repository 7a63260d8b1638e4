// Templates of entities: `[template.NAME]`.
#pragma once

#include <sprawl/import/authoring/linked_world.h>
#include <sprawl/import/authoring/node_keys.h>

namespace sprawl::import::authoring {

/// The engine's components are checked against their descriptions. A game's are checked when it opens the world.
[[nodiscard]] TemplatePlan read_template(const Value& table, Vocabulary& vocabulary);

/// Also reads the models that no node has placed.
void add_templates(LinkedWorld& world, prefab::Library& library);

}  // namespace sprawl::import::authoring
