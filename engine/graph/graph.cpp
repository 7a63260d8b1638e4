#include <sprawl/graph/detail/phase.h>
#include <sprawl/graph/graph.h>

namespace sprawl::graph {

using detail::Lifespan;

bool Graph::is_consuming() const { return phase_.is_consuming(); }

Pass Graph::pass(std::string_view name) { return {phase_, phase_.begin_pass(name)}; }

uint Graph::add_image(std::string_view name, const gpu::ImageDesc& desc) {
    return phase_.declare({.name = name, .shape = {.image = desc}}).resource;
}

uint Graph::add_buffer(std::string_view name, std::size_t bytes) {
    return phase_.declare({.name = name, .shape = {.buffer_bytes = bytes}}).resource;
}

uint Graph::add_import(std::string_view name, const gpu::BufferRange& range) {
    return phase_
        .declare({.name = name, .lifespan = Lifespan::imported, .shape = {.buffer_bytes = range.bytes}, .range = range})
        .resource;
}

Kept<uint> Graph::add_kept_image(std::string_view name, uint copy, const gpu::ImageDesc& desc) {
    return phase_.declare({.name = name, .copy = copy, .lifespan = Lifespan::kept, .shape = {.image = desc}});
}

Kept<uint> Graph::add_kept_buffer(std::string_view name, std::size_t bytes) {
    return phase_.declare({.name = name, .lifespan = Lifespan::kept, .shape = {.buffer_bytes = bytes}});
}

uint Graph::parity() const { return phase_.parity(); }

}  // namespace sprawl::graph
