#pragma once

#include <sprawl/graph/graph.h>
#include <sprawl/ui_gpu/gpu_store.h>

namespace sprawl::ui {

/// Draws scenes as passes of a render graph. Submit one in each frame, after the graph is prepared and before the list
/// with the passes is consumed: a CPU node does that.
/// Threads: as any Backend. Ownership: at most two frames are on the GPU at a time, and none when it is destroyed.
class GraphList final : public Backend {
public:
    explicit GraphList(GpuStore& store);
    ~GraphList() override;

    /// `most_movies` is no fewer than the scene will draw. `is_linear` is as in Target.
    void add_passes(graph::Graph& graph, const char* name, graph::Image<float3> target, std::size_t most_movies,
                    bool is_linear) const;

    [[nodiscard]] Result<> begin() override;
    [[nodiscard]] Result<> draw(const Shared<const Batch>& batch) override;
    [[nodiscard]] Result<> end() override { return {}; }
    /// The graph submits the passes with its frame.
    [[nodiscard]] Result<> submit() override { return {}; }

private:
    GpuStore& store_;
    Vector<detail::Dispatch> dispatches_;
    Vector<detail::Dispatch> of_last_frame_;
};

}  // namespace sprawl::ui
