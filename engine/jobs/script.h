#pragma once

#include <sprawl/jobs/detail/awaiters.h>

#include <chrono>

namespace sprawl::jobs {

template <class T>
class ScriptHandle;

/// A micro-thread: a coroutine that runs on the job system, with its frame in the `scripts` pool.
///
///     Script<int> count_rings(Event<>& bell) {
///         int rings = 0;
///         while (co_await first_of(bell, delay(5s)) == 0) ++rings;
///         co_return rings;
///     }
///
/// Calling one runs nothing: a `ScriptGroup` starts it, or another script awaits it, which makes it that script's
/// child. It ends with `co_return` and a `Result<T>` or an `Error`. If it is cancelled, it is destroyed at the
/// `co_await` where it stands, after its children.
///
/// | `co_await` of                                    | gives                                  |
/// |--------------------------------------------------|----------------------------------------|
/// | `next_frame()`, `delay(time)`, `move_to(context)`| nothing                                |
/// | a `Counter`                                      | nothing                                |
/// | a script, `ScriptHandle`, `Future` or `Event`    | its `Result`                           |
/// | anything else with `ready()`, such as a token    | its `result()`, if it has one          |
/// | `all_of(...)`, `first_of(...)`                   | a `Result` of all values; of an index  |
///
/// Threads: one at a time, until it is started. Its context then says where it runs.
template <class T = void>
class [[nodiscard]] Script {
public:
    using Value = detail::Outcome<T>::Value;
    struct promise_type;

    Script(Script&&) noexcept = default;
    Script& operator=(Script other) noexcept {
        std::swap(thread_, other.thread_);
        return *this;
    }
    ~Script() {
        if (thread_ && !thread_->is_started) thread_->frame.destroy();
    }

private:
    friend class ScriptGroup;
    template <class, class>
    friend struct detail::Children;
    friend detail::OnlyResult;
    friend detail::AllValues;

    explicit Script(Shared<detail::MicroThreadOf<T>> thread) : thread_{std::move(thread)} {}

    detail::MicroThreadOf<T>* thread() const { return thread_.get(); }
    const Shared<detail::MicroThreadOf<T>>& start() {
        SPRAWL_CHECK(thread_ && !std::exchange(thread_->is_started, true), "a script can be started only once");
        return thread_;
    }

    Shared<detail::MicroThreadOf<T>> thread_;
};

/// Refers to a script that a group started. Dropping it leaves the script running. Threads: safe from any thread.
template <class T = void>
class ScriptHandle : public Future<T> {
public:
    explicit ScriptHandle(const Shared<detail::MicroThreadOf<T>>& thread)
        : Future<T>{thread->finished.counter(), {thread, &thread->outcome}}, thread_{thread.get()} {}

    /// Destroys the script and its children: here and now, or, if another thread may be running one, soon after its
    /// next `co_await`. None is resumed again. Then it is ready, with `cancelled`. Does nothing to one that has ended.
    void cancel() const { detail::cancel_script(*thread_); }

private:
    detail::MicroThread* thread_;
};

template <class T>
struct Script<T>::promise_type : detail::PromiseBase {
    struct Finish : std::suspend_always {
        void await_suspend(std::coroutine_handle<promise_type> script) const noexcept {
            script.promise().request = detail::Request::finish;
        }
    };

    static void* operator new(std::size_t size) { return memory::pools::scripts.allocate(size); }
    static void operator delete(void* frame) { memory::pools::scripts.free(frame); }

    promise_type() : PromiseBase{nullptr} {}

    Script get_return_object(std::source_location site = std::source_location::current()) {
        auto made = make_shared_in<detail::MicroThreadOf<T>>({memory::pools::scripts, site});
        made->frame = detail::ScriptFrame::from_promise(*this);
        made->site = site;
        thread = made.get();
        return Script{std::move(made)};
    }
    std::suspend_always initial_suspend() const noexcept { return {}; }
    Finish final_suspend() const noexcept { return {}; }
    void unhandled_exception() const { panic("an exception left a script", thread->site); }

    void return_value(Result<T> result) {
        thread->succeeded = result.has_value();
        static_cast<detail::MicroThreadOf<T>*>(thread)->outcome.store(std::move(result));
    }
    void return_value(const std::same_as<Error> auto& error) { return_value(std::unexpected{error}); }

