#pragma once

#include <sprawl/effects/detail/decals.h>
#include <sprawl/effects/detail/particles.h>
#include <sprawl/world/streamer.h>

namespace sprawl::effects::detail {

/// The system behind `particles` nodes if `Owner` is Particles, or `decal` nodes if it is Decals. The first node that
/// is invalid or finds no room gets a warning. Ownership: the streamer and the owner outlive it.
template <class Owner>
class Nodes final : public world::NodeType {
public:
    Nodes(world::Streamer& streamer, Owner& owner);
    Nodes(const Nodes&) = delete;
    ~Nodes() override;

private:
    class Instance;

    [[nodiscard]] Unique<world::NodeInstance> create(world::NodeView node) override;

    world::Streamer& streamer_;
    Owner& owner_;
    bool has_warned_ = false;
};

}  // namespace sprawl::effects::detail
