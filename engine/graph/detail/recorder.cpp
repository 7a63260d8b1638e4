#include <sprawl/core/assert.h>
#include <sprawl/graph/detail/recorder.h>

#include <utility>

namespace sprawl::graph::detail {

void Recorder::note(Result<> result) {
    if (status_) status_ = std::move(result);
}

void Recorder::note_mismatch(std::string_view what, std::string_view name) {
    note(fail(ErrorCode::bad_input, "render graph: the ", what, " '", name, "' differs between prepare and consume"));
}

void Recorder::begin_prepare(gpu::Frame& frame) {
    frame_ = &frame;
    is_consuming_ = false;
    status_ = {};
    resources_.clear();
    passes_.clear();
    pass_names_.clear();
    recorded_.clear();
    written_.reset();
    resource_count_ = pass_count_ = 0;
}

Result<> Recorder::begin_consume() {
    end_pass();
    SPRAWL_TRY(Result<>{status_});
    SPRAWL_TRY(transients_.bind(resources_, passes_, *frame_));
    is_consuming_ = true;
    resource_count_ = pass_count_ = 0;
    frame_->mark_time();
    return {};
}

Result<PassNames> Recorder::end_consume() {
    end_pass();
    if (pass_count_ < passes_.size()) note_mismatch("pass", pass_names_[pass_count_]);
    kept_.end_frame(*frame_);
    parity_ ^= 1;
    SPRAWL_TRY(Result<>{status_});
    return recorded_;
}

Kept<uint> Recorder::declare(const Resource& resource) {
    const uint id = resource_count_++;
    if (!is_consuming_) {
        SPRAWL_CHECK(id < kMaxResources, "too many resources in one frame");
        resources_.push_back(resource);
        if (resource.lifespan == Lifespan::kept) note(kept_.bind(resources_.back(), *frame_));
    } else if (id >= resources_.size() || resources_[id].name != resource.name ||
               resources_[id].shape != resource.shape) {
        note_mismatch("resource", resource.name);
        return {};
    }
    return {id, resources_[id].is_valid};
}

uint Recorder::begin_pass(std::string_view name) {
    end_pass();
    const uint index = pass_count_++;
    if (!is_consuming_) {
        SPRAWL_CHECK(index < kMaxPasses, "too many passes in one frame");
        pass_names_.push_back(name);
    } else if (index >= passes_.size() || pass_names_[index] != name) {
        note_mismatch("pass", name);
    } else if (commands() != nullptr) {
        open_pass_on_gpu(transients_.plan().passes[index]);
        recorded_.push_back(name);
    }
    return index;
}

void Recorder::open_pass_on_gpu(const PassPlan& plan) {
    StaticVector<VkImage, kMaxResources> new_images;
    for (std::size_t id = 0; id < resources_.size(); ++id) {
        if (plan.first_uses[id] && resources_[id].image != nullptr)
            new_images.push_back(resources_[id].image->handle());
    }
    if (plan.waits || !new_images.empty()) frame_->commands().discard(new_images);
}

void Recorder::end_pass() {
    const PassUses uses = std::exchange(current_uses_, {});
    if (pass_count_ == 0 || !status_) return;
    if (!is_consuming_) {
        passes_.push_back(uses);
        written_ |= uses.writes;
    } else if (uses != passes_[pass_count_ - 1]) {
        note_mismatch("pass", pass_names_[pass_count_ - 1]);
    } else if (commands() != nullptr) {
        frame_->mark_time();
    }
}

const Resource& Recorder::use(uint pass, uint id, Access access) {
    SPRAWL_CHECK(pass + 1 == pass_count_, "a pass was used after the next one began");
    static const Resource kNothing{};
    if (!status_) return kNothing;
    SPRAWL_CHECK(id < resources_.size(), "a pass was given a resource that this frame did not declare");
    const Resource& resource = resources_[id];
    if (access != Access::write) current_uses_.reads[id] = true;
    if (access != Access::read) current_uses_.writes[id] = true;

    if (is_consuming_) {
        // Found now, before a command can use memory that the plan did not give.
        const PassUses& prepared = passes_[pass];
        if (((current_uses_.reads & ~prepared.reads) | (current_uses_.writes & ~prepared.writes)).any()) {
            note_mismatch("pass", pass_names_[pass]);
        }
    } else if (access != Access::write && resource.lifespan == Lifespan::transient && !written_[id]) {
        note(fail(ErrorCode::bad_input, "render graph: the pass '", pass_names_[pass], "' reads '", resource.name,
                  "', which no earlier pass writes"));
    }
    return resource;
}

gpu::CommandList* Recorder::commands() const {
    const bool is_recording = is_consuming_ && status_ && transients_.plan().passes[pass_count_ - 1].runs;
    return is_recording ? &frame_->commands() : nullptr;
}

std::uint64_t Recorder::stage(std::span<const std::byte> bytes) {
    if (commands() == nullptr) return 0;
    const Result<gpu::BufferRange> staged = frame_->stage(bytes.size());
    if (!staged) return note(std::unexpected{staged.error()}), 0;
    std::ranges::copy(bytes, staged->host);
    return staged->address;
}

VkPipeline Recorder::pipeline_of(const shader::Program& program) {
    if (commands() == nullptr) return VK_NULL_HANDLE;
    const Result<VkPipeline> pipeline = pipelines_.get(program);
    if (!pipeline) note(std::unexpected{pipeline.error()});
    return pipeline.value_or(VK_NULL_HANDLE);
}

}  // namespace sprawl::graph::detail