    template <std::derived_from<detail::Awaiter> Awaiter>
    Awaiter await_transform(Awaiter awaiter) const {
        return awaiter;
    }
    detail::CounterAwaiter await_transform(Counter counter) const { return {std::move(counter), "a counter"}; }
    template <detail::Pending Pending>
    detail::PendingAwaiter<Pending> await_transform(Pending pending) const {
        return {std::move(pending), "a resource"};
    }
    template <class U>
    detail::PendingAwaiter<Future<U>> await_transform(Future<U> future) const {
        return {std::move(future), "a future"};
    }
    template <class U>
    detail::PendingAwaiter<Future<U>> await_transform(ScriptHandle<U> handle) const {
        return {std::move(handle), "another script"};
    }
    template <class U>
    detail::PendingAwaiter<Future<U>> await_transform(Event<U>& event) const {
        return await_transform(detail::NextFiring<U>{event.next()});
    }
    template <class U>
    detail::PendingAwaiter<Future<U>> await_transform(detail::NextFiring<U> firing) const {
        return {std::move(firing.future), "an event"};
    }
    template <class U>
    detail::Children<std::tuple<Script<U>>, detail::OnlyResult> await_transform(Script<U> child) const {
        return {{}, {std::move(child)}, detail::StopAt::first_failure, "its child"};
    }
};

/// Goes on at the next `ScriptClock::advance`.
[[nodiscard]] inline detail::NextFrame next_frame() { return {}; }

/// Goes on at the first `ScriptClock::advance` that brings that much game time.
[[nodiscard]] inline detail::Delay delay(std::chrono::duration<double> game_time) { return {{}, game_time.count()}; }

/// Goes on in another context, and stays there. Children start in the context of their parent.
[[nodiscard]] inline detail::Move move_to(Shared<ScriptContext> context) { return {{}, std::move(context)}; }

namespace detail {

template <class Awaitable>
using Awaited =
    decltype(std::declval<Script<>::promise_type>().await_transform(std::declval<Awaitable>()).await_resume());

template <class T>
struct ValueIn : std::type_identity<T> {};
template <class T>
struct ValueIn<Result<T>> : std::type_identity<T> {};

template <class Awaitable>
Script<typename ValueIn<Awaited<Awaitable>>::type> branch(Awaitable awaitable) {
    if constexpr (std::is_void_v<Awaited<Awaitable>>) {
        co_await std::forward<Awaitable>(awaitable);
        co_return {};
    } else {
        co_return co_await std::forward<Awaitable>(awaitable);
    }
}

template <class Awaitable>
auto as_script(Awaitable awaitable) {
    return branch(std::move(awaitable));
}
template <class T>
Script<T> as_script(Script<T> script) {
    return script;
}
template <class T>
Script<T> as_script(Event<T>& event) {
    return branch(NextFiring<T>{event.next()});
}

template <class Finish, class... Scripts>
Children<std::tuple<Scripts...>, Finish> await_several(StopAt stop_at, const char* description, Scripts... scripts) {
    return {{}, {std::move(scripts)...}, stop_at, description};
}

}  // namespace detail

/// Awaits all, side by side, and gives a tuple of their values (`std::monostate` for those that have none).
/// The first failure cancels the rest and becomes the result.
template <class... Awaitables>
[[nodiscard]] auto all_of(Awaitables&&... awaitables) {
    return detail::await_several<detail::AllValues>(detail::StopAt::first_failure, "all of its children",
                                                    detail::as_script(std::forward<Awaitables>(awaitables))...);
}

/// The same for any number of scripts that give no value.
[[nodiscard]] inline detail::Children<Vector<Script<>>, detail::NoValue> all_of(Vector<Script<>> scripts) {
    return {{}, std::move(scripts), detail::StopAt::first_failure, "all of its children"};
}

/// Gives the index of the first to end, or its error. The rest are cancelled, and gone before the script goes on.
/// Of several that are ready from the start, the lowest index wins.
template <class... Awaitables>
    requires(sizeof...(Awaitables) > 0)
[[nodiscard]] auto first_of(Awaitables&&... awaitables) {
    return detail::await_several<detail::DecidingIndex>(detail::StopAt::first_end, "the first of its children",
                                                        detail::as_script(std::forward<Awaitables>(awaitables))...);
}

}  // namespace sprawl::jobs

/// Gives the value of a `Result`, or ends the calling script with its error: `SPRAWL_CO_TRY(co_await load())`.
#define SPRAWL_CO_TRY(...)                                 \
    ({                                                     \
        auto sprawl_tried = (__VA_ARGS__);                 \
        if (!sprawl_tried) co_return sprawl_tried.error(); \
        *std::move(sprawl_tried);                          \
    })
