#include <sprawl/render/geometry/raster.h>
#include <sprawl/render/shadows/casters_shader.h>
#include <sprawl/render/shadows/shadows.h>

#include <array>
#include <cmath>
#include <utility>

namespace sprawl::render {
namespace {

struct CascadeLayout {
    uint side;
    uint count;
    std::array<float, kMaxCascades> reaches;  ///< Metres along the view, for a camera at street level.
};

/// By Quality.
constexpr std::array<CascadeLayout, 3> kLayouts{
    {{768, 3, {25, 150, 900}}, {1536, 3, {30, 180, 1200}}, {2048, 4, {20, 80, 320, 1400}}}};

/// From a height, nothing is near. Doubling in steps keeps the cascades still in between.
float reach_for_height(const scene::Camera& camera) {
    constexpr float kHeightAStep = 60.0f;
    const float height = float(camera.eye.fixed.y) / kFixedStepsPerMetre;
    return exp2(floor(log2(clamp(height / kHeightAStep, 1.0f, 8.0f))));
}

/// The offset along `axis` from the eye to the grid line nearest to `offset`. Doubles hold the far corners of the
/// world.
float snap_to_grid(WorldPosition eye, float3 axis, float offset, float spacing) {
    const Metres3 metres = to_metres(eye);
    const double along = metres.x * axis.x + metres.y * axis.y + metres.z * axis.z;
    return static_cast<float>(std::round((along + offset) / spacing) * spacing - along);
}

}  // namespace

ShadowData fit_cascades(const Settings& settings, const scene::Camera& camera, const DaylightData& daylight) {
    if (!settings.shadows || max_lane(daylight.illuminance) == 0) return {};
    const float3 to_light = daylight.to_light;
    const CascadeLayout& layout = kLayouts[std::to_underlying(settings.quality)];
    // A near plane closer than usual means a small model.
    const float smallness = min(camera.near_plane / scene::Camera{}.near_plane, 1.0f);
    const float scale = smallness * reach_for_height(camera);
    ShadowData shadows{.cascade_count = layout.count, .depth_a_metre = 1.0f / (8192.0f * scale)};

    const Quat light = scene::looking_along(-to_light);
    const float3 right = rotate(light, float3(1.0f, 0.0f, 0.0f));
    const float3 down = rotate(light, float3(0.0f, -1.0f, 0.0f));
    const float3 forward = rotate(camera.orientation, float3(0.0f, 0.0f, -1.0f));
    const float corner_slope = tan(camera.vertical_fov * 0.5f) * length(float2(settings.size)) / float(settings.size.y);
    for (uint index = 0; index < layout.count; ++index) {
        // Half way along the slice, and wide enough for most of its far end: the next cascade takes the corners.
        const float reach = layout.reaches[index] * scale;
        const float3 centre = forward * (reach * 0.5f);
        const float radius = reach * clamp(corner_slope * 0.7f, 0.6f, 2.0f);
        const float texel = 2.0f * radius / float(layout.side);
        const float x = snap_to_grid(camera.eye, right, dot(centre, right), texel);
        const float y = snap_to_grid(camera.eye, down, dot(centre, down), texel);
        const float depth = 0.5f - dot(centre, to_light) * shadows.depth_a_metre;
        const float4x4 rows{{float4(right, -x) / radius, float4(down, -y) / radius,
                             float4(to_light * shadows.depth_a_metre, depth), float4(0.0f, 0.0f, 0.0f, 1.0f)}};
        shadows.cascades[index] = {.to_clip = transpose(rows),
                                   .size = uint2(layout.side),
                                   .texel = texel,
                                   .first_pixel = index * layout.side * layout.side};
    }
    return shadows;
}

graph::Buffer<uint> add_shadows(const FrameContext& frame) {
    const ShadowData& shadows = frame.data.shadows;
    const uint side = shadows.cascades[0].size.x;
    const auto depths = frame.graph.buffer<uint>("shadow depths", max(shadows.cascade_count * side * side, 1u));
    graph::Pass clear = frame.graph.pass("shadow_cull");
    clear.fill(depths, 0);
    if (shadows.cascade_count == 0) return depths;
    const auto to_cull = ClusterListBuffers::make(frame, clear);
    const auto to_draw = ClusterListBuffers::make(frame, clear);

    graph::Pass instances = frame.graph.pass("shadow_cull");
    instances.dispatch_over<cull_casting_instances>(
        frame.data.scene.instance_slots,
        {.frame = instances.read(frame.constants), .to_cull = to_cull.to_add_to(instances)});
    graph::Pass clusters = frame.graph.pass("shadow_cull");
    clusters.dispatch_indirect<cull_casting_clusters>(
        to_cull.work, 0, {clusters.read(frame.constants), to_cull.to_take_from(clusters), to_draw.to_add_to(clusters)});
    add_shadow_raster(frame, to_draw, depths);
    return depths;
}

}  // namespace sprawl::render
