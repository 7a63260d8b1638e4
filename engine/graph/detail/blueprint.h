#pragma once

#include <sprawl/graph/detail/plan.h>
#include <sprawl/graph/detail/resource.h>
#include <sprawl/graph/nodes.h>

namespace sprawl::graph::detail {

constexpr std::size_t kMaxUploads = 128;

/// How many of each call a phase has made.
struct Position {
    uint declarations = 0;
    uint parts = 0;
    uint uploads = 0;

    friend bool operator==(const Position&, const Position&) = default;
};

/// A pass as one view describes it.
struct Part {
    std::string_view name;
    std::string_view view;
    PassUses uses;
    std::uint64_t commands = 0;  ///< A hash of its shaders and other commands.
    uint pass = 0;
};

/// A pass as the plan and the GPU see it: one part, or in a woven list one from each of several views.
struct PassRecord {
    std::string_view name;
    std::optional<std::uint32_t> end_mark{};  ///< On the last of a run of passes of one name.
};

struct ListRecord {
    std::size_t node = 0;
    Position start;
    Position end;
    uint first_pass = 0;
    uint end_pass = 0;
    bool is_woven = false;
    std::uint32_t start_mark = 0;
};

/// All that the prepare phase learns of a frame. Consume only reads it.
struct Blueprint {
    void clear() {
        resources.clear();
        declarations.clear();
        parts.clear();
        uses.clear();
        passes.clear();
        uploads.clear();
        lists.assign(1, {});
        queues.assign(1, gpu::QueueRole::main);
        written.reset();
    }
    [[nodiscard]] Position end() const { return {uint(declarations.size()), uint(parts.size()), uint(uploads.size())}; }

    StaticVector<Resource, kMaxResources> resources;
    StaticVector<uint, kMaxResources> declarations;  ///< The resource that each gave.
    StaticVector<Part, kMaxPasses> parts;
    StaticVector<PassUses, kMaxPasses> uses;  ///< Of each pass.
    StaticVector<PassRecord, kMaxPasses> passes;
    StaticVector<gpu::BufferRange, kMaxUploads> uploads;
    StaticVector<ListRecord, gpu::kMaxLists> lists;  ///< The first is the frame's own.
    StaticVector<gpu::QueueRole, gpu::kMaxLists> queues;
    ResourceSet written;
};

}  // namespace sprawl::graph::detail
