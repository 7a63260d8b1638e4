#include <sprawl/render/detail/reflections/blue_noise.h>
#include <sprawl/render/detail/reflections/passes.h>
#include <sprawl/render/detail/reflections/reproject_shader.h>
#include <sprawl/render/detail/reflections/resolve_shader.h>

#include <array>

namespace sprawl::render::ssr {

namespace {

Projector projector_of(const float4x4& to_clip, uint2 size) {
    const float4x4 rows = transpose(to_clip);
    const float3 x = rows.columns[0].xyz, y = rows.columns[1].xyz, w = rows.columns[3].xyz;
    const float volume = dot(x, cross(y, w));
    const float3 right = cross(y, w) / volume, down = cross(w, x) / volume, ahead = cross(x, y) / volume;
    const float4 origin = to_clip.columns[3];
    return {-(right * origin.x + down * origin.y + ahead * origin.w), ahead - right - down, right * (2 / float(size.x)),
            down * (2 / float(size.y))};
}

Constants constants_of(const ReflectionInputs& inputs, const ReflectionOptions& options) {
    const uint2 size = inputs.depth.size;
    const Projector now = projector_of(inputs.to_clip, size);
    return {inputs.to_clip,
            inputs.to_steady_clip,
            inputs.to_previous_clip,
            now,
            projector_of(inputs.to_previous_clip, size),
            size,
            inputs.to_clip.columns[3].z,
            1 / length(now.step_y),
            inputs.frame_number,
            options.rays_a_quad,
            options.most_steps,
            min(options.roughest, 0.8f),
            options.brightest,
            options.noisiest};
}

uint count_of(uint2 cells) { return cells.x * cells.y; }

}  // namespace

Passes::Passes(graph::Graph& graph, const ReflectionInputs& inputs, const ReflectionOptions& options)
    : graph_{graph},
      inputs_{inputs},
      constants_{constants_of(inputs, options)},
      tile_count_{count_of(cells_over(constants_.size, kTileShift))},
      memories_{graph.kept_buffer<Memory>("reflection history", count_of(constants_.size))},
      stamps_{graph.kept_buffer<uint>("reflection stamps", tile_count_)},
      frame_{graph.buffer<Constants>("reflection constants")},
      noise_{graph.buffer<uint>("blue noise", kNoiseSide * kNoiseSide)},
      samples_{graph.buffer<Sample>("reflection samples", count_of(constants_.size))},
      means_{graph.buffer<TileMean>("reflection means", tile_count_)},
      sizes_{graph.buffer<ListSize>("reflection lists", 2)},
      tiles_{graph.buffer<uint>("reflection tiles", tile_count_)} {}

History Passes::read_history(graph::Pass& pass) const {
    return {pass.read(memories_.resource), pass.read(stamps_.resource)};
}

Mirrors Passes::use_mirrors(graph::Pass& pass) const {
    return {pass.read(frame_), pass.read(noise_), pass.modify(samples_), pass.read(inputs_.depth),
            pass.read(inputs_.normal)};
}

void Passes::add_tracing(graph::Buffer<RayCount> unanswered_count, graph::Buffer<uint> unanswered) const {
    const uint2 size = constants_.size, blocks = cells_over(size, kBlockShift), top_cells = cells_over(size, kTopLevel);
    const uint packet_count = count_of(blocks) * kPacketsABlock;
    const auto cells = graph_.buffer<DepthSpan>("reflection pyramid", cell_count(top_cells));
    const auto rays = graph_.buffer<uint>("reflection rays", packet_count * kRaysAPacket / 2);
    const auto packets = graph_.buffer<uint>("reflection packets", packet_count);

    graph::Pass start = graph_.pass("reflection_pyramid");
    start.set(frame_, std::span{&constants_, 1});
    start.set(noise_, blue_noise());
    start.set(sizes_, std::array{ListSize{{0u, 0u, 1u}, 0}, ListSize{{0u, 0u, 1u}, 0}});
    std::ignore = start.write(stamps_.resource);  // In every frame, so that the plan stays the same.
    if (!memories_.is_valid || !stamps_.is_valid || inputs_.frame_number == 0) start.fill(stamps_.resource, 0);
    start.dispatch_over<build_depth_spans>(top_cells * uint2(256, 1),
                                           {start.write(cells), start.read(inputs_.depth), size});

    graph::Pass classify = graph_.pass("reflection_classify");
    classify.dispatch_over<classify_tiles>(
        blocks * uint2(256, 1),
        {classify.read(frame_), read_history(classify), classify.write(samples_), classify.write(means_),
         classify.write(rays), classify.modify(sizes_), classify.write(packets), classify.write(tiles_),
         classify.read(inputs_.depth), classify.read(inputs_.normal), classify.read(inputs_.roughness),
         inputs_.roughness_channel});

    graph::Pass trace = graph_.pass("reflection_trace");
    const bool lists_unanswered = unanswered.count > 0;
    trace.dispatch_indirect<trace_rays>(sizes_, 0,
                                        {use_mirrors(trace),
                                         {trace.read(sizes_), trace.read(packets)},
                                         trace.read(rays),
                                         trace.read(cells),
                                         lists_unanswered ? trace.modify(unanswered_count) : Ptr<RayCount>{},
                                         lists_unanswered ? trace.write(unanswered) : Ptr<uint>{},
                                         trace.read(inputs_.radiance)});
}

ScreenReflections Passes::add_denoising() const {
    const auto tile_list = [&](graph::Pass& pass) { return List{pass.read(sizes_) + 1, pass.read(tiles_)}; };
    graph::Pass back = graph_.pass("reflection_reproject");
    back.dispatch_indirect<reproject>(sizes_, 1,
                                      {back.read(frame_), tile_list(back), read_history(back), back.modify(samples_),
                                       back.modify(means_), back.read(inputs_.motion)});

    graph::Pass resolve = graph_.pass("reflection_resolve");
    resolve.dispatch_indirect<resolve_light>(
        sizes_, 1,
        {resolve.read(frame_), tile_list(resolve), resolve.read(samples_), resolve.read(means_),
         resolve.write(memories_.resource), resolve.write(stamps_.resource)});
    return {memories_.resource, stamps_.resource, constants_.size, inputs_.frame_number + 1};
}

}  // namespace sprawl::render::ssr
