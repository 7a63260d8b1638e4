#pragma once

#include <sprawl/render/detail/reflections/trace_shader.h>
#include <sprawl/render/screen_reflections.h>

namespace sprawl::render::ssr {

/// The passes of add_screen_reflections(), in two halves between which others may answer more rays.
class Passes {
public:
    Passes(graph::Graph& graph, const ReflectionInputs& inputs, const ReflectionOptions& options);

    /// If they have elements, `unanswered` gets a packed QuadRay for each ray that the screen is unsure of.
    void add_tracing(graph::Buffer<RayCount> unanswered_count = {}, graph::Buffer<uint> unanswered = {}) const;
    [[nodiscard]] Mirrors use_mirrors(graph::Pass& pass) const;
    [[nodiscard]] ScreenReflections add_denoising() const;

private:
    [[nodiscard]] History read_history(graph::Pass& pass) const;

    graph::Graph& graph_;
    const ReflectionInputs& inputs_;
    Constants constants_;
    uint tile_count_;
    graph::Kept<graph::Buffer<Memory>> memories_;
    graph::Kept<graph::Buffer<uint>> stamps_;
    graph::Buffer<Constants> frame_;
    graph::Buffer<uint> noise_;
    graph::Buffer<Sample> samples_;
    graph::Buffer<TileMean> means_;
    graph::Buffer<ListSize> sizes_;
    graph::Buffer<uint> tiles_;
};

}  // namespace sprawl::render::ssr
