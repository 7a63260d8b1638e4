#pragma once

#include <sprawl/format/geometry.h>

#include <gtest/gtest.h>

#include <random>

namespace sprawl::format::test {

using Bytes = std::vector<std::byte>;

constexpr uint kMaterialCount = 300;

inline Bytes copy_of(const memory::SharedBytes& bytes) { return {bytes.span().begin(), bytes.span().end()}; }

template <class Range>
bool same_bytes(const Range& a, const std::ranges::range auto& b) {
    return std::ranges::equal(std::as_bytes(std::span{a}), std::as_bytes(std::span{b}));
}

template <class T>
testing::AssertionResult fails_with(const Result<T>& result, ErrorCode code, std::string_view words) {
    if (result) return testing::AssertionFailure() << "it succeeded";
    if (result.error().code == code && result.error().message.view().contains(words))
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << result.error().message.view();
}

/// A loaded mesh of two levels with random triangles. Its numbers are multiples of `step`, unless that is 0.
[[nodiscard]] Bytes random_mesh(std::mt19937& random, uint cluster_count, float step);

/// Walks loaded meshes as a shader would, and expects every access to be in range and every box to hold its vertices.
void expect_safe_to_draw(ByteSpan meshes, std::size_t material_count = kMaterialCount);

/// The pool's budget is far above what the tests' data needs, and far below what a believed wrong count would take.
class Format : public testing::Test {
protected:
    void TearDown() override { EXPECT_EQ(pool.used(), 0u); }

    /// `decode` checks whatever it accepts. It must refuse `sound` cut at any length, and survive it changed anyhow.
    void attack(const Bytes& sound, const std::function<Result<>(ByteSpan)>& decode);

    memory::Pool pool{"format test", 4_MiB};
    std::mt19937 random{7};
};

}  // namespace sprawl::format::test
