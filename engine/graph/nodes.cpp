#include <sprawl/core/assert.h>
#include <sprawl/graph/nodes.h>

#include <algorithm>

namespace sprawl::graph {

namespace {

NodeSet only(std::size_t index) { return {std::uint64_t{1} << index}; }

bool are_twins(const Node& one, const Node& other) {
    return ((one.is_unique && other.is_unique) || (one.weave && one.weave == other.weave)) &&
           std::string_view{one.name} == other.name;
}

}  // namespace

NodeSet Nodes::add(const Node& node) {
    SPRAWL_CHECK(nodes_.size() < kMaxNodes, "too many nodes in one frame");
    nodes_.push_back(node);
    return only(nodes_.size() - 1);
}

void Nodes::add(std::size_t list, const SubNode& sub_node) {
    SPRAWL_CHECK(sub_nodes_.size() < kMaxSubNodes, "too many sub-nodes in one frame");
    sub_nodes_.emplace_back(list, sub_node);
}

NodeSet Nodes::cpu(const char* name, Work<> work) { return add({.name = name, .view = view_, .work = work}); }
NodeSet Nodes::submit(const char* name) { return add({.name = name, .kind = NodeKind::submit, .view = view_}); }

NodeSet Nodes::list(const char* name, std::initializer_list<SubNode> sub_nodes, gpu::QueueRole queue) {
    SPRAWL_CHECK(queue != gpu::QueueRole::transfer, "a list's queue must run shaders");
    const NodeSet node = add({.name = name, .kind = NodeKind::list, .queue = queue, .view = view_});
    for (const SubNode& sub_node : sub_nodes) append(node, sub_node);
    return node;
}

void Nodes::append(NodeSet list, const SubNode& sub_node) {
    const std::size_t index = std::countr_zero(list.bits);
    SPRAWL_CHECK(std::has_single_bit(list.bits) && nodes_[index].kind == NodeKind::list, "only a list has sub-nodes");
    add(index, {sub_node.name, sub_node.describe, view_});
}

void Nodes::link(NodeSet before, NodeSet after) {
    for (std::size_t index = 0; index < nodes_.size(); ++index) {
        if (after.contains(index)) nodes_[index].after.bits |= before.bits;
    }
}

void Nodes::chain(std::initializer_list<NodeSet> steps) {
    for (NodeSet before; const NodeSet step : steps) {
        if (step.bits != 0) link(std::exchange(before, step), step);
    }
}

NodeSet Nodes::unique(NodeSet nodes) {
    for (std::size_t index = 0; index < nodes_.size(); ++index) nodes_[index].is_unique |= nodes.contains(index);
    return nodes;
}

NodeSet Nodes::woven(NodeSet lists, std::size_t weave) {
    for (std::size_t index = 0; index < nodes_.size(); ++index) {
        if (lists.contains(index) && nodes_[index].kind == NodeKind::list) nodes_[index].weave = weave;
    }
    return lists;
}

void Nodes::merge(const Nodes& other) {
    StaticVector<NodeSet, kMaxNodes> merged;
    for (Node node : other.nodes_) {
        const std::size_t index =
            std::ranges::find_if(nodes_, [&](const Node& own) { return are_twins(own, node); }) - nodes_.begin();
        const bool is_new = index == nodes_.size();
        node.after = {};
        if (is_new) add(node);
        if (is_new || !node.is_unique) {
            other.for_each_sub_node(merged.size(), [&](const SubNode& sub_node) { add(index, sub_node); });
            if (!is_new) nodes_[index].view = {};
        }
        merged.push_back(only(index));
    }
    for (std::size_t after = 0; after < merged.size(); ++after) {
        for (std::size_t before = 0; before < merged.size(); ++before) {
            if (other.nodes_[after].after.contains(before)) link(merged[before], merged[after]);
        }
    }
}

Result<Nodes::Order> Nodes::order() const {
    Order order;
    for (NodeSet placed; order.size() < nodes_.size();) {
        const auto unplaced_before = [&](std::size_t index) { return nodes_[index].after.bits & ~placed.bits; };
        std::size_t next = 0;
        while (next < nodes_.size() && (placed.contains(next) || unplaced_before(next) != 0)) ++next;
        if (next == nodes_.size()) {
            // Every node that is left waits for another, so a long enough walk back ends on a cycle.
            next = std::countr_one(placed.bits);
            for (std::size_t step = 0; step < nodes_.size(); ++step) next = std::countr_zero(unplaced_before(next));
            return fail(ErrorCode::bad_input, "render graph: the node '", nodes_[next].name,
                        "' is linked after itself");
        }
        order.push_back(static_cast<std::uint8_t>(next));
        placed = placed | only(next);
    }
    return order;
}

}  // namespace sprawl::graph
