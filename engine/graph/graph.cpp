#include <sprawl/graph/detail/recorder.h>
#include <sprawl/graph/graph.h>
#include <sprawl/memory/pools.h>

#include <algorithm>

namespace sprawl::graph {

using detail::Lifespan;

Graph::Graph(gpu::Device& device, gpu::Pipelines& pipelines, bool aliasing)
    : recorder_{make_unique_in<detail::Recorder>(memory::pools::rendering, device, pipelines, aliasing)} {}
Graph::~Graph() = default;

void Graph::begin_prepare(gpu::Frame& frame) { recorder_->begin_prepare(frame); }
Result<> Graph::begin_consume() { return recorder_->begin_consume(); }
Result<PassNames> Graph::end_consume() { return recorder_->end_consume(); }

Pass Graph::pass(std::string_view name) { return {*recorder_, recorder_->begin_pass(name)}; }

uint Graph::add_image(std::string_view name, const gpu::ImageDesc& desc) {
    return recorder_->declare({.name = name, .shape = {.image = desc}}).resource;
}

uint Graph::add_buffer(std::string_view name, std::size_t bytes) {
    return recorder_->declare({.name = name, .shape = {.buffer_bytes = bytes}}).resource;
}

uint Graph::add_import(std::string_view name, const gpu::BufferRange& range) {
    return recorder_
        ->declare(
            {.name = name, .lifespan = Lifespan::imported, .shape = {.buffer_bytes = range.bytes}, .range = range})
        .resource;
}

Kept<uint> Graph::add_kept_image(std::string_view name, uint copy, const gpu::ImageDesc& desc) {
    return recorder_->declare({.name = name, .copy = copy, .lifespan = Lifespan::kept, .shape = {.image = desc}});
}

Kept<uint> Graph::add_kept_buffer(std::string_view name, std::size_t bytes) {
    return recorder_->declare({.name = name, .lifespan = Lifespan::kept, .shape = {.buffer_bytes = bytes}});
}

uint Graph::parity() const { return recorder_->parity(); }
void Graph::forget_history() { recorder_->forget_history(); }
const gpu::Image& Graph::resolve_image(uint id) const { return *recorder_->resource(id).image; }
MemoryUse Graph::peak_memory() const { return recorder_->peak_memory(); }

FrameTimes times_of(const gpu::Frame& frame, const PassNames& passes) {
    const auto marks = frame.marked_times();
    FrameTimes times;
    if (marks.size() <= passes.size()) return times;
    // The graph's marks are the last ones. The frame's time also covers what its owner marked before them.
    const std::size_t first = marks.size() - passes.size();
    times.milliseconds = marks.back();
    for (std::size_t index = 0; index < passes.size(); ++index) {
        auto pass = std::ranges::find(times.passes, passes[index], &PassTime::name);
        if (pass == times.passes.end()) pass = times.passes.insert(pass, {passes[index], 0});
        pass->milliseconds += marks[first + index] - marks[first + index - 1];
    }
    return times;
}

}  // namespace sprawl::graph
