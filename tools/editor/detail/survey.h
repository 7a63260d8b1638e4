// Where a world's nodes are, and how large.
#pragma once

#include <sprawl/editor/detail/node_index.h>
#include <sprawl/editor/detail/toml/values.h>
#include <sprawl/import/authoring/frame.h>

namespace sprawl::editor {

/// What only a cook finds out.
struct Survey {
    Survey() = default;
    explicit Survey(const authoring::LinkedWorld& world);

    authoring::LinkedWorld ground;  ///< It has nothing else.
    std::map<fs::path, Aabb> models;
};

/// Its `origin` and `axes` in the world, the `parent_axes` that its position counts along, and the `box` round it along
/// its own axes, which is null while it has no size.
[[nodiscard]] Json describe_place(const NodeIndex& index, const Survey& survey, const FoundNode& node);

/// The lights and data nodes round a point, nearest first, since a picture does not show them. Each is as
/// describe_place() gives it, with its `path` and `type`.
[[nodiscard]] Json list_markers(const NodeIndex& index, const Survey& survey, import::double3 near, double radius,
                                std::size_t limit);

}  // namespace sprawl::editor
