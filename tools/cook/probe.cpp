#include <sprawl/cook/detail/boxes.h>
#include <sprawl/cook/detail/parallel.h>
#include <sprawl/cook/probe.h>
#include <sprawl/format/geometry.h>
#include <sprawl/format/sources.h>
#include <sprawl/prefab/skyline.h>

namespace sprawl::cook {
namespace {

/// Covers the rounding of boxes in floats.
constexpr double kBoxMargin = 1.0 / 32;

/// Twice the area of the triangle from the line, which is at x = z = 0, to `from` and `to`. Swapping them negates it
/// exactly, so the two triangles of an edge never both claim the line, nor both miss it.
double edge_area(Metres3 from, Metres3 to) { return from.x * to.z - from.z * to.x; }

/// 1 or -1 for the side of the edge on which the line is, or 0 if the edge is itself vertical.
int side_of_edge(Metres3 from, Metres3 to) {
    for (const double measure : {edge_area(from, to), from.z - to.z, to.x - from.x}) {
        if (measure != 0) return measure > 0 ? 1 : -1;
    }
    return 0;
}

std::optional<double> crossing_height(Metres3 a, Metres3 b, Metres3 c) {
    if (std::abs(side_of_edge(a, b) + side_of_edge(b, c) + side_of_edge(c, a)) != 3) return std::nullopt;
    const double share_a = edge_area(b, c), share_b = edge_area(c, a), share_c = edge_area(a, b);
    const double whole = share_a + share_b + share_c;
    if (whole == 0) return std::nullopt;
    return a.y + ((b.y - a.y) * share_b + (c.y - a.y) * share_c) / whole;
}

struct Line {
    double x, z;

    [[nodiscard]] bool meets(const Aabb& box) const {
        return x >= box.low.x - kBoxMargin && x <= box.high.x + kBoxMargin && z >= box.low.z - kBoxMargin &&
               z <= box.high.z + kBoxMargin;
    }
    template <class Boxed>
    [[nodiscard]] bool meets(const format::Placement& node, const Boxed& boxed) const {
        return meets(detail::placed_box(node, {boxed.centre, boxed.half_size}));
    }

    [[nodiscard]] std::vector<double> crossings(const format::Placement& node, const format::MeshView& mesh) const {
        const float3x3 turn = to_matrix(node.rotation);
        const Metres3 origin = to_metres(node.position);
        const auto place = [&](uint vertex) {
            const float3 offset = turn * (mesh.positions[vertex] * node.scale);
            return Metres3{origin.x + offset.x - x, origin.y + offset.y, origin.z + offset.z - z};
        };
        std::vector<double> heights;
        for (const format::Cluster& cluster : mesh.clusters.first(mesh.header.levels[0].cluster_count)) {
            if (!meets(node, cluster)) continue;
            for (const uint triangle : mesh.triangles.subspan(cluster.first_triangle, cluster.triangle_count)) {
                const uint3 corners = format::triangle_corners(triangle) + cluster.first_vertex;
                if (const auto y = crossing_height(place(corners.x), place(corners.y), place(corners.z)))
                    heights.push_back(*y);
            }
        }
        return heights;
    }
};

class Probe {
public:
    Probe(const WorldFile& world, const format::Manifest& manifest, Line line)
        : world_(world), manifest_(manifest), line_(line) {}

    Result<> add_hits(std::uint32_t index, std::vector<Hit>& hits) {
        const format::Sector sector = SPRAWL_TRY(world_.sector(index, manifest_));
        std::optional<format::Sources> sources;
        for (const format::MeshNode& node : sector.mesh_nodes) {
            for (uint copy = node.first_placement; copy < node.first_placement + node.placement_count; ++copy) {
                for (const double y : SPRAWL_TRY(crossings(sector, node, sector.placements[copy]))) {
                    if (!sources) sources = SPRAWL_TRY(world_.sources(index, manifest_));
                    const std::string_view source = sources->names[copy];
                    if (source != prefab::kBackdropSource) hits.push_back({y, node.kind, std::string{source}});
                }
            }
        }
        return {};
    }

private:
    Result<std::vector<double>> crossings(const format::Sector& sector, const format::MeshNode& node,
                                          const format::Placement& placement) {
        if (node.owner == format::MeshOwner::sector) {
            return line_.crossings(placement, format::MeshView{sector.geometry.span().subspan(node.mesh)});
        }
        if (!line_.meets(placement, manifest_.meshes[node.mesh].box)) return {};
        memory::SharedBytes& mesh = library_[node.mesh];
        if (mesh.empty()) mesh = SPRAWL_TRY(world_.mesh(node.mesh, manifest_));
        return line_.crossings(placement, format::MeshView{mesh.span()});
    }

    const WorldFile& world_;
    const format::Manifest& manifest_;
    Line line_;
    std::map<std::uint32_t, memory::SharedBytes> library_;
};

}  // namespace

Result<std::vector<Hit>> probe(const WorldFile& world, const format::Manifest& manifest, double x, double z) {
    const Line line{x, z};
    Probe probe{world, manifest, line};
    std::vector<Hit> hits;
    for (std::uint32_t index = 0; index < manifest.sectors.size(); ++index) {
        const format::SectorInfo& info = manifest.sectors[index];
        if (info.proxy_tier > 0 || info.realm == format::Realm::quest) continue;
        if (line.meets(info.bounds)) SPRAWL_TRY(probe.add_hits(index, hits));
    }
    std::ranges::stable_sort(hits, std::greater{}, &Hit::y);
    return hits;
}

}  // namespace sprawl::cook
