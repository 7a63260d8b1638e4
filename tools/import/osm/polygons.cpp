#include <sprawl/import/osm/polygons.h>

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#include <memory>
#include <stdexcept>

namespace sprawl::import::osm {
namespace {

constexpr double kLeastArea = 1e-4;

GEOSContextHandle_t context() {
    thread_local const std::unique_ptr<GEOSContextHandle_HS, decltype(&GEOS_finish_r)> handle{GEOS_init_r(),
                                                                                              GEOS_finish_r};
    return handle.get();
}

struct Destroy {
    void operator()(GEOSGeometry* geometry) const { GEOSGeom_destroy_r(context(), geometry); }
};
using Geometry = std::unique_ptr<GEOSGeometry, Destroy>;

// Lines of two points or more, and closed rings of four, fail only for want of memory.
Geometry made(GEOSGeometry* geometry) {
    if (geometry == nullptr) throw std::bad_alloc{};
    return Geometry{geometry};
}

GEOSCoordSequence* to_sequence(const Line& line) {
    static_assert(sizeof(Point) == 2 * sizeof(double));
    return GEOSCoordSeq_copyFromBuffer_r(context(), &line.front().x, static_cast<unsigned>(line.size()), 0, 0);
}

Geometry to_geos(const Line& line) { return made(GEOSGeom_createLineString_r(context(), to_sequence(line))); }

GEOSGeometry* to_geos_ring(city::Ring ring) {
    ring.push_back(ring.front());
    return made(GEOSGeom_createLinearRing_r(context(), to_sequence(ring))).release();
}

Geometry to_geos(const Polygon& polygon) {
    std::vector<GEOSGeometry*> holes;
    for (const city::Ring& hole : polygon.holes) holes.push_back(to_geos_ring(hole));
    return made(GEOSGeom_createPolygon_r(context(), to_geos_ring(polygon.outer), holes.data(),
                                         static_cast<unsigned>(holes.size())));
}

template <class Part>
Geometry union_of(std::span<const Part> parts) {
    std::vector<GEOSGeometry*> members;
    for (const Part& part : parts) members.push_back(to_geos(part).release());
    const Geometry all = made(GEOSGeom_createCollection_r(context(), GEOS_GEOMETRYCOLLECTION, members.data(),
                                                          static_cast<unsigned>(members.size())));
    return Geometry{GEOSUnaryUnion_r(context(), all.get())};
}

city::Ring to_ring(const GEOSGeometry* geometry) {
    city::Ring ring(GEOSGeomGetNumPoints_r(context(), geometry));
    GEOSCoordSeq_copyToBuffer_r(context(), GEOSGeom_getCoordSeq_r(context(), geometry), &ring.front().x, 0, 0);
    ring.pop_back();
    return ring;
}

std::vector<Polygon> to_polygons(const Geometry& geometry) {
    std::vector<Polygon> polygons;
    const int count = geometry ? GEOSGetNumGeometries_r(context(), geometry.get()) : 0;
    for (int index = 0; index < count; ++index) {
        const GEOSGeometry* part = GEOSGetGeometryN_r(context(), geometry.get(), index);
        if (GEOSGeomTypeId_r(context(), part) != GEOS_POLYGON || GEOSisEmpty_r(context(), part) != 0) continue;
        Polygon polygon{.outer = to_ring(GEOSGetExteriorRing_r(context(), part))};
        for (int hole = 0; hole < GEOSGetNumInteriorRings_r(context(), part); ++hole) {
            polygon.holes.push_back(to_ring(GEOSGetInteriorRingN_r(context(), part, hole)));
        }
        if (area_of(polygon) >= kLeastArea) polygons.push_back(std::move(polygon));
    }
    return polygons;
}

std::vector<Polygon> overlay(decltype(&GEOSDifference_r) operation, const Polygon& polygon,
                             std::span<const Polygon> others) {
    const Geometry all = union_of(others);
    return all ? to_polygons(Geometry{operation(context(), to_geos(polygon).get(), all.get())})
               : std::vector<Polygon>{};
}

class SegmentIndex {
public:
    explicit SegmentIndex(std::span<const Line> lines) {
        if (!tree_) throw std::bad_alloc{};
        for (const Line& line : lines) {
            for (const auto& [from, to] : line | std::views::pairwise) segments_.push_back({from, to});
        }
        for (Segment& segment : segments_)
            GEOSSTRtree_insert_r(context(), tree_.get(), line_of(segment).get(), &segment);
    }

    [[nodiscard]] std::span<const Segment> segments() const { return segments_; }

