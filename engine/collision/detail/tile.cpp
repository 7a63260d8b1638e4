#include <sprawl/collision/detail/tile.h>
#include <sprawl/collision/system.h>
#include <sprawl/format/geometry.h>

namespace sprawl::collision::detail {
namespace {

using format::CollisionForm;
using format::CollisionShape;
using memory::pools::physics;
using physics::PlacedShape;
using physics::Shape;

static_assert(std::uint64_t{format::kMaxCollisionTiles} * format::kMaxCollisionPieces - 1 <= ~kFirstPropTag);

// Jolt names a triangle in a compound with 32 bits, so a compound can hold only a few large meshes.
constexpr std::uint32_t kLargeMeshBytes = 32_KiB;
constexpr std::size_t kMostLargeMeshes = 128;

/// The coarsest level that strays by less than a foot or a tyre would notice, unless that is still too much to hold.
const format::MeshLevel& level_to_touch(const format::MeshHeader& mesh) {
    constexpr uint kMostClusters = 4096;
    const float error = min(0.004f * length(mesh.half_size), 0.02f);
    uint level = 0;
    while (level + 1 < mesh.level_count &&
           (mesh.levels[level + 1].error <= error || mesh.levels[level].cluster_count > kMostClusters)) {
        ++level;
    }
    return mesh.levels[level];
}

/// A library mesh is solid as it is drawn, so the file holds nothing more for it.
struct DecodeMeshShape {
    Result<Shape> operator()(format::PartName name, const memory::SharedBytes& raw) const {
        const memory::SharedBytes loaded =
            SPRAWL_TRY(format::decode_library_mesh(raw.span(), name.index, *manifest, memory::pools::resources));
        const format::MeshView mesh{loaded.span()};
        const format::MeshLevel& level = level_to_touch(mesh.header);
        // Clusters share no vertices, but an edge is smooth to slide over only if its triangles share its ends.
        HashMap<std::array<uint, 3>, uint> numbers{physics};
        Vector<float3> vertices{physics};
        Vector<uint3> triangles{physics};
        for (const format::Cluster& cluster : mesh.clusters.subspan(level.first_cluster, level.cluster_count)) {
            for (const uint triangle : mesh.triangles.subspan(cluster.first_triangle, cluster.triangle_count)) {
                uint3 corners = format::triangle_corners(triangle);
                for (uint& corner : corners.lanes) {
                    const float3 position = mesh.positions[cluster.first_vertex + corner];
                    corner = numbers.try_emplace(std::bit_cast<std::array<uint, 3>>(position), vertices.size())
                                 .first->second;
                    if (corner == vertices.size()) vertices.push_back(position);
                }
                triangles.push_back(corners);
                if ((cluster.flags & format::kClusterDoubleSided) != 0) triangles.push_back(uint3(corners.xzy));
            }
        }
        return Shape::mesh(vertices, triangles).value_or(Shape{});  // It has no area to touch.
    }

    resource::Token<format::Manifest> manifest;
};

struct DecodedTile {
    format::CollisionTile stored;
    Vector<resource::Token<Shape>> meshes{physics};  ///< Of each form that is a library mesh, in turn.
};

struct DecodeTile {
    Result<DecodedTile> operator()(format::PartName, const memory::SharedBytes& raw,
                                   resource::Dependencies& needs) const {
        DecodedTile tile{SPRAWL_TRY(format::decode_collision(raw.span(), *manifest, physics))};
        for (const CollisionForm& form : tile.stored.forms) {
            if (form.shape != CollisionShape::library_mesh) continue;
            tile.meshes.push_back(needs.request({format::PartKind::mesh, form.mesh}, DecodeMeshShape{manifest}));
        }
        return tile;
    }

    resource::Token<format::Manifest> manifest;
};

Shape plain_shape(CollisionShape shape, float3 half) {
    const float radius = min(half.x, half.z);
    if (shape == CollisionShape::sphere) return Shape::sphere(min_lane(half));
    if (shape == CollisionShape::cylinder) return Shape::cylinder(radius, 2 * half.y);
    if (shape == CollisionShape::capsule) return Shape::capsule(min(radius, half.y), 2 * half.y);
    return Shape::box(half);
}

class TileBuilder {
public:
    TileBuilder(const DecodedTile& decoded, const format::Manifest& manifest, std::uint32_t index)
        : stored_{decoded.stored}, manifest_{manifest}, index_{index} {
        tile_.meshes = decoded.meshes;
    }

