// What is solid in one square of the world: a part `collision/N`. The rules in archive.h apply.
#pragma once

#include <sprawl/format/manifest.h>
#include <sprawl/format/prop.h>

namespace sprawl::format {

constexpr float kCollisionTileMetres = 128;
constexpr float kCollisionStepsPerMetre = 1024;
constexpr std::uint32_t kMaxCollisionPieces = 16384;  ///< In a tile.

/// The round ones stand upright in their box. The numbers are stored: never reorder.
enum class CollisionShape : std::uint32_t { box, sphere, cylinder, capsule, library_mesh };

/// What a run of pieces are copies of.
struct CollisionForm {
    CollisionShape shape = CollisionShape::box;
    MeshBox box{};
    std::uint32_t mesh = 0;  ///< The N of `mesh/N`: the shape itself, or what a prop looks like.
    float friction = 0.5f;
    float restitution = 0;
    PropBuild prop{};
    std::uint32_t piece_count = 0;
};

struct CollisionPiece {
    Placement placement;
    WorldPosition light;  ///< Of the light node that a prop carries, if its build says that it has one.
};

struct CollisionTile {
    WorldPosition origin;
    std::span<const int3> vertices;    ///< In steps from the origin, numbered in order of first use.
    std::span<const uint3> triangles;  ///< Counter-clockwise, seen from the side that is not solid.
    std::span<const CollisionForm> forms;
    std::span<const CollisionPiece> pieces;  ///< Those of the first form, then of the second, and so on.
    memory::SharedBytes storage{};
};

[[nodiscard]] Result<CollisionTile> decode_collision(ByteSpan raw, const Manifest& manifest, memory::Pool& pool);
[[nodiscard]] memory::SharedBytes encode_collision(const CollisionTile& tile, memory::Pool& pool);

[[nodiscard]] bool is_valid(const CollisionForm& form);

}  // namespace sprawl::format
