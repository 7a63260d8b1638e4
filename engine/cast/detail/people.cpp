#include <sprawl/cast/detail/people.h>
#include <sprawl/core/hash.h>

namespace sprawl::cast::detail {
namespace {

constexpr std::size_t kMostPeople = 8192;
constexpr float kHeight = 2.2f;  ///< With an umbrella.
/// So near, a person updates even while hidden.
constexpr float kAlwaysMetres = 5;
/// Those out of view are kept this far, for their shadows and reflections.
constexpr float kOutOfViewMetres = 50;
constexpr std::array<float, format::kBodyLevels - 1> kLevelMetres{14, 45};
constexpr float kLevelSlack = 0.06f;
/// Whoever passes behind a lorry keeps a pose for this long, unmoved, so that it need not be made again.
constexpr std::uint8_t kHiddenFrames = 30;
constexpr float kLeastRunningSpeed = 2.4f;

std::uint8_t level_at(float metres, std::uint8_t before) {
    std::uint8_t level = 0;
    while (level < kLevelMetres.size() &&
           metres > kLevelMetres[level] * (before > level ? 1 - kLevelSlack : 1 + kLevelSlack))
        ++level;
    return level;
}

bool stands(const Person& person) {
    return person.activity == Activity::upright && !(person.speed >= kLeastWalkingSpeed);
}

Routine routine_of(const Person& person) {
    return person.speed >= kLeastRunningSpeed   ? Routine::running
           : person.speed >= kLeastWalkingSpeed ? Routine::walking
                                                : Routine::standing;
}

/// The nearest have their own poses, but first all who have no shared one to show.
float claim_of(const Person& person, float metres) {
    return person.activity == Activity::upright ? metres : 0.01f * metres;
}

}  // namespace

People::People(Poses& poses, scene::Scene& scene) : poses_{poses}, scene_{scene} {
    if (!poses.has_bodies()) return;
    while (shares_.size() < kShares) shares_.emplace_back(kMostPeople / kShares);
    claims_.reserve(kMostPeople);
}

void People::note(Member& member, const Candidate<Person>& candidate) const {
    const Person &now = *candidate.actor, &before = member.person;
    const float3 step = offset_between(before.position, now.position);
    const bool is_other = !member.is_known || now.look != before.look;
    if (is_other) member.look = poses_.look_of(now.look);
    member.has_jumped = is_other || dot(step, step) > kJumpMetres * kJumpMetres;
    member.has_changed = member.has_jumped || now.position != before.position || now.heading != before.heading ||
                         min(now.presence, before.presence) < 1;
    member.is_known = true;
    member.person = now;
    if (!(now.speed >= 0 && now.speed < kWorldLimitMetres)) member.person.speed = 0;
    member.metres = candidate.metres;
    member.level = level_at(candidate.metres / distance_scale_, member.level);
    member.is_visible = candidate.is_visible;
}

void People::choose(std::span<Source* const> sources, const Request& request, const Sight& sight) {
    if (shares_.empty()) return;
    Crowd& share = shares_[*request.share];
    share.candidates.clear();
    for (std::size_t source = 0; source < sources.size(); ++source) {
        if (sources[source] == nullptr) continue;
        for (const Person& person : sources[source]->people(request)) {
            if (!request.wants(person.id) || !(person.presence > 0)) continue;
            const float3 offset = offset_between(request.eye, person.position);
            const float metres = request.metres_to(person.position);
            if (metres > request.people_reach) continue;
            const Sight::Seen seen =
                metres < kAlwaysMetres ? Sight::Seen::visible : sight.test(person.position, offset, kHeight);
            if (seen == Sight::Seen::outside && metres > kOutOfViewMetres) continue;
            offer(share.candidates, {&person, metres, std::uint8_t(source), seen == Sight::Seen::visible});
        }
    }
    keep_nearest(share.candidates, kMostPeople / kShares);

    share.claims.clear();
    share.clips.clear();
    share.roster.start_call();
    for (const Candidate<Person>& candidate : share.candidates) {
        Member* member = share.roster.answer(key_of(candidate.source, candidate.actor->id));
        if (member == nullptr) continue;
        note(*member, candidate);
        if (!member->is_visible) continue;
        if (member->look.idle > 0) share.clips.push_back(poses_.idle_clip_of(member->look));
        if (!stands(member->person) || (member->is_playing && !is_standing_still(member->own.playback)))
            share.claims.push_back(claim_of(member->person, member->metres));
    }
    share.roster.end_call();
}

void People::gather() {
    for (const Crowd& share : shares_) {
        for (const std::uint32_t clip : share.clips) poses_.want(clip);
    }
    own_reach_ = reach_for(shares_, poses_.most_performers(), claims_);
}

bool People::perform(Member& member, std::uint64_t key) {
    const Person& person = member.person;
    const animation::Inputs inputs =
        poses_.inputs_for(member.look, std::to_underlying(person.activity), person.activity_seconds,
                          stands(person) ? 0 : max(person.speed / member.look.scale, kLeastWalkingSpeed));
    Performer& own = member.own;
    own.body = member.look.body;
    if (member.shared != nullptr) {
        own.playback = member.shared->playback;
        own.umbrella = member.shared->umbrella;
    } else if (!member.is_playing) {
        poses_.restart(own, inputs, float(hash_mix(key) >> 48) * 0x1p-16f);
    }
    own.inputs = inputs;
    return poses_.perform(own, member.level);
}

void People::assign_pose(Roster<Member>::Entry& member, Counts& counts) {
    if (member.has_jumped) dismiss(member);
    const bool is_moving = !stands(member.person) || (member.is_playing && !is_standing_still(member.own.playback));
    member.is_playing = member.is_visible && is_moving && claim_of(member.person, member.metres) < own_reach_ &&
                        perform(member, member.key);
    member.shared = nullptr;
    member.hidden_frames = member.is_visible ? 0 : min(member.hidden_frames + 1, int{kHiddenFrames});
    const bool keeps_pose = member.hidden_frames < kHiddenFrames || member.person.activity != Activity::upright;
    if (!member.is_playing && (member.is_visible || !keeps_pose)) poses_.release(member.own);

    std::optional<scene::GeometryId> geometry = member.own.pose;
    if (!geometry) {
        const auto level = std::uint8_t(member.is_visible ? member.level : format::kBodyLevels - 1);
        const Performer* shared = poses_.share(member.look, level, routine_of(member.person), member.is_visible);
        if (shared != nullptr) geometry = shared->pose;
        if (member.is_visible) member.shared = shared;
    }
    member.has_changed |= std::exchange(member.geometry, geometry) != geometry;
    if (!geometry) return;
    ++counts.people;
    ++(member.is_playing ? counts.posed : member.is_visible ? counts.sharing : counts.hidden);
}

void People::assign_poses(Counts& counts) {
    for (Crowd& share : shares_) share.roster.see_off([this](Member& member) { dismiss(member); });
    for_each_member(shares_, [&](auto& member) { assign_pose(member, counts); });
}

void People::place() {
    for_each_member(shares_, [this](auto& member) {
        if (!member.geometry) return member.instance.hide(scene_);
        if (!member.has_changed && member.instance.is_shown()) return;
        member.instance.show(scene_,
                             {.geometry = *member.geometry,
                              .position = member.person.position,
                              .rotation = facing(member.person.heading),
                              .scale = float3(member.look.scale),
                              .kind = format::SurfaceKind::person,
                              .tint = member.look.tint,
                              .stable_id = stable_id_of(0, member.key),
                              .fade_distance = fade_distance_for(member.person.presence, member.metres - kHeight / 2,
                                                                 distance_scale_, kReach)});
    });
}

void People::dismiss(Member& member) {
    member.instance.hide(scene_);
    poses_.release(member.own);
    member.is_playing = false;
    member.shared = nullptr;
}

void People::clear() {
    for (Crowd& share : shares_) share.roster.clear([this](Member& member) { dismiss(member); });
}

std::uint64_t People::hash() const {
    std::uint64_t hash = 0;
    for_each_member(shares_, [&](const auto& member) {
        const animation::Playback& playback = member.own.playback;
        hash = hash_combine(hash, member.key);
        if (member.is_playing) hash = hash_combine(hash, key_of(playback.now.state, asuint(playback.now.phase)));
    });
    return hash;
}

}  // namespace sprawl::cast::detail
