#include <sprawl/graph/detail/consume.h>
#include <sprawl/graph/detail/finished_frame.h>
#include <sprawl/graph/detail/prepare.h>
#include <sprawl/graph/detail/transient_heap.h>
#include <sprawl/graph/frame_graph.h>
#include <sprawl/jobs/builder.h>
#include <sprawl/memory/pools.h>
#include <sprawl/trace/profiler.h>

#include <algorithm>

namespace sprawl::graph {

static_assert(kMaxPasses + gpu::kMaxLists <= gpu::Frame::kMaxTimestamps);

struct FrameGraph::State {
    struct Recording {
        void* state = nullptr;
        std::optional<detail::Consume> phase;
        std::optional<Graph> graph;
        detail::HeldCommands held;
    };

    State(gpu::Device& device, gpu::Pipelines& all_pipelines, const Options& options)
        : pipelines{all_pipelines},
          has_async_compute{options.async_compute},
          kept{device},
          transients{device, options.aliasing} {}

    Result<> prepare(detail::AnyBlackboard& blackboard) {
        const trace::Zone zone{"graph.prepare"};
        blueprint.clear();
        spans.clear();
        order.clear();
        order = SPRAWL_TRY(nodes.order());
        detail::Prepare phase{blueprint, kept, *frame, pipelines, parity};
        Graph graph{phase, blackboard.original()};
        const char* unsent = nullptr;
        for (const std::size_t index : order) {
            const Node& node = nodes[index];
            if (node.kind == NodeKind::submit) unsent = nullptr;
            if (node.kind != NodeKind::list) continue;
            unsent = node.name;
            phase.begin_list(index, has_async_compute ? node.queue : gpu::QueueRole::main);
            recordings[blueprint.lists.size() - 1].state = blackboard.copy_for(blueprint.lists.size() - 1);
            nodes.for_each_sub_node(index, [&](const SubNode& sub_node) {
                phase.begin_sub_node(sub_node.view);
                sub_node.describe(graph);
            });
            phase.end_list();
            SPRAWL_TRY(Result<>{phase.status()});
        }
        if (unsent) return fail(ErrorCode::bad_input, "render graph: no submit node follows the list '", unsent, "'");
        return transients.bind(blueprint, *frame);
    }

    void reserve_marks(std::uint32_t list) {
        detail::ListRecord& record = blueprint.lists[list];
        std::uint32_t mark = record.start_mark = frame->reserve_mark();
        detail::PassRecord* last = nullptr;
        const auto end_span = [&] {
            last->end_mark = frame->reserve_mark();
            spans.push_back({last->name, std::exchange(mark, *last->end_mark), *last->end_mark});
        };
        for (uint pass = record.first_pass; pass < record.end_pass; ++pass) {
            if (!transients.plan().passes[pass].runs) continue;
            if (last != nullptr && last->name != blueprint.passes[pass].name) end_span();
            last = &blueprint.passes[pass];
        }
        end_span();
    }

    void add_recording(jobs::Builder& chain, std::uint32_t list) {
        const std::size_t index = blueprint.lists[list].node;
        if (transients.plan().lists[list].runs) reserve_marks(list);
        Recording& recording = recordings[list];
        recording.phase.emplace(blueprint, transients.plan(), list, nodes[index].name, *frame, pipelines, parity,
                                recording.held);
        recording.graph.emplace(*recording.phase, recording.state);
        chain.add(nodes[index].name, [&recording] { recording.phase->begin_list(); });
        nodes.for_each_sub_node(index, [&](const SubNode& sub_node) {
            chain.add(sub_node.name, [&recording, &sub_node] { sub_node.describe(*recording.graph); });
        });
        chain.add(nodes[index].name, [&recording] { recording.phase->end_list(); });
    }

    void send_lists(std::uint32_t first, std::uint32_t end) {
        for (std::uint32_t list = first; list < end && status; ++list) {
            const detail::ListPlan& plan = transients.plan().lists[list];
            status = recordings[list].phase->status();
            if (status && plan.runs) status = frame->enqueue(list, plan.waits_for);
        }
        frame->flush();
        if (!status) is_history_lost = true;
    }

