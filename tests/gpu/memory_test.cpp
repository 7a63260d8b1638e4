#include "support/validated_device.h"

#include <sprawl/gpu/buffer_heap.h>
#include <sprawl/gpu/frame.h>
#include <sprawl/memory/pools.h>

#include <deque>
#include <numeric>
#include <set>
#include <vector>

namespace sprawl::gpu {
namespace {

using test::device;
using test::must;
using GpuMemory = test::DeviceTest;

TEST_F(GpuMemory, IsChargedToItsPoolUntilTheFrameThatRetiredItIsDone) {
    memory::Pool pool{"test", memory::pools::gpu};
    const Unique<Frame> frame = must(Frame::create(device()));
    must(frame->begin());
    frame->retire(must(Buffer::create(device(), pool, 1_MiB)));
    frame->retire(must(Image::create(device(), pool, {VK_FORMAT_R8G8B8A8_UNORM, {512, 512}})));
    must(frame->submit());
    EXPECT_GE(pool.used(), 2_MiB);
    test::wait_for(frame->finished());
    must(frame->begin());
    EXPECT_EQ(pool.used(), 0u);
}

TEST_F(GpuMemory, ATransferLargerThanTheStagingBufferArrivesWhole) {
    std::vector<std::uint32_t> words(5'000'000);
    std::iota(words.begin(), words.end(), 1u);
    const auto bytes = std::as_bytes(std::span{words});
    BufferHeap heap{device(), memory::pools::gpu};
    const BufferHeap::Block block = must(heap.allocate(bytes.size()));
    const Buffer back = must(Buffer::create(device(), memory::pools::gpu, bytes.size(), Placement::readback));

    const Unique<Frame> frame = must(Frame::create(device()));
    must(frame->begin());
    must(frame->transfer(bytes, block.range()));
    frame->commands().copy(block.range(), back.range());
    must(frame->submit());
    test::wait_for(device().idle());
    EXPECT_EQ(std::memcmp(back.range().host, bytes.data(), bytes.size()), 0);
}

/// Pages come and go on another thread.
bool eventually(auto is_true) {
    for (int tries = 0; tries < 30'000 && !is_true(); ++tries)
        std::this_thread::sleep_for(std::chrono::milliseconds{1});
    return is_true();
}

bool comes_to_hold(const memory::Pool& pool, std::size_t bytes) {
    return eventually([&] { return pool.used() == bytes; });
}

TEST_F(GpuMemory, AHeapGrowsAheadOfNeedAndGivesEmptyPagesBack) {
    memory::Pool pool{"test", memory::pools::gpu, 20_MiB};
    BufferHeap heap{device(), pool};
    const std::uint64_t slow_before = device().slow_allocations();
    std::vector<BufferHeap::Block> blocks;
    for (std::size_t pages = 1; pages <= 20; ++pages) {
        ASSERT_TRUE(comes_to_hold(pool, pages * 1_MiB));
        ASSERT_TRUE(eventually([&] { return heap.has_reserve(); }));  // A page is charged before it is ready.
        for (int half = 0; half < 2; ++half) blocks.push_back(must(heap.allocate(512_KiB)));
    }
    EXPECT_EQ(device().slow_allocations(), slow_before);
    blocks.clear();
    EXPECT_TRUE(comes_to_hold(pool, 2_MiB));
    EXPECT_EQ(pool.peak(), 20_MiB) << "the reserve never passes the budget";

    EXPECT_EQ(must(heap.allocate(7_MiB + 4)).range().bytes, 7_MiB + 4);
    EXPECT_EQ(device().slow_allocations(), slow_before + 1);
    EXPECT_TRUE(comes_to_hold(pool, 2_MiB));
}

/// A quarter of the default budget, with blocks of up to a quarter of 4 MiB.
TEST_F(GpuMemory, ALongDriveStaysInsideTheBudget) {
    memory::Pool pool{"test", memory::pools::gpu, 175_MB};
    BufferHeap heap{device(), pool};
    std::deque<BufferHeap::Block> blocks;
    std::minstd_rand random;
    for (std::size_t step = 0, live = 0; step < 100'000; ++step) {
        const auto bytes = std::size_t(std::exp2(std::uniform_real_distribution{10.0, 20.0}(random)));
        // The streamer fills four fifths. Most blocks leave in about the order they came; the oldest are a library.
        for (live += bytes; live > 140_MB;) {
            const auto leaving = blocks.begin() + std::ptrdiff_t(50 + random() % (blocks.size() / 2));
            live -= leaving->range().bytes;
            blocks.erase(leaving);
        }
        blocks.push_back(must(heap.allocate(bytes)));
    }
    EXPECT_LE(pool.peak(), 175_MB);
}

/// Each frame transfers a new block, reads it and the one before, and retires that one.
TEST_F(GpuMemory, TransfersReachTheirFrameAndSpareTheFramesBefore) {
    constexpr std::uint32_t kFrames = 12;
    constexpr std::size_t kWords = 70'000, kBytes = kWords * sizeof(std::uint32_t);
    BufferHeap heap{device(), memory::pools::gpu};
    const Buffer back = must(Buffer::create(device(), memory::pools::gpu, kFrames * 2 * kBytes, Placement::readback));
    const std::array frames{must(Frame::create(device())), must(Frame::create(device()))};
    BufferHeap::Block previous;
    std::vector<std::uint64_t> addresses;
    for (std::uint32_t number = 0; number < kFrames; ++number) {
        Frame& frame = *frames[number % 2];
        test::wait_for(frame.finished());
        must(frame.begin());
        BufferHeap::Block block = must(heap.allocate(kBytes));
        const auto bytes = memory::SharedBytes::allocate(memory::pools::rendering, kBytes);
        std::ranges::iota(std::span{reinterpret_cast<std::uint32_t*>(bytes.data()), kWords}, number * kWords);
        // Staged at once, on sending, or by jobs.
        must(number % 3 == 0 ? frame.transfer(bytes.span(), block.range()) : frame.transfer(bytes, block.range()));
        jobs::Builder staging;
        if (number % 3 == 2) frame.add_staging(staging);
        test::wait_for(staging.finish());
        frame.commands().copy(block.range(), back.range().slice(2 * number * kBytes, kBytes));
        if (number > 0) frame.commands().copy(previous.range(), back.range().slice((2 * number - 1) * kBytes, kBytes));
        addresses.push_back(block.range().address);
        frame.retire(std::exchange(previous, std::move(block)));
        must(frame.submit());
    }
    test::wait_for(device().idle());

    const auto* words = reinterpret_cast<const std::uint32_t*>(back.range().host);
    for (std::size_t word = 0; word < (2 * kFrames - 1) * kWords; ++word)
        ASSERT_EQ(words[word], word / kWords / 2 * kWords + word % kWords);
    for (std::size_t number = 2; number < kFrames; ++number) EXPECT_NE(addresses[number], addresses[number - 2]);
    EXPECT_LE(std::set(addresses.begin(), addresses.end()).size(), 4u) << "retired blocks are used again";
}

}  // namespace
}  // namespace sprawl::gpu
