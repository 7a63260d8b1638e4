#include <sprawl/memory/containers.h>
#include <sprawl/memory/shared_bytes.h>

#include <gtest/gtest.h>

namespace sprawl {
namespace {

using memory::Pool;

TEST(Containers, ChargeTheirPoolAndGiveItAllBack) {
    Pool pool{"test"};
    {
        Vector<int> numbers{pool};
        HashMap<int, String> names{pool};
        HashSet<String> seen{pool};
        for (int index = 0; index < 1000; ++index) {
            numbers.push_back(index);
            names.emplace(index, String{"a name too long to be stored in place", pool});
            seen.emplace(Text<8>{index % 10}.view(), pool);
        }
        const Vector<float> zeros(100, 0.0f, pool);
        EXPECT_EQ(std::string_view{names.at(999)}, "a name too long to be stored in place");
        EXPECT_EQ(seen.size(), 10u);
        EXPECT_GT(pool.used(), 1000 * (sizeof(int) + sizeof(String) + 37));
    }
    EXPECT_EQ(pool.used(), 0u);
}

TEST(Containers, ASmallVectorAllocatesOnlyWhenItOutgrowsItself) {
    Pool pool{"test"};
    SmallVector<std::uint64_t, 4> numbers{pool};
    numbers.assign({1, 2, 3, 4});
    SmallVector<std::uint64_t, 4> copy = numbers;
    EXPECT_EQ(pool.used(), 0u);
    copy.push_back(5);
    numbers = std::move(copy);
    EXPECT_EQ(numbers.back(), 5u);
    EXPECT_GT(pool.used(), 0u);
}

TEST(Containers, AMoveCarriesItsPoolAlong) {
    Pool first{"first"};
    Pool second{"second"};
    Vector<int> target(10, 1, first);
    target = Vector<int>(10, 2, second);
    EXPECT_EQ(first.used(), 0u);
    EXPECT_EQ(second.used(), 40u);
}

TEST(Pointers, FreeAnObjectThroughItsSecondBase) {
    struct First {
        virtual ~First() = default;
    };
    struct Second {
        virtual ~Second() = default;
    };
    struct Both : First, Second {
        explicit Both(Shared<int> kept) : number{std::move(kept)} {}
        Shared<int> number;
    };
    Pool pool{"test"};
    Unique<Second> object = make_unique_in<Both>(pool, make_shared_in<int>(pool, 7));
    EXPECT_GT(pool.used(), sizeof(Both));
    object.reset();
    EXPECT_EQ(pool.used(), 0u);
}

TEST(SharedBytes, LiveUntilTheLastCopyGoes) {
    Pool pool{"test", 4_KiB};
    auto bytes = memory::SharedBytes::allocate(pool, 3000);
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(bytes.data()) % 16, 0u);
    bytes.span().back() = std::byte{7};
    memory::SharedBytes copy = bytes;
    bytes = {};
    EXPECT_EQ(copy.span().back(), std::byte{7});
    EXPECT_EQ(memory::SharedBytes::try_allocate(pool, 3000).error().code, ErrorCode::over_budget);
    EXPECT_FALSE(memory::SharedBytes::try_allocate(pool, SIZE_MAX));
    copy = {};
    EXPECT_EQ(pool.used(), 0u);
}

}  // namespace
}  // namespace sprawl
