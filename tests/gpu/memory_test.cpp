#include "support/validated_device.h"

#include <sprawl/gpu/buffer_heap.h>
#include <sprawl/gpu/frame.h>
#include <sprawl/memory/pools.h>

#include <numeric>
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

TEST_F(GpuMemory, AnUploadLargerThanTheStagingBufferArrivesWhole) {
    std::vector<std::uint32_t> words(5'000'000);
    std::iota(words.begin(), words.end(), 1u);
    const auto bytes = std::as_bytes(std::span{words});
    BufferHeap heap{device(), memory::pools::gpu};
    const BufferHeap::Block block = must(heap.allocate(bytes.size()));
    const Buffer back = must(Buffer::create(device(), memory::pools::gpu, bytes.size(), Placement::readback));

    const Unique<Frame> frame = must(Frame::create(device()));
    must(frame->begin());
    must(frame->upload(bytes, block.range));
    frame->commands().barrier();
    frame->commands().copy(block.range, back.range());
    must(frame->submit());
    test::wait_for(device().idle());
    EXPECT_EQ(std::memcmp(back.range().host, bytes.data(), bytes.size()), 0);
}

TEST_F(GpuMemory, AHeapReusesWhatIsFreedAndGrowsForALargeBlock) {
    memory::Pool pool{"test", memory::pools::gpu};
    BufferHeap heap{device(), pool};
    for (int round = 0; round < 10; ++round) BufferHeap::free(must(heap.allocate(40_MiB)));
    EXPECT_EQ(pool.used(), 64_MiB);
    EXPECT_EQ(must(heap.allocate(70_MiB + 4)).range.bytes, 70_MiB + 4);
}

}  // namespace
}  // namespace sprawl::gpu
