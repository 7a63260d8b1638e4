#include "sums_shader.h"
#include "support/validated_device.h"

#include <sprawl/graph/graph.h>
#include <sprawl/memory/pools.h>

#include <array>

namespace sprawl::graph {
namespace {

using test::must;

class GraphTest : public test::DeviceTest {
protected:
    template <class Describe>
    Result<PassNames> run(Describe describe) {
        must(frame->begin());
        Result<PassNames> names = graph.record(*frame, describe);
        must(frame->submit());
        test::wait_for(frame->finished());
        return names;
    }

    /// Adds `amount` to a sum that the graph keeps, and gives the sum.
    float add(float amount, uint2 size = {1, 1}) {
        passes = must(run([&] {
            const auto amounts = graph.buffer<float>("amount");
            const auto unused = graph.buffer<float>("unused");
            const History<float> sum = graph.history<float>("sum", VK_FORMAT_R32_SFLOAT, size);
            const auto copy = graph.import <float>("copy", result.range());
            graph.pass("set").set(amounts, std::array{amount});
            graph.pass("dead end").fill(unused, 0);
            Pass pass = graph.pass("add");
            pass.dispatch_over<test::add_amount>(1, {pass.read(sum.previous.resource), sum.previous.is_valid,
                                                     pass.read(amounts), pass.write(sum.current), pass.write(copy)});
        }));
        return *reinterpret_cast<const float*>(result.range().host);
    }

    gpu::Pipelines pipelines{test::device()};
    Graph graph{test::device(), pipelines};
    gpu::Buffer result = must(gpu::Buffer::create(test::device(), memory::pools::gpu, 4, gpu::Placement::readback));
    Unique<gpu::Frame> frame = must(gpu::Frame::create(test::device()));
    PassNames passes;
};

TEST_F(GraphTest, HistoryLastsUntilItIsForgottenOrResized) {
    EXPECT_EQ(add(1), 1);
    EXPECT_EQ(add(2), 3);
    EXPECT_EQ(add(4), 7);
    graph.forget_history();
    EXPECT_EQ(add(8), 8);
    EXPECT_EQ(add(16, {2, 2}), 16);
    EXPECT_EQ(add(32, {2, 2}), 48);
}

TEST_F(GraphTest, TimesThePassesThatRanAndCountsALatePipeline) {
    add(1);
    const FrameTimes times = times_of(*frame, passes);
    ASSERT_EQ(times.passes.size(), 2u);
    EXPECT_EQ(times.passes[0].name, "set");
    EXPECT_EQ(times.passes[1].name, "add");
    EXPECT_FLOAT_EQ(times.milliseconds, times.passes[0].milliseconds + times.passes[1].milliseconds);
    add(1);
    EXPECT_EQ(pipelines.made_late(), 1u);
}

TEST_F(GraphTest, NamesAPassThatDiffersBetweenThePhases) {
    int calls = 0;
    const Result<PassNames> recorded = run([&] {
        const auto copy = graph.import <float>("copy", result.range());
        const auto other = graph.buffer<float>("other");
        graph.pass("fickle").fill(++calls == 1 ? copy : other, 0);
    });
    ASSERT_FALSE(recorded);
    EXPECT_EQ(recorded.error().message.view(), "render graph: the pass 'fickle' differs between prepare and consume");
    EXPECT_EQ(add(5), 5);
}

TEST_F(GraphTest, NamesAReadOfWhatNothingWrote) {
    const Result<PassNames> recorded = run([&] { graph.pass("eager").read(graph.buffer<float>("empty")); });
    ASSERT_FALSE(recorded);
    EXPECT_EQ(recorded.error().message.view(),
              "render graph: the pass 'eager' reads 'empty', which no earlier pass writes");
}

}  // namespace
}  // namespace sprawl::graph
