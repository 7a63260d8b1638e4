// Boxes, offsets and first indices are not stored but computed, so no file can hold a wrong one.
#include <sprawl/format/detail/bytes.h>
#include <sprawl/format/detail/vertex_codec.h>
#include <sprawl/format/geometry.h>

#include <limits>

namespace sprawl::format {
namespace {

using detail::Arrays;
using detail::damaged;

struct Counts {
    uint meshes = 0, clusters = 0, triangles = 0;
};

struct StoredMesh {
    std::array<uint, kMaxMeshLevels> cluster_counts;  ///< The first zero ends the levels.
    std::array<float, kMaxMeshLevels> errors;
};

struct StoredCluster {
    std::uint8_t triangle_count, vertex_count, flags, unused;
    uint first_material;
};

/// A corner is stored as how many vertices back it lies from the first unused one, so 0 starts a new vertex.
/// Strips, fans and quads then repeat the same few bytes.
using StoredCorners = std::array<std::uint8_t, 3>;

struct Stored {
    std::span<const StoredMesh> meshes;
    std::span<const StoredCluster> clusters;
    ByteSpan corners;
    ByteSpan material_offsets;
};

template <class T>
constexpr std::size_t padded_bytes(std::size_t count) {
    return (count * sizeof(T) + kMeshAlignment - 1) / kMeshAlignment * kMeshAlignment;
}

/// Takes the mesh's clusters off the front of `clusters`.
Result<MeshHeader> load_header(const StoredMesh& mesh, std::span<const StoredCluster>& clusters) {
    MeshHeader header{};
    for (float error = 0; header.level_count < kMaxMeshLevels && mesh.cluster_counts[header.level_count] > 0;) {
        const MeshLevel level{header.cluster_count, mesh.cluster_counts[header.level_count],
                              mesh.errors[header.level_count]};
        if (level.cluster_count > clusters.size() - header.cluster_count || !(level.error >= error) ||
            !std::isfinite(level.error)) {
            return damaged("a level of detail is impossible");
        }
        error = level.error;
        header.cluster_count += level.cluster_count;
        header.levels[header.level_count++] = level;
    }
    if (header.level_count == 0) return damaged("a mesh is empty");

    std::uint64_t triangles = 0, vertices = 0;
    for (const StoredCluster& cluster : clusters.first(header.cluster_count)) {
        if (cluster.triangle_count == 0 || cluster.triangle_count > kMaxClusterTriangles ||
            cluster.vertex_count > 3 * cluster.triangle_count || cluster.flags > kAllClusterFlags) {
            return damaged("a cluster is impossible");
        }
        triangles += cluster.triangle_count;
        vertices += cluster.vertex_count;
    }
    if (triangles > kMaxPartBytes / sizeof(uint)) return damaged("a mesh is too large");
    header.triangle_count = uint(triangles);
    header.vertex_count = uint(vertices);
    lay_out(header);
    clusters = clusters.subspan(header.cluster_count);
    return header;
}

/// The counts must agree with each other before they decide the size of anything.
Result<> check_totals(Stored stored, std::size_t loaded_bytes) {
    std::size_t bytes = 0, triangles = 0;
    for (const StoredMesh& mesh : stored.meshes) {
        const MeshHeader header = SPRAWL_TRY(load_header(mesh, stored.clusters));
        bytes += mesh_bytes(header);
        triangles += header.triangle_count;
    }
    if (bytes != loaded_bytes || bytes > kMaxPartBytes || triangles != stored.material_offsets.size() ||
        !stored.clusters.empty()) {
        return damaged("its meshes do not come to the listed size");
    }
    return {};
}

bool load_triangles(const StoredCluster& cluster, const std::byte* corners, const std::byte* material_offsets,
                    std::size_t material_count, uint* triangles) {
    uint used = 0, highest_offset = 0;
    bool in_range = true;
    for (uint triangle = 0; triangle < cluster.triangle_count; ++triangle) {
        uint3 vertices;
        for (uint& vertex : vertices.lanes) {
            const uint back = std::to_integer<uint>(*corners++);
            in_range &= back <= used;
            vertex = used - back;
            used += back == 0;
        }
        const uint offset = std::to_integer<uint>(material_offsets[triangle]);
        highest_offset = max(highest_offset, offset);
        triangles[triangle] = pack_triangle(vertices, offset);
    }
    return in_range && used == cluster.vertex_count &&
           std::size_t{cluster.first_material} + highest_offset < material_count;
}

/// Everything but the vertices and the boxes.
Result<> load_topology(Stored stored, std::size_t material_count, std::span<std::byte> out) {
    for (const StoredMesh& stored_mesh : stored.meshes) {
        const StoredCluster* source = stored.clusters.data();
        const MeshHeader header = SPRAWL_TRY(load_header(stored_mesh, stored.clusters));
        std::memcpy(out.data(), &header, sizeof header);
        const MutableMeshView mesh{out};
        uint vertex = 0, triangle = 0;
        for (Cluster& cluster : mesh.clusters) {
            cluster = {.first_vertex = vertex,
                       .first_triangle = triangle,
                       .triangle_count = source->triangle_count,
                       .first_material = source->first_material,
                       .flags = source->flags};
            if (!load_triangles(*source, &stored.corners[triangle * sizeof(StoredCorners)],
                                &stored.material_offsets[triangle], material_count, &mesh.triangles[triangle])) {
                return damaged("a triangle has a corner or a material that does not exist");
            }
            vertex += source->vertex_count;
            triangle += source->triangle_count;
            ++source;
        }
        stored.corners = stored.corners.subspan(triangle * sizeof(StoredCorners));
        stored.material_offsets = stored.material_offsets.subspan(triangle);
        out = out.subspan(mesh_bytes(header));
    }
    return {};
}

uint vertex_count(const Cluster& cluster, std::span<const Cluster> clusters, const MeshHeader& header) {
    return (&cluster == &clusters.back() ? header.vertex_count : (&cluster)[1].first_vertex) - cluster.first_vertex;
}

StoredMesh store_mesh(const MeshHeader& header) {
    StoredMesh stored{};
    for (uint level = 0; level < header.level_count; ++level) {
        stored.cluster_counts[level] = header.levels[level].cluster_count;
        stored.errors[level] = header.levels[level].error;
    }
    return stored;
}

void store_triangles(std::span<const uint> triangles, std::byte*& corners, std::byte*& material_offsets) {
    uint used = 0;
    for (const uint triangle : triangles) {
        const uint3 vertices = triangle_corners(triangle);
        for (const uint vertex : vertices.lanes) {
            *corners++ = std::byte(used - vertex);
            used += vertex == used;
        }
        *material_offsets++ = std::byte(triangle_material_offset(triangle));
    }
}

/// Rounds outwards, so that centre ± half_size holds the box in float arithmetic.
void set_box(const Aabb& box, float3& centre, float3& half_size) {
    constexpr float kSlack = 2 * std::numeric_limits<float>::epsilon();
    centre = box.centre();
    half_size = max(box.high - centre, centre - box.low);
    const float3 shortfall = max(box.high - (centre + half_size), (centre - half_size) - box.low);
    if (max_lane(shortfall) > 0) half_size += max(abs(box.low), abs(box.high)) * kSlack;
}

}  // namespace

std::size_t mesh_bytes(const MeshHeader& header) {
    return padded_bytes<MeshHeader>(1) + padded_bytes<Cluster>(header.cluster_count) +
           padded_bytes<float3>(header.vertex_count) + padded_bytes<VertexAttributes>(header.vertex_count) +
           padded_bytes<uint>(header.triangle_count);
}

void lay_out(MeshHeader& header) {
    header.clusters_offset = uint(padded_bytes<MeshHeader>(1));
    header.positions_offset = header.clusters_offset + uint(padded_bytes<Cluster>(header.cluster_count));
    header.attributes_offset = header.positions_offset + uint(padded_bytes<float3>(header.vertex_count));
    header.triangles_offset = header.attributes_offset + uint(padded_bytes<VertexAttributes>(header.vertex_count));
}

void fit_boxes(const MutableMeshView& mesh) {
    Aabb whole;
    for (Cluster& cluster : mesh.clusters) {
        Aabb box;
        const uint count = vertex_count(cluster, mesh.clusters, mesh.header);
        for (const float3 position : mesh.positions.subspan(cluster.first_vertex, count)) box.grow(position);
        set_box(box, cluster.centre, cluster.half_size);
        whole.grow(box);
    }
    set_box(whole, mesh.header.centre, mesh.header.half_size);
}

Result<memory::SharedBytes> decode_geometry(ByteSpan raw, std::size_t loaded_bytes, std::size_t material_count,
                                            memory::Pool& pool) {
    if (raw.empty() && loaded_bytes == 0) return memory::SharedBytes{};
    detail::Reader reader{raw};
    const auto counts = reader.record<Counts>();
    const auto meshes = reader.columns<StoredMesh>(counts.meshes);
    const auto clusters = reader.columns<StoredCluster>(counts.clusters);
    const ByteSpan corners = reader.bytes(counts.triangles * sizeof(StoredCorners));
    const ByteSpan material_offsets = reader.bytes(counts.triangles);
    const ByteSpan vertices = reader.rest();
    SPRAWL_TRY(reader.finish());

    Arrays scratch = SPRAWL_TRY(Arrays::try_create(pool, meshes.loaded_bytes() + clusters.loaded_bytes()));
    const Stored stored{meshes.load(scratch), clusters.load(scratch), corners, material_offsets};
    SPRAWL_TRY(check_totals(stored, loaded_bytes));

    memory::SharedBytes loaded = SPRAWL_TRY(memory::SharedBytes::try_allocate(pool, loaded_bytes));
    std::ranges::fill(loaded.span(), std::byte{});
    SPRAWL_TRY(load_topology(stored, material_count, loaded.span()));
    SPRAWL_TRY(detail::read_vertices(vertices, loaded.span(), pool));
    for_each_mesh(loaded.span(), fit_boxes);
    return loaded;
}

Result<memory::SharedBytes> decode_library_mesh(ByteSpan raw, std::uint32_t index, const Manifest& manifest,
                                                memory::Pool& pool) {
    if (index >= manifest.meshes.size()) return damaged("the manifest does not list it");
    const LibraryMeshInfo& info = manifest.meshes[index];
    memory::SharedBytes loaded = SPRAWL_TRY(decode_geometry(raw, info.loaded_bytes, manifest.materials.size(), pool));
    const MeshHeader& header = MeshView{loaded.span()}.header;
    if (mesh_bytes(header) != loaded.size() || header.centre != info.box.centre ||
        header.half_size != info.box.half_size) {
        return damaged("it is not the mesh that the manifest lists");
    }
    return loaded;
}

memory::SharedBytes encode_geometry(ByteSpan meshes, memory::Pool& pool) {
    if (meshes.empty()) return {};
    Counts counts;
    for_each_mesh(meshes, [&](const MeshView& mesh) {
        ++counts.meshes;
        counts.clusters += mesh.header.cluster_count;
        counts.triangles += mesh.header.triangle_count;
    });

    Arrays scratch{
        pool, Arrays::bytes_for<StoredMesh>(counts.meshes) + Arrays::bytes_for<StoredCluster>(counts.clusters) +
                  Arrays::bytes_for<StoredCorners>(counts.triangles) + Arrays::bytes_for<std::byte>(counts.triangles)};
    const std::span stored_meshes = scratch.take<StoredMesh>(counts.meshes);
    const std::span clusters = scratch.take<StoredCluster>(counts.clusters);
    const std::span corners = scratch.take<std::byte>(counts.triangles * sizeof(StoredCorners));
    const std::span material_offsets = scratch.take<std::byte>(counts.triangles);
    for_each_mesh(
        meshes, [next_mesh = stored_meshes.data(), next_cluster = clusters.data(), next_corner = corners.data(),
                 next_offset = material_offsets.data()](const MeshView& mesh) mutable {
            *next_mesh++ = store_mesh(mesh.header);
            for (const Cluster& cluster : mesh.clusters) {
                *next_cluster++ = {.triangle_count = std::uint8_t(cluster.triangle_count),
                                   .vertex_count = std::uint8_t(vertex_count(cluster, mesh.clusters, mesh.header)),
                                   .flags = std::uint8_t(cluster.flags),
                                   .first_material = cluster.first_material};
                store_triangles(mesh.triangles.subspan(cluster.first_triangle, cluster.triangle_count), next_corner,
                                next_offset);
            }
        });

    detail::Writer writer{pool};
    writer.record(counts);
    writer.columns(stored_meshes);
    writer.columns(clusters);
    writer.bytes(corners);
    writer.bytes(material_offsets);
    detail::write_vertices(meshes, writer, pool);
    return writer.finish();
}

}  // namespace sprawl::format
