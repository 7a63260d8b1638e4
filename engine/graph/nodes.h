// The shape of a frame: what runs as a job, what owns a command list, and in what order.
#pragma once

#include <sprawl/core/result.h>
#include <sprawl/gpu/queue_role.h>
#include <sprawl/memory/containers.h>

#include <array>
#include <bit>
#include <cstring>
#include <optional>
#include <string_view>

namespace sprawl::graph {

class Graph;

constexpr std::size_t kMaxNodes = 64;
constexpr std::size_t kMaxSubNodes = 448;

/// One node, or with `|` a group of them.
struct NodeSet {
    std::uint64_t bits = 0;

    [[nodiscard]] bool contains(std::size_t index) const { return (bits >> index & 1) != 0; }
    friend NodeSet operator|(NodeSet one, NodeSet other) { return {one.bits | other.bits}; }
};

/// A function that is held in place: a lambda may capture a few references and numbers.
template <class... Arguments>
class Work {
public:
    Work() = default;
    template <std::invocable<Arguments...> Function>
    Work(Function function)
        : call_{[](const void* held, Arguments... arguments) { (*static_cast<const Function*>(held))(arguments...); }} {
        static_assert(sizeof function <= sizeof held_ && std::is_trivially_copyable_v<Function>,
                      "capture by reference");
        std::memcpy(held_.data(), &function, sizeof function);
    }

    void operator()(Arguments... arguments) const { call_(held_.data(), arguments...); }

private:
    std::array<std::uint64_t, 5> held_{};
    void (*call_)(const void*, Arguments...) = nullptr;
};

/// Declares resources and passes. It is called twice in a frame, and must make the same calls both times. It holds no
/// state, so any number of lists may use it. Its name, like a node's, is a literal.
struct SubNode {
    const char* name = "";
    Work<Graph&> describe;
    std::string_view view{};  ///< Set by the Nodes that take it.
};

enum class NodeKind : std::uint8_t { cpu, list, submit };

struct Node {
    const char* name = "";
    NodeKind kind = NodeKind::cpu;
    gpu::QueueRole queue = gpu::QueueRole::main;
    std::string_view view;  ///< Empty once several have been woven into it.
    bool is_unique = false;
    std::optional<std::size_t> weave{};
    NodeSet after;
    Work<> work;
};

/// The nodes of one view, or of several once they are merged, and the links between them.
///
///     Nodes nodes;
///     const NodeSet wind = nodes.cpu("wind", [&] { simulate_wind(); });
///     const NodeSet grass = nodes.list("grass", {cull_grass, draw_grass});
///     const NodeSet sky = nodes.list("sky", {draw_sky}, gpu::QueueRole::compute);
///     nodes.link(wind, grass);
///     nodes.link(grass | sky, nodes.submit("flush"));
///
/// Lists reach their queue in the order of the links and otherwise of these calls, but are all recorded at once: a
/// list's jobs wait only for the CPU nodes linked straight to it. Any other node waits for all that is linked before
/// it.
/// Threads: one job at a time.
class Nodes {
public:
    /// A view's name keeps its histories apart from other views'.
    explicit Nodes(std::string_view view = {}) : view_{view} {}

    /// Runs once a frame, in a job, when every list has been prepared.
    NodeSet cpu(const char* name, Work<> work);
    /// Owns a command list, which its sub-nodes fill in order.
    NodeSet list(const char* name, std::initializer_list<SubNode> sub_nodes,
                 gpu::QueueRole queue = gpu::QueueRole::main);
    /// Sends the lists that come before it to the GPU, while later ones are still being recorded.
    NodeSet submit(const char* name);

    /// Gives one list a further sub-node.
    void append(NodeSet list, const SubNode& sub_node);
    void link(NodeSet before, NodeSet after);
    /// Each comes before the next.
    void chain(std::initializer_list<NodeSet> steps);
    /// However many merged views have such a node, the first one's runs, with the links of all.
    NodeSet unique(NodeSet nodes);
    /// The merged views that have such a list in the same `weave` share it, on the first one's queue. Their passes take
    /// turns, so that one barrier serves them all; but their transient resources then share less memory.
    NodeSet woven(NodeSet lists, std::size_t weave = 0);
    void merge(const Nodes& other);

    using Order = StaticVector<std::uint8_t, kMaxNodes>;
    /// Fails with `bad_input`, naming a node, if the links make a cycle.
    [[nodiscard]] Result<Order> order() const;

    [[nodiscard]] const Node& operator[](std::size_t index) const { return nodes_[index]; }
    template <class Visit>
    void for_each_sub_node(std::size_t index, Visit visit) const {
        for (const auto& [owner, sub_node] : sub_nodes_) {
            if (owner == index) visit(sub_node);
        }
    }

private:
    NodeSet add(const Node& node);
    void add(std::size_t list, const SubNode& sub_node);

    std::string_view view_;
    StaticVector<Node, kMaxNodes> nodes_;
    StaticVector<std::pair<std::size_t, SubNode>, kMaxSubNodes> sub_nodes_;
};

}  // namespace sprawl::graph
