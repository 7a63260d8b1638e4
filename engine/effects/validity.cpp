#include <sprawl/effects/decal.h>
#include <sprawl/effects/emitter.h>

#include <utility>

namespace sprawl::effects {
namespace {

/// False for what is not a number.
bool is_within(float value, float least, float most) { return value >= least && value <= most; }

bool is_within(float3 value, float least, float most) {
    return is_within(value.x, least, most) && is_within(value.y, least, most) && is_within(value.z, least, most);
}

bool is_unit(Quat rotation) {
    return is_within(length(float4{rotation.x, rotation.y, rotation.z, rotation.w}), 0.99f, 1.01f);
}

}  // namespace

bool is_valid(const Emitter& emitter) {
    return std::to_underlying(emitter.effect) < format::kEffectNames.size() && is_unit(emitter.rotation) &&
           is_within(emitter.half_size, 0, kWorldLimitMetres) && is_within(emitter.rate, 0, 10'000) &&
           emitter.burst > 0 && is_within(emitter.lifetime, 0.01f, 600) && is_within(emitter.velocity, -1000, 1000) &&
           is_within(emitter.colour, 0, 1) && is_within(emitter.particle_scale, 0.01f, 100) &&
           is_within(emitter.fall.value_or(0), 0, 1000);
}

bool is_valid(const Decal& decal) {
    return std::to_underlying(decal.material) < format::kDecalMaterialNames.size() && is_unit(decal.rotation) &&
           is_within(decal.half_size, 0, kWorldLimitMetres) && is_within(decal.colour, 0, 1) &&
           is_within(decal.opacity, 0, 1) && is_within(decal.fade_angle, 0, radians(90.01f)) &&
           is_within(decal.lifetime.value_or(1), 0.001f, 1e9f);
}

}  // namespace sprawl::effects
