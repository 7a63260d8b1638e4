#pragma once

#include <sprawl/effects/detail/source.h>
#include <sprawl/format/manifest.h>
#include <sprawl/scene/scene.h>

namespace sprawl::effects::detail {

struct PlacedPiece {
    std::int64_t number;
    scene::InstanceId instance;
};
/// One emitter's, by rising number.
using PlacedPieces = StaticVector<PlacedPiece, kMaxPiecesOfEmitter>;

/// Puts mesh particles in a scene, as instances of a few meshes of its own. Threads: as the scene.
class Pieces {
public:
    /// Adds a material after the manifest's.
    Pieces(const format::Manifest& manifest, scene::Scene& scene);
    Pieces(const Pieces&) = delete;
    ~Pieces();

    /// Moves, adds and removes instances until they are `poses`, or as many as the scene has room for.
    void place(PlacedPieces& placed, PieceMesh mesh, std::span<const Pose> poses);
    void remove(PlacedPieces& placed) { place(placed, {}, {}); }

private:
    scene::Scene& scene_;
    std::optional<scene::GeometryId> geometry_;
    std::array<std::uint32_t, kPieceMeshCount> offsets_{};
};

}  // namespace sprawl::effects::detail
