#include <sprawl/cast/detail/cars.h>
#include <sprawl/cast/detail/doors.h>
#include <sprawl/cast/detail/people.h>
#include <sprawl/cast/system.h>
#include <sprawl/core/assert.h>
#include <sprawl/core/hash.h>

namespace sprawl::cast {

struct System::State {
    State(const Models& given, world::Streamer& streamer, scene::Scene& scene)
        : models{given},
          figures{models, streamer, scene},
          poses{models, figures, scene},
          people{poses, scene},
          cars{models.cast(), figures, poses, scene},
          doors{figures[models.cast().door], scene} {}

    /// Once the clips are there.
    void pose_and_place() {
        poses.collect_clips();
        people.assign_poses(counts);
        cars.seat_drivers();
        poses.drop_unused();
        counts.shared_poses = poses.shared_count();

        jobs::Builder posing = jobs::Builder::children(), placing = jobs::Builder::children();
        poses.add_jobs(posing);
        placing.add("cast.place", [this] {
            people.place();
            cars.place(counts);
            doors.update(sources, request, seconds, counts);
        });
    }

    Models models;
    detail::Figures figures;
    detail::Poses poses;
    detail::People people;
    detail::Cars cars;
    detail::Doors doors;

    std::array<Source*, kMaxSources> sources{};
    View view;
    scene::CoarseDepth occluders;

    detail::Sight sight{view, occluders};
    StaticVector<WorldPosition, scene::kMaxSensors> sensor_eyes;
    Request request;
    float seconds = 0;
    Counts counts;
};

System::System(const Models& models, world::Streamer& streamer, scene::Scene& scene)
    : WorldSystem{"cast", {frame::Stage::animation}},
      state_{make_unique_in<State>(memory::pools::animation, models, streamer, scene)} {}

System::~System() = default;

void System::add_source(Source& source) {
    const auto free = std::ranges::find(state_->sources, nullptr);
    SPRAWL_CHECK(free != state_->sources.end(), "the cast has too many sources");
    *free = &source;
}

void System::remove_source(Source& source) { std::ranges::replace(state_->sources, &source, nullptr); }

void System::set_view(const View& view) { state_->view = view; }

scene::CoarseDepth& System::occluders() { return state_->occluders; }

void System::clear() {
    state_->people.clear();
    state_->cars.clear();
    state_->doors.clear();
    state_->poses.clear();
    state_->occluders.farthest.clear();
    state_->counts = {};
}

void System::run(frame::Stage, const frame::Time& time, jobs::Builder& chain) {
    State& state = *state_;
    const float scale = state.view.distance_scale;
    state.sight = {state.view, state.occluders};
    state.request = {state.sight.eye(), detail::People::kReach * scale, detail::Cars::kReach * scale, time.blend};
    state.sensor_eyes.clear();
    for (const Lookout& sensor : state.view.sensors) state.sensor_eyes.push_back(sensor.camera.eye);
    state.request.sensor_eyes = state.sensor_eyes;
    state.seconds = time.seconds;
    state.counts = {};
    state.poses.begin(time.seconds, state.view.weather == scene::Weather::rain);
    state.people.begin(scale);
    state.cars.begin(scale, time.seconds);

    // The people come first, since they take longer.
    chain.parallel_for_batches("cast.choose", 2 * std::size_t{kShares}, 1, [&state](std::size_t job, std::size_t) {
        Request request = state.request;
        request.share = std::uint32_t(job % kShares);
        job < kShares ? state.people.choose(state.sources, request, state.sight)
                      : state.cars.choose(state.sources, request, state.sight);
    });
    chain.add("cast.gather", [&state, waits = time.is_lock_step] {
        state.people.gather();
        const jobs::Counter loaded = state.poses.load_clips();
        if (waits) jobs::Builder::children().wait_for(loaded);
    });
    chain.add("cast.assign", [&state] { state.pose_and_place(); });
}

Counts System::counts() const { return state_->counts; }

std::uint64_t System::hash() const { return hash_combine(state_->people.hash(), state_->cars.hash()); }

}  // namespace sprawl::cast
