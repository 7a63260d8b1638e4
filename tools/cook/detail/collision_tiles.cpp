#include <sprawl/cook/detail/collision_tiles.h>
#include <sprawl/cook/detail/parallel.h>

#include <meshoptimizer.h>

namespace sprawl::cook::detail {
namespace {

/// Returns how many it dropped.
std::size_t keep_largest(std::vector<FormedPiece>& pieces) {
    if (pieces.size() <= format::kMaxCollisionPieces) return 0;
    std::ranges::stable_sort(pieces, std::greater{}, [](const FormedPiece& one) {
        return length(one.form.box.half_size * one.piece.placement.scale);
    });
    const std::size_t dropped = pieces.size() - format::kMaxCollisionPieces;
    pieces.resize(format::kMaxCollisionPieces);
    return dropped;
}

Result<format::Part> store_tile(CollisionSet set, Store& store) {
    const float3 middle = round(clamp(set.bounds.centre(), -kWorldLimitMetres, kWorldLimitMetres - 1));
    for (int3& corner : set.corners) corner -= int3(middle * format::kCollisionStepsPerMetre);
    std::vector<uint3> triangles(set.corners.size() / 3);
    std::vector<int3> vertices;
    if (!triangles.empty()) {
        // The remap of a mesh with no indices is its indices, in order of first use.
        uint* const indices = triangles[0].lanes;
        const std::size_t count = set.corners.size();
        vertices.resize(meshopt_generateVertexRemap(indices, nullptr, count, set.corners.data(), count, sizeof(int3)));
        meshopt_remapVertexBuffer(vertices.data(), set.corners.data(), count, sizeof(int3), indices);
    }

    using FormWords = std::array<std::uint32_t, sizeof(format::CollisionForm) / 4>;
    std::map<FormWords, std::vector<format::CollisionPiece>> by_form;
    for (const auto& [form, piece] : set.pieces) by_form[std::bit_cast<FormWords>(form)].push_back(piece);
    std::vector<format::CollisionForm> forms;
    std::vector<format::CollisionPiece> pieces;
    for (const auto& [words, copies] : by_form) {
        forms.emplace_back(std::bit_cast<format::CollisionForm>(words)).piece_count = std::uint32_t(copies.size());
        pieces.insert(pieces.end(), copies.begin(), copies.end());
    }
    return store.put(
        format::encode_collision({translated({}, middle), vertices, triangles, forms, pieces}, pool()).span());
}

}  // namespace

void CollisionTiles::add(const CookedPrefab& prefab, std::uint32_t first_promoted_mesh) {
    // Without promoted meshes, its tiles need not be cooked again when an earlier prefab gains one.
    if (prefab.promoted.empty()) first_promoted_mesh = 0;
    for (const auto& [key, set] : prefab.collision) tiles_[key].push_back({set, first_promoted_mesh});
}

Result<CookedTile> CollisionTiles::cook_tile(TileKey key, std::span<const Fragment> fragments, Store& store) {
    CollisionSet all;
    std::size_t left_out = 0;
    for (const Fragment& fragment : fragments) {
        CollisionSet set = SPRAWL_TRY(store.get_value<CollisionSet>(fragment.set));
        for (FormedPiece& one : set.pieces) {
            if (one.form.mesh >= kPromotedMesh) one.form.mesh += fragment.first_promoted_mesh - kPromotedMesh;
        }
        all.corners.insert(all.corners.end(), set.corners.begin(), set.corners.end());
        all.pieces.insert(all.pieces.end(), set.pieces.begin(), set.pieces.end());
        all.bounds.grow(set.bounds);
        if (all.pieces.size() > 4 * format::kMaxCollisionPieces) left_out += keep_largest(all.pieces);
    }
    left_out += keep_largest(all.pieces);
    const format::CollisionInfo info{all.bounds, key.quest_plus_one - 1};
    return CookedTile{info, SPRAWL_TRY(store_tile(std::move(all), store)), left_out};
}

Result<std::vector<CookedTile>> CollisionTiles::cook(Store& store, const ProgressCallback& progress,
                                                     std::vector<prefab::Skipped>& skipped) const {
    if (tiles_.size() > format::kMaxCollisionTiles) {
        return fail(ErrorCode::bad_input, "the world and its quests have ", tiles_.size(),
                    " tiles of collision, and the limit is ", format::kMaxCollisionTiles);
    }
    std::vector<const decltype(tiles_)::value_type*> order;
    for (const auto& tile : tiles_) order.push_back(&tile);
    std::vector<CookedTile> tiles =
        SPRAWL_TRY(make_all(order.size(), "Merging collision", progress, [&](std::size_t index) {
            const auto& [tile, fragments] = *order[index];
            Key key = key_of("collision", tile);
            for (const Fragment& fragment : fragments)
                key = key_of(key, fragment.set.checksum, fragment.first_promoted_mesh);
            return store.once(key, [&] { return cook_tile(tile, fragments, store); });
        }));
    for (const CookedTile& tile : tiles) {
        if (tile.pieces_left_out == 0) continue;
        const int3 middle{tile.info.bounds.centre()};
        skipped.push_back(
            {Text<64>{"collision near ", middle.x, ",", middle.z}.c_str(),
             Text<160>{"its ", tile.pieces_left_out, " smallest objects are not solid: a square of 128 m holds ",
                       format::kMaxCollisionPieces}
                 .c_str()});
    }
    return tiles;
}

}  // namespace sprawl::cook::detail
