#include <sprawl/memory/allocators/big_block.h>
#include <sprawl/memory/allocators/buddy.h>
#include <sprawl/memory/allocators/fixed.h>
#include <sprawl/memory/allocators/linear.h>
#include <sprawl/memory/allocators/slab.h>
#include <sprawl/memory/allocators/stack.h>
#include <sprawl/memory/allocators/tlsf.h>
#include <sprawl/memory/frame_allocator.h>
#include <sprawl/memory/report.h>
#include <sprawl/memory/scratch.h>
#include <sprawl/memory/threads.h>

#include <gtest/gtest.h>

#include <map>
#include <set>

namespace sprawl::memory {
namespace {

constexpr unsigned kSeeds = 4;
constexpr int kSteps = 3000;

struct Limits {
    std::size_t size;
    std::size_t alignment;
};

/// Knows which bytes are in use and what each holds, and checks every answer of an allocator against that.
class Model {
public:
    Model(AllocatorRef allocator, Limits limits, unsigned seed, std::span<std::byte> buffer = {})
        : allocator_{allocator}, limits_{limits}, random_{seed}, buffer_{buffer} {}

    /// Grows for the first half of the steps, and shrinks for the second.
    void run(int steps) {
        for (int step = 0; step < steps && !testing::Test::HasFailure(); ++step) {
            const unsigned roll = random_() % 10;
            if (blocks_.empty() || roll < (step < steps / 2 ? 6u : 3u)) {
                allocate();
            } else {
                const auto block = std::next(blocks_.begin(), std::ssize(blocks_) * (random_() % 1024) / 1024);
                roll < 8 ? free(block) : reallocate(block);
            }
            EXPECT_EQ(allocator_.metrics().blocks, blocks_.size());
            EXPECT_EQ(allocator_.metrics().used, used_);
        }
        while (!blocks_.empty()) free(blocks_.begin());
    }

    int refusals = 0;

private:
    struct Block {
        std::size_t size;
        std::size_t taken;
        std::byte fill;
    };
    using Blocks = std::map<std::byte*, Block>;

    /// Every order of magnitude is equally likely.
    Limits request() {
        const std::size_t size = random_() % (limits_.size + 1) >> random_() % std::bit_width(limits_.size);
        return {size, limits_.alignment >> random_() % std::bit_width(limits_.alignment)};
    }

    void add(void* given, Limits asked) {
        auto* start = static_cast<std::byte*>(given);
        const Block block{asked.size, allocator_.block_size(given), static_cast<std::byte>(random_())};
        EXPECT_EQ(reinterpret_cast<std::uintptr_t>(start) % asked.alignment, 0u);
        EXPECT_GE(block.taken, asked.size);
        EXPECT_TRUE(buffer_.empty() || (start >= buffer_.data() && start + block.taken <= &buffer_.back() + 1));
        const auto [added, is_new] = blocks_.emplace(start, block);
        ASSERT_TRUE(is_new);
        if (added != blocks_.begin()) ASSERT_LE(std::prev(added)->first + std::prev(added)->second.taken, start);
        if (std::next(added) != blocks_.end()) ASSERT_LE(start + block.taken, std::next(added)->first);
        std::memset(start, static_cast<int>(block.fill), block.size);
        used_ += block.taken;
    }

    static bool is_filled(const void* start, std::size_t size, std::byte fill) {
        const auto* bytes = static_cast<const std::byte*>(start);
        return size == 0 || (bytes[0] == fill && std::memcmp(bytes, bytes + 1, size - 1) == 0);
    }

    void allocate() {
        const Limits asked = request();
        void* given = allocator_.allocate(asked.size, asked.alignment);
        given ? add(given, asked) : void(++refusals);
    }

    void free(Blocks::iterator block) {
        EXPECT_TRUE(is_filled(block->first, block->second.size, block->second.fill));
        allocator_.free(block->first);
        used_ -= block->second.taken;
        blocks_.erase(block);
    }

    void reallocate(Blocks::iterator block) {
        Limits asked = request();
        ++asked.size;
        void* given = allocator_.reallocate(block->first, asked.size, asked.alignment);
        if (!given) return void(++refusals);
        EXPECT_TRUE(is_filled(given, std::min(asked.size, block->second.size), block->second.fill));
        used_ -= block->second.taken;
        blocks_.erase(block);
        add(given, asked);
    }

