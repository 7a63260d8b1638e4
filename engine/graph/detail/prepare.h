#pragma once

#include <sprawl/graph/detail/kept_resources.h>
#include <sprawl/graph/detail/phase.h>

namespace sprawl::graph::detail {

/// The first phase: it writes the blueprint, a list at a time, and records nothing.
class Prepare final : public Phase {
public:
    Prepare(Blueprint& blueprint, KeptResources& kept, gpu::Frame& frame, gpu::Pipelines& pipelines, uint parity)
        : Phase{pipelines, parity}, blueprint_{blueprint}, kept_{kept}, frame_{frame} {}

    void begin_list(std::size_t node, gpu::QueueRole queue);
    void begin_sub_node(std::string_view view) { view_ = view; }
    void end_list();

    Kept<uint> declare(Resource resource) override;
    uint begin_pass(std::string_view name) override;
    const Resource& use(uint pass, uint id, Access access) override;
    std::uint64_t upload(std::span<const std::byte> bytes) override;
    void command(Command command) override;
    gpu::CommandList* direct_command(const shader::Program* program) override;
    bool is_consuming() const override { return false; }

private:
    [[nodiscard]] bool has_room(const auto& table, std::string_view for_name);
    void note_command(const shader::Program* program);

    Blueprint& blueprint_;
    KeptResources& kept_;
    gpu::Frame& frame_;
    std::string_view view_;
    bool has_direct_command_ = false;  ///< In this list.
};

}  // namespace sprawl::graph::detail
