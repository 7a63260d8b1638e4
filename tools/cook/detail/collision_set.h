// What one prefab makes solid, sorted into tiles.
#pragma once

#include <sprawl/cook/detail/store.h>
#include <sprawl/format/collision.h>

namespace sprawl::cook::detail {

/// The order is that of the file: the quests last, and each along a Z-order curve.
struct TileKey {
    std::uint32_t quest_plus_one = 0;
    std::uint32_t code = 0;

    friend auto operator<=>(TileKey, TileKey) = default;
};

struct FormedPiece {
    format::CollisionForm form;
    format::CollisionPiece piece;
};

/// What one prefab gives to one tile.
struct CollisionSet {
    std::vector<int3> corners;  ///< Three for each triangle, in steps from the world's origin.
    std::vector<FormedPiece> pieces;
    Aabb bounds;

    auto fields(this auto& self) { return std::tie(self.corners, self.pieces, self.bounds); }
};

using CollisionFragments = std::vector<std::pair<TileKey, format::Part>>;

/// Errors give only the cause.
class CollisionSets {
public:
    CollisionSets(const prefab::Library& library, std::span<const prefab::LightNode> lights)
        : library_(library), lights_(lights) {}

    /// `number` is the N of `mesh/N`, if the mesh is stored as one, and `box` is round the mesh.
    [[nodiscard]] Result<> add(const prefab::MeshNode& node, const format::Placement& placement,
                               const prefab::Mesh& mesh, format::MeshBox box, std::optional<std::uint32_t> number);
    /// Takes those of the type `collision`.
    [[nodiscard]] Result<> add(const prefab::DataNode& node, const format::DataNode& placed);
    [[nodiscard]] Result<> add(const prefab::Barrier& barrier);

    [[nodiscard]] Result<CollisionFragments> store(Store& store) const;

private:
    [[nodiscard]] CollisionSet& set_at(float3 metres, prefab::Membership membership);
    [[nodiscard]] Result<> add_piece(const format::CollisionForm& form, format::CollisionPiece piece,
                                     prefab::Membership membership);
    [[nodiscard]] Result<> add_triangle(std::array<float3, 3> corners, const format::Placement& placement,
                                        prefab::Membership membership);
    [[nodiscard]] std::optional<WorldPosition> light_in(const format::Placement& placement, format::MeshBox box) const;

    const prefab::Library& library_;
    std::span<const prefab::LightNode> lights_;
    std::map<TileKey, CollisionSet> sets_;
};

}  // namespace sprawl::cook::detail
