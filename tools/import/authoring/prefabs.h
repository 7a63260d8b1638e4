#pragma once

#include <sprawl/import/authoring/node_keys.h>

namespace sprawl::import::authoring {

/// Tables of one kind from all of a world's files, in the order in which they were read.
using Tables = std::vector<const Value*>;

/// Fills the layout's nodes, groups and top. Every prefab is checked, whether it is placed or not.
void resolve_prefabs(const Tables& prefabs, const Tables& top_nodes, Vocabulary& vocabulary, Layout& layout);

}  // namespace sprawl::import::authoring
