#pragma once

#include <sprawl/gpu/frame.h>
#include <sprawl/gpu/pipelines.h>
#include <sprawl/graph/graph.h>
#include <sprawl/graph/layout.h>
#include <sprawl/graph/nodes.h>
#include <sprawl/graph/report.h>

namespace sprawl::graph {

namespace detail {
class AnyBlackboard {
public:
    [[nodiscard]] virtual void* original() = 0;
    [[nodiscard]] virtual void* copy_for(std::size_t list) = 0;

protected:
    ~AnyBlackboard() = default;
};
}  // namespace detail

/// Holds what sub-nodes hand on to later ones. Prepare takes `value` through every list in order. Each list is then
/// consumed with its own copy of what it was given, which is why they need not wait for each other.
/// Threads: the frame's jobs have it to themselves, from FrameGraph::run() until its counter is done.
template <class State>
class Blackboard final : public detail::AnyBlackboard {
public:
    State value{};

private:
    void* original() override { return &value; }
    void* copy_for(std::size_t list) override { return &(copies_[list] = value); }

    std::array<State, gpu::kMaxLists> copies_{};
};

struct Options {
    bool aliasing = true;       ///< Transient resources that are never in use together share memory.
    bool async_compute = true;  ///< Without it every list goes to the main queue.
};

/// Runs the nodes of one frame after another, and owns their resources.
/// Threads: one job at a time, and none but a CPU node's while a frame's jobs run.
/// Ownership: those jobs and the GPU have finished before it is destroyed.
class FrameGraph {
public:
    FrameGraph(gpu::Device& device, gpu::Pipelines& pipelines, const Options& options = {});
    ~FrameGraph();

    /// Prepares every list, and starts the nodes' jobs. The counter is done when they all are; until then the frame,
    /// the blackboard and whatever the nodes refer to must last. The caller, or a last CPU node, submits the frame.
    /// Fails with `bad_input`, naming the node or pass, if links make a cycle, no submit node follows a list, or a pass
    /// reads what none has written; and with `device` if memory runs out.
    [[nodiscard]] Result<jobs::Counter> run(gpu::Frame& frame, const Nodes& nodes, detail::AnyBlackboard& blackboard);
    /// As of the last submit node. A pass that differs between the phases is named here, and nothing from its list on
    /// is sent.
    [[nodiscard]] const Result<>& status() const;

    /// No kept resource is valid in the next frame.
    void forget_history();
    /// The same for one view's.
    void forget_history(std::string_view view);
    /// The Vulkan image behind a kept image of the last frame.
    template <class Texel>
    [[nodiscard]] const gpu::Image& resolve(Image<Texel> image) const {
        return resolve_image(image.id);
    }

    /// Of the last frame, for times_of().
    [[nodiscard]] const TimedSpans& timed_spans() const;
    [[nodiscard]] MemoryUse peak_memory() const;
    /// The last frame's nodes, links, passes and memory map. The GPU must have finished `frame`.
    [[nodiscard]] Layout layout(const gpu::Frame& frame) const;

private:
    struct State;

    [[nodiscard]] const gpu::Image& resolve_image(uint id) const;

    Unique<State> state_;
};

/// The GPU's times for a finished frame.
[[nodiscard]] FrameTimes times_of(const gpu::Frame& frame, const TimedSpans& spans);

}  // namespace sprawl::graph
