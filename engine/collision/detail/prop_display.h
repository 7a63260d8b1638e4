#pragma once

#include <sprawl/collision/detail/props.h>
#include <sprawl/effects/system.h>

namespace sprawl::collision::detail {

/// Makes the scene show what has become of props. Threads: one job at a time.
class PropDisplay {
public:
    PropDisplay(world::Streamer& streamer, const physics::Simulation& simulation);
    PropDisplay(const PropDisplay&) = delete;
    /// Gives the streamer its nodes back.
    ~PropDisplay();

    /// `changes` are in order of name.
    void show(std::span<const Change> changes, scene::Scene& scene, float blend);
    void clear();

private:
    struct Shown {
        world::PlacedName name;
        std::optional<WorldPosition> hidden_light{};
        bool holds_mesh = false;
        std::optional<scene::InstanceId> instance{};
        std::optional<physics::Pose> resting_pose{};
    };

    void draw(Shown& shown, const Change& change, float blend);
    void stop_drawing(Shown& shown);
    void put_back(Shown& shown);

    world::Streamer& streamer_;
    const physics::Simulation& simulation_;
    scene::Scene* scene_ = nullptr;                ///< That holds the instances.
    Vector<Shown> shown_{memory::pools::physics};  ///< In order of name.
};

}  // namespace sprawl::collision::detail
