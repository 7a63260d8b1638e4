#include <sprawl/cast/detail/doors.h>

namespace sprawl::cast::detail {
namespace {

constexpr std::size_t kMostDoors = 1024;
constexpr float kSwingSeconds = 0.7f;
constexpr float kWidestAngle = radians(100.0f);

}  // namespace

Doors::Doors(std::optional<scene::GeometryId> leaf, scene::Scene& scene)
    : leaf_{leaf}, scene_{scene}, roster_{leaf ? kMostDoors : 0} {}

void Doors::update(std::span<Source* const> sources, const Request& request, float seconds, Counts& counts) {
    roster_.start_call();
    for (std::size_t source = 0; source < sources.size(); ++source) {
        if (sources[source] == nullptr) continue;
        for (const Door& door : sources[source]->doors(request)) {
            if (request.metres_to(door.hinge) > request.people_reach) continue;
            Member* member = roster_.answer(key_of(source, door.id));
            if (member == nullptr) continue;
            ++counts.doors;
            const Door before = std::exchange(member->door, door);
            const float goal = door.is_open ? 1 : 0, step = seconds / kSwingSeconds;
            const bool is_shown = member->instance.is_shown();
            if (is_shown && member->opened == goal && door.hinge == before.hinge && door.heading == before.heading &&
                door.size == before.size) {
                ++counts.sleeping_doors;
                continue;
            }
            member->opened = is_shown ? clamp(goal, member->opened - step, member->opened + step) : goal;
            const float angle = door.heading + kWidestAngle * smoothstep(0.0f, 1.0f, member->opened);
            member->instance.show(scene_, {.geometry = *leaf_,
                                           .position = door.hinge,
                                           .rotation = Quat::from_axis_angle({0, 1, 0}, angle),
                                           .scale = {door.size, 1},
                                           .kind = format::SurfaceKind::prop,
                                           .stable_id = stable_id_of(2, key_of(source, door.id))});
        }
    }
    roster_.end_call();
    roster_.see_off([this](Member& member) { member.instance.hide(scene_); });
}

void Doors::clear() {
    Counts none;
    update({}, {}, 0, none);
}

}  // namespace sprawl::cast::detail
