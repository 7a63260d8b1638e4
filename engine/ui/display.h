#pragma once

#include <sprawl/jobs/counter.h>
#include <sprawl/ui/snapshot.h>

namespace sprawl::ui {

namespace detail {
class Handover;
}

/// How the two sides of a movie keep time with each other. Neither ever blocks the other.
enum class Pacing : std::uint8_t {
    independent,  ///< Each at its own rate: a snapshot may be drawn twice, or never.
    lock_step,    ///< Frame N is drawn while N + 1 advances, one for one. Each side waits for its ready().
};

/// The render side's handle on a movie. It may outlive the movie.
/// Threads: all copies belong to the render side, and one thread at a time calls them, whatever the movie is doing.
class Display {
public:
    explicit Display(Shared<detail::Handover> handover) : handover_{std::move(handover)} {}

    /// The newest whole snapshot, which may be the last one again. Null before the first capture, and once the movie is
    /// destroyed and its last has been taken. A snapshot lasts for as long as it is held.
    [[nodiscard]] Shared<const Snapshot> next_capture() const;
    /// In lock-step, done once next_capture() has something new to give. Otherwise done.
    [[nodiscard]] jobs::Counter ready() const;

private:
    Shared<detail::Handover> handover_;
};

}  // namespace sprawl::ui
