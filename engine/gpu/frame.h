#pragma once

#include <sprawl/core/result.h>
#include <sprawl/gpu/command_list.h>
#include <sprawl/gpu/detail/made_pipeline.h>
#include <sprawl/gpu/presenter.h>
#include <sprawl/jobs/builder.h>
#include <sprawl/memory/containers.h>
#include <sprawl/memory/shared_bytes.h>

#include <cstdint>
#include <optional>
#include <span>

namespace sprawl::gpu {

/// One batch of GPU work, with all that must live until the GPU has done it: commands, staged bytes, timestamps and
/// retired resources. Reuse it once finished(); two of them keep the GPU busy.
/// Threads: one job at a time. Destroying it waits for the GPU.
class Frame {
public:
    static constexpr std::uint32_t kMaxTimestamps = 1312;

    [[nodiscard]] static Result<Unique<Frame>> create(Device& device);
    explicit Frame(Device& device);
    ~Frame();

    /// Of all that has been sent.
    [[nodiscard]] const jobs::Counter& finished() const { return finished_; }

    /// Starts recording, after all earlier frames. Fails if an earlier one did.
    [[nodiscard]] Result<> begin();
    /// List 0, which opens the frame on the main queue.
    [[nodiscard]] CommandList& commands();

    /// A further list, from 1 to kMaxLists - 1. Threads: different lists may be recorded at once, beside any call.
    [[nodiscard]] Result<CommandList*> begin_list(std::uint32_t index, QueueRole queue);
    /// Ends a list, and puts it next in its queue, behind list 0. It starts once `after`, which is on the other queue
    /// and was put there earlier, has finished. The first list on the compute queue must name one.
    [[nodiscard]] Result<> enqueue(std::uint32_t index, std::optional<std::uint32_t> after = {});
    /// Sends what is enqueued off ahead of submit().
    void flush();

    /// Memory that the CPU fills now, for this frame's commands to read. Aligned to 16.
    [[nodiscard]] Result<BufferRange> stage(std::uint64_t bytes);
    /// Records a copy of `bytes` to the start of `to`, in order with the other commands.
    [[nodiscard]] Result<> upload(std::span<const std::byte> bytes, const BufferRange& to);

    /// The same on the transfer queue, while earlier frames may still be drawn: so `to` is memory that none of them
    /// uses, such as a new block of a heap. All of this frame's commands run after it.
    [[nodiscard]] Result<> transfer(std::span<const std::byte> bytes, const BufferRange& to);
    /// The same for bytes that stay as they are. Large ones are staged later: by the jobs of add_staging(), or else
    /// when the transfers are sent.
    [[nodiscard]] Result<> transfer(const memory::SharedBytes& bytes, const BufferRange& to);
    /// Fills every mip level of a new image that is not writable.
    [[nodiscard]] Result<> transfer(std::span<const std::span<const std::byte>> mips, const Image& to);
    /// Shares the staging that is left among the workers. No transfer may be made or sent until the jobs are done.
    void add_staging(jobs::Builder& chain);

    /// Destroys it once this frame is finished. Threads: one job at a time, beside enqueue() and flush().
    void retire(Buffer buffer) { retired_buffers_.push_back(std::move(buffer)); }
    void retire(Image image) { retired_images_.push_back(std::move(image)); }
    void retire(RayStructure structure) { retired_structures_.push_back(std::move(structure)); }
    void retire(BufferHeap::Block block) { retired_blocks_.push_back(std::move(block)); }
    void retire(detail::MadePipeline pipeline) { retired_pipelines_.push_back(std::move(pipeline)); }

    /// The next mark. Mark 0 is the start of the frame.
    [[nodiscard]] std::uint32_t reserve_mark();
    /// Notes when the list's queue ends all its commands so far. Threads: as begin_list().
    void mark_time(const CommandList& list, std::uint32_t mark) const;
    /// Once finished(): the milliseconds from the first mark to each mark, if all were made.
    [[nodiscard]] StaticVector<float, kMaxTimestamps> marked_times() const;

    /// Sends the commands off. With a presenter, `picture` is then shown in its window.
    [[nodiscard]] Result<> submit(Presenter* presenter = nullptr, const Image* picture = nullptr);

private:
    enum class Transfers : std::uint8_t { none, recording, sent };

    struct Lists;
    /// A piece of a transfer, whose command is recorded.
    struct Unstaged {
        memory::SharedBytes owner;
        std::span<const std::byte> bytes;
        std::byte* to;
    };

    [[nodiscard]] Result<> open();
    [[nodiscard]] Result<> enqueue_opening();
    [[nodiscard]] Result<BufferRange> stage_copy(std::span<const std::byte> bytes);
    [[nodiscard]] Result<> begin_transfers();
    [[nodiscard]] Result<BufferRange> record_transfer(std::uint64_t bytes, const BufferRange& to);
    [[nodiscard]] Result<> send_transfers();

    Device& device_;
    Unique<Lists> lists_;
    VkQueryPool timestamps_ = VK_NULL_HANDLE;
    Transfers transfers_ = Transfers::none;
    bool is_opening_enqueued_ = false;
    std::uint64_t previous_serial_ = 0;  ///< Of this object's last frame.
    std::uint32_t timestamp_count_ = 0;
    Buffer staging_;
    BufferRange free_staging_;
    StaticVector<Unstaged, 128> unstaged_;
    Vector<Buffer> retired_buffers_;
    Vector<Image> retired_images_;
    Vector<RayStructure> retired_structures_;
    Vector<BufferHeap::Block> retired_blocks_;
    Vector<detail::MadePipeline> retired_pipelines_;
    jobs::Counter finished_;
};

}  // namespace sprawl::gpu
