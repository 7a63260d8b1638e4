#pragma once

#include <sprawl/core/hash.h>
#include <sprawl/gpu/pipelines.h>
#include <sprawl/graph/detail/blueprint.h>
#include <sprawl/graph/detail/command.h>
#include <sprawl/graph/graph.h>

namespace sprawl::graph::detail {

/// What stands behind a Graph while one list is described. After its first error it does nothing, and keeps that error.
class Phase {
public:
    virtual ~Phase() = default;

    virtual Kept<uint> declare(Resource resource) = 0;
    virtual uint begin_pass(std::string_view name) = 0;
    virtual const Resource& use(uint pass, uint id, Access access) = 0;
    virtual std::uint64_t upload(std::span<const std::byte> bytes) = 0;
    /// It finds the pipeline.
    virtual void command(Command command) = 0;
    /// Notes a command that cannot be held back, so its list is not woven. Gives the list if it is to be recorded.
    [[nodiscard]] virtual gpu::CommandList* direct_command(const shader::Program* program) = 0;
    [[nodiscard]] virtual bool is_consuming() const = 0;

    [[nodiscard]] gpu::Pipeline pipeline_of(const shader::Program& program) const { return pipelines_.find(program); }
    [[nodiscard]] uint parity() const { return parity_; }
    [[nodiscard]] const Result<>& status() const { return status_; }

protected:
    Phase(gpu::Pipelines& pipelines, uint parity) : pipelines_{pipelines}, parity_{parity} {}

    template <class... Pieces>
    void refuse(const Pieces&... pieces) {
        if (status_) status_ = fail(ErrorCode::bad_input, "render graph: ", pieces...);
    }
    template <class T>
    bool check(const Result<T>& result) {
        if (status_ && !result) status_ = std::unexpected{result.error()};
        return status_.has_value();
    }
    static void add_use(PassUses& uses, uint id, Access access) {
        if (access != Access::write) uses.reads[id] = true;
        if (access != Access::read) uses.writes[id] = true;
    }
    static void add_command(std::uint64_t& hash, const shader::Program* program) {
        hash = hash_combine(hash + 1, reinterpret_cast<std::uintptr_t>(program));
    }

    static constexpr Resource kNothing{};
    gpu::Pipelines& pipelines_;
    uint parity_;
    Result<> status_;
};

}  // namespace sprawl::graph::detail
