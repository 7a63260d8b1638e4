// What makes each effect what it is.
#pragma once

#include <sprawl/effects/detail/flight.h>
#include <sprawl/effects/detail/moment.h>
#include <sprawl/scene/effects.h>

#include <utility>

namespace sprawl::effects::detail {

enum class PieceMesh : std::uint8_t { sheet, leaf, chunk };
constexpr std::size_t kPieceMeshCount = 3;

struct Recipe {
    Medium medium;
    float spread = 0;        ///< Metres a second that chance adds to the velocity, on each axis,
    float spread_share = 0;  ///< and as a share of the speed.
    float bounce = 0;
    float shortest_life = 1;  ///< As a share of the emitter's.
    float radius = 0;
    float growth = 0;  ///< Metres that the radius gains in the first second. It slows from then on.
    float opacity = 1;
    float3 colours[2]{};  ///< Each particle's lies between these.
    scene::SpriteShape shape{};
    std::optional<PieceMesh> mesh{};  ///< In place of a sprite.
    /// Once it has landed, gusts drive it on, at the level part of the emitter's velocity.
    bool skitters = false;
};

constexpr float kGravity = -9.81f;

/// By format::Effect.
inline const Recipe& recipe_of(format::Effect effect) {
    using enum scene::SpriteShape;
    static constexpr Recipe kRecipes[] = {{.medium = {0.7f, 0.9f, kWind * 0.45f},
                                           .spread = 0.25f,
                                           .spread_share = 0.1f,
                                           .shortest_life = 0.7f,
                                           .radius = 0.22f,
                                           .growth = 0.42f,
                                           .opacity = 0.3f,
                                           .colours = {float3(0.85f), float3(0.95f)},
                                           .shape = puff},
                                          {.medium = {0.9f, 0.7f, kWind * 0.7f},
                                           .spread = 0.25f,
                                           .spread_share = 0.1f,
                                           .shortest_life = 0.7f,
                                           .radius = 0.2f,
                                           .growth = 0.5f,
                                           .opacity = 0.7f,
                                           .colours = {float3(0.04f), float3(0.1f)},
                                           .shape = puff},
                                          {.medium = {kGravity, 0.9f},
                                           .spread = 1.3f,
                                           .spread_share = 0.35f,
                                           .bounce = 0.35f,
                                           .shortest_life = 0.35f,
                                           .radius = 0.006f,
                                           .opacity = 24,
                                           .colours = {{1.0f, 0.5f, 0.14f}, {1.0f, 0.72f, 0.36f}},
                                           .shape = spark},
                                          {.medium = {kGravity, 1.15f, kWind * 0.3f},
                                           .spread = 0.1f,
                                           .spread_share = 0.2f,
                                           .shortest_life = 0.7f,
                                           .radius = 0.004f,
                                           .opacity = 0.6f,
                                           .colours = {float3(0.9f), float3(1.0f)},
                                           .shape = drop},
                                          {.medium = {kGravity, 7},
                                           .spread = 0.3f,
                                           .shortest_life = 0.8f,
                                           .radius = 0.13f,
                                           .colours = {{0.42f, 0.36f, 0.27f}, {0.75f, 0.75f, 0.72f}},
                                           .mesh = PieceMesh::sheet,
                                           .skitters = true},
                                          {.medium = {kGravity, 9, kWind * 0.5f},
                                           .spread = 0.3f,
                                           .shortest_life = 0.8f,
                                           .radius = 0.07f,
                                           .colours = {{0.3f, 0.1f, 0.02f}, {0.36f, 0.3f, 0.04f}},
                                           .mesh = PieceMesh::leaf,
                                           .skitters = true},
                                          {.medium = {kGravity, 0},
                                           .spread_share = 0.45f,
                                           .bounce = 0.35f,
                                           .shortest_life = 0.8f,
                                           .radius = 0.05f,
                                           .colours = {float3(0.15f), float3(0.4f)},
                                           .mesh = PieceMesh::chunk}};
    static_assert(std::size(kRecipes) == format::kEffectNames.size());
    return kRecipes[std::to_underlying(effect)];
}

}  // namespace sprawl::effects::detail
