// The renderer's own shaders, run on the CPU with every access checked, beside Vulkan and beside a known answer.

#include "brdf_shader.h"
#include "support/shader_machines.h"

#include <sprawl/game/hologram_shader.h>
#include <sprawl/render/detail/common/camera_data.h>
#include <sprawl/render/detail/geometry/cull_shader.h>
#include <sprawl/render/detail/post/taa_shader.h>

#include <random>

namespace sprawl::test {
namespace {

using namespace render;
using CpuShaders = DeviceTest;

/// Appendix B of the glTF specification, times the cosine of the light.
double gltf_highlight(const BrdfCase& given, int channel) {
    const double a2 = std::pow(given.surface.roughness, 4), light = given.to_light.y, eye = given.to_eye.y;
    const float3 halfway = normalize(given.to_eye + given.to_light);
    const double facets = a2 / (std::numbers::pi * std::pow(halfway.y * halfway.y * (a2 - 1) + 1, 2));
    const double visible =
        0.5 / (light * std::sqrt(a2 + (1 - a2) * eye * eye) + eye * std::sqrt(a2 + (1 - a2) * light * light));
    const double head_on = std::lerp(0.04, double{given.surface.albedo[channel]}, double{given.surface.metallic});
    return (head_on + (1 - head_on) * std::pow(1 - dot(halfway, given.to_eye), 5)) * facets * visible * light;
}

TEST_F(CpuShaders, TheBrdfIsThatOfGltf) {
    std::mt19937 random{1};
    const auto from = [&](float low) { return std::uniform_real_distribution{low, 1.0f}(random); };
    const auto upwards = [&] { return normalize(float3{from(-1), from(0.1f), from(-1)}); };
    std::vector<BrdfCase> cases;
    while (cases.size() < 256) {
        cases.push_back({{.albedo = {from(0.1f), from(0.1f), from(0.1f)},
                          .normal = {0, 1, 0},
                          .roughness = from(0.2f),
                          .metallic = from(0)},
                         upwards(),
                         upwards()});
    }
    const std::vector<float3> highlights = run_on_both(
        [&](Machine& machine) {
            const BrdfArgs args{machine.buffer(cases), machine.buffer(std::vector<float3>(cases.size()))};
            machine.dispatch<evaluate_brdf>({4, 1, 1}, args);
            return machine.read(args.highlights, cases.size());
        },
        1e-3f);
    for (const auto [given, found] : std::views::zip(cases, highlights)) {
        for (int channel = 0; channel < 3; ++channel)
            EXPECT_NEAR(found[channel] / gltf_highlight(given, channel), 1, 1e-3);
    }
}

TEST_F(CpuShaders, CullingKeepsWhatIsInViewAndNotBehindAWall) {
    constexpr uint2 kScreen{64, 64};
    // The camera is at the origin and looks along -Z. A wall 20 m away fills the picture.
    const std::vector<Metres3> places{{0, 0, -10}, {0, 0, 10}, {30, 0, -10}, {0, 0, -40}, {6, 0, -10}, {0, -30, -10}};
    const scene::Camera camera;
    const float wall = camera.near_plane / 20;
    const std::vector<uint> listed = run_on_both([&](Machine& machine) {
        format::MeshHeader cube{.half_size = float3(0.5f), .level_count = 1};
        cube.levels[0].cluster_count = 1;
        const Ptr<const format::MeshHeader> mesh = machine.buffer(std::vector{cube});
        std::vector<InstanceData> instances;
        for (const Metres3 place : places)
            instances.push_back({.mesh = mesh, .position = *to_world_position(place), .scale = float3(1.0f)});
        const FramePtr frame = machine.buffer(std::vector{
            FrameData{.scene = {.instances = machine.buffer(instances), .instance_slots = uint(places.size())},
                      .camera = make_camera_data(camera, camera, kScreen, {})}});
        const Ptr<Selection> selections = machine.buffer(std::vector<Selection>(places.size()));
        machine.dispatch<select_instances>({1, 1, 1}, {frame, selections, machine.buffer(std::vector<uint>(1)), 0});

        const ClusterList list{machine.buffer(std::vector{WorkCount{.capacity = 8}}),
                               machine.buffer(std::vector<ClusterRef>(8))};
        const Occluders occluders{
            machine.buffer(std::vector<DepthRange>(pyramid_layout(kScreen).cell_count(), {wall, wall})), 0};
        machine.dispatch<cull_instances>({1, 1, 1},
                                         {frame, occluders, selections, machine.buffer(std::vector<uint>(1)), list});
        std::vector<uint> slots;
        for (const ClusterRef& each : machine.read(list.items, machine.read(list.work, 1)[0].count))
            slots.push_back(each.instance);
        std::ranges::sort(slots);
        return slots;
    });
    EXPECT_EQ(listed, (std::vector<uint>{0, 4}));
}

TEST_F(CpuShaders, TaaAveragesAStillPictureAndDropsAHistoryThatHasNoMatch) {
    constexpr uint2 kSize{8, 8};
    const auto blend = [&](uint is_still) {
        return run_on_both(
                   [&](Machine& machine) {
                       const auto even = [&](float value) {
                           return machine.image(kSize, std::vector(kSize.x * kSize.y, float4(value)));
                       };
                       const FramePtr frame = machine.buffer(std::vector{FrameData{
                           .camera = make_camera_data({}, {}, kSize, {}), .number = 3, .is_still = is_still}});
                       const TaaArgs args{
                           .frame = frame,
                           .radiance = {even(1)},
                           .depth = {even(0)},
                           .motion = {even(0)},
                           .history = {even(0.25f)},
                           .past = {machine.image(kSize, std::vector(kSize.x * kSize.y, float4(3, 0, 0, 0)))},
                           .has_history = 1,
                           .next_history = {even(0)},
                           .next_past = {even(0)},
                           .resolved = {even(0)},
                           .size = kSize};
                       machine.dispatch<blend_history>({1, 1, 1}, args);
                       return machine.read_image(args.resolved.index);
                   },
                   5e-3f)[27]
            .x;
    };
    // Light is averaged as x / (1 + x): three samples of 0.2 and one of 0.5.
    EXPECT_NEAR(blend(1), 0.275f / (1 - 0.275f), 1e-4f);
    EXPECT_NEAR(blend(0), 1, 0.03f);
}

/// The light of a line across the upper part of a board.
std::vector<float3> hologram_row(float2 metres, uint seed, float3 to_eye) {
    const FrameData frame{};
    std::vector<float3> row;
    for (int index = 0; index < 64; ++index) {
        const SurfacePoint point{.face_normal = {0, 0, 1},
                                 .to_eye = normalize(to_eye),
                                 .uv = {(float(index) + 0.5f) / 64, 0.75f},
                                 .uv_dx = {1.0f / 64, 0},
                                 .u_step = {metres.x, 0, 0},
                                 .v_step = {0, metres.y, 0},
                                 .seed = seed};
        Surface surface{};
        game::HologramAdvert::paint({Ptr{&frame}, {}, point}, surface);
        row.push_back(surface.emission);
    }
    return row;
}

TEST(Hologram, TakesSomeUprightBoardsAndShiftsWithTheEye) {
    const std::vector<float3> dark(64);
    uint shown = 0;
    for (uint seed = 0; seed < 64; ++seed) {
        EXPECT_EQ(hologram_row({16, 8}, seed, {0, 0, 1}), dark);
        const std::vector<float3> ahead = hologram_row({8, 16}, seed, {0, 0, 1});
        if (ahead == dark) continue;
        ++shown;
        EXPECT_NE(hologram_row({8, 16}, seed, {1, 0, 1}), ahead);
        EXPECT_TRUE(std::ranges::all_of(ahead, [](float3 light) { return min_lane(light) >= 0; }));
    }
    EXPECT_NEAR(shown, 32, 12);
}

}  // namespace
}  // namespace sprawl::test
