#pragma once

#include <sprawl/game/game.h>
#include <sprawl/remote/server.h>

namespace sprawl::remote {

namespace detail {
struct SessionState;
}

/// What a session controls.
struct Stage {
    app::Engine* engine = nullptr;     ///< With its systems started. It needs no renderer.
    std::string world_path;            ///< Of the file that the engine has open.
    game::Game* game = nullptr;        ///< With none there is no player, and the view stays where it is put.
    scene::Environment environment{};  ///< Where there is no game.
    /// The renderer's, which `quality.set` and `camera.set` change.
    render::Settings* settings = nullptr;
    bool has_window = false;  ///< Then every frame is drawn, and the window sets the view's size.
    scene::Lens lens{};       ///< Of the cameras that clients place.
};

/// The engine's methods and topics, as docs/remote.md lists them.
///
///     Session session{methods};
///     const auto server = SPRAWL_TRY(Server::start(methods));
///     SPRAWL_TRY(session.attach(*server, {&engine, path, &game, {}, &settings}));
///     SPRAWL_TRY(session.run_until([&] { return is_interrupted; }));
///
/// Threads: the main thread, between frames. Ownership: it outlives the server. The stage lasts until detach().
class Session {
public:
    explicit Session(Methods& methods);
    ~Session();

    /// Cameras and the clock stay as they were on the stage before. Fails if the world's file cannot be read.
    [[nodiscard]] Result<> attach(Server& server, const Stage& stage);
    /// Captures that are waiting go on after the next attach(), and other waiting calls fail.
    void detach();
    /// One frame in which no time passes, once all that the cameras need is loaded.
    [[nodiscard]] Result<> settle();
    /// As `clock.set` does.
    void set_lock_step(bool is_lock_step);
    /// As the game or `environment.set` has left it.
    [[nodiscard]] const scene::Environment& environment() const;

    /// Runs frames at 60 a second, or as `clock.step` asks, until `is_done` says so. That is called between any two
    /// frames and many times a second, and may detach and attach. Fails only if the device has.
    [[nodiscard]] Result<> run_until(const std::function<bool()>& is_done);

    // For a host with a loop of its own: call these two in each frame.

    /// The fixed point at which calls take effect. Gives `input`, with what `vehicle.drive` holds in its place.
    [[nodiscard]] app::Input serve(const app::Input& input);
    /// In place of Engine::run_frame(). In lock-step, `pace` is set aside.
    [[nodiscard]] Result<> run_frame(app::Director* director, const frame::Pace& pace);

private:
    std::unique_ptr<detail::SessionState> state_;
};

}  // namespace sprawl::remote
