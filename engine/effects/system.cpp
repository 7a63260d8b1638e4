#include <sprawl/core/hash.h>
#include <sprawl/effects/detail/nodes.h>
#include <sprawl/effects/detail/rain.h>
#include <sprawl/effects/system.h>

namespace sprawl::effects {

static_assert(kMaxEmittedSprites + detail::Rain::kParts * detail::Rain::kSpritesInAPart <= scene::kMaxSprites);

namespace {

/// What makes the sprites of one eye.
struct Viewer {
    detail::Moment moment;
    detail::Particles::Sprites sprites;
    detail::Rain rain;
};

}  // namespace

struct System::State {
    State(const format::Manifest& world_manifest, world::Streamer& world_streamer, scene::Scene& scene)
        : manifest{world_manifest}, streamer{world_streamer}, particles{world_manifest, scene} {}

    Result<EmitterId> add(const Emitter& emitter, detail::Timing timing) {
        if (!is_valid(emitter)) return fail(ErrorCode::bad_input, "an emitter has a value that is out of range");
        if (const std::optional<EmitterId> id = particles.add(emitter, timing)) return *id;
        return fail(ErrorCode::full, "there are already ", kMaxEmitters, " emitters");
    }

    /// The main eye is 0, and the sensors follow.
    scene::SeenEffects& made_for(std::size_t eye) { return eye == 0 ? made : made.of_sensors[eye - 1]; }

    /// Rain follows from the step alone, so workers that would be idle make it before the chain gets here.
    jobs::Counter start_rain() {
        jobs::Builder chain{jobs::Priority::high};
        const auto start_for = [&](std::size_t eye, std::span<const View> views, float3 velocity) {
            Viewer& viewer = viewers[eye] ? *viewers[eye] : viewers[eye].emplace();
            viewer.moment = {step, views, velocity};
            viewer.rain.plan(viewer.moment, chain);
        };
        start_for(0, step.views, step.velocity);
        for (std::size_t eye = 0; const Sensor& sensor : step.sensors)
            start_for(++eye, {&sensor.view, 1}, sensor.velocity);
        return chain.finish();
    }

    void look(std::size_t eye, jobs::Builder& chain) {
        Viewer& viewer = *viewers[eye];
        particles.plan_sprites(viewer.moment, viewer.sprites, chain);
        scene::SeenEffects& seen = made_for(eye);
        seen.make_room();
        seen.origin = viewer.moment.origin;
        decals.write(viewer.moment, seen.decals);
    }

    void start() {
        moment = {step, step.views, step.velocity};
        for (const Sensor& sensor : step.sensors) moment.views.emplace_back(sensor.view, moment.origin);
        jobs::Builder chain = jobs::Builder::children();
        particles.plan(moment, chain);
        for (std::size_t eye = 0; eye <= step.sensors.size(); ++eye) look(eye, chain);
        made.sectors.clear();
        if (step.wants_sectors) list_sectors();
    }

    void publish() {
        for (std::size_t eye = 0; eye <= step.sensors.size(); ++eye) {
            Vector<scene::Sprite>& sprites = made_for(eye).sprites;
            sprites.clear();
            viewers[eye]->sprites.publish(sprites);
            viewers[eye]->rain.publish(sprites);
        }
        counts = {.sprites = std::uint32_t(made.sprites.size()), .decals = std::uint32_t(made.decals.size())};
        particles.publish(moment, viewers[0]->sprites, counts);
    }

    void list_sectors() {
        for (std::uint32_t index = 0; index < manifest.sectors.size(); ++index) {
            if (!streamer.sector(index) || made.sectors.size() == scene::kMaxSectorIds) continue;
            const format::SectorInfo& sector = manifest.sectors[index];
            const std::uint32_t colour = std::uint32_t(hash_mix(index)) | 0xff202020;
            made.sectors.push_back({sector.first_node_id, sector.id_count(), colour});
            debug.box(translated({}, sector.bounds.centre()), sector.bounds.size() * 0.5f, {}, {colour});
        }
    }

    const format::Manifest& manifest;
    world::Streamer& streamer;
    detail::Particles particles;
    std::array<std::optional<Viewer>, 1 + scene::kMaxSensors> viewers{Viewer{}};  ///< Each from its first step on.
    detail::Decals decals;
    DebugDraw debug;
    detail::Nodes<detail::Particles> particle_nodes{streamer, particles};
    detail::Nodes<detail::Decals> decal_nodes{streamer, decals};

    Step step;
    detail::Moment moment;  ///< With every view and sensor.
    scene::Effects made;
    Counts counts;
};

System::System(const format::Manifest& manifest, world::Streamer& streamer, scene::Scene& scene)
    : state_{make_unique_in<State>(memory::pools::rendering, manifest, streamer, scene)} {}
System::~System() = default;

Result<EmitterId> System::add_emitter(const Emitter& emitter) { return state_->add(emitter, detail::Timing::from_now); }

void System::move_emitter(EmitterId id, WorldPosition position) {
    if (detail::Source* const source = state_->particles.find(id)) source->move_to(position);
}

void System::stop_emitter(EmitterId id) {
    if (detail::Source* const source = state_->particles.find(id)) source->stop();
}

Result<> System::add_burst(const Emitter& emitter) {
    return state_->add(emitter, detail::Timing::once).transform([](EmitterId) {});
}

Result<DecalId> System::add_decal(const Decal& decal) {
    if (!is_valid(decal)) return fail(ErrorCode::bad_input, "a decal has a value that is out of range");
    if (const std::optional<DecalId> id = state_->decals.add(decal)) return *id;
    return fail(ErrorCode::full, "there are already ", scene::kMaxDecals, " decals, and none has a lifetime");
}

void System::move_decal(DecalId id, WorldPosition position, Quat rotation) {
    if (Decal* const decal = state_->decals.find(id)) {
        decal->position = position;
        decal->rotation = rotation;
    }
}

void System::remove_decal(DecalId id) { state_->decals.remove(id); }

DebugDraw& System::debug() { return state_->debug; }

void System::update(jobs::Builder& chain, const Step& step) {
    SPRAWL_CHECK(!step.views.empty(), "a step needs a view");
    state_->step = step;
    chain.add("effects.start", [state = state_.get()] { state->start(); });
    chain.wait_for(state_->start_rain());
    chain.add("effects.publish", [state = state_.get()] { state->publish(); });
}

void System::capture(scene::Effects& effects) {
    std::swap<scene::SeenEffects>(effects, state_->made);
    for (std::size_t index = 0; index < state_->step.sensors.size(); ++index)
        std::swap(effects.of_sensors[index], state_->made.of_sensors[index]);
    std::swap(effects.sectors, state_->made.sectors);
    state_->debug.capture(effects);
}

void System::clear() { state_->particles.clear(); }

Counts System::counts() const { return state_->counts; }

}  // namespace sprawl::effects
