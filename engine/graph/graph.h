#pragma once

#include <sprawl/gpu/image.h>
#include <sprawl/graph/handles.h>
#include <sprawl/graph/pass.h>

#include <string_view>

namespace sprawl::graph {

/// Through this a sub-node declares resources and passes. The first time it is called, to prepare, the graph only notes
/// what each pass uses; from that it drops unused passes, lays out memory and places barriers. The second time, to
/// consume, the same calls record the commands.
///
///     const auto glow = graph.image<float3>("glow", VK_FORMAT_B10G11R11_UFLOAT_PACK32, size);
///     Pass pass = graph.pass("glow");
///     pass.dispatch_over<shaders::find_glow>(size, {.colour = pass.read(colour), .glow = pass.write(glow)});
///
/// Threads: one job at a time. Ownership: names live as long as the program.
class Graph {
public:
    Graph(detail::Phase& phase, void* state) : phase_{phase}, state_{state} {}

    /// How sub-nodes hand resources on: the value of the frame's Blackboard, as those before this one left it.
    template <class State>
    [[nodiscard]] State& state() const {
        return *static_cast<State*>(state_);
    }
    /// While it is, the sub-node runs in a job of its own. It may spawn children, to whom the graph passes one at a
    /// time, and the next sub-node follows them.
    [[nodiscard]] bool is_consuming() const;

    [[nodiscard]] Pass pass(std::string_view name);

    /// Transient: undefined until a pass writes it, and gone after its last use.
    template <class Texel>
    [[nodiscard]] Image<Texel> image(std::string_view name, VkFormat format, uint2 size) {
        return {add_image(name, {format, size}), size};
    }
    template <class Element>
    [[nodiscard]] Buffer<Element> buffer(std::string_view name, uint count = 1) {
        return {add_buffer(name, std::size_t{count} * sizeof(Element)), count};
    }

    /// A buffer that the caller owns.
    template <class Element>
    [[nodiscard]] Buffer<Element> import(std::string_view name, const gpu::BufferRange& range) {
        return {add_import(name, range), static_cast<uint>(range.bytes / sizeof(Element))};
    }

    /// Found by name and view in each frame, made again when its shape changes, and freed when a frame leaves it out.
    template <class Texel>
    [[nodiscard]] Kept<Image<Texel>> kept_image(std::string_view name, VkFormat format, uint2 size) {
        const Kept<uint> kept = add_kept_image(name, 0, {format, size});
        return {{kept.resource, size}, kept.is_valid};
    }
    template <class Element>
    [[nodiscard]] Kept<Buffer<Element>> kept_buffer(std::string_view name, uint count) {
        const Kept<uint> kept = add_kept_buffer(name, std::size_t{count} * sizeof(Element));
        return {{kept.resource, count}, kept.is_valid};
    }
    template <class Texel>
    [[nodiscard]] History<Texel> history(std::string_view name, VkFormat format, uint2 size) {
        const Kept<uint> previous = add_kept_image(name, parity() ^ 1, {format, size});
        return {{{previous.resource, size}, previous.is_valid},
                {add_kept_image(name, parity(), {format, size}).resource, size}};
    }

private:
    uint add_image(std::string_view name, const gpu::ImageDesc& desc);
    uint add_buffer(std::string_view name, std::size_t bytes);
    uint add_import(std::string_view name, const gpu::BufferRange& range);
    Kept<uint> add_kept_image(std::string_view name, uint copy, const gpu::ImageDesc& desc);
    Kept<uint> add_kept_buffer(std::string_view name, std::size_t bytes);
    [[nodiscard]] uint parity() const;

    detail::Phase& phase_;
    void* state_;
};

}  // namespace sprawl::graph
