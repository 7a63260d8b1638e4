#include <sprawl/ui/detail/handover.h>

namespace sprawl::ui {
namespace detail {

Handover::Handover(Pacing pacing) {
    if (pacing == Pacing::independent) return;
    slots_[renderers_].signals = published_ = make_shared_in<Signals>(memory::pools::ui);
    published_->taken.complete();
}

void Handover::publish(Snapshot snapshot) {
    const Shared<Signals> before = published_;
    if (before) published_ = make_shared_in<Signals>(memory::pools::ui);
    slots_[movies_] = {make_shared_in<Snapshot>(memory::pools::ui, std::move(snapshot)), published_};
    movies_ = between_.exchange(movies_ | kIsFresh, std::memory_order_acq_rel) & ~kIsFresh;
    // What no one will draw is freed here, on the side that made it.
    slots_[movies_] = {};
    if (before) before->followed.complete();
}

jobs::Counter Handover::taken() const { return published_ ? published_->taken.counter() : jobs::Counter{}; }

void Handover::close() {
    is_closed_.store(true, std::memory_order_release);
    if (published_) published_->followed.complete();
}

Shared<const Snapshot> Handover::take() {
    const bool is_closed = is_closed_.load(std::memory_order_acquire);
    if ((between_.load(std::memory_order_relaxed) & kIsFresh) != 0) {
        renderers_ = between_.exchange(renderers_, std::memory_order_acq_rel) & ~kIsFresh;
        if (const Shared<Signals>& signals = slots_[renderers_].signals) signals->taken.complete();
    } else if (is_closed) {
        slots_[renderers_].snapshot.reset();
    }
    return slots_[renderers_].snapshot;
}

jobs::Counter Handover::followed() const {
    const Shared<Signals>& signals = slots_[renderers_].signals;
    return signals ? signals->followed.counter() : jobs::Counter{};
}

}  // namespace detail

Shared<const Snapshot> Display::next_capture() const { return handover_->take(); }
jobs::Counter Display::ready() const { return handover_->followed(); }

}  // namespace sprawl::ui
