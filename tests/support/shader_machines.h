#pragma once

// Runs one scenario on the CPU and on Vulkan, and compares. Derive from DeviceTest, and link Sprawl::gpu.
//
//     const std::vector<float> halves = run_on_both([&](Machine& machine) {
//         const Ptr<float> numbers = machine.buffer(std::vector{2.0f, 6.0f});
//         machine.dispatch<halve>({1, 1, 1}, {numbers});
//         return machine.read(numbers, 2);
//     });

#include "support/validated_device.h"

#include <sprawl/gpu/detail/context.h>
#include <sprawl/gpu/frame.h>
#include <sprawl/gpu/pipelines.h>
#include <sprawl/memory/pools.h>
#include <sprawl/shader/cpu_dispatch.h>
#include <sprawl/shader/language.h>

#include <gtest/gtest.h>

#include <deque>
#include <vector>

namespace sprawl::test {

/// Its texels are laid out as in shader::CpuImage. On Vulkan those of a multisampled one start undefined.
struct TestImage {
    uint2 size;
    std::vector<float4> texels;
    uint mip_count = 1;
    shader::Shape shape = shader::Shape::flat;
    uint layers = 1;
    VkFormat format = VK_FORMAT_R32G32B32A32_SFLOAT;  ///< Of 16 bytes.
};

/// Something that runs shaders. It owns its buffers and images, and each call has finished when it returns.
class Machine {
public:
    virtual ~Machine() = default;

    template <class T>
    Ptr<T> buffer(const std::vector<T>& contents) {
        return Ptr<T>::from_address(add_buffer(std::as_bytes(std::span{contents})));
    }

    /// `start` is what buffer() gave.
    template <class T>
    std::vector<T> read(Ptr<T> start, std::size_t count) {
        const auto* first = reinterpret_cast<const T*>(host_address(start.address()));
        return {first, first + count};
    }

    /// Gives the index for a texture and, if there is one level, for a writable one.
    virtual uint image(const TestImage& source) = 0;
    uint image(uint2 size, const std::vector<float4>& texels, uint mip_count = 1) {
        return image({size, texels, mip_count});
    }
    /// For an image with one level.
    virtual std::vector<float4> read_image(uint index) = 0;

    template <auto Entry>
    void dispatch(uint3 groups, const shader::ArgsOf<Entry>& args) {
        const CpuEntry on_cpu = [](uint3 count, const void* erased, const shader::CpuOptions& options) {
            return shader::dispatch_on_cpu<Entry>(count, *static_cast<const shader::ArgsOf<Entry>*>(erased), options);
        };
        run(shader::program_of<Entry>(), on_cpu, &args, groups);
    }

protected:
    using CpuEntry = Result<> (*)(uint3 groups, const void* args, const shader::CpuOptions& options);

    virtual uint64 add_buffer(std::span<const std::byte> contents) = 0;
    virtual const std::byte* host_address(uint64 address) = 0;
    virtual void run(const shader::Program& program, CpuEntry on_cpu, const void* args, uint3 groups) = 0;
};

class CpuMachine final : public Machine {
public:
    explicit CpuMachine(uint wave_size = shader::CpuOptions{}.wave_size) : wave_size_{wave_size} {}

    using Machine::image;
    uint image(const TestImage& source) override {
        images_.push_back(
            {source.size, source.mip_count, texels_.emplace_back(source.texels), source.shape, source.layers});
        return uint(images_.size() - 1);
    }

    /// Every use of a Ptr is checked against the machine's buffers.
    [[nodiscard]] shader::CpuOptions options() const { return {wave_size_, images_, ranges_}; }

    std::vector<float4> read_image(uint index) override { return texels_.at(index); }

private:
    uint64 add_buffer(std::span<const std::byte> contents) override {
        return reinterpret_cast<uint64>(
            ranges_.emplace_back(buffers_.emplace_back(contents.begin(), contents.end())).data());
    }

    const std::byte* host_address(uint64 address) override { return reinterpret_cast<const std::byte*>(address); }

    void run(const shader::Program&, CpuEntry on_cpu, const void* args, uint3 groups) override {
        must(on_cpu(groups, args, options()));
    }

