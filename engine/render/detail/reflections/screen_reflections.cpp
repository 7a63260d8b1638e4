#include <sprawl/render/detail/reflections/passes.h>
#include <sprawl/render/screen_reflections.h>

namespace sprawl::render {

ScreenReflections add_screen_reflections(graph::Graph& graph, const ReflectionInputs& inputs,
                                         const ReflectionOptions& options) {
    const ssr::Passes passes{graph, inputs, options};
    passes.add_tracing();
    return passes.add_denoising();
}

}  // namespace sprawl::render
