#include <sprawl/collision/detail/prop_display.h>
#include <sprawl/collision/system.h>

namespace sprawl::collision::detail {

PropDisplay::PropDisplay(world::Streamer& streamer, const physics::Simulation& simulation)
    : streamer_{streamer}, simulation_{simulation} {
    shown_.reserve(2 * kMaxPropChanges);
}

PropDisplay::~PropDisplay() {
    for (Shown& shown : shown_) put_back(shown);
}

void PropDisplay::stop_drawing(Shown& shown) {
    if (shown.instance) scene_->remove_instance(*std::exchange(shown.instance, std::nullopt));
    if (std::exchange(shown.holds_mesh, false)) streamer_.release_mesh(shown.name.mesh);
    shown.resting_pose.reset();
}

void PropDisplay::put_back(Shown& shown) {
    stop_drawing(shown);
    streamer_.set_hidden(shown.name, false);
    if (shown.hidden_light) streamer_.set_hidden({.position = *shown.hidden_light}, false);
}

void PropDisplay::draw(Shown& shown, const Change& change, float blend) {
    if (!std::exchange(shown.holds_mesh, true)) streamer_.hold_mesh(shown.name.mesh);
    const std::optional<scene::GeometryId> geometry = streamer_.geometry_of(shown.name.mesh);
    if (!geometry) return;
    const physics::Pose pose = pose_of(simulation_, change.prop->body, blend)
                                   .value_or(physics::Pose{change.saved.position, change.saved.rotation});
    // The renderer keeps shadows for as long as what casts them is left alone.
    const auto bits = [](const physics::Pose& of) { return std::bit_cast<std::array<std::uint32_t, 7>>(of); };
    if (shown.instance && bits(*shown.resting_pose) == bits(pose)) return;
    shown.resting_pose = pose;

    const format::Placement& home = change.prop->piece.placement;
    const scene::Instance instance{.geometry = *geometry,
                                   .position = pose.position,
                                   .rotation = pose.rotation,
                                   .scale = home.scale,
                                   .kind = format::SurfaceKind::prop,
                                   .tint = home.tint,
                                   .seed = home.seed,
                                   .stable_id = kLoosePropStableId,
                                   .fade_distance = kSolidMetres};
    if (shown.instance) {
        scene_->move_instance(*shown.instance, instance);
    } else {
        shown.instance = scene_->add_instance(instance);
    }
}

void PropDisplay::show(std::span<const Change> changes, scene::Scene& scene, float blend) {
    scene_ = &scene;
    auto next = shown_.begin();
    const auto put_back_while = [&](auto is_undone) {
        for (; next != shown_.end() && is_undone(*next); next = shown_.erase(next)) put_back(*next);
    };
    for (const Change& change : changes) {
        if (change.saved.state == PropState::standing) continue;
        put_back_while([&](const Shown& shown) { return shown.name < change.name(); });
        if (next == shown_.end() || next->name != change.name()) {
            next = shown_.insert(next, {change.name()});
            streamer_.set_hidden(change.name(), true);
        }
        Shown& shown = *next++;
        if (change.light && !std::exchange(shown.hidden_light, change.light))
            streamer_.set_hidden({.position = *change.light}, true);
        change.prop != nullptr&& change.saved.state == PropState::loose ? draw(shown, change, blend)
                                                                        : stop_drawing(shown);
    }
    put_back_while([](const Shown&) { return true; });
}

void PropDisplay::clear() {
    for (Shown& shown : shown_) stop_drawing(shown);
}

}  // namespace sprawl::collision::detail
