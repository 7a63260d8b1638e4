#pragma once

#include <sprawl/entity/entities.h>
#include <sprawl/frame/systems.h>
#include <sprawl/jobs/scheduler.h>

#include <gtest/gtest.h>

namespace sprawl::entity::test {

struct Pay {
    std::uint64_t amount;
};
struct PassOn {
    EntityId to;
    std::uint64_t amount;
};

struct Purse {
    /// Writes the amounts as digits, so that their order shows.
    void take(const Pay& pay) { digits = digits * 10 + pay.amount; }
    void pass_on(Self self, const PassOn& order) { self.send(order.to, Pay{order.amount}); }

    std::uint64_t digits = 0;
    std::int32_t stock = 1;
    std::uint32_t touches = 0;
    EntityId touched{};
    void feel(const Touch& touch) { ++touches, touched = touch.other; }
};

inline void describe(reflection::Description<Purse>& type) {
    type.name("Purse").property("digits", &Purse::digits).property("stock", &Purse::stock);
    type.handler<&Purse::take>().handler<&Purse::pass_on>().handler<&Purse::feel>();
}

inline WorldPosition at(float x, float y = 0, float z = 0) { return translated({}, {x, y, z}); }

inline void wait(const jobs::Counter& counter) { jobs::Scheduler::current().run_until(counter); }

inline void run_frame(frame::Systems& systems, const frame::Pace& pace = {}) {
    jobs::Builder chain{jobs::Priority::critical};
    systems.add_frame(chain, pace);
    wait(chain.finish());
}

template <class T>
std::string refusal(const Result<T>& result) {
    return result ? "accepted" : std::string{result.error().message};
}

}  // namespace sprawl::entity::test
