// A game adds its own pass to the frame: a chart, worked out in jobs and drawn over the picture.
#include "bars_shader.h"

#include <sprawl/gpu/constants.h>
#include <sprawl/jobs/builder.h>
#include <sprawl/jobs/scheduler.h>
#include <sprawl/render/extension.h>
#include <sprawl/render/renderer.h>

#include <cstdio>

using namespace sprawl;

namespace sprawl::shader {
std::span<const Program* const> programs_of_example_render_pass();
}

constexpr uint2 kSize{32u, 8u};

class Chart final : public render::Extension {
public:
    explicit Chart(gpu::Constants<BarsStyle>& style) : style_{style} {}

    std::span<const shader::Program* const> programs() const override {
        return shader::programs_of_example_render_pass();
    }

    void update() override {
        jobs::Builder::children().parallel_for("chart", heights_.size(), [this](std::size_t column) {
            heights_[column] = abs(float(column) - 15.5f) / 16;
        });
    }

    void add_passes(render::Hook hook, const render::FrameContext& frame, render::ViewImages& images) const override {
        if (hook != render::Hook::over_picture) return;
        graph::Pass pass = frame.graph.pass("chart");
        const BarsArgs args{pass.upload<float>(heights_), pass.modify(images.picture), kSize};
        pass.dispatch_bound<draw_bars>(kSize, {args, style_});
    }

private:
    gpu::Constants<BarsStyle>& style_;
    std::array<float, kSize.x> heights_{};
};

Result<> run() {
    jobs::Scheduler scheduler{2};
    const Unique<gpu::Device> device = SPRAWL_TRY(gpu::Device::create());
    auto style = SPRAWL_TRY(gpu::Constants<BarsStyle>::create(*device, memory::pools::gpu, {.colour = {1, 0, 1}}));
    Chart chart{style};
    const std::array<render::Extension*, 1> extensions{&chart};
    const Unique<render::Renderer> renderer = SPRAWL_TRY(
        render::Renderer::create(*device, {.size = kSize, .quality = render::Quality::low, .extensions = extensions}));

    SPRAWL_TRY(renderer->draw(scene::Snapshot{}, {.layers = std::array{render::Layer::color}}));
    scheduler.run_until(renderer->idle());
    SPRAWL_TRY(renderer->status());

    const std::span<const float> colours = renderer->read(render::Layer::color).values;
    for (uint pixel = 0; pixel < kSize.x * kSize.y; ++pixel) {
        std::printf("%c%s", colours[3 * pixel + 1] == 0 ? '#' : '.', (pixel + 1) % kSize.x == 0 ? "\n" : "");
    }
    std::printf("pipelines made after start-up: %u\n", renderer->pipelines_after_start());
    return {};
}

int main() {
    const Result<> result = run();
    if (!result) std::fprintf(stderr, "%s\n", result.error().message.c_str());
    return result ? 0 : 1;
}
