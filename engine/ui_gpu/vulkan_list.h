#pragma once

#include <sprawl/gpu/lone_list.h>
#include <sprawl/gpu/pipelines.h>
#include <sprawl/ui_gpu/gpu_store.h>

namespace sprawl::ui {

/// A writable image. Colours go into it with their alpha multiplied in.
struct Target {
    const gpu::Image* image = nullptr;
    bool clears = false;     ///< Otherwise movies are drawn over what it holds, and it must be in the general layout.
    bool is_linear = false;  ///< Otherwise it holds sRGB.
};

/// Records scenes straight into a Vulkan command buffer of its own.
/// Threads: as any Backend. Ownership: the store, the pipelines and the image outlive it. Destroying it waits for the
/// GPU.
class VulkanList final : public Backend {
public:
    /// `pipelines` has prepared programs().
    VulkanList(GpuStore& store, const gpu::Pipelines& pipelines, const Target& target);
    ~VulkanList() override;

    /// Fails with `full` until finished(). Use two lists to record one while the GPU draws the other.
    [[nodiscard]] Result<> begin() override;
    [[nodiscard]] Result<> draw(const Shared<const Batch>& batch) override;
    [[nodiscard]] Result<> end() override { return list_.end(); }
    [[nodiscard]] Result<> submit() override;
    /// Done once the GPU has drawn what submit() sent.
    [[nodiscard]] const jobs::Counter& finished() const { return finished_; }

    /// For a host that submits the ended scene itself, once, to the main queue, in place of Scene::submit(). It must
    /// then see the GPU finish before the list is begun again or destroyed.
    [[nodiscard]] VkCommandBuffer command_buffer() { return list_.commands().handle(); }

private:
    GpuStore& store_;
    gpu::Pipeline pipeline_;
    Target target_;
    gpu::LoneList list_;
    Vector<detail::Dispatch> dispatches_;
    jobs::Counter finished_;
};

}  // namespace sprawl::ui
