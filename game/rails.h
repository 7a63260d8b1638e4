#pragma once

#include <sprawl/app/tour.h>
#include <sprawl/app/world_systems.h>

namespace sprawl::game {

/// An unseen car that keeps to a tour's route at exactly its speed, and pushes aside whatever it meets. Unlike a car
/// under physics it never slows, so every benchmark covers the same ground. Threads: one job at a time.
class Rails {
public:
    /// The tour follows roads. Both outlive this.
    Rails(physics::Simulation& physics, const app::Tour& tour);

    /// In Stage::input, after the tour has advanced. Gives where it is.
    [[nodiscard]] ai::Focus catch_up();

private:
    [[nodiscard]] physics::Pose pose() const;

    physics::Writer writer_;
    const app::Tour& tour_;
    physics::ProxyId body_;
    WorldPosition last_;
};

}  // namespace sprawl::game
