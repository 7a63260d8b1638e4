#include <sprawl/jobs/detail/counter_state.h>
#include <sprawl/memory/pools.h>

namespace sprawl::jobs {

using detail::CounterState;

bool CounterState::add_waiter(Waiter& waiter) {
    const std::scoped_lock lock{mutex};
    if (done.load(std::memory_order_relaxed)) return false;
    waiters.push_back(waiter);
    return true;
}

void CounterState::remove_waiter(Waiter& waiter) {
    const std::scoped_lock lock{mutex};
    if (!done.load(std::memory_order_relaxed) && waiter.is_linked()) waiters.erase(waiters.iterator_to(waiter));
}

void CounterState::complete() {
    const std::scoped_lock lock{mutex};
    done.store(true, std::memory_order_release);
    waiters.clear_and_dispose([](Waiter* waiter) { waiter->wake(*waiter); });
}

void CounterState::release() {
    if (references.fetch_sub(1, std::memory_order_acq_rel) != 1) return;
    // std::mutex skips this, and ThreadSanitizer would then take the next lock at this address for the same one.
    if (__has_feature(thread_sanitizer)) pthread_mutex_destroy(mutex.native_handle());
    std::destroy_at(this);
    memory::pools::jobs.free(this);
}

Counter::Counter(const Counter& other) : state_{other.state_} {
    if (state_) state_->references.fetch_add(1, std::memory_order_relaxed);
}

Counter::~Counter() {
    if (state_) state_->release();
}

bool Counter::is_done() const { return !state_ || state_->done.load(std::memory_order_acquire); }

Deferral::Deferral(Priority priority)
    : counter_{new (memory::pools::jobs.allocate(sizeof(CounterState), alignof(CounterState))) CounterState{priority}} {
}

Deferral& Deferral::operator=(Deferral&& other) noexcept {
    if (this != &other) complete();
    counter_ = std::move(other.counter_);
    return *this;
}

void Deferral::complete() {
    if (counter_.is_done()) return;
    const Counter kept = counter_;  // Whoever is released may destroy this deferral at once.
    const trace::Zone zone{"deferral"};
    if (kept.state()->link != 0) trace::lead_to(kept.state()->link);
    kept.state()->complete();
}

}  // namespace sprawl::jobs
