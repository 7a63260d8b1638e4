#include "faults_shader.h"
#include "memory_shader.h"

#include <sprawl/shader/cpu_draw.h>

#include <gtest/gtest.h>

namespace sprawl::test {
namespace {

std::string message_of(const Result<>& result) { return result ? "" : result.error().message.c_str(); }

TEST(CpuDispatch, ReportsABarrierThatPartOfTheGroupMisses) {
    const std::string message = message_of(shader::dispatch_on_cpu<divergent_barrier>({1, 1, 1}, {}));
    EXPECT_TRUE(message.contains("memory_shader.h:")) << message;
    EXPECT_TRUE(message.ends_with("thread (0, 0, 0) waits at this barrier, but thread (2, 0, 0) does not reach it"))
        << message;
}

TEST(CpuDispatch, ReportsEachFaultWithItsLine) {
    const std::pair<uint, std::string> expected[] = {
        {1, "thread (2, 0, 0) uses 4 bytes at byte 8 of a buffer of 8"},
        {2, "thread (0, 0, 0) uses 4 bytes at byte -4 of a buffer of 8"},
        {3, "thread (1, 0, 0) uses 8 bytes at byte 8 of a buffer of 8"},
        {4, "thread (0, 0, 0) uses a null Ptr"},
        {5, "thread (3, 0, 0) uses element 3 of a buffer of 3"},
        {6, "thread (2, 0, 0) uses element 2 of 'uint[2]'"},
        {7, "thread (3, 0, 0) uses element 3 of 'uint[3]'"},
        {8, "thread (2, 0, 0) uses texel (2, 0) of an image of 2 by 2"},
        {9, "thread (1, 0, 0) uses mip level 1 of 1"},
        {10, "thread (1, 0, 0) uses image 1, which is not in the table"},
        {11, "thread (0, 0, 0) uses a 2D image as a cube"},
        {12, "thread (0, 0, 0) reads lane 9, which does not reach this call"},
    };
    std::vector<uint> pair(2), bound(3);
    std::vector<float4> texels(4);
    const shader::CpuImage images[] = {{.size = {2, 2}, .texels = texels}};
    const std::span<const std::byte> buffers[] = {std::as_bytes(std::span{pair})};
    const auto run = [&](uint fault) {
        return message_of(shader::dispatch_on_cpu<faults>({1, 1, 1}, {FaultArgs{Ptr{pair.data()}, {}, fault}, bound},
                                                          {.images = images, .buffers = buffers}));
    };
    EXPECT_EQ(run(0), "");
    for (const auto& [fault, reason] : expected) {
        const std::string place = "faults_shader.h:" + std::to_string(kLineOfNoFault + fault);
        EXPECT_TRUE(run(fault).ends_with(place + ": in faults, " + reason)) << run(fault);
    }
}

TEST(CpuDraw, ReportsADerivativeThatPartOfTheQuadMisses) {
    std::vector<float4> target(4);
    const std::span<float4> targets[] = {target};
    const std::string message =
        message_of(shader::draw_on_cpu<cover_picture, lonely_derivative>({.size = {2, 2}, .targets = targets}, {}, {}));
    EXPECT_TRUE(message.ends_with(
        "faults_shader.h:" + std::to_string(kLineOfLonelyDerivative) +
        ": in lonely_derivative, pixel (0, 0) needs a derivative, but part of its quad does not reach this call"))
        << message;
}

TEST(CpuDispatch, WavesHaveTheSizeThatIsAskedFor) {
    const std::vector<Input> inputs(kProbeGroupSize, {.b = 1});
    std::vector<uint> rows(kProbeGroupSize * kRowWords);
    constexpr uint kSumWord = 10;
    for (const uint size : {4u, 32u}) {
        ASSERT_TRUE(shader::dispatch_on_cpu<waves>({1, 1, 1}, {.inputs = Ptr{inputs.data()}, .rows = Ptr{rows.data()}},
                                                   {.wave_size = size}));
        EXPECT_EQ(rows[kSumWord], size);
    }
}

}  // namespace
}  // namespace sprawl::test
