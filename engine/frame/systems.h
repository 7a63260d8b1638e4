#pragma once

#include <sprawl/frame/system.h>

namespace sprawl::frame {

/// Owns the systems, and lays a frame out as one graph of jobs.
///
///     Systems systems;
///     Traffic& traffic = systems.add<Traffic>(roads);
///     systems.add_function<GameSystem>("hud", Stage::present, [&](const Time& time, jobs::Builder& chain) { ... });
///     systems.add_frame(chain, clock.advance(elapsed));
///
/// Threads: `find` is safe from any job. The rest is for one thread, and systems come and go only between frames.
class Systems {
public:
    Systems() = default;
    Systems(const Systems&) = delete;
    /// Closes the world, and then destroys the game systems, last first.
    ~Systems();

    template <std::derived_from<System> T, class... Arguments>
    T& add(Arguments&&... arguments) {
        return static_cast<T&>(
            adopt(make_unique_in<T>(memory::pools::gameplay, std::forward<Arguments>(arguments)...)));
    }

    /// A `WorldSystem` or a `GameSystem` that calls `function(time, chain)` in one stage.
    template <class Base, class Function>
    void add_function(const char* name, Stage stage, Function function) {
        struct Caller final : Base {
            Caller(const char* named, Stage in, Function to_call) : Base{named, {in}}, call{std::move(to_call)} {}
            void run(Stage, const Time& time, jobs::Builder& chain) override { call(time, chain); }
            Function call;
        };
        add<Caller>(name, stage, std::move(function));
    }

    /// Destroys the world systems, last first, so each can still find those that were added before it.
    void close_world();

    template <class Interface>
    [[nodiscard]] Interface* find() const {
        return static_cast<Interface*>(find_interface(detail::interface_key<Interface>()));
    }

    /// In a preview, only world systems run.
    void set_preview(bool is_preview) { is_preview_ = is_preview; }
    void set_lock_step(bool is_lock_step) { is_lock_step_ = is_lock_step; }

    /// Adds `pace.steps` steps, and then the display's stages.
    void add_frame(jobs::Builder& chain, const Pace& pace = {});
    /// The parts of a frame, for a caller that has work to do between them.
    void add_step(jobs::Builder& chain);
    void add_display(jobs::Builder& chain, const Pace& pace = {});
    /// One stage out of turn, in which no time passes.
    void add_stage(jobs::Builder& chain, Stage stage);

    /// How many have been added since the world was last closed.
    [[nodiscard]] std::uint64_t steps() const { return steps_; }

private:
    friend class System;

    System& adopt(Unique<System> system);
    [[nodiscard]] void* find_interface(const void* key) const;
    void add_stage(jobs::Builder& chain, Stage stage, float seconds, float blend);

    Vector<Unique<System>> systems_{memory::pools::gameplay};
    std::uint64_t steps_ = 0;
    bool is_preview_ = false;
    bool is_lock_step_ = false;
};

}  // namespace sprawl::frame
