#include <sprawl/render/detail/frame_passes.h>
#include <sprawl/render/detail/inset_shader.h>
#include <sprawl/render/detail/tracing/traced_scene.h>
#include <sprawl/render/extension.h>

namespace sprawl::render {

namespace {

using graph::NodeSet;
using Stage = void (*)(const FrameContext&, FrameResources&);

constexpr gpu::QueueRole kAsync = gpu::QueueRole::compute;

FrameContext context_of(graph::Graph& graph, const FrameInputs& inputs, std::size_t index) {
    const ViewState& view = inputs.views[index];
    return {graph,
            view.settings,
            inputs.snapshot,
            view.camera,
            *view.effects,
            view.data,
            graph.state<FrameState>().views[index].constants};
}

void add_constants(graph::Graph& graph, const FrameInputs& inputs) {
    graph::Pass pass = graph.pass("clear");
    for (std::size_t index = 0; index < inputs.views.size(); ++index) {
        const auto constants = graph.state<FrameState>().views[index].constants = graph.buffer<FrameData>("constants");
        pass.set(constants, std::span{&inputs.views[index].data, 1});
    }
}

template <Hook kHook>
void add_extensions(const FrameContext& frame, FrameResources& resources) {
    const GBufferImages& gbuffer = resources.surfaces.gbuffer;
    ViewImages images{gbuffer.depth,  gbuffer.albedo,     gbuffer.normal,
                      gbuffer.motion, resources.radiance, resources.picture};
    for (const Extension* extension : frame.settings.extensions) extension->add_passes(kHook, frame, images);
    resources.radiance = images.radiance;
}

void begin_view(graph::Graph& graph, const FrameInputs& inputs, std::size_t index) {
    FrameState& state = graph.state<FrameState>();
    FrameResources& resources = state.views[index].resources = state.shared;
    if (inputs.views[index].effects != inputs.views[0].effects)
        add_effect_uploads(context_of(graph, inputs, index), resources);
}

void end_view(graph::Graph& graph, const FrameInputs& inputs, std::size_t index) {
    if (const LayerCapture* capture = inputs.views[index].capture)
        capture->add_passes(context_of(graph, inputs, index), graph.state<FrameState>().views[index].resources);
}

void compose(graph::Graph& graph, const FrameInputs& inputs) {
    if (!inputs.views[0].is_drawn) return;
    const FrameState& state = graph.state<FrameState>();
    const graph::Image<float3> picture = state.views[0].resources.picture;
    for (std::size_t index = 1; index < inputs.views.size() && inputs.views[index].inset; ++index) {
        const Inset& inset = *inputs.views[index].inset;
        const graph::Image<float3> source = state.views[index].resources.picture;
        graph::Pass pass = graph.pass("insets");
        pass.dispatch_over<draw_inset>(source.size, {pass.read(source), pass.modify(picture),
                                                     int2(round(saturate(inset.corner) * float2(picture.size))),
                                                     source.size, picture.size, inset.is_mirrored});
    }
    FrameResources resources = state.views[0].resources;
    add_extensions<Hook::over_insets>(context_of(graph, inputs, 0), resources);
    inputs.capture->add_passes(context_of(graph, inputs, 0), state.views[0].resources);
    inputs.depth->add_pass(context_of(graph, inputs, 0), state.views[0].resources);
}

/// The whole frame as one view would have it alone.
class ViewNodes {
public:
    ViewNodes(const FrameInputs& inputs, std::size_t index, std::size_t weave, graph::Work<> present)
        : nodes{inputs.views[index].name}, inputs_{inputs}, index_{index}, weave_{weave} {
        const NodeSet start = add_start();
        const NodeSet view = add_view(start);
        const NodeSet last =
            nodes.list("compose", {{"compose", [&inputs](graph::Graph& graph) { compose(graph, inputs); }}});
        nodes.chain({view, nodes.unique(last), nodes.unique(nodes.submit("flush")),
                     nodes.unique(nodes.cpu("present", present))});
        // A list is recorded after only those CPU nodes that it is linked to itself.
        if (update_) nodes.link(*update_, last);
    }

    graph::Nodes nodes;

private:
    graph::SubNode own(const char* name, Stage stage) const {
        return {name, [stage, &inputs = inputs_, index = index_](graph::Graph& graph) {
                    stage(context_of(graph, inputs, index), graph.state<FrameState>().views[index].resources);
                }};
    }
    graph::SubNode shared(const char* name, Stage stage) const {
        return {name, [stage, &inputs = inputs_](graph::Graph& graph) {
                    stage(context_of(graph, inputs, 0), graph.state<FrameState>().shared);
                }};
    }

    /// Only the first weave has a list for each stage, since a frame has too few for them all.
    NodeSet list(const char* name, std::initializer_list<graph::SubNode> sub_nodes,
                 gpu::QueueRole queue = gpu::QueueRole::main) {
        if (weave_ == 0) return nodes.woven(nodes.list(name, sub_nodes, queue));
        if (!only_list_) only_list_ = nodes.woven(nodes.list("further_views", {}), weave_);
        for (const graph::SubNode& sub_node : sub_nodes) nodes.append(*only_list_, sub_node);
        return *only_list_;
    }

