// Behaviour trees that are constant data. One tree serves any number of agents, each of which keeps four bytes.
//
//     constexpr BehaviourTree kDog = selector(
//         when(&Dog::is_hungry, sequence(action(&Dog::go_home), action(&Dog::eat))),
//         within_level(0, action(&Dog::sniff)),
//         wait<Dog>(2));
//     kDog.tick(dog, dog.state, {.seconds = 0.1f, .level = 1});
//
// Threads: a tree is read-only, so any jobs may tick it for different agents at once.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace sprawl::ai {

enum class Status : std::uint8_t { failure, success, running };

/// One update of one agent.
struct Tick {
    float seconds = 0;       ///< Since its last.
    std::uint8_t level = 0;  ///< Of logic detail: 0 is the nearest and fullest.
};

/// What an action is told.
struct Moment : Tick {
    bool is_first = false;  ///< It was not running before. An action that is interrupted starts afresh.
    float running_for = 0;  ///< In seconds, which stop at 1,092.
};

/// All that a tree remembers of an agent. The default is idle.
struct TreeState {
    std::uint16_t running = kIdle;  ///< The leaf.
    std::uint16_t sixtieths = 0;    ///< For how long.

    static constexpr std::uint16_t kIdle = 0xffff;
};

namespace detail {

enum class NodeKind : std::uint8_t { action, condition, wait, sequence, selector, when, within_level, invert };

/// A node's descendants follow it.
template <class Agent>
struct TreeNode {
    NodeKind kind = NodeKind::action;
    std::uint16_t size = 1;  ///< With its descendants.
    float number = 0;
    Status (Agent::*act)(const Moment&) = nullptr;
    bool (Agent::*test)() const = nullptr;
};

}  // namespace detail

template <class Agent, std::size_t N>
struct BehaviourTree {
    static_assert(N < TreeState::kIdle);

    /// A tree that has ended starts again at the next tick.
    Status tick(Agent& agent, TreeState& state, Tick tick) const {
        Walk walk{agent, tick, state, {}};
        const Status status = visit(0, walk);
        state = status == Status::running ? walk.after : TreeState{};
        return status;
    }

    std::array<detail::TreeNode<Agent>, N> nodes;

private:
    struct Walk {
        Agent& agent;
        Tick tick;
        TreeState before;
        TreeState after;
    };

    Status visit_leaf(std::size_t index, Walk& walk) const {
        const bool is_first = walk.before.running != index;
        const float sixtieths = is_first ? 0 : std::min(walk.before.sixtieths + walk.tick.seconds * 60, 65535.0f);
        const Moment moment{walk.tick, is_first, sixtieths / 60};
        const auto& node = nodes[index];
        const Status status = node.act                           ? (walk.agent.*node.act)(moment)
                              : moment.running_for < node.number ? Status::running
                                                                 : Status::success;
        if (status == Status::running) walk.after = {std::uint16_t(index), std::uint16_t(sixtieths + 0.5f)};
        return status;
    }

    Status visit(std::size_t index, Walk& walk) const {
        using enum detail::NodeKind;
        const auto& node = nodes[index];
        const std::size_t end = index + node.size;
        switch (node.kind) {
            case action:
            case wait:
                return visit_leaf(index, walk);
            case condition:
                return (walk.agent.*node.test)() ? Status::success : Status::failure;
            case when:
                return (walk.agent.*node.test)() ? visit(index + 1, walk) : Status::failure;
            case within_level:
                return walk.tick.level <= node.number ? visit(index + 1, walk) : Status::failure;
            case invert: {
                const Status status = visit(index + 1, walk);
                return status == Status::running ? status : Status(status == Status::failure);
            }
            case sequence:
            case selector:
                break;
        }
        const Status go_on = node.kind == sequence ? Status::success : Status::failure;
        const std::size_t resume = node.kind == sequence && walk.before.running < end ? walk.before.running : 0;
        for (std::size_t child = index + 1; child < end; child += nodes[child].size) {
            if (child + nodes[child].size <= resume) continue;
            if (const Status status = visit(child, walk); status != go_on) return status;
        }
        return go_on;
    }
};

namespace detail {

template <class Agent, std::size_t... Sizes>
constexpr auto tree_of(TreeNode<Agent> root, const BehaviourTree<Agent, Sizes>&... children) {
    BehaviourTree<Agent, (1 + ... + Sizes)> tree{};
    root.size = std::uint16_t(tree.nodes.size());
    auto next = tree.nodes.begin();
    *next++ = root;
    ((next = std::ranges::copy(children.nodes, next).out), ...);
    return tree;
}

}  // namespace detail

template <class Agent>
constexpr auto action(Status (Agent::*act)(const Moment&)) {
    return detail::tree_of<Agent>({.kind = detail::NodeKind::action, .act = act});
}

/// Succeeds or fails at once. In a sequence it is asked once; `when` goes on asking.
template <class Agent>
constexpr auto condition(bool (Agent::*test)() const) {
    return detail::tree_of<Agent>({.kind = detail::NodeKind::condition, .test = test});
}

/// Runs for a time, and then succeeds.
template <class Agent>
constexpr auto wait(float seconds) {
    return detail::tree_of<Agent>({.kind = detail::NodeKind::wait, .number = seconds});
}

/// Each child in turn, until one fails. It resumes at the child that was running.
template <class Agent, std::size_t... Sizes>
constexpr auto sequence(const BehaviourTree<Agent, Sizes>&... children) {
    return detail::tree_of<Agent>({.kind = detail::NodeKind::sequence}, children...);
}

/// The first child that does not fail. Every tick starts from the first, so an earlier child interrupts a later one.
template <class Agent, std::size_t... Sizes>
constexpr auto selector(const BehaviourTree<Agent, Sizes>&... children) {
    return detail::tree_of<Agent>({.kind = detail::NodeKind::selector}, children...);
}

/// Runs `child` for as long as `test` holds, and otherwise fails.
template <class Agent, std::size_t N>
constexpr auto when(bool (Agent::*test)() const, const BehaviourTree<Agent, N>& child) {
    return detail::tree_of<Agent>({.kind = detail::NodeKind::when, .test = test}, child);
}

/// Runs `child` at this level of detail and at nearer ones. Further off it fails.
template <class Agent, std::size_t N>
constexpr auto within_level(std::uint8_t level, const BehaviourTree<Agent, N>& child) {
    return detail::tree_of<Agent>({.kind = detail::NodeKind::within_level, .number = float(level)}, child);
}

/// Swaps success and failure.
template <class Agent, std::size_t N>
constexpr auto invert(const BehaviourTree<Agent, N>& child) {
    return detail::tree_of<Agent>({.kind = detail::NodeKind::invert}, child);
}

}  // namespace sprawl::ai
