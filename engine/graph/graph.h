#pragma once

#include <sprawl/core/result.h>
#include <sprawl/gpu/frame.h>
#include <sprawl/gpu/pipelines.h>
#include <sprawl/graph/handles.h>
#include <sprawl/graph/pass.h>
#include <sprawl/graph/report.h>

#include <string_view>

namespace sprawl::graph {

/// The names of the passes that one frame ran, in order.
using PassNames = StaticVector<std::string_view, kMaxPasses>;

/// A frame's passes and resources. One function describes the frame, and the graph calls it twice. The first call,
/// prepare, only notes what each pass uses; from that the graph drops unused passes, lays out memory and places
/// barriers. The second, consume, records the commands.
///
///     graph.record(frame, [&] {
///         const auto glow = graph.image<float3>("glow", VK_FORMAT_B10G11R11_UFLOAT_PACK32, size);
///         Pass pass = graph.pass("glow");
///         pass.dispatch_over<shaders::find_glow>(size, {.colour = pass.read(colour), .glow = pass.write(glow)});
///     });
///
/// Threads: one job at a time. Ownership: names outlive the graph; the GPU has finished before it is destroyed.
class Graph {
public:
    /// With `aliasing`, transient resources that are never in use together share memory.
    Graph(gpu::Device& device, gpu::Pipelines& pipelines, bool aliasing = true);
    ~Graph();

    /// `describe` must make the same calls both times. Fails with `bad_input`, naming the pass, if it does not or if a
    /// pass reads what none has written; and with `device` if memory runs out.
    template <class Describe>
    [[nodiscard]] Result<PassNames> record(gpu::Frame& frame, Describe describe) {
        begin_prepare(frame);
        describe();
        SPRAWL_TRY(begin_consume());
        describe();
        return end_consume();
    }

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

    /// Found by name in each frame, made again when its shape changes, and freed when a frame leaves it out.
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
    /// No kept resource is valid in the next frame.
    void forget_history();

    /// The Vulkan image behind a kept image of the frame last recorded.
    template <class Texel>
    [[nodiscard]] const gpu::Image& resolve(Image<Texel> image) const {
        return resolve_image(image.id);
    }

    [[nodiscard]] MemoryUse peak_memory() const;

private:
    void begin_prepare(gpu::Frame& frame);
    [[nodiscard]] Result<> begin_consume();
    [[nodiscard]] Result<PassNames> end_consume();

    uint add_image(std::string_view name, const gpu::ImageDesc& desc);
    uint add_buffer(std::string_view name, std::size_t bytes);
    uint add_import(std::string_view name, const gpu::BufferRange& range);
    Kept<uint> add_kept_image(std::string_view name, uint copy, const gpu::ImageDesc& desc);
    Kept<uint> add_kept_buffer(std::string_view name, std::size_t bytes);
    [[nodiscard]] uint parity() const;
    [[nodiscard]] const gpu::Image& resolve_image(uint id) const;

    Unique<detail::Recorder> recorder_;
};

/// The GPU time of each pass of a finished frame that one graph recorded.
[[nodiscard]] FrameTimes times_of(const gpu::Frame& frame, const PassNames& passes);

}  // namespace sprawl::graph