    NodeSet add_start() {
        const NodeSet start = nodes.list(
            "start", {{"constants", [&inputs = inputs_](graph::Graph& graph) { add_constants(graph, inputs); }}});
        const NodeSet tables = nodes.list(
            "tables", {shared("sky", add_sky), shared("adverts", add_adverts), shared("tone_table", add_tone_table)},
            kAsync);
        const NodeSet off_screen = nodes.list("off_screen", {shared("particles", add_effect_uploads)});
        nodes.link(start, tables | off_screen);
        if (const std::span extensions = inputs_.views[0].settings.extensions; !extensions.empty()) {
            update_ = nodes.unique(nodes.cpu("extensions", [extensions] {
                for (Extension* extension : extensions) extension->update();
            }));
            nodes.link(*update_, tables);
        }
        return nodes.unique(start | tables | off_screen);
    }

    /// Gives their lists, if any. They follow the pyramid on its queue, so that nothing waits for them but rays.
    NodeSet add_structures() {
        if (index_ != 0 || inputs_.traced == nullptr) return {};
        const auto bottom = [&](const char* name, gpu::StructureKind kind) {
            return nodes.list(name,
                              {{name,
                                [kind, &inputs = inputs_](graph::Graph& graph) {
                                    inputs.traced->add_bottom_levels(context_of(graph, inputs, 0), kind);
                                }}},
                              kAsync);
        };
        const NodeSet still = bottom("static_structures", gpu::StructureKind::lasting);
        const NodeSet posed = bottom("dynamic_structures", gpu::StructureKind::changing);
        const graph::SubNode build_top{"top", [&inputs = inputs_](graph::Graph& graph) {
                                           inputs.traced->add_top_level(context_of(graph, inputs, 0),
                                                                        graph.state<FrameState>().views[0].resources);
                                       }};
        const NodeSet top = nodes.list("top_structure", {build_top, own("light_grid", add_light_grid)}, kAsync);
        nodes.link(nodes.cpu("traced_set", [traced = inputs_.traced] { traced->gather(); }), still | posed | top);
        nodes.chain({still, posed, top});
        return still | posed | top;
    }

    /// Gives the view's last node.
    NodeSet add_view(NodeSet start) {
        const graph::SubNode begin{
            "begin", [&inputs = inputs_, index = index_](graph::Graph& graph) { begin_view(graph, inputs, index); }};
        const graph::SubNode end{
            "end", [&inputs = inputs_, index = index_](graph::Graph& graph) { end_view(graph, inputs, index); }};
        const NodeSet geometry = list("geometry", {begin, own("early", add_early_geometry)});
        const NodeSet head_start = weave_ == 0 ? nodes.unique(nodes.submit("head_start")) : NodeSet{};
        const NodeSet late = list("late_geometry", {own("late", add_late_geometry)});
        const NodeSet pyramid = list("pyramid", {own("pyramid", add_depth_pyramid)}, kAsync);
        const NodeSet structures = add_structures();
        const NodeSet lamps = list("lamps", {own("lights", add_visible_lights), own("shadows", add_local_shadows)});
        const NodeSet surfaces = list("surfaces", {own("gbuffer", add_gbuffer), own("decals", add_decals),
                                                   own("extensions", add_extensions<Hook::after_gbuffer>)});
        const NodeSet occlusion = list("occlusion", {own("occlusion", add_ambient_occlusion)}, kAsync);
        const NodeSet cascades = list("cascades", {own("large", add_large_casters), own("small", add_small_casters)});
        const NodeSet rays = list("rays", {own("sun", add_traced_sunlight), own("gi", add_global_illumination)});
        const NodeSet shading =
            list("shading", {own("fog", add_fog_volume), own("lighting", add_opaque_lighting),
                             own("reflections", add_reflected_light), own("blended", add_blended_geometry),
                             own("glass", add_glass), own("halos", add_halos),
                             own("extensions", add_extensions<Hook::after_lighting>)});
        const NodeSet post =
            list("post",
                 {own("taa", add_antialiasing), own("particles", add_particles), own("dof", add_depth_of_field),
                  own("extensions", add_extensions<Hook::before_tone_mapping>), own("tone_mapping", add_tone_mapping),
                  own("debug", add_debug_drawing), own("extensions", add_extensions<Hook::over_picture>), end});
        if (only_list_) {
            nodes.link(start, *only_list_);
        } else {
            nodes.chain({start, geometry, head_start, late, pyramid, structures, lamps, surfaces, occlusion | cascades,
                         rays, shading, post});
        }
        if (update_) nodes.link(*update_, surfaces | shading | post);
        return post;
    }

    const FrameInputs& inputs_;
    std::size_t index_;
    std::size_t weave_;
    std::optional<NodeSet> only_list_;
    std::optional<NodeSet> update_;
};

}  // namespace

graph::Nodes make_frame_nodes(const FrameInputs& inputs, graph::Work<> present) {
    // Larger views than this keep a GPU busy between barriers, so weaving them would only cost memory.
    constexpr std::size_t kMostWovenPixels = 3840 * 2160;
    graph::Nodes nodes;
    for (std::size_t index = 0, weave = 0, woven_pixels = 0; index < inputs.views.size(); ++index) {
        const ViewState& view = inputs.views[index];
        if (!view.is_drawn) continue;
        const std::size_t pixels = std::size_t{view.data.camera.view.size.x} * view.data.camera.view.size.y;
        if (woven_pixels > 0 && (!view.settings.weaving || woven_pixels + pixels > kMostWovenPixels)) {
            ++weave;
            woven_pixels = 0;
        }
        woven_pixels += pixels;
        nodes.merge(ViewNodes{inputs, index, weave, present}.nodes);
    }
    return nodes;
}

}  // namespace sprawl::render
