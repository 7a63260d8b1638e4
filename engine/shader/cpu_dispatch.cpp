#include <sprawl/core/assert.h>
#include <sprawl/memory/containers.h>
#include <sprawl/memory/pools.h>
#include <sprawl/shader/cpu_dispatch.h>
#include <sprawl/shader/detail/cpu_calls.h>
#include <sprawl/shader/detail/running_dispatch.h>
#include <sprawl/shader/rays.h>

// boost::context::fiber ends a fiber by throwing, and the engine has no exceptions.
#include <boost/context/detail/fcontext.hpp>

#include <algorithm>
#include <optional>

namespace sprawl::shader::detail {
namespace {

namespace context = boost::context::detail;

enum class LaneState { ready, at_wave, at_barrier, done };

struct Lane {
    Invocation invocation{};
    LaneState state = LaneState::done;
    CallSite site{};
    uint4 wave_operand{};
    context::fcontext_t fiber = nullptr;
};

struct Stack {
    Stack() {}  // NOLINT: leaves the bytes alone, so that only the pages in use are ever touched.
    alignas(16) std::byte bytes[128 * 1024];
};

auto source_order(CallSite site) { return std::pair{std::string_view{site.file}, site.line}; }

Text<64> describe(const Lane& lane) {
    const uint3 id = lane.invocation.thread_id;
    return Text<64>{"thread (", id.x, ", ", id.y, ", ", id.z, ")"};
}

/// One group at a time, as a fiber for each invocation. A fiber runs until it needs the others.
class GroupRunner {
public:
    GroupRunner(const Program& program, void (*entry)(const void*), const void* args, const CpuOptions& options)
        : program_{program}, entry_{entry}, args_{args}, options_{options} {
        SPRAWL_CHECK(options.wave_size >= 1 && options.wave_size <= kMaxWaveSize, "a wave has from 1 to 64 lanes");
        lanes_.resize(program.group_size.x * program.group_size.y * program.group_size.z);
        stacks_.resize(lanes_.size(), boost::container::default_init);
    }

    static GroupRunner& current() {
        SPRAWL_CHECK(running != nullptr, "a shader function was called outside dispatch_on_cpu()");
        return *running;
    }

    Result<> run(uint3 group_id, uint3 group_count) {
        start(group_id, group_count);
        do {
            for (std::size_t first = 0; first < lanes_.size(); first += options_.wave_size) {
                run_wave(
                    std::span{lanes_}.subspan(first, std::min<std::size_t>(options_.wave_size, lanes_.size() - first)));
            }
        } while (release_barrier());
        if (error_) return std::unexpected{*error_};
        return {};
    }

    void suspend(LaneState state, CallSite site = {}) {
        lane_->state = state;
        lane_->site = site;
        scheduler_ = context::jump_fcontext(scheduler_, nullptr).fctx;
    }

    const WaveOperands& meet(uint4 operand, CallSite site) {
        lane_->wave_operand = operand;
        suspend(LaneState::at_wave, site);
        return wave_;
    }

    [[noreturn]] void abandon(std::string_view reason) {
        error_ = fail(ErrorCode::bad_input, program_.name, ": ", describe(*lane_), " ", reason).error();
        suspend(LaneState::done);
        std::unreachable();
    }

    [[nodiscard]] const Invocation& invocation() const { return lane_->invocation; }
    [[nodiscard]] std::span<const CpuImage> images() const { return options_.images; }

private:
    static inline thread_local GroupRunner* running = nullptr;

    static void fiber_main(context::transfer_t from) {
        GroupRunner& runner = current();
        runner.scheduler_ = from.fctx;
        runner.entry_(runner.args_);
        runner.suspend(LaneState::done);
    }

    void start(uint3 group_id, uint3 group_count) {
        const uint3 size = program_.group_size;
        for (uint index = 0; index < lanes_.size(); ++index) {
            const uint3 local_id{index % size.x, index / size.x % size.y, index / size.x / size.y};
            lanes_[index] = {
                .invocation = {group_id * size + local_id, group_id, local_id, group_count, index, options_.wave_size},
                .state = LaneState::ready,
                .fiber = context::make_fcontext(std::end(stacks_[index].bytes), sizeof(Stack), fiber_main)};
        }
    }

    void resume(Lane& lane) {
        if (error_) return;
        lane_ = &lane;
        running = this;
        lane.fiber = context::jump_fcontext(lane.fiber, nullptr).fctx;
        running = nullptr;
    }

    /// Until each lane is done or at a barrier.
    void run_wave(std::span<Lane> wave) {
        for (Lane& lane : wave) {
            if (lane.state == LaneState::ready) resume(lane);
        }
        while (!error_) {
            StaticVector<Lane*, kMaxWaveSize> meeting;
            for (Lane& lane : wave) {
                if (lane.state != LaneState::at_wave) continue;
                if (!meeting.empty() && source_order(lane.site) < source_order(meeting[0]->site)) meeting.clear();
                if (meeting.empty() || source_order(lane.site) == source_order(meeting[0]->site))
                    meeting.push_back(&lane);
            }
            if (meeting.empty()) return;
            wave_.count = uint(meeting.size());
            std::ranges::transform(meeting, wave_.values, &Lane::wave_operand);
            for (wave_.own = 0; wave_.own < wave_.count; ++wave_.own) resume(*meeting[wave_.own]);
        }
    }

    /// Whether there is more to run.
    bool release_barrier() {
        const auto waiting = std::ranges::find(lanes_, LaneState::at_barrier, &Lane::state);
        if (error_ || waiting == lanes_.end()) return false;
        const CallSite site = waiting->site;
        for (Lane& lane : lanes_) {
            if (lane.state != LaneState::at_barrier || source_order(lane.site) != source_order(site)) {
                error_ = fail(ErrorCode::bad_input, site.file, ":", site.line, ": in ", program_.name, ", ",
                              describe(*waiting), " waits at this barrier, but ", describe(lane), " does not reach it")
                             .error();
                return false;
            }
            lane.state = LaneState::ready;
        }
        return true;
    }

    const Program& program_;
    void (*entry_)(const void*);
    const void* args_;
    const CpuOptions& options_;
    Vector<Lane> lanes_{memory::pools::scratch};
    Vector<Stack> stacks_{memory::pools::scratch};
    Lane* lane_ = nullptr;
    context::fcontext_t scheduler_ = nullptr;
    WaveOperands wave_{};
    std::optional<Error> error_;
};

}  // namespace

Result<> run_on_cpu(const Program& program, void (*entry)(const void*), const void* args, uint3 groups,
                    const CpuOptions& options) {
    GroupRunner runner{program, entry, args, options};
    for (uint z = 0; z < groups.z; ++z) {
        for (uint y = 0; y < groups.y; ++y) {
            for (uint x = 0; x < groups.x; ++x) SPRAWL_TRY(runner.run({x, y, z}, groups));
        }
    }
    return {};
}

const Invocation& current_invocation() { return GroupRunner::current().invocation(); }
void wait_for_group(CallSite site) { GroupRunner::current().suspend(LaneState::at_barrier, site); }
const WaveOperands& meet_wave(uint4 operand, CallSite site) { return GroupRunner::current().meet(operand, site); }
void refuse_rays() { abandon_dispatch("rays cannot be traced on the CPU"); }

std::span<const CpuImage> current_images() { return GroupRunner::current().images(); }
void abandon_dispatch(std::string_view reason) { GroupRunner::current().abandon(reason); }

}  // namespace sprawl::shader::detail
