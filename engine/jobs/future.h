#pragma once

#include <sprawl/core/assert.h>
#include <sprawl/jobs/counter.h>
#include <sprawl/memory/containers.h>
#include <sprawl/memory/pools.h>

#include <atomic>
#include <mutex>
#include <optional>
#include <variant>

// Results that arrive later. Scripts await them; jobs wait for `ready()`.

namespace sprawl::jobs {

namespace detail {

/// With neither a value nor an error, the work was cancelled.
template <class T>
struct Outcome {
    using Value = std::conditional_t<std::is_void_v<T>, std::monostate, T>;

    void store(Result<T>&& result) {
        if (!result) {
            error = make_unique_in<Error>(memory::pools::scripts, result.error());
        } else if constexpr (std::is_void_v<T>) {
            value.emplace();
        } else {
            value.emplace(*std::move(result));
        }
    }

    [[nodiscard]] std::unexpected<Error> failure() const {
        return error ? std::unexpected{*error} : fail(ErrorCode::cancelled, "cancelled");
    }

    template <class Self>
    [[nodiscard]] Result<T> result(this Self&& self) {
        if (!self.value) return self.failure();
        if constexpr (std::is_void_v<T>) {
            return {};
        } else {
            return *std::forward<Self>(self).value;
        }
    }

    std::optional<Value> value;
    Unique<Error> error;  ///< Kept apart, as it is large and rare.
};

}  // namespace detail

/// The reading end of a result. Copies share it, and keep it alive. Threads: safe from any thread.
template <class T = void>
class Future {
public:
    Future(Counter ready, Shared<const detail::Outcome<T>> outcome)
        : ready_{std::move(ready)}, outcome_{std::move(outcome)} {}

    [[nodiscard]] const Counter& ready() const { return ready_; }
    /// A copy of the value or the error; `cancelled` if the other end was destroyed first. Only once it is ready.
    [[nodiscard]] Result<T> result() const {
        SPRAWL_CHECK(ready_.is_done(), "a future was read before it was ready");
        return outcome_->result();
    }

private:
    Counter ready_;
    Shared<const detail::Outcome<T>> outcome_;
};

/// The writing end of a result, for code outside scripts. If it is destroyed unset, its waiters get `cancelled`.
/// Threads: `future` and `set` are safe from any thread.
template <class T = void>
class CompletionSource {
public:
    [[nodiscard]] Future<T> future() const { return {deferral_.counter(), state_}; }

    /// The first call wins. Later ones return false.
    bool set(Result<T> result = {}) {
        if (state_->is_set.test_and_set()) return false;
        state_->store(std::move(result));
        deferral_.complete();
        return true;
    }

private:
    struct State : detail::Outcome<T> {
        std::atomic_flag is_set;
    };

    Shared<State> state_ = make_shared_in<State>(memory::pools::scripts);
    Deferral deferral_;
};

/// Something that happens again and again. Each `fire` wakes those who were waiting at the time, and is then forgotten.
/// If it is destroyed, its waiters get `cancelled`. Threads: `next` and `fire` are safe from any thread.
template <class T = void>
class Event {
public:
    /// `co_await event` is short for `co_await event.next()`.
    [[nodiscard]] Future<T> next() {
        const std::scoped_lock lock{mutex_};
        return (next_ ? *next_ : next_.emplace()).future();
    }

    void fire(Result<T> result = {}) {
        std::unique_lock lock{mutex_};
        std::optional<CompletionSource<T>> fired = std::exchange(next_, std::nullopt);
        lock.unlock();
        if (fired) fired->set(std::move(result));
    }

private:
    std::mutex mutex_;
    std::optional<CompletionSource<T>> next_;
};

}  // namespace sprawl::jobs
