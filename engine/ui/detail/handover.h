#pragma once

#include <sprawl/ui/display.h>

namespace sprawl::ui::detail {

/// Passes snapshots from a movie to its render side through three slots, with no lock: each side owns one, and swaps it
/// with the one between them. So however long a side stalls, three snapshots are all that is kept.
class Handover {
public:
    explicit Handover(Pacing pacing);

    // For the movie.
    void publish(Snapshot snapshot);
    [[nodiscard]] jobs::Counter taken() const;
    void close();

    // For the render side.
    [[nodiscard]] Shared<const Snapshot> take();
    [[nodiscard]] jobs::Counter followed() const;

private:
    static constexpr uint kIsFresh = 4;

    struct Signals {
        jobs::Deferral taken{jobs::Priority::critical};
        jobs::Deferral followed{jobs::Priority::critical};
    };
    struct Slot {
        Shared<const Snapshot> snapshot;
        Shared<Signals> signals;  ///< Only in lock-step.
    };

    std::array<Slot, 3> slots_;
    std::atomic<uint> between_ = 1;
    std::atomic<bool> is_closed_ = false;
    uint movies_ = 0;
    Shared<Signals> published_;
    uint renderers_ = 2;
};

}  // namespace sprawl::ui::detail