    Result<Tile> run() {
        add_triangles();
        auto next_mesh = tile_.meshes.begin();
        for (std::span rest = stored_.pieces; const CollisionForm& form : stored_.forms) {
            const Shape mesh = form.shape == CollisionShape::library_mesh ? **next_mesh++ : Shape{};
            for (const format::CollisionPiece& piece :
                 std::exchange(rest, rest.subspan(form.piece_count)).first(form.piece_count)) {
                form.prop.mass > 0 ? add_prop(form, piece) : add_piece(form, piece.placement, mesh);
            }
        }
        for (const Group& group : groups_)
            add_body(SPRAWL_TRY(Shape::compound(group.pieces)), group.friction, group.restitution);
        tile_.proxies.reserve(tile_.scenery.size());
        return std::move(tile_);
    }

private:
    /// Pieces that become one body.
    struct Group {
        float friction;
        float restitution;
        bool is_large;
        Vector<PlacedShape> pieces{physics};
    };

    void add_body(Shape shape, float friction, float restitution) {
        tile_.scenery.push_back({.shape = std::move(shape),
                                 .pose = {stored_.origin},
                                 .motion = physics::Motion::fixed,
                                 .layer = physics::Layer::scenery,
                                 .friction = friction,
                                 .restitution = restitution});
    }

    void add_triangles() {
        Vector<float3> vertices{physics};
        vertices.reserve(stored_.vertices.size());
        for (const int3 steps : stored_.vertices) vertices.push_back(float3(steps) / format::kCollisionStepsPerMetre);
        // It fails only if none has an area.
        if (Result<Shape> mesh = Shape::mesh(vertices, stored_.triangles))
            add_body(*std::move(mesh), CollisionForm{}.friction, 0);
    }

    void add_prop(const CollisionForm& form, const format::CollisionPiece& piece) {
        tile_.props.push_back(
            {form, piece, kFirstPropTag + std::uint64_t{index_} * format::kMaxCollisionPieces + tile_.props.size()});
    }

    void add_piece(const CollisionForm& form, const format::Placement& placement, const Shape& mesh) {
        constexpr float kSmallestScale = 1e-5f;
        const bool is_mesh = form.shape == CollisionShape::library_mesh;
        if (is_mesh && (!mesh || min_lane(abs(placement.scale)) < kSmallestScale)) return;
        const bool is_large = is_mesh && manifest_.meshes[form.mesh].loaded_bytes > kLargeMeshBytes;
        auto group = std::ranges::find_if(groups_, [&](const Group& one) {
            return one.friction == form.friction && one.restitution == form.restitution && one.is_large == is_large &&
                   (!is_large || one.pieces.size() < kMostLargeMeshes);
        });
        if (group == groups_.end()) group = groups_.insert(group, {form.friction, form.restitution, is_large});

        const float3 offset = offset_between(stored_.origin, placement.position);
        if (is_mesh) return group->pieces.push_back({mesh, offset, placement.rotation, placement.scale});
        group->pieces.push_back({plain_shape(form.shape, abs(form.box.half_size * placement.scale)),
                                 offset + rotate(placement.rotation, form.box.centre * placement.scale),
                                 placement.rotation});
    }

    const format::CollisionTile& stored_;
    const format::Manifest& manifest_;
    std::uint32_t index_;
    Tile tile_;
    Vector<Group> groups_{physics};
};

Result<Tile> build(const resource::Token<DecodedTile>& token, const format::Manifest& manifest, format::PartName name) {
    const Shared<DecodedTile> decoded = SPRAWL_TRY(token.result());
    Result<Tile> tile = TileBuilder{*decoded, manifest, name.index}.run();
    if (!tile) return fail(ErrorCode::bad_input, to_text(name), ": ", tile.error().message);
    return tile;
}

}  // namespace

TileLoad::TileLoad(world::World& world, std::uint32_t index) : result_{make_shared_in<Outcome>(physics)} {
    const format::PartName name{format::PartKind::collision, index};
    // Ahead of what is only seen.
    auto token = world.loader().request(name, DecodeTile{world.manifest_token()}, resource::Priority::high);
    jobs::Builder chain{jobs::Priority::background};
    chain.wait_for(token.ready());
    chain.add("collision.build", [token, name, manifest = world.manifest_token(), wanted = Weak<Outcome>{result_}] {
        if (const Shared<Outcome> result = wanted.lock())
            *result = make_unique_in<Result<Tile>>(physics, build(token, *manifest, name));
    });
    done_ = chain.finish();
}

std::pair<std::uint32_t, std::uint32_t> prop_of_tag(std::uint64_t tag) {
    const auto number = std::uint32_t(tag - kFirstPropTag);
    return {number / format::kMaxCollisionPieces, number % format::kMaxCollisionPieces};
}

}  // namespace sprawl::collision::detail
