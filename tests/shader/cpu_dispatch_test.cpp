#include "memory_shader.h"

#include <sprawl/shader/cpu_dispatch.h>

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

TEST(CpuDispatch, ReportsTexelsThatAreNotThere) {
    std::vector<float4> results(16 * (kSamplerCount + 2));
    std::vector<float4> texels(4);
    const shader::CpuImage images[] = {{.size = {2, 2}, .texels = texels}};
    const ImageArgs args{.results = Ptr{results.data()}};
    EXPECT_EQ(message_of(shader::dispatch_on_cpu<textures>({1, 1, 1}, args)),
              "textures: thread (0, 0, 0) uses image 0, which is not in the table");
    EXPECT_EQ(message_of(shader::dispatch_on_cpu<textures>({1, 1, 1}, args, {.images = images})),
              "textures: thread (2, 0, 0) uses texel (2, 0) of an image of 2 by 2");
    EXPECT_EQ(message_of(shader::dispatch_on_cpu<mip_levels>({1, 1, 1}, args, {.images = images})),
              "mip_levels: thread (0, 0, 0) uses mip level 1 of 1");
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