    AllocatorRef allocator_;
    Limits limits_;
    std::mt19937 random_;
    std::span<std::byte> buffer_;
    Blocks blocks_;
    std::size_t used_ = 0;
};

std::size_t blocks_until_full(AllocatorRef allocator, std::size_t size) {
    std::vector<void*> blocks;
    while (void* block = allocator.allocate(size, 8)) blocks.push_back(block);
    for (void* block : blocks) allocator.free(block);
    return blocks.size();
}

/// Runs the model on a buffer at an odd address that is small enough to fill up. Once all is freed, as many blocks of
/// `probe` bytes must fit as did at the start.
template <class T, class... Arguments>
void check_on_a_buffer(Limits limits, std::size_t buffer_size, std::size_t probe, Arguments... arguments) {
    for (unsigned seed = 0; seed < kSeeds; ++seed) {
        SCOPED_TRACE(seed);
        std::vector<std::byte> storage(buffer_size, std::byte{0xff});
        const auto buffer = std::span{storage}.subspan(seed * 13);
        T allocator{buffer, arguments...};
        const auto count_room = [&] {
            const auto reset = [](auto& emptied) {
                if constexpr (requires { emptied.reset(); }) emptied.reset();
            };
            reset(allocator);
            const std::size_t count = blocks_until_full(allocator, probe);
            reset(allocator);
            return count;
        };
        const std::size_t room = count_room();
        EXPECT_GT(room * probe, buffer_size / 2);
        EXPECT_EQ(allocator.allocate(SIZE_MAX, 8), nullptr);

        Model model{allocator, limits, seed, buffer};
        model.run(kSteps);
        EXPECT_GT(model.refusals, 0);
        EXPECT_LT(model.refusals, kSteps * 2 / 3);
        EXPECT_EQ(count_room(), room);
    }
}

TEST(AllocatorModel, Slab) { check_on_a_buffer<SlabAllocator>({511, 512}, 400_KiB, 512); }
TEST(AllocatorModel, Tlsf) { check_on_a_buffer<TlsfAllocator>({16_KiB, 1024}, 200_KiB, 199_KiB); }
TEST(AllocatorModel, Fixed) { check_on_a_buffer<FixedAllocator>({95, 32}, 16_KiB, 96, 90uz, 32uz); }
TEST(AllocatorModel, Linear) { check_on_a_buffer<LinearAllocator>({1_KiB, 256}, 200_KiB, 1_KiB); }
TEST(AllocatorModel, Stack) { check_on_a_buffer<StackAllocator>({1_KiB, 256}, 200_KiB, 1_KiB); }
TEST(AllocatorModel, Buddy) { check_on_a_buffer<BuddyAllocator>({16_KiB, 1024}, 200_KiB, 32_KiB); }

TEST(AllocatorModel, BigBlock) {
    BigBlockAllocator allocator;
    Model{allocator, {256_KiB, 64_KiB}, 1}.run(kSteps / 4);
    EXPECT_EQ(allocator.allocate(SIZE_MAX, 8), nullptr);
    EXPECT_EQ(allocator.metrics().capacity, 0u);
}

/// The default allocator, with the pool's books as its metrics.
struct ThroughAPool {
    void* allocate(std::size_t size, std::size_t alignment) { return pool.allocate(size, alignment); }
    void* reallocate(void* block, std::size_t size, std::size_t alignment) {
        return pool.reallocate(block, size, alignment);
    }
    void free(void* block) { pool.free(block); }
    std::size_t block_size(void* block) { return pool.block_size(block); }
    AllocatorMetrics metrics() {
        const auto reports = pool_reports();
        const auto report =
            std::ranges::find_if(reports, [](const PoolReport& each) { return each.name.view() == "model"; });
        return {.used = report->exclusive.bytes, .blocks = report->exclusive.blocks};
    }

