#pragma once

#include "support/validated_device.h"

#include <sprawl/format/material.h>
#include <sprawl/render/renderer.h>
#include <sprawl/scene/scene.h>

#include <array>
#include <vector>

namespace sprawl::test {

struct Triangle {
    std::array<float3, 3> corners;
    std::array<float2, 3> uvs{};
};
using Triangles = std::vector<Triangle>;

/// Faces the side from which `right` and `up` are right and up. uv runs from (0, 0) at the top left to (1, 1).
Triangles rectangle(float3 centre, float3 right, float3 up);
Triangles floor_at(float height, float half_side);
Triangles box(float3 centre, float3 half_size);
Triangles operator+(Triangles first, const Triangles& second);

struct Level {
    Triangles triangles;
    float error = 0;
};

struct Picture {
    uint2 size;
    uint channels;
    std::vector<float> values;

    [[nodiscard]] float at(uint x, uint y, uint channel = 0) const {
        return values[(y * size.x + x) * channels + channel];
    }
    [[nodiscard]] float3 rgb(uint x, uint y) const { return {at(x, y, 0), at(x, y, 1), at(x, y, 2)}; }
    [[nodiscard]] float middle(uint channel = 0) const { return at(size.x / 2, size.y / 2, channel); }
};

/// Small, and with no effect that blurs an analytic answer. Odd sides put a pixel's centre on the view axis.
render::Settings plain_settings(uint2 size = {65, 49});

/// A scene and a renderer for it.
class Stage {
public:
    explicit Stage(const render::Settings& settings = plain_settings(), gpu::Device& on = device());

    /// Also adds the material to the scene. Each triangle has three vertices of its own, in order.
    memory::SharedBytes make_mesh(const std::vector<Level>& levels, const format::Material& source);
    scene::InstanceId add(const std::vector<Level>& levels, const format::Material& material, scene::Instance instance);
    scene::InstanceId add(const Triangles& triangles, const format::Material& material = {},
                          const scene::Instance& instance = {});
    void look(Metres3 eye, float3 direction);

    void draw();
    Picture draw(render::Layer layer);

    /// Through the centre of a pixel, to a depth of 1 m.
    [[nodiscard]] float3 ray(uint x, uint y) const;

    scene::Scene scene;
    scene::Snapshot snapshot;
    Unique<render::Renderer> renderer;

private:
    void submit(const render::FrameOutput& output);

    uint2 size_;
    std::vector<format::Material> materials_;
};

inline WorldPosition at(double x, double y, double z) { return to_world_position({x, y, z}).value(); }

}  // namespace sprawl::test
