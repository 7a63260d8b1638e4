#pragma once

#include <sprawl/memory/containers.h>
#include <sprawl/shader/cpu_dispatch.h>
#include <sprawl/shader/detail/cpu_calls.h>

#include <optional>

namespace sprawl::shader::detail {

/// Runs invocations that may wait for each other, a fiber for each: a group, a quad or one vertex.
class GroupRunner {
public:
    /// `lane` is the invocation's index among those of one run().
    using Body = void (*)(const void* context, uint lane);

    GroupRunner(const Program& program, Body body, const void* context, const CpuOptions& options);
    ~GroupRunner();

    [[nodiscard]] Result<> run(std::span<const Invocation> invocations);
    /// As the last run() left it.
    [[nodiscard]] const Invocation& invocation(uint lane) const { return lanes_[lane].invocation; }

    // The rest is for the invocation that is running.

    [[nodiscard]] static bool is_running() { return running != nullptr; }
    [[nodiscard]] static GroupRunner& current();
    [[nodiscard]] Invocation& invocation() { return lane_->invocation; }
    [[nodiscard]] const Program& program() const { return program_; }
    [[nodiscard]] const CpuOptions& options() const { return options_; }

    void wait_for_group(CallSite site) { suspend(LaneState::at_barrier, site); }
    const WaveOperands& meet(uint4 operand, CallSite site);
    /// The place, among those that last met, of a lane of the wave.
    [[nodiscard]] std::optional<uint> place_of(uint wave_lane) const;
    /// What may be written: for a helper, a copy that nothing else sees.
    void* writable(void* object, uint64 bytes, CallSite site);
    /// The sums that have left their buffers, by result. They are faults only once they are used.
    [[nodiscard]] HashMap<uint64, PointerUse>& strays() { return strays_; }
    /// Ends the whole dispatch with an error that names the invocation.
    [[noreturn]] void abandon(CallSite site, std::string_view reason);

private:
    enum class LaneState { ready, at_wave, at_barrier, done };

    struct Lane {
        Invocation invocation{};
        LaneState state = LaneState::done;
        CallSite site{};
        uint4 wave_operand{};
        void* fiber = nullptr;
    };
    struct Stack;

    void suspend(LaneState state, CallSite site = {});
    void resume(Lane& lane);
    void run_wave(std::span<Lane> wave);
    bool release_barrier();
    [[nodiscard]] Text<64> describe(const Lane& lane) const;
    void note_error(const Lane& lane, CallSite site, std::string_view reason);

    static inline thread_local GroupRunner* running = nullptr;

    const Program& program_;
    Body body_;
    const void* context_;
    const CpuOptions& options_;
    Vector<Lane> lanes_;
    Vector<Stack> stacks_;
    Vector<std::byte> helper_copies_;
    HashMap<uint64, PointerUse> strays_;
    std::size_t next_copy_ = 0;
    Lane* lane_ = nullptr;
    void* scheduler_ = nullptr;
    StaticVector<Lane*, kMaxWaveSize> meeting_;
    WaveOperands wave_{};
    std::optional<Error> error_;
};

/// What watch_pointer is while an invocation runs.
void* check_pointer(const PointerUse& use);

}  // namespace sprawl::shader::detail
