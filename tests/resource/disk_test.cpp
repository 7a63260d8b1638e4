#include "fixtures.h"

#include <sprawl/resource/detail/read_queue.h>

#include <gtest/gtest.h>

namespace sprawl::resource::detail {
namespace {

using namespace fixtures;
using Stretches = std::vector<std::pair<std::uint64_t, std::uint64_t>>;

class ReadOrder : public testing::Test {
protected:
    /// 5 MB/s and 8 ms, so that a gap of 40 kB costs as much as a seek.
    static constexpr DiskCosts kDisk{.seconds_a_seek = 8e-3, .seconds_a_byte = 2e-7};

    ~ReadOrder() override {
        queue.close();
        while (!take().empty()) {
        }
    }

    Shared<Load> push(std::uint64_t offset, Priority priority = Priority::normal, std::uint32_t bytes = 1000) {
        auto load = std::make_shared<Load>(entry, format::Part{.offset = offset, .stored_bytes = bytes}, 0, priority);
        EXPECT_TRUE(queue.push(load));
        return load;
    }

    Stretches take(std::uint64_t head = 0, const DiskCosts& costs = kDisk) {
        Stretches stretches;
        for (const Read& read : queue.take(head, costs)) {
            stretches.emplace_back(read.offset, read.end);
            for (const Shared<Load>& load : read.loads) queue.retire(*load);
        }
        return stretches;
    }

    bool next_sweep_reads(std::uint64_t offset) { return std::ranges::contains(take() | std::views::keys, offset); }

