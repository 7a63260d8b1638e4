#include <sprawl/core/assert.h>
#include <sprawl/gpu/detail/make_pipeline.h>
#include <sprawl/gpu/frame.h>
#include <sprawl/gpu/pipelines.h>
#include <sprawl/jobs/builder.h>
#include <sprawl/jobs/scheduler.h>
#include <sprawl/memory/pools.h>

namespace sprawl::gpu {
namespace {

const shader::Program* dispatched_as(const shader::Program* program) {
    return program->replaced != nullptr ? &program->replaced() : program;
}

}  // namespace

Pipelines::Pipelines(Device& device)
    : device_{device}, slots_{memory::pools::rendering}, edits_{memory::pools::rendering} {}

Result<> Pipelines::prepare(std::span<const shader::Program* const> programs) {
    Vector<const shader::Program*> wanted{memory::pools::rendering};
    for (const shader::Program* program : programs) {
        if (program->stage == shader::Stage::vertex || program->stage == shader::Stage::fragment) continue;
        const shader::Program* dispatched = dispatched_as(program);
        const auto slot = slots_.find(dispatched);
        const auto listed = std::ranges::find(wanted, dispatched, dispatched_as);
        const shader::Program* earlier = slot != slots_.end()     ? slot->second.source
                                         : listed != wanted.end() ? *listed
                                                                  : nullptr;
        if (earlier == nullptr) {
            wanted.push_back(program);
        } else if (program != dispatched && program != earlier) {
            return fail(ErrorCode::bad_input, program->qualified_name, " cannot replace ", dispatched->name, ", since ",
                        earlier->qualified_name, " came first");
        }
    }

    Vector<Result<detail::MadePipeline>> made{memory::pools::rendering};
    made.resize(wanted.size());
    jobs::Builder chain{jobs::Priority::background};
    for (std::size_t index = 0; index < wanted.size(); ++index)
        chain.add_parallel("gpu.pipeline",
                           [&, index] { made[index] = detail::make_pipeline(device_, *wanted[index]); });
    jobs::Scheduler::current().run_until(chain.finish());

    const std::scoped_lock lock{mutex_};
    for (std::size_t index = 0; const shader::Program* program : wanted)
        slots_.emplace(dispatched_as(program), Slot{program, SPRAWL_TRY(std::move(made[index++]))});
    return {};
}

Pipeline Pipelines::find(const shader::Program& program) const {
    const auto found = slots_.find(&program);
    return found != slots_.end() ? found->second.made.get() : Pipeline{};
}

Result<Pipeline> Pipelines::get(const shader::Program& program) {
    if (!slots_.contains(&program)) {
        ++made_late_;
        Slot slot{&program, SPRAWL_TRY(detail::make_pipeline(device_, program))};
        const std::scoped_lock lock{mutex_};
        slots_.emplace(&program, std::move(slot));
    }
    return find(program);
}

Vector<const shader::Program*> Pipelines::in_use() const {
    Vector<const shader::Program*> programs{memory::pools::rendering};
    const std::scoped_lock lock{mutex_};
    for (const auto& [dispatched, slot] : slots_) programs.push_back(slot.source);
    return programs;
}

Result<> Pipelines::edit(const shader::Program& program, const shader::Program& edited) {
    SPRAWL_CHECK(edited.interface == program.interface, "an edited shader takes other arguments");
    Slot slot{&program, SPRAWL_TRY(detail::make_pipeline(device_, edited))};
    const std::scoped_lock lock{mutex_};
    edits_.push_back(std::move(slot));
    return {};
}

bool Pipelines::adopt_edits(Frame& frame) {
    const std::unique_lock lock{mutex_, std::try_to_lock};
    if (!lock || edits_.empty()) return false;
    for (Slot& edit : edits_) {
        if (const auto slot = slots_.find(dispatched_as(edit.source)); slot != slots_.end())
            slot->second.made.swap(edit.made);
        frame.retire(std::move(edit.made));
    }
    edits_.clear();
    return true;
}

}  // namespace sprawl::gpu
