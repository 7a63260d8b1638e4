#include <sprawl/memory/allocators/tlsf.h>
#include <sprawl/memory/frame_allocator.h>
#include <sprawl/memory/pools.h>
#include <sprawl/memory/scratch.h>
#include <sprawl/memory/threads.h>
#include <sprawl/memory/tracking.h>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <barrier>

namespace sprawl::memory {
namespace {

std::string warnings;

class Pools : public testing::Test {
protected:
    Pools() { warnings.clear(); }
    ~Pools() override { set_warning_handler(before_); }

    static nlohmann::json report_of(std::string_view name) {
        for (const auto& pool : nlohmann::json::parse(std::string_view{report_json()})) {
            if (pool["name"] == name) return pool;
        }
        return {};
    }

private:
    ThreadRegistration registration_;
    WarningHandler before_ = set_warning_handler([](std::string_view message) { warnings.append(message) += '\n'; });
};

TEST_F(Pools, ReportInclusiveExclusivePeakAndFrameFigures) {
    Pool parent{"a \"parent\"", 1_MB};
    Pool child{"child", parent};
    parent.charge(1000);
    end_frame();
    child.free(child.allocate(100'000));
    const Vector<char> kept(64, 'x', child);
    end_frame();

    auto report = report_of(parent.name());
    EXPECT_EQ(report["parent"], nullptr);
    EXPECT_EQ(report["budget"], 1'000'000);
    EXPECT_EQ(report["peak"], 101'000);
    EXPECT_EQ(report["inclusive"].dump(), R"({"blocks":2,"bytes":1064})");
    EXPECT_EQ(report["exclusive"].dump(), R"({"blocks":1,"bytes":1000})");
    EXPECT_EQ(report["last_frame"].dump(), R"({"blocks":2,"bytes":100064})");
    EXPECT_EQ(report_of("child")["parent"], parent.name());

    const std::string table{std::string_view{report_table()}};
    std::istringstream row{table.substr(table.find("  child"))};
    const std::vector<std::string> cells{std::istream_iterator<std::string>{row}, {}};
    EXPECT_EQ(cells, (std::vector<std::string>{"child", "64", "1", "64", "1", "100000", "-", "100064", "2"}));
    parent.release(1000);
}

TEST_F(Pools, AnOverrunIsToldOnceByName) {
    Pool parent{"props", 4_KiB};
    Pool child{"lamps", parent};
    for (int round = 1; round <= 2; ++round) {
        std::vector<void*> blocks;
        for (int index = 0; index < 64; ++index) blocks.push_back(child.allocate(64));
        EXPECT_EQ(warnings, "");
        for (int index = 0; index < 64; ++index) blocks.push_back(child.allocate(64));
        EXPECT_EQ(std::exchange(warnings, ""), "memory pool 'props' is over its budget: 4160 of 4096 bytes\n");
        for (void* block : blocks) child.free(block);
        EXPECT_EQ(report_of("props")["overruns"], round);
    }
}

TEST_F(Pools, ATryPastAnAncestorsBudgetFailsAndChargesNothing) {
    Pool parent{"parent", 1_MB};
    Pool child{"child", parent, 2_MB};
    const Vector<char> held_back(96, 'x', child);
    ASSERT_TRUE(child.try_charge(1_MB - 96 - 32));
    const Result<void*> refused = child.try_allocate(48);
    EXPECT_EQ(refused.error().code, ErrorCode::over_budget);
    EXPECT_TRUE(refused.error().message.view().contains("'parent'"));
    EXPECT_FALSE(child.try_charge(SIZE_MAX));
    EXPECT_EQ(child.used(), 1_MB - 32);
    void* last = child.try_allocate(32).value();
    EXPECT_EQ(parent.used(), 1_MB);
    child.free(last);
    child.release(1_MB - 96 - 32);
    EXPECT_EQ(parent.peak(), 1_MB);
    EXPECT_EQ(warnings, "");
}

TEST_F(Pools, APoolWithItsOwnAllocatorFailsWhenThatIsFull) {
    std::vector<std::byte> buffer(4_KiB);
    TlsfAllocator allocator{buffer};
    Pool pool{"own", pools::audio, kNoBudget, allocator};
    void* block = pool.allocate(32);
    EXPECT_EQ(allocator.metrics().used, 32u);
    EXPECT_EQ(pools::audio.used(), 32u);
    EXPECT_EQ(pool.try_allocate(4_KiB).error().code, ErrorCode::full);
    EXPECT_DEATH((void)pool.allocate(4_KiB), "'own' has no room for 4096 bytes");
    pool.free(block);
    EXPECT_EQ(allocator.metrics().blocks, 0u);
}

TEST_F(Pools, TheStandardTreeHasItsBudgetsAndKinds) {
    const std::pair<const char*, std::size_t> megabytes[] = {{"cpu", 1500},
                                                             {"rendering", 300},
                                                             {"animation", 200},
                                                             {"audio", 200},
                                                             {"streaming", 160},
                                                             {"gameplay", 160},
                                                             {"ai", 140},
                                                             {"resources", 100},
                                                             {"physics", 100},
                                                             {"archives", 64},
                                                             {"ui", 55},
                                                             {"gpu", 3000},
                                                             {"gpu_textures", 700},
                                                             {"gpu_layered_materials", 350},
                                                             {"gpu_render_targets", 640},
                                                             {"gpu_meshes", 700},
                                                             {"gpu_ray_tracing", 300}};
    for (const auto& [name, budget] : megabytes) EXPECT_EQ(find_pool(name)->budget(), budget * 1'000'000) << name;
    EXPECT_EQ(pools::gpu_textures_of(ContentKind::environment).name(), "gpu_textures.environment");
    EXPECT_EQ(pools::gpu_meshes_of(ContentKind::vehicle).name(), "gpu_meshes.vehicle");
    EXPECT_EQ(pools::gpu_masks_of(ContentKind::video).parent()->parent(), &pools::gpu_layered_materials);
}

TEST_F(Pools, ABudgetCanBeSetByName) {
    Pool pool{"test"};
    ASSERT_TRUE(set_budget("test", 100));
    EXPECT_FALSE(pool.try_charge(101));
    const Result<> unknown = set_budget("streming", 1);
    EXPECT_EQ(unknown.error().code, ErrorCode::not_found);
    EXPECT_TRUE(unknown.error().message.view().contains("streaming"));
}

TEST_F(Pools, LeaksAreNamedWithTheirCallSites) {
    set_tracking(true);
    const auto line = std::to_string(__LINE__ + 1);
    std::optional<Vector<int>> leaked{Vector<int>(8, 0, pools::ai)};
    pools::ai.free(pools::ai.allocate(1000));
    ASSERT_EQ(live_sites().size(), 1u);
    EXPECT_EQ(live_sites()[0].pool.view(), "ai");
    EXPECT_EQ(report_leaks(), 1u);
    EXPECT_EQ(warnings,
              "memory pool 'ai' leaks 32 bytes in 1 blocks\n"
              "  32 bytes in 1 blocks from " __FILE__ ":" +
                  line + "\n");
    leaked.reset();
    EXPECT_EQ(report_leaks(), 0u);
    set_tracking(false);
}

TEST_F(Pools, TheEnvironmentAsksForAReportAtExit) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");  // Starts the program anew.
    setenv("SPRAWL_MEMORY_REPORT", "1", 1);
    EXPECT_EXIT(
        (set_warning_handler([](std::string_view line) { std::cerr << line; }), std::exit(!pools::ui.allocate(48))),
        testing::ExitedWithCode(0), "gpu_meshes +0 .*slab waste: 0.0%.*'ui' leaks 48 bytes.*pool_test.cpp");
    unsetenv("SPRAWL_MEMORY_REPORT");
}

TEST_F(Pools, APoolThatDiesHoldingMemorySaysSoAndFreesItsParent) {
    Pool parent{"parent"};
    Pool{"child", parent}.charge(10);
    EXPECT_EQ(warnings, "memory pool 'child' leaks 10 bytes in 1 blocks\n");
    EXPECT_EQ(parent.used(), 0u);
}

TEST_F(Pools, SlabWasteIsTheShareThatRoundingAdds) {
    set_tracking(true);
    for (const std::size_t size : {20, 64, 4000}) pools::ai.free(pools::ai.allocate(size, 8));
    EXPECT_NEAR(slab_waste(), 4.0 / 88, 1e-9);
    set_tracking(false);
}

TEST_F(Pools, OnlyLargeGeneralAllocationsOutsideTheBackgroundAreCounted) {
    Pool pool{"test"};
    FrameAllocator frame{pool, 64_KiB};
    const std::uint64_t before = large_allocations();
    Scratch scratch;
    const Vector<char> small(512, 'x', pool), framed(9000, 'x', frame), temporary(9000, 'x', scratch);
    {
        const BackgroundScope background;
        pool.free(pool.allocate(1_MiB));
    }
    EXPECT_EQ(large_allocations(), before);
    pool.free(pool.allocate(513));
    EXPECT_EQ(large_allocations(), before + 1);
}

TEST_F(Pools, FrameMemoryLastsForItsFramesAndOverflowIsGivenBack) {
    Pool pool{"test"};
    FrameAllocator frame{pool, 1_KiB, 2};
    const std::size_t up_front = pool.used();
    int* first = frame.array<int>(1).data();
    *first = 7;
    std::ranges::fill(frame.array<int>(1000), 0);
    frame.next_frame();
    std::ranges::fill(frame.array<int>(200), 0);
    EXPECT_EQ(*first, 7);
    EXPECT_GT(pool.used(), up_front);
    frame.next_frame();
    EXPECT_EQ(frame.array<int>(1).data(), first);
    EXPECT_EQ(pool.used(), up_front);
    EXPECT_GE(frame.peak(), 4004u);
}

TEST_F(Pools, AnOuterScratchMayGrowWhileAnInnerOneLives) {
    Scratch outer;
    Vector<int> kept{outer};
    void* inner_block = nullptr;
    {
        Scratch inner;
        inner_block = inner.allocate(16);
        kept.assign(100, 7);
    }
    Scratch next;
    const std::span reused{static_cast<char*>(next.allocate(4_KiB)), 4_KiB};
    std::ranges::fill(reused, 0);
    EXPECT_EQ(reused.data(), inner_block);
    EXPECT_EQ(std::ranges::count(kept, 7), 100);
}

class PoolStress : public testing::TestWithParam<unsigned> {
protected:
    /// Every third thread is unregistered, and every other one is in the background, where it sweeps the slabs.
    static void on_each_thread(const std::function<void(unsigned)>& work) {
        std::vector<std::jthread> threads;
        for (unsigned index = 0; index < GetParam(); ++index) {
            threads.emplace_back([&, index] {
                std::optional<ThreadRegistration> registration;
                if (index % 3 != 2) registration.emplace();
                const BackgroundScope background{index % 2 == 0};
                work(index);
            });
        }
    }
};
INSTANTIATE_TEST_SUITE_P(Threads, PoolStress, testing::Values(1u, 2u, 16u), testing::PrintToStringParamName());

TEST_P(PoolStress, BlocksPassBetweenThreadsIntact) {
    Pool parent{"parent", 1_GiB};
    Pool pool{"test", parent};
    std::vector<std::atomic<std::uint32_t*>> slots(20'000);
    const auto check_and_free = [&](std::uint32_t* block) {
        if (block) EXPECT_EQ(std::count(block, block + *block, *block), *block);
        pool.free(block);
    };
    on_each_thread([&](unsigned index) {
        std::mt19937 random{index};
        const unsigned steps = 160'000 / GetParam();
        for (unsigned step = 0; step < steps; ++step) {
            // Sizes drift upwards, so that slabs of small blocks fall empty and serve again.
            const auto words =
                static_cast<std::uint32_t>(step % 512 == 0 ? 5000 : 1 + 120 * step / steps + random() % 16);
            auto* block = static_cast<std::uint32_t*>(pool.allocate(words * 4, 4));
            std::fill_n(block, words, words);
            check_and_free(slots[random() % slots.size()].exchange(block));
            if (step % 4096 == 0) EXPECT_GT(pool_reports().size(), 2u);
        }
    });
    for (auto& slot : slots) check_and_free(slot);
    EXPECT_EQ(parent.used(), 0u);
}

TEST_P(PoolStress, RivalTriesFillABudgetExactly) {
    Pool parent{"parent", 64'000};
    Pool pool{"test", parent};
    std::atomic<int> granted = 0;
    on_each_thread([&](unsigned) {
        while (pool.try_charge(64)) ++granted;
    });
    EXPECT_EQ(granted, 1000);
    while (granted-- > 0) pool.release(64);
}

TEST_P(PoolStress, ThreadsShareAFrameAllocator) {
    Pool pool{"test"};
    FrameAllocator frame{pool, 64_KiB};
    std::barrier all_filled{GetParam()};
    on_each_thread([&](unsigned index) {
        std::vector<std::span<unsigned>> arrays;
        while (arrays.size() < 500) std::ranges::fill(arrays.emplace_back(frame.array<unsigned>(9)), index);
        all_filled.arrive_and_wait();
        EXPECT_EQ(std::ranges::count(arrays | std::views::join, index), 4500);
    });
}

}  // namespace
}  // namespace sprawl::memory
