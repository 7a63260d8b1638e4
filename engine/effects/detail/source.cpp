#include <sprawl/core/hash.h>
#include <sprawl/effects/detail/source.h>
#include <sprawl/math/packing.h>

namespace sprawl::effects::detail {
namespace {

constexpr float kLargestShare = 1.3f;  // Of a recipe's radius.
constexpr float kFlutterMetres = 0.3f;
constexpr float kHopMetres = 0.35f;
constexpr float kTurn = radians(360.0f);

float3 level(float3 vector) { return {vector.x, 0.0f, vector.z}; }

}  // namespace

struct Source::Particle {
    std::int64_t number;
    Body start;  ///< From the emitter's position.
    float ground;
    float age;
    float life;
    float size;  ///< As a share of the recipe's.
    float3 colour;
    std::uint64_t bits;
};

Source::Source(const Emitter& emitter, Timing timing)
    : emitter_{emitter},
      timing_{timing},
      velocity_{rotate(emitter.rotation, emitter.velocity)},
      spread_{recipe().spread + recipe().spread_share * length(emitter.velocity)} {
    const float3x3 axes = to_matrix(emitter.rotation);
    const float half_height = dot(abs(transpose(axes).columns[1]), emitter.half_size);
    fall_ = emitter.fall.value_or(recipe().mesh ? half_height : std::numeric_limits<float>::infinity());

    const std::uint32_t limit = recipe().mesh ? kMaxPiecesOfEmitter : kMaxSpritesOfEmitter;
    most_alive_ = emitter_.burst = min(emitter.burst, timing == Timing::once ? limit : limit / 2);
    if (timing != Timing::once) {
        // One lifetime overlaps one more period than it holds.
        const std::uint32_t most_periods = limit / emitter_.burst - 1;
        period_ = max(emitter_.burst / max(double{emitter.rate}, 1e-9), double{emitter.lifetime} / most_periods);
        const auto periods = min(std::uint32_t(std::ceil(emitter.lifetime / period_)), most_periods);
        most_alive_ = emitter.rate > 0 ? (periods + 1) * emitter_.burst : 0;
    }
    reach_ = find_reach();
}

Sphere Source::find_reach() const {
    constexpr int kSamples = 8;
    const Recipe& made = recipe();
    const float life = emitter_.lifetime;
    Aabb path;
    for (int sample = 0; sample <= kSamples; ++sample) {
        float3 position = fly({{}, velocity_}, made.medium, life * float(sample) / kSamples).position;
        position.y = max(position.y, -fall_);
        path.grow(position);
    }
    // Chance adds a cube of velocities, which drag wears away.
    const float scatter = 1.74f * spread_ * (made.medium.drag > 0 ? min(life, 1 / made.medium.drag) : life);
    const float size = (made.radius + made.growth * sqrt(life)) * kLargestShare * emitter_.particle_scale;
    float radius = 0.55f * length(path.size()) + length(emitter_.half_size) + scatter + size;
    // A bounce climbs no higher than what fell, and that may have been thrown down.
    if (made.bounce > 0) radius += min(pow(made.bounce * velocity_.y, 2.0f) / -kGravity, abs(velocity_.y) * life);
    if (made.skitters) radius += 1.1f * length(level(velocity_)) * (life + 1) + 1.5f * kFlutterMetres + kHopMetres;
    return {path.centre(), radius};
}

void Source::advance(const Moment& moment) {
    if (start_ == kNever) start_ = moment.seconds;
    if (end_ == kNever && (is_stopping_ || timing_ == Timing::once)) end_ = moment.seconds;
    if (moment.is_cut) {
        trail_.clear();
        if (timing_ != Timing::once) start_ = -kNever;
    }
    if (timing_ == Timing::from_now) extend_trail(moment.seconds);
}

void Source::extend_trail(double seconds) {
    while (!trail_.empty() && trail_.back().seconds >= seconds) trail_.pop_back();
    // The last waypoint follows the emitter until it is far enough from the one before.
    const std::size_t count = trail_.size();
    const double spacing = emitter_.lifetime / (kWaypoints - 2.0);
    if (count >= 2 && trail_[count - 1].seconds - trail_[count - 2].seconds < spacing) trail_.pop_back();
    if (trail_.size() == kWaypoints) trail_.erase(trail_.begin());
    trail_.push_back({seconds, emitter_.position});
}

float3 Source::birthplace(double seconds) const {
    if (trail_.size() < 2) return {};
    const auto after = std::ranges::upper_bound(trail_.begin() + 1, trail_.end() - 1, seconds, {}, &Waypoint::seconds);
    const Waypoint& before = after[-1];
    return lerp(offset_between(emitter_.position, before.position), offset_between(emitter_.position, after->position),
                saturate(float((seconds - before.seconds) / (after->seconds - before.seconds))));
}

bool Source::has_ended(const Moment& moment) const {
    return end_ != kNever && (moment.seconds > end_ + emitter_.lifetime || (moment.is_cut && moment.seconds != end_));
}

Sphere Source::bounds(const Moment& moment) const {
    float travel = 0;
    for (const Waypoint& point : trail_)
        travel = max(travel, length(offset_between(emitter_.position, point.position)));
    return {offset_between(moment.origin, emitter_.position) + reach_.centre, reach_.radius + travel};
}

template <class Output, class Make>
std::uint32_t Source::write_each(const Moment& moment, std::span<Output> outputs, Make make) const {
    const Recipe& made = recipe();
    const bool is_once = timing_ == Timing::once;
    const auto burst_at = [&](double seconds) { return is_once ? 0 : std::int64_t(std::floor(seconds / period_)); };
    const float3x3 axes = to_matrix(emitter_.rotation);
    const std::uint64_t seed = hash_mix(emitter_.seed);
    std::uint32_t count = 0;
    for (std::int64_t burst = burst_at(moment.seconds - emitter_.lifetime), last = burst_at(moment.seconds);
         burst <= last; ++burst) {
        std::uint64_t bits = hash_mix(seed + std::uint64_t(burst));
        const double born = is_once ? start_ : (double(burst) + four_shares(bits).x) * period_;
        const auto age = float(moment.seconds - born);
        if (age < 0 || born > end_ || (born < start_ && timing_ != Timing::always)) continue;
        const float3 home = birthplace(born);
        for (std::uint32_t member = 0; member < emitter_.burst && count < outputs.size(); ++member) {
            const float4 place = four_shares(bits = hash_mix(bits));
            const float4 push = four_shares(bits = hash_mix(bits));
            const float4 traits = four_shares(bits = hash_mix(bits));
            const float life = emitter_.lifetime * lerp(made.shortest_life, 1.0f, push.w);
            const std::int64_t number = burst * emitter_.burst + member;
            // The golden ratio thins them evenly, where chance would leave gaps in a plume.
            const float rank = four_shares(std::uint64_t(number) * 0x9e3779b97f4a7c15).w;
            if (rank >= moment.density || age >= life) continue;
            Particle particle{.number = number,
                              .start = {home + axes * ((float3(place.xyz) * 2.0f - 1.0f) * emitter_.half_size),
                                        velocity_ + (float3(push.xyz) * 2.0f - 1.0f) * spread_},
                              .ground = home.y - fall_,
                              .age = age,
                              .life = life,
                              .size = emitter_.particle_scale * lerp(2 - kLargestShare, kLargestShare, traits.x),
                              .colour = emitter_.colour * lerp(made.colours[0], made.colours[1], traits.y),
                              .bits = bits};
            particle.start.position.y = max(particle.start.position.y, particle.ground);
            outputs[count] = make(particle);
            count += 1;
        }
    }
    return count;
}

scene::Sprite Source::make_sprite(const Moment& moment, const Particle& particle) const {
    const Recipe& made = recipe();
    const Bounced flown = fly_and_bounce(particle.start, made.medium, particle.ground, made.bounce, particle.age);
    const float share = particle.age / particle.life;
    scene::Sprite sprite{.position = offset_between(moment.origin, emitter_.position) + flown.body.position,
                         .radius = (made.radius + made.growth * sqrt(particle.age)) * particle.size,
                         .opacity = made.opacity * (1 - share),
                         .age = share,
                         .seed = uint(particle.bits >> 32),
                         .shape = made.shape};
    float3 colour = particle.colour;
    if (made.shape == scene::SpriteShape::puff) {
        // Fewer puffs are each thicker.
        sprite.opacity = min(sprite.opacity * sqrt(1 - share) * saturate(share * 12) * rsqrt(moment.density), 1.0f);
    } else {
        sprite.streak = (flown.body.velocity - moment.camera_velocity) * min(kShutterSeconds, particle.age);
    }
    if (made.shape == scene::SpriteShape::spark) {
        sprite.opacity *= 1 - share;
        colour *= float3(1.0f, 1 - 0.6f * share, 1 - 0.9f * share);  // It reddens as it cools.
    }
    if (made.shape == scene::SpriteShape::drop && flown.moving_seconds < particle.age) sprite.opacity = 0;
    if (timing_ == Timing::always) sprite.opacity *= float(clamp(moment.seconds - start_, 0.0, 1.0));
    sprite.colour = pack_unorm4x8(float4(colour, 1.0f));
    return sprite;
}

Pose Source::make_pose(const Particle& particle) const {
    const Recipe& made = recipe();
    const float4 traits = four_shares(hash_mix(~particle.bits));
    const float radius = made.radius * particle.size;
    const float ground = particle.ground + radius * (made.skitters ? 0.2f : 0.5f);
    Body start = particle.start;
    start.position.y = max(start.position.y, ground);
    const Bounced flown = fly_and_bounce(start, made.medium, ground, made.bounce, particle.age);
    float3 position = flown.body.position;
    float tumble = flown.moving_seconds * (5 + 8 * traits.x);
    if (made.skitters) {
        // It sways on the way down, less and less, and lands flat.
        const float landing = landing_time(start, made.medium, ground, particle.life).value_or(particle.life);
        const float to_go = max(landing - particle.age, 0.0f);
        const float3 across{cos(traits.y * kTurn), 0.0f, sin(traits.y * kTurn)};
        position += across * (kFlutterMetres * sin(to_go * 3.5f) * saturate(particle.age));
        // Each gust lifts it, turns it over and lets it lie.
        const float pace = 1.6f + 1.6f * traits.x, phase = max(particle.age - landing, 0.0f) * pace;
        const float gusts = phase - sin(phase), strength = 0.5f - 0.5f * cos(phase);
        const float3 drift = level(velocity_) * (0.5f + 0.4f * traits.z) + across * (0.15f * length(level(velocity_)));
        const float liveliness = saturate(length(drift) * 2);
        position += drift * (gusts / pace);
        position.y += liveliness * strength * lerp(radius, kHopMetres, strength * traits.w);
        tumble = (liveliness > 0.5f ? gusts : 0) - 2.5f * to_go;
    }
    // It grows and shrinks, since a mesh cannot fade.
    const float growing = made.skitters ? particle.age * 2.5f : 1;
    const float presence = saturate(min(growing, (particle.life - particle.age) * 2.5f));
    return {.number = particle.number,
            .position = translated(emitter_.position, position),
            .rotation = Quat::from_axis_angle({0, 1, 0}, traits.y * kTurn) * Quat::from_axis_angle({0, 0, 1}, tumble),
            .scale = radius * max(presence, 0.01f),
            .tint = pack_unorm4x8(float4(pow(particle.colour, 1 / 2.2f), 1.0f))};
}

std::uint32_t Source::write(const Moment& moment, std::span<scene::Sprite> sprites) const {
    return write_each(moment, sprites, [&](const Particle& particle) { return make_sprite(moment, particle); });
}

std::uint32_t Source::write(const Moment& moment, std::span<Pose> poses) const {
    return write_each(moment, poses, [&](const Particle& particle) { return make_pose(particle); });
}

}  // namespace sprawl::effects::detail
