#include <sprawl/ai/autopilot.h>
#include <sprawl/ai/detail/steering.h>
#include <sprawl/physics/queries.h>

namespace sprawl::ai {
namespace {

using namespace detail;

constexpr float kBraking = 8, kCornering = 8;  ///< In metres a second each second.
constexpr float kProbeRadius = 1.05f;
constexpr float3 kProbeRise{0, 0.8f, 0};

float stopping_metres(float speed) { return 12 + speed * speed / (2 * kBraking); }
float speed_to_reach(float speed, float metres) { return sqrt(speed * speed + 2 * kBraking * max(metres, 0.0f)); }

std::optional<physics::Hit> car_between(const physics::Writer& reader, physics::ProxyId own, WorldPosition from,
                                        WorldPosition to) {
    return physics::sweep_sphere(reader.simulation, kProbeRadius, moved(from, kProbeRise), offset_between(from, to),
                                 {{physics::Layer::vehicle}, own});
}

}  // namespace

void Autopilot::keep_up_with(WorldPosition position) {
    constexpr int kMostStrides = 8;
    constexpr float kStride = 0.5f, kPastACorner = 5;
    const auto gap = [&](float ahead) { return length(level_offset(route_.position(ahead), position)); };
    for (int stride = 0; stride < kMostStrides && min(gap(kStride), gap(kPastACorner)) < gap(0); ++stride) {
        route_.advance(kStride);
    }
}

float Autopilot::speed_for_corners(float speed) const {
    constexpr float kStride = 4, kSlowest = 5;
    float wished = top_speed_;
    // A bend is measured over two strides each way, as the steering smooths out anything shorter.
    std::array<WorldPosition, 5> line;
    for (std::size_t point = 1; point < line.size(); ++point)
        line[point] = route_.position((float(point) - 3) * kStride);
    const float reach = min(stopping_metres(speed), Route::kMostMetresAhead - 3 * kStride);
    for (int stride = 0; float(stride) * kStride < reach; ++stride) {
        const float ahead = float(stride) * kStride;
        std::shift_left(line.begin(), line.end(), 1);
        line.back() = route_.position(ahead + 2 * kStride);
        const float2 in = level_offset(line[0], line[2]), out = level_offset(line[2], line[4]);
        const float curvature = 2 * length(unit_or(out, {}) - unit_or(in, {})) / max(length(in) + length(out), 1.0f);
        const float there = max(sqrt(kCornering / max(curvature, 1e-4f)), kSlowest);
        wished = min(wished, speed_to_reach(there, ahead - 1.5f * kStride));
    }
    return wished;
}

float Autopilot::speed_for_traffic(const physics::Writer& reader, physics::ProxyId car, float speed) const {
    constexpr float kStride = 8, kKeptBack = 4.5f, kReaction = 0.4f;
    WorldPosition from = route_.position();
    for (int stride = 0; float(stride) * kStride < min(stopping_metres(speed), Route::kMostMetresAhead); ++stride) {
        const WorldPosition to = route_.position(float(stride + 1) * kStride);
        if (const std::optional<physics::Hit> hit = car_between(reader, car, from, to)) {
            const auto other = physics::state_of(reader, hit->body.part);
            const float onward = other ? dot(level(other->linear_velocity), unit_or(level_offset(from, to), {})) : 0;
            const float gap = (float(stride) + hit->fraction) * kStride - kKeptBack - kReaction * speed;
            return speed_to_reach(max(onward, 0.0f), gap / 2);
        }
        from = to;
    }
    return top_speed_;
}

void Autopilot::place(const physics::Writer& writer, physics::ProxyId car) {
    const float3 chord = offset_between(route_.position(-2), route_.position(2));
    const float2 way = unit_or(level(chord), unit_or(level(route_.direction()), {0, 1}));
    const Quat rotation = cast::facing(heading_of(way)) *
                          Quat::from_axis_angle({-1, 0, 0}, std::atan2(chord.y, max(length(level(chord)), 1.0f)));
    physics::set_pose(writer, car, {moved(route_.position(), {0, 0.05f, 0}), rotation});
    physics::set_linear_velocity(writer, car, rotate(rotation, {0, 0, speed_for_corners(top_speed_)}));
    physics::set_angular_velocity(writer, car, {});
    stalled_ = backing_ = without_progress_ = 0;
    last_progress_ = route_.metres();
}

void Autopilot::rescue(const physics::Writer& writer, physics::ProxyId car) {
    constexpr int kMostSkips = 8;
    constexpr float kSkip = 10;
    for (int skip = 0; skip < kMostSkips; ++skip) {
        route_.advance(kSkip);
        if (!car_between(writer, car, route_.position(-5), route_.position(5))) break;
    }
    place(writer, car);
    physics::set_linear_velocity(writer, car, {});
    ++rescues_;
}

physics::Controls Autopilot::drive(const physics::Writer& writer, physics::ProxyId car,
                                   const physics::VehicleModel& model) {
    constexpr std::uint32_t kStallSteps = 50, kBackingSteps = 80, kStuckSteps = 9 * 60, kProgressMetres = 8;
    constexpr float kLookAhead = 3.2f, kLookAheadSeconds = 0.27f, kTightBend = 0.12f;
    const std::optional<physics::BodyState> body = physics::state_of(writer, car);
    if (!body || body->is_held) return {};
    keep_up_with(body->pose.position);
    if (route_.metres() - last_progress_ >= kProgressMetres) {
        last_progress_ = route_.metres();
        without_progress_ = 0;
    }
    const float speed = dot(body->linear_velocity, rotate(body->pose.rotation, {0, 0, 1}));
    const WorldPosition target = route_.position(kLookAhead + kLookAheadSeconds * abs(speed));
    float curvature = curvature_to(model, body->pose, target);
    if (dot(level_offset(body->pose.position, target), forward_of(body->pose.rotation)) < 0) {
        curvature = curvature < 0 ? -2 * kTightBend : 2 * kTightBend;
    }
    // Off the route, the way back is a bend too.
    const float steerable = max(sqrt(1.5f * kCornering / max(abs(curvature), 1e-4f)), 4.0f);
    const float wished = min(min(speed_for_corners(speed), speed_for_traffic(writer, car, speed)), steerable);
    physics::Controls controls = controls_to(model, speed, wished, wished == top_speed_ ? speed / 16 : 0, curvature);

    stalled_ = wished > 1 && abs(speed) < 0.5f && backing_ == 0 ? stalled_ + 1 : 0;
    if (stalled_ > kStallSteps) backing_ = kBackingSteps;
    if (backing_ > 0) {
        --backing_;
        controls = {.throttle = -0.6f, .steer = -controls.steer};
    }
    if (top_speed_ > 1 && ++without_progress_ > kStuckSteps) rescue(writer, car);
    physics::set_controls(writer, car, controls);
    return controls;
}

}  // namespace sprawl::ai