    Pool pool{"model"};
};

TEST(AllocatorModel, DefaultOnAnUnregisteredThread) {
    ThroughAPool allocator;
    Model{allocator, {2_MiB, 128}, 1}.run(kSteps / 4);
}

TEST(AllocatorModel, DefaultOnARegisteredThread) {
    const ThreadRegistration registration;
    ThroughAPool allocator;
    Model{allocator, {2_MiB, 8_KiB}, 2}.run(kSteps / 4);
    Model{allocator, {600, 16}, 3}.run(kSteps / 4);
}

/// Arenas free nothing, so only overlap and alignment are theirs to get wrong; sizes are kept beside them.
struct ThroughAnArena {
    void* allocate(std::size_t size, std::size_t alignment) {
        void* block = arena.allocate(size + 1, alignment);
        totals.used += sizes[block] = size;
        ++totals.blocks;
        return block;
    }
    void* reallocate(void*, std::size_t, std::size_t) { return nullptr; }
    void free(void* block) {
        totals.used -= sizes[block];
        --totals.blocks;
    }
    std::size_t block_size(void* block) { return sizes[block]; }
    AllocatorMetrics metrics() { return totals; }

    Arena& arena;
    std::map<void*, std::size_t> sizes{};
    AllocatorMetrics totals{};
};

TEST(AllocatorModel, FrameAndScratchUpToAndPastTheirEnds) {
    Pool pool{"test"};
    FrameAllocator frame{pool, 1_MiB};
    Scratch scratch;
    for (Arena* arena : std::initializer_list<Arena*>{&frame, &scratch}) {
        const std::uint64_t before = large_allocations();
        ThroughAnArena allocator{*arena};
        Model{allocator, {256_KiB, 8_KiB}, 1}.run(kSteps);
        EXPECT_GT(large_allocations(), before);
    }
}

TEST(SlabAllocator, BlocksOfEverySizeSurviveBeingPassedInBatches) {
    std::vector<std::byte> buffer(80_KiB);
    SlabAllocator allocator{buffer};
    for (std::size_t size = 8; size <= 512; size += 8) {
        for (int round = 0; round < 2; ++round) {
            std::set<void*> blocks;
            while (void* block = allocator.allocate(size, 8)) ASSERT_TRUE(blocks.insert(block).second);
            ASSERT_EQ(blocks.size(), 4 * (16_KiB / size));
            for (void* block : blocks) allocator.free(block);
        }
    }
}

#if __has_feature(address_sanitizer)
void expect_misuse_is_caught(AllocatorRef allocator, std::size_t size) {
    auto* block = static_cast<volatile char*>(allocator.allocate(size, 8));
    block[size - 1] = 1;
    EXPECT_DEATH(block[size] = 1, "AddressSanitizer");
    allocator.free(const_cast<char*>(block));
    EXPECT_DEATH(block[0] = 1, "AddressSanitizer");
}

template <class T, class... Arguments>
void expect_misuse_is_caught(Arguments... arguments) {
    std::vector<std::byte> buffer(64_KiB);
    T allocator{buffer, arguments...};
    expect_misuse_is_caught(allocator, 37);
}

TEST(AddressSanitizer, SeesThroughEveryAllocator) {
    expect_misuse_is_caught<SlabAllocator>();
    expect_misuse_is_caught<TlsfAllocator>();
    expect_misuse_is_caught<FixedAllocator>(40uz);
    expect_misuse_is_caught<LinearAllocator>();
    expect_misuse_is_caught<StackAllocator>();
    expect_misuse_is_caught<BuddyAllocator>();
    const ThreadRegistration registration;
    ThroughAPool general;
    for (const std::size_t size : {64uz, 4_KiB, 1_MiB}) expect_misuse_is_caught(general, size);
}

TEST(AddressSanitizer, SeesTheEndOfAFrameAndOfAScratch) {
    Pool pool{"test"};
    FrameAllocator frame{pool, 1_KiB, 1};
    volatile int* number = frame.array<int>(1).data();
    frame.next_frame();
    EXPECT_DEATH(*number = 1, "use-after-poison");
    number = Scratch{}.array<int>(1).data();
    EXPECT_DEATH(*number = 1, "use-after-poison");
}
#endif

}  // namespace
}  // namespace sprawl::memory
