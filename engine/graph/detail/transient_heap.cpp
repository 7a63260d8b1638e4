#include <sprawl/graph/detail/transient_heap.h>
#include <sprawl/memory/pools.h>

#include <algorithm>

namespace sprawl::graph::detail {
namespace {
constexpr std::uint64_t kBufferAlignment = 256;
}

bool TransientHeap::was_planned(std::span<const Resource> resources, std::span<const PassUses> passes) const {
    const auto take_the_same_room = [](const Resource& one, const Resource& other) {
        return one.lifespan == other.lifespan && (one.lifespan != Lifespan::transient || one.shape == other.shape);
    };
    return std::ranges::equal(passes, planned_passes_) &&
           std::ranges::equal(resources, planned_resources_, take_the_same_room);
}

Result<> TransientHeap::rebuild(std::span<const Resource> resources, std::span<const PassUses> passes,
                                gpu::Frame& frame) {
    planned_passes_.clear();
    for (gpu::Image& image : std::span{images_}.first(planned_resources_.size())) frame.retire(std::move(image));
    planned_resources_.assign(resources.begin(), resources.end());

    gpu::MemoryNeeds whole{.alignment = kBufferAlignment};
    StaticVector<ResourceNeeds, kMaxResources> needs;
    for (const Resource& resource : resources) {
        if (resource.lifespan != Lifespan::transient) {
            needs.push_back({.outlives_frame = true});
        } else if (resource.shape.is_image()) {
            const gpu::MemoryNeeds image = gpu::Image::needs_of(device_, resource.shape.image);
            needs.push_back({.bytes = image.bytes, .alignment = image.alignment});
            whole.alignment = std::max(whole.alignment, image.alignment);
            whole.type_bits &= image.type_bits;
        } else {
            needs.push_back({.bytes = resource.shape.buffer_bytes, .alignment = kBufferAlignment});
        }
    }
    plan_ = make_plan(needs, passes, aliasing_);
    if (plan_.memory.transient > peak_.transient) peak_ = plan_.memory;

    whole.bytes = std::max(plan_.memory.transient, kBufferAlignment);
    const std::uint64_t room = heap_.range().bytes;
    if (whole.bytes > room || whole.bytes < room / 2 || whole.type_bits != heap_needs_.type_bits ||
        whole.alignment > heap_needs_.alignment) {
        frame.retire(std::move(heap_));
        heap_ = SPRAWL_TRY(gpu::Buffer::create_heap(device_, memory::pools::gpu_render_targets, whole));
        heap_needs_ = whole;
    }
    for (std::size_t id = 0; id < resources.size(); ++id) {
        if (!plan_.placed[id] || !resources[id].shape.is_image()) continue;
        images_[id] =
            SPRAWL_TRY(gpu::Image::place(device_, resources[id].shape.image, heap_.memory(), plan_.offsets[id]));
    }
    planned_passes_.assign(passes.begin(), passes.end());
    return {};
}

Result<> TransientHeap::bind(std::span<Resource> resources, std::span<const PassUses> passes, gpu::Frame& frame) {
    if (!was_planned(resources, passes)) SPRAWL_TRY(rebuild(resources, passes, frame));
    for (std::size_t id = 0; id < resources.size(); ++id) {
        if (!plan_.placed[id]) continue;
        if (resources[id].shape.is_image()) {
            resources[id].image = &images_[id];
        } else {
            resources[id].range = heap_.range().slice(plan_.offsets[id], resources[id].shape.buffer_bytes);
        }
    }
    return {};
}

}  // namespace sprawl::graph::detail
