// Culling for the camera, in two phases. The early one draws what the previous frame's depth does not hide; the late
// one tests the rest against the depth that the early one drew.
//
// Each cluster of an instance in view gets a number, by a prefix sum in slot order. Pixels hold that number, so a tie
// in depth goes the same way however the threads ran and whichever phase drew it.
#pragma once

#include <sprawl/render/detail/geometry/blended_buffer.h>
#include <sprawl/render/detail/geometry/culling.h>
#include <sprawl/render/detail/geometry/dither.h>
#include <sprawl/render/detail/geometry/scan_shader.h>
#include <sprawl/render/detail/geometry/work_list.h>

namespace sprawl::render {

constexpr uint kMaxNumberedClusters = 1u << 21;
static_assert(kMaxNumberedClusters <= 1u << kDitherShift);

/// What the camera draws of an instance.
struct Selection {
    /// From the top: the cluster count in 23, the dither's lots that the level gives up in 4, whether the next level
    /// takes them in 1, whether it is listed already in 1, and the level in 3.
    uint bits;

    uint cluster_count() const { return bits >> 9; }
    uint faded_lots() const { return (bits >> 5) % kDitherLots; }
    bool has_next_level() const { return (bits & 16u) != 0u; }
    bool is_listed() const { return (bits & 8u) != 0u; }
    uint level() const { return bits & 7u; }
};

inline uint to_lots(float share) { return uint(saturate(share) * float(kDitherLots)); }

/// The lots that an instance gives up as it nears the distance at which the streamer takes it away.
inline uint lots_lost_to_distance(FramePtr frame, Ptr<const InstanceData> instance, const Bounds& bounds) {
    constexpr float kFadeShare = 0.15f;
    const float limit = float(instance->extras >> kFadeDistanceShift) * frame->scene.fade_scale;
    if (limit == 0.0f) return 0u;
    const float metres = length(bounds.middle()) - bounds.radius();
    return to_lots(1.0f - (limit - metres) / (limit * kFadeShare));
}

inline Selection select_level(FramePtr frame, Ptr<const InstanceData> instance, const Bounds& bounds, bool dithers) {
    const Ptr<const format::MeshHeader> mesh = instance->mesh;
    const float allowed_error = pixel_size_at(frame, instance, bounds.placement);
    const uint level = choose_level(instance, allowed_error);
    uint count = mesh->levels[level].cluster_count;
    uint lots = dithers ? lots_lost_to_distance(frame, instance, bounds) : 0u;
    if (lots == kDitherLots) return {0u};
    uint has_next_level = 0;
    if (dithers && lots == 0u && level + 1u < mesh->level_count) {
        const format::MeshLevel next = mesh->levels[level + 1u];
        const float nearness = allowed_error / (next.error * max_lane(abs(instance->scale)));
        lots = min(to_lots((nearness - kLevelFadeStart) / (1.0f - kLevelFadeStart)), kDitherLots - 1u);
        has_next_level = min(lots, 1u);
        count += has_next_level * next.cluster_count;
    }
    return {(count << 9) | (lots << 5) | (has_next_level << 4) | level};
}

struct SelectArgs {
    FramePtr frame;
    Ptr<Selection> selections;
    Ptr<uint> block_totals;
    uint dithers;
};

SL_COMPUTE(128, 1, 1) inline void select_instances(const SelectArgs& args) {
    const uint slot = thread_id().x;
    if (slot >= args.frame->scene.instance_slots) return;
    const Ptr<const InstanceData> instance = args.frame->scene.instances + slot;
    Selection selection{0u};
    if (!instance->mesh.is_null()) {
        const Bounds bounds = bounds_of(args.frame, instance);
        if (!screen_rect_in(args.frame->camera.view, bounds).is_empty()) {
            selection = select_level(args.frame, instance, bounds, args.dithers != 0u);
            atomic_add(args.block_totals[slot / kSlotsABlock], selection.cluster_count());
        }
    }
    args.selections[slot] = selection;
}

/// The depth to test against.
struct Occluders {
    Ptr<const DepthRange> pyramid;  ///< Null hides nothing.
    uint is_from_previous_frame;

