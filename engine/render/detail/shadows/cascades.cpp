#include <sprawl/render/detail/frame_resources.h>
#include <sprawl/render/detail/shadows/caster_lists.h>
#include <sprawl/render/detail/shadows/receivers_shader.h>

#include <array>
#include <cmath>
#include <utility>

namespace sprawl::render {
namespace {

struct CascadeLayout {
    uint side;  ///< Whole top cells of a depth pyramid.
    uint count;
    std::array<float, kMaxCascades> reaches;  ///< Metres along the view, for a camera at street level.
};

/// By Quality.
constexpr std::array<CascadeLayout, 3> kLayouts{
    {{768, 3, {25, 150, 900}}, {1280, 3, {30, 180, 1200}}, {1536, 4, {20, 80, 320, 1400}}}};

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

/// `floors` has no elements for the large casters.
void add_casters(const FrameContext& frame, const ShadowMaps& maps, const CasterLists& lists,
                 graph::Buffer<DepthRange> floors, const RasterPassNames& names) {
    const auto floors_in = [&](graph::Pass& pass) {
        return floors.count > 0 ? pass.read(floors) : Ptr<const DepthRange>{};
    };
    graph::Pass instances = frame.graph.pass("shadow_cull");
    instances.dispatch_over<cull_casting_instances>(
        frame.data.scene.instance_slots,
        {instances.read(frame.constants), floors_in(instances), lists.to_cull.to_add_to(instances), {}});
    graph::Pass clusters = frame.graph.pass("shadow_cull");
    clusters.dispatch_indirect<cull_casting_clusters>(
        lists.to_cull.work, 0,
        {clusters.read(frame.constants), floors_in(clusters), lists.to_cull.to_take_from(clusters),
         lists.to_draw.clusters.to_add_to(clusters)});
    add_depth_raster(frame, names, lists.to_draw, {maps.cascades, maps.cascade_views, true});
}

}  // namespace

ShadowData fit_cascades(const Settings& settings, const scene::Camera& camera, const DaylightData& daylight) {
    if (!settings.shadows || max_lane(daylight.illuminance) == 0) return {};
    const float3 to_light = daylight.to_light;
    const CascadeLayout& layout = kLayouts[std::to_underlying(settings.quality)];
    // A near plane closer than usual means a small model.
    const float smallness = min(camera.near_plane / scene::Camera{}.near_plane, 1.0f);
    const float scale = smallness * reach_for_height(camera);
    ShadowData shadows{
        .cascade_count = layout.count, .depth_a_metre = 1.0f / (8192.0f * scale), .large_radius = 10.0f * smallness};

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

void add_large_casters(const FrameContext& frame, FrameResources& resources) {
    const ShadowData& data = frame.data.shadows;
    if (data.cascade_count == 0) return;
    const uint2 size = cascade_stack_size(data.cascades[0], data.cascade_count);
    ShadowMaps& maps = resources.shadows;
    maps.cascades = frame.graph.buffer<uint>("cascades", size.x * size.y);
    maps.cascade_views = frame.graph.buffer<View>("cascade views", kMaxCascades);
    graph::Pass clear = frame.graph.pass("shadow_cull");
    clear.fill(maps.cascades, 0);
    clear.set(maps.cascade_views, std::span{data.cascades});
    add_casters(frame, maps, CasterLists::make(frame, clear, maps.cascades.count), {},
                {"shadow_clusters", "shadow_tiles"});
}

void add_small_casters(const FrameContext& frame, FrameResources& resources) {
    const ShadowData& data = frame.data.shadows;
    // With rays, the cascades serve only fog, glass and what is far off.
    if (data.cascade_count == 0 || frame.settings.ray_tracing) return;
    graph::Graph& graph = frame.graph;
    const ShadowMaps& maps = resources.shadows;
    const uint2 size = cascade_stack_size(data.cascades[0], data.cascade_count);
    const auto receivers = graph.buffer<Receivers>("receivers", maps.cascades.count >> (2 * kReceiverTileShift));
    const auto floors = graph.buffer<DepthRange>("caster floors", pyramid_layout(size).cell_count());
    graph::Pass clear = graph.pass("shadow_receivers");
    clear.fill(receivers, 0);
    const CasterLists lists = CasterLists::make(frame, clear, maps.cascades.count);

    graph::Pass mark = graph.pass("shadow_receivers");
    mark.dispatch_over<mark_receivers>(frame.size(), {mark.read(frame.constants), mark.modify(receivers),
                                                      mark.read(resources.surfaces.gbuffer.depth)});
    graph::Pass find = graph.pass("shadow_receivers");
    find.dispatch_over<find_floors>(pyramid_layout(size).size(0), {find.read(frame.constants), find.read(receivers),
                                                                   find.read(maps.cascades), find.write(floors)});
    add_pyramid_top(frame, "shadow_receivers", floors, size);
    add_casters(frame, maps, lists, floors, {"shadow_small_clusters", "shadow_small_tiles"});
}

}  // namespace sprawl::render
