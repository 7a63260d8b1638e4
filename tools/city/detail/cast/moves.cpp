// Standing about, dodging, falling, getting up, driving and holding an umbrella.
#include <sprawl/city/detail/cast/cast.h>
#include <sprawl/city/detail/cast/posture.h>
#include <sprawl/format/moves.h>

namespace sprawl::city {
namespace {

using format::Role;

constexpr float kIdleSeconds = 12;
constexpr int kIdleSteps = 96;
constexpr float kStepsASecond = 60;

enum class Pastime : std::uint8_t { waiting, reading, arms_folded, talking };

Posture idling(Pastime pastime, Build build, float seconds) {
    const auto wave = [&](float turns, float start = 0) {
        return sin(radians(360.0f) * (turns * seconds / kIdleSeconds + start));
    };
    // It lingers at each end.
    const auto dwell = [&](float turns, float start) { return 2 * smoothstep(-0.5f, 0.5f, wave(turns, start)) - 1; };
    const float on_left = dwell(1, 0.23f * float(pastime)), breath = wave(3);
    const float sway = build == Build::slight ? 1.25f : 1, stance = build == Build::slight ? 0.085f : 0.115f;
    Posture posture{.hips = {0.03f * sway * on_left, kPelvisHeight, 0.012f + 0.004f * wave(2)},
                    .pelvis = {1, 3 * on_left, 2.8f * sway * on_left},
                    .chest = {-0.9f * breath, -2 * on_left, -4.4f * sway * on_left},
                    .head = {2 + 2 * wave(3, 0.4f), 17 * dwell(1, 0.1f) + 12 * dwell(2, 0.35f), on_left},
                    .feet = {{{{stance, 0, 0.02f}, 0, 10}, {{-stance, 0, -0.02f}, 0, 12}}}};
    posture.hips.y += min(slack_of(posture, 0), slack_of(posture, 1)) - 0.001f;
    for (const int side : {0, 1}) {
        posture.arms[side].swing += 1.5f * wave(2, 0.3f * float(side));
        posture.arms[side].spread += (build == Build::slight ? 2.5f : 0) + 0.5f * breath + 3 * outwards(side) * on_left;
    }
    if (pastime == Pastime::reading) {
        posture.arms[0] = {.swing = 14 + breath, .spread = 7, .twist = 30, .elbow = 102, .palm = 70};
        posture.head = {27 - 22 * smoothstep(0.8f, 0.97f, wave(1)), 6 + 2 * wave(2)};
        posture.chest.pitch += 5;
        posture.phone = 1;
    } else if (pastime == Pastime::arms_folded) {
        posture.arms = {{{30 + breath, 9, 74, 104, 20}, {24 + breath, 8, 72, 90, 20}}};
        posture.chest.pitch -= 3;
    } else if (pastime == Pastime::talking) {
        const float stress = smoothstep(-0.7f, 0.2f, wave(2));
        posture.arms[1] = {4 + 8 * stress, 11, 5 - 14 * wave(5) * stress, 20 + stress * (62 + 13 * wave(13)),
                           55 * stress};
        posture.arms[0].elbow += 55 * smoothstep(0.5f, 0.95f, wave(1, 0.1f));
        posture.head = {2 + 3.5f * wave(11) * stress, 9 * dwell(2, 0.2f), 3 * wave(3)};
    }
    return posture;
}

prefab::Clip record_keys(Role role, std::span<const KeyPosture> keys,
                         const std::function<void(Posture&, float)>& adjust = {}) {
    return record(role, keys.back().seconds, int(keys.back().seconds * kStepsASecond), [&](float seconds) {
        Posture posture = between_keys(keys, seconds);
        lift_hands(posture);
        if (adjust) adjust(posture, seconds);
        return posture;
    });
}

/// A leap to the left. Its feet are keyed on the ground, which passes under the body.
prefab::Clip make_dodge(Role role) {
    constexpr float kEnd = format::kDodgeMetres;
    constexpr Foot kLeft{{0.1f, 0, 0}}, kRight{{-0.1f, 0, 0}}, kLeftDown{{kEnd + 0.1f, 0, 0}},
        kRightDown{{kEnd - 0.1f, 0, 0}};
    constexpr ArmPose kGuard{40, 22, 35, 110}, kFlung{20, 55, 10, 55};
    const KeyPosture keys[] = {
        {0, {}},
        {0.14f, {{0.02f, 0.85f, -0.04f}, {14, 0, -6}, {10, -8, -4}, {0, -15}, {kLeft, kRight}, {kGuard, kGuard}}},
        {0.26f,
         {{0, 0.84f, -0.03f},
          {12, 0, -14},
          {8, -14, -4},
          {0, -25, -8},
          {{{{0.55f, 0.12f, 0.04f}, -10, 20}, {kRight.place, -25}}},
          {kFlung, kGuard}}},
        {0.43f,
         {{0, 0.98f, 0},
          {8, 0, -4},
          {6, -18, 0},
          {0, -35, -4},
          {{{{1.2f, 0.2f, 0.05f}, -10, 20}, {{0.45f, 0.22f, -0.05f}, -35}}},
          {kFlung, kGuard}}},
        {0.6f,
         {{0, 0.85f, -0.03f},
          {12, 0, 8},
          {10, -14, 2},
          {0, -40},
          {kLeftDown, {{1.12f, 0.13f, -0.04f}, -25}},
          {kFlung, kGuard}}},
        {0.72f,
         {{0, 0.84f, -0.05f},
          {15, 0, 3},
          {10, -8, 0},
          {0, -30},
          {kLeftDown, kRightDown},
          {{{15, 25, 20, 60}, {25, 18, 25, 80}}}}},
        {format::kDodgeSeconds,
         {.head = {0, -12}, .feet = {kLeftDown, kRightDown}, .arms = {{{4, 12, 10, 30}, {6, 12, 10, 36}}}}}};
    return record_keys(role, keys, [role](Posture& posture, float seconds) {
        for (Foot& foot : posture.feet) foot.place.x -= format::dodged_after(seconds);
        if (role == Role::dodge_right) posture = mirrored(posture);
    });
}

constexpr Posture kLying{.hips = {0, 0.12f, -0.68f},
                         .pelvis = {-90},
                         .head = {-86, 0, 0},
                         .feet = {{{{0.17f, 0, 0.28f}, 65, 12}, {{-0.15f, 0, 0}, 0, 6}}},
                         .arms = {{{-12, 42, 0, 14}, {-12, 28, 0, 18}}}};

prefab::Clip make_fall() {
    const auto feet = [](float left_y, float right_y, float pitch) {
        return std::array<Foot, 2>{
            {{{0.13f, left_y, 0.5f * left_y + 0.002f * pitch}, pitch}, {{-0.1f, right_y, 0}, 0.6f * pitch}}};
    };
    const KeyPosture keys[] = {
        {0, {}},
        {0.14f, {{0, 0.9f, -0.16f}, {-8}, {20, 6}, {18}, feet(0.05f, 0, 12), {{{50, 20, 10, 40}, {38, 26, 10, 55}}}}},
        {0.34f, {{0, 0.6f, -0.48f}, {-38}, {16, 10}, {-8}, feet(0.25f, 0, 35), {{{100, 35, 0, 35}, {70, 50, 0, 45}}}}},
        {0.5f,
         {{0, 0.15f, -0.65f}, {-66}, {20, 4}, {-25}, feet(0.34f, 0.1f, 60), {{{60, 55, 0, 40}, {15, 50, 0, 30}}}}},
        {0.66f, {{0, 0.14f, -0.68f}, {-95}, {6}, {-72}, feet(0.38f, 0.22f, 70), {{{5, 62, 0, 35}, {-8, 45, 0, 25}}}}},
        {0.84f, {kLying.hips, {-90}, {}, {-88}, {{{{0.17f, 0.03f, 0.28f}, 65, 12}, kLying.feet[1]}}, kLying.arms}},
        {format::kFallSeconds, kLying}};
    return record_keys(Role::fall, keys);
}

prefab::Clip make_get_up() {
    constexpr std::array<Foot, 2> kPlanted = Posture{}.feet;
    const KeyPosture keys[] = {
        {0, kLying},
        {0.35f,
         {kLying.hips,
          {-76},
          {26},
          {-25},
          {{{{0.14f, 0.05f, 0.16f}, 35}, {{-0.12f, 0.03f, 0}}}},
          {{{-48, 24, 0, 75}, {-48, 22, 0, 75}}}}},
        {0.75f, {{0, 0.125f, -0.66f}, {-46}, {34, -12}, {8}, kPlanted, {{{45, 10, 20, 30}, {-38, 20, 0, 14}}}}},
        {1.15f,
         {{-0.04f, 0.24f, -0.42f}, {-14, 0, 8}, {44, -20, 10}, {20}, kPlanted, {{{75, 10, 20, 30}, {-2, 16, 0, 5}}}}},
        {1.45f, {{0, 0.46f, -0.26f}, {28}, {28, -6}, {28}, kPlanted, {{{55, 14, 25, 55}, {45, 16, 25, 45}}}}},
        {1.82f, {{0, 0.82f, -0.15f}, {26}, {16}, {20}, kPlanted, {{{24, 12, 20, 40}, {20, 12, 20, 36}}}}},
        {format::kGetUpSeconds, {}}};
    return record_keys(Role::get_up, keys);
}

prefab::Clip make_drive() {
    return record(Role::drive, 8, 16, [](float seconds) {
        constexpr ArmPose kOnWheel{34, 8, 14, 52};
        return Posture{.hips = {},
                       .pelvis = {-20},
                       .chest = {10},
                       .head = {0, 8 * sin(radians(45.0f) * seconds)},
                       .feet = {{{{0.14f, -0.14f, 0.82f}, 45}, {{-0.14f, -0.14f, 0.82f}, 45}}},
                       .arms = {kOnWheel, kOnWheel}};
    });
}

/// It moves only the right arm.
prefab::Clip make_umbrella() {
    prefab::Clip clip = record(Role::umbrella, 1, 1, [](float) { return Posture{.arms = {{{}, kUmbrellaArm}}}; });
    std::erase_if(clip.tracks, [](const prefab::Track& track) {
        const auto bone = Bone(track.index);
        return bone != on_side(Bone::upper_arm, 1) && bone != on_side(Bone::forearm, 1) &&
               bone != on_side(Bone::hand, 1);
    });
    clip.tracks.push_back({.channel = format::Channel::scale,
                           .index = std::uint32_t(Bone::umbrella),
                           .times = {0},
                           .values = {{1, 1, 1, 0}}});
    return clip;
}

}  // namespace

std::vector<prefab::Clip> make_moves(Build build) {
    std::vector clips{make_dodge(Role::dodge_left),
                      make_dodge(Role::dodge_right),
                      make_fall(),
                      make_get_up(),
                      make_drive(),
                      make_umbrella()};
    for (const Pastime pastime : {Pastime::waiting, Pastime::reading, Pastime::arms_folded, Pastime::talking})
        clips.push_back(record(Role::idle, kIdleSeconds, kIdleSteps,
                               [&](float seconds) { return idling(pastime, build, seconds); }));
    return clips;
}

}  // namespace sprawl::city
