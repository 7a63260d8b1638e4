// Nodes as the tree and the property panel show them.
#pragma once

#include <sprawl/editor/detail/node_index.h>
#include <sprawl/editor/detail/toml/values.h>

namespace sprawl::editor {

/// Its `path`, `name`, `type`, `prefab`, `enabled`, `belongs_to`, how many `children` it has, and whether it is
/// `overridden`.
[[nodiscard]] Json describe_row(const NodeIndex& index, const FoundNode& node);

/// The `total` of the children whose names hold `filter`, in any letter case, and the `rows` of the first `limit`.
[[nodiscard]] Json list_children(const NodeIndex& index, const FoundNode& parent, std::string_view filter,
                                 std::size_t limit);

/// Every key that the node may have: its `name`, `category`, `form`, `choices`, `default` and `value`, and whether the
/// node's `own` table gives it. The properties of an entity's components are `in_data`.
[[nodiscard]] Json list_keys(const Project& project, const NodeIndex& index, const FoundNode& node);

}  // namespace sprawl::editor
