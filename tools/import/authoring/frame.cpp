#include <sprawl/city/detail/site/terrain.h>
#include <sprawl/core/hash.h>
#include <sprawl/import/authoring/frame.h>

namespace sprawl::import::authoring {
namespace {

void stand_on_ground(const LinkedWorld& world, double floor, double3& point) {
    point.y += city::Terrain{world.ground}.height({point.x, point.z}) - floor;
}

// Each copy follows from the seed and its own index, so a larger count keeps the copies that there were.
Transform scattered(const Scatter& scatter, std::uint64_t copy) {
    auto random = [state = hash_combine(scatter.seed.value_or(1), copy)]() mutable {
        state = hash_mix(state);
        return static_cast<double>(state >> 11) * 0x1p-53;
    };
    const double first = random(), second = random(), half_turn = random() * std::numbers::pi;
    const auto [least, most] = scatter.scales.value_or(Range{1, 1});
    const double angle = second * 2 * std::numbers::pi;
    const double3 position = scatter.radius
                                 ? double3{std::cos(angle), 0, std::sin(angle)} * (*scatter.radius * std::sqrt(first))
                                 : double3{(first - 0.5) * scatter.area[0], 0, (second - 0.5) * scatter.area[1]};
    return Transform::from_parts(position, {0, std::sin(half_turn), 0, std::cos(half_turn)},
                                 double3(std::lerp(least, most, random())));
}

// What lies in a quest comes and goes with it, even if it is the inside of a house.
std::optional<prefab::Membership> inherit(std::optional<prefab::Membership> outer,
                                          std::optional<prefab::Membership> own) {
    const auto is_quest = [](const auto& membership) {
        return membership && membership->realm == format::Realm::quest;
    };
    return is_quest(own) || (own && !is_quest(outer)) ? own : outer;
}

}  // namespace

Frame enter(const LinkedWorld& world, const Frame& parent, const Node& node) {
    const double scale = node.model ? 1 : node.scale.x;
    const Inherited &own = node.inherited, &outer = parent.inherited;
    Frame frame{.to_world = parent.to_world * Transform::from_parts(node.position, node.rotation, double3(scale)),
                .scale = parent.scale * scale,
                .floor = parent.to_world.origin.y,
                .inherited = {inherit(outer.membership, own.membership),
                              own.streaming_distance ? own.streaming_distance : outer.streaming_distance,
                              own.is_skyline ? own.is_skyline : outer.is_skyline},
                .path = parent.path.empty() ? node.name : parent.path + '/' + node.name};
    // Each copy of a model finds its own ground.
    if (node.is_on_ground && !node.model) stand_on_ground(world, frame.floor, frame.to_world.origin);
    return frame;
}

Transform place_copy(const LinkedWorld& world, const Frame& frame, const Node& node, std::uint64_t copy) {
    Transform local;
    if (node.placements) local = (*node.placements)[copy].transform;
    if (node.scatter.count) local = scattered(node.scatter, copy);
    for (int axis = 0; axis < 3; ++axis) local.axes[axis] = local.axes[axis] * node.scale[axis];
    Transform placed = frame.to_world * local;
    if (node.is_on_ground) stand_on_ground(world, frame.floor, placed.origin);
    return placed;
}

std::string name_copy(const Frame& frame, const Node& node, std::uint64_t copy) {
    return node.placements ? frame.path + '[' + std::to_string(copy) + ']' : frame.path;
}

}  // namespace sprawl::import::authoring
