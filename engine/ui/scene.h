#pragma once

#include <sprawl/ui/backend.h>
#include <sprawl/ui/caches.h>
#include <sprawl/ui/snapshot.h>

namespace sprawl::ui {

enum class Recorded : std::uint8_t { on_a_worker, on_the_render_side };

/// Draws snapshots into one target. Keep it from frame to frame: a movie that has not changed since the last scene
/// costs next to nothing.
///
///     SPRAWL_TRY(scene.begin(list));  // On any worker.
///     SPRAWL_TRY(scene.draw(hud.next_capture(), viewport));
///     SPRAWL_TRY(scene.end());
///     SPRAWL_TRY(scene.submit());     // On the render side.
///
/// Threads: one job at a time, beside any number of other scenes.
/// Ownership: the caches outlive it, and the back end lasts until the scene is submitted.
class Scene {
public:
    explicit Scene(const Caches& caches) : caches_{caches} {}

    [[nodiscard]] Result<> begin(Backend& backend, Recorded where = Recorded::on_a_worker);
    /// Null draws nothing. Fails with `over_budget` past Budgets::batch_bytes, and with `bad_input` if the viewport is
    /// too large or masks and faded groups nest more than 24 deep. The scene then goes on without that movie.
    [[nodiscard]] Result<> draw(const Shared<const Snapshot>& snapshot, const Viewport& viewport);
    /// On the render side, it submits too.
    [[nodiscard]] Result<> end();
    /// Runs the scene that has ended, once: further calls do nothing.
    [[nodiscard]] Result<> submit();

private:
    enum class State : std::uint8_t { idle, recording, ended };

    /// What the last scene drew at one place in its order.
    struct Drawn {
        Shared<const void> root;
        Shared<Batch> batch;
    };

    const Caches& caches_;
    Backend* backend_ = nullptr;
    Recorded where_{};
    State state_ = State::idle;
    Vector<Drawn> drawn_{memory::pools::ui};
    std::size_t count_ = 0;
};

}  // namespace sprawl::ui
