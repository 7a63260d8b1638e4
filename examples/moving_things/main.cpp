// Two posts: one slides to the left, and one is bent to the right by a joint. It prints which way each pixel moves.
#include <sprawl/format/geometry.h>
#include <sprawl/jobs/scheduler.h>
#include <sprawl/render/renderer.h>
#include <sprawl/scene/scene.h>

#include <cstdio>
#include <cstring>

using namespace sprawl;

constexpr uint2 kSize{40u, 16u};
constexpr uint kRings = 9;

/// A strip 1 m wide and 4 m high, in one cluster. A game would load its meshes from a world file.
memory::SharedBytes make_post() {
    format::MeshHeader header{.level_count = 1,
                              .cluster_count = 1,
                              .vertex_count = 2 * kRings,
                              .triangle_count = 2 * kRings - 2,
                              .levels = {{0, 1, 0}}};
    format::lay_out(header);
    const auto bytes = memory::SharedBytes::allocate(memory::pools::rendering, format::mesh_bytes(header));
    std::memcpy(bytes.data(), &header, sizeof header);
    const format::MutableMeshView mesh{bytes.span()};
    mesh.clusters[0] = {.triangle_count = header.triangle_count, .flags = format::kClusterDoubleSided};
    for (uint vertex = 0; vertex < header.vertex_count; ++vertex) {
        mesh.positions[vertex] = {float(vertex % 2) - 0.5f, 0.5f * floor(float(vertex) / 2), 0};
        mesh.attributes[vertex] = {format::pack_normal({0, 0, 1}), 0xffffffff, {}};
        if (vertex >= 2) mesh.triangles[vertex - 2] = format::pack_triangle(vertex - uint3(2, 1, 0), 0);
    }
    format::fit_boxes(mesh);
    return bytes;
}

/// The foot follows joint 0, and the top joint 1.
std::array<scene::VertexWeights, 2 * kRings> make_weights() {
    std::array<scene::VertexWeights, 2 * kRings> weights{};
    for (uint vertex = 0; vertex < weights.size(); ++vertex) {
        const float top = saturate((floor(float(vertex) / 2) - 3) / 3);
        weights[vertex] = scene::pack_weights({0u, 1u, 0u, 0u}, {1 - top, top, 0.0f, 0.0f});
    }
    return weights;
}

/// Joint 1 turns clockwise about the middle of the post.
std::array<float4x4, 2> joints_at(float angle) {
    const float3 hinge{0, 2, 0};
    const float3x3 turn = to_matrix(Quat::from_axis_angle({0, 0, -1}, angle));
    return {float4x4::identity(), float4x4{{float4(turn.columns[0], 0.0f), float4(turn.columns[1], 0.0f),
                                            float4(turn.columns[2], 0.0f), float4(hinge - turn * hinge, 1.0f)}}};
}

WorldPosition place_at(double x) { return to_world_position({x, -2, -4}).value(); }

Result<> run() {
    jobs::Scheduler scheduler{2};
    const Unique<gpu::Device> device = SPRAWL_TRY(gpu::Device::create());
    const Unique<render::Renderer> renderer =
        SPRAWL_TRY(render::Renderer::create(*device, {.size = kSize, .quality = render::Quality::low}));

    scene::Scene scene;
    scene.set_materials(std::array{format::Material{.flags = format::kMaterialDoubleSided}});
    scene::Instance slider{.geometry = scene.add_geometry(make_post()).value(), .position = place_at(-1)};
    const scene::InstanceId slider_id = scene.add_instance(slider).value();
    const scene::GeometryId skin = SPRAWL_TRY(scene.add_skin(make_post(), make_weights(), 2));
    const scene::GeometryId pose = scene.add_pose(skin, joints_at(0)).value();
    if (!scene.add_instance({.geometry = pose, .position = place_at(1.1)}))
        return fail(ErrorCode::full, "the scene is full");

    scene::Snapshot snapshot;
    for (int step = 1; step <= 4; ++step) {
        slider.position = place_at(-1 - 0.5 * step);
        scene.move_instance(slider_id, slider);
        scene.set_pose(pose, joints_at(0.2f * float(step)));
        scene.capture(snapshot);
        SPRAWL_TRY(renderer->draw(snapshot, {.layers = std::array{render::Layer::depth, render::Layer::motion}}));
        scheduler.run_until(renderer->idle());
        SPRAWL_TRY(renderer->status());
    }

    const std::span<const float> depth = renderer->read(render::Layer::depth).values;
    const std::span<const float> motion = renderer->read(render::Layer::motion).values;
    for (uint pixel = 0; pixel < depth.size(); ++pixel) {
        const float rightwards = motion[2 * pixel];
        const char way = abs(rightwards) < 0.1f ? '|' : rightwards < 0 ? '<' : '>';
        std::printf("%c%s", depth[pixel] > 10 ? '.' : way, (pixel + 1) % kSize.x == 0 ? "\n" : "");
    }
    return {};
}

int main() {
    const Result<> result = run();
    if (!result) std::fprintf(stderr, "%s\n", result.error().message.c_str());
    return result ? 0 : 1;
}
