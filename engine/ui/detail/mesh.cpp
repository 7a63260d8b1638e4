#include <sprawl/ui/detail/mesh.h>

namespace sprawl::ui::detail {
namespace {

/// Wang's bound, from the curve's second differences.
uint pieces_for(const Curve& curve, float tolerance) {
    constexpr float kMost = 256;
    if (curve.is_straight()) return 1;
    const float bend = max(length(curve.start - 2 * curve.first_handle + curve.second_handle),
                           length(curve.first_handle - 2 * curve.second_handle + curve.end));
    const float pieces = ceil(sqrt(0.75f * bend / tolerance));
    return pieces > 1 ? uint(min(pieces, kMost)) : 1;
}

}  // namespace

void flatten(Polyline& line, const Path& path, const Path::Contour& contour, float tolerance) {
    line.assign(1, {path.points()[contour.first], true});
    for (uint index = 0; index < contour.curves && line.size() <= kMaxMeshEdges; ++index) {
        const Curve curve = path.curve(contour, index);
        const uint pieces = pieces_for(curve, tolerance);
        for (uint piece = 1; piece <= pieces; ++piece) {
            const float2 place = piece == pieces ? curve.end : curve.at(float(piece) / float(pieces));
            // A step that is all rounding has no direction.
            if (distance(place, line.back().place) > tolerance / 16) line.push_back({place, false});
        }
        line.back().is_corner = true;
    }
    if (contour.is_closed) line.back() = line.front();
}

void add_fill(Mesh& mesh, const Path& path, float scale) {
    Polyline line{mesh.get_allocator()};
    for (const Path::Contour& contour : path.contours()) {
        if (mesh.size() > kMaxMeshEdges) return;
        flatten(line, path, contour, kTolerance / scale);
        for (float2 last = line.back().place; const Vertex& vertex : line) {
            if (vertex.place != last) mesh.push_back({std::exchange(last, vertex.place), vertex.place});
        }
    }
}

}  // namespace sprawl::ui::detail
