#include <sprawl/render/detail/frame_resources.h>
#include <sprawl/render/detail/shadows/caster_lists.h>
#include <sprawl/render/detail/shadows/local_casters_shader.h>

#include <array>
#include <utility>

namespace sprawl::render {
namespace {

/// By Quality.
constexpr std::array<LampLimits, 3> kLampLimits{{{8, 128, 2, 1}, {32, 192, 4, 2}, {kMaxShadowedLamps, 256, 6, 3}}};

/// What is drawn in one frame.
struct Batch {
    graph::Buffer<WorkCount> draws;
    graph::Buffer<uint> drawn_lamps;
    graph::Buffer<View> views;
};

/// From the eye, on the grid of the cover's texels.
float2 cover_corner(WorldPosition eye) {
    constexpr int kTexelSteps = int(kCoverTexel * kFixedStepsPerMetre);
    const int2 past_grid = int2(eye.fixed.x, eye.fixed.z) & (kTexelSteps - 1);
    return -float2(past_grid) / kFixedStepsPerMetre - 0.5f * kCoverTexel * float(kCoverSide);
}

View cover_view(float2 corner) {
    constexpr float kRadius = 0.5f * kCoverTexel * float(kCoverSide);
    const float2 centre = corner + kRadius;
    const float4x4 rows{{float4(1, 0, 0, -centre.x) / kRadius, float4(0, 0, 1, -centre.y) / kRadius,
                         float4(0, 1, 0, kCoverBelow) / kCoverDepth, float4(0, 0, 0, 1)}};
    return {.to_clip = transpose(rows), .size = uint2(kCoverSide), .texel = kCoverTexel};
}

void add_schedule(const FrameContext& frame, const FrameResources& resources, const Batch& batch,
                  graph::Buffer<uint64> nominees, const LampLimits& limits) {
    const auto args_in = [&](graph::Pass& pass) {
        return LampScheduleArgs{.frame = pass.read(frame.constants),
                                .importance = pass.read(resources.light.importance),
                                .lamps = pass.modify(resources.shadows.lamps),
                                .nominees = pass.modify(nominees),
                                .draws = pass.modify(batch.draws),
                                .drawn_lamps = pass.modify(batch.drawn_lamps),
                                .views = pass.modify(batch.views),
                                .limits = limits};
    };
    graph::Pass nominate = frame.graph.pass("lamp_cull");
    nominate.dispatch_over<nominate_lamps>(frame.data.scene.light_slots, args_in(nominate));
    graph::Pass schedule = frame.graph.pass("lamp_cull");
    schedule.dispatch_over<schedule_lamps>(kLampBuckets, args_in(schedule));
}

void add_casters(const FrameContext& frame, const ShadowMaps& maps, const Batch& batch, const CasterLists& lists,
                 uint lamp_count) {
    const auto args_in = [&](graph::Pass& pass, const ClusterList& to_cull, const ClusterList& to_draw) {
        return LocalCastersArgs{.frame = pass.read(frame.constants),
                                .lamps = lamp_count > 0 ? pass.modify(maps.lamps) : Ptr<ShadowedLamp>{},
                                .draws = pass.read(batch.draws),
                                .drawn_lamps = pass.read(batch.drawn_lamps),
                                .views = pass.read(batch.views),
                                .to_cull = to_cull,
                                .to_draw = to_draw,
                                .lamp_count = lamp_count,
                                .has_cover = maps.has_cover};
    };
    graph::Pass instances = frame.graph.pass("lamp_cull");
    instances.dispatch_over<cull_local_instances>(frame.data.scene.instance_slots,
                                                  args_in(instances, lists.to_cull.to_add_to(instances), {}));

    graph::Pass clusters = frame.graph.pass("lamp_cull");
    clusters.dispatch_indirect<cull_local_clusters>(
        lists.to_cull.work, 0,
        args_in(clusters, lists.to_cull.to_take_from(clusters), lists.to_draw.clusters.to_add_to(clusters)));
    const Ptr<const View> views = clusters.read(batch.views);
    const Ptr<uint> depths = clusters.modify(maps.local_depths);
    clusters.dispatch_indirect<clear_views>(batch.draws, 0, {views + kFirstLampView, depths, kCubeFaces});
    if (maps.has_cover) {
        clusters.dispatch_over<clear_views>(kClearingGroupsALamp * kClearingGroupSize, {views + kCoverView, depths, 1});
    }
    // A lamp is drawn only now and then, so its foliage is drawn at rest.
    add_depth_raster(frame, {"lamp_clusters", "lamp_tiles"}, lists.to_draw, {maps.local_depths, batch.views, false});
}

}  // namespace

Shadows ShadowMaps::read(graph::Pass& pass) const {
    Shadows shadows{};
    if (cascades.count > 0) shadows.cascades = pass.read(cascades);
    if (lamps.count > 0) {
        shadows.lamps = pass.read(lamps);
        shadows.lamp_depths = pass.read(local_depths);
    }
    return shadows;
}

RainCover ShadowMaps::read_cover(graph::Pass& pass) const {
    return has_cover ? RainCover{pass.read(local_depths), cover_corner} : RainCover{};
}

void add_local_shadows(const FrameContext& frame, FrameResources& resources) {
    graph::Graph& graph = frame.graph;
    ShadowMaps& maps = resources.shadows;
    LampLimits limits = frame.settings.shadows ? kLampLimits[std::to_underlying(frame.settings.quality)] : LampLimits{};
    maps.has_cover = frame.snapshot.environment.weather == scene::Weather::rain;
    if (limits.count == 0 && !maps.has_cover) return;
    maps.cover_corner = cover_corner(frame.camera.eye);
    const uint pixels = kCoverSide * kCoverSide + limits.count * kCubeFaces * limits.side * limits.side;
    const auto depths = graph.kept_buffer<uint>("local shadows", pixels);
    maps.local_depths = depths.resource;

    const Batch batch{graph.buffer<WorkCount>("lamp draws"), graph.buffer<uint>("drawn lamps", kMaxShadowedLamps),
                      graph.buffer<View>("local views", kFirstLampView + kMaxShadowedLamps * kCubeFaces)};
    graph::Pass clear = graph.pass("lamp_cull");
    const CasterLists lists = CasterLists::make(frame, clear, pixels);
    clear.set(batch.draws, std::array{WorkCount{}});
    clear.fill(batch.drawn_lamps, 0);
    clear.set(batch.views, std::array{cover_view(maps.cover_corner)});
    if (limits.count > 0) {
        constexpr uint kWordsALamp = sizeof(ShadowedLamp) / sizeof(uint);
        const auto lamps = graph.kept_buffer<ShadowedLamp>(
            "shadowed lamps", kMaxShadowedLamps + frame.settings.limits.lights / kWordsALamp + 1);
        const auto nominees = graph.buffer<uint64>("lamp nominees", kLampBuckets);
        maps.lamps = lamps.resource;
        clear.fill(nominees, 0);
        static_cast<void>(clear.modify(maps.lamps));  // So that the pass has the same uses in every frame.
        if (!lamps.is_valid || !depths.is_valid) clear.fill(maps.lamps, 0);
        // A cut shows every shadow at once.
        if (frame.data.number == 0) limits.draws = limits.newcomers = limits.count;
        add_schedule(frame, resources, batch, nominees, limits);
    }
    add_casters(frame, maps, batch, lists, limits.count);
}

}  // namespace sprawl::render
