// Draws the triangle of examples/shaders on Vulkan, with no renderer, and reads the picture back.

#include "../shaders/triangle_shader.h"

#include <sprawl/gpu/constants.h>
#include <sprawl/gpu/drawing.h>
#include <sprawl/gpu/frame.h>
#include <sprawl/jobs/scheduler.h>
#include <sprawl/memory/pools.h>

#include <print>

using namespace sprawl;

constexpr uint2 kSize{16u, 4u};
constexpr VkFormat kFormat = VK_FORMAT_R32G32B32A32_SFLOAT;
constexpr gpu::Stream kStreams[] = {{"position", VK_FORMAT_R32G32B32_SFLOAT, sizeof(float3)},
                                    {"texcoord0", VK_FORMAT_R32G32_SFLOAT, sizeof(float2)}};

template <class T>
Result<gpu::BufferRange> stage(gpu::Frame& frame, std::initializer_list<T> values) {
    const gpu::BufferRange range = SPRAWL_TRY(frame.stage(values.size() * sizeof(T)));
    std::memcpy(range.host, values.begin(), range.bytes);
    return range;
}

Result<> run() {
    jobs::Scheduler scheduler{2};
    memory::Pool& pool = memory::pools::gpu;
    const Unique<gpu::Device> device = SPRAWL_TRY(gpu::Device::create());
    const auto pipeline = SPRAWL_TRY(gpu::DrawPipeline::create<place, shade>(*device, {kStreams, std::array{kFormat}}));
    auto camera = SPRAWL_TRY(gpu::Constants<Camera>::create(*device, pool, {float4x4::identity()}));
    const auto stripes = SPRAWL_TRY(gpu::Image::create(*device, pool, {kFormat, {2u, 1u}}));
    const auto target =
        SPRAWL_TRY(gpu::Image::create(*device, pool, {.format = kFormat, .size = kSize, .is_target = true}));
    const auto copy =
        SPRAWL_TRY(gpu::Buffer::create(*device, pool, sizeof(float4) * kSize.x * kSize.y, gpu::Placement::readback));

    const Unique<gpu::Frame> frame = SPRAWL_TRY(gpu::Frame::create(*device));
    SPRAWL_TRY(frame->begin());
    gpu::CommandList& commands = frame->commands();
    commands.discard(std::array{stripes.handle(), target.handle()});
    commands.copy(SPRAWL_TRY(stage(*frame, {float4(1.0f), float4(2.0f)})), stripes, 0);
    const std::array streams{SPRAWL_TRY(stage<float3>(*frame, {{-1, -1, 0.5f}, {1, 1, 0.5f}, {-1, 1, 0.5f}})),
                             SPRAWL_TRY(stage<float2>(*frame, {{0, 0}, {1, 0}, {0, 0}}))};
    const gpu::Bindings vertex = gpu::bind<place>(commands, {camera});
    const gpu::Bindings fragment = gpu::bind<shade>(commands, {stripes, kNearestClamp});
    gpu::Drawing{commands, std::array{&target}}.draw(pipeline, {.streams = streams}, vertex, fragment);
    commands.copy(target, copy.range());
    SPRAWL_TRY(frame->submit());
    scheduler.run_until(device->idle());

    const auto* pixels = reinterpret_cast<const float4*>(copy.range().host);
    for (uint pixel = 0; pixel < kSize.x * kSize.y; ++pixel)
        std::print("{}{}", ".o#"[int(pixels[pixel].x)], (pixel + 1) % kSize.x == 0 ? "\n" : "");
    std::println("the constants were uploaded {} time", camera.upload_count());
    return device->status();
}

int main() {
    const Result<> done = run();
    if (!done) std::println(stderr, "{}", done.error().message.view());
    return done ? 0 : 1;
}
