#pragma once

#include <sprawl/format/effect_names.h>
#include <sprawl/math/quaternion.h>
#include <sprawl/math/world_position.h>

#include <cstdint>
#include <optional>

namespace sprawl::effects {

/// Never used again, so a call with the id of a decal that has gone does nothing.
enum class DecalId : std::uint64_t {};

/// A picture that is cast down the Y axis of a box. Its right is +X and its top is -Z.
struct Decal {
    format::DecalMaterial material = format::DecalMaterial::paint;
    WorldPosition position{};
    Quat rotation{};
    float3 half_size{0.5f, 0.1f, 0.5f};
    float3 colour{1.0f, 1.0f, 1.0f};  ///< Linear. Multiplies the material's own.
    float opacity = 1;
    float fade_angle = radians(60.0f);  ///< It leaves surfaces that lean this far from its Y axis.
    /// Seconds until it is removed. It fades through the second half of them.
    std::optional<float> lifetime{};
    std::uint32_t seed = 0;
};

/// Whether its numbers are finite and in range.
[[nodiscard]] bool is_valid(const Decal& decal);

}  // namespace sprawl::effects
