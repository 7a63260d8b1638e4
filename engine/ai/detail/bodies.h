#pragma once

#include <sprawl/ai/detail/traffic.h>
#include <sprawl/physics/simulation.h>

namespace sprawl::ai::detail {

/// Gives the nearest cars physical bodies. A body is steered after its car's place on the lane, and one that is knocked
/// too far from it leaves the lanes. Threads: one job at a time. Only making one allocates.
class Bodies {
public:
    Bodies(Traffic& traffic, const Garage& garage, physics::Simulation& physics, memory::Pool& pool);

    /// Before anyone thinks: takes in what the last step did to the bodies, and lists the cars that are off the lanes.
    void observe(Surroundings& around);
    /// After they have: hands bodies to the `most` nearest, a few at a time unless `at_once`.
    void assign(const Surroundings& around, std::uint32_t most, bool at_once);
    /// Adds jobs that set their controls.
    void add_steering(jobs::Builder& chain) const;

    /// Adds a parked car, or destroys the body if there is no room for one.
    void adopt(const cast::Car& look, physics::ProxyId body);
    /// The car with a body whose side is nearest, within `reach`.
    [[nodiscard]] std::optional<std::uint32_t> nearest(WorldPosition position, float reach) const;
    [[nodiscard]] std::uint32_t count() const;

private:
    struct Candidate {
        float distance = 0;
        std::uint32_t agent = 0;
        auto operator<=>(const Candidate&) const = default;
    };

    template <class Visit>
    void for_each(Visit visit, std::size_t begin = 0, std::size_t end = SIZE_MAX) const;
    [[nodiscard]] physics::Writer writer_for(std::uint32_t agent) const;
    void give_body(std::uint32_t agent);
    void take_body(std::uint32_t agent, std::uint32_t step);
    void follow(std::uint32_t agent, const physics::BodyState& body, std::uint32_t step);
    [[nodiscard]] physics::Controls controls_for(std::uint32_t agent, const physics::BodyState& body) const;

    Traffic& traffic_;
    Fleet& fleet_;
    const Garage& garage_;
    physics::Simulation& physics_;
    Vector<Candidate> candidates_;
};

}  // namespace sprawl::ai::detail
