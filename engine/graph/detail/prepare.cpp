#include <sprawl/core/assert.h>
#include <sprawl/graph/detail/prepare.h>
#include <sprawl/graph/detail/weave.h>

#include <algorithm>

namespace sprawl::graph::detail {

bool Prepare::has_room(const auto& table, std::string_view for_name) {
    if (table.size() == table.capacity())
        refuse("a frame has no room for '", for_name, "': the limit is ", table.capacity());
    return status_.has_value();
}

void Prepare::begin_list(std::size_t node, gpu::QueueRole queue) {
    if (!has_room(blueprint_.lists, "another list")) return;
    blueprint_.lists.push_back({.node = node, .start = blueprint_.end()});
    blueprint_.queues.push_back(queue);
    has_direct_command_ = false;
}

void Prepare::end_list() {
    if (!status_) return;
    ListRecord& list = blueprint_.lists.back();
    list.end = blueprint_.end();
    list.is_woven = !has_direct_command_ && list.end.parts > list.start.parts &&
                    blueprint_.parts[list.start.parts].view != blueprint_.parts.back().view;
    make_passes(blueprint_);
}

Kept<uint> Prepare::declare(Resource resource) {
    if (!has_room(blueprint_.declarations, resource.name)) return {};
    resource.view = view_;
    if (resource.lifespan == Lifespan::kept && !check(kept_.bind(resource, frame_))) return {};
    // Memory that is named twice is one resource, or its hazards would go unseen.
    auto& resources = blueprint_.resources;
    const auto twin = resource.lifespan == Lifespan::transient
                          ? resources.end()
                          : std::ranges::find_if(resources, [&](const Resource& other) {
                                return other.lifespan == resource.lifespan && other.shape == resource.shape &&
                                       other.image == resource.image && other.range.address == resource.range.address;
                            });
    const auto id = static_cast<uint>(twin - resources.begin());
    if (twin == resources.end()) resources.push_back(resource);
    blueprint_.declarations.push_back(id);
    return {id, resource.is_valid};
}

uint Prepare::begin_pass(std::string_view name) {
    if (!has_room(blueprint_.parts, name)) return 0;
    blueprint_.parts.push_back({name, view_, {.list = static_cast<std::uint32_t>(blueprint_.lists.size() - 1)}});
    return static_cast<uint>(blueprint_.parts.size() - 1);
}

const Resource& Prepare::use(uint pass, uint id, Access access) {
    if (!status_) return kNothing;
    SPRAWL_CHECK(pass + 1 == blueprint_.parts.size(), "a pass was used after the next one began");
    const std::string_view name = blueprint_.parts[pass].name;
    if (id >= blueprint_.resources.size()) {
        refuse("the pass '", name, "' uses a resource that this frame has not declared");
        return kNothing;
    }
    const Resource& resource = blueprint_.resources[id];
    if (access != Access::write && resource.lifespan == Lifespan::transient && !blueprint_.written[id]) {
        refuse("the pass '", name, "' reads '", resource.name, "', which no earlier pass writes");
    }
    add_use(blueprint_.parts[pass].uses, id, access);
    if (access != Access::read) blueprint_.written[id] = true;
    return resource;
}

std::uint64_t Prepare::upload(std::span<const std::byte> bytes) {
    if (!has_room(blueprint_.uploads, "another upload")) return 0;
    if (const Result<gpu::BufferRange> staged = frame_.stage(bytes.size()); check(staged))
        blueprint_.uploads.push_back(*staged);
    return 0;
}

void Prepare::note_command(const shader::Program* program) {
    if (program != nullptr) check(pipelines_.get(*program));
    if (status_) add_command(blueprint_.parts.back().commands, program);
}

void Prepare::command(Command command) { note_command(command.program); }

gpu::CommandList* Prepare::direct_command(const shader::Program* program) {
    note_command(program);
    has_direct_command_ = true;
    return nullptr;
}

}  // namespace sprawl::graph::detail
