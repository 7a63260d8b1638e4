#include <sprawl/city/detail/geometry/faces.h>
#include <sprawl/city/detail/geometry/overlay.h>

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#include <memory>

namespace sprawl::city {
namespace {

using Context = GEOSContextHandle_t;

struct Destroy {
    Context context;
    void operator()(GEOSGeometry* geometry) const { GEOSGeom_destroy_r(context, geometry); }
};
using Geometry = std::unique_ptr<GEOSGeometry, Destroy>;

GEOSCoordSequence* sequence(Context context, const std::vector<Point>& points) {
    static_assert(sizeof(Point) == 2 * sizeof(double));
    return GEOSCoordSeq_copyFromBuffer_r(context, &points[0].x, unsigned(points.size()), 0, 0);
}

GEOSGeometry* make_ring(Context context, Ring ring) {
    ring.push_back(ring[0]);
    return GEOSGeom_createLinearRing_r(context, sequence(context, ring));
}

Geometry make_polygon(Context context, const Polygon& polygon) {
    if (polygon.outer.size() < 3) return {GEOSGeom_createEmptyPolygon_r(context), {context}};
    std::vector<GEOSGeometry*> holes;
    for (const Ring& hole : polygon.holes) {
        if (hole.size() >= 3) holes.push_back(make_ring(context, hole));
    }
    return {GEOSGeom_createPolygon_r(context, make_ring(context, polygon.outer), holes.data(), unsigned(holes.size())),
            {context}};
}

Geometry collect(Context context, int type, std::vector<GEOSGeometry*> members) {
    return {GEOSGeom_createCollection_r(context, type, members.data(), unsigned(members.size())), {context}};
}

Geometry make_lines(Context context, std::span<const Line> lines) {
    std::vector<GEOSGeometry*> members;
    for (const Line& line : lines) members.push_back(GEOSGeom_createLineString_r(context, sequence(context, line)));
    return collect(context, GEOS_MULTILINESTRING, std::move(members));
}

Ring read_ring(Context context, const GEOSGeometry* ring) {
    Ring points(std::size_t(GEOSGeomGetNumPoints_r(context, ring)));
    GEOSCoordSeq_copyToBuffer_r(context, GEOSGeom_getCoordSeq_r(context, ring), &points[0].x, 0, 0);
    points.pop_back();
    return points;
}

void read_polygons(Context context, const GEOSGeometry* geometry, std::vector<Polygon>& polygons) {
    if (geometry == nullptr || GEOSisEmpty_r(context, geometry) != 0) return;
    const int type = GEOSGeomTypeId_r(context, geometry);
    if (type == GEOS_POLYGON) {
        Polygon& polygon = polygons.emplace_back(read_ring(context, GEOSGetExteriorRing_r(context, geometry)));
        for (int hole = 0; hole < GEOSGetNumInteriorRings_r(context, geometry); ++hole) {
            polygon.holes.push_back(read_ring(context, GEOSGetInteriorRingN_r(context, geometry, hole)));
        }
        orient(polygon);
    } else if (type == GEOS_MULTIPOLYGON || type == GEOS_GEOMETRYCOLLECTION) {
        for (int member = 0; member < GEOSGetNumGeometries_r(context, geometry); ++member) {
            read_polygons(context, GEOSGetGeometryN_r(context, geometry, member), polygons);
        }
    }
}

/// Takes ownership of `result`, which is null if its operation failed.
std::vector<Polygon> polygons_of(Context context, GEOSGeometry* result) {
    const Geometry owner{result, {context}};
    std::vector<Polygon> polygons;
    read_polygons(context, result, polygons);
    return polygons;
}

}  // namespace

Overlay::Overlay() : context_(GEOS_init_r()) {}
Overlay::~Overlay() { GEOS_finish_r(context_); }

std::vector<Polygon> Overlay::repaired(const Polygon& polygon) const {
    Geometry geometry = make_polygon(context_, polygon);
    if (GEOSisValid_r(context_, geometry.get()) == 1) return polygons_of(context_, geometry.release());
    GEOSMakeValidParams* method = GEOSMakeValidParams_create_r(context_);
    GEOSMakeValidParams_setMethod_r(context_, method, GEOS_MAKE_VALID_STRUCTURE);
    GEOSGeometry* valid = GEOSMakeValidWithParams_r(context_, geometry.get(), method);
    GEOSMakeValidParams_destroy_r(context_, method);
    return polygons_of(context_, valid);
}

std::vector<Polygon> Overlay::difference(const Polygon& polygon, std::span<const Polygon> removed) const {
    std::vector<GEOSGeometry*> members;
    for (const Polygon& member : removed) members.push_back(make_polygon(context_, member).release());
    const Geometry all{GEOSUnaryUnion_r(context_, collect(context_, GEOS_GEOMETRYCOLLECTION, members).get()),
                       {context_}};
    if (!all) return {};
    return polygons_of(context_, GEOSDifference_r(context_, make_polygon(context_, polygon).get(), all.get()));
}

std::vector<Polygon> Overlay::offset(const Polygon& polygon, double by) const {
    constexpr double kMitreLimit = 3;
    return polygons_of(context_, GEOSBufferWithStyle_r(context_, make_polygon(context_, polygon).get(), by, 1,
                                                       GEOSBUF_CAP_FLAT, GEOSBUF_JOIN_MITRE, kMitreLimit));
}

std::vector<Polygon> Overlay::cut_into_faces(std::span<const Line> lines, double step) const {
    const Geometry cut{GEOSUnaryUnionPrec_r(context_, make_lines(context_, lines).get(), step), {context_}};
    std::vector<Edge> edges;
    Line points;
    for (int member = 0; cut && member < GEOSGetNumGeometries_r(context_, cut.get()); ++member) {
        const GEOSGeometry* line = GEOSGetGeometryN_r(context_, cut.get(), member);
        points.resize(std::size_t(std::max(GEOSGeomGetNumPoints_r(context_, line), 0)));
        if (points.empty()) continue;
        GEOSCoordSeq_copyToBuffer_r(context_, GEOSGeom_getCoordSeq_r(context_, line), &points[0].x, 0, 0);
        for (std::size_t to = 1; to < points.size(); ++to) edges.push_back({points[to - 1], points[to]});
    }
    // GEOS can do this too, but it would take over a third of a tile's time.
    return enclosed_faces(edges);
}

std::vector<Triangle> Overlay::triangles(const Polygon& polygon) const {
    std::vector<Triangle> found;
    const Ring& outer = polygon.outer;
    if (polygon.holes.empty() && is_convex(outer)) {
        for (std::size_t last = 2; last < outer.size(); ++last)
            found.push_back({outer[0], outer[last - 1], outer[last]});
        return found;
    }
    const Geometry geometry = make_polygon(context_, polygon);
    for (const Polygon& piece :
         polygons_of(context_, GEOSConstrainedDelaunayTriangulation_r(context_, geometry.get()))) {
        found.push_back({piece.outer[0], piece.outer[1], piece.outer[2]});
    }
    return found;
}

Point inner_point(const Polygon& polygon) {
    // Scan across the tallest band that holds no corner, and take the middle of the widest span inside.
    std::vector<double> stops;
    for_each_edge(polygon, [&](Point from, Point) { stops.push_back(from.z); });
    const auto middle_of_widest = [&](std::size_t stride) {
        std::ranges::sort(stops);
        std::size_t best = 0;
        for (std::size_t index = 0; index + 1 < stops.size(); index += stride) {
            if (stops[index + 1] - stops[index] > stops[best + 1] - stops[best]) best = index;
        }
        return (stops[best] + stops[best + 1]) / 2;
    };
    const double z = middle_of_widest(1);
    stops.clear();
    for_each_edge(polygon, [&](Point from, Point to) {
        if ((from.z > z) != (to.z > z)) stops.push_back(std::lerp(from.x, to.x, (z - from.z) / (to.z - from.z)));
    });
    return stops.empty() ? polygon.outer[0] : Point{middle_of_widest(2), z};
}

}  // namespace sprawl::city
