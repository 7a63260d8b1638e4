#include <sprawl/graph/detail/kept_resources.h>
#include <sprawl/memory/pools.h>

#include <algorithm>

namespace sprawl::graph::detail {

Result<> KeptResources::bind(Resource& resource, gpu::Frame& frame) {
    auto slot = std::ranges::find_if(entries_, [&](const std::optional<Entry>& entry) {
        return entry && entry->name == resource.name && entry->view == resource.view && entry->copy == resource.copy &&
               entry->shape == resource.shape;
    });
    if (slot == entries_.end()) {
        slot = std::ranges::find_if(entries_, [](const std::optional<Entry>& entry) { return !entry; });
        if (slot == entries_.end()) return fail(ErrorCode::full, "render graph: no room to keep ", resource.name);
        Entry made{resource.name, resource.view, resource.copy, resource.shape};
        memory::Pool& pool = memory::pools::gpu_render_targets;
        if (resource.shape.is_image()) {
            gpu::ImageDesc image = resource.shape.image;
            image.is_shared = true;  // Which queues use it is not yet known.
            made.image = SPRAWL_TRY(gpu::Image::create(device_, pool, image));
            frame.commands().discard(std::array{made.image.handle()});
        } else {
            made.buffer = SPRAWL_TRY(gpu::Buffer::create(device_, pool, resource.shape.buffer_bytes));
        }
        *slot = std::move(made);
    }
    Entry& entry = **slot;
    entry.is_bound = true;
    resource.range = entry.buffer.range();
    resource.image = resource.shape.is_image() ? &entry.image : nullptr;
    resource.is_valid = entry.is_valid;
    return {};
}

void KeptResources::end_frame(gpu::Frame& frame) {
    for (std::optional<Entry>& entry : entries_) {
        if (!entry) continue;
        if (std::exchange(entry->is_bound, false)) {
            entry->is_valid = true;
        } else {
            frame.retire(std::move(entry->image));
            frame.retire(std::move(entry->buffer));
            entry.reset();
        }
    }
}

void KeptResources::forget_contents(std::optional<std::string_view> view) {
    for (std::optional<Entry>& entry : entries_) {
        if (entry && entry->view == view.value_or(entry->view)) entry->is_valid = false;
    }
}

}  // namespace sprawl::graph::detail
