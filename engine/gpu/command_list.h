#pragma once

#include <sprawl/gpu/buffer.h>
#include <sprawl/gpu/image.h>
#include <sprawl/gpu/pipeline.h>
#include <sprawl/gpu/ray_structure.h>
#include <sprawl/math/vector.h>

#include <cstddef>
#include <cstdint>
#include <span>

namespace sprawl::gpu {

namespace detail {
struct Context;
struct RayFunctions;
}  // namespace detail

struct Bindings;

/// In one frame, its opening list included.
constexpr std::size_t kMaxLists = 32;

/// Records commands into a frame. Commands may overlap on the GPU until a barrier parts them.
/// Threads: one job at a time.
class CommandList {
public:
    /// Every device allows this many groups along each axis.
    static constexpr uint kMaxGroups = 65535;

    CommandList() = default;
    CommandList(VkCommandBuffer commands, const detail::Context& context);

    /// In a ray-tracing pipeline each invocation counts as a group, and kMaxGroups does not hold.
    void dispatch(Pipeline pipeline, std::span<const std::byte> arguments, uint3 groups);
    /// For a compute shader that takes resources; see bindings.h.
    void dispatch(Pipeline pipeline, const Bindings& bindings, uint3 groups);
    /// `groups` starts with a uint3.
    void dispatch_indirect(Pipeline pipeline, std::span<const std::byte> arguments, const BufferRange& groups);
    void build(std::span<const StructureBuild> builds);

    void fill(const BufferRange& buffer, std::uint32_t word);
    /// For at most 64 KiB, in whole words. The bytes are copied into the list.
    void update(const BufferRange& buffer, std::span<const std::byte> bytes);
    void copy(const BufferRange& from, const BufferRange& to);
    void copy(const BufferRange& from, const Image& to, std::uint32_t mip);
    void copy(const Image& from, const BufferRange& to, std::uint32_t mip = 0);

    /// What was recorded before, in this list or an earlier one, ends and is visible before what follows starts.
    void barrier();
    /// As barrier(), and it covers draws and constant buffers too, which the renderer does without.
    void full_barrier(std::span<const VkImageMemoryBarrier2> transitions = {});
    /// A barrier that also readies images for their first use. What they held is lost.
    void discard(std::span<const VkImage> images);

    /// Readies a new image for copies. Unlike the barriers above, it is allowed on the transfer queue.
    void prepare_for_copies(const Image& image);

    [[nodiscard]] VkCommandBuffer handle() const { return commands_; }

private:
    friend class Drawing;

    /// `first` is the binding of the first descriptor.
    void push(VkPipelineBindPoint point, VkPipelineLayout layout, const Bindings& bindings, uint first);
    void bind(Pipeline pipeline, std::span<const std::byte> arguments);

    VkCommandBuffer commands_ = VK_NULL_HANDLE;
    VkPipelineLayout layout_ = VK_NULL_HANDLE;
    const detail::Context* context_ = nullptr;
    const detail::RayFunctions* rays_ = nullptr;
};

}  // namespace sprawl::gpu
