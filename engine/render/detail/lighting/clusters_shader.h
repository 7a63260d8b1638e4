// Builds the clusters that clusters.h describes, in two passes.
#pragma once

#include <sprawl/render/detail/common/clusters.h>
#include <sprawl/render/detail/common/colour.h>
#include <sprawl/render/detail/geometry/culling.h>

namespace sprawl::render {

inline VisibleLight make_visible(FramePtr frame, Ptr<const LightData> data) {
    const format::Light light = data->light;
    const float3 position = offset_between(frame->camera.eye, data->position);
    const float switched_on = (light.flags & format::kLightOnlyAtNight) != 0u ? frame->daylight.night : 1.0f;
    // A light fades out before its whole reach is a few pixels, where it would cost more than it shows.
    const float fade = smoothstep(1.5f, 3.0f, light.range / (length(position) * frame->camera.view.texel + 1e-6f));
    const float cone_scale = 1.0f / max(light.cos_inner - light.cos_outer, 1e-3f);
    // The smallest sphere round a wide cone is centred on its rim; round a narrow one, it passes through the tip.
    const float cos_outer = saturate(light.cos_outer);
    const bool is_narrow = cos_outer > 0.7071f;
    const float ahead = is_narrow ? 0.5f / cos_outer : cos_outer;
    return {.position = position,
            .range = light.range,
            .intensity = light.intensity * (frame->daylight.exposure * switched_on * fade),
            .radius = light.radius,
            .direction = light.direction * cone_scale,
            .cone_offset = -light.cos_outer * cone_scale,
            .bounds_centre = position + light.direction * (ahead * light.range),
            .bounds_radius = light.range * (is_narrow ? ahead : sqrt(1.0f - cos_outer * cos_outer))};
}

struct CullLightsArgs {
    FramePtr frame;
    Ptr<const DepthRange> pyramid;
    Ptr<VisibleLight> lights;
    Ptr<float> importance;
    Ptr<uint> words;
};

/// The first and the last tile of a light, which are the wrong way round if it is not seen.
inline uint4 cull_light(const CullLightsArgs& args, uint slot) {
    constexpr uint4 kEmptyRange = uint4(1u, 1u, 0u, 0u);
    const FramePtr frame = args.frame;
    if (slot >= frame->scene.light_slots) return kEmptyRange;
    args.importance[slot] = 0.0f;
    if (frame->scene.lights[slot].light.range <= 0.0f) return kEmptyRange;
    const VisibleLight light = make_visible(frame, frame->scene.lights + slot);
    if (max_lane(light.intensity) <= 0.0f) return kEmptyRange;

    const View view = frame->camera.view;
    Placement facing_eye{float3x3::identity(), light.bounds_centre};
    facing_eye.axes.columns[0] = normalize(frame->camera.ray_step_x);
    facing_eye.axes.columns[1] = normalize(frame->camera.ray_step_y);
    facing_eye.axes.columns[2] = cross(facing_eye.axes.columns[0], facing_eye.axes.columns[1]);
    const ScreenRect rect = screen_rect_in(view, facing_eye, float3(0.0f), float3(light.bounds_radius));
    if (is_hidden(args.pyramid, view.size, rect)) return kEmptyRange;

    args.lights[slot] = light;
    args.importance[slot] =
        luminance(light.intensity) / (dot(light.position, light.position) + light.range * light.range);
    return uint4(uint2(rect.low) >> kLightTileShift, uint2(rect.high) >> kLightTileShift);
}

SL_SHARED uint4 tiles_of_lights[kLightsACullGroup];

/// A group writes its own words of every mask, so nothing needs clearing.
SL_COMPUTE(kLightsACullGroup, 1, 1) inline void cull_lights(const CullLightsArgs& args) {
    constexpr uint kGroupWords = kLightsACullGroup / 32u;
    if (thread_id().x == 0u) args.words[0] = 0u;
    tiles_of_lights[local_index()] = cull_light(args, thread_id().x);
    group_barrier();

    const ClusterLayout layout = cluster_layout(args.frame);
    const uint word = local_index() / 32u;
    for (uint line = local_index() % 32u; line < layout.tiles.x + layout.tiles.y; line += 32u) {
        const bool is_column = line < layout.tiles.x;
        const uint place = is_column ? line : line - layout.tiles.x;
        uint bits = 0;
        for (uint bit = 0; bit < 32u; ++bit) {
            const uint4 tiles = tiles_of_lights[word * 32u + bit];
            if (place >= (is_column ? tiles.x : tiles.y) && place <= (is_column ? tiles.z : tiles.w)) bits |= 1u << bit;
        }
        args.words[layout.column_mask(line) + group_id().x * kGroupWords + word] = bits;
    }
}

/// The first and last slice in which a sphere meets a tile's cone of rays; the wrong way round if it misses.
inline uint2 slices_touched(FramePtr frame, uint2 tile, float3 centre, float radius) {
    constexpr uint kHalfTile = 1u << (kLightTileShift - 1u);
    const float3 axis = ray_through(frame, int2((tile << kLightTileShift) + kHalfTile));
    const float spread = 1.4143f * float(kHalfTile + 1u) * frame->camera.view.texel;
    const float centre_depth = (frame->camera.view.to_clip * float4(centre, 1.0f)).w;
    const float reach = radius + spread * max(centre_depth + radius, 0.0f);
    const float closest = dot(centre, axis) / dot(axis, axis);
    const float3 apart = centre - axis * closest;
    const float half_chord2 = (reach * reach - dot(apart, apart)) / dot(axis, axis);
    if (half_chord2 < 0.0f) return uint2(1u, 0u);
    return uint2(cluster_slice(max(closest - sqrt(half_chord2), centre_depth - radius)),
                 cluster_slice(min(closest + sqrt(half_chord2), centre_depth + radius)));
}

struct ListLightsArgs {
    FramePtr frame;
    Ptr<const VisibleLight> lights;
    Ptr<uint> words;
    uint word_count;
};

constexpr uint kLightsABatch = 8 * kDepthSlices;
SL_SHARED uint lights_a_thread[kDepthSlices];
SL_SHARED uint tile_start;
SL_SHARED uint batch_of_lights[kLightsABatch];  // Slots, and then their slices.

/// One thread's run of the words of a tile's two masks.
struct MaskRun {
    Ptr<uint> column;
    Ptr<uint> row;
    uint first;
    uint end;

