// Chance that depends only on a seed, and so is the same in every tile, job and run.
#pragma once

#include <sprawl/city/detail/geometry/plane.h>

#include <cstdint>
#include <iterator>
#include <string_view>

namespace sprawl::city {

/// SplitMix64's finaliser over two numbers.
constexpr std::uint64_t mix(std::uint64_t seed, std::uint64_t value) {
    std::uint64_t bits = seed * 0xd1342543de82ef95 + (value + 1) * 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

constexpr std::uint64_t seed_of(std::string_view text) {
    std::uint64_t seed = 0;
    for (const char letter : text) seed = mix(seed, std::uint8_t(letter));
    return seed;
}

/// The same within a square of `step` metres.
inline std::uint64_t seed_of(Point point, double step = 0.25) {
    return mix(std::uint64_t(std::llround(point.x / step)), std::uint64_t(std::llround(point.z / step)));
}

/// Draw one value a statement, or inside braces: the order of function arguments is not fixed.
class Random {
public:
    explicit Random(std::uint64_t seed) : seed_(seed) {}

    std::uint64_t bits() { return mix(seed_, drawn_++); }
    double unit() { return double(bits() >> 11) * 0x1p-53; }
    double range(double low, double high) { return low + (high - low) * unit(); }
    /// From -reach to reach.
    double spread(double reach) { return range(-reach, reach); }
    /// Both ends included.
    int whole(int low, int high) { return low + int(bits() % std::uint64_t(high - low + 1)); }
    bool chance(double share) { return unit() < share; }
    const auto& pick(const auto& choices) { return choices[bits() % std::size(choices)]; }

private:
    std::uint64_t seed_;
    std::uint64_t drawn_ = 0;
};

/// Smooth, from 0 to 1, with bumps about `size` metres apart.
inline double noise(Point point, double size, std::uint64_t seed) {
    const Point cell{std::floor(point.x / size), std::floor(point.z / size)};
    const auto corner = [&](double east, double south) {
        return Random(mix(seed, seed_of(cell + Point{east, south}, 1))).unit();
    };
    const auto eased = [](double share) { return share * share * (3 - 2 * share); };
    const double east = eased(point.x / size - cell.x), south = eased(point.z / size - cell.z);
    return std::lerp(std::lerp(corner(0, 0), corner(1, 0), east), std::lerp(corner(0, 1), corner(1, 1), east), south);
}

/// 0 at `from` and 1 at `to`, in either order, and level beyond them.
constexpr double ramp(double from, double to, double value) {
    return std::clamp((value - from) / (to - from), 0.0, 1.0);
}

}  // namespace sprawl::city
