#include <sprawl/cast/detail/cars.h>
#include <sprawl/core/hash.h>

namespace sprawl::cast::detail {
namespace {

constexpr std::size_t kMostCars = 3072;
constexpr float kRadius = 6;  ///< Round a car, its shadow and the near end of its beams.
constexpr float kCarOutOfViewMetres = 100;
/// Beyond this a car is one mesh, and its wheels do not turn.
constexpr float kPartsMetres = 80;
constexpr float kDriverMetres = 30;
constexpr float kFineDriverMetres = 10;
constexpr float kLightMetres = 110;
constexpr std::size_t kMostLitCars = 48;
constexpr double kBlinkSeconds = 0.7;

constexpr uint kLightFlags = format::kLightOnlyAtNight | format::kLightCastsNoShadow;
constexpr format::Light kHeadLight{.intensity = {170, 168, 165},
                                   .range = 38,
                                   .direction = {0, -0.242f, 0.97f},
                                   .cos_inner = 0.97f,
                                   .cos_outer = 0.84f,
                                   .radius = 0.2f,
                                   .flags = kLightFlags};
constexpr format::Light kTailLight{.intensity = {5, 0.08f, 0.05f},
                                   .range = 5,
                                   .direction = {0, -0.5f, -0.866f},
                                   .cos_inner = 0.8f,
                                   .cos_outer = 0.35f,
                                   .radius = 0.35f,
                                   .flags = kLightFlags};
constexpr float kBrakeBrightness = 3;

}  // namespace

Cars::Cars(const format::Cast& cast, const Figures& figures, Poses& poses, scene::Scene& scene)
    : cast_{cast}, figures_{figures}, poses_{poses}, scene_{scene} {
    if (cast.cars.empty()) return;
    while (shares_.size() < kShares) shares_.emplace_back(kMostCars / kShares);
    claims_.reserve(kMostCars);
}

void Cars::begin(float distance_scale, float seconds) {
    distance_scale_ = distance_scale;
    clock_ += seconds_ = seconds;
}

void Cars::choose(std::span<Source* const> sources, const Request& request, const Sight& sight) {
    if (shares_.empty()) return;
    Fleet& share = shares_[*request.share];
    share.candidates.clear();
    for (std::size_t source = 0; source < sources.size(); ++source) {
        if (sources[source] == nullptr) continue;
        for (const Car& car : sources[source]->cars(request)) {
            if (!request.wants(car.id) || !(car.presence > 0)) continue;
            const float3 offset = offset_between(request.eye, car.position);
            const float metres = request.metres_to(car.position);
            if (metres > request.car_reach) continue;
            const bool is_in_view = sight.is_in_view(offset, kRadius);
            if (is_in_view || metres < kCarOutOfViewMetres)
                offer(share.candidates, {&car, metres, std::uint8_t(source), is_in_view});
        }
    }
    keep_nearest(share.candidates, kMostCars / kShares);

    share.claims.clear();
    share.driven.clear();
    share.roster.start_call();
    for (const auto& [car, metres, source, is_visible] : share.candidates) {
        Member* member = share.roster.answer(key_of(source, car->id));
        if (member == nullptr) continue;
        member->metres = metres;
        member->is_visible = is_visible;
        member->now = {
            .car = *car,
            .has_parts = metres < kPartsMetres * distance_scale_,
            .fade_distance = fade_distance_for(car->presence, metres - kRadius / 2, distance_scale_, kReach)};
        if (frac(clock_ / kBlinkSeconds + 0.382 * car->id) > 0.55)
            member->now.car.lamps &= ~(kLeftIndicator | kRightIndicator);
        if (metres < kLightMetres && (car->lamps & kDrivingLamps) != 0) share.claims.push_back(metres);
        if (metres < kDriverMetres && car->driver && model_of(*car).has_seat != 0) share.driven.push_back(member);
    }
    share.roster.end_call();
}

void Cars::seat_driver(Member& member) {
    const Look look = poses_.look_of(*member.now.car.driver);
    if (!poses_.can_drive(look)) return;
    const std::uint8_t level = member.metres < kFineDriverMetres ? 0 : 1;
    if (const Performer* driver = poses_.share(look, level, Routine::driving, member.is_visible))
        member.now.driver = driver->pose;
}

void Cars::seat_drivers() {
    if (!poses_.has_bodies()) return;
    for (const Fleet& share : shares_) {
        for (Member* member : share.driven) seat_driver(*member);
    }
}

bool Cars::are_alike(const Showing& one, const Showing& other) {
    const auto fields = [](const Showing& showing) {
        const Car& car = showing.car;
        return std::tie(car.position, car.rotation.x, car.rotation.y, car.rotation.z, car.rotation.w, car.model,
                        car.paint, car.steering, car.rolled, car.wheel_rise, car.lamps, car.driver, showing.has_parts,
                        showing.beam, showing.fade_distance, showing.driver);
    };
    return fields(one) == fields(other);
}

void Cars::show_parts(Member& member, std::uint64_t key) {
    const Car& car = member.now.car;
    const format::CarModel& model = model_of(car);
    const scene::Instance whole{.position = car.position,
                                .rotation = car.rotation,
                                .kind = format::SurfaceKind::vehicle,
                                .seed = car.paint & 0xff,
                                .stable_id = stable_id_of(1, key),
                                .fade_distance = member.now.fade_distance};
    const auto show = [this](ShownInstance& part, std::optional<scene::GeometryId> geometry, scene::Instance instance) {
        if (!geometry) return part.hide(scene_);
        instance.geometry = *geometry;
        part.show(scene_, instance);
    };

    scene::Instance body = whole;
    body.tint = model.tints.of(cast_.tints)[(hash_mix(car.paint) >> 8) % model.tints.count];
    show(member.body, figures_[member.now.has_parts ? model.body : model.whole], body);
    for (std::size_t lamp = 0; lamp < 4; ++lamp)
        show(member.lamps[lamp], figures_[(car.lamps >> lamp & 1) != 0 ? model.lamps[lamp] : format::kNoFigure], whole);
    for (std::size_t index = 0; index < 4; ++index) {
        scene::Instance wheel = whole;
        if (member.now.has_parts) {
            wheel.position = translated(
                car.position, rotate(car.rotation, model.shape.hubs[index] + float3(0, car.wheel_rise[index], 0)));
            wheel.rotation = car.rotation * Quat::from_axis_angle({0, 1, 0}, index < 2 ? car.steering : 0) *
                             Quat::from_axis_angle({1, 0, 0}, car.rolled / model.shape.wheel_radius);
        }
        show(member.wheels[index], figures_[member.now.has_parts ? model.wheels[index] : format::kNoFigure], wheel);
    }

    scene::Instance driver = whole;
    if (member.now.driver) {
        const Look look = poses_.look_of(*car.driver);
        driver.position = translated(car.position, rotate(car.rotation, model.seat));
        driver.scale = float3(min(look.scale, 1.0f));
        driver.kind = format::SurfaceKind::person;
        driver.tint = look.tint;
    }
    show(member.driver, member.now.driver, driver);
}

void Cars::show_lights(Member& member) {
    const Car& car = member.now.car;
    const format::CarModel& model = model_of(car);
    for (std::size_t index = 0; index < member.lights.size(); ++index) {
        if (member.now.beam == 0) {
            member.lights[index].hide(scene_);
            continue;
        }
        const bool is_tail = index == 2;
        const float3 place = is_tail ? float3(0, model.head_lamp.y, model.shape.body.low.z - 0.15f)
                                     : model.head_lamp * float3(index == 0 ? 1 : -1, 1, 1);
        format::Light light = is_tail ? kTailLight : kHeadLight;
        light.intensity *= member.now.beam * (is_tail && (car.lamps & kBrakeLamps) != 0 ? kBrakeBrightness : 1);
        light.direction = rotate(car.rotation, light.direction);
        member.lights[index].show(scene_, {translated(car.position, rotate(car.rotation, place)), light});
    }
}

void Cars::place(Counts& counts) {
    // It glides, so that lights fade as traffic thickens.
    const float reach = min(reach_for(shares_, kMostLitCars, claims_), kLightMetres);
    light_reach_ = light_reach_ == 0 ? reach : lerp(light_reach_, reach, saturate(4 * seconds_));

    for (Fleet& share : shares_) share.roster.see_off([this](Member& member) { dismiss(member); });
    for_each_member(shares_, [&](auto& member) {
        if ((member.now.car.lamps & kDrivingLamps) != 0) {
            const float strength = smoothstep(light_reach_, 0.6f * light_reach_, member.metres);
            member.now.beam = round(32 * strength * saturate(member.now.car.presence)) / 32;
        }
        if (member.shown && are_alike(*member.shown, member.now)) {
            ++counts.sleeping_cars;
        } else {
            if (member.shown &&
                length(offset_between(member.shown->car.position, member.now.car.position)) > kJumpMetres)
                dismiss(member);
            show_parts(member, member.key);
            show_lights(member);
            member.shown = member.now;
        }
        counts.cars += member.body.is_shown();
        for (const ShownLight& light : member.lights) counts.lights += light.is_shown();
    });
}

void Cars::dismiss(Member& member) {
    member.body.hide(scene_);
    member.driver.hide(scene_);
    for (ShownInstance& wheel : member.wheels) wheel.hide(scene_);
    for (ShownInstance& lamp : member.lamps) lamp.hide(scene_);
    for (ShownLight& light : member.lights) light.hide(scene_);
}

void Cars::clear() {
    for (Fleet& share : shares_) share.roster.clear([this](Member& member) { dismiss(member); });
    clock_ = light_reach_ = 0;
}

std::uint64_t Cars::hash() const {
    std::uint64_t hash = 0;
    for_each_member(shares_, [&](const auto& member) {
        hash = hash_combine(hash_combine(hash, member.key), member.now.car.lamps);
    });
    return hash;
}

}  // namespace sprawl::cast::detail