    jobs::Counter start_jobs() {
        const trace::Zone zone{"graph.start"};
        jobs::Builder staging{jobs::Priority::critical};
        frame->add_staging(staging);
        const jobs::Counter staged = staging.finish();
        std::array<jobs::Counter, kMaxNodes> done;
        // No job starts before the blueprint is whole.
        const jobs::Deferral gate{jobs::Priority::critical};
        jobs::Builder all{jobs::Priority::critical};
        all.wait_for(staged);
        NodeSet to_send;
        std::uint32_t next_list = 1, first_unsent = 1;
        for (const std::size_t index : order) {
            const Node& node = nodes[index];
            const NodeSet awaited =
                node.kind == NodeKind::submit ? node.after | std::exchange(to_send, {}) : node.after;
            jobs::Builder chain{jobs::Priority::critical};
            chain.wait_for(gate.counter());
            for (std::size_t other = 0; other < kMaxNodes; ++other) {
                // Between a list and an earlier list or submit node, only the order on the queue matters.
                if (awaited.contains(other) && (node.kind != NodeKind::list || nodes[other].kind == NodeKind::cpu))
                    chain.wait_for(done[other]);
            }
            if (node.kind == NodeKind::cpu) {
                chain.add(node.name, [&node] { node.work(); });
            } else if (node.kind == NodeKind::list) {
                add_recording(chain, next_list++);
            } else {
                chain.wait_for(staged);
                chain.add(node.name, [this, first = std::exchange(first_unsent, next_list), next_list] {
                    send_lists(first, next_list);
                });
            }
            if (node.kind != NodeKind::cpu) to_send.bits |= std::uint64_t{1} << index;
            all.wait_for(done[index] = chain.finish());
        }
        return all.finish();
    }

    gpu::Pipelines& pipelines;
    bool has_async_compute;
    detail::KeptResources kept;
    detail::TransientHeap transients;
    uint parity = 0;
    bool is_history_lost = false;

    gpu::Frame* frame = nullptr;
    Nodes nodes;
    Nodes::Order order;
    detail::Blueprint blueprint;
    std::array<Recording, gpu::kMaxLists> recordings;
    TimedSpans spans;
    Result<> status;
};

FrameGraph::FrameGraph(gpu::Device& device, gpu::Pipelines& pipelines, const Options& options)
    : state_{make_unique_in<State>(memory::pools::rendering, device, pipelines, options)} {}
FrameGraph::~FrameGraph() = default;

Result<jobs::Counter> FrameGraph::run(gpu::Frame& frame, const Nodes& nodes, detail::AnyBlackboard& blackboard) {
    State& state = *state_;
    state.frame = &frame;
    state.nodes = nodes;
    state.parity ^= 1;
    if (state.is_history_lost) state.kept.forget_contents();
    state.status = state.prepare(blackboard);
    state.is_history_lost = !state.status;
    state.kept.end_frame(frame);
    if (!state.status) state.order.clear();
    SPRAWL_TRY(Result<>{state.status});
    return state.start_jobs();
}

const Result<>& FrameGraph::status() const { return state_->status; }
void FrameGraph::forget_history() { state_->is_history_lost = true; }
void FrameGraph::forget_history(std::string_view view) { state_->kept.forget_contents(view); }
const gpu::Image& FrameGraph::resolve_image(uint id) const { return *state_->blueprint.resources[id].image; }
const TimedSpans& FrameGraph::timed_spans() const { return state_->spans; }
MemoryUse FrameGraph::peak_memory() const { return state_->transients.peak_memory(); }

Layout FrameGraph::layout(const gpu::Frame& frame) const {
    return detail::layout_of({state_->nodes, state_->order, state_->blueprint, state_->transients.plan(),
                              state_->transients.needs(), frame.marked_times()});
}

FrameTimes times_of(const gpu::Frame& frame, const TimedSpans& spans) {
    const auto marks = frame.marked_times();
    FrameTimes times;
    if (marks.empty()) return times;
    times.milliseconds = std::ranges::max(marks);
    for (const TimedSpan& span : spans) {
        auto pass = std::ranges::find(times.passes, span.name, &PassTime::name);
        if (pass == times.passes.end()) pass = times.passes.insert(pass, {span.name, 0});
        pass->milliseconds += marks[span.end_mark] - marks[span.start_mark];
    }
    return times;
}

}  // namespace sprawl::graph
