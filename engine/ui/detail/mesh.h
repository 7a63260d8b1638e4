// A mesh is the straight edges round what a shape covers, in the shape's own coordinates.
#pragma once

#include <sprawl/ui/content.h>
#include <sprawl/ui/detail/tile_format.h>

namespace sprawl::ui::detail {

using Mesh = Vector<Edge>;

/// A mesh stops growing soon after this, and is then of no use.
constexpr std::size_t kMaxMeshEdges = 1 << 20;
/// How far an edge may stray from its curve, in pixels.
constexpr float kTolerance = 0.025f;

struct Vertex {
    float2 place;
    bool is_corner;  ///< Otherwise it lies inside a curve.
};
/// No two neighbours are equal.
using Polyline = Vector<Vertex>;

/// Replaces `line`. A closed one ends where it starts.
void flatten(Polyline& line, const Path& path, const Path::Contour& contour, float tolerance);

/// `scale` is pixels for each of the path's units. Temporary memory comes from the mesh's source.
void add_fill(Mesh& mesh, const Path& path, float scale);
void add_stroke(Mesh& mesh, const Path& path, const Stroke& pen, float scale);

/// Of content that has a path.
inline void add_mesh(Mesh& mesh, const Content& content, float scale) {
    content.stroke ? add_stroke(mesh, *content.path, *content.stroke, scale) : add_fill(mesh, *content.path, scale);
}

}  // namespace sprawl::ui::detail
