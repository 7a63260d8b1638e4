#pragma once

#include <sprawl/gpu/pipelines.h>
#include <sprawl/graph/detail/kept_resources.h>
#include <sprawl/graph/detail/transient_heap.h>
#include <sprawl/graph/graph.h>

namespace sprawl::graph::detail {

/// Follows a frame through its two phases. After the first error it records nothing more, and keeps that error.
class Recorder {
public:
    Recorder(gpu::Device& device, gpu::Pipelines& pipelines, bool aliasing)
        : pipelines_{pipelines}, kept_{device}, transients_{device, aliasing} {}

    void begin_prepare(gpu::Frame& frame);
    [[nodiscard]] Result<> begin_consume();
    [[nodiscard]] Result<PassNames> end_consume();

    Kept<uint> declare(const Resource& resource);
    uint begin_pass(std::string_view name);
    const Resource& use(uint pass, uint id, Access access);

    std::uint64_t stage(std::span<const std::byte> bytes);
    /// Null unless the current pass is being recorded.
    [[nodiscard]] gpu::CommandList* commands() const;
    [[nodiscard]] VkPipeline pipeline_of(const shader::Program& program);

    [[nodiscard]] const Resource& resource(uint id) const { return resources_[id]; }
    [[nodiscard]] uint parity() const { return parity_; }
    void forget_history() { kept_.forget_contents(); }
    [[nodiscard]] MemoryUse peak_memory() const { return transients_.peak_memory(); }

private:
    void end_pass();
    void open_pass_on_gpu(const PassPlan& plan);
    void note(Result<> result);
    void note_mismatch(std::string_view what, std::string_view name);

    gpu::Pipelines& pipelines_;
    KeptResources kept_;
    TransientHeap transients_;
    uint parity_ = 0;

    gpu::Frame* frame_ = nullptr;
    bool is_consuming_ = false;
    Result<> status_;
    StaticVector<Resource, kMaxResources> resources_;
    StaticVector<PassUses, kMaxPasses> passes_;
    PassNames pass_names_;
    ResourceSet written_;

    // How far the current phase has come.
    uint resource_count_ = 0;
    uint pass_count_ = 0;
    PassUses current_uses_;
    PassNames recorded_;
};

}  // namespace sprawl::graph::detail
