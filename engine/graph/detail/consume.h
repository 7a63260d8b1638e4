#pragma once

#include <sprawl/gpu/frame.h>
#include <sprawl/graph/detail/phase.h>

namespace sprawl::graph::detail {

/// The second phase, for one list: it records the commands, and checks each call against the blueprint.
class Consume final : public Phase {
public:
    Consume(const Blueprint& blueprint, const Plan& plan, std::uint32_t list, std::string_view name, gpu::Frame& frame,
            gpu::Pipelines& pipelines, uint parity, HeldCommands& held)
        : Phase{pipelines, parity},
          blueprint_{blueprint},
          plan_{plan},
          list_{list},
          name_{name},
          frame_{frame},
          held_{held},
          at_{blueprint.lists[list].start} {}

    void begin_list();
    void end_list();

    Kept<uint> declare(Resource resource) override;
    uint begin_pass(std::string_view name) override;
    const Resource& use(uint pass, uint id, Access access) override;
    std::uint64_t upload(std::span<const std::byte> bytes) override;
    void command(Command command) override;
    gpu::CommandList* direct_command(const shader::Program* program) override;
    bool is_consuming() const override { return true; }

private:
    [[nodiscard]] const ListRecord& record() const { return blueprint_.lists[list_]; }
    [[nodiscard]] const Part& part() const { return blueprint_.parts[at_.parts - 1]; }
    [[nodiscard]] bool is_recording() const { return status_ && plan_.passes[part().pass].runs; }
    void end_part();
    void record_barrier(uint pass);
    void record_mark(uint pass);
    void record_woven_passes();
    /// Gives its pipeline, if it has one.
    gpu::Pipeline note_command(const shader::Program* program);
    void refuse_mismatch(std::string_view what, std::string_view name);
    void refuse_this_pass() { refuse_mismatch("pass", part().name); }

    const Blueprint& blueprint_;
    const Plan& plan_;
    std::uint32_t list_;
    std::string_view name_;
    gpu::Frame& frame_;
    HeldCommands& held_;
    gpu::CommandList* commands_ = nullptr;

    Position at_;
    PassUses uses_;
    std::uint64_t commands_hash_ = 0;
};

}  // namespace sprawl::graph::detail
