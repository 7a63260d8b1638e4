// The reflection tracer on the CPU. docs/shader-debugging.md steps through one of its pixels.

#include "support/shader_machines.h"

#include <sprawl/render/detail/reflections/trace_shader.h>

namespace sprawl::test {
namespace {

using namespace render::ssr;
using Tracer = DeviceTest;

// The eye is 1 m above a mirror, and 6 m from a wall. The view is 90 degrees each way.
constexpr uint2 kSize{32, 32};
constexpr uint kPixels = kSize.x * kSize.y;
constexpr float kNearPlane = 0.1f, kToWall = 6;

float2 slope_at(uint index) {
    return (render::centre_uv(int2(uint2(index % kSize.x, index / kSize.x)), kSize) * 2.0f - 1.0f) * float2(1, -1);
}

/// The wall's red and green say where on it a point is.
float3 wall_colour(float2 metres) { return {0.5f + metres / 20.0f, 1.0f}; }

std::vector<float4> trace_mirror(Machine& machine) {
    std::vector<float4> depths, normals, roughness, light;
    for (uint index = 0; index < kPixels; ++index) {
        const float2 slope = slope_at(index);
        const bool is_floor = slope.y * kToWall < -1;
        depths.emplace_back(kNearPlane / (is_floor ? -1 / slope.y : kToWall));
        normals.emplace_back(format::to_octahedron(is_floor ? float3(0, 1, 0) : float3(0, 0, 1)), 0, 0);
        roughness.emplace_back(is_floor ? 0.0f : 1.0f);
        light.emplace_back(is_floor ? float3(0.0f) : wall_colour(slope * kToWall), 0);
    }
    const float4x4 to_clip{{{1, 0, 0, 0}, {0, -1, 0, 0}, {0, 0, 0, -1}, {0, 0, kNearPlane, 0}}};
    const Projector eye{{}, {-1, 1, -1}, {2.0f / kSize.x, 0, 0}, {0, -2.0f / kSize.y, 0}};
    const Frame frame = machine.buffer(std::vector{
        Constants{to_clip, to_clip, to_clip, eye, eye, kSize, kNearPlane, kSize.y / 2.0f, 0, 1, 96, 0.45f, 100, 6}});
    const auto words = [&](uint count) { return machine.buffer(std::vector<uint>(count)); };
    const Mirrors mirrors{frame,
                          words(kNoiseSide * kNoiseSide),
                          machine.buffer(std::vector<Sample>(kPixels)),
                          {machine.image(kSize, depths)},
                          {machine.image(kSize, normals)}};
    const Ptr<DepthSpan> cells = machine.buffer(std::vector<DepthSpan>(cell_count({1, 1})));
    const Ptr<ListSize> sizes = machine.buffer(std::vector<ListSize>(2));
    const Ptr<uint> rays = words(kPixels / 2), packets = words(kPacketsABlock);

    machine.dispatch<build_depth_spans>({1, 1, 1}, {cells, mirrors.depth, kSize});
    machine.dispatch<classify_tiles>({1, 1, 1}, {frame,
                                                 {},
                                                 mirrors.samples,
                                                 machine.buffer(std::vector<TileMean>(16)),
                                                 rays,
                                                 sizes,
                                                 packets,
                                                 words(16),
                                                 mirrors.depth,
                                                 mirrors.normal,
                                                 {machine.image(kSize, roughness)},
                                                 0});
    machine.dispatch<trace_rays>({machine.read(sizes, 1)[0].count, 1, 1},
                                 {mirrors, {sizes, packets}, rays, cells, {}, {}, {machine.image(kSize, light)}});

    std::vector<float4> found;
    for (const Sample& sample : machine.read(mirrors.samples, kPixels))
        found.emplace_back(unpack_colour(sample.ray_colour), unpack_unorm2x16(sample.old_colour).x);
    return found;
}

TEST_F(Tracer, AMirrorShowsTheWallWhereGeometrySaysItShould) {
    const std::vector<float4> found = run_on_both(trace_mirror, 0.03f);
    uint hits = 0;
    for (uint index = 0; index < kPixels; ++index) {
        if (found[index].w < 0.9f) continue;
        ++hits;
        const float2 unfolded = slope_at(index) * kToWall;
        const float3 expected = wall_colour({unfolded.x, -2 - unfolded.y});
        EXPECT_LT(distance(float3(found[index].xyz) / found[index].w, expected), 0.025f) << index;
    }
    EXPECT_GT(hits, 300u);
}

}  // namespace
}  // namespace sprawl::test
