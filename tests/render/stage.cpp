#include "stage.h"

#include <sprawl/format/geometry.h>

namespace sprawl::test {

memory::SharedBytes Stage::make_mesh(const std::vector<Level>& levels, const format::Material& source) {
    const auto material = uint(materials_.size());
    const uint flags = format::cluster_flags(source);
    materials_.push_back(source);
    scene.set_materials(materials_);

    format::MeshHeader header{};
    for (const Level& level : levels) {
        const auto triangles = uint(level.triangles.size());
        const uint clusters = (triangles + format::kMaxClusterTriangles - 1) / format::kMaxClusterTriangles;
        header.levels[header.level_count++] = {header.cluster_count, clusters, level.error};
        header.cluster_count += clusters;
        header.triangle_count += triangles;
    }
    header.vertex_count = 3 * header.triangle_count;
    format::lay_out(header);
    const auto bytes = memory::SharedBytes::allocate(memory::pools::rendering, format::mesh_bytes(header));
    std::memcpy(bytes.data(), &header, sizeof header);

    const format::MutableMeshView mesh{bytes.span()};
    uint next = 0;
    uint cluster_count = 0;
    for (const Level& level : levels) {
        for (uint index = 0; index < level.triangles.size(); ++index, ++next) {
            const uint within = index % format::kMaxClusterTriangles;
            if (within == 0) mesh.clusters[cluster_count++] = {{}, {}, 3 * next, next, 0, material, flags};
            ++mesh.clusters[cluster_count - 1].triangle_count;
            mesh.triangles[next] = format::pack_triangle(uint3(0, 1, 2) + 3 * within, 0);
            const auto& [corners, uvs] = level.triangles[index];
            const uint normal = format::pack_normal(cross(corners[1] - corners[0], corners[2] - corners[0]));
            for (uint corner = 0; corner < 3; ++corner) {
                mesh.positions[3 * next + corner] = corners[corner];
                mesh.attributes[3 * next + corner] = {normal, 0xffffffff, uvs[corner]};
            }
        }
    }
    format::fit_boxes(mesh);
    return bytes;
}

Triangles rectangle(float3 centre, float3 right, float3 up) {
    return {{{centre - right - up, centre + right - up, centre + right + up}, {{{0, 1}, {1, 1}, {1, 0}}}},
            {{centre - right - up, centre + right + up, centre - right + up}, {{{0, 1}, {1, 0}, {0, 0}}}}};
}

Triangles floor_at(float height, float half_side) {
    return rectangle({0, height, 0}, {half_side, 0, 0}, {0, 0, -half_side});
}

Triangles box(float3 centre, float3 half_size) {
    const std::array axes{float3(half_size.x, 0, 0), float3(0, half_size.y, 0), float3(0, 0, half_size.z)};
    Triangles faces;
    for (uint axis = 0; axis < 3; ++axis) {
        const float3 right = axes[(axis + 1) % 3];
        const float3 up = axes[(axis + 2) % 3];
        faces = faces + rectangle(centre + axes[axis], right, up) + rectangle(centre - axes[axis], up, right);
    }
    return faces;
}

Triangles operator+(Triangles first, const Triangles& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

render::Settings plain_settings(uint2 size) {
    return {.size = size,
            .quality = render::Quality::low,
            .reflections = render::Reflections::off,
            .shadows = false,
            .ambient_occlusion = false,
            .fog = false,
            .taa = false,
            .bloom = false,
            .limits = {.geometries = 512, .instances = 4096, .lights = 4096}};
}

Stage::Stage(const render::Settings& settings, gpu::Device& on)
    : scene{settings.limits}, renderer{must(render::Renderer::create(on, settings))}, size_{settings.size} {}

scene::InstanceId Stage::add(const std::vector<Level>& levels, const format::Material& material,
                             scene::Instance instance) {
    instance.geometry = scene.add_geometry(make_mesh(levels, material)).value();
    return scene.add_instance(instance).value();
}

scene::InstanceId Stage::add(const Triangles& triangles, const format::Material& material,
                             const scene::Instance& instance) {
    return add(std::vector{Level{triangles}}, material, instance);
}

void Stage::look(Metres3 eye, float3 direction) {
    snapshot.camera.eye = to_world_position(eye).value();
    snapshot.camera.orientation = scene::looking_along(direction);
}

void Stage::submit(const render::FrameOutput& output) {
    wait_for(renderer->ready());
    scene.capture(snapshot);
    must(renderer->draw(snapshot, output));
    snapshot.is_cut = false;
}

void Stage::draw() { submit({}); }

Picture Stage::draw(render::Layer layer) {
    submit({.layers = std::span{&layer, 1}});
    wait_for(renderer->idle());
    const render::LayerPixels pixels = renderer->read(layer);
    return {pixels.size, pixels.channels, {pixels.values.begin(), pixels.values.end()}};
}

float3 Stage::ray(uint x, uint y) const {
    const float half_height = tan(snapshot.camera.vertical_fov / 2);
    const float2 from_centre = (float2(uint2(x, y)) + 0.5f - float2(size_) / 2) * (2 * half_height / float(size_.y));
    return rotate(snapshot.camera.orientation, float3(from_centre.x, -from_centre.y, -1));
}

}  // namespace sprawl::test
