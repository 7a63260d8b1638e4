#include <sprawl/core/assert.h>
#include <sprawl/frame/systems.h>

#include <algorithm>

namespace sprawl::frame {

void* System::find_interface(const void* key) const {
    SPRAWL_CHECK(systems_, "a system can find others only once it has been added");
    return systems_->find_interface(key);
}

Systems::~Systems() {
    close_world();
    while (!systems_.empty()) {
        const Unique<System> last = std::move(systems_.back());
        systems_.pop_back();
    }
}

System& Systems::adopt(Unique<System> system) {
    for (const System::Provided& provided : system->provided_)
        SPRAWL_CHECK(!find_interface(provided.key), "two systems provide one interface");
    system->systems_ = this;
    return *systems_.emplace_back(std::move(system));
}

void Systems::close_world() {
    for (std::size_t index = systems_.size(); index-- > 0;) {
        if (!systems_[index]->is_of_world_) continue;
        // Out of the list first, since its destructor may search that.
        const Unique<System> closing = std::move(systems_[index]);
        systems_.erase(systems_.nth(index));
    }
    steps_ = 0;
}

void* Systems::find_interface(const void* key) const {
    for (const Unique<System>& system : systems_) {
        for (const System::Provided& provided : system->provided_) {
            if (provided.key == key) return provided.interface;
        }
    }
    return nullptr;
}

void Systems::add_frame(jobs::Builder& chain, const Pace& pace) {
    for (std::uint32_t step = 0; step < pace.steps; ++step) add_step(chain);
    add_display(chain, pace);
}

void Systems::add_step(jobs::Builder& chain) {
    for (std::uint8_t stage = 0; stage <= std::to_underlying(Stage::attachment); ++stage)
        add_stage(chain, Stage{stage}, kStepSeconds, 1);
    ++steps_;
}

void Systems::add_display(jobs::Builder& chain, const Pace& pace) {
    add_stage(chain, Stage::animation, pace.seconds, pace.blend);
    add_stage(chain, Stage::present, pace.seconds, pace.blend);
    add_stage(chain, Stage::attachment);
}

void Systems::add_stage(jobs::Builder& chain, Stage stage) { add_stage(chain, stage, 0, 1); }

void Systems::add_stage(jobs::Builder& chain, Stage stage, float seconds, float blend) {
    const Time time{steps_, seconds, blend, is_lock_step_};
    chain.fence();
    for (const Unique<System>& system : systems_) {
        if (!std::ranges::contains(system->stages_, stage) || (is_preview_ && !system->is_of_world_)) continue;
        chain.add_parallel(system->name_, [system = system.get(), stage, time] {
            jobs::Builder children = jobs::Builder::children();
            system->run(stage, time, children);
        });
    }
    chain.fence();
}

}  // namespace sprawl::frame
