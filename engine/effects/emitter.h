#pragma once

#include <sprawl/format/effect_names.h>
#include <sprawl/math/quaternion.h>
#include <sprawl/math/world_position.h>

#include <cstdint>
#include <optional>

namespace sprawl::effects {

constexpr std::uint32_t kMaxEmitters = 1024;
/// An emitter that asks for more alive at once is slowed down.
constexpr std::uint32_t kMaxSpritesOfEmitter = 1024;
constexpr std::uint32_t kMaxPiecesOfEmitter = 32;
/// Of all emitters together. The nearest get theirs first.
constexpr std::uint32_t kMaxEmittedSprites = 8192;
constexpr std::uint32_t kMaxPieces = 2048;
/// The `stable_id` of every mesh particle, which is no node's.
constexpr std::uint32_t kPieceStableId = 0xfffffe;

/// Never used again, so a call with the id of an emitter that has gone does nothing.
enum class EmitterId : std::uint64_t {};

/// A box in which particles are born.
struct Emitter {
    format::Effect effect = format::Effect::steam;
    WorldPosition position{};
    Quat rotation{};  ///< Of the box and the velocity.
    float3 half_size{};
    float rate = 10;          ///< Particles a second, from 0 to 10,000.
    std::uint32_t burst = 1;  ///< How many are born together.
    float lifetime = 2;       ///< From 0.01 to 600 s.
    float3 velocity{0.0f, 1.0f, 0.0f};
    float3 colour{1.0f, 1.0f, 1.0f};  ///< Linear. Multiplies the effect's own.
    float particle_scale = 1;
    /// How far below `position` particles land. Without it, meshes land at the foot of the box and the rest never do.
    std::optional<float> fall{};
    std::uint32_t seed = 0;
};

/// Whether its numbers are finite and in range.
[[nodiscard]] bool is_valid(const Emitter& emitter);

}  // namespace sprawl::effects
