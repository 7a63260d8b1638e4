#include <sprawl/graph/detail/finished_frame.h>

namespace sprawl::graph::detail {
namespace {

void add_passes_of_list(Layout& layout, const FinishedFrame& frame, const ListRecord& list) {
    std::uint32_t mark = list.start_mark;
    for (uint index = list.first_pass; index < list.end_pass; ++index) {
        const PassRecord& pass = frame.blueprint.passes[index];
        layout.passes[index] = {pass.name, !frame.plan.passes[index].runs};
        if (pass.end_mark && !frame.marks.empty())
            layout.passes[index].milliseconds =
                frame.marks[*pass.end_mark] - frame.marks[std::exchange(mark, *pass.end_mark)];
    }
}

void add_transients(Layout& layout, const FinishedFrame& frame) {
    const Blueprint& blueprint = frame.blueprint;
    for (std::size_t id = 0; id < blueprint.resources.size(); ++id) {
        if (!frame.plan.placed[id]) continue;
        Layout::Transient transient{blueprint.resources[id].name,
                                    blueprint.resources[id].view,
                                    frame.plan.offsets[id],
                                    frame.needs[id].bytes,
                                    UINT32_MAX,
                                    0};
        for (std::uint32_t pass = 0; pass < blueprint.passes.size(); ++pass) {
            if (!frame.plan.passes[pass].runs || !(blueprint.uses[pass].reads[id] || blueprint.uses[pass].writes[id]))
                continue;
            transient.first_pass = std::min(transient.first_pass, transient.last_pass = pass);
        }
        layout.transients.insert(
            std::ranges::upper_bound(layout.transients, transient.offset, {}, &Layout::Transient::offset), transient);
    }
}

}  // namespace

Layout layout_of(const FinishedFrame& frame) {
    const auto place_of = [&](std::size_t node) {
        return std::uint32_t(std::ranges::find(frame.order, node) - frame.order.begin());
    };
    Layout layout;
    if (frame.order.empty()) return layout;
    layout.passes.resize(frame.blueprint.passes.size());
    for (std::uint32_t list = 1; const std::size_t index : frame.order) {
        const Node& node = frame.nodes[index];
        layout.nodes.push_back(
            {node.name, node.is_unique ? "(unique)" : node.view, node.kind == NodeKind::cpu ? "CPU" : "submit"});
        Layout::Node& shown = layout.nodes.back();
        for (const std::size_t before : frame.order) {
            if (node.after.contains(before)) shown.after.push_back(place_of(before));
        }
        if (node.kind != NodeKind::list) continue;
        const ListRecord& record = frame.blueprint.lists[list];
        shown.kind = frame.blueprint.queues[list] == gpu::QueueRole::compute ? "compute queue" : "main queue";
        shown.first_pass = record.first_pass;
        shown.pass_count = record.end_pass - record.first_pass;
        if (record.is_woven) shown.view = "(woven)";
        add_passes_of_list(layout, frame, record);
        if (const std::uint32_t awaited = frame.plan.lists[list++].waits_for.value_or(0); awaited != 0)
            shown.waits_for = place_of(frame.blueprint.lists[awaited].node);
    }
    add_transients(layout, frame);
    return layout;
}

}  // namespace sprawl::graph::detail
