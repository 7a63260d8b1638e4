// Each feature of the language, on the CPU and on Vulkan.

#include "expressions_shader.h"
#include "library_shader.h"
#include "memory_shader.h"
#include "random_shader.h"
#include "structure_shader.h"
#include "support/shader_machines.h"

#include <gtest/gtest-spi.h>

#include <random>
#include <set>

namespace sprawl::test {
namespace {

constexpr uint kGroups = 4;
constexpr uint kThreads = kGroups * kProbeGroupSize;

std::vector<Input> make_inputs() {
    std::mt19937 random{1};
    const auto nonzero = [&](uint limit) { return int(random() % limit + 1) * (random() % 2 == 0 ? 1 : -1); };
    std::vector<Input> inputs{{.a = -7, .b = 3, .bits = 0x8000'0001, .x = 1.5f, .y = -2.0f}};
    while (inputs.size() < kThreads) {
        inputs.push_back({nonzero(20), nonzero(9), uint(random()), float(nonzero(63)) / 16, float(nonzero(63)) / 16});
    }
    return inputs;
}

std::vector<float4> numbered_texels(uint count, float first) {
    std::vector<float4> texels;
    for (uint index = 0; index < count; ++index)
        texels.push_back(float4(first, float(index), float(index * index % 7), 1) / 16);
    return texels;
}

class Language : public DeviceTest {
protected:
    template <auto Entry>
    static Probe dispatch(Machine& machine, uint3 groups = {kGroups, 1, 1}) {
        const Probe probe{machine.buffer(make_inputs()), machine.buffer(std::vector<uint>(kThreads * kRowWords)),
                          machine.buffer(std::vector<uint>(kScratchBytes / sizeof(uint)))};
        machine.dispatch<Entry>(groups, probe);
        return probe;
    }

    /// Gives the rows, the first of which is for the first of make_inputs().
    template <auto Entry>
    static std::vector<uint> compare(float tolerance = 0) {
        const auto scenario = [](Machine& machine) {
            return machine.read(dispatch<Entry>(machine).rows, kThreads * kRowWords);
        };
        const std::vector<uint> rows = run_on_both(scenario, tolerance);
        EXPECT_NE(rows, std::vector<uint>(rows.size()));
        return rows;
    }
};

TEST_F(Language, RemainderTakesTheSignOfTheDividend) {
    const std::vector<uint> rows = compare<signed_remainders>();
    EXPECT_EQ(int(rows[0]), -1);
    EXPECT_EQ(int(rows[1]), -1);
}

TEST_F(Language, TheComparisonNoticesADifference) {
    const auto differs = [](Machine& machine) {
        return std::vector{1.0f, typeid(machine) == typeid(CpuMachine) ? 2.0f : 2.1f};
    };
    EXPECT_NONFATAL_FAILURE(run_on_both(differs), "word 1 ");
    EXPECT_NONFATAL_FAILURE(run_on_both(differs, 0.01f), "word 1 ");
    run_on_both(differs, 0.1f);
}

TEST_F(Language, ScalarOperatorsAndCasts) { compare<scalars>(); }
TEST_F(Language, WideIntegers) { compare<wide_integers>(); }
TEST_F(Language, VectorsAndSwizzles) { compare<vectors>(); }
TEST_F(Language, ExactFunctions) { compare<exact_functions>(); }
TEST_F(Language, ApproximateFunctions) { compare<approximate_functions>(2e-3f); }
TEST_F(Language, PreciseArithmeticIsNotFused) { compare<precise_arithmetic>(); }
TEST_F(Language, ControlFlow) { compare<control_flow>(); }
TEST_F(Language, Structs) { compare<structs>(); }
TEST_F(Language, Templates) { compare<templates>(); }
TEST_F(Language, Constants) { compare<constants>(); }
TEST_F(Language, References) { compare<references>(); }
TEST_F(Language, NamesThatGlslReserves) { compare<awkward_names>(); }
TEST_F(Language, SharedMemoryAndBarriers) { compare<shared_memory>(); }

TEST_F(Language, Halves) { compare<halves>(); }
TEST_F(Language, ApproximateHalves) { compare<approximate_halves>(1e-2f); }
TEST_F(Language, ComparisonsAndBitsOfHlsl) { compare<exact_intrinsics>(); }
TEST_F(Language, ApproximateFunctionsOfHlsl) { compare<approximate_intrinsics>(2e-3f); }
TEST_F(Language, MoreWaveOperationsAndAtomics) { compare<more_waves>(); }
TEST_F(Language, AccessorsAndReferencesToSharedElementsAlias) { EXPECT_EQ(compare<aliases>()[0], 7u); }

TEST_F(Language, SwizzlesOfFourLanesAndOfColours) {
    const std::vector<uint> rows = compare<long_swizzles>();
    EXPECT_EQ(uint4(rows[0], rows[1], rows[2], rows[3]), uint4(2, 4, 1, 3));
}

TEST_F(Language, MatricesOfEverySize) {
    const std::vector<uint> rows = compare<matrices>();
    // The rows are (1, 3, 5) and (2, 4, 6), and the first input has an x of 1.5.
    EXPECT_EQ(asfloat(uint4(rows[0], rows[1], rows[2], rows[3])), float4(5, 4, 1.5f + 3 + 10, 3 + 4 + 12));
}

TEST_F(Language, RandomProgramsAgree) {
    std::set<std::vector<uint>> results;
    const auto compare_one = [&]<auto Entry>() {
        SCOPED_TRACE(shader::program_of<Entry>().name);
        results.insert(compare<Entry>());
    };
    generated::for_each_program(compare_one);
    EXPECT_EQ(results.size(), generated::kProgramCount);
}

TEST_F(Language, WaveOperations) {
    const std::vector<uint> rows = compare<waves>();
    const std::vector<Input> inputs = make_inputs();
    constexpr uint kMinimumWord = 6;
    EXPECT_EQ(int(rows[kMinimumWord]), std::ranges::min(std::span{inputs}.first(rows[0]), {}, &Input::a).a);
}

TEST_F(Language, ReferencesToBuffersAlias) { EXPECT_EQ(compare<buffers>()[1], make_inputs()[0].bits + 5); }

TEST_F(Language, TheHostReadsTheStructsThatTheGpuWrote) {
    VulkanMachine vulkan;
    const Probe probe = dispatch<buffers>(vulkan);
    const Record record = vulkan.read(probe.scratch.at_byte<Record>(0), kThreads).back();
    const Input input = make_inputs().back();
    EXPECT_EQ(record.kind, Kind::tree);
    EXPECT_EQ(record.tail.weight, input.x);
    EXPECT_EQ(record.after_tail, input.bits + 5);
    EXPECT_EQ(record.wide[1].position.z, input.x);
    EXPECT_EQ(record.key, (uint64{input.bits} << 20) + 1);
    EXPECT_EQ(record.matrix.columns[3], float4(input.y));
    EXPECT_EQ(record.next.address(), probe.scratch.address() + (kThreads - 1) * sizeof(Record));
}

TEST_F(Language, TheGpuReadsTheStructsThatTheHostWrote) {
    View view{.matrix = float4x4::identity()};
    view.planes[5] = {1, 2, 3, 4};
    view.record.wide[1].position.y = 100;
    const std::vector<float4> results = run_on_both([&](Machine& machine) {
        const ViewArgs args{
            machine.buffer(std::vector{view}), {.weight = 2}, {3, 4, 5}, machine.buffer(std::vector<float4>(6))};
        machine.dispatch<read_view>({1, 1, 1}, args);
        return machine.read(args.results, 6);
    });
    EXPECT_EQ(results[5], float4(110, 120, 130, 140));
}

TEST_F(Language, Atomics) {
    compare<atomics>();
    const std::vector<Counters> counters = run_on_both([](Machine& machine) {
        return machine.read(dispatch<atomics>(machine).scratch.at_byte<Counters>(0), 1 + kThreads);
    });
    EXPECT_EQ(counters[0].sum, kThreads);
    EXPECT_EQ(counters[0].least, std::ranges::min(make_inputs(), {}, &Input::a).a);
    EXPECT_EQ(counters[0].best >> 32, std::ranges::max(make_inputs(), {}, &Input::bits).bits);
}

TEST_F(Language, InvocationsKnowTheirPlace) {
    const std::vector<uint3> places = run_on_both([](Machine& machine) {
        return machine.read(dispatch<coordinates>(machine, {2, 3, 2}).scratch.at_byte<uint3>(0), 2 * 16 * 12);
    });
    EXPECT_EQ(places.end()[-2], uint3(7, 5, 3));
    EXPECT_EQ(places.back(), uint3(3, 1, 1));
}

TEST_F(Language, TexturesLoadStoreAndSampleWithEverySampler) {
    constexpr uint kTexels = 16;
    constexpr uint kResults = kTexels * (kSamplerCount + 2);
    const auto scenario = [](Machine& machine) {
        const ImageArgs args{{{machine.image({4, 4}, numbered_texels(kTexels, 1))},
                              {machine.image({4, 4}, numbered_texels(kTexels, 2))}},
                             {machine.image({4, 4}, numbered_texels(kTexels, 3))},
                             machine.buffer(std::vector<float4>(kResults))};
        machine.dispatch<textures>({1, 1, 1}, args);
        std::vector<float4> results = machine.read(args.results, kResults);
        std::ranges::copy(machine.read_image(args.target.index), std::back_inserter(results));
        return results;
    };
    EXPECT_EQ(run_on_both(scenario, 5e-3f).back(), float4(4.0f / 16, 1, 0, 1));
}

TEST_F(Language, TexturesHaveMipLevels) {
    const std::vector<float4> texels = numbered_texels(16 + 4 + 1, 1);
    const auto scenario = [&](Machine& machine) {
        const ImageArgs args{.sources = {{machine.image({4, 4}, texels, 3)}},
                             .results = machine.buffer(std::vector<float4>(4))};
        machine.dispatch<mip_levels>({1, 1, 1}, args);
        return machine.read(args.results, 4);
    };
    const std::vector<float4> results = run_on_both(scenario, 5e-3f);
    EXPECT_EQ(results[0], texels[17]);
    EXPECT_EQ(results[1].y, (17.5f + 20) / 2 / 16);
    EXPECT_EQ(results[2], texels[20]);
    EXPECT_EQ(results[3], texels[16]);
}

}  // namespace
}  // namespace sprawl::test
