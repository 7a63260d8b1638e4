#include <sprawl/render/detail/common/noise.h>
#include <sprawl/render/detail/reflections/blue_noise.h>
#include <sprawl/render/detail/reflections/frame.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace sprawl::render {

namespace {

constexpr int kSide = ssr::kNoiseSide;
constexpr int kCount = kSide * kSide;

/// Points on a torus, with how crowded each place is. From Ulichney, "The void-and-cluster method", 1993.
class Pattern {
public:
    Pattern() {
        constexpr double kSigma = 1.9;
        for (int at = 0; at <= 2 * kReach; ++at)
            bell_[at] = int(std::lround(1024 * std::exp(-(at - kReach) * (at - kReach) / (2 * kSigma * kSigma))));
    }

    [[nodiscard]] bool has(int place) const { return crowding_[place] >= kTaken; }
    [[nodiscard]] int tightest_cluster() const { return find(std::ranges::max(crowding_)); }
    [[nodiscard]] int largest_void() const { return find(std::ranges::min(crowding_)); }

    void flip(int place) {
        const int sign = has(place) ? -1 : 1;
        crowding_[place] += sign * kTaken;
        for (int y = 0; y <= 2 * kReach; ++y) {
            const int row = (place / kSide + y + kSide - kReach) % kSide * kSide;
            for (int x = 0; x <= 2 * kReach; ++x)
                crowding_[row + (place + x + kSide - kReach) % kSide] += sign * bell_[x] * bell_[y];
        }
    }

private:
    static constexpr int kReach = 7;
    static constexpr int kTaken = 1 << 30;

    [[nodiscard]] int find(int crowding) const {
        return int(std::ranges::find(crowding_, crowding) - crowding_.begin());
    }

    std::array<int, 2 * kReach + 1> bell_{};
    std::array<int, kCount> crowding_{};
};

void add_mask(uint seed, int shift, std::array<std::uint32_t, kCount>& words) {
    constexpr int kSeeds = kCount / 10;
    Pattern pattern;
    for (uint placed = 0, draw = 0; placed < kSeeds; ++draw) {
        const int place = int(scramble(seed, draw) % kCount);
        if (pattern.has(place)) continue;
        pattern.flip(place);
        ++placed;
    }
    for (int from = 0, to = -1, moves = 0; from != to && moves < kCount; ++moves) {
        pattern.flip(from = pattern.tightest_cluster());
        pattern.flip(to = pattern.largest_void());
    }
    const auto take = [&](Pattern& from, int place, int rank) {
        from.flip(place);
        words[place] |= uint(rank * 65536 / kCount + 32768 / kCount) << shift;
    };
    Pattern thinning = pattern;
    for (int rank = kSeeds; rank-- > 0;) take(thinning, thinning.tightest_cluster(), rank);
    for (int rank = kSeeds; rank < kCount; ++rank) take(pattern, pattern.largest_void(), rank);
}

}  // namespace

std::span<const std::uint32_t> blue_noise() {
    static const std::array<std::uint32_t, kCount> masks = [] {
        std::array<std::uint32_t, kCount> words{};
        add_mask(1, 0, words);
        add_mask(2, 16, words);
        return words;
    }();
    return masks;
}

}  // namespace sprawl::render
