#include <sprawl/core/assert.h>
#include <sprawl/core/units.h>
#include <sprawl/gpu/detail/batches.h>
#include <sprawl/gpu/detail/context.h>
#include <sprawl/gpu/detail/vulkan_result.h>
#include <sprawl/gpu/frame.h>
#include <sprawl/memory/pools.h>

#include <algorithm>
#include <array>
#include <cstring>

namespace sprawl::gpu {

using detail::checked;

namespace {

constexpr std::uint64_t kStagingBytes = 12_MiB;
/// Of a transfer that is staged later. Less than the first takes no longer than handing it to a job.
constexpr std::size_t kLeastPieceBytes = 16_KiB, kMostPieceBytes = 128_KiB;

}  // namespace

struct Frame::Lists {
    explicit Lists(detail::Queue& queue) : batches{queue} {}

    std::array<detail::PooledList, kMaxLists> numbered;
    detail::PooledList transfers;
    detail::PooledList closing;
    detail::Batches batches;
};

Result<Unique<Frame>> Frame::create(Device& device) {
    Unique<Frame> frame = make_unique_in<Frame>(memory::pools::rendering, device);
    SPRAWL_TRY(frame->open());
    return frame;
}

Frame::Frame(Device& device)
    : device_{device},
      lists_{make_unique_in<Lists>(memory::pools::rendering, *device.context().queue)},
      retired_buffers_{memory::pools::rendering},
      retired_images_{memory::pools::rendering},
      retired_structures_{memory::pools::rendering},
      retired_blocks_{memory::pools::rendering},
      retired_pipelines_{memory::pools::rendering} {
    retired_buffers_.reserve(64);
    retired_images_.reserve(1024);
    if (device.can_trace_rays()) retired_structures_.reserve(8192);
    retired_blocks_.reserve(4096);
}

Frame::~Frame() {
    device_.wait_until_idle();
    vkDestroyQueryPool(device_.context().device, timestamps_, nullptr);
}

Result<> Frame::open() {
    const detail::Context& context = device_.context();
    const VkQueryPoolCreateInfo queries{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                        .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                        .queryCount = kMaxTimestamps};
    SPRAWL_TRY(checked(vkCreateQueryPool(context.device, &queries, nullptr, &timestamps_), "make timestamps"));
    staging_ = SPRAWL_TRY(Buffer::create(device_, memory::pools::rendering, kStagingBytes, Placement::upload));
    return {};
}

Result<> Frame::begin() {
    SPRAWL_CHECK(finished_.is_done(), "a frame was begun again while the GPU still had it");
    SPRAWL_TRY(device_.status());
    retired_images_.clear();
    retired_buffers_.clear();
    retired_structures_.clear();
    retired_blocks_.clear();
    retired_pipelines_.clear();
    unstaged_.clear();
    transfers_ = Transfers::none;
    is_opening_enqueued_ = false;
    free_staging_ = staging_.range();
    timestamp_count_ = 0;

    const detail::Context& context = device_.context();
    SPRAWL_TRY(lists_->numbered[0].begin(context, QueueRole::main));
    vkCmdResetQueryPool(commands().handle(), timestamps_, 0, kMaxTimestamps);
    commands().barrier();
    mark_time(commands(), reserve_mark());
    return {};
}

CommandList& Frame::commands() { return lists_->numbered[0].commands(); }

Result<CommandList*> Frame::begin_list(std::uint32_t index, QueueRole queue) {
    SPRAWL_CHECK(index > 0 && index < kMaxLists, "a frame has no such list");
    SPRAWL_TRY(lists_->numbered[index].begin(device_.context(), queue));
    return &lists_->numbered[index].commands();
}

Result<> Frame::enqueue_opening() {
    if (std::exchange(is_opening_enqueued_, true)) return {};
    SPRAWL_TRY(send_transfers());
    commands().barrier();
    return enqueue(0);
}

Result<> Frame::enqueue(std::uint32_t index, std::optional<std::uint32_t> after) {
    SPRAWL_TRY(enqueue_opening());
    SPRAWL_TRY(lists_->numbered[index].end());
    lists_->batches.add(index, lists_->numbered[index], after);
    return {};
}

void Frame::flush() {
    lists_->batches.send_all();
    if (!lists_->batches.finished().is_done()) finished_ = lists_->batches.finished();
}

Result<BufferRange> Frame::stage(std::uint64_t bytes) {
    const std::uint64_t padded = (bytes + 15) / 16 * 16;
    if (padded > free_staging_.bytes) {
        // Only a first load or a teleport stages this much, so the extra memory goes back with the frame.
        Buffer extra = SPRAWL_TRY(
            Buffer::create(device_, memory::pools::rendering, std::max(padded, kStagingBytes), Placement::upload));
        free_staging_ = extra.range();
        retire(std::move(extra));
    }
    const BufferRange staged = free_staging_.slice(0, bytes);
    free_staging_ = free_staging_.slice(padded, free_staging_.bytes - padded);
    return staged;
}

Result<BufferRange> Frame::stage_copy(std::span<const std::byte> bytes) {
    const BufferRange staged = SPRAWL_TRY(stage(bytes.size()));
    std::memcpy(staged.host, bytes.data(), bytes.size());
    return staged;
}

Result<> Frame::upload(std::span<const std::byte> bytes, const BufferRange& to) {
    SPRAWL_CHECK(bytes.size() <= to.bytes, "an upload is larger than its buffer");
    if (!bytes.empty()) commands().copy(SPRAWL_TRY(stage_copy(bytes)), to);
    return {};
}

Result<> Frame::begin_transfers() {
    SPRAWL_CHECK(transfers_ != Transfers::sent, "a transfer came after its frame's transfers were sent");
    if (std::exchange(transfers_, Transfers::recording) == Transfers::recording) return {};
    return lists_->transfers.begin(device_.context(), QueueRole::transfer);
}

Result<BufferRange> Frame::record_transfer(std::uint64_t bytes, const BufferRange& to) {
    SPRAWL_CHECK(bytes <= to.bytes, "a transfer is larger than its buffer");
    SPRAWL_TRY(begin_transfers());
    const BufferRange staged = SPRAWL_TRY(stage(bytes));
    lists_->transfers.commands().copy(staged, to);
    return staged;
}

Result<> Frame::transfer(std::span<const std::byte> bytes, const BufferRange& to) {
    if (!bytes.empty()) std::ranges::copy(bytes, SPRAWL_TRY(record_transfer(bytes.size(), to)).host);
    return {};
}

Result<> Frame::transfer(const memory::SharedBytes& bytes, const BufferRange& to) {
    if (bytes.empty()) return {};
    std::byte* next = SPRAWL_TRY(record_transfer(bytes.size(), to)).host;
    std::span<const std::byte> rest = bytes.span();
    while (rest.size() >= kLeastPieceBytes && unstaged_.size() < unstaged_.capacity()) {
        const std::span piece = rest.first(std::min(rest.size(), kMostPieceBytes));
        unstaged_.push_back({bytes, piece, next});
        next += piece.size();
        rest = rest.subspan(piece.size());
    }
    std::ranges::copy(rest, next);
    return {};
}

void Frame::add_staging(jobs::Builder& chain) {
    if (unstaged_.empty()) return;
    chain.parallel_for(
        "gpu.stage", unstaged_.size(),
        [this](std::size_t index) { std::ranges::copy(unstaged_[index].bytes, unstaged_[index].to); },
        [this] { unstaged_.clear(); });
}

Result<> Frame::transfer(std::span<const std::span<const std::byte>> mips, const Image& to) {
    SPRAWL_CHECK(!to.desc().is_writable && mips.size() == to.desc().mip_count, "a transfer does not suit its image");
    SPRAWL_TRY(begin_transfers());
    lists_->transfers.commands().prepare_for_copies(to);
    // Whole levels suit every queue's transfer granularity.
    for (std::uint32_t mip = 0; mip < mips.size(); ++mip)
        lists_->transfers.commands().copy(SPRAWL_TRY(stage_copy(mips[mip])), to, mip);
    return {};
}

Result<> Frame::send_transfers() {
    if (std::exchange(transfers_, Transfers::sent) != Transfers::recording) return {};
    for (const Unstaged& piece : unstaged_) std::ranges::copy(piece.bytes, piece.to);
    unstaged_.clear();
    SPRAWL_TRY(lists_->transfers.end());
    // That frame has ended, so this wait costs nothing. It orders the writes after every use of what it retired.
    detail::Submission submission{.role = QueueRole::transfer, .lists = {lists_->transfers.commands().handle()}};
    submission.after[std::to_underlying(QueueRole::main)] = previous_serial_;
    const detail::Receipt receipt = device_.context().queue->submit(submission);
    lists_->batches.wait_for(QueueRole::main, QueueRole::transfer, receipt.serial);
    finished_ = receipt.finished;
    return {};
}

std::uint32_t Frame::reserve_mark() {
    SPRAWL_CHECK(timestamp_count_ < kMaxTimestamps, "too many timestamps in one frame");
    return timestamp_count_++;
}

void Frame::mark_time(const CommandList& list, std::uint32_t mark) const {
    vkCmdWriteTimestamp2(list.handle(), VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, timestamps_, mark);
}

StaticVector<float, Frame::kMaxTimestamps> Frame::marked_times() const {
    const detail::Context& context = device_.context();
    std::array<std::uint64_t, kMaxTimestamps> ticks{};
    StaticVector<float, kMaxTimestamps> times;
    if (timestamp_count_ == 0 ||
        vkGetQueryPoolResults(context.device, timestamps_, 0, timestamp_count_, sizeof ticks, ticks.data(),
                              sizeof ticks[0], VK_QUERY_RESULT_64_BIT) != VK_SUCCESS) {
        return times;
    }
    const double milliseconds_a_tick = context.adapter.properties.limits.timestampPeriod * 1e-6;
    for (const std::uint64_t tick : std::span{ticks}.first(timestamp_count_)) {
        times.push_back(static_cast<float>(static_cast<double>(std::int64_t(tick - ticks[0])) * milliseconds_a_tick));
    }
    return times;
}

Result<> Frame::submit(Presenter* presenter, const Image* picture) {
    SPRAWL_TRY(enqueue_opening());
    detail::PooledList& closing = lists_->closing;
    SPRAWL_TRY(closing.begin(device_.context(), QueueRole::main));
    // The copy to the window and the CPU's readbacks both come after the last command.
    const VkMemoryBarrier2 readers{VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
                                   nullptr,
                                   VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                   VK_ACCESS_2_MEMORY_WRITE_BIT,
                                   VK_PIPELINE_STAGE_2_HOST_BIT | VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT,
                                   VK_ACCESS_2_HOST_READ_BIT | VK_ACCESS_2_TRANSFER_READ_BIT};
    const VkDependencyInfo dependency{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .memoryBarrierCount = 1, .pMemoryBarriers = &readers};
    vkCmdPipelineBarrier2(closing.commands().handle(), &dependency);
    SPRAWL_TRY(closing.end());

    detail::Submission submission;
    if (presenter != nullptr) {
        submission.swapchain = &presenter->swapchain();
        submission.picture = picture->handle();
        submission.picture_size = picture->desc().size;
    }
    const detail::Receipt receipt = lists_->batches.close(closing, submission);
    previous_serial_ = receipt.serial;
    finished_ = receipt.finished;
    return {};
}

}  // namespace sprawl::gpu
