#include <sprawl/render/detail/effects/lines_shader.h>
#include <sprawl/render/detail/effects/uploads.h>
#include <sprawl/render/detail/effects/views_shader.h>
#include <sprawl/render/detail/frame_resources.h>

namespace sprawl::render {
namespace {

DebugCanvas use_canvas(graph::Pass& pass, const FrameContext& frame, const FrameResources& resources) {
    return {read_gbuffer(pass, resources.surfaces.gbuffer), pass.modify(resources.picture), resources.picture.size,
            frame.settings.debug_view};
}

void add_geometry_view(const FrameContext& frame, const FrameResources& resources) {
    const DebugView view = frame.settings.debug_view;
    const Visibility& visibility = resources.geometry.visibility;
    const auto listed = first_of(frame.snapshot.effects.sectors, scene::kMaxSectorIds);
    const auto sectors = add_copy(frame.graph, "debug", listed, scene::kMaxSectorIds);
    graph::Pass pass = frame.graph.pass("debug");
    pass.dispatch_over<show_geometry_view>(
        resources.picture.size,
        {.frame = pass.read(frame.constants),
         .visibility = visibility.read(pass),
         .traced = view == DebugView::traced_set ? resources.tracing.scene.read_set(pass) : TracedSet{},
         .overdraw = view == DebugView::overdraw ? pass.read(visibility.overdraw) : Ptr<const uint>{},
         .sectors = pass.read(sectors),
         .sector_count = uint(listed.size()),
         .canvas = use_canvas(pass, frame, resources)});
}

void add_view(const FrameContext& frame, const FrameResources& resources) {
    const DebugView view = frame.settings.debug_view;
    if (view != DebugView::lights && view >= DebugView::clusters) return add_geometry_view(frame, resources);
    graph::Pass pass = frame.graph.pass("debug");
    const DebugCanvas canvas = use_canvas(pass, frame, resources);
    if (view == DebugView::lights) {
        return pass.dispatch_over<show_lights_view>(canvas.size, {read_lighting(pass, frame, resources), canvas});
    }
    const bool has_openness = view == DebugView::occlusion && frame.settings.ambient_occlusion;
    pass.dispatch_over<show_surface_view>(
        canvas.size, {pass.read(frame.constants), canvas,
                      has_openness ? pass.read(resources.light.openness) : Texture2D<float2>{}, has_openness});
}

void add_lines(const FrameContext& frame, const FrameResources& resources) {
    const auto lines = first_of(frame.snapshot.effects.lines, scene::kMaxDebugLines);
    const auto count = uint(lines.size());
    const uint2 size = resources.picture.size;
    const auto projected = frame.graph.buffer<ScreenLine>("projected lines", scene::kMaxDebugLines);
    const auto tiles = frame.graph.buffer<uint>("lines' tiles", scene::kMaxDebugLines);
    graph::Pass project = frame.graph.pass("debug");
    project.dispatch_over<project_lines>(count, {project.read(frame.constants), project.upload(lines),
                                                 project.write(projected), project.write(tiles), size, count});
    graph::Pass paint = frame.graph.pass("debug");
    paint.dispatch_over<paint_lines>(
        paint_threads(size),
        {paint.read(frame.constants), paint.read(projected), paint.read(tiles),
         paint.read(resources.surfaces.gbuffer.depth), paint.modify(resources.picture), size, count});
}

}  // namespace

void add_debug_drawing(const FrameContext& frame, FrameResources& resources) {
    if (frame.settings.debug_view != DebugView::none) add_view(frame, resources);
    if (frame.snapshot.effects.expects_lines || !frame.snapshot.effects.lines.empty()) add_lines(frame, resources);
}

}  // namespace sprawl::render
