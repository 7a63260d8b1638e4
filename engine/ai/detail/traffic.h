#pragma once

#include <sprawl/ai/detail/census.h>
#include <sprawl/ai/detail/garage.h>
#include <sprawl/ai/detail/shortlist.h>
#include <sprawl/ai/detail/vehicle.h>

namespace sprawl::ai::detail {

/// All the cars. They think in parallel, each changing only itself; their claims are then settled in order.
/// Threads: one job at a time. Only making one allocates.
class Traffic {
public:
    Traffic(Streets& streets, const Garage& garage, physics::Simulation* physics, std::uint32_t most,
            memory::Pool& pool);

    void clear();
    void refill(std::uint32_t target, std::uint64_t seed);

    /// A step is these three in turn.
    void begin_step();
    void add_thinking(jobs::Builder& chain);
    void settle(std::uint32_t target);

    /// Leaves a car where it is, for others to stop for.
    void take_off_lanes(std::uint32_t agent, const physics::Pose& pose);
    /// A car with no driver, on no lane. Nothing if there is no room for it.
    [[nodiscard]] std::optional<std::uint32_t> add_parked(const cast::Car& look);
    /// Destroys its body, if it has one.
    void remove(std::uint32_t agent);

    /// With no regard to its body, `blend` of the way through this step.
    [[nodiscard]] physics::Pose pose_of(std::uint32_t agent, float blend) const;
    [[nodiscard]] cast::Car look_of(std::uint32_t agent, float blend) const;
    [[nodiscard]] std::span<const cast::Car> show(const cast::Request& request);
    [[nodiscard]] std::uint32_t size() const { return census_.total(); }
    [[nodiscard]] std::uint64_t hash() const;

    [[nodiscard]] Fleet& fleet() { return fleet_; }
    [[nodiscard]] const Fleet& fleet() const { return fleet_; }

private:
    Vehicle& start(std::uint32_t agent, std::uint32_t model, WorldPosition position);
    [[nodiscard]] std::optional<float> speed_to_join(std::uint32_t lane, float station, float car_length,
                                                     float speed) const;
    void try_add(const Piece& piece, bool may_be_seen);
    void move_on(std::uint32_t agent, float seconds);
    void enter(std::uint32_t agent, std::uint32_t lane);
    [[nodiscard]] std::optional<LaneChange> plan_change(const Vehicle& car) const;
    void try_change(std::uint32_t agent);
    void end_change(Vehicle& car);
    void settle_claim(Vehicle& car, float seconds);
    void give_up_claim(Vehicle& car);
    void unbook(std::uint32_t lane, const Vehicle& car);
    void leave_lanes(std::uint32_t agent);
    [[nodiscard]] bool should_go(const Vehicle& car, std::uint32_t target) const;

    Streets& streets_;
    const Garage& garage_;
    physics::Simulation* physics_;
    Fleet fleet_;
    Census census_;
    Shortlist<cast::Car> shortlist_;
    Dice dice_;
    std::uint32_t last_id_ = 0;
};

}  // namespace sprawl::ai::detail
