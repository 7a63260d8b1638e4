#include <sprawl/ai/detail/vehicle.h>

namespace sprawl::ai::detail {

std::uint32_t Fleet::first_past(std::uint32_t lane, float station) const {
    std::uint32_t agent = lanes[lane].last;
    while (agent != kNone && station_now(agent) <= station) agent = cars[agent].ahead;
    return agent;
}

LanePoint Fleet::point_for(const Vehicle& car, float station) const {
    if (const LaneChange& change = car.change; change.is_under_way() && station < change.start + change.metres) {
        const float done = change.share_at(station);
        LanePoint point = map.point_on(car.lane, station);
        point.position = moved(point.position, change.offset * (1 - smoothstep(0.0f, 1.0f, done)));
        point.forward = normalize(point.forward - level(change.offset) * (6 * done * (1 - done) / change.metres));
        return point;
    }
    if (station < 0 && car.last_lane != kNone)
        return map.point_on(car.last_lane, map.length_of(car.last_lane) + station);
    if (station <= car.lane_length || car.turn == kNone) return map.point_on(car.lane, station);
    station -= car.lane_length;
    if (car.turn != car.lane) {
        const float turn_length = map.length_of(car.turn);
        if (station <= turn_length) return map.point_on(car.turn, station);
        station -= turn_length;
    }
    return map.point_on(map.roads.lanes[car.turn].first_next, station);
}

physics::Pose Fleet::pose_at(const Vehicle& car, float station) const {
    constexpr float kOverhang = 0.19f;
    const LanePoint front = point_for(car, station - kOverhang * car.length);
    const LanePoint rear = point_for(car, station - (1 - kOverhang) * car.length);
    const float3 chord = offset_between(rear.position, front.position);
    const float2 way = unit_or(level(chord), front.forward);
    const float3 forward = normalize(raised(way, chord.y / max(length(level(chord)), 1.0f)));
    const float3 up = normalize(cross(raised(right_of(way), (front.bank + rear.bank) / 2), forward));
    return {moved(rear.position, chord / 2.0f), Quat::from_matrix({{cross(up, forward), up, forward}})};
}

void Fleet::link(std::uint32_t agent) {
    Vehicle& car = cars[agent];
    car.behind = kNone;
    car.ahead = lanes[car.lane].last;
    while (car.ahead != kNone && station_now(car.ahead) < car.station) {
        car.behind = std::exchange(car.ahead, cars[car.ahead].ahead);
    }
    (car.behind == kNone ? lanes[car.lane].last : cars[car.behind].ahead) = agent;
    if (car.ahead != kNone) cars[car.ahead].behind = agent;
}

void Fleet::unlink(std::uint32_t agent) {
    const Vehicle& car = cars[agent];
    (car.behind == kNone ? lanes[car.lane].last : cars[car.behind].ahead) = car.ahead;
    if (car.ahead != kNone) cars[car.ahead].behind = car.behind;
}

}  // namespace sprawl::ai::detail
