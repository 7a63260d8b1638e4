#pragma once

#include <sprawl/editor/detail/node_index.h>
#include <sprawl/editor/detail/toml/values.h>

namespace sprawl::editor {

/// What can be placed: the `models` in the project's folder; the `prefabs` of the world, and of the files there that it
/// could include; the `types` of node with no model, each with the `keys` that it needs; and the `templates`.
/// Hidden folders and links to folders are passed over. Threads: any. It reads files.
[[nodiscard]] Json list_assets(const Project& project, const NodeIndex& index);

}  // namespace sprawl::editor
