#include <sprawl/collision/detail/blow_effects.h>
#include <sprawl/collision/detail/prop_display.h>
#include <sprawl/collision/detail/tiles.h>
#include <sprawl/collision/system.h>
#include <sprawl/core/hash.h>
#include <sprawl/memory/scratch.h>

#include <shared_mutex>

namespace sprawl::collision {
namespace {

using Observers = StaticVector<world::Observer, world::kMaxObservers>;

constexpr std::uint32_t kStepsToArrive = 120;  ///< A longer wait is no longer put down to the teleport.
constexpr float kTeleportMetres = 20;
/// A car's, and a step's travel.
constexpr float kPlayerRadius = 4;

static_assert(sizeof(PropChange) == 13 * sizeof(std::uint32_t), "Padding would put stray bytes in saves and hashes");

world::PlacedName name_of(const PropChange& change) { return {change.mesh, change.home}; }

bool is_possible(const PropChange& change) {
    const Quat& turn = change.rotation;
    return change.mesh != world::PlacedName::kLight && change.state <= PropState::broken && change.damage >= 0 &&
           std::isfinite(change.damage) && abs(length(float4{turn.x, turn.y, turn.z, turn.w}) - 1) < 0.01f;
}

}  // namespace

struct System::State final : physics::Ground {
    State(world::World& world, world::Streamer& in_streamer, physics::Simulation& in_simulation)
        : manifest{world.manifest()},
          streamer{in_streamer},
          simulation{in_simulation},
          props{simulation},
          tiles{world, simulation, props},
          display{streamer, simulation} {
        simulation.set_ground(this);
    }
    ~State() { simulation.set_ground(nullptr); }

    void add_update(jobs::Builder& chain, const frame::Time& time) override {
        step = time.step;
        add_loading(chain, time.is_lock_step);
        chain.add("collision.count", [this] { count_held_frame(); });
    }

    /// Only the physics stage calls it, after add_update()'s jobs, so it needs no lock.
    [[nodiscard]] bool is_loaded(WorldPosition position, float radius) const override {
        return tiles.is_loaded(position, radius);
    }

    void add_loading(jobs::Builder& chain, bool waits) {
        chain.add("collision.select", [this, waits] {
            const std::scoped_lock lock{mutex};
            following = observers;
            if (!following.empty()) simulation.set_focus(following[0].position);
            tiles.select(following);
            if (!waits) return receive();
            jobs::Builder rest = jobs::Builder::children();
            tiles.wait_for_loads(rest);
            rest.add("collision.receive", [this] {
                const std::scoped_lock again{mutex};
                receive();
            });
        });
    }

    void receive() {
        tiles.receive();
        if (!props.follow(following)) return;
        tiles.for_each([this](detail::Tile& tile, const Aabb& bounds) { props.sweep(tile, bounds); });
    }

    void count_held_frame() {
        if (following.empty()) return;
        const WorldPosition player = following[0].position;
        if (length(offset_between(std::exchange(last_player, player), player)) > kTeleportMetres)
            steps_to_arrive = kStepsToArrive;
        const bool is_held = !tiles.is_loaded(player, kPlayerRadius);
        held_frames += is_held && steps_to_arrive == 0;
        steps_to_arrive = is_held && steps_to_arrive > 0 ? steps_to_arrive - 1 : 0;
    }

    void hit(const physics::Contact& contact, const physics::Touched& one, physics::Part other, float3 normal) {
        detail::Prop* const prop = tiles.prop_with(one.tag);
        if (prop != nullptr && prop->body == one.part.proxy) props.hit(*prop, contact, other, normal);
    }

    const format::Manifest& manifest;
    world::Streamer& streamer;
    physics::Simulation& simulation;
    detail::Props props;
    detail::Tiles tiles;
    detail::PropDisplay display;
    detail::BlowEffects blow_effects;

    mutable std::shared_mutex mutex;  ///< Guards `observers`, and which tiles are loaded.
    Observers observers;
    Observers following;  ///< In this step.
    std::uint64_t step = 0;
    WorldPosition last_player;
    std::uint32_t steps_to_arrive = kStepsToArrive;
    std::uint32_t held_frames = 0;
};

System::System(world::World& world, world::Streamer& streamer, physics::Simulation& simulation)
    : WorldSystem{"collision", {frame::Stage::after_physics}},
      state_{make_unique_in<State>(memory::pools::physics, world, streamer, simulation)} {
    provide<System>(*this);
}

System::~System() = default;

void System::set_observers(std::span<const world::Observer> observers) {
    SPRAWL_CHECK(observers.size() <= world::kMaxObservers, "there are too many observers");
    const std::scoped_lock lock{state_->mutex};
    state_->observers.assign(observers.begin(), observers.end());
}

bool System::has_ground(WorldPosition position) const {
    const std::shared_lock lock{state_->mutex};
    return state_->tiles.is_loaded(position, kPlayerRadius);
}

void System::run(frame::Stage, const frame::Time&, jobs::Builder&) {
    for (const physics::Contact& contact : state_->simulation.contacts()) {
        state_->hit(contact, contact.first, contact.second.part, -contact.normal);
        state_->hit(contact, contact.second, contact.first.part, contact.normal);
    }
    state_->props.note_poses();
}

void System::show(scene::Scene& scene, effects::System& effects, float blend) {
    state_->tiles.follow_quests(state_->streamer);
    state_->display.show(state_->props.changes(), scene, blend);
    state_->blow_effects.show(state_->props.blows, effects, state_->step);
    state_->props.blows.clear();
}

void System::clear() {
    state_->display.clear();
    state_->blow_effects.end_jets();
}

Vector<PropChange> System::changes(memory::Source& source) const {
    Vector<PropChange> list{source};
    list.reserve(state_->props.changes().size());
    for (const detail::Change& change : state_->props.changes()) list.push_back(change.saved);
    return list;
}

Result<> System::restore(std::span<const PropChange> changes) {
    if (changes.size() > kMaxPropChanges) {
        return fail(ErrorCode::bad_input, changes.size(), " props have changed, and the limit is ", kMaxPropChanges);
    }
    memory::Scratch scratch;
    Vector<PropChange> sorted(changes.begin(), changes.end(), scratch);
    for (const PropChange& change : sorted) {
        if (is_possible(change)) continue;
        return fail(ErrorCode::bad_input, "the change of prop ", &change - sorted.data(), " is impossible");
    }
    std::ranges::sort(sorted, {}, name_of);
    if (std::ranges::adjacent_find(sorted, {}, name_of) != sorted.end()) {
        return fail(ErrorCode::bad_input, "one prop has two changes");
    }
    detail::Props& props = state_->props;
    state_->tiles.for_each([&](detail::Tile& tile, const Aabb&) { props.unlink(tile); });
    props.replace(sorted);
    state_->tiles.for_each([&](detail::Tile& tile, const Aabb&) { props.link(tile); });
    state_->blow_effects.end_jets();
    return {};
}

Counts System::counts() const {
    const detail::Props& props = state_->props;
    return {state_->tiles.count(), props.standing_bodies, props.loose_bodies,
            props.knocked,         props.broken,          state_->held_frames};
}

std::uint64_t System::hash() const {
    std::uint64_t hash = 0;
    for (const detail::Change& change : state_->props.changes()) {
        for (const std::uint32_t word :
             std::bit_cast<std::array<std::uint32_t, sizeof(PropChange) / 4>>(change.saved)) {
            hash = hash_combine(hash, word);
        }
    }
    return hash;
}

}  // namespace sprawl::collision
