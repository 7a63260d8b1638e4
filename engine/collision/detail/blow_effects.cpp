#include <sprawl/collision/detail/blow_effects.h>

namespace sprawl::collision::detail {
namespace {

using format::Effect;
using format::PropStuff;
using Outcome = Blow::Outcome;

constexpr std::uint64_t kJetSteps = 30 * 60;

/// By PropStuff. They multiply the grey of debris.
constexpr float3 kDebrisColours[] = {
    {0.7f, 0.7f, 0.75f}, {1, 0.55f, 0.25f}, {1, 0.3f, 0.06f}, {0.25f, 0.3f, 0.25f}, {1, 0.1f, 0.06f}};

std::uint32_t seed_of(const Blow& blow) {
    return std::uint32_t(blow.position.fixed.x) * 31 + std::uint32_t(blow.position.fixed.z);
}

// A burst that finds no room is not missed.
void throw_pieces(const Blow& blow, effects::System& effects) {
    constexpr float kFastest = 22;
    const bool is_broken = blow.outcome == Outcome::broken;
    const float speed = length(blow.velocity);
    const WorldPosition middle = translated(blow.pose.position, rotate(blow.pose.rotation, blow.box.centre));
    const WorldPosition from = is_broken ? middle : blow.position;
    const effects::Emitter pieces{
        .effect = Effect::debris,
        .position = from,
        .half_size = is_broken ? abs(rotate(blow.pose.rotation, blow.box.half_size)) : float3(0.1f),
        .burst = is_broken                         ? effects::kMaxPiecesOfEmitter
                 : blow.outcome == Outcome::dented ? 3u
                                                   : 10u,
        .lifetime = is_broken ? 8.0f : 4.0f,
        .velocity = blow.velocity * (0.7f * kFastest / max(speed, kFastest)) + float3{0, 3, 0},
        .colour = kDebrisColours[std::to_underlying(blow.stuff)],
        .particle_scale = is_broken ? clamp(2.2f * length(blow.box.half_size), 1.2f, 2.6f) : 0.7f,
        .fall = max(offset_between({}, from).y - blow.home_y, 0.0f),
        .seed = seed_of(blow)};
    std::ignore = effects.add_burst(pieces);

    const auto also = [&](Effect effect, std::uint32_t count, float lifetime, float3 colour = float3(1.0f)) {
        effects::Emitter more = pieces;
        more.effect = effect;
        more.burst = count;
        more.lifetime = lifetime;
        more.colour = colour;
        more.particle_scale = 1;
        std::ignore = effects.add_burst(more);
    };
    const bool is_metal = blow.stuff == PropStuff::metal || blow.stuff == PropStuff::water_main;
    if (is_metal) also(Effect::sparks, blow.outcome == Outcome::dented ? 16 : 80, 0.8f);
    if (blow.outcome == Outcome::dented) return;
    if (blow.stuff == PropStuff::rubbish) also(Effect::litter, is_broken ? 32 : 14, 9);
    if (is_broken) also(Effect::steam, 8, 1.6f, {0.55f, 0.5f, 0.42f});
}

}  // namespace

void BlowEffects::open_main(const Blow& blow, effects::System& effects, std::uint64_t step) {
    if (jets_.size() == jets_.capacity()) {
        effects.stop_emitter(jets_.front().emitter);
        jets_.erase(jets_.begin());
    }
    const Result<effects::EmitterId> jet = effects.add_emitter({.effect = Effect::spray,
                                                                .position = blow.pose.position,
                                                                .half_size = {0.06f, 0, 0.06f},
                                                                .rate = 450,
                                                                .lifetime = 2.2f,
                                                                .velocity = {0, 13, 0},
                                                                .particle_scale = 5,
                                                                .fall = 0,
                                                                .seed = seed_of(blow)});
    if (jet) jets_.push_back({*jet, step + kJetSteps});
}

void BlowEffects::show(std::span<const Blow> blows, effects::System& effects, std::uint64_t step) {
    for (; !jets_.empty() && jets_.front().last_step <= step; jets_.erase(jets_.begin()))
        effects.stop_emitter(jets_.front().emitter);
    for (const Blow& blow : blows) {
        throw_pieces(blow, effects);
        if (blow.stuff == PropStuff::water_main && blow.was_standing && blow.outcome != Outcome::dented)
            open_main(blow, effects, step);
    }
}

void BlowEffects::end_jets() {
    for (Jet& jet : jets_) jet.last_step = 0;
}

}  // namespace sprawl::collision::detail
