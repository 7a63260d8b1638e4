#include <sprawl/core/assert.h>
#include <sprawl/memory/pools.h>
#include <sprawl/shader/detail/group_runner.h>

// boost::context::fiber ends a fiber by throwing, and the engine has no exceptions.
#include <boost/context/detail/fcontext.hpp>

#include <algorithm>
#include <cstring>

namespace sprawl::shader::detail {
namespace {

namespace context = boost::context::detail;

auto source_order(CallSite site) { return std::pair{std::string_view{site.file}, site.line}; }

}  // namespace

struct GroupRunner::Stack {
    Stack() {}  // NOLINT: leaves the bytes alone, so that only the pages in use are ever touched.
    alignas(16) std::byte bytes[128 * 1024];
};

GroupRunner::GroupRunner(const Program& program, Body body, const void* context, const CpuOptions& options)
    : program_{program},
      body_{body},
      context_{context},
      options_{options},
      lanes_{memory::pools::scratch},
      stacks_{memory::pools::scratch},
      helper_copies_{memory::pools::scratch},
      strays_{memory::pools::scratch} {
    SPRAWL_CHECK(options.wave_size >= 1 && options.wave_size <= kMaxWaveSize, "a wave has from 1 to 64 lanes");
}

GroupRunner::~GroupRunner() = default;

GroupRunner& GroupRunner::current() {
    SPRAWL_CHECK(running != nullptr, "a shader function was called outside dispatch_on_cpu() and draw_on_cpu()");
    return *running;
}

Result<> GroupRunner::run(std::span<const Invocation> invocations) {
    const auto fiber_main = [](context::transfer_t from) {
        GroupRunner& runner = current();
        runner.scheduler_ = from.fctx;
        runner.body_(runner.context_, uint(runner.lane_ - runner.lanes_.data()));
        runner.suspend(LaneState::done);
    };
    lanes_.resize(invocations.size());
    stacks_.resize(lanes_.size(), boost::container::default_init);
    next_copy_ = 0;
    strays_.clear();
    for (std::size_t index = 0; index < lanes_.size(); ++index) {
        lanes_[index] = {.invocation = invocations[index],
                         .state = LaneState::ready,
                         .fiber = context::make_fcontext(std::end(stacks_[index].bytes), sizeof(Stack), fiber_main)};
    }
    const std::size_t wave_size = invocations[0].wave_size;
    do {
        for (std::size_t first = 0; first < lanes_.size(); first += wave_size)
            run_wave(std::span{lanes_}.subspan(first, std::min(wave_size, lanes_.size() - first)));
    } while (release_barrier());
    if (error_) return std::unexpected{*error_};
    return {};
}

void GroupRunner::suspend(LaneState state, CallSite site) {
    lane_->state = state;
    lane_->site = site;
    scheduler_ = context::jump_fcontext(scheduler_, nullptr).fctx;
}

void GroupRunner::resume(Lane& lane) {
    if (error_) return;
    lane_ = &lane;
    running = this;
    watch_pointer = check_pointer;
    lane.fiber = context::jump_fcontext(lane.fiber, nullptr).fctx;
    watch_pointer = nullptr;
    running = nullptr;
}

const WaveOperands& GroupRunner::meet(uint4 operand, CallSite site) {
    lane_->wave_operand = operand;
    suspend(LaneState::at_wave, site);
    return wave_;
}

std::optional<uint> GroupRunner::place_of(uint wave_lane) const {
    const auto found = std::ranges::find(meeting_, wave_lane, [](const Lane* lane) {
        return lane->invocation.local_index % lane->invocation.wave_size;
    });
    if (found == meeting_.end()) return std::nullopt;
    return uint(found - meeting_.begin());
}

void* GroupRunner::writable(void* object, uint64 bytes, CallSite site) {
    constexpr std::size_t kRoom = 1 << 20;
    if (!lane_->invocation.is_helper) return object;
    helper_copies_.resize(kRoom, boost::container::default_init);
    if (bytes > kRoom - next_copy_) abandon(site, "is a helper, and names more than 1 MiB of writable memory");
    const std::size_t start = std::exchange(next_copy_, next_copy_ + (bytes + 15) / 16 * 16);
    return std::memcpy(&helper_copies_[start], object, bytes);
}

// Until each lane is done or at a barrier.
void GroupRunner::run_wave(std::span<Lane> wave) {
    for (Lane& lane : wave) {
        if (lane.state == LaneState::ready) resume(lane);
    }
    while (!error_) {
        meeting_.clear();
        for (Lane& lane : wave) {
            if (lane.state != LaneState::at_wave) continue;
            if (!meeting_.empty() && source_order(lane.site) < source_order(meeting_[0]->site)) meeting_.clear();
            if (meeting_.empty() || source_order(lane.site) == source_order(meeting_[0]->site))
                meeting_.push_back(&lane);
        }
        if (meeting_.empty()) return;
        wave_.count = uint(meeting_.size());
        std::ranges::transform(meeting_, wave_.values, &Lane::wave_operand);
        for (wave_.own = 0; wave_.own < wave_.count; ++wave_.own) resume(*meeting_[wave_.own]);
    }
}

// Whether there is more to run.
bool GroupRunner::release_barrier() {
    const auto waiting = std::ranges::find(lanes_, LaneState::at_barrier, &Lane::state);
    if (error_ || waiting == lanes_.end()) return false;
    const CallSite site = waiting->site;
    for (Lane& lane : lanes_) {
        if (lane.state != LaneState::at_barrier || source_order(lane.site) != source_order(site)) {
            note_error(*waiting, site, Text<128>{"waits at this barrier, but ", describe(lane), " does not reach it"});
            return false;
        }
        lane.state = LaneState::ready;
    }
    return true;
}

Text<64> GroupRunner::describe(const Lane& lane) const {
    const uint3 id = lane.invocation.thread_id;
    if (program_.stage == Stage::vertex) return Text<64>{"vertex ", id.x, " of instance ", id.y};
    if (program_.stage == Stage::fragment) return Text<64>{"pixel (", id.x, ", ", id.y, ")"};
    return Text<64>{"thread (", id.x, ", ", id.y, ", ", id.z, ")"};
}

void GroupRunner::note_error(const Lane& lane, CallSite site, std::string_view reason) {
    const Text<280> place = site.file != nullptr ? Text<280>{site.file, ":", site.line, ": "} : Text<280>{};
    error_ = fail(ErrorCode::bad_input, place, "in ", program_.name, ", ", describe(lane), " ", reason).error();
}

void GroupRunner::abandon(CallSite site, std::string_view reason) {
    note_error(*lane_, site, reason);
    suspend(LaneState::done);
    std::unreachable();
}

}  // namespace sprawl::shader::detail
