// Runs a compute shader and a draw on the CPU, with no Vulkan, and shows how a fault in a shader is reported.

#include "glow_shader.h"
#include "triangle_shader.h"

#include <sprawl/shader/cpu_draw.h>

#include <print>

using namespace sprawl;

void dispatch(std::size_t count) {
    std::vector<float4> source(count, float4(1.0f)), texels(64);
    const shader::CpuImage images[] = {{.size = {64, 1}, .texels = texels}};
    const std::span<const std::byte> buffers[] = {std::as_bytes(std::span{source})};
    const GlowArgs args{.source = Ptr{source.data()}, .target = {0}, .tint = {0.5f, 0, 0}};
    const Result<> result = shader::dispatch_on_cpu<glow>({1, 1, 1}, args, {.images = images, .buffers = buffers});

    const std::string_view error = result ? "" : result.error().message.view();
    if (result) std::println("the last texel's red is {}", texels.back().x);
    if (!result) std::println("{}", error.substr(error.find("in glow")));
}

Result<> draw() {
    const float3 corners[] = {{-1, -1, 0.5f}, {1, 1, 0.5f}, {-1, 1, 0.5f}};
    const float2 uvs[] = {{0, 0}, {1, 0}, {0, 0}};
    const shader::CpuStream streams[] = {{"position", corners}, {"texcoord0", uvs}};
    std::array<float4, 2> stripes{float4(1.0f), float4(2.0f)};
    const shader::CpuImage images[] = {{.size = {2, 1}, .texels = stripes}};
    std::array<float4, 16 * 4> pixels{};
    const std::span<float4> targets[] = {pixels};
    const Camera camera{float4x4::identity()};

    SPRAWL_TRY(shader::draw_on_cpu<place, shade>({.streams = streams, .size = {16, 4}, .targets = targets}, {camera},
                                                 {{0}, kNearestClamp}, {.images = images}));
    for (std::size_t pixel = 0; pixel < pixels.size(); ++pixel)
        std::print("{}{}", ".o#"[int(pixels[pixel].x)], pixel % 16 == 15 ? "\n" : "");
    return {};
}

int main() {
    dispatch(64);
    dispatch(63);
    return draw() ? 0 : 1;
}
