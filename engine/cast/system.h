#pragma once

#include <sprawl/cast/actors.h>
#include <sprawl/cast/models.h>
#include <sprawl/frame/system.h>
#include <sprawl/scene/coarse_depth.h>
#include <sprawl/world/streamer.h>

namespace sprawl::cast {

struct Lookout {
    scene::Camera camera{};
    float aspect_ratio = 16.0f / 9;
};

struct View {
    static constexpr std::size_t kMaxLookouts = 4;

    /// The player's first, and then any mirrors. Distances count from the first, or from a sensor that is nearer.
    StaticVector<Lookout, kMaxLookouts> lookouts{Lookout{}};
    StaticVector<Lookout, scene::kMaxSensors> sensors{};
    scene::Weather weather = scene::Weather::clear;  ///< Rain opens umbrellas.
    float distance_scale = 1;  ///< Multiplies the reach, and the distances of the levels of detail.
};

/// Of the last displayed frame.
struct Counts {
    std::uint32_t people = 0;        ///< In the scene. Of them,
    std::uint32_t posed = 0;         ///< these had a pose of their own computed: `posed_characters`;
    std::uint32_t sharing = 0;       ///< these are in sight and show a shared pose;
    std::uint32_t hidden = 0;        ///< and these are out of sight or occluded, and were not updated.
    std::uint32_t shared_poses = 0;  ///< That were computed.
    std::uint32_t cars = 0;
    std::uint32_t sleeping_cars = 0;
    std::uint32_t doors = 0;
    std::uint32_t sleeping_doors = 0;
    std::uint32_t lights = 0;
};

/// Shows the people, cars and doors of its sources in a scene.
///
///     const Models models = SPRAWL_TRY(Models::open(world));
///     cast::System& cast = systems.add<cast::System>(models, streamer, scene);
///     cast.add_source(traffic);
///     cast.set_view({.lookouts = {{camera, aspect_ratio}}, .weather = weather});  // Before each displayed frame.
///
/// It runs in the stage `animation`, and nothing else may use the scene during that stage. In lock-step it waits for
/// its clips, so every frame is complete, the first after clear() too.
/// Threads: call it only outside that stage, one job at a time.
/// Ownership: the streamer and the scene outlive it, and a source must last until it is removed.
class System final : public frame::WorldSystem {
public:
    static constexpr std::size_t kMaxSources = 8;

    System(const Models& models, world::Streamer& streamer, scene::Scene& scene);
    ~System() override;

    void add_source(Source& source);
    void remove_source(Source& source);

    /// A view that is one frame old will do.
    void set_view(const View& view);
    /// While this is empty, nothing is occluded. With a renderer, set FrameOutput::keeps_depth, and give this to
    /// Renderer::read_depth() before each draw() but a cut's.
    [[nodiscard]] scene::CoarseDepth& occluders();

    /// For a cut: takes everyone out of the scene, and forgets the past.
    void clear();

    void run(frame::Stage stage, const frame::Time& time, jobs::Builder& chain) override;

    [[nodiscard]] Counts counts() const;
    /// Of who is shown and how far each one's clips have played. It follows the view as well as the sources.
    [[nodiscard]] std::uint64_t hash() const;

private:
    struct State;
    Unique<State> state_;
};

}  // namespace sprawl::cast
