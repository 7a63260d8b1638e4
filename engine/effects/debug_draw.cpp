#include <sprawl/effects/debug_draw.h>
#include <sprawl/trace/log.h>

#include <algorithm>
#include <array>
#include <bit>

namespace sprawl::effects {
namespace {

constexpr std::size_t kCircleEdges = 24;
constexpr std::size_t kMostEdges = 3 * kCircleEdges;

float3 signs_of(uint corner) { return float3(uint3(corner & 1, corner >> 1 & 1, corner >> 2)) * 2.0f - 1.0f; }

}  // namespace

void DebugDraw::add(std::span<const scene::DebugLine> lines) {
    const std::scoped_lock lock{mutex_};
    if (lines_.size() + lines.size() <= scene::kMaxDebugLines) {
        lines_.insert(lines_.end(), lines.begin(), lines.end());
    } else if (!std::exchange(has_warned_, true)) {
        trace::warn("a frame has more than ", scene::kMaxDebugLines, " debug lines; the rest are left out");
    }
}

void DebugDraw::add(WorldPosition origin, std::span<const Edge> edges, Pen pen) {
    StaticVector<scene::DebugLine, kMostEdges> lines;
    for (const Edge& edge : edges) {
        lines.push_back({translated(origin, edge.from), translated(origin, edge.to), pen.colour, pen.is_depth_tested});
    }
    add(lines);
}

void DebugDraw::add_hexahedron(WorldPosition origin, std::span<const float3, 8> corners, Pen pen) {
    StaticVector<Edge, 12> edges;
    for (uint corner = 0; corner < 8; ++corner) {
        for (const uint axis : {1u, 2u, 4u}) {
            if ((corner & axis) == 0) edges.push_back({corners[corner], corners[corner | axis]});
        }
    }
    add(origin, edges, pen);
}

void DebugDraw::line(WorldPosition from, WorldPosition to, Pen pen) {
    add(std::array{scene::DebugLine{from, to, pen.colour, pen.is_depth_tested}});
}

void DebugDraw::arrow(WorldPosition from, WorldPosition to, Pen pen) {
    const float3 tail = offset_between(to, from);
    const Quat turn = scene::looking_along(tail);
    StaticVector<Edge, 5> edges{{tail, {}}};
    for (uint barb = 0; barb < 4; ++barb) {
        edges.push_back({{}, rotate(turn, signs_of(barb) * float3(0.05f, 0.05f, 0.2f)) * length(tail)});
    }
    add(to, edges, pen);
}

void DebugDraw::box(WorldPosition centre, float3 half_size, Quat rotation, Pen pen) {
    std::array<float3, 8> corners;
    for (uint corner = 0; corner < 8; ++corner) corners[corner] = rotate(rotation, signs_of(corner) * half_size);
    add_hexahedron(centre, corners, pen);
}

void DebugDraw::sphere(WorldPosition centre, float radius, Pen pen) {
    const auto on_circle = [&](std::size_t step) {
        const float angle = radians(360.0f) * float(step % kCircleEdges) / kCircleEdges;
        return float3(cos(angle), sin(angle), 0.0f) * radius;
    };
    StaticVector<Edge, kMostEdges> edges;
    for (std::size_t step = 0; step < kCircleEdges; ++step) {
        const float3 from = on_circle(step), to = on_circle(step + 1);
        edges.insert(edges.end(), {Edge{from, to}, Edge{from.zxy, to.zxy}, Edge{from.yzx, to.yzx}});
    }
    add(centre, edges, pen);
}

void DebugDraw::axes(WorldPosition origin, Quat rotation, float metres, bool is_depth_tested) {
    const float3x3 turned = to_matrix(rotation);
    for (uint axis = 0; axis < 3; ++axis) {
        arrow(origin, translated(origin, turned.columns[axis] * metres),
              {0xff000000u | 0xffu << (8 * axis), is_depth_tested});
    }
}

void DebugDraw::frustum(const View& view, float metres, Pen pen) {
    const float up = tan(view.camera.vertical_fov * 0.5f);
    std::array<float3, 8> corners;
    for (uint corner = 0; corner < 8; ++corner) {
        const float3 ray = signs_of(corner & 3) * float3(up * view.aspect_ratio, up, 1.0f);
        corners[corner] = rotate(view.camera.orientation, ray * (corner < 4 ? view.camera.near_plane : metres));
    }
    add_hexahedron(view.camera.eye, corners, pen);
}

void DebugDraw::capture(scene::Effects& effects) {
    effects.lines.clear();
    {
        const std::scoped_lock lock{mutex_};
        std::swap(effects.lines, lines_);
        effects.expects_lines = has_drawn_ = has_drawn_ || !effects.lines.empty();
    }
    using Words = std::array<uint, sizeof(scene::DebugLine) / sizeof(uint)>;
    std::ranges::sort(effects.lines, {}, [](const scene::DebugLine& line) { return std::bit_cast<Words>(line); });
}

}  // namespace sprawl::effects
