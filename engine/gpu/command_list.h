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
struct RayFunctions;
}

/// In one frame, its opening list included.
constexpr std::size_t kMaxLists = 32;

/// Records commands into a frame. Commands may overlap on the GPU until a barrier parts them.
/// Threads: one job at a time.
class CommandList {
public:
    /// Every device allows this many groups along each axis.
    static constexpr uint kMaxGroups = 65535;

    CommandList() = default;
    CommandList(VkCommandBuffer commands, VkPipelineLayout layout, const detail::RayFunctions* rays)
        : commands_{commands}, layout_{layout}, rays_{rays} {}

    /// In a ray-tracing pipeline each invocation counts as a group, and kMaxGroups does not hold.
    void dispatch(Pipeline pipeline, std::span<const std::byte> arguments, uint3 groups);
    /// `groups` starts with a uint3.
    void dispatch_indirect(Pipeline pipeline, std::span<const std::byte> arguments, const BufferRange& groups);
    void build(std::span<const StructureBuild> builds);

    void fill(const BufferRange& buffer, std::uint32_t word);
    /// For at most 64 KiB, in whole words. The bytes are copied into the list.
    void update(const BufferRange& buffer, std::span<const std::byte> bytes);
    void copy(const BufferRange& from, const BufferRange& to);
    void copy(const BufferRange& from, const Image& to, std::uint32_t mip);

    /// What was recorded before, in this list or an earlier one, ends and is visible before what follows starts.
    void barrier();
    /// A barrier that also readies images for their first use. What they held is lost.
    void discard(std::span<const VkImage> images);

    /// Readies a new image for copies. Unlike the barriers above, it is allowed on the transfer queue.
    void prepare_for_copies(const Image& image);

    [[nodiscard]] VkCommandBuffer handle() const { return commands_; }

private:
    void bind(Pipeline pipeline, std::span<const std::byte> arguments);

    VkCommandBuffer commands_ = VK_NULL_HANDLE;
    VkPipelineLayout layout_ = VK_NULL_HANDLE;
    const detail::RayFunctions* rays_ = nullptr;
};

}  // namespace sprawl::gpu
