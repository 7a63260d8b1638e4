#include <sprawl/jobs/scheduler.h>
#include <sprawl/resource/detail/read_queue.h>

#include <gtest/gtest.h>

namespace sprawl::resource::detail {
namespace {

class ReadOrder : public testing::Test {
protected:
    Shared<Read> push(std::uint32_t index, Priority priority, std::uint32_t bytes = 1) {
        const auto read = std::make_shared<Read>(entry, format::Part{.stored_bytes = bytes}, index, priority);
        queue.push(read, priority);
        return read;
    }

    std::vector<std::uint32_t> take() {
        std::vector<std::uint32_t> indices;
        for (const Shared<Read>& read : queue.take()) {
            indices.push_back(read->part_index);
            queue.retire(*read);
        }
        return indices;
    }

    static constexpr auto kDecoder = [](format::PartName, const memory::SharedBytes&) { return Result<int>{}; };
    jobs::Scheduler scheduler{1};
    Shared<Entry> entry = std::make_shared<DecodedEntry<decltype(kDecoder)>>(kDecoder);
    ReadQueue queue;
};

TEST_F(ReadOrder, UrgentReadsGoFirstAndNoneStarves) {
    push(200, Priority::low);
    push(201, Priority::low);
    for (std::uint32_t index = 0; index < 40; ++index) push(index, Priority::high);
    const std::vector<std::uint32_t> first = take();
    EXPECT_EQ(std::ranges::count_if(first, [](std::uint32_t index) { return index < 31; }), 31);
    EXPECT_TRUE(std::ranges::contains(first, 200u));
    EXPECT_TRUE(std::ranges::contains(take(), 201u));
}

TEST_F(ReadOrder, AHurriedReadOvertakesAndIsDoneOnce) {
    for (std::uint32_t index = 0; index < 40; ++index) push(index, Priority::low);
    queue.push(push(99, Priority::low), Priority::high);
    EXPECT_EQ(take().front(), 99u);
    EXPECT_FALSE(std::ranges::contains(take(), 99u));
}

TEST_F(ReadOrder, ReadsThatNobodyWantsNeverReachTheDisk) {
    push(1, Priority::normal)->entry.reset();
    push(2, Priority::normal);
    EXPECT_EQ(take(), std::vector{2u});
}

TEST_F(ReadOrder, LargeReadsWaitForDecoding) {
    for (std::uint32_t index = 0; index < 3; ++index) push(index, Priority::normal, 6_MB);
    EXPECT_EQ(take(), (std::vector{0u, 1u}));
    EXPECT_EQ(take(), std::vector{2u});
}

}  // namespace
}  // namespace sprawl::resource::detail
