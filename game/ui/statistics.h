#pragma once

#include <sprawl/app/engine.h>

namespace sprawl::game {

/// An overlay of frame times, and of the pools against their budgets. Its own logic reads the pools, outside the frame.
/// Threads: the main thread, between frames.
class Statistics {
public:
    explicit Statistics(const ui::Fonts& fonts);
    [[nodiscard]] const Shared<ui::Movie>& movie() const { return movie_; }

    /// After each frame, with the time since the one before.
    void add_frame(const app::Engine& engine, float milliseconds, bool is_shown);

private:
    Shared<ui::Movie> movie_;
    float4 times_{};
};

}  // namespace sprawl::game
