#include <sprawl/math/packing.h>
#include <sprawl/shader/detail/group_runner.h>
#include <sprawl/shader/rays.h>

namespace sprawl::shader::detail {
namespace {

/// No program owns the first pages, so an address there came from a null Ptr.
constexpr uint64 kFirstAddress = 1 << 16;

std::optional<Text<128>> fault_of(const PointerUse& use, std::span<const std::span<const std::byte>> buffers) {
    if (use.base < kFirstAddress) return Text<128>{"uses a null Ptr"};
    if (buffers.empty()) return std::nullopt;
    const auto owner = std::ranges::find_if(buffers, [&](std::span<const std::byte> buffer) {
        return use.base - reinterpret_cast<uint64>(buffer.data()) < buffer.size();
    });
    if (owner == buffers.end()) return Text<128>{"uses a Ptr that points into no buffer"};
    const uint64 offset = use.address - reinterpret_cast<uint64>(owner->data());
    if (offset < owner->size() && use.bytes <= owner->size() - offset) return std::nullopt;
    return Text<128>{"uses ", use.bytes, " bytes at byte ", int64(offset), " of a buffer of ", owner->size()};
}

}  // namespace

const Invocation& current_invocation() { return GroupRunner::current().invocation(); }
void wait_for_group(CallSite site) { GroupRunner::current().wait_for_group(site); }
const WaveOperands& meet_wave(uint4 operand, CallSite site) { return GroupRunner::current().meet(operand, site); }
void become_helper() { GroupRunner::current().invocation().is_helper = true; }
void refuse_rays() { GroupRunner::current().abandon({}, "traces rays, which the CPU cannot"); }

uint4 read_lane(uint4 operand, uint lane, CallSite site) {
    GroupRunner& runner = GroupRunner::current();
    const WaveOperands& wave = runner.meet(operand, site);
    const std::optional<uint> place = runner.place_of(lane);
    if (!place) runner.abandon(site, Text<64>{"reads lane ", lane, ", which does not reach this call"});
    return wave.values[*place];
}

Derivatives meet_quad(float4 value, CallSite site) {
    GroupRunner& runner = GroupRunner::current();
    const WaveOperands& quad = runner.meet(asuint(value), site);
    if (quad.count != 4) runner.abandon(site, "needs a derivative, but part of its quad does not reach this call");
    return {asfloat(quad.values[quad.own | 1]) - asfloat(quad.values[quad.own & 2]),
            asfloat(quad.values[quad.own | 2]) - asfloat(quad.values[quad.own & 1])};
}

void* watch_element(const void* first, uint count, uint index, uint64 bytes, bool may_write, CallSite site) {
    GroupRunner& runner = GroupRunner::current();
    if (index >= count) runner.abandon(site, Text<96>{"uses element ", index, " of a buffer of ", count});
    void* element = static_cast<std::byte*>(const_cast<void*>(first)) + index * bytes;
    return may_write ? runner.writable(element, bytes, site) : element;
}

void* check_pointer(const PointerUse& use) {
    GroupRunner& runner = GroupRunner::current();
    void* object = reinterpret_cast<void*>(use.address);
    const std::optional<Text<128>> fault = fault_of(use, runner.options().buffers);
    if (!fault) return use.kind == PointerUse::Kind::write ? runner.writable(object, use.bytes, use.site) : object;
    if (use.kind == PointerUse::Kind::sum) {
        runner.strays().insert_or_assign(use.address, use);
        return object;
    }
    const auto sum = runner.strays().find(use.address);
    if (use.site.file != nullptr || sum == runner.strays().end()) runner.abandon(use.site, *fault);
    runner.abandon(sum->second.site, *fault_of(sum->second, runner.options().buffers));
}

}  // namespace sprawl::shader::detail
