#pragma once

#include <sprawl/effects/step.h>
#include <sprawl/scene/effects.h>

#include <mutex>
#include <span>

namespace sprawl::effects {

struct Pen {
    std::uint32_t colour = 0xffffffff;  ///< sRGB with red in the low byte, and alpha.
    bool is_depth_tested = true;
};

/// Lines and shapes for the next frame alone. A shape that would pass scene::kMaxDebugLines is left out, with one
/// warning. Threads: any jobs, at any time.
class DebugDraw {
public:
    DebugDraw() { lines_.reserve(scene::kMaxDebugLines); }

    void line(WorldPosition from, WorldPosition to, Pen pen = {});
    void arrow(WorldPosition from, WorldPosition to, Pen pen = {});
    void box(WorldPosition centre, float3 half_size, Quat rotation = {}, Pen pen = {});
    /// Three circles.
    void sphere(WorldPosition centre, float radius, Pen pen = {});
    /// X in red, Y in green and Z in blue.
    void axes(WorldPosition origin, Quat rotation = {}, float metres = 1, bool is_depth_tested = true);
    /// From the near plane to `metres` deep.
    void frustum(const View& view, float metres, Pen pen = {});

    /// Hands over the lines, in an order that does not depend on which job came first.
    void capture(scene::Effects& effects);

private:
    /// From some origin.
    struct Edge {
        float3 from;
        float3 to;
    };

    void add(std::span<const scene::DebugLine> lines);
    void add(WorldPosition origin, std::span<const Edge> edges, Pen pen);
    /// Corner 1 is along X from corner 0, 2 along Y and 4 along Z.
    void add_hexahedron(WorldPosition origin, std::span<const float3, 8> corners, Pen pen);

    std::mutex mutex_;
    Vector<scene::DebugLine> lines_{memory::pools::rendering};
    bool has_drawn_ = false;
    bool has_warned_ = false;
};

}  // namespace sprawl::effects
