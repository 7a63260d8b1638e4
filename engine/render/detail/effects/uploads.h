#pragma once

#include <sprawl/render/detail/effects/upload_shader.h>
#include <sprawl/render/frame_context.h>

#include <algorithm>

namespace sprawl::render {

/// As many of the items as the renderer takes.
template <class Item>
[[nodiscard]] std::span<const Item> first_of(const Vector<Item>& items, uint limit) {
    return {items.data(), std::min<std::size_t>(items.size(), limit)};
}

/// Copies what shaders read many times into the GPU's own memory.
template <class Item>
[[nodiscard]] graph::Buffer<Item> add_copy(graph::Graph& graph, std::string_view pass_name, std::span<const Item> items,
                                           uint limit) {
    static_assert(sizeof(Item) % sizeof(EffectWords) == 0);
    const auto buffer = graph.buffer<Item>(pass_name, limit);
    const auto count = uint(items.size_bytes() / sizeof(EffectWords));
    graph::Pass pass = graph.pass(pass_name);
    pass.dispatch_over<copy_effects>(count, {pass.upload(items).template at_byte<const EffectWords>(0),
                                             pass.write(buffer).template at_byte<EffectWords>(0), count});
    return buffer;
}

}  // namespace sprawl::render
