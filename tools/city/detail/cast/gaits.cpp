// Walks and runs. A foot on the ground goes back at exactly the clip's speed, and the legs reach for the feet.
#include <sprawl/city/detail/cast/cast.h>
#include <sprawl/city/detail/cast/posture.h>

namespace sprawl::city {
namespace {

constexpr float kMidStance = 0.3f;
constexpr int kSteps = 48;

struct Gait {
    float speed;
    float seconds;  ///< For two steps.
    float stance;   ///< The share of that time for which a foot is down.
    float ahead;    ///< The share of its way on the ground that lies before the hips.
    float lift;
    float strike;  ///< The foot's pitch as it lands,
    float push;    ///< and as it leaves.
    float lean;
    float arm_swing;
    float elbow;

    [[nodiscard]] bool is_run() const { return stance < 0.5f; }
};

constexpr Gait kGaits[] = {{0.7f, 1.36f, 0.65f, 0.42f, 0.035f, 11, -40, 1, 9, 13},
                           {1.35f, 1.0f, 0.61f, 0.39f, 0.045f, 18, -58, 2.5f, 17, 17},
                           {1.95f, 0.85f, 0.58f, 0.38f, 0.055f, 21, -64, 5, 24, 28},
                           {2.7f, 0.73f, 0.38f, 0.31f, 0.13f, 10, -52, 7, 24, 82},
                           {4.2f, 0.68f, 0.29f, 0.3f, 0.25f, 8, -58, 10, 36, 88},
                           {6.8f, 0.56f, 0.215f, 0.29f, 0.38f, 2, -62, 15, 52, 90}};

float wave(float turns) { return cos(radians(360.0f) * turns); }

/// `phase` counts from the middle of this foot's stance.
Foot foot_at(const Gait& gait, float phase, float x) {
    const float stride = gait.speed * gait.seconds, on_ground = stride * gait.stance, front = gait.ahead * on_ground;
    const float since_strike = frac(phase + gait.stance / 2);
    if (since_strike < gait.stance) {
        const float share = since_strike / gait.stance;
        const float landing = 1 - saturate(share / 0.2f), leaving = saturate((share - 0.45f) / 0.55f);
        return {{x, 0, front - on_ground * share}, gait.strike * landing * landing + gait.push * pow(leaving, 2.4f)};
    }
    const float share = (since_strike - gait.stance) / (1 - gait.stance), rest = 1 - share;
    // It leaves and meets the ground going backwards, as the ground does.
    const float backwards = stride * (1 - gait.stance) * (gait.is_run() ? 0.6f : 0.9f);
    const float z = front - on_ground * (1 - smoothstep(0.0f, 1.0f, share)) +
                    backwards * share * rest * (share - (gait.is_run() ? 0.6f : 0.8f) * rest);
    const float arch = sin(radians(180.0f) * share), kick = sin(radians(180.0f) * min(share / 0.7f, 1.0f));
    return {{x, gait.lift * arch * (1.35f - share * 0.85f), z},
            lerp(gait.push, gait.strike, smoothstep(0.0f, 0.95f, share)) - 130 * gait.lift * kick};
}

/// The hips are at their height of rest.
Posture posture_at(const Gait& gait, Build build, float phase) {
    const bool is_slight = build == Build::slight;
    const float vigour = min(gait.speed / 1.35f, 1.5f);
    const float left_ahead = wave(phase - 0.02f), on_left = wave(phase - kMidStance);
    const float hip_yaw = (is_slight ? 6.5f : 4.5f) * vigour,
                hip_roll = (is_slight ? 3.6f : 2.0f) * wave(phase - 0.22f);
    Posture posture{.hips = {(gait.is_run() ? 0.008f : 0.02f) * on_left, kPelvisHeight, 0},
                    .pelvis = {gait.lean * 0.7f, -hip_yaw * left_ahead, hip_roll},
                    .chest = {gait.lean * 0.4f + 0.8f * wave(2 * phase - 0.2f),
                              (hip_yaw + 0.22f * gait.arm_swing) * left_ahead, -1.25f * hip_roll},
                    .head = {2 + 0.25f * gait.lean + 0.7f * wave(2 * phase - 0.35f), 1.2f * left_ahead}};
    for (const int side : {0, 1}) {
        const float own = phase + 0.5f * float(side), track = gait.is_run() ? 0.055f : is_slight ? 0.055f : 0.075f;
        posture.feet[side] = foot_at(gait, own - kMidStance, outwards(side) * track);
        const float swing = gait.arm_swing * (is_slight && !gait.is_run() ? 0.8f : 1);
        posture.arms[side] = {.swing = -swing * (wave(own - 0.03f) + (gait.is_run() ? 0.3f : 0.2f)),
                              .spread = is_slight ? 10.5f : 8.5f,
                              .twist = gait.is_run() ? 20.0f : 8.0f,
                              .elbow = gait.elbow + min(0.65f * swing, 16.0f) * (0.5f - wave(own - 0.1f))};
    }
    return posture;
}

prefab::Clip make_gait(const Gait& gait, Build build) {
    // A walker is highest over a foot and a runner lowest. Either is as high as the legs allow.
    const auto bob = [&](float phase) {
        return (gait.is_run() ? -0.032f : 0.017f * gait.speed) * wave(2 * (phase - kMidStance));
    };
    float rise = 0;
    for (int step = 0; step < 4 * kSteps; ++step) {
        const float phase = float(step) / (4 * kSteps);
        const Posture posture = posture_at(gait, build, phase);
        if (posture.feet[0].place.y == 0) rise = min(rise, slack_of(posture, 0) - bob(phase) - 0.001f);
    }
    prefab::Clip clip = record(format::Role::move, gait.seconds, kSteps, [&](float seconds) {
        Posture posture = posture_at(gait, build, seconds / gait.seconds);
        posture.hips.y += rise + bob(seconds / gait.seconds);
        // A foot in the air that the leg cannot reach is drawn up.
        for (const int side : {0, 1}) posture.feet[side].place.y -= clamp(slack_of(posture, side), -0.1f, 0.0f);
        return posture;
    });
    clip.speed = gait.speed;
    return clip;
}

}  // namespace

std::vector<prefab::Clip> make_gaits(Build build) {
    std::vector<prefab::Clip> clips;
    for (const Gait& gait : kGaits) clips.push_back(make_gait(gait, build));
    return clips;
}

}  // namespace sprawl::city
