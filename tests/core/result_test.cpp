#include <sprawl/core/result.h>

#include <gtest/gtest.h>

namespace sprawl {
namespace {

Result<int> half_of(int number) {
    if (number % 2 != 0) return fail(ErrorCode::bad_input, number, " is odd");
    return number / 2;
}

Result<int> quarter_of(int number) { return half_of(SPRAWL_TRY(half_of(number))); }

TEST(Result, TryPassesValuesOnAndReturnsTheFirstError) {
    EXPECT_EQ(quarter_of(12).value(), 3);
    EXPECT_EQ(quarter_of(7).error().message.view(), "7 is odd");
    EXPECT_EQ(quarter_of(6).error().message.view(), "3 is odd");
}

TEST(Text, JoinsPiecesAndCutsWhatDoesNotFit) {
    EXPECT_EQ((Text<32>{"at ", -4, ',', 2.5}.view()), "at -4,2.5");
    EXPECT_STREQ((Text<5>{"abc", 12345}.c_str()), "abc12");
    EXPECT_EQ(Text<5>{"Невский"}.view(), "Не");
}

}  // namespace
}  // namespace sprawl
