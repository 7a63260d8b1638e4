#include <sprawl/graph/detail/transient_heap.h>
#include <sprawl/memory/pools.h>

#include <algorithm>

namespace sprawl::graph::detail {
namespace {
constexpr std::uint64_t kBufferAlignment = 256;
}

bool TransientHeap::was_planned(const Blueprint& blueprint) const {
    const auto take_the_same_room = [](const Resource& one, const Resource& other) {
        return one.lifespan == other.lifespan && (one.lifespan != Lifespan::transient || one.shape == other.shape);
    };
    return blueprint.queues == planned_queues_ && blueprint.uses == planned_passes_ &&
           std::ranges::equal(blueprint.resources, planned_resources_, take_the_same_room);
}

Result<> TransientHeap::rebuild(const Blueprint& blueprint, gpu::Frame& frame) {
    const std::span<const Resource> resources = blueprint.resources;
    ResourceSet off_main_queue;
    for (const PassUses& pass : blueprint.uses) {
        if (blueprint.queues[pass.list] != gpu::QueueRole::main) off_main_queue |= pass.reads | pass.writes;
    }
    const auto image_of = [&](std::size_t id) {
        gpu::ImageDesc image = resources[id].shape.image;
        image.is_shared = off_main_queue[id];
        return image;
    };

    planned_queues_.clear();
    for (gpu::Image& image : std::span{images_}.first(planned_resources_.size())) frame.retire(std::move(image));
    planned_resources_.assign(resources.begin(), resources.end());

    gpu::MemoryNeeds whole{.alignment = kBufferAlignment};
    needs_.clear();
    for (const Resource& resource : resources) {
        if (resource.lifespan != Lifespan::transient) {
            needs_.push_back({.outlives_frame = true});
        } else if (resource.shape.is_image()) {
            const gpu::MemoryNeeds image = gpu::Image::needs_of(device_, image_of(needs_.size()));
            needs_.push_back({.bytes = image.bytes, .alignment = image.alignment});
            whole.alignment = std::max(whole.alignment, image.alignment);
            whole.type_bits &= image.type_bits;
        } else {
            needs_.push_back({.bytes = resource.shape.buffer_bytes, .alignment = kBufferAlignment});
        }
    }
    plan_ = make_plan(needs_, blueprint.uses, blueprint.queues, aliasing_);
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
        images_[id] = SPRAWL_TRY(gpu::Image::place(device_, image_of(id), heap_.memory(), plan_.offsets[id]));
    }
    planned_passes_ = blueprint.uses;
    planned_queues_ = blueprint.queues;
    return {};
}

Result<> TransientHeap::bind(Blueprint& blueprint, gpu::Frame& frame) {
    if (!was_planned(blueprint)) SPRAWL_TRY(rebuild(blueprint, frame));
    const std::span<Resource> resources = blueprint.resources;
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
