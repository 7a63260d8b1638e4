// The meshes of the cast. Each fails with `bad_input`, whose message gives only the cause, or with `io`.
#pragma once

#include <sprawl/cook/detail/store.h>

namespace sprawl::cook::detail {

struct StoredFigure {
    format::FigureInfo info;  ///< It has no bytes if the mesh has no triangles.
    format::Part part;        ///< In the store.

    auto fields(this auto& self) { return std::tie(self.info, self.part); }
};

[[nodiscard]] Result<StoredFigure> cook_rigid_figure(const prefab::Mesh& mesh,
                                                     std::span<const format::Material> materials, Store& store);

/// One for each of format::kBodyLevels. They are figures of their own since a pose is a copy of its whole mesh, and
/// most people are far away.
[[nodiscard]] Result<std::vector<StoredFigure>> cook_body_figures(const prefab::Body& body, const format::Rig& rig,
                                                                  std::span<const format::Material> materials,
                                                                  Store& store);

}  // namespace sprawl::cook::detail
