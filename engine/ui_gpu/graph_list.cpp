#include <sprawl/ui_gpu/detail/dispatch.h>
#include <sprawl/ui_gpu/graph_list.h>

namespace sprawl::ui {

GraphList::GraphList(GpuStore& store)
    : store_{store}, dispatches_{memory::pools::ui}, of_last_frame_{memory::pools::ui} {
    constexpr std::size_t kUsualMovies = 16;
    dispatches_.reserve(kUsualMovies);
    of_last_frame_.reserve(kUsualMovies);
}

GraphList::~GraphList() = default;

void GraphList::add_passes(graph::Graph& graph, const char* name, graph::Image<float3> target, std::size_t most_movies,
                           bool is_linear) const {
    const detail::Dispatch nothing;
    for (std::size_t index = 0; index < most_movies; ++index) {
        const detail::Dispatch& dispatch =
            graph.is_consuming() && index < dispatches_.size() ? dispatches_[index] : nothing;
        graph::Pass pass = graph.pass(name);
        pass.dispatch_over<detail::draw_tiles>(dispatch.groups() * detail::kTileSide,
                                               dispatch.args_for(pass.modify(target).index, target.size, is_linear));
    }
}

Result<> GraphList::begin() {
    dispatches_.swap(of_last_frame_);
    dispatches_.clear();
    return {};
}

Result<> GraphList::draw(const Shared<const Batch>& batch) {
    dispatches_.push_back(SPRAWL_TRY(store_.dispatch_for(batch)));
    return {};
}

}  // namespace sprawl::ui
