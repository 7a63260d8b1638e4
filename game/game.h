// The demo: walk, drive, and deliver a parcel, in any cooked city.
#pragma once

#include <sprawl/app/engine.h>
#include <sprawl/app/free_camera.h>
#include <sprawl/entity/quest.h>
#include <sprawl/game/player.h>
#include <sprawl/game/rails.h>

namespace sprawl::game {

enum class Mode : std::uint8_t {
    tour,  ///< The car drives itself. In a world with no roads, the camera circles.
    player,
    flight,
};

struct Options {
    app::TourOptions tour{};
    scene::Environment environment{};
    bool is_on_rails = false;  ///< The tour has no player, and keeps its speed whatever comes.
};

/// It starts on the tour, and any movement takes over.
///
///     Game& game = engine.systems().add<Game>(engine, options);  // After Engine::start_systems().
///     game.start_delivery();
///     game.steer(window.poll());
///     SPRAWL_TRY(engine.run_frame(game, clock.advance(elapsed), app::Clock::real_time));
///
/// Threads: the main thread, between frames.
class Game final : public frame::WorldSystem, public app::Director, entity::QuestHost {
public:
    Game(app::Engine& engine, const Options& options);
    ~Game() override;
    /// The demo's own quest, if the world has it.
    void start_delivery();
    /// For quests of your own. They are saved with the game, and the HUD shows their objective.
    [[nodiscard]] entity::Quests& quests();

    /// Once before each frame.
    void steer(const app::Input& input);
    /// The tour goes on from another street.
    void teleport();
    /// The player takes over there, in a car whose wheels are at that height.
    void teleport_to(WorldPosition position, float heading);
    /// The tour goes on from the nearest street. With no player, flight takes their place.
    void set_mode(Mode mode);
    void set_sky(float hour, scene::Weather weather);
    void set_aspect_ratio(float aspect_ratio) { options_.tour.aspect_ratio = aspect_ratio; }

    [[nodiscard]] entity::Save save() const;
    /// A failure names the save, and changes nothing.
    [[nodiscard]] Result<> load(const entity::Save& save);

    [[nodiscard]] Mode mode() const { return mode_; }
    [[nodiscard]] const scene::Camera& camera() const { return camera_; }
    [[nodiscard]] const scene::Environment& environment() const { return environment_; }
    /// Whether the surroundings of a teleport are still being loaded.
    [[nodiscard]] bool is_arriving() const { return !arrival_.is_done(); }
    /// Their position, velocity and whether they drive; in a world with no player, the camera's.
    [[nodiscard]] entity::PlayerState player() const override;
    /// Of the player, or of a camera that follows none: as in cast/heading.h.
    [[nodiscard]] float heading() const;
    /// Of the player at that share of the last step, facing +Z; or of such a camera.
    [[nodiscard]] physics::Pose pose(float blend = 1) const;
    /// In metres a second.
    [[nodiscard]] float speed() const { return length(player().velocity); }
    [[nodiscard]] bool can_get_in() const { return mode_ == Mode::player && player_.can_get_in(); }
    /// Of the street that the player is in, or empty. It lasts as long as the world.
    [[nodiscard]] std::string_view street_name() const;
    /// Its text is empty while there is nothing to do.
    [[nodiscard]] const entity::Objective& objective() const { return objective_; }
    /// One line for the player: what to do, which way that is, how fast they go, and in which street.
    [[nodiscard]] Text<240> status() const;
    /// Of the whole simulation.
    [[nodiscard]] std::uint64_t hash() const;

    /// Leaves `distance_scale` and the insets to the caller.
    [[nodiscard]] app::Frame direct(const frame::Pace& pace) override;
    void run(frame::Stage stage, const frame::Time& time, jobs::Builder& chain) override;

private:
    void set_crowd_density(float density) override { world_.life().set_density(density, 1); }
    void set_objective(const entity::Objective& objective) override { objective_ = objective; }

    void change_sky(const app::Input& input);
    void change_mode(const app::Input& input);
    void start_tour();
    void take_over(Mode mode);
    void cut();
    void begin_step();
    [[nodiscard]] bool follows_player() const { return mode_ != Mode::flight && player_.is_present(); }

    app::Engine& engine_;
    app::WorldSystems& world_;
    Options options_;
    entity::Quests* quests_ = nullptr;
    entity::Objective objective_;
    scene::Environment environment_;

    Mode mode_ = Mode::tour;
    app::Tour tour_;
    std::optional<Rails> rails_;
    std::optional<ai::Autopilot> autopilot_;
    Player player_;
    ChaseCamera chase_;
    std::optional<app::FreeCamera> flight_;

    app::Input input_;
    scene::Camera camera_;
    float3 velocity_{};
    bool is_cut_ = true;
    jobs::Counter arrival_;
};

}  // namespace sprawl::game
