#pragma once

#include <sprawl/collision/detail/props.h>
#include <sprawl/effects/system.h>

namespace sprawl::collision::detail {

/// Sparks, splinters, litter and jets of water. Threads: one job at a time.
class BlowEffects {
public:
    /// `step` is how many have been taken.
    void show(std::span<const Blow> blows, effects::System& effects, std::uint64_t step);
    /// The next show() turns every jet off.
    void end_jets();

private:
    struct Jet {
        effects::EmitterId emitter;
        std::uint64_t last_step;
    };

    void open_main(const Blow& blow, effects::System& effects, std::uint64_t step);

    StaticVector<Jet, 8> jets_;
};

}  // namespace sprawl::collision::detail
