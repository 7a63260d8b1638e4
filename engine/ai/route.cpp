#include <sprawl/ai/route.h>
#include <sprawl/core/hash.h>
#include <sprawl/memory/pools.h>

#include <limits>

namespace sprawl::ai {
namespace {

using detail::Leg;

constexpr float kCornerMetres = 11;    ///< The path is averaged over this far each way,
constexpr float kHeadTurnMetres = 18;  ///< and for the direction over this far,
constexpr float kGazeMetres = 10;      ///< between the car and a point this far on.
constexpr float kWideRoadMetres = 20;  ///< Wider is no better.
constexpr float kDensityProbeMetres = 150;

// What makes one turn better than another.
constexpr float kStraightWeight = 1.2f;
constexpr float kWidthWeight = 2.0f;
constexpr float kDensityWeight = 1.5f;
constexpr float kVisitPenalty = 1.5f;
constexpr float kUTurnPenalty = 1e6f;
/// In choosing where to start, one unit of appeal is worth this detour: from a given point, and from the densest spot.
constexpr float kShortDetourMetres = 4;
constexpr float kLongDetourMetres = 250;

}  // namespace

Route::Route(const format::Manifest& manifest, const format::Roads& roads)
    : graph_{roads, memory::pools::ai},
      density_{manifest, memory::pools::ai},
      visits_(roads.links.size(), 0u, memory::pools::ai) {}

Unique<Route> Route::create(const format::Manifest& manifest, const format::Roads& roads, std::optional<float2> start) {
    if (roads.links.empty()) return nullptr;
    Unique<Route> route = make_unique_in<Route>(memory::pools::ai, manifest, roads);
    if (route->graph_.drivable().empty()) return nullptr;
    const float3 densest = manifest.summary.densest_spot;
    route->begin_near(start.value_or(float2(densest.x, densest.z)), start ? kShortDetourMetres : kLongDetourMetres);
    return route;
}

void Route::move_near(float2 point) { begin_near(point, kShortDetourMetres); }

void Route::begin_near(float2 point, float metres_per_appeal) {
    Leg best = graph_.drivable().front();
    float best_cost = std::numeric_limits<float>::max(), best_along = 0;
    for (const Leg leg : graph_.drivable()) {
        const float3 start = offset_between({}, graph_.start(leg)), heading = graph_.heading(leg);
        const float3 to_point{point.x - start.x, 0.0f, point.y - start.z};
        const float along = clamp(dot(to_point, heading), 0.0f, length(graph_.span(leg)));
        const float cost = length(to_point - heading * along) - metres_per_appeal * appeal(leg);
        if (cost < best_cost) {
            best = leg;
            best_cost = cost;
            best_along = along;
        }
    }
    begin_on(best, best_along);
}

void Route::jump() {
    const std::span<const Leg> legs = graph_.drivable();
    begin_on(legs[hash_mix(++jumps_) % legs.size()], 0);
}

void Route::begin_on(Leg leg, float metres_along) {
    enter(leg);
    // The samples behind the car lie on the leg's line, drawn on backwards as far as need be.
    metres_along_leg_ = metres_along - kSamplesBehind;
    between_samples_ = 0;
    ++starts_;
    samples_added_ = 0;
    for (std::uint32_t sample = 0; sample < kSampleCount; ++sample) add_sample();
}

void Route::advance(float metres) {
    for (between_samples_ += metres; between_samples_ >= 1; between_samples_ -= 1) add_sample();
}

void Route::enter(Leg leg) {
    ++visits_[leg / 2];
    leg_ = leg;
    next_leg_ = choose_after(leg);
}

float2 Route::corner_cut() const {
    constexpr float kLeastSine = 0.4f;
    const float3 in = graph_.heading(leg_), out = graph_.heading(next_leg_);
    const float cosine = dot(in, out), sine = -cross(in, out).y;
    if (abs(sine) < kLeastSine) return {};
    const float2 offsets{lane_offset(leg_), lane_offset(next_leg_)};
    const float2 cut = (float2(offsets.y, offsets.x) - offsets * cosine) / sine;
    return min(cut, float2(length(graph_.span(leg_)), length(graph_.span(next_leg_))) * 0.45f);
}

void Route::add_sample() {
    for (float2 cut = corner_cut(); metres_along_leg_ >= length(graph_.span(leg_)) - cut.x; cut = corner_cut()) {
        metres_along_leg_ += cut.x + cut.y - length(graph_.span(leg_));
        enter(next_leg_);
    }
    const float3 span = graph_.span(leg_), heading = graph_.heading(leg_);
    const float3 along = metres_along_leg_ * (metres_along_leg_ > 0 && length(span) > 0 ? normalize(span) : heading);
    const float3 right{-heading.z, 0.0f, heading.x};
    samples_[samples_added_++ % kSampleCount] = translated(graph_.start(leg_), along + right * lane_offset(leg_));
    metres_along_leg_ += 1;
}

float Route::appeal(Leg leg) const {
    const float3 ahead = offset_between({}, graph_.start(leg)) + graph_.heading(leg) * kDensityProbeMetres;
    return kWidthWeight * min(graph_.link(leg).width / kWideRoadMetres, 1.0f) + kDensityWeight * density_.at(ahead) -
           kVisitPenalty * static_cast<float>(visits_[leg / 2]);
}

Leg Route::choose_after(Leg leg) const {
    Leg best = leg;
    double best_score = std::numeric_limits<double>::lowest();
    graph_.for_each_turn(leg, [&](Leg next) {
        double score = appeal(next) + kStraightWeight * dot(graph_.heading(leg), graph_.heading(next));
        if (next / 2 == leg / 2) score -= kUTurnPenalty;
        if (score > best_score) {
            best = next;
            best_score = score;
        }
    });
    return best;
}

WorldPosition Route::smoothed(float ahead, float radius) const {
    const auto sample = [this](int index) { return samples_[(samples_added_ + index) % kSampleCount]; };
    const float centre = kSamplesBehind + between_samples_ + clamp(ahead, -kMostMetresBehind, kMostMetresAhead);
    const WorldPosition base = sample(static_cast<int>(centre));
    float3 sum{};
    float total_weight = 0;
    for (int index = static_cast<int>(ceil(centre - radius)); static_cast<float>(index) <= centre + radius; ++index) {
        const float weight = 1 + cos(kPi * (static_cast<float>(index) - centre) / radius);
        sum += offset_between(base, sample(index)) * weight;
        total_weight += weight;
    }
    return translated(base, sum / total_weight);
}

WorldPosition Route::position(float ahead) const { return smoothed(ahead, kCornerMetres); }

float3 Route::direction() const {
    const float3 gaze = offset_between(smoothed(0, kHeadTurnMetres), smoothed(kGazeMetres, kHeadTurnMetres));
    return length(gaze) > 0.0f ? normalize(gaze) : graph_.heading(leg_);
}

}  // namespace sprawl::ai
