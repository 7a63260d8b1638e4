// Prints what one shader makes of a number on the CPU, and then on the GPU.

#include "scale_shader.h"

#include <sprawl/gpu/constants.h>
#include <sprawl/gpu/frame.h>
#include <sprawl/gpu/pipelines.h>
#include <sprawl/jobs/scheduler.h>
#include <sprawl/memory/pools.h>
#include <sprawl/shader/cpu_dispatch.h>

#include <cstdio>

Result<> run() {
    jobs::Scheduler scheduler{2};
    const auto device = SPRAWL_TRY(gpu::Device::create());
    auto constants = SPRAWL_TRY(gpu::Constants<Scale>::create(*device, memory::pools::gpu));
    constants.set<&Scale::factor>(3);

    std::array on_cpu{1.0f};
    SPRAWL_TRY(shader::dispatch_on_cpu<scale>({1, 1, 1}, {constants.get(), on_cpu}));

    const auto numbers = SPRAWL_TRY(gpu::Buffer::create(*device, memory::pools::gpu, 4, gpu::Placement::readback));
    float& on_gpu = *reinterpret_cast<float*>(numbers.range().host) = 1;
    gpu::Pipelines pipelines{*device};
    const gpu::Pipeline pipeline = SPRAWL_TRY(pipelines.get(shader::program_of<scale>()));
    const auto frame = SPRAWL_TRY(gpu::Frame::create(*device));
    SPRAWL_TRY(frame->begin());
    frame->commands().dispatch(pipeline, gpu::bind<scale>(frame->commands(), {constants, numbers.range()}), {1, 1, 1});
    SPRAWL_TRY(frame->submit());
    scheduler.run_until(frame->finished());
    std::printf("%g %g\n", on_cpu[0], on_gpu);
    return {};
}

int main() {
    const Result<> result = run();
    if (!result) std::puts(result.error().message.c_str());
    return result ? 0 : 1;
}
