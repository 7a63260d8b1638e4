#include <sprawl/world/detail/transfers.h>

#include <algorithm>
#include <functional>

namespace sprawl::world::detail {
namespace {

/// A sector is waiting for each mesh, while nothing waits for a texture.
resource::Priority priority_of(format::PartKind kind) {
    if (kind == format::PartKind::mesh) return resource::Priority::high;
    return kind == format::PartKind::sector ? resource::Priority::normal : resource::Priority::low;
}

}  // namespace

Transfers::Transfers(World& world)
    : world_{world},
      parts_{world.loader().table().parts},
      stages_(parts_.size(), Stage::idle, memory::pools::streaming) {
    waiting_.reserve(parts_.size());
}

std::uint32_t Transfers::index_of(format::PartName name) const {
    return static_cast<std::uint32_t>(world_.loader().table().find(name) - parts_.data());
}

void Transfers::want(format::PartName name, double deadline) {
    const std::uint32_t part = index_of(name);
    if (std::exchange(stages_[part], Stage::waiting) == Stage::cancelled) return;
    waiting_.push_back({deadline, part});
    std::ranges::push_heap(waiting_, std::greater{});
}

void Transfers::cancel(format::PartName name) {
    Stage& stage = stages_[index_of(name)];
    if (stage == Stage::waiting) stage = Stage::cancelled;
    if (stage == Stage::loading) {
        stage = Stage::idle;
        loads_.erase(std::ranges::find(loads_, name, &Load::name));
    }
}

bool Transfers::start(std::size_t room, bool at_least_one) {
    const std::size_t loads_before = loads_.size();
    std::size_t used = taken_bytes_;
    for (const Load& load : loads_) used += load.bytes;

    while (!waiting_.empty()) {
        const format::Part& part = parts_[waiting_.front().part];
        Stage& stage = stages_[waiting_.front().part];
        if (stage == Stage::waiting) {
            const std::size_t bytes = loading_bytes(part, world_.manifest());
            if (loads_.size() == kMaxLoads || (used + bytes > room && !(at_least_one && used == 0))) break;
            const PayloadDecoder decoder{world_.manifest_token()};
            loads_.push_back(
                {part.name, world_.loader().request(part.name, decoder, priority_of(part.name.kind)), bytes});
            used += bytes;
        }
        stage = stage == Stage::waiting ? Stage::loading : Stage::idle;
        std::ranges::pop_heap(waiting_, std::greater{});
        waiting_.pop_back();
    }
    return loads_.size() > loads_before;
}

std::optional<Transfers::Load> Transfers::take_finished() {
    const auto finished = std::ranges::find_if(
        loads_, [](const Load& load) { return load.token.state() != resource::LoadState::loading; });
    if (finished == loads_.end()) return std::nullopt;
    Load load = std::move(*finished);
    loads_.erase(finished);
    stages_[index_of(load.name)] = Stage::idle;
    taken_bytes_ += load.bytes;
    return load;
}

}  // namespace sprawl::world::detail
