#include <sprawl/physics/bodies.h>
#include <sprawl/physics/detail/core.h>

namespace sprawl::physics {
namespace {

using detail::is_usable;
using detail::Slot;
using detail::StateBlock;
using detail::StateKind;

void write(const Writer& writer, Part part, std::initializer_list<detail::NewState> states) {
    writer.simulation.core().proxies.write(writer, part, states);
}

void write_vector(const Writer& writer, Part part, StateKind kind, float3 value) {
    if (is_usable(value)) write(writer, part, {{kind, value}});
}

std::optional<BodyState> read_state(const Simulation& simulation, Part part, std::optional<std::uint64_t> only) {
    return simulation.core().proxies.read(part, [&](const Slot& slot, const StateBlock* pending) {
        BodyState state = slot.state;
        if (pending != nullptr) overlay(resolve(pending, std::uint8_t(part.index), only), state);
        return std::optional{state};
    });
}

}  // namespace

Result<ProxyId> create(Simulation& simulation, std::span<const BodyDesc> parts) {
    if (parts.empty() || parts.size() > kMaxParts) {
        return fail(ErrorCode::bad_input, "a proxy has from 1 to ", kMaxParts, " parts, not ", parts.size());
    }
    StaticVector<detail::NewBody, kMaxParts> bodies;
    for (const BodyDesc& part : parts) bodies.push_back({part});
    return simulation.core().proxies.create(bodies);
}

void destroy(Simulation& simulation, ProxyId proxy) { simulation.core().proxies.destroy(proxy); }

std::optional<BodyState> state_of(const Simulation& simulation, Part part) { return read_state(simulation, part, {}); }
std::optional<BodyState> state_of(const Writer& reader, Part part) {
    return read_state(reader.simulation, part, reader.id);
}

std::optional<Pose> pose_of(const Simulation& simulation, Part part, float share) {
    return simulation.core().proxies.read(part, [&](const Slot& slot, const StateBlock* pending) {
        return std::optional{shown_pose(slot, pending, share)};
    });
}

void set_position(const Writer& writer, Part part, WorldPosition position) {
    write(writer, part, {{StateKind::position, position}});
}

void set_rotation(const Writer& writer, Part part, Quat rotation) {
    if (is_usable(rotation)) write(writer, part, {{StateKind::rotation, normalize(rotation)}});
}

void set_pose(const Writer& writer, Part part, const Pose& pose) {
    if (!is_usable(pose.rotation)) return;
    write(writer, part, {{StateKind::position, pose.position}, {StateKind::rotation, normalize(pose.rotation)}});
}

void set_linear_velocity(const Writer& writer, Part part, float3 metres_a_second) {
    write_vector(writer, part, StateKind::linear_velocity, metres_a_second);
}

void set_angular_velocity(const Writer& writer, Part part, float3 radians_a_second) {
    write_vector(writer, part, StateKind::angular_velocity, radians_a_second);
}

void set_displacement(const Writer& writer, Part part, float3 metres) {
    write_vector(writer, part, StateKind::displacement, metres);
}

void move_to(const Writer& writer, Part part, const Pose& pose) {
    if (!is_usable(pose.rotation)) return;
    write(writer, part, {{StateKind::target, Pose{pose.position, normalize(pose.rotation)}}});
}

void set_damping(const Writer& writer, Part part, Damping damping) {
    if (!is_usable(damping.linear) || !is_usable(damping.angular)) return;
    write(writer, part, {{StateKind::damping, Damping{max(damping.linear, 0.0f), max(damping.angular, 0.0f)}}});
}

void add_impulse(const Writer& writer, Part part, float3 impulse) {
    write_vector(writer, part, StateKind::impulse, impulse);
}

void add_impulse_at(const Writer& writer, Part part, float3 impulse, WorldPosition point) {
    const std::optional<float3> arm =
        writer.simulation.core().proxies.read(part, [&](const Slot& slot, const StateBlock* pending) {
            BodyState state = slot.state;
            overlay(resolve(pending, std::uint8_t(part.index), writer.id), state);
            return std::optional{offset_between(state.pose.position, point) -
                                 rotate(state.pose.rotation, slot.centre_of_mass)};
        });
    if (!arm || !is_usable(impulse)) return;
    write(writer, part, {{StateKind::impulse, impulse}, {StateKind::angular_impulse, cross(*arm, impulse)}});
}

void add_angular_impulse(const Writer& writer, Part part, float3 impulse) {
    write_vector(writer, part, StateKind::angular_impulse, impulse);
}

void set_collides(const Writer& writer, Part part, bool collides) {
    write(writer, part, {{StateKind::collides, collides}});
}

void set_queryable(const Writer& writer, Part part, bool is_queryable) {
    write(writer, part, {{StateKind::is_queryable, is_queryable}});
}

}  // namespace sprawl::physics
