#include <sprawl/core/assert.h>
#include <sprawl/graph/detail/consume.h>

#include <algorithm>

namespace sprawl::graph::detail {

void Consume::refuse_mismatch(std::string_view what, std::string_view name) {
    refuse("the ", what, " '", name, "' differs between prepare and consume");
}

void Consume::begin_list() {
    if (!plan_.lists[list_].runs) return;
    const Result<gpu::CommandList*> begun = frame_.begin_list(list_, blueprint_.queues[list_]);
    if (!check(begun)) return;
    commands_ = *begun;
    frame_.mark_time(*commands_, record().start_mark);
}

void Consume::end_list() {
    end_pass();
    if (at_.passes < record().end.passes) refuse_mismatch("pass", blueprint_.passes[at_.passes].name);
    if (at_ != record().end) refuse_mismatch("list", name_);
}

Kept<uint> Consume::declare(Resource resource) {
    if (at_.declarations < record().end.declarations) {
        const uint id = blueprint_.declarations[at_.declarations++];
        const Resource& prepared = blueprint_.resources[id];
        const bool has_the_name = prepared.name == resource.name || resource.lifespan == Lifespan::imported;
        if (has_the_name && prepared.shape == resource.shape) return {id, prepared.is_valid};
    }
    refuse_mismatch("resource", resource.name);
    return {};
}

uint Consume::begin_pass(std::string_view name) {
    end_pass();
    if (at_.passes == record().end.passes || blueprint_.passes[at_.passes].name != name) refuse_mismatch("pass", name);
    if (!status_) return 0;
    ++at_.passes;
    uses_ = {.list = list_};
    commands_hash_ = 0;
    if (!is_recording()) return pass();

    const PassPlan& plan = plan_.passes[pass()];
    StaticVector<VkImage, kMaxResources> new_images;
    for (std::size_t id = 0; id < blueprint_.resources.size(); ++id) {
        const gpu::Image* image = blueprint_.resources[id].image;
        if (plan.first_uses[id] && image != nullptr) new_images.push_back(image->handle());
    }
    if (plan.waits || !new_images.empty()) commands_->discard(new_images);
    return pass();
}

void Consume::end_pass() {
    if (!status_ || at_.passes == record().start.passes) return;
    const PassRecord& prepared = blueprint_.passes[pass()];
    if (uses_ != blueprint_.uses[pass()] || commands_hash_ != prepared.commands) return refuse_this_pass();
    if (prepared.end_mark) frame_.mark_time(*commands_, *prepared.end_mark);
}

const Resource& Consume::use(uint index, uint id, Access access) {
    if (!status_) return kNothing;
    SPRAWL_CHECK(index == pass(), "a pass was used after the next one began");
    // Found now, before a command can use memory that the plan did not give.
    const PassUses& prepared = blueprint_.uses[index];
    if (id >= blueprint_.resources.size() || !(prepared.reads[id] || prepared.writes[id])) {
        refuse_this_pass();
        return kNothing;
    }
    add_use(uses_, id, access);
    return blueprint_.resources[id];
}

std::uint64_t Consume::upload(std::span<const std::byte> bytes) {
    if (!status_) return 0;
    if (at_.uploads == record().end.uploads || blueprint_.uploads[at_.uploads].bytes != bytes.size()) {
        refuse_this_pass();
        return 0;
    }
    const gpu::BufferRange& staged = blueprint_.uploads[at_.uploads++];
    if (is_recording()) std::ranges::copy(bytes, staged.host);
    return staged.address;
}

gpu::CommandList* Consume::command(const shader::Program* program) {
    if (!status_) return nullptr;
    add_command(commands_hash_, program);
    if (program != nullptr && pipeline_of(*program).handle == VK_NULL_HANDLE) refuse_this_pass();
    return is_recording() ? commands_ : nullptr;
}

}  // namespace sprawl::graph::detail