    uint wave_size_;
    std::deque<std::vector<std::byte>> buffers_;
    std::deque<std::vector<float4>> texels_;
    std::vector<shader::CpuImage> images_;
    std::vector<std::span<const std::byte>> ranges_;
};

class VulkanMachine final : public Machine {
public:
    [[nodiscard]] uint wave_size() const {
        VkPhysicalDeviceSubgroupProperties waves{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
        VkPhysicalDeviceProperties2 properties{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                               .pNext = &waves};
        vkGetPhysicalDeviceProperties2(device_.context().adapter.handle, &properties);
        return waves.subgroupSize;
    }

    using Machine::image;
    uint image(const TestImage& source) override {
        const gpu::Image& made =
            images_.emplace_back(must(gpu::Image::create(device_, memory::pools::gpu,
                                                         {.format = source.format,
                                                          .size = source.size,
                                                          .mip_count = source.mip_count,
                                                          .is_writable = source.mip_count == 1,
                                                          .is_target = source.shape == shader::Shape::flat,
                                                          .shape = source.shape,
                                                          .layers = source.layers})));
        const gpu::BufferRange texels = new_buffer(std::as_bytes(std::span{source.texels}));
        submit([&](gpu::CommandList& commands) {
            commands.discard(std::array{made.handle()});
            uint64 offset = 0;
            for (uint mip = 0; mip < source.mip_count && source.shape != shader::Shape::multisampled; ++mip) {
                const uint64 bytes = texel_count(made, mip) * sizeof(float4);
                commands.copy(texels.slice(offset, bytes), made, mip);
                offset += bytes;
            }
        });
        return made.index();
    }

    std::vector<float4> read_image(uint index) override {
        const std::vector<float4> zeros(texel_count(image_at(index), 0));
        const gpu::BufferRange target = new_buffer(std::as_bytes(std::span{zeros}));
        submit([&](gpu::CommandList& commands) { commands.copy(image_at(index), target); });
        return read(Ptr<float4>::from_address(target.address), zeros.size());
    }

    [[nodiscard]] const gpu::Image& image_at(uint index) const {
        return *std::ranges::find(images_, index, &gpu::Image::index);
    }
    [[nodiscard]] gpu::BufferRange range_at(uint64 address) const {
        return std::ranges::find(buffers_, address, [](const gpu::Buffer& each) { return each.range().address; })
            ->range();
    }
    [[nodiscard]] gpu::Pipeline pipeline(const shader::Program& program) { return must(pipelines_.get(program)); }

    [[nodiscard]] gpu::Pipelines& pipelines() { return pipelines_; }

    void submit(const auto& record) {
        must(frame_->begin());
        pipelines_.adopt_edits(*frame_);
        record(frame_->commands());
        must(frame_->submit());
        wait_for(frame_->finished());
        must(device_.status());
    }

private:
    static std::size_t texel_count(const gpu::Image& image, uint mip) {
        const VkBufferImageCopy level = image.region(mip, 0);
        return std::size_t{level.imageExtent.width} * level.imageExtent.height * level.imageExtent.depth *
               level.imageSubresource.layerCount;
    }

    gpu::BufferRange new_buffer(std::span<const std::byte> contents) {
        buffers_.push_back(
            must(gpu::Buffer::create(device_, memory::pools::gpu, contents.size(), gpu::Placement::readback)));
        std::ranges::copy(contents, buffers_.back().range().host);
        return buffers_.back().range();
    }

    uint64 add_buffer(std::span<const std::byte> contents) override { return new_buffer(contents).address; }

    const std::byte* host_address(uint64 address) override { return range_at(address).host; }

    void run(const shader::Program& program, CpuEntry, const void* args, uint3 groups) override {
        submit([&](gpu::CommandList& commands) {
            commands.dispatch(pipeline(program), {static_cast<const std::byte*>(args), program.args_bytes}, groups);
        });
    }

    gpu::Device& device_ = device();
    gpu::Pipelines pipelines_{device_};
    std::deque<gpu::Buffer> buffers_;
    std::deque<gpu::Image> images_;
    Unique<gpu::Frame> frame_ = must(gpu::Frame::create(device_));
};

/// `scenario(machine)` returns a std::vector, which must be the same on both machines; the CPU's is returned. With no
/// `tolerance` the bits are compared. With one, every word is a float, and the tolerance is relative for those above 1.
template <class Scenario>
auto run_on_both(Scenario scenario, float tolerance = 0) {
    VulkanMachine vulkan;
    CpuMachine cpu{vulkan.wave_size()};
    auto expected = scenario(cpu);
    const auto actual = scenario(vulkan);
    EXPECT_EQ(actual.size(), expected.size());

    const std::size_t bytes = min(actual.size(), expected.size()) * sizeof(expected[0]);
    for (std::size_t offset = 0; offset < bytes; offset += sizeof(uint)) {
        uint on_cpu = 0, on_vulkan = 0;
        std::memcpy(&on_cpu, reinterpret_cast<const std::byte*>(expected.data()) + offset, sizeof(uint));
        std::memcpy(&on_vulkan, reinterpret_cast<const std::byte*>(actual.data()) + offset, sizeof(uint));
        const float difference = sprawl::abs(asfloat(on_cpu) - asfloat(on_vulkan));
        if (on_cpu == on_vulkan || (tolerance > 0 && difference <= tolerance * max(sprawl::abs(asfloat(on_cpu)), 1)))
            continue;
        ADD_FAILURE() << "word " << offset / sizeof(uint) << " is " << on_cpu << " (" << asfloat(on_cpu)
                      << ") on the CPU, but " << on_vulkan << " (" << asfloat(on_vulkan) << ") on Vulkan";
        break;
    }
    return expected;
}

}  // namespace sprawl::test
