#pragma once

#include <sprawl/ai/life.h>
#include <sprawl/scene/scene.h>

namespace sprawl::ai {

namespace detail {
class PieceGrid;
}

/// Makes the traffic lights near the eyes show what the traffic obeys, with lenses laid over the scenery's own.
/// Threads: as the scene, and outside Stage::ai. Ownership: what it is made from outlives it.
class SignalLamps {
public:
    SignalLamps(const format::Manifest& manifest, const format::Roads& roads, scene::Scene& scene);
    SignalLamps(const SignalLamps&) = delete;
    ~SignalLamps();

    /// Once in each displayed frame.
    void show(const Life& life, std::span<const WorldPosition> eyes);
    /// Takes all that it has placed out of the scene.
    void clear();

private:
    static constexpr std::size_t kMostShown = 256;

    struct Shown {
        std::uint32_t signal = 0;
        std::uint32_t aspect = 0;
        scene::InstanceId lenses{};
        std::optional<scene::LightId> glow;
    };

    void add(std::uint32_t signal, std::uint32_t aspect);
    void remove(const Shown& shown);

    std::span<const format::Signal> signals_;
    scene::Scene& scene_;
    Unique<detail::PieceGrid> grid_;
    std::optional<scene::GeometryId> geometry_;
    StaticVector<Shown, kMostShown> shown_;
    Vector<bool> is_shown_;  ///< By signal.
};

}  // namespace sprawl::ai
