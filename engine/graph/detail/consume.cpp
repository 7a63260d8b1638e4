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
    held_.clear();
    frame_.mark_time(*commands_, record().start_mark);
}

void Consume::end_list() {
    end_part();
    if (at_.parts < record().end.parts) refuse_mismatch("pass", blueprint_.parts[at_.parts].name);
    if (at_ != record().end) refuse_mismatch("list", name_);
    if (status_ && record().is_woven && commands_ != nullptr) record_woven_passes();
}

void Consume::record_woven_passes() {
    held_.sort();
    for (uint pass = record().first_pass; pass < record().end_pass; ++pass) {
        if (!plan_.passes[pass].runs) continue;
        record_barrier(pass);
        held_.record(pass, *commands_);
        record_mark(pass);
    }
}

void Consume::record_barrier(uint pass) {
    const PassPlan& plan = plan_.passes[pass];
    StaticVector<VkImage, kMaxResources> new_images;
    for (std::size_t id = 0; id < blueprint_.resources.size(); ++id) {
        if (plan.first_uses[id] && blueprint_.resources[id].image != nullptr)
            new_images.push_back(blueprint_.resources[id].image->handle());
    }
    if (plan.waits || !new_images.empty()) commands_->discard(new_images);
}

void Consume::record_mark(uint pass) {
    if (const std::optional<std::uint32_t> mark = blueprint_.passes[pass].end_mark) frame_.mark_time(*commands_, *mark);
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
    end_part();
    if (at_.parts == record().end.parts || blueprint_.parts[at_.parts].name != name) refuse_mismatch("pass", name);
    if (!status_) return 0;
    ++at_.parts;
    uses_ = {.list = list_};
    commands_hash_ = 0;
    if (is_recording() && !record().is_woven) record_barrier(part().pass);
    return at_.parts - 1;
}

void Consume::end_part() {
    if (!status_ || at_.parts == record().start.parts) return;
    if (uses_ != part().uses || commands_hash_ != part().commands) return refuse_this_pass();
    if (!record().is_woven) record_mark(part().pass);
}

const Resource& Consume::use(uint index, uint id, Access access) {
    if (!status_) return kNothing;
    SPRAWL_CHECK(index + 1 == at_.parts, "a pass was used after the next one began");
    // Found now, before a command can use memory that the plan did not give.
    const PassUses& prepared = part().uses;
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

gpu::Pipeline Consume::note_command(const shader::Program* program) {
    add_command(commands_hash_, program);
    if (program == nullptr) return {};
    const gpu::Pipeline pipeline = pipeline_of(*program);
    if (pipeline.handle == VK_NULL_HANDLE) refuse_this_pass();
    return pipeline;
}

void Consume::command(Command command) {
    if (!status_) return;
    command.pipeline = note_command(command.program);
    if (is_recording()) record().is_woven ? held_.add(part().pass, command) : command.record(*commands_);
}

gpu::CommandList* Consume::direct_command(const shader::Program* program) {
    if (!status_) return nullptr;
    note_command(program);
    if (record().is_woven) refuse_this_pass();
    return is_recording() ? commands_ : nullptr;
}

}  // namespace sprawl::graph::detail
