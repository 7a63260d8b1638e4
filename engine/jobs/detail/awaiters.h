#pragma once

#include <sprawl/jobs/detail/micro_thread.h>

#include <tuple>

// An awaiter only writes down what its script wants. The driver acts on that once the script has suspended.

namespace sprawl::jobs::detail {

/// The base of everything that a script can await as it is.
struct Awaiter {
    bool await_ready() const { return false; }
    void await_resume() const {}
};

template <class Promise>
MicroThread& ask(std::coroutine_handle<Promise> script, Request request, const char* description) {
    script.promise().request = request;
    script.promise().thread->next_wait = description;
    return *script.promise().thread;
}

struct NextFrame : Awaiter {
    void await_suspend(std::coroutine_handle<>) const {}
};

struct Delay : Awaiter {
    void await_suspend(auto script) const { ask(script, Request::delay, "a delay").next_delay = seconds; }
    double seconds;
};

struct Move : Awaiter {
    void await_suspend(auto script) { move_script(ask(script, Request::move, ""), std::move(context)); }
    Shared<ScriptContext> context;
};

class CounterAwaiter : Waiter {
public:
    CounterAwaiter(Counter counter, const char* description)
        : counter_{std::move(counter)}, description_{description} {}
    CounterAwaiter(const CounterAwaiter&) = delete;
    /// Still linked if the script is being cancelled.
    ~CounterAwaiter() {
        if (thread_) counter_.state()->remove_waiter(*this);
    }

    bool await_ready() const { return counter_.is_done(); }
    void await_suspend(auto script) {
        thread_ = &ask(script, Request::counter, description_);
        wake = [](Waiter& waiter) { wake_script(*static_cast<CounterAwaiter&>(waiter).thread_); };
        if (!counter_.state()->add_waiter(*this)) wake(*this);
    }
    void await_resume() { thread_ = nullptr; }

private:
    Counter counter_;
    const char* description_;
    MicroThread* thread_ = nullptr;
};

/// A future, a script's handle, a resource token, or anything else that says when it is ready.
template <class T>
concept Pending = requires(const T& pending) {
    { pending.ready() } -> std::convertible_to<Counter>;
};

template <Pending T>
class PendingAwaiter : public CounterAwaiter {
public:
    PendingAwaiter(T pending, const char* description)
        : CounterAwaiter{pending.ready(), description}, pending_{std::move(pending)} {}

    auto await_resume() {
        CounterAwaiter::await_resume();
        if constexpr (requires { pending_.result(); }) return pending_.result();
    }

private:
    T pending_;
};

/// A future that is listed as an event.
template <class T>
struct NextFiring {
    Future<T> future;
};

/// Starts scripts as children, and resumes their parent when none of them is left.
/// `Finish` makes the result from the scripts and from the one that decided, if any did.
template <class Scripts, class Finish>
struct Children : Awaiter {
    void await_suspend(auto script) {
        parent = &ask(script, Request::children, description);
        parent->stop_at = stop_at;
        for_each([&](auto& child) { adopt_script(*parent, child.start()); });
    }

    auto await_resume() {
        std::optional<std::size_t> deciding;
        std::optional<std::unexpected<Error>> failure;
        std::size_t index = 0;
        for_each([&](auto& child) {
            if (child.thread() == parent->deciding_child) {
                deciding = index;
                if (!child.thread()->succeeded) failure = child.thread()->outcome.failure();
            }
            ++index;
        });
        using Finished = decltype(Finish{}(scripts, 0));
        return failure ? Finished{*failure} : Finish{}(scripts, deciding.value_or(0));
    }

    void for_each(auto action) {
        if constexpr (std::ranges::range<Scripts>) {
            std::ranges::for_each(scripts, action);
        } else {
            std::apply([&](auto&... child) { (action(child), ...); }, scripts);
        }
    }

    Scripts scripts;
    StopAt stop_at;
    const char* description;
    MicroThread* parent = nullptr;
};

struct OnlyResult {
    auto operator()(auto& scripts, std::size_t) const {
        return std::move(std::get<0>(scripts).thread()->outcome).result();
    }
};

struct AllValues {
    template <class... Scripts>
    auto operator()(std::tuple<Scripts...>& scripts, std::size_t) const {
        return std::apply(
            [](auto&... child) {
                return Result<std::tuple<typename Scripts::Value...>>{std::in_place,
                                                                      *std::move(child.thread()->outcome.value)...};
            },
            scripts);
    }
};

struct NoValue {
    Result<> operator()(auto&, std::size_t) const { return {}; }
};

struct DecidingIndex {
    Result<std::size_t> operator()(auto&, std::size_t index) const { return index; }
};

}  // namespace sprawl::jobs::detail
