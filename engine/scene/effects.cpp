#include <sprawl/scene/effects.h>

namespace sprawl::scene {

void SeenEffects::make_room() {
    sprites.reserve(kMaxSprites);
    decals.reserve(kMaxDecals);
}

Effects::Effects() {
    make_room();
    lines.reserve(kMaxDebugLines);
    sectors.reserve(kMaxSectorIds);
}

}  // namespace sprawl::scene
