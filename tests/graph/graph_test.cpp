#include "sums_shader.h"
#include "support/validated_device.h"

#include <sprawl/gpu/constants.h>
#include <sprawl/graph/frame_graph.h>
#include <sprawl/jobs/builder.h>
#include <sprawl/memory/pools.h>

#include <array>

namespace sprawl::graph {
namespace {

using gpu::QueueRole;
using test::must;

constexpr NodeSet kEveryNode{~std::uint64_t{0}};

struct Words {
    std::array<Buffer<uint>, 48> buffers;
};

class GraphTest : public test::DeviceTest {
protected:
    Result<> run(const Nodes& nodes) {
        must(frame->begin());
        const Result<jobs::Counter> started = frames->run(*frame, nodes, blackboard);
        test::wait_for(started.value_or(jobs::Counter{}));
        must(frame->submit());
        test::wait_for(frame->finished());
        return frames->status();
    }

    static Nodes one_list(Work<Graph&> describe, std::string_view view = {}) {
        Nodes nodes{view};
        nodes.chain({nodes.list("only", {{"all", describe}}), nodes.unique(nodes.submit("flush"))});
        return nodes;
    }
    std::string refusal(const Nodes& nodes) {
        const Result<> ran = run(nodes);
        return ran ? "" : ran.error().message.c_str();
    }

    /// Adds `amount` to a sum that the graph keeps, and copies the sum to a word of the result.
    Nodes adding(float amount, uint2 size = {1, 1}, std::string_view view = {}, uint word = 0) {
        return one_list(
            [=, this](Graph& graph) {
                const auto unused = graph.buffer<float>("unused");
                const auto amounts = graph.buffer<float>("a<b>");
                const History<float> sum = graph.history<float>("sum", VK_FORMAT_R32_SFLOAT, size);
                const auto copy = graph.import <float>("copy", result.range().slice(4 * word, 4));
                graph.pass("set").set(amounts, std::array{amount});
                graph.pass("dead end").fill(unused, 0);
                Pass pass = graph.pass("add");
                pass.dispatch_over<test::add_amount>(
                    1, {pass.read(sum.previous.resource), sum.previous.is_valid, pass.read(amounts),
                        pass.write(sum.current), pass.write(copy)});
            },
            view);
    }
    float add(float amount, uint2 size = {1, 1}) {
        must(run(adding(amount, size)));
        return word<float>();
    }
    template <class T>
    T word(std::size_t index = 0) const {
        return reinterpret_cast<const T*>(result.range().host)[index];
    }

