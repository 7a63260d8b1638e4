#pragma once

#include <sprawl/ui/content.h>

namespace sprawl::ui {

/// How an element, with all its children, meets what its parent has drawn so far. All but the first are masks.
enum class Blend : std::uint8_t {
    over,
    keep_inside,
    keep_outside,
    keep_either,  ///< Both stay, except where they overlap.
};

constexpr uint kNoNode = ~0u;

/// An element as it is drawn: first its content, then its children.
struct Node {
    Shared<const Content> content{};
    Affine transform{};
    float opacity = 1;
    uint first_child = kNoNode;
    uint next_sibling = kNoNode;
    Blend blend = Blend::over;
    bool is_visible = true;
    bool has_masks = false;  ///< Among its children.
};

namespace detail {

/// Nodes lie in a tree of small pages, by the digits of their indices. A capture copies only the pages on the way to a
/// changed node, and shares the rest.
constexpr uint kPageBits = 3;
constexpr uint kPageSlots = 1u << kPageBits;
using NodePage = std::array<Node, kPageSlots>;
using BranchPage = std::array<Shared<const void>, kPageSlots>;

struct Pages {
    Shared<const void> root;
    uint branch_levels = 0;
};

}  // namespace detail

/// A whole movie at one moment. It never changes, and needs nothing of the movie. Threads: any number may read it.
struct Snapshot {
    std::uint64_t frame = 0;  ///< How often the movie had advanced.
    float2 size{};
    detail::Pages pages;

    /// By Element::index, or by a node's links. The root is 0.
    [[nodiscard]] const Node& operator[](uint index) const {
        const void* page = pages.root.get();
        for (uint shift = pages.branch_levels * detail::kPageBits; shift > 0; shift -= detail::kPageBits)
            page = (*static_cast<const detail::BranchPage*>(page))[(index >> shift) % detail::kPageSlots].get();
        return (*static_cast<const detail::NodePage*>(page))[index % detail::kPageSlots];
    }
};

}  // namespace sprawl::ui
