#include <sprawl/format/collision.h>
#include <sprawl/format/detail/stored_nodes.h>

namespace sprawl::format {
namespace {

using namespace detail;

// Vertices and pieces are stored as steps from the one before, and a corner as how far it lies behind the first vertex
// that has not been used.

struct Head {
    WorldPosition origin;
    uint vertices, triangles, forms, pieces;
};

struct StoredPiece {
    StoredPlacement placement;
    uint3 to_light;
};

Result<> load_mesh(std::span<int3> vertices, std::span<uint3> triangles) {
    constexpr int kFarthest = int(2 * kWorldLimitMetres * kCollisionStepsPerMetre);
    for (int3 previous{}; int3& vertex : vertices) {
        previous = vertex = add_folded(previous, uint3(vertex));
        if (min_lane(vertex) < -kFarthest || max_lane(vertex) > kFarthest)
            return damaged("a vertex is outside the world");
    }
    for (uint unused = 0; uint3& triangle : triangles) {
        for (uint& corner : triangle.lanes) {
            corner = corner == 0 ? unused++ : unused - corner;
            if (corner >= unused || corner >= vertices.size())
                return damaged("a triangle has a corner that is missing");
        }
    }
    return {};
}

Result<> check_forms(const CollisionTile& tile, std::size_t mesh_count) {
    std::uint64_t pieces = 0;
    for (const CollisionForm& form : tile.forms) {
        const bool uses_mesh = form.shape == CollisionShape::library_mesh || form.prop.mass > 0;
        if (!is_valid(form) || (uses_mesh && form.mesh >= mesh_count)) {
            return damaged("form ", &form - tile.forms.data(), " is impossible");
        }
        pieces += form.piece_count;
    }
    if (pieces != tile.pieces.size() || pieces > kMaxCollisionPieces) return damaged("its pieces are miscounted");
    return {};
}

}  // namespace

bool is_valid(const CollisionForm& form) {
    constexpr float kMost = 1e9f;
    const PropBuild& prop = form.prop;
    const float4 numbers{form.friction, prop.mass, prop.strength, prop.toughness};
    const bool can_break = prop.mass >= 0.01f && prop.toughness > 0 && form.shape == CollisionShape::box;
    return form.shape <= CollisionShape::library_mesh && within(form.box.centre, kMaxCoordinate) &&
           within(form.box.half_size, kMaxCoordinate) && within(numbers, kMost) && min_lane(numbers) >= 0 &&
           form.restitution >= 0 && form.restitution <= 1 && prop.stuff <= PropStuff::water_main &&
           (prop.mass == 0 || can_break);
}

Result<CollisionTile> decode_collision(ByteSpan raw, const Manifest& manifest, memory::Pool& pool) {
    Reader reader{raw};
    const auto head = reader.record<Head>();
    const auto stored_vertices = reader.columns<int3>(head.vertices);
    const auto stored_triangles = reader.columns<uint3>(head.triangles);
    const auto stored_forms = reader.columns<CollisionForm>(head.forms);
    const auto stored_pieces = reader.columns<StoredPiece>(head.pieces);
    SPRAWL_TRY(reader.finish());
    Arrays arrays = SPRAWL_TRY(
        Arrays::try_create(pool, stored_vertices.loaded_bytes() + stored_triangles.loaded_bytes() +
                                     stored_forms.loaded_bytes() + Arrays::bytes_for<CollisionPiece>(head.pieces)));
    Arrays scratch = SPRAWL_TRY(Arrays::try_create(pool, stored_pieces.loaded_bytes()));

    const std::span<int3> vertices = stored_vertices.load(arrays);
    const std::span<uint3> triangles = stored_triangles.load(arrays);
    SPRAWL_TRY(load_mesh(vertices, triangles));
    const std::span<CollisionPiece> pieces = arrays.take<CollisionPiece>(head.pieces);
    WorldPosition position = head.origin;
    for (std::size_t index = 0; const StoredPiece& stored : stored_pieces.load(scratch)) {
        position = {add_folded(position.fixed, stored.placement.step)};
        pieces[index] = {load_placement(stored.placement, position), {add_folded(position.fixed, stored.to_light)}};
        if (!is_valid(pieces[index++].placement)) return damaged("piece ", index - 1, " is impossible");
    }
    CollisionTile tile{head.origin, vertices, triangles, stored_forms.load(arrays), pieces, arrays.storage()};
    SPRAWL_TRY(check_forms(tile, manifest.meshes.size()));
    return tile;
}

memory::SharedBytes encode_collision(const CollisionTile& tile, memory::Pool& pool) {
    Writer writer{pool};
    writer.record(Head{tile.origin, uint(tile.vertices.size()), uint(tile.triangles.size()), uint(tile.forms.size()),
                       uint(tile.pieces.size())});
    write_converted(writer, tile.vertices, pool, [previous = int3{}](int3 vertex) mutable {
        return folded_difference(std::exchange(previous, vertex), vertex);
    });
    write_converted(writer, tile.triangles, pool, [unused = 0u](uint3 triangle) mutable {
        for (uint& corner : triangle.lanes) {
            corner = unused - corner;
            unused += corner == 0;
        }
        return triangle;
    });
    writer.columns(tile.forms);
    write_converted(writer, tile.pieces, pool, [previous = tile.origin.fixed](const CollisionPiece& piece) mutable {
        const int3 position = piece.placement.position.fixed;
        return StoredPiece{
            store_placement(piece.placement, folded_difference(std::exchange(previous, position), position)),
            folded_difference(position, piece.light.fixed)};
    });
    return writer.finish();
}

}  // namespace sprawl::format
