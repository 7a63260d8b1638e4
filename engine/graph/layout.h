#pragma once

#include <sprawl/memory/containers.h>
#include <sprawl/memory/pools.h>

#include <optional>
#include <span>

namespace sprawl::graph {

/// What a finished frame came to, for looking at. Its names are literals. Threads: any number may read it.
struct Layout {
    struct Node {
        std::string_view name;
        std::string_view view;  ///< "(unique)" if it serves all, and "(woven)" if several share it.
        std::string_view kind;  ///< "CPU", "submit", "main queue" or "compute queue".
        Vector<std::uint32_t> after{memory::pools::rendering};
        std::optional<std::uint32_t> waits_for{};  ///< A node on the other queue.
        std::uint32_t first_pass = 0, pass_count = 0;
    };
    struct Pass {
        std::string_view name;
        bool is_dropped = false;
        std::optional<float> milliseconds{};  ///< The last of a run of passes with one name has the time of them all.
    };
    struct Transient {
        std::string_view name, view;
        std::uint64_t offset, bytes;
        std::uint32_t first_pass, last_pass;
    };

    [[nodiscard]] std::span<const Pass> passes_of(const Node& node) const {
        return {passes.data() + node.first_pass, node.pass_count};
    }

    Vector<Node> nodes{memory::pools::rendering};  ///< Each after those that it follows.
    Vector<Pass> passes{memory::pools::rendering};
    Vector<Transient> transients{memory::pools::rendering};  ///< By offset.
};

[[nodiscard]] String to_graphviz(const Layout& layout);

}  // namespace sprawl::graph
