#include "support/shader_machines.h"

#include <sprawl/render/detail/reflections/blue_noise.h>
#include <sprawl/render/detail/reflections/lobe.h>
#include <sprawl/render/detail/reflections/pyramid_shader.h>
#include <sprawl/render/detail/reflections/records.h>

#include <complex>
#include <set>

namespace sprawl::test {
namespace {

using namespace render::ssr;
using ReflectionParts = DeviceTest;

TEST_F(ReflectionParts, ThePyramidIsExactAtAnySize) {
    std::mt19937 random{1};
    for (const uint2 size : {uint2(1, 1), uint2(128, 32), uint2(1279, 719), uint2(4097, 3)}) {
        const uint2 top_cells = render::cells_over(size, kTopLevel);
        std::vector<float4> depths(size.x * size.y);
        std::vector<DepthSpan> expected(cell_count(top_cells), {0, kNoSurface});
        for (uint pixel = 0; pixel < depths.size(); ++pixel) {
            if (random() % 3 == 0) continue;
            const float depth = depths[pixel].x = std::uniform_real_distribution{1e-6f, 1.0f}(random);
            for (uint level = 1; level <= kTopLevel; ++level) {
                DepthSpan& span =
                    expected[cell_index(top_cells, level, uint2(pixel % size.x, pixel / size.x) >> level)];
                span = {std::max(span.nearest, depth), std::min(span.farthest, depth)};
            }
        }
        VulkanMachine machine;
        const Ptr<DepthSpan> cells = machine.buffer(std::vector<DepthSpan>(expected.size(), {7, 7}));
        machine.dispatch<build_depth_spans>(uint3(top_cells, 1u), {cells, {machine.image(size, depths, 1)}, size});
        EXPECT_EQ(std::memcmp(machine.read(cells, expected.size()).data(), expected.data(),
                              expected.size() * sizeof(DepthSpan)),
                  0)
            << size.x;
    }
}

TEST(ReflectionLobe, RaysFollowTheReflectedLightByChiSquared) {
    constexpr int kRings = 12, kSectors = 8, kRays = 100'000, kSteps = 24;
    std::mt19937 random{2};
    const auto unit = [&] { return std::uniform_real_distribution{0.0f, 1.0f}(random); };
    for (const auto [alpha, degrees] : {std::pair{0.2f, 0.0f}, {0.2f, 80.0f}, {0.5f, 60.0f}}) {
        const float3 up{0, 1, 0}, to_eye{sin(radians(degrees)), cos(radians(degrees)), 0};
        std::vector<double> expected(kRings * kSectors), seen(expected.size());
        for (int ring = 0; ring < kRings * kSteps; ++ring) {
            for (int sector = 0; sector < kSectors * kSteps; ++sector) {
                const float tilt = (float(ring) + 0.5f) / (kRings * kSteps) * kPi / 2,
                            turn = (float(sector) + 0.5f) / (kSectors * kSteps) * kPi;
                const float3 way{sin(tilt) * cos(turn), cos(tilt), sin(tilt) * sin(turn)};
                const double a2 = alpha * alpha, half = normalize(way + to_eye).y;
                const double masking = way.y * std::sqrt(a2 + (1 - a2) * to_eye.y * to_eye.y) +
                                       to_eye.y * std::sqrt(a2 + (1 - a2) * way.y * way.y);
                expected[ring / kSteps * kSectors + sector / kSteps] +=
                    way.y * sin(tilt) / (std::pow(half * half * (a2 - 1) + 1, 2) * masking);
            }
        }
        for (int ray = 0; ray < kRays; ++ray) {
            const float3 way = render::sample_lobe(up, to_eye, alpha, {unit(), unit(), unit()});
            ++seen.at(int(acos(way.y) / kPi * 2 * kRings) * kSectors +
                      int(atan2(abs(way.z), way.x) / kPi * 0.99999f * kSectors));
        }
        const double scale = kRays / std::reduce(expected.begin(), expected.end());
        double chi_squared = 0;
        for (const auto [count, share] : std::views::zip(seen, expected))
            chi_squared += std::pow(count - share * scale, 2) / (share * scale);
        EXPECT_LT(chi_squared, 144) << alpha << " at " << degrees;  // One in a thousand, for 95 degrees of freedom.
    }
}

TEST(BlueNoise, HoldsEachRankOnceAndLittlePowerAtLowFrequencies) {
    for (const int shift : {0, 16}) {
        std::vector<double> mask;
        for (const uint word : render::blue_noise()) mask.push_back(double(word >> shift & 0xffff) / 65536 - 0.5);
        EXPECT_EQ(std::set(mask.begin(), mask.end()).size(), 4096u);
        double power = 0;
        for (int wave = 0; wave < 64; ++wave) {
            std::complex<double> sum;
            for (int at = 0; at < 4096; ++at)
                sum +=
                    mask[at] * std::polar(1.0, 2.0 * kPi * (at % 64 * (wave % 8) + int(at >> 6) * int(wave >> 3)) / 64);
            power += std::norm(sum) / 64;
        }
        constexpr double kWhite = 4096.0 / 12;
        EXPECT_LT(power, 0.01 * kWhite);
    }
}

TEST(ReflectionRecords, AColourKeepsNineBitsOfItsBrightestChannel) {
    for (float scale = 1e-4f; scale < 6e4f; scale *= 1.37f) {
        const float3 colour = float3(0.3f, 1, 0.01f) * scale;
        EXPECT_LT(max_lane(abs(unpack_colour(pack_colour(colour, 0.5f)) - colour)), scale / 500) << scale;
    }
}

}  // namespace
}  // namespace sprawl::test