    jobs::Scheduler scheduler{1};
    Shared<Entry> entry = Request::of({}, Bytes{}).make_entry();
    ReadQueue queue;
};

TEST_F(ReadOrder, MergesAcrossAGapThatIsCheaperThanASeek) {
    push(101'000);
    push(100'000, Priority::low);
    push(141'000);  // 39 kB on.
    push(183'000);  // 41 kB on.
    push(60'000);   // 39 kB back.
    push(101'000);  // The same part, for another decoder.
    EXPECT_EQ(take(), (Stretches{{60'000, 142'000}, {183'000, 184'000}}));
}

TEST_F(ReadOrder, AMergedReadIsBounded) {
    for (std::uint64_t index = 0; index < 4; ++index) push(index * 400'000uz, Priority::normal, 400'000uz);
    EXPECT_EQ(take(), (Stretches{{0, 800'000uz}}));
}

TEST_F(ReadOrder, ASweepGoesOnFromTheHead) {
    for (const std::uint64_t offset : {3_MB, 1_MB, 4_MB, 2_MB}) push(offset);
    EXPECT_TRUE(std::ranges::equal(take(2'500'000uz) | std::views::keys, std::array{3_MB, 4_MB, 1_MB, 2_MB}));
}

TEST_F(ReadOrder, UrgentReadsGoFirstAndNoneStarves) {
    for (std::uint64_t index = 0; index < 3; ++index) push(index * 1_MB, Priority::low);
    std::uint64_t ahead = 10_MB;
    for (std::uint64_t index = 0; index < 3; ++index) {
        for (int count = 0; count < 40; ++count) push(ahead += 1_MB, Priority::high);
        const Stretches sweep = take(10_MB);
        ASSERT_EQ(sweep.size(), 13u) << "a tenth of a second, at 8.2 ms each";
        EXPECT_GT(sweep[11].first, 10_MB);
        EXPECT_EQ(sweep[12].first, index * 1_MB);
    }
}

TEST_F(ReadOrder, AHurriedReadOvertakesAndIsDoneOnce) {
    for (std::uint64_t index = 0; index < 20; ++index) push(index * 1_MB, Priority::low);
    const Shared<Load> last = push(99_MB, Priority::low);
    last->priority = Priority::high;
    queue.hurry(*last);
    EXPECT_TRUE(next_sweep_reads(99_MB));
    queue.hurry(*last);
    EXPECT_FALSE(next_sweep_reads(99_MB));
}

TEST_F(ReadOrder, ReadsThatNobodyWantsNeverReachTheDisk) {
    const std::array unwanted{push(0), push(2000, Priority::low)};
    for (const Shared<Load>& load : unwanted) load->entry.reset();
    push(1000);
    EXPECT_EQ(take(), (Stretches{{1000, 2000}}));
    for (const Shared<Load>& load : unwanted) EXPECT_TRUE(load->finished.counter().is_done());
}

TEST_F(ReadOrder, LargeReadsWaitForDecoding) {
    for (std::uint64_t index = 0; index < 3; ++index) push(index * 6_MB, Priority::normal, 6_MB);
    EXPECT_EQ(take(0, {1e-5, 1e-10}).size(), 2u);
    EXPECT_EQ(take(), (Stretches{{12_MB, 18_MB}}));
}

TEST(DiskCostFit, FollowsTheDiskFromOneSpeedToAnother) {
    std::minstd_rand random;
    DiskCostFit fit;
    for (const DiskCosts disk : {DiskCosts{8e-3, 2e-7}, DiskCosts{8e-3, 2e-8}, DiskCosts{1e-4, 1e-9}}) {
        for (int sweep = 0; sweep < 300; ++sweep) {
            const std::uint64_t seeks = 1 + random() % 8, bytes = random() % 1_MB;
            fit.add(seeks, bytes, disk.seconds(seeks, bytes) * std::uniform_real_distribution{0.95, 1.05}(random));
        }
        EXPECT_NEAR(fit.costs().break_even_gap() / disk.break_even_gap(), 1, 0.15);
    }
}

/// The only worker decodes nothing until a test waits, and reading pauses behind a large part. So all that a test
/// requests is in the queue together.
class MergedReads : public testing::Test {
protected:
    static constexpr std::uint32_t kParts = 12;

    MergedReads() {
        contents.insert(contents.begin(), noise(1, 8_MiB)[0]);
        loader = Loader::open(write_world(folder, contents)).value();
        plug = loader->request(mesh(0), Bytes{});
        while (loader->traffic().reads == 0) std::this_thread::yield();
    }

    const format::Part& part(std::uint32_t index) const { return *loader->table().find(mesh(index)); }

    jobs::Scheduler scheduler{1};
    test::TemporaryFolder folder;
    std::vector<std::string> contents = noise(kParts, 300);
    Unique<Loader> loader;
    Token<SharedBytes> plug;
};

TEST_F(MergedReads, GiveEachPartItsOwnBytesAndPayForTheGaps) {
    loader->simulate({.megabytes_per_second = 0.1, .seek_milliseconds = 20});
    const DiskTraffic before = loader->traffic();
    const auto start = std::chrono::steady_clock::now();
    const std::array wanted{7u, 2u, 12u, 3u};
    const auto tokens = request_all(*loader, wanted);
    for (std::size_t index = 0; index < wanted.size(); ++index) {
        EXPECT_TRUE(holds(tokens[index], contents[wanted[index]]));
    }
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;

    const DiskTraffic after = loader->traffic();
    const std::uint64_t stretch = part(12).offset + part(12).stored_bytes - part(2).offset;
    EXPECT_EQ(after.parts - before.parts, 4u);
    EXPECT_EQ(after.reads - before.reads, 1u);
    EXPECT_EQ(after.seeks - before.seeks, 1u);
    EXPECT_EQ(after.bytes - before.bytes, stretch);
    EXPECT_GE(taken.count(), 0.02 + double(stretch) / 1e5) << "a simulated disk is never quicker than its figures";
}

TEST_F(MergedReads, FailOnlyThePartsThatCannotBeRead) {
    damage(std::string{loader->path()}, part(4));
    std::filesystem::resize_file(loader->path(), part(10).offset + 1);
    const auto tokens = request_all(*loader, std::views::iota(1u, kParts + 1));
    for (std::uint32_t index = 1; index <= kParts; ++index) {
        EXPECT_EQ(holds(tokens[index - 1], contents[index]), index != 4 && index < 10) << index;
    }
    EXPECT_EQ(tokens[3].error().code, ErrorCode::bad_input);
    EXPECT_EQ(tokens[9].error().code, ErrorCode::io);
    EXPECT_EQ(loader->traffic().reads, 1 + 1 + kParts) << "the large part, the merged read, and each part alone";
}

}  // namespace
}  // namespace sprawl::resource::detail
