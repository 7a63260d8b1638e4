#pragma once

#include <sprawl/ai/autopilot.h>
#include <sprawl/app/input.h>
#include <sprawl/app/world_systems.h>
#include <sprawl/game/chase_camera.h>

namespace sprawl::game {

/// All that is saved of the player.
struct PlayerRecord {
    bool is_present = false;
    WorldPosition position{};
    float heading = 0;
    bool is_driving = false;
    bool has_car = false;  ///< The one that is being driven, or else the last one.
    WorldPosition car_position{};
    Quat car_rotation{};
    std::uint32_t car_model = 0;
    std::uint32_t car_paint = 0;
};

void describe(reflection::Description<PlayerRecord>& type);

/// Someone who walks, and drives any car. They are nowhere until they are placed.
/// Threads: one job at a time, between frames or where a function names a stage. Ownership: the systems outlive it.
class Player final : public cast::Source {
public:
    explicit Player(app::WorldSystems& world);
    Player(const Player&) = delete;
    ~Player() override;

    void stand_at(WorldPosition position, float heading);
    /// From the air: on whatever is just below, or else on the nearest pavement.
    void land(WorldPosition position, float heading);
    /// In the same car, or in a new one if on foot.
    void drive_from(const physics::Pose& pose);
    /// Back on the nearest street, the right way up and in a car.
    void recover();

    /// Forward is `view_heading` on foot.
    void steer(const app::Input& input, float view_heading);
    /// In Stage::input, in place of steer(). Only while driving, as is the next.
    void be_driven_by(ai::Autopilot& autopilot);
    void be_placed_by(ai::Autopilot& autopilot);
    /// In Stage::after_physics. Returns whether they had left the world, and were put back.
    bool end_step(float lowest_y);

    [[nodiscard]] bool is_present() const { return car_ || walker_ != physics::ProxyId::none; }
    [[nodiscard]] bool is_driving() const { return car_.has_value(); }
    [[nodiscard]] bool can_get_in() const;
    /// At that share of the last step. Only while present.
    [[nodiscard]] Quarry quarry(float blend = 1) const;
    [[nodiscard]] physics::Pose pose(float blend) const;

    [[nodiscard]] PlayerRecord record() const;
    void restore(const PlayerRecord& record);

private:
    std::span<const cast::Person> people(const cast::Request& request) override;
    std::span<const cast::Car> cars(const cast::Request& request) override;

    [[nodiscard]] const cast::CarShape& shape_of(const cast::Car& car) const;
    [[nodiscard]] std::optional<ai::TakenCar> make_car(const physics::Pose& pose, std::uint32_t model,
                                                       std::uint32_t paint);
    void sit_in(const ai::TakenCar& car);
    void get_out();
    void vanish();

    app::WorldSystems& world_;
    physics::Writer writer_;
    physics::ProxyId walker_ = physics::ProxyId::none;
    std::optional<ai::TakenCar> car_;
    std::optional<ai::TakenCar> parked_;  ///< The traffic looks after it, and may have removed it.
    bool must_park_ = false;              ///< It was loaded, and is handed over once the streets have been refilled.
    bool wants_out_ = false;

    float3 walk_{};
    float heading_ = 0;
    float last_turn_ = 0;
    float rolled_ = 0;
    WorldPosition last_footing_{};
    cast::Person shown_person_;
    cast::Car shown_car_;
};

}  // namespace sprawl::game
