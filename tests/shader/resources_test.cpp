// Constants, buffers, textures and draws, on the CPU and on Vulkan.

#include "resources_shader.h"
#include "support/shader_machines.h"

#include <sprawl/gpu/constants.h>
#include <sprawl/gpu/drawing.h>
#include <sprawl/shader/cpu_draw.h>

namespace sprawl::test {
namespace {

using shader::Shape;
using Resources = DeviceTest;

template <class Machine>
constexpr bool kIsCpu = std::is_same_v<Machine, CpuMachine&>;

std::vector<float4> ramp(uint count) {
    std::vector<float4> texels;
    for (uint index = 0; index < count; ++index)
        texels.push_back({float(index % 5) / 8, float(index * index % 7) / 8, float(index) / float(count), 1});
    return texels;
}

template <class T, Layout kLayout = Layout::std140>
gpu::Constants<T, kLayout> constants(const T& value = {}) {
    return must(gpu::Constants<T, kLayout>::create(device(), memory::pools::gpu, value));
}

template <auto Entry>
void dispatch(VulkanMachine& vulkan, const gpu::BoundTo<Entry>& given) {
    vulkan.submit([&](gpu::CommandList& commands) {
        commands.dispatch(vulkan.pipeline(shader::program_of<Entry>()), gpu::bind<Entry>(commands, given), {1, 1, 1});
    });
}

void set_each_member(auto& lighting) {
    lighting.template set<&Lighting::exposure>(1);
    lighting.template set<&Lighting::ambient>({2, 3, 4});
    lighting.template set<&Lighting::weights>({5, 0, 7});
    lighting.template at<&Lighting::weights>()[1].set(6);
    lighting.template at<&Lighting::lamps>()[0].set({{8, 9, 10}, false, {}});
    lighting.template at<&Lighting::lamps>()[1].template set<&Lamp::is_on>(true);
    lighting.template at<&Lighting::lamps>()[1].template set<&Lamp::cone>({11, 12});
    lighting.template set<&Lighting::shift>({-13, 14});
    lighting.template set<&Lighting::turn>(float3x3::identity() * 15);
    lighting.template at<&Lighting::grid>()[1][0].set(16);
    lighting.template set<&Lighting::last>(17);
}

TEST_F(Resources, SettersReachTheShaderInEveryLayout) {
    auto wide = constants<Lighting>();
    auto medium = constants<Lighting, Layout::std430>();
    auto tight = constants<Lighting, Layout::scalar>();
    set_each_member(wide);
    set_each_member(medium);
    set_each_member(tight);
    // By the rules of the specification, worked out by hand; the bytes are rounded up to 16.
    EXPECT_EQ(uint3(wide.bytes().size(), medium.bytes().size(), tight.bytes().size()), uint3(288, 208, 144));

    const std::vector<float4> rows = run_on_both([&](auto& machine) {
        std::vector<float4> results(3 * kLightingRows);
        if constexpr (kIsCpu<decltype(machine)>) {
            must(shader::dispatch_on_cpu<list_constants>({1, 1, 1}, {wide.get(), medium.get(), tight.get(), results}));
            return results;
        } else {
            const Ptr<float4> listed = machine.buffer(results);
            dispatch<list_constants>(machine, {wide, medium, tight, machine.range_at(listed.address())});
            return machine.read(listed, results.size());
        }
    });
    const std::vector<float4> expected{{2, 3, 4, 1},  {5, 6, 7, 17}, {8, 9, 10, 0}, {0, 0, 0, 1}, {11, 12, -13, 14},
                                       {15, 0, 0, 0}, {0, 15, 0, 0}, {0, 0, 15, 0}, {0, 0, 16, 0}};
    for (std::size_t row = 0; row < rows.size(); ++row) EXPECT_EQ(rows[row], expected[row % kLightingRows]) << row;
}

TEST_F(Resources, ConstantsAreUploadedOnlyAfterAChangeAndInOrder) {
    VulkanMachine vulkan;
    auto gain = constants(Gain{1});
    const Ptr<float> notes = vulkan.buffer(std::vector<float>(4));
    vulkan.submit([&](gpu::CommandList& commands) {
        for (uint slot = 0; slot < 3; ++slot) {
            if (slot == 2) gain.set<&Gain::factor>(2);
            commands.dispatch(vulkan.pipeline(shader::program_of<note_gain>()),
                              gpu::bind<note_gain>(commands, {Slot{slot}, gain, vulkan.range_at(notes.address())}),
                              {1, 1, 1});
            commands.barrier();
        }
    });
    dispatch<note_gain>(vulkan, {Slot{3}, gain, vulkan.range_at(notes.address())});
    EXPECT_EQ(vulkan.read(notes, 4), (std::vector<float>{1, 1, 2, 2}));
    EXPECT_EQ(gain.upload_count(), 2u);
}

TEST_F(Resources, BuffersTexturesAndSamplersAreBoundByPosition) {
    const std::vector<Particle> from{{{1, 2, 3}, 1}, {{4, 5, 6}, 20}, {{7, 8, 9}, 300}};
    auto gain = constants(Gain{2});
    const std::vector<float4> results = run_on_both(
        [&](auto& machine) {
            const uint image = machine.image({2, 2}, ramp(4)), target = machine.image({4, 1}, ramp(4));
            std::vector<Particle> to(3);
            if constexpr (kIsCpu<decltype(machine)>) {
                must(shader::dispatch_on_cpu<scale_particles>(
                    {1, 1, 1}, {{1}, gain.get(), from, to, {image}, kLinearClamp, {target}}, machine.options()));
            } else {
                const Ptr<Particle> written = machine.buffer(to);
                dispatch<scale_particles>(machine, {Slot{1}, gain, machine.range_at(machine.buffer(from).address()),
                                                    machine.range_at(written.address()), machine.image_at(image),
                                                    kLinearClamp, machine.image_at(target)});
                to = machine.read(written, 3);
            }
            std::vector<float4> all = machine.read_image(target);
            for (const Particle& particle : to) all.emplace_back(particle.position, float(particle.hits));
            return all;
        },
        1e-3f);
    EXPECT_EQ(results[0], float4(2.5f, 2.125f, 0, 1));
    EXPECT_EQ(results[5], float4(8.1875f, 10.21875f, 12.375f, 321));
}

TEST_F(Resources, ArraysVolumesCubesAndIntegersAreRead) {
    const std::vector<float4> rows = run_on_both(
        [](Machine& machine) {
            const std::vector integers(16, asfloat(int4(-1, 2, -3, 4)));
            const ShapeArgs args{
                {machine.image({{4, 4}, ramp(3 * 20), 2, Shape::array, 3})},
                {machine.image({{4, 4}, ramp(64 + 8), 2, Shape::volume, 4})},
                {machine.image({{4, 4}, ramp(6 * 20), 2, Shape::cube, 6})},
                {machine.image({.size = {4, 4}, .texels = integers, .format = VK_FORMAT_R32G32B32A32_SINT})},
                machine.buffer(std::vector<float4>(32 * kShapeRows))};
            machine.dispatch<read_shapes>({1, 1, 1}, args);
            return machine.read(args.results, 32 * kShapeRows);
        },
        1e-2f);
    EXPECT_EQ(rows[17 * kShapeRows], ramp(60)[17]);
    EXPECT_EQ(rows[3], ramp(72)[64]);
    EXPECT_EQ(rows[9], float4(-1, 2, -3, 4));
    EXPECT_EQ(rows[10], float4(2, 2, 3, 4));
    EXPECT_EQ(rows[11], float4(2, 2, 2, 4));
}

TEST_F(Resources, EveryShapeIsWritten) {
    const std::vector<float4> texels = run_on_both([](Machine& machine) {
        const WritableShapeArgs args{
            {machine.image({{4, 4}, ramp(32), 1, Shape::array, 2})},
            {machine.image({{4, 4}, ramp(32), 1, Shape::volume, 2})},
            {machine.image({{4, 4}, ramp(96), 1, Shape::cube, 6})},
            {machine.image({.size = {4, 4}, .texels = ramp(16), .format = VK_FORMAT_R32G32B32A32_UINT})}};
        machine.dispatch<write_shapes>({1, 1, 1}, args);
        std::vector<float4> all;
        for (const uint image : {args.array.index, args.volume.index, args.cube.index, args.naturals.index})
            all.append_range(machine.read_image(image));
        return all;
    });
    EXPECT_EQ(texels[63], ramp(32)[31] + float4(3, 3, 1, 2));
    EXPECT_EQ(asuint(texels.back()), uint4(15, 0x3f80'0000, 0, 1));
}

TEST_F(Resources, EachSampleIsWrittenAndRead) {
    const std::vector<float4> samples = run_on_both([](Machine& machine) {
        const uint image = machine.image({{2, 2}, ramp(16), 1, Shape::multisampled, 4});
        const SampleArgs args{{image}, {image}, machine.buffer(std::vector<float4>(16))};
        machine.dispatch<write_samples>({1, 1, 1}, args);
        machine.dispatch<read_samples>({1, 1, 1}, args);
        return machine.read(args.results, 16);
    });
    EXPECT_EQ(samples.back(), float4(811, 811, 830, 822));
}

/// Two instances of a square that leans away, the second nearer and shifted. One triangle faces each way.
class Draws : public DeviceTest {
protected:
    static constexpr uint2 kSize{16, 16};
    static constexpr VkFormat kTargets[] = {VK_FORMAT_R32G32B32A32_SFLOAT, VK_FORMAT_R32G32B32A32_SFLOAT};
    static constexpr gpu::Stream kStreams[] = {{"offset", VK_FORMAT_R32G32_SFLOAT, sizeof(float2), true},
                                               {"texcoord0", VK_FORMAT_R32G32_SFLOAT, sizeof(float2)},
                                               {"position", VK_FORMAT_R32G32B32_SFLOAT, sizeof(float3)}};

    std::vector<float4> draw(CpuMachine& cpu, const TestImage& image, bool culls_back) const {
        std::vector<float4> pixels(2 * kSize.x * kSize.y);
        std::vector<float> depths(kSize.x * kSize.y);
        const std::span<float4> targets[] = {std::span{pixels}.first(depths.size()),
                                             std::span{pixels}.last(depths.size())};
        const shader::CpuStream streams[] = {{"position", positions_}, {"offset", offsets_, true}, {"texcoord0", uvs_}};
        const Texture2D<float4> texture{cpu.image(image)};
        must(shader::draw_on_cpu<place_vertex, shade_fragment>(
            {6, 2, streams, indices_, kSize, targets, depths, culls_back}, {kGain}, {texture, kLinearRepeat},
            cpu.options()));
        return pixels;
    }

    std::vector<float4> draw(VulkanMachine& vulkan, const TestImage& image, bool culls_back) const {
        const auto pipeline = must(gpu::DrawPipeline::create<place_vertex, shade_fragment>(
            device(), {kStreams, kTargets, VK_FORMAT_D32_SFLOAT, 1, culls_back}));
        const gpu::Image depth = must(gpu::Image::create(
            device(), memory::pools::gpu,
            {.format = VK_FORMAT_D32_SFLOAT, .size = kSize, .is_writable = false, .is_target = true}));
        const auto new_target = [&] { return &vulkan.image_at(vulkan.image(kSize, ramp(kSize.x * kSize.y))); };
        const auto range = [&](const auto& values) { return vulkan.range_at(vulkan.buffer(values).address()); };
        const gpu::Image* const targets[] = {new_target(), new_target()};
        const gpu::BufferRange streams[] = {range(offsets_), range(uvs_), range(positions_)};
        const gpu::Draw squares{6, 2, streams, range(indices_)};
        const gpu::Image& texture = vulkan.image_at(vulkan.image(image));
        auto gain = constants(kGain);
        vulkan.submit([&](gpu::CommandList& commands) {
            const gpu::Bindings vertex = gpu::bind<place_vertex>(commands, {gain});
            const gpu::Bindings fragment = gpu::bind<shade_fragment>(commands, {texture, kLinearRepeat});
            gpu::Drawing{commands, targets, &depth}.draw(pipeline, squares, vertex, fragment);
        });
        std::vector<float4> pixels = vulkan.read_image(targets[0]->index());
        pixels.append_range(vulkan.read_image(targets[1]->index()));
        return pixels;
    }

private:
    static constexpr Gain kGain{0.5f};
    std::vector<float3> positions_{{-1, -1, 1}, {1, -1, 1}, {-1, 1, 1.25f}, {1, 1, 1.25f}};
    std::vector<float2> uvs_{{0, 0}, {1, 0}, {0, 1}, {1, 1}};
    std::vector<float2> offsets_{{-0.25f, -0.25f}, {0.25f, 0.125f}};
    std::vector<uint> indices_{0, 2, 1, 3, 2, 1};
};

TEST_F(Draws, StreamsVaryingsDerivativesMipsDepthAndDiscardAgree) {
    // Each level is one grey, and a square is 8 pixels across: so 32 texels give level 2.
    TestImage image{.size = {32, 32}, .mip_count = 6};
    for (uint mip = 0; mip < 6; ++mip)
        image.texels.append_range(std::vector(1024u >> 2 * mip, float4(float(mip) / 32)));
    for (const bool culls_back : {false, true}) {
        const std::vector<float4> pixels =
            run_on_both([&](auto& machine) { return draw(machine, image, culls_back); }, 1e-2f);
        const auto facts = [&](uint x, uint y) { return pixels[(kSize.y + y) * kSize.x + x]; };
        EXPECT_NEAR(pixels[4 * kSize.x + 3].x * 32, 2, 0.3f);
        EXPECT_EQ(facts(0, 0), float4(0.0f));
        EXPECT_EQ(facts(5, 5), float4(0.0f)) << "discarded";
        EXPECT_EQ(facts(7, 7).z, 10) << "the nearer instance's first corner";
        EXPECT_EQ(facts(13, 12).z, culls_back ? 0 : 13);
    }
}

TEST_F(Draws, AMissingStreamOrTargetIsNamed) {
    const auto message = [](const gpu::DrawDesc& desc) {
        return std::string{
            gpu::DrawPipeline::create<place_vertex, shade_fragment>(device(), desc).error().message.view()};
    };
    EXPECT_EQ(message({std::span{kStreams}.first(1), kTargets}),
              "place_vertex takes the stream 'position', which the draw lacks");
    EXPECT_EQ(message({kStreams, std::span{kTargets}.first(1)}), "shade_fragment writes 2 targets, but the draw has 1");
}

}  // namespace
}  // namespace sprawl::test
