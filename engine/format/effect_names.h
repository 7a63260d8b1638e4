// What the properties of `particles` and `decal` nodes may name.
#pragma once

#include <sprawl/math/vector.h>

#ifndef SPRAWL_SHADERC
#include <array>
#include <string_view>
#endif

namespace sprawl::format {

enum class Effect : uint { steam, smoke, sparks, spray, litter, leaves, debris };
enum class DecalMaterial : uint { paint, oil, cracks, patch, puddle, skid, scorch, embers, graffiti, poster };

#ifndef SPRAWL_SHADERC
constexpr std::array<std::string_view, 7> kEffectNames{"steam",  "smoke",  "sparks", "spray",
                                                       "litter", "leaves", "debris"};
constexpr std::array<std::string_view, 10> kDecalMaterialNames{"paint", "oil",    "cracks", "patch",    "puddle",
                                                               "skid",  "scorch", "embers", "graffiti", "poster"};
#endif

}  // namespace sprawl::format
