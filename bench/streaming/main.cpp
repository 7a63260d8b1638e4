// bench_streaming [PART-OF-A-NAME]: the range tests beside four-wide SSE loops over float arrays.

#include "support/comparison.h"

#include <sprawl/memory/pools.h>
#include <sprawl/world/detail/range_tests.h>

#include <immintrin.h>

#include <random>

namespace {

using namespace sprawl;
using world::BitWord;
using world::kWordBits;

constexpr std::size_t kCount = 16384;
constexpr std::size_t kQueries = 64;

class Dice {
public:
    float between(float low, float high) { return std::uniform_real_distribution{low, high}(random_); }
    float3 point(float most) { return {between(-most, most), between(-most, most) / 8, between(-most, most)}; }
    std::vector<float3> points(float most) {
        std::vector<float3> all(kQueries);
        for (float3& one : all) one = point(most);
        return all;
    }

private:
    std::mt19937 random_{1};
};

std::uint64_t fold(std::uint64_t sum, BitWord word) { return std::rotl(sum, 1) ^ word; }

/// Fills a bitset from `test`, which gives the mask of four items.
template <class Test>
std::uint64_t run_four_wide(std::vector<BitWord>& bits, Test test) {
    for (std::size_t word = 0; word < bits.size(); ++word) {
        BitWord found = 0;
#pragma unroll
        for (std::size_t bit = 0; bit < kWordBits; bit += 4) {
            found |= BitWord(_mm_movemask_ps(test(word * kWordBits + bit))) << bit;
        }
        bits[word] = found;
    }
    return std::ranges::fold_left(bits, 0, fold);
}

void compare_spheres(bench::Comparisons& comparisons) {
    Dice dice;
    const std::vector<float3> eyes = dice.points(150);
    std::vector<float> x, y, z, radius;
    while (x.size() < kCount) {
        const Sphere sphere{dice.point(64), dice.between(64, 128)};
        // Ours rounds outwards, so a sphere that an eye all but touches would give the two sides different answers.
        const auto grazes = [&](float3 eye) { return abs(length(sphere.centre - eye) - sphere.radius) < 0.25f; };
        if (std::ranges::any_of(eyes, grazes)) continue;
        x.push_back(sphere.centre.x);
        y.push_back(sphere.centre.y);
        z.push_back(sphere.centre.z);
        radius.push_back(sphere.radius);
    }
    world::detail::SphereSet set{kCount, memory::pools::streaming};
    set.assign([&](std::uint32_t index) { return Sphere{{x[index], y[index], z[index]}, radius[index]}; });

    std::vector<BitWord> bits(world::words_for(kCount));
    const auto ours = [&] {
        std::uint64_t sum = 0;
        for (const float3 eye : eyes) {
            std::ranges::fill(bits, 0);
            set.mark_near(eye, 0, bits);
            sum += std::ranges::fold_left(bits, 0, fold);
        }
        return sum;
    };
    const auto peer = [&] {
        std::uint64_t sum = 0;
        for (const float3 eye : eyes) {
            sum += run_four_wide(
                bits, [eye, xs = x.data(), ys = y.data(), zs = z.data(), radii = radius.data()](std::size_t index) {
                    const __m128 dx = _mm_loadu_ps(xs + index) - eye.x, dy = _mm_loadu_ps(ys + index) - eye.y,
                                 dz = _mm_loadu_ps(zs + index) - eye.z, reach = _mm_loadu_ps(radii + index);
                    return _mm_cmplt_ps(dx * dx + dy * dy + dz * dz, reach * reach);
                });
        }
        return sum;
    };
    comparisons.compare("range_spheres", kCount * kQueries, ours, {{"SSE", peer}});
}

/// The boxes are in no order, so the box round each 64 of ours saves nothing.
void compare_boxes(bench::Comparisons& comparisons) {
    Dice dice;
    const std::vector<float3> eyes = dice.points(4000);
    const auto on_grid = [](float3 point) {
        return round(point / world::detail::BoxSet::kStepMetres) * world::detail::BoxSet::kStepMetres;
    };
    world::detail::BoxSet set{kCount, memory::pools::streaming};
    std::vector<float> faces(6 * kCount);
    for (std::size_t index = 0; index < kCount; ++index) {
        const float3 centre = dice.point(8000), half{dice.between(100, 400)};
        const Aabb box{on_grid(centre - half), on_grid(centre + half)};
        set.set(index, box);
        for (int face = 0; face < 6; ++face) faces[face * kCount + index] = (face < 3 ? box.low : box.high)[face % 3];
    }

    world::detail::BitSet found{kCount, memory::pools::streaming};
    const auto ours = [&] {
        std::uint64_t sum = 0;
        for (const float3 eye : eyes) {
            found.clear();
            set.mark_touching({on_grid(eye), on_grid(eye)}, found);
            found.for_each([&](std::uint32_t index) { sum += index; });
        }
        return sum;
    };
    std::vector<BitWord> bits(world::words_for(kCount));
    const auto peer = [&] {
        std::uint64_t sum = 0;
        for (const float3 eye : eyes) {
            run_four_wide(bits, [point = on_grid(eye), data = faces.data()](std::size_t index) {
                const auto holds = [&](int axis) {
                    const __m128 at = _mm_set1_ps(point[axis]);
                    return _mm_and_ps(_mm_cmple_ps(_mm_loadu_ps(data + axis * kCount + index), at),
                                      _mm_cmpge_ps(_mm_loadu_ps(data + (3 + axis) * kCount + index), at));
                };
                return _mm_and_ps(_mm_and_ps(holds(0), holds(1)), holds(2));
            });
            world::for_each_bit(bits, [&](std::uint32_t index) { sum += index; });
        }
        return sum;
    };
    comparisons.compare("range_boxes", kCount * kQueries, ours, {{"SSE", peer}});
}

}  // namespace

int main(int argument_count, char** arguments) {
    bench::Comparisons comparisons{argument_count > 1 ? arguments[1] : ""};
    compare_spheres(comparisons);
    compare_boxes(comparisons);
    comparisons.print_json();
}
