#include <sprawl/effects/detail/pieces.h>
#include <sprawl/format/geometry.h>

namespace sprawl::effects::detail {
namespace {

/// Triangles from a hub to each edge of a rim, and as many from a second hub if it is a solid. About 1 m in radius.
struct Fan {
    StaticVector<float3, 8> rim;
    StaticVector<float3, 2> hubs;

    [[nodiscard]] format::MeshHeader header() const {
        format::MeshHeader header{};
        header.level_count = header.cluster_count = header.levels[0].cluster_count = 1;
        header.triangle_count = uint(rim.size() * hubs.size());
        header.vertex_count = 3 * header.triangle_count;
        format::lay_out(header);
        return header;
    }
};

/// By PieceMesh.
std::array<Fan, kPieceMeshCount> make_fans() {
    return {Fan{{{0.7f, 0.25f, -1}, {0, -0.05f, -0.95f}, {-0.7f, 0, -1}, {-0.65f, 0.3f, 0.9f}, {0.7f, -0.1f, 1}},
                {{0.1f, 0.12f, 0}}},
            Fan{{{0, 0.2f, -1},
                 {-0.45f, 0.1f, -0.3f},
                 {-0.5f, 0.15f, 0.4f},
                 {0, 0, 0.9f},
                 {0.5f, 0.2f, 0.4f},
                 {0.45f, 0.1f, -0.3f}},
                {{0, -0.1f, 0}}},
            Fan{{{1, 0.1f, 0}, {0.3f, -0.2f, -0.8f}, {-0.7f, 0.2f, -0.5f}, {-0.8f, -0.1f, 0.4f}, {0.2f, 0, 0.7f}},
                {{0.2f, 0.6f, 0}, {-0.2f, -0.5f, 0.1f}}}};
}

void write_mesh(const Fan& fan, uint material, std::span<std::byte> bytes) {
    const format::MeshHeader header = fan.header();
    std::memcpy(bytes.data(), &header, sizeof header);
    const format::MutableMeshView mesh{bytes};
    mesh.clusters[0] = {{}, {}, 0, 0, header.triangle_count, material, format::kClusterDoubleSided};
    for (uint triangle = 0; triangle < header.triangle_count; ++triangle) {
        const std::size_t edge = triangle % fan.rim.size(), hub = triangle / fan.rim.size();
        std::array corners{fan.hubs[hub], fan.rim[edge], fan.rim[(edge + 1) % fan.rim.size()]};
        if (hub == 1) std::swap(corners[1], corners[2]);
        const uint normal = format::pack_normal(cross(corners[1] - corners[0], corners[2] - corners[0]));
        mesh.triangles[triangle] = format::pack_triangle(uint3(0, 1, 2) + 3 * triangle, 0);
        for (uint corner = 0; corner < 3; ++corner) {
            mesh.positions[3 * triangle + corner] = corners[corner];
            mesh.attributes[3 * triangle + corner] = {normal, 0xffffffff, {}};
        }
    }
    format::fit_boxes(mesh);
}

}  // namespace

Pieces::Pieces(const format::Manifest& manifest, scene::Scene& scene) : scene_{scene} {
    Vector<format::Material> materials{manifest.materials.begin(), manifest.materials.end(), memory::pools::rendering};
    materials.push_back({.roughness = 0.8f, .flags = format::kMaterialDoubleSided});
    scene.set_materials(materials);

    const std::array<Fan, kPieceMeshCount> fans = make_fans();
    std::uint32_t end = 0;
    for (std::size_t mesh = 0; mesh < fans.size(); ++mesh) {
        offsets_[mesh] = std::exchange(end, end + uint(format::mesh_bytes(fans[mesh].header())));
    }
    const auto bytes = memory::SharedBytes::allocate(memory::pools::rendering, end);
    std::memset(bytes.data(), 0, end);
    for (std::size_t mesh = 0; mesh < fans.size(); ++mesh) {
        write_mesh(fans[mesh], uint(materials.size() - 1), bytes.span().subspan(offsets_[mesh]));
    }
    geometry_ = scene.add_geometry(bytes);
}

Pieces::~Pieces() {
    if (geometry_) scene_.remove_geometry(*geometry_);
}

void Pieces::place(PlacedPieces& placed, PieceMesh mesh, std::span<const Pose> poses) {
    if (!geometry_) return;
    const PlacedPieces before = std::exchange(placed, {});
    auto old = before.begin();
    for (const Pose& pose : poses) {
        for (; old != before.end() && old->number < pose.number; ++old) scene_.remove_instance(old->instance);
        const scene::Instance instance{.geometry = *geometry_,
                                       .mesh_offset = offsets_[std::to_underlying(mesh)],
                                       .position = pose.position,
                                       .rotation = pose.rotation,
                                       .scale = float3(pose.scale),
                                       .kind = format::SurfaceKind::prop,
                                       .tint = pose.tint,
                                       .stable_id = kPieceStableId};
        if (old != before.end() && old->number == pose.number) {
            scene_.move_instance(old->instance, instance);
            placed.push_back(*old++);
        } else if (const std::optional<scene::InstanceId> added = scene_.add_instance(instance)) {
            placed.push_back({pose.number, *added});
        }
    }
    for (; old != before.end(); ++old) scene_.remove_instance(old->instance);
}

}  // namespace sprawl::effects::detail