    bool hide(FramePtr frame, const Bounds& bounds) const {
        if (pyramid.is_null()) return false;
        View view = frame->camera.view;
        if (is_from_previous_frame != 0u) view.to_clip = frame->camera.to_previous_clip;
        return is_hidden(pyramid, view.size, screen_rect_in(view, bounds));
    }
};

struct CullInstancesArgs {
    FramePtr frame;
    Occluders occluders;
    Ptr<Selection> selections;
    Ptr<const uint> block_starts;
    ClusterList to_cull;
};

SL_COMPUTE(128, 1, 1) inline void cull_instances(const CullInstancesArgs& args) {
    const uint slot = thread_id().x;
    if (slot >= args.frame->scene.instance_slots) return;
    const Selection selection = args.selections[slot];
    if (selection.cluster_count() == 0u || selection.is_listed()) return;
    const Ptr<const InstanceData> instance = args.frame->scene.instances + slot;
    if (args.occluders.hide(args.frame, bounds_of(args.frame, instance))) return;
    args.selections[slot].bits = selection.bits | 8u;

    uint number = args.block_starts[slot / kSlotsABlock];
    for (uint before = slot - slot % kSlotsABlock; before < slot; ++before)
        number += args.selections[before].cluster_count();
    if (number + selection.cluster_count() > kMaxNumberedClusters) return;
    for (uint later = 0; later < (selection.has_next_level() ? 2u : 1u); ++later) {
        const format::MeshLevel level = instance->mesh->levels[selection.level() + later];
        const Dither dither = later == 0u ? without_first(selection.faded_lots()) : only_first(selection.faded_lots());
        args.to_cull.add_to_cull(ClusterRef{slot, level.first_cluster, number | (dither.bits << kDitherShift)},
                                 level.cluster_count, 1u);
        number += level.cluster_count;
    }
}

struct CullClustersArgs {
    FramePtr frame;
    Occluders occluders;
    ClusterList to_cull;
    ClusterList to_draw;
    ClusterList to_retry;  ///< Takes the hidden ones in the early phase.
    ClusterList to_blend;  ///< Null if no material is blended.
    Ptr<uint> blended_tiles;
    Ptr<DrawnCluster> drawn;
};

SL_COMPUTE(kCullGroupSize, 1, 1) inline void cull_clusters(const CullClustersArgs& args) {
    const uint count = args.to_cull.places_to_cull();
    for (uint place = thread_id().x; place < count; place += group_count().x * kCullGroupSize) {
        ClusterRef listed{};
        if (!args.to_cull.take_to_cull(place, 1u, listed)) continue;
        const Ptr<const InstanceData> instance = args.frame->scene.instances + listed.instance;
        const Ptr<const format::Cluster> cluster = clusters_of(instance->mesh) + listed.cluster;
        const Bounds bounds = bounds_of(args.frame, instance, cluster);
        const ScreenRect rect = screen_rect_in(args.frame->camera.view, bounds);
        if (rect.is_empty()) continue;
        if (args.occluders.hide(args.frame, bounds)) {
            if (args.occluders.is_from_previous_frame != 0u) args.to_retry.add_to_cull(listed, 1u, 0u);
            continue;
        }
        args.drawn[listed.tag % (1u << kDitherShift)] = DrawnCluster{listed.instance, listed.cluster};
        if ((cluster->flags & format::kClusterBlended) == 0u) {
            args.to_draw.add_to_draw(listed);
        } else if (!args.blended_tiles.is_null()) {
            args.to_blend.add_to_draw(listed);
            use_blended_tiles(args.blended_tiles, args.frame->camera.view.size, uint2(rect.low), uint2(rect.high));
        }
    }
}

}  // namespace sprawl::render