    uint bits(uint word) const { return column[word] & row[word]; }
};

/// Puts into the batch those of a run's lights that belong there. `index` counts from the batch's first, and may wrap.
inline void fill_batch(const MaskRun& run, uint index) {
    for (uint word = run.first; word < run.end; ++word) {
        for (uint bits = run.bits(word); bits != 0u; bits &= bits - 1u) {
            if (index < kLightsABatch) batch_of_lights[index] = word * 32u + first_bit_low(bits);
            ++index;
        }
    }
}

/// A group for each tile. Its threads share out the masks' words, then the lights, then the slices.
SL_COMPUTE(kDepthSlices, 1, 1) inline void list_lights(const ListLightsArgs& args) {
    const uint2 tile = group_id().xy;
    const uint lane = local_index();
    const ClusterLayout layout = cluster_layout(args.frame);
    const uint share = (layout.mask_words + kDepthSlices - 1u) / kDepthSlices;
    const MaskRun run{args.words + layout.column_mask(tile.x), args.words + layout.row_mask(tile.y), lane * share,
                      min(lane * share + share, layout.mask_words)};
    uint own = 0;
    for (uint word = run.first; word < run.end; ++word) own += count_bits(run.bits(word));
    lights_a_thread[lane] = own;
    group_barrier();

    uint earlier = 0;
    uint count = 0;
    for (uint other = 0; other < kDepthSlices; ++other) {
        if (other == lane) earlier = count;
        count += lights_a_thread[other];
    }
    const uint mask_words = (count + 31u) / 32u;
    if (lane == 0u) {
        const uint needed = count + kDepthSlices * mask_words;
        const uint place = layout.lists() + atomic_add(args.words[0], min(needed, args.word_count));
        tile_start = place <= args.word_count && needed <= args.word_count - place ? place : kUnlistedTile;
        args.words[layout.header(tile)] = tile_start;
        args.words[layout.header(tile) + 1u] = count;
    }
    group_barrier();
    const uint start = tile_start;
    if (start == kUnlistedTile) return;

    for (uint first = 0; first < count; first += kLightsABatch) {
        const uint size = min(count - first, kLightsABatch);
        if (own > 0u && earlier < first + size && earlier + own > first) fill_batch(run, earlier - first);
        group_barrier();
        for (uint index = lane; index < size; index += kDepthSlices) {
            const uint slot = batch_of_lights[index];
            args.words[start + first + index] = slot;
            const uint2 slices =
                slices_touched(args.frame, tile, args.lights[slot].bounds_centre, args.lights[slot].bounds_radius);
            batch_of_lights[index] = slices.x | slices.y << 8;
        }
        group_barrier();
        for (uint word = 0; word * 32u < size; ++word) {
            uint bits = 0;
            for (uint bit = 0; bit < min(size - word * 32u, 32u); ++bit) {
                const uint slices = batch_of_lights[word * 32u + bit];
                if (lane >= (slices & 255u) && lane <= slices >> 8) bits |= 1u << bit;
            }
            args.words[start + count + lane * mask_words + first / 32u + word] = bits;
        }
        group_barrier();
    }
}

}  // namespace sprawl::render
