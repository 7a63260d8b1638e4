#include <sprawl/gpu/detail/context.h>
#include <sprawl/gpu/pipelines.h>
#include <sprawl/jobs/builder.h>
#include <sprawl/jobs/scheduler.h>
#include <sprawl/memory/pools.h>

namespace sprawl::gpu {

Pipelines::Pipelines(Device& device) : device_{device}, pipelines_{memory::pools::rendering} {}

Pipelines::~Pipelines() {
    for (const auto& [program, made] : pipelines_) vkDestroyPipeline(device_.context().device, made.handle, nullptr);
}

Result<> Pipelines::prepare(std::span<const shader::Program* const> programs) {
    Vector<Result<detail::MadePipeline>> made{memory::pools::rendering};
    made.resize(programs.size());
    jobs::Builder chain{jobs::Priority::background};
    for (std::size_t index = 0; index < programs.size(); ++index) {
        chain.add_parallel("gpu.pipeline",
                           [&, index] { made[index] = detail::make_pipeline(device_, *programs[index]); });
    }
    jobs::Scheduler::current().run_until(chain.finish());

    Result<> outcome;
    for (std::size_t index = 0; index < programs.size(); ++index) {
        if (!made[index]) {
            outcome = std::unexpected{made[index].error()};
        } else if (!pipelines_.try_emplace(programs[index], std::move(*made[index])).second) {
            vkDestroyPipeline(device_.context().device, made[index]->handle, nullptr);
        }
    }
    return outcome;
}

Pipeline Pipelines::find(const shader::Program& program) const {
    const auto found = pipelines_.find(&program);
    if (found == pipelines_.end()) return {};
    return {found->second.handle, found->second.ray_table.range().address};
}

Result<Pipeline> Pipelines::get(const shader::Program& program) {
    if (!pipelines_.contains(&program)) {
        ++made_late_;
        pipelines_.emplace(&program, SPRAWL_TRY(detail::make_pipeline(device_, program)));
    }
    return find(program);
}

}  // namespace sprawl::gpu
