#include <sprawl/graph/detail/command.h>

#include <algorithm>
#include <tuple>

namespace sprawl::graph::detail {

void Command::record(gpu::CommandList& list) const {
    switch (kind) {
        case Kind::fill:
            return list.fill(buffer, numbers.x);
        case Kind::update:
            return list.update(buffer, bytes);
        case Kind::dispatch:
            return list.dispatch(pipeline, bytes, numbers);
        case Kind::dispatch_indirect:
            return list.dispatch_indirect(pipeline, bytes, buffer);
    }
}

void HeldCommands::clear() {
    held_.clear();
    order_.clear();
    bytes_.clear();
}

void HeldCommands::add(uint pass, const Command& command) {
    order_.push_back(std::uint32_t(held_.size()));
    held_.push_back({pass, bytes_.size(), command});
    bytes_.insert(bytes_.end(), command.bytes.begin(), command.bytes.end());
}

void HeldCommands::sort() {
    // Like commands go together: a GPU may drain when it turns from transfers to dispatches.
    std::ranges::sort(order_, {}, [&](std::uint32_t index) {
        return std::tuple{held_[index].pass, held_[index].command.kind, index};
    });
}

void HeldCommands::record(uint pass, gpu::CommandList& list) const {
    const auto pass_of = [&](std::uint32_t index) { return held_[index].pass; };
    for (const std::uint32_t index : std::ranges::equal_range(order_, pass, {}, pass_of)) {
        Command command = held_[index].command;
        command.bytes = {bytes_.data() + held_[index].first_byte, command.bytes.size()};
        command.record(list);
    }
}

}  // namespace sprawl::graph::detail