    gpu::Pipelines pipelines{test::device()};
    std::optional<FrameGraph> frames{std::in_place, test::device(), pipelines};
    Blackboard<Words> blackboard;
    gpu::Buffer result = must(gpu::Buffer::create(test::device(), memory::pools::gpu, 16, gpu::Placement::readback));
    Unique<gpu::Frame> frame = must(gpu::Frame::create(test::device()));
};

TEST_F(GraphTest, APassUploadsItsConstantsOnlyInFramesThatChangeThem) {
    auto amount = must(gpu::Constants<test::Amount>::create(test::device(), memory::pools::gpu, {1}));
    const auto copy = [&] {
        must(run(one_list([&](Graph& graph) {
            const auto target = graph.import <float>("copy", result.range());
            Pass pass = graph.pass("copy");
            pass.dispatch_bound<test::copy_amount>({1, 1}, {test::CopyArgs{pass.write(target)}, amount});
        })));
        return word<float>();
    };
    EXPECT_EQ(copy(), 1);
    EXPECT_EQ(copy(), 1);
    amount.set<&test::Amount::value>(2);
    EXPECT_EQ(copy(), 2);
    EXPECT_EQ(amount.upload_count(), 2u);
}

TEST_F(GraphTest, HistoryLastsUntilItIsForgottenOrResized) {
    EXPECT_EQ(add(1), 1);
    EXPECT_EQ(add(2), 3);
    EXPECT_EQ(add(4), 7);
    frames->forget_history();
    EXPECT_EQ(add(8), 8);
    EXPECT_EQ(add(16, {2, 2}), 16);
    EXPECT_EQ(add(32, {2, 2}), 48);
}

TEST_F(GraphTest, MergedViewsKeepTheirOwnHistoriesAndRunAUniqueNodeOnce) {
    std::atomic<int> shared_runs = 0, own_runs = 0;
    for (int round = 0; round < 3; ++round) {
        Nodes all;
        for (Nodes view : {adding(1), adding(10, {1, 1}, "mirror", 1)}) {
            view.link(view.unique(view.cpu("start", [&] { ++shared_runs; })), view.cpu("own", [&] { ++own_runs; }));
            all.merge(view);
        }
        must(run(all));
    }
    EXPECT_EQ(word<float>(0), 3);
    EXPECT_EQ(word<float>(1), 30);
    EXPECT_EQ(shared_runs, 3);
    EXPECT_EQ(own_runs, 6);
    frames->forget_history("mirror");
    Nodes both = adding(1);
    both.merge(adding(10, {1, 1}, "mirror", 1));
    must(run(both));
    EXPECT_EQ(word<float>(0), 4);
    EXPECT_EQ(word<float>(1), 10);
}

TEST_F(GraphTest, WovenViewsShareTheirPassesAndKeepTheirOwnHistories) {
    for (int round = 0; round < 3; ++round) {
        Nodes all;
        for (Nodes view : {adding(1), adding(10, {1, 1}, "mirror", 1)}) {
            view.woven(kEveryNode);
            all.merge(view);
        }
        must(run(all));
    }
    EXPECT_EQ(word<float>(0), 3);
    EXPECT_EQ(word<float>(1), 30);
    EXPECT_EQ(frames->timed_spans().size(), 2u);
}

TEST_F(GraphTest, RandomWovenViewsComputeWhatTheyWouldOneAfterAnother) {
    static constexpr std::array kViews{"a", "b", "c", "d"};
    static constexpr std::array kNames{"x", "y", "z"};
    constexpr uint kSteps = Words{}.buffers.size() / kViews.size();
    for (unsigned seed = 0; seed < 24; ++seed) {
        std::mt19937 random{seed};
        std::vector<uint> expected;
        Nodes all;
        for (const char* view : kViews) {
            Nodes nodes{view};
            const NodeSet list = nodes.woven(nodes.list("only", {}));
            for (uint own = 0; own < kSteps; ++own) {
                // Now and then a pass reads what an earlier view wrote.
                const auto step = uint(expected.size());
                const uint other = own == 0 ? 0 : random() % 4 == 0 ? random() % step : step - 1 - random() % own;
                expected.push_back(own == 0 ? seed + step : test::mixed(expected[step - 1], expected[other]));
                nodes.append(
                    list,
                    {"mix", [=, this, name = kNames[random() % kNames.size()]](Graph& graph) {
                         auto& buffers = graph.state<Words>().buffers;
                         const bool is_last = own + 1 == kSteps;
                         buffers[step] = is_last
                                             ? graph.import <uint>("result", result.range().slice(step / kSteps * 4, 4))
                                             : graph.buffer<uint>("word");
                         Pass pass = graph.pass(name);
                         if (own == 0) return pass.fill(buffers[step], seed + step);
                         pass.dispatch_over<test::mix_words>(
                             1, {pass.read(buffers[step - 1]), pass.read(buffers[other]), pass.write(buffers[step])});
                     }});
            }
            nodes.link(list, nodes.unique(nodes.submit("flush")));
            all.merge(nodes);
        }
        must(run(all));
        for (uint view = 0; view < kViews.size(); ++view)
            ASSERT_EQ(word<uint>(view), expected[(view + 1) * kSteps - 1]) << "seed " << seed;
    }
}

TEST_F(GraphTest, TimesThePassesThatRanAndCountsALatePipeline) {
    add(1);
    const FrameTimes times = times_of(*frame, frames->timed_spans());
    ASSERT_EQ(times.passes.size(), 2u);
    EXPECT_EQ(times.passes[0].name, "set");
    EXPECT_EQ(times.passes[1].name, "add");
    const auto marks = frame->marked_times();
    const TimedSpans& spans = frames->timed_spans();
    EXPECT_FLOAT_EQ(times.milliseconds,
                    marks[spans.front().start_mark] + times.passes[0].milliseconds + times.passes[1].milliseconds);
    EXPECT_GT(times.passes[1].milliseconds, 0);
    EXPECT_GE(times.milliseconds * 1.001f, times.passes[0].milliseconds + times.passes[1].milliseconds);
    add(1);
    EXPECT_EQ(pipelines.made_late(), 1u);
}

TEST_F(GraphTest, GraphvizShowsLinksPassesAndMemoryWithNamesAsText) {
    add(1);
    const std::string text = to_graphviz(frames->layout(*frame)).c_str();
    for (const char* expected :
         {"digraph", "n0 -> n1;", "dead end</td><td align=\"left\">dropped", " ms</td>", "a&#60;b&#62;"}) {
        EXPECT_TRUE(text.contains(expected)) << expected << " in " << text;
    }
    EXPECT_FALSE(text.contains("unused"));
}

TEST_F(GraphTest, RandomGraphsOnTwoQueuesComputeWhatTheCpuDoes) {
    for (unsigned seed = 0; seed < 24; ++seed) {
        frames.emplace(test::device(), pipelines, Options{.aliasing = seed % 4 != 0, .async_compute = seed % 3 != 0});
        std::mt19937 random{seed};
        std::vector<uint> expected{seed};
        Nodes nodes;
        NodeSet list = nodes.list(
            "first", {{"seed", [seed](Graph& graph) {
                           graph.pass("seed").fill(graph.state<Words>().buffers[0] = graph.buffer<uint>("seed"), seed);
                       }}});
        for (uint step = 1; step < Words{}.buffers.size(); ++step) {
            if (step % 2 == 0) {
                const NodeSet early = random() % 4 == 0 ? nodes.submit("early") : NodeSet{};
                const NodeSet next = nodes.list("step", {}, random() % 2 ? QueueRole::compute : QueueRole::main);
                nodes.chain({std::exchange(list, next), early, next});
            }
            const uint one = step - 1 - random() % std::min(step, 3u), other = random() % step;
            expected.push_back(test::mixed(expected[one], expected[other]));
            nodes.append(list,
                         {"mix", [=, this](Graph& graph) {
                              auto& buffers = graph.state<Words>().buffers;
                              buffers[step] = step + 1 < buffers.size() ? graph.buffer<uint>("word")
                                                                        : graph.import <uint>("result", result.range());
                              Pass pass = graph.pass("mix");
                              pass.dispatch_over<test::mix_words>(
                                  1, {pass.read(buffers[one]), pass.read(buffers[other]), pass.write(buffers[step])});
                          }});
        }
        nodes.link(list, nodes.submit("flush"));
        for (int round = 0; round < 2; ++round) {
            must(run(nodes));
            ASSERT_EQ(word<uint>(), expected.back()) << "seed " << seed;
        }
    }
}

TEST_F(GraphTest, ListsAreRecordedSideBySideAndFollowTheJobsThatNodesSpawn) {
    std::array<uint, 2> inputs{};
    jobs::Deferral later_list_recorded;
    Nodes nodes;
    const NodeSet fill = nodes.cpu("fill", [&] {
        jobs::Builder::children().parallel_for("fill", 2, [&](std::size_t index) { inputs[index] = 5 + uint(index); });
    });
    // The first list cannot finish until the second has, and its next sub-node sees what its child left.
    const SubNode hold{"hold", [&](Graph& graph) {
                           if (!graph.is_consuming()) return;
                           jobs::Builder children = jobs::Builder::children();
                           children.wait_for(later_list_recorded.counter());
                           children.add("double", [&] { inputs[0] *= 2; });
                       }};
    const SubNode mix{
        "mix", [&](Graph& graph) {
            const auto output = graph.import <uint>("result", result.range());
            Pass pass = graph.pass("mix");
            const Ptr<const uint> words = pass.upload<uint>(inputs);
            pass.dispatch_over<test::mix_words>(
                1, {words, Ptr<const uint>::from_address(std::bit_cast<uint64>(words) + 4), pass.write(output)});
        }};
    const SubNode release{"release", [&](Graph& graph) {
                              if (graph.is_consuming()) later_list_recorded.complete();
                          }};
    nodes.chain({fill, nodes.list("early", {hold, mix}), nodes.list("late", {release}), nodes.submit("flush")});
    must(run(nodes));
    EXPECT_EQ(word<uint>(), test::mixed(10, 6));
}

TEST_F(GraphTest, NamesWhateverDiffersBetweenThePhases) {
    for (int fault = 0; fault < 6; ++fault) {
        const std::string message = refusal(one_list([&](Graph& graph) {
            const auto is = [&](int kind) { return graph.is_consuming() && fault == kind; };
            const auto copy = graph.import <float>("copy", result.range());
            const auto other = graph.buffer<float>("fickle", is(0) ? 2 : 1);
            if (is(1)) return;
            Pass pass = graph.pass("fickle");
            if (is(3)) std::ignore = pass.write(copy);
            if (!is(3)) pass.fill(is(2) ? other : copy, 0);
            std::ignore = pass.upload(std::span<const char>{"four"}.first(is(4) ? 4 : 2));
            if (is(5)) graph.pass("fickle").fill(copy, 0);
        }));
        EXPECT_TRUE(message.ends_with("'fickle' differs between prepare and consume")) << fault << ": " << message;
        EXPECT_EQ(add(5), 5);
    }
}

TEST_F(GraphTest, NamesWhatCannotBePrepared) {
    EXPECT_EQ(refusal(one_list([](Graph& graph) { graph.pass("eager").read(graph.buffer<float>("empty")); })),
              "render graph: the pass 'eager' reads 'empty', which no earlier pass writes");
    EXPECT_EQ(refusal(one_list([](Graph& graph) { graph.pass("lost").read(Buffer<float>{}); })),
              "render graph: the pass 'lost' uses a resource that this frame has not declared");
    EXPECT_TRUE(refusal(one_list([](Graph& graph) {
                    for (std::size_t count = 0; count <= kMaxPasses; ++count) std::ignore = graph.pass("many");
                })).contains("no room for 'many'"));

    Nodes nodes;
    const NodeSet list = nodes.list("unsent", {});
    EXPECT_EQ(refusal(nodes), "render graph: no submit node follows the list 'unsent'");
    const NodeSet loop = nodes.submit("loop");
    nodes.link(loop, list | loop);
    EXPECT_EQ(refusal(nodes), "render graph: the node 'loop' is linked after itself");
}

}  // namespace
}  // namespace sprawl::graph
