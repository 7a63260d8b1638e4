#include <sprawl/collision/detail/props.h>

namespace sprawl::collision::detail {
namespace {

using physics::ProxyId;

constexpr float kPropLookAheadSeconds = 0.5f;
constexpr float kPropSlackMetres = 8;
constexpr float kNearMetres = 80;  ///< Props have bodies within this,
constexpr float kFarMetres = 112;  ///< and keep them within this.
constexpr std::size_t kMostBlows = 64;

constexpr float kHarmlessSpeed = 2;
/// Of a blow that would just tear it loose.
constexpr float kDamageWhileStanding = 0.3f;

/// Jolt lets bodies sink in by 2 cm, so a much thinner one can be pressed through the ground.
constexpr float kLeastHalfSize = 0.08f;

format::MeshBox box_of(const Prop& prop) {
    const float3 scale = prop.piece.placement.scale;
    return {prop.form.box.centre * scale, max(abs(prop.form.box.half_size * scale), kLeastHalfSize)};
}

physics::Pose home_of(const Prop& prop) { return {prop.piece.placement.position, prop.piece.placement.rotation}; }

}  // namespace

Props::Props(physics::Simulation& simulation)
    : simulation_{simulation}, reach_{kPropLookAheadSeconds, kPropSlackMetres} {
    changes_.reserve(kMaxPropChanges);
    blows.reserve(kMostBlows);
}

Change* Props::find(const Prop& prop) {
    const auto found = std::ranges::lower_bound(changes_, prop.name(), {}, &Change::name);
    return found != changes_.end() && found->name() == prop.name() ? &*found : nullptr;
}

Change* Props::find_or_add(Prop& prop) {
    if (Change* const known = find(prop)) return known->prop == &prop ? known : nullptr;
    if (changes_.size() == kMaxPropChanges) {
        // The oldest that nobody is near is put right.
        const auto oldest = std::ranges::min_element(
            changes_, {}, [](const Change& one) { return std::pair{one.prop != nullptr, one.age}; });
        if (oldest->prop != nullptr) {
            remove_body(*oldest->prop);
            oldest->prop->is_standing = true;
        }
        changes_.erase(oldest);
    }
    const physics::Pose home = home_of(prop);
    return &*changes_.insert(
        std::ranges::lower_bound(changes_, prop.name(), {}, &Change::name),
        {{.home = home.position, .mesh = prop.form.mesh, .position = home.position, .rotation = home.rotation},
         &prop,
         prop.form.prop.has_light != 0 ? std::optional{prop.piece.light} : std::nullopt});
}

/// Another cook of the world may number its meshes otherwise than the one that a save was made in.
void Props::match_by_place(const Tile& tile) {
    if (std::ranges::none_of(changes_, &Change::is_unmatched)) return;
    Aabb homes;
    for (const Prop& prop : tile.props) {
        homes.grow(offset_between({}, home_of(prop).position));
        if (Change* const change = find(prop)) change->is_unmatched = false;
    }
    for (std::size_t index = 0; index < changes_.size();) {
        const auto change = changes_.begin() + std::ptrdiff_t(index);
        const auto is_at_home = [&](const Prop& prop) {
            return home_of(prop).position == change->saved.home && find(prop) == nullptr;
        };
        const bool may_be_here =
            change->is_unmatched && world::distance_to(homes, offset_between({}, change->saved.home)) == 0;
        const auto prop = may_be_here ? std::ranges::find_if(tile.props, is_at_home) : tile.props.end();
        if (prop == tile.props.end()) {
            ++index;
            continue;
        }
        Change renamed{change->saved};
        renamed.saved.mesh = prop->form.mesh;
        changes_.erase(change);  // What comes to lie here is looked at next.
        changes_.insert(std::ranges::lower_bound(changes_, prop->name(), {}, &Change::name), renamed);
    }
}

void Props::link(Tile& tile) {
    reach_.make_stale();
    match_by_place(tile);
    for (Prop& prop : tile.props) {
        Change* const change = find(prop);
        prop.is_standing = change == nullptr || change->saved.state == PropState::standing;
        if (change == nullptr || change->prop != nullptr) continue;
        change->prop = &prop;
        if (prop.form.prop.has_light != 0) change->light = prop.piece.light;
    }
}

void Props::unlink(Tile& tile) {
    for (Prop& prop : tile.props) {
        remove_body(prop);
        if (Change* const change = find(prop); change != nullptr && change->prop == &prop) change->prop = nullptr;
    }
}

void Props::add_body(Prop& prop, const physics::Pose& pose, float3 velocity, float3 spin) {
    const format::MeshBox box = box_of(prop);
    // In a full simulation it stays mere scenery.
    prop.body = create(simulation_, {.shape = physics::Shape::box(box.half_size, box.centre),
                                     .pose = pose,
                                     .motion = prop.is_standing ? physics::Motion::fixed : physics::Motion::dynamic,
                                     .layer = physics::Layer::prop,
                                     .tag = prop.tag,
                                     .linear_velocity = velocity,
                                     .angular_velocity = spin,
                                     .mass = prop.form.prop.mass,
                                     .restitution = 0.2f,
                                     .damping = {0.3f, 0.4f},
                                     .yields_above = prop.form.prop.strength})
                    .value_or(ProxyId::none);
    (prop.is_standing ? standing_bodies : loose_bodies) += prop.body != ProxyId::none;
}

void Props::remove_body(Prop& prop) {
    if (prop.body == ProxyId::none) return;
    destroy(simulation_, std::exchange(prop.body, ProxyId::none));
    --(prop.is_standing ? standing_bodies : loose_bodies);
}

void Props::set_near(Prop& prop, const physics::Pose& pose) {
    if (prop.body == ProxyId::none) {
        if (reach_.is_within(kNearMetres, pose.position)) add_body(prop, pose);
    } else if (!reach_.is_within(kFarMetres, pose.position)) {
        // One that is still flying would hang in the air.
        if (prop.is_standing || length(state_of(simulation_, prop.body)->displacement) == 0) remove_body(prop);
    }
}

bool Props::follow(std::span<const world::Observer> observers) {
    if (!reach_.follow(observers)) return false;
    for (const Change& change : changes_) {
        if (change.prop == nullptr || change.saved.state != PropState::loose) continue;
        set_near(*change.prop, {change.saved.position, change.saved.rotation});
    }
    return true;
}

void Props::sweep(Tile& tile, const Aabb& bounds) {
    const bool is_near = reach_.is_within(kNearMetres, bounds);
    if (!std::exchange(tile.may_have_standing_bodies, false) && !is_near) return;
    for (Prop& prop : tile.props) {
        if (!prop.is_standing) continue;
        if (is_near || prop.body != ProxyId::none) set_near(prop, home_of(prop));
        tile.may_have_standing_bodies |= prop.body != ProxyId::none;
    }
}

/// What hit it has passed into it unslowed, so both get here what the collision would have given them.
float3 Props::knock_loose(Prop& prop, const physics::Contact& contact, physics::Part other, float3 normal) {
    constexpr float3 kUp{0, 1, 0};
    const format::PropBuild& build = prop.form.prop;
    const float3 came_at = state_of(simulation_, other).value_or(physics::BodyState{}).linear_velocity;
    const float speed = length(came_at), other_mass = contact.impulse / max(contact.speed, 1e-3f);
    const float3 way = speed > 1e-3f ? came_at / speed : normal;
    const float shared_speed =
        max(speed - build.strength / 2 / other_mass, 0.0f) * other_mass / (other_mass + build.mass);
    add_impulse({simulation_, prop.tag}, other, way * ((shared_speed - speed) * other_mass));

    // It goes up and aside, where it can be seen, and topples forwards. One side is as good as the other.
    const float height = 2 * box_of(prop).half_size.y;
    const float3 aside = cross(kUp, way) * ((prop.tag & 1) != 0 ? 1.0f : -1.0f);
    const float3 velocity = (way * 1.08f + aside * 0.12f + kUp * (0.16f / max(height, 1.0f))) * shared_speed;
    remove_body(prop);
    prop.is_standing = false;
    add_body(prop, home_of(prop), velocity,
             (cross(kUp, way) + way * 0.3f) * min(0.4f + 0.5f * shared_speed / height, 14.0f));
    ++knocked;
    return velocity;
}

void Props::hit(Prop& prop, const physics::Contact& contact, physics::Part other, float3 normal) {
    const bool comes_loose = prop.is_standing && contact.has_yielded;
    if (!comes_loose && contact.speed < (prop.is_standing ? kHarmlessSpeed / 2 : kHarmlessSpeed)) return;
    Change* const change = find_or_add(prop);
    if (change == nullptr) return remove_body(prop);  // Its twin, in the very same place, stands for both.
    PropChange& saved = change->saved;
    const format::PropBuild& build = prop.form.prop;
    change->age = ++hits_;
    saved.damage += prop.is_standing && !comes_loose ? kDamageWhileStanding * contact.impulse / build.strength
                                                     : max(contact.speed - kHarmlessSpeed, 0.0f) / build.toughness;

    Blow blow{Blow::Outcome::dented,
              build.stuff,
              contact.position,
              normal * (-0.3f * contact.speed),
              {saved.position, saved.rotation},
              box_of(prop),
              offset_between({}, saved.home).y,
              prop.is_standing};
    // What is battered enough where it stands comes loose, and starts afresh there.
    if (comes_loose || (prop.is_standing && saved.damage >= 1)) {
        if (!comes_loose) saved.damage = 0.5f;
        saved.state = PropState::loose;
        blow.outcome = Blow::Outcome::knocked_loose;
        blow.velocity = knock_loose(prop, contact, other, normal);
    }
    if (saved.damage >= 1) {
        if (blow.outcome == Blow::Outcome::dented) blow.velocity = state_of(simulation_, prop.body)->linear_velocity;
        saved.state = PropState::broken;
        blow.outcome = Blow::Outcome::broken;
        remove_body(prop);
        ++broken;
    }
    if (blows.size() < kMostBlows) blows.push_back(blow);
}

void Props::note_poses() {
    if (loose_bodies == 0) return;
    for (Change& change : changes_) {
        if (change.prop == nullptr || change.prop->body == ProxyId::none || change.prop->is_standing) continue;
        const physics::Pose pose = *pose_of(simulation_, change.prop->body);
        change.saved.position = pose.position;
        change.saved.rotation = pose.rotation;
    }
}

void Props::replace(std::span<const PropChange> changes) {
    changes_.clear();
    blows.clear();
    for (const PropChange& saved : changes) changes_.push_back({.saved = saved, .is_unmatched = true});
}

}  // namespace sprawl::collision::detail
