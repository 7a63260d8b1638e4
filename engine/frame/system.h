#pragma once

#include <sprawl/frame/step_clock.h>
#include <sprawl/jobs/builder.h>
#include <sprawl/memory/containers.h>

#include <initializer_list>

namespace sprawl::frame {

/// Each ends before the next begins.
enum class Stage : std::uint8_t {
    // In each step:
    input,
    scripts,
    ai,
    physics,
    after_physics,
    events,  ///< Entities get their events. No other system touches components meanwhile.
    entities,
    attachment,  ///< The same holds while entities come and go. It runs again, last in each displayed frame.
    // In each displayed frame:
    animation,
    present,
};

struct Time {
    std::uint64_t step = 0;     ///< How many steps have ended.
    float seconds = 0;          ///< One step, or Pace::seconds in a stage of the displayed frame.
    float blend = 1;            ///< Pace::blend there, and 1 in a step.
    bool is_lock_step = false;  ///< Then wait for what is loading, so that nothing depends on timing.
};

/// The base of an interface that any jobs may call at once. For a class that cannot have it, set `kIsThreadSafe`.
struct ThreadSafe {};

template <class Interface>
inline constexpr bool kIsThreadSafe = std::derived_from<Interface, ThreadSafe>;

class Systems;

namespace detail {

template <class Interface>
inline constexpr char kInterfaceKey = 0;

template <class Interface>
constexpr const void* interface_key() {
    static_assert(kIsThreadSafe<Interface>, "systems reach each other only through interfaces that are thread-safe");
    return &kInterfaceKey<Interface>;
}

}  // namespace detail

/// Derive from `WorldSystem` or `GameSystem`.
/// Threads: `run` is called by one job at a time, while the stage's other systems run beside it.
class System {
public:
    System(const System&) = delete;
    virtual ~System() = default;

    /// Called in a job. The stage lasts until what it adds to `chain` is done.
    virtual void run(Stage stage, const Time& time, jobs::Builder& chain) = 0;

    /// What some system provides, or null. Safe from any job, but not in the constructor.
    template <class Interface>
    [[nodiscard]] Interface* find() const {
        return static_cast<Interface*>(find_interface(detail::interface_key<Interface>()));
    }

protected:
    /// Lets other systems find `interface`, which lives as long as this does. For the constructor.
    template <class Interface>
    void provide(std::type_identity_t<Interface>& interface) {
        provided_.push_back({detail::interface_key<Interface>(), &interface});
    }

private:
    friend class Systems;
    friend class WorldSystem;
    friend class GameSystem;

    struct Provided {
        const void* key;
        void* interface;
    };

    System(const char* name, std::initializer_list<Stage> stages, bool is_of_world)
        : name_{name}, stages_{stages}, is_of_world_{is_of_world} {}
    [[nodiscard]] void* find_interface(const void* key) const;

    const char* name_;
    StaticVector<Stage, std::to_underlying(Stage::present) + 1> stages_;
    bool is_of_world_;
    StaticVector<Provided, 8> provided_;
    const Systems* systems_ = nullptr;
};

/// Lives as long as a world, and also runs in an editor's preview. Its name is a string literal, for traces.
class WorldSystem : public System {
protected:
    WorldSystem(const char* name, std::initializer_list<Stage> stages) : System{name, stages, true} {}
};

/// Lives as long as the process, and does not run in a preview.
class GameSystem : public System {
protected:
    GameSystem(const char* name, std::initializer_list<Stage> stages) : System{name, stages, false} {}
};

}  // namespace sprawl::frame