    /// How many segments cross the path, apart from those that share an end with it.
    [[nodiscard]] std::size_t crossings(const Segment& path) const {
        struct Tally {
            Segment path;
            std::size_t count = 0;
        } tally{path};
        const auto visit = [](void* item, void* data) {
            const Segment& segment = *static_cast<const Segment*>(item);
            auto& [own, count] = *static_cast<Tally*>(data);
            const auto is_end = [&](Point point) { return point == segment.from || point == segment.to; };
            count += !is_end(own.from) && !is_end(own.to) && cross(own, segment);
        };
        GEOSSTRtree_query_r(context(), tree_.get(), line_of(path).get(), visit, &tally);
        return tally.count;
    }

private:
    static constexpr std::size_t kBranches = 10;
    struct DestroyTree {
        void operator()(GEOSSTRtree* tree) const { GEOSSTRtree_destroy_r(context(), tree); }
    };

    static Geometry line_of(const Segment& segment) { return to_geos(Line{segment.from, segment.to}); }

    std::vector<Segment> segments_;
    std::unique_ptr<GEOSSTRtree, DestroyTree> tree_{GEOSSTRtree_create_r(context(), kBranches)};
};

}  // namespace

bool is_tangled(std::span<const Line> lines) {
    constexpr std::size_t kMostCrossings = 1000;
    std::size_t points = 0;
    for (const Line& line : lines) points += line.size();
    if (points * points <= 2 * kMostCrossings) return false;

    const SegmentIndex index{lines};
    std::size_t twice = 0;
    return std::ranges::any_of(index.segments(), [&](const Segment& segment) {
        twice += index.crossings(segment);
        return twice > 2 * kMostCrossings;
    });
}

std::vector<Polygon> faces_between(std::span<const Line> lines) {
    const Geometry edges = union_of(lines);
    if (!edges) return {};
    const GEOSGeometry* input = edges.get();
    return to_polygons(Geometry{GEOSPolygonize_r(context(), &input, 1)});
}

std::vector<Polygon> enclosed_by(std::span<const Line> lines) {
    if (lines.size() == 1 && lines[0].size() > 3 && lines[0].front() == lines[0].back()) {
        Polygon simple{.outer = {lines[0].begin(), lines[0].end() - 1}};
        if (GEOSisValid_r(context(), to_geos(simple).get()) == 1 && area_of(simple) >= kLeastArea) return {simple};
    }
    std::vector<Polygon> faces = faces_between(lines);
    const double outside = bounds_of(faces).min.x - 1;
    const SegmentIndex index{lines};
    std::erase_if(faces, [&](const Polygon& face) {
        const Point inside = point_inside(face);
        return index.crossings({inside, {outside, inside.z}}) % 2 == 0;
    });
    return merged(faces);
}

std::vector<Polygon> wound_round(std::span<const Line> loops) {
    std::vector<Polygon> faces = faces_between(loops);
    std::erase_if(faces, [&](const Polygon& face) {
        const Point inside = point_inside(face);
        const Segment ray{inside, {bounds_of(face.outer).max.x + 1e4, inside.z}};
        int turns = 0;
        for (const Line& loop : loops) {
            for (const auto& [from, to] : loop | std::views::pairwise)
                turns += !cross(ray, {from, to}) ? 0 : to.z > from.z ? 1 : -1;
        }
        return turns == 0;
    });
    return merged(faces);
}

std::vector<Polygon> merged(std::span<const Polygon> polygons) {
    return polygons.size() < 2 ? std::vector<Polygon>{polygons.begin(), polygons.end()}
                               : to_polygons(union_of(polygons));
}

std::vector<Polygon> clipped(const Polygon& polygon, const Bounds& bounds) {
    const Bounds own = bounds_of(polygon.outer);
    if (contains(bounds, own)) return {polygon};
    if (is_empty(overlap(bounds, own))) return {};
    const Geometry box =
        made(GEOSGeom_createRectangle_r(context(), bounds.min.x, bounds.min.z, bounds.max.x, bounds.max.z));
    return to_polygons(Geometry{GEOSIntersection_r(context(), to_geos(polygon).get(), box.get())});
}

std::vector<Polygon> shared_by(const Polygon& polygon, std::span<const Polygon> others) {
    return overlay(GEOSIntersection_r, polygon, others);
}

std::vector<Polygon> without(const Polygon& polygon, std::span<const Polygon> others) {
    return others.empty() ? std::vector{polygon} : overlay(GEOSDifference_r, polygon, others);
}

std::vector<Polygon> widened(const Line& line, double width) {
    constexpr int kArcSteps = 2;
    constexpr double kMitreLimit = 2;
    return to_polygons(Geometry{GEOSBufferWithStyle_r(context(), to_geos(line).get(), width / 2, kArcSteps,
                                                      GEOSBUF_CAP_FLAT, GEOSBUF_JOIN_MITRE, kMitreLimit)});
}

Point point_inside(const Polygon& polygon) {
    Point point = polygon.outer.front();
    if (const Geometry inside{GEOSPointOnSurface_r(context(), to_geos(polygon).get())}) {
        GEOSGeomGetX_r(context(), inside.get(), &point.x);
        GEOSGeomGetY_r(context(), inside.get(), &point.z);
    }
    return point;
}

}  // namespace sprawl::import::osm
