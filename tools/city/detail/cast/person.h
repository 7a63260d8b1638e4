// The parts of a person's mesh. Each adds itself at the tailor's level of detail.
#pragma once

#include <sprawl/city/detail/cast/outfit.h>
#include <sprawl/city/detail/cast/tailor.h>
#include <sprawl/city/detail/materials.h>

namespace sprawl::city {

/// With its clothes, and whatever is slung on it.
void add_trunk(Tailor& tailor, const Outfit& outfit);
void add_arm(Tailor& tailor, const Outfit& outfit, int side);
void add_leg(Tailor& tailor, const Outfit& outfit, int side);
/// With its neck and hair.
void add_head(Tailor& tailor, const Outfit& outfit);
/// The phone and the umbrella.
void add_held_things(Tailor& tailor, const Outfit& outfit);

[[nodiscard]] inline Paint bare(const Outfit& outfit) { return {material::skin, outfit.skin}; }
/// How far the top stands off the body.
[[nodiscard]] inline float bulk_of(Top top) {
    return std::array{0.004f, 0.014f, 0.014f, 0.01f, 0.024f, 0.016f}[std::size_t(top)];
}
/// The height at which the top ends.
[[nodiscard]] inline float hem_of(Top top) {
    return std::array{0.95f, 0.92f, 0.97f, 0.86f, 0.9f, 0.56f}[std::size_t(top)];
}
constexpr float kSkirtHem = 0.6f;

}  // namespace sprawl::city
