#pragma once

#include <sprawl/core/result.h>
#include <sprawl/gpu/command_list.h>
#include <sprawl/gpu/presenter.h>
#include <sprawl/jobs/counter.h>
#include <sprawl/memory/containers.h>

#include <cstdint>
#include <span>

namespace sprawl::gpu {

/// One batch of GPU work, with all that must live until the GPU has done it: commands, staged bytes, timestamps and
/// retired resources. Reuse it once finished(); two of them keep the GPU busy.
/// Threads: one job at a time. Destroying it waits for the GPU.
class Frame {
public:
    static constexpr std::uint32_t kMaxTimestamps = 128;

    [[nodiscard]] static Result<Unique<Frame>> create(Device& device);
    explicit Frame(Device& device);
    ~Frame();

    [[nodiscard]] const jobs::Counter& finished() const { return finished_; }

    /// Starts recording, after all earlier frames. Fails if an earlier one did.
    [[nodiscard]] Result<> begin();
    [[nodiscard]] CommandList& commands() { return commands_; }

    /// Memory that the CPU fills now, for this frame's commands to read. Aligned to 16.
    [[nodiscard]] Result<BufferRange> stage(std::uint64_t bytes);
    /// Records a copy of `bytes` to the start of `to`.
    [[nodiscard]] Result<> upload(std::span<const std::byte> bytes, const BufferRange& to);

    /// Destroys it once this frame is finished.
    void retire(Buffer buffer) { retired_buffers_.push_back(std::move(buffer)); }
    void retire(Image image) { retired_images_.push_back(std::move(image)); }

    /// Notes when the GPU ends all the commands so far.
    void mark_time();
    /// Once finished(): the milliseconds from the first mark to each mark.
    [[nodiscard]] StaticVector<float, kMaxTimestamps> marked_times() const;

    /// Sends the commands off. With a presenter, `picture` is then shown in its window.
    [[nodiscard]] Result<> submit(Presenter* presenter = nullptr, const Image* picture = nullptr);

private:
    [[nodiscard]] Result<> open();

    Device& device_;
    VkCommandPool pool_ = VK_NULL_HANDLE;
    VkQueryPool timestamps_ = VK_NULL_HANDLE;
    CommandList commands_;
    std::uint32_t timestamp_count_ = 0;
    Buffer staging_;
    BufferRange free_staging_;
    Vector<Buffer> retired_buffers_;
    Vector<Image> retired_images_;
    jobs::Counter finished_;
};

}  // namespace sprawl::gpu
