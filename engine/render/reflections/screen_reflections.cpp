#include <sprawl/render/reflections/blue_noise.h>
#include <sprawl/render/reflections/detail/reproject_shader.h>
#include <sprawl/render/reflections/detail/resolve_shader.h>
#include <sprawl/render/reflections/detail/trace_shader.h>
#include <sprawl/render/reflections/screen_reflections.h>

#include <array>

namespace sprawl::render {

namespace {

using namespace ssr;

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

ScreenReflections add_screen_reflections(graph::Graph& graph, const ReflectionInputs& inputs,
                                         const ReflectionOptions& options) {
    const uint2 size = inputs.depth.size, blocks = cells_over(size, kBlockShift),
                top_cells = cells_over(size, kTopLevel);
    const uint tile_count = count_of(cells_over(size, kTileShift)), packet_count = count_of(blocks) * kPacketsABlock;
    const auto memories = graph.kept_buffer<Memory>("reflection history", count_of(size));
    const auto stamps = graph.kept_buffer<uint>("reflection stamps", tile_count);
    const auto frame = graph.buffer<Constants>("reflection constants");
    const auto noise = graph.buffer<uint>("blue noise", kNoiseSide * kNoiseSide);
    const auto cells = graph.buffer<DepthSpan>("reflection pyramid", cell_count(top_cells));
    const auto samples = graph.buffer<Sample>("reflection samples", count_of(size));
    const auto means = graph.buffer<TileMean>("reflection means", tile_count);
    const auto rays = graph.buffer<uint>("reflection rays", packet_count * kRaysAPacket / 2);
    const auto sizes = graph.buffer<ListSize>("reflection lists", 2);
    const auto packets = graph.buffer<uint>("reflection packets", packet_count);
    const auto tiles = graph.buffer<uint>("reflection tiles", tile_count);
    const auto history = [&](graph::Pass& pass) {
        return History{pass.read(memories.resource), pass.read(stamps.resource)};
    };
    const auto tile_list = [&](graph::Pass& pass) { return List{pass.read(sizes) + 1, pass.read(tiles)}; };

    graph::Pass start = graph.pass("reflection_pyramid");
    start.set(frame, std::array{constants_of(inputs, options)});
    start.set(noise, blue_noise());
    start.set(sizes, std::array{ListSize{{0u, 0u, 1u}, 0}, ListSize{{0u, 0u, 1u}, 0}});
    std::ignore = start.write(stamps.resource);  // In every frame, so that the plan stays the same.
    if (!memories.is_valid || !stamps.is_valid || inputs.frame_number == 0) start.fill(stamps.resource, 0);
    start.dispatch_over<build_depth_spans>(top_cells * uint2(256, 1),
                                           {start.write(cells), start.read(inputs.depth), size});

    graph::Pass classify = graph.pass("reflection_classify");
    classify.dispatch_over<classify_tiles>(
        blocks * uint2(256, 1),
        {classify.read(frame), history(classify), classify.write(samples), classify.write(means), classify.write(rays),
         classify.modify(sizes), classify.write(packets), classify.write(tiles), classify.read(inputs.depth),
         classify.read(inputs.normal), classify.read(inputs.roughness), inputs.roughness_channel});

    graph::Pass trace = graph.pass("reflection_trace");
    trace.dispatch_indirect<trace_rays>(sizes, 0,
                                        {trace.read(frame),
                                         {trace.read(sizes), trace.read(packets)},
                                         trace.read(rays),
                                         trace.read(noise),
                                         trace.read(cells),
                                         trace.modify(samples),
                                         trace.read(inputs.depth),
                                         trace.read(inputs.normal),
                                         trace.read(inputs.radiance)});

    graph::Pass back = graph.pass("reflection_reproject");
    back.dispatch_indirect<reproject>(sizes, 1,
                                      {back.read(frame), tile_list(back), history(back), back.modify(samples),
                                       back.modify(means), back.read(inputs.motion)});

    graph::Pass resolve = graph.pass("reflection_resolve");
    resolve.dispatch_indirect<resolve_light>(
        sizes, 1,
        {resolve.read(frame), tile_list(resolve), resolve.read(samples), resolve.read(means),
         resolve.write(memories.resource), resolve.write(stamps.resource)});
    return {memories.resource, stamps.resource, size, inputs.frame_number + 1};
}

}  // namespace sprawl::render
