#include "town.h"

#include <sprawl/city/detail/ground/ground_plan.h>
#include <sprawl/city/detail/network/network.h>
#include <sprawl/city/detail/network/stretches.h>

namespace sprawl::ai {
namespace {

city::Point point_of(float2 place) { return {place.x, place.y}; }
float2 right_of(float2 way) { return {-way.y, way.x}; }

struct Footprint {
    float3 middle;
    float2 forward;
    float2 half_size;
    bool is_car = false;
    bool is_focus = false;

    [[nodiscard]] float reach(float2 axis) const {
        return abs(dot(axis, right_of(forward))) * half_size.x + abs(dot(axis, forward)) * half_size.y;
    }
};

/// By separating axes.
bool overlap(const Footprint& a, const Footprint& b) {
    return abs(a.middle.y - b.middle.y) < 2 &&
           std::ranges::all_of(
               std::array{a.forward, right_of(a.forward), b.forward, right_of(b.forward)},
               [&](float2 axis) { return abs(dot(axis, flat(b.middle - a.middle))) < a.reach(axis) + b.reach(axis); });
}

}  // namespace

TownPlan::TownPlan(city::Description description)
    : site(std::move(description), {}), network(city::build_network(site)) {
    for (const Metres3 point : network.points) points.push_back(to_world_position(point).value());
    roads = network.view(points);
}

Town::Town(const TownPlan& town_plan, const LifeSettings& settings, bool has_physics, unsigned workers)
    : plan(town_plan),
      scheduler{workers},
      simulation(has_physics ? &systems.add<physics::Simulation>() : nullptr),
      life(systems.add<Life>(plan.roads, settings, nullptr, simulation)) {
    if (!simulation) return;
    const std::array<float3, 4> corners{{{-900, 0, -900}, {-900, 0, 900}, {900, 0, 900}, {900, 0, -900}}};
    const physics::Shape floor = physics::Shape::mesh(corners, std::array{uint3(0, 1, 2), uint3(0, 2, 3)}).value();
    physics::create(*simulation, {.shape = floor, .motion = physics::Motion::fixed, .layer = physics::Layer::scenery})
        .value();
}

void Town::focus_on(WorldPosition position, float3 forward, float speed, float2 half_size) {
    focus = {position,
             forward * speed,
             forward,
             half_size,
             {translated(position, {0, 2, 0}), scene::looking_along(forward)}};
    life.set_focus(focus);
}

void Town::step(int count) {
    for (; count > 0; --count) {
        jobs::Builder chain{jobs::Priority::critical};
        systems.add_step(chain);
        scheduler.run_until(chain.finish());
    }
}

void Watch::fault(const std::string& kind, WorldPosition position) {
    ++faults[kind];
    if (on_fault) on_fault(kind, flat(position));
}

/// In view, nobody comes or goes but by fading, and nobody fades close by.
void Watch::check_fading(const std::string& who, WorldPosition position, float presence, float step) {
    constexpr float kCloseBy = 100, kFadingSeconds = 1;
    if (presence < 1 && is_in_view(position, kCloseBy)) fault(who + " fades close by", position);
    if (abs(step) > since_look_ / kFadingSeconds + 0.02f && is_in_view(position, 1000)) fault(who + " pops", position);
    if (presence < 1 && is_in_view(position, 1000)) ++seen[who + " fades"];
}

bool Watch::is_in_view(WorldPosition position, float sight) const {
    const float3 offset = offset_between(town_.focus.camera.eye, position);
    const float3 way = normalize(offset);
    return length(offset) < sight && min(dot(way, town_.focus.forward), dot(way, last_forward_)) > cos(radians(45.0f));
}

void Watch::check_place(const cast::Car& car) {
    const city::Point point = point_of(flat(car.position));
    const city::StreetMap& streets = town_.plan.site.streets;
    const auto place = streets.nearest(point, 0.6);
    if (!place) return fault("car off the road", car.position);
    const city::Street& street = *place->street;
    const bool is_clear_of_ends = place->station > city::clear_reach(street, 0) + 12 &&
                                  place->station < street.path.length() - city::clear_reach(street, 1) - 12;
    if (!is_clear_of_ends || streets.carriageways_at(point, 0).size() > 1) return;
    const city::Section cut = street.path.at(place->station);
    const double lane = (dot(point - cut.position, cut.right) - street.lanes.left) / street.lanes.lane_width;
    const bool is_oncoming = dot(point_of(flat(forward_of(car.rotation))), cut.forward()) < 0;
    const bool straddles = std::abs(lane - std::floor(lane) - 0.5) > 0.3;
    const bool indicates = (car.lamps & (cast::kLeftIndicator | cast::kRightIndicator)) != 0;
    if (lane < 0 || lane > street.lanes.lanes || (straddles && !indicates)) fault("car out of lane", car.position);
    if (straddles) ++seen["cars changing lanes"];
    if (is_oncoming != (lane < street.lanes.oncoming)) fault("car the wrong way", car.position);
    const double height =
        town_.plan.site.terrain.height(street.is_deck() ? cut.position : point) + street.lift(place->station);
    if (std::abs(to_metres(car.position).y - height) > 0.2) fault("car off the surface", car.position);
    ++seen["cars in lane"];
}

void Watch::check_motion(const cast::Car& car, KnownCar& known, float seconds) {
    constexpr float kAmberGamble = 1.5f;
    const float2 forward = flat(forward_of(car.rotation)),
                 step = flat(offset_between(known.car.position, car.position));
    const float turned = length(forward - flat(forward_of(known.car.rotation)));
    if (length(step) > 36 * seconds || dot(step, forward) < -0.05f || turned > 0.02f + length(step) / 1.8f) {
        fault("car jumps", car.position);
    }
    known.standing = length(step) < 0.1f * seconds ? known.standing + seconds : 0;
    longest_standstill = max(longest_standstill, known.standing);
    ++seen[known.standing > 0 ? "cars standing" : "cars moving"];
    if (known.standing > 1 && (known.car.lamps & cast::kBrakeLamps) == 0) fault("no brake lamps", car.position);
    if (turned > 0.3f * seconds) {
        const bool turns_left = dot(forward, right_of(flat(forward_of(known.car.rotation)))) < 0;
        ++seen[(car.lamps & (turns_left ? cast::kLeftIndicator : cast::kRightIndicator)) != 0 ? "indicated"
                                                                                              : "not indicated"];
    }
    for (const format::Signal& signal : town_.plan.roads.signals) {
        const float2 facing{signal.facing[0], signal.facing[1]};
        const float2 nose = flat(offset_between(signal.foot, car.position)) + forward * kHalfCar.y;
        const float to_pole = dot(nose, facing), from_kerb = dot(nose, right_of(facing));
        if (to_pole > 0 || to_pole - dot(step, facing) <= 0 || from_kerb < 0 || from_kerb > 10 ||
            dot(forward, facing) > -0.9f)
            continue;
        ++seen["signals passed"];
        if (red_for_[&signal] > kAmberGamble) fault("red light", car.position);
    }
}

void Watch::check_place(const cast::Person& person) {
    const city::Point point = point_of(flat(person.position));
    ++seen[person.speed > 0.2f ? "people walking" : "people standing"];
    if (person.activity != cast::Activity::upright) ++seen["people scattering"];
    if (city::is_walled(town_.plan.site, point)) {
        // Beside a flat wall, half of the points round about are free. At a corner, more are.
        constexpr int kPoints = 16;
        int free = 0;
        for (int index = 0; index < kPoints; ++index) {
            const double angle = 2 * kPi * index / kPoints;
            free += int(!city::is_walled(town_.plan.site, point + city::Point{std::cos(angle), std::sin(angle)} * 0.6));
        }
        fault(free > kPoints / 2 ? "person cuts a corner" : "person in a wall", person.position);
    }
    const auto place = town_.plan.site.streets.nearest(point, -0.3);
    if (!place || place->street->pavement == 0 || place->street->is_deck()) return;
    const city::Street& street = *place->street;
    std::vector<double> zebras = street.crossings;
    for (const std::size_t end : {0, 1}) {
        const double reach = street.ends[end].setback + city::kZebraGap + city::kZebraWidth / 2;
        if (street.ends[end].zebra) zebras.push_back(street.from_end(end, reach));
    }
    ++seen["people crossing"];
    if (std::ranges::none_of(zebras, [&](double zebra) { return std::abs(zebra - place->station) < 2.4; })) {
        fault("person in the road", person.position);
    }
}

void Watch::check_collisions() {
    constexpr float kCloseUp = 50;
    std::vector<Footprint> all;
    const Focus& focus = town_.focus;
    const auto add = [&](WorldPosition position, float3 forward, float2 half_size, bool is_car) {
        all.push_back({offset_between(focus.position, position), normalize(flat(forward)), half_size, is_car});
    };
    for (const auto& [id, known] : cars_) add(known.car.position, forward_of(known.car.rotation), kHalfCar, true);
    for (const auto& [id, person] : people_) add(person.position, {0, 0, 1}, float2(0.12f), false);
    if (focus.half_size.x > 0) all.push_back({{}, normalize(flat(focus.forward)), focus.half_size, true, true});
    std::ranges::sort(all, {}, [](const Footprint& one) { return one.middle.x; });
    for (auto first = all.begin(); first != all.end(); ++first) {
        if (!first->is_car && length(first->middle) < kCloseUp) ++seen["people close up"];
        for (auto second = first + 1; second != all.end() && second->middle.x - first->middle.x < 5.2f; ++second) {
            const int cars = first->is_car + second->is_car;
            if (abs(first->middle.z - second->middle.z) > 5.2f || (cars == 0 && length(first->middle) > kCloseUp) ||
                !overlap(*first, *second))
                continue;
            const char* kind = first->is_focus || second->is_focus
                                   ? (cars == 2 ? "focus hits car" : "focus hits person")
                               : cars == 2 ? "cars overlap"
                               : cars == 1 ? "car hits person"
                                           : "people overlap";
            fault(kind, translated(focus.position, first->middle));
        }
    }
}

void Watch::look(float seconds) {
    since_look_ = seconds;
    const bool is_first = cars_.empty() && people_.empty();
    for (const format::Signal& signal : town_.plan.roads.signals) {
        red_for_[&signal] = town_.life.light(signal) == Light::red ? red_for_[&signal] + seconds : 0;
    }
    auto cars_before = std::exchange(cars_, {});
    for (const cast::Car& car : town_.cars()) {
        KnownCar known{{.presence = 0}};
        if (const auto node = cars_before.extract(car.id)) check_motion(car, known = node.mapped(), seconds);
        if (!is_first) check_fading("car", car.position, car.presence, car.presence - known.car.presence);
        check_place(known.car = car);
        cars_[car.id] = known;
    }
    for (const auto& [id, known] : cars_before) check_fading("car", known.car.position, 0, known.car.presence);
    auto people_before = std::exchange(people_, {});
    for (const cast::Person& person : town_.people()) {
        const auto known = people_before.extract(person.id);
        if (known && length(offset_between(known.mapped().position, person.position)) > 10 * seconds)
            fault("person jumps", person.position);
        const float before = known ? known.mapped().presence : 0;
        if (!is_first) check_fading("person", person.position, person.presence, person.presence - before);
        check_place(people_[person.id] = person);
    }
    for (const auto& [id, person] : people_before) check_fading("person", person.position, 0, person.presence);
    check_collisions();
    last_forward_ = town_.focus.forward;
}

std::string Watch::report() const {
    std::string text = "longest standstill " + std::to_string(longest_standstill);
    for (const auto* counts : {&seen, &faults}) {
        text += counts == &seen ? "\nseen: " : "\nfaults: ";
        for (const auto& [kind, count] : *counts) text += kind + " " + std::to_string(count) + ", ";
    }
    return text;
}

}  // namespace sprawl::ai
