#include <sprawl/scene/effects.h>

namespace sprawl::scene {

Effects::Effects() {
    sprites.reserve(kMaxSprites);
    decals.reserve(kMaxDecals);
    lines.reserve(kMaxDebugLines);
    sectors.reserve(kMaxSectorIds);
}

}  // namespace sprawl::scene
