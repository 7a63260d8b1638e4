#include <sprawl/city/detail/geometry/random.h>
#include <sprawl/city/detail/ground/ground_plan.h>
#include <sprawl/city/detail/materials.h>

#include <map>

namespace sprawl::city {
namespace {

Paint kerb_stone() { return {material::wall(format::Finish::plaster), {0.37f, 0.365f, 0.35f}}; }

Paint paint_of(const Use& use) {
    const double shade = use.cover >= Cover::pavement ? Random(seed_of(use.street->road->source)).range(0.9, 1.12) : 1;
    const auto [material, colour] = look_of(use.cover);
    return {use.cover == Cover::carriageway ? asphalt_of(*use.street) : material, colour * shade};
}

/// A cut across the stretch of a street that is nearest to a point.
Section section_near(const Street& street, Point point) {
    const auto gap = [&](const Section& from) {
        return distance(point, closest_on_segment(from.position, (&from)[1].position, point));
    };
    const std::span bends(street.path.bends());
    const Section& from = *std::ranges::min_element(bends.first(bends.size() - 1), {}, gap);
    return {from.position, right_of(direction(from.position, (&from)[1].position))};
}

/// Slabs are laid along a face's own street, or else the nearest one.
GroundMapping slabs_of(const Tile& tile, const Face& face) {
    constexpr double kFarthestStreet = 60;
    const Point inside = inner_point(face.polygon);
    const Street* street = face.use.street;
    if (!street) {
        if (const std::optional<StreetPoint> nearest = tile.site.streets.nearest(inside, kFarthestStreet))
            street = nearest->street;
    }
    Section grain = street ? section_near(*street, inside) : Section{tile.bounds.min, {0, 1}};
    if (street) grain.position = grain.at(street->half_width);
    return [grain](Point point) {
        return Point{dot(point - grain.position, grain.forward()), dot(point - grain.position, grain.right)};
    };
}

/// The kerbs and quay walls where a face stands above its neighbours.
void add_steps(Shape& shape, const Terrain& terrain, const Face& face) {
    const double top = face.use.level();
    const Use* beyond = face.beyond.data();
    for_each_edge(face.polygon, [&](Point from, Point to) {
        const Use& lower = *beyond++;
        if (lower.level() >= top) return;
        const Paint paint = lower.cover == Cover::water
                                ? Paint{material::wall(format::Finish::stone), {0.2f, 0.19f, 0.17f}}
                                : kerb_stone();
        const auto at = [&](Point point, double level) { return shape.local(point, terrain.height(point) + level); };
        const double lip = lower.cover == Cover::carriageway ? kPaintLevel : 0;
        const std::vector<Point> bends = terrain.bends(from, to);
        for (std::size_t index = 1; index < bends.size(); ++index) {
            const Point start = bends[index - 1], end = bends[index];
            shape.add_flat({at(start, lower.level()), at(end, lower.level()), at(end, top + lip), at(start, top + lip)},
                           paint);
        }
    });
}

/// The tops of the stones along a pavement's edge.
void add_kerb_stones(Shape& shape, const Terrain& terrain, const Face& face) {
    constexpr double kWidth = 0.1875;
    std::vector<Line> kerbs;
    const Use* beyond = face.beyond.data();
    for_each_edge(face.polygon, [&](Point from, Point to) {
        if (beyond++->cover != Cover::carriageway) return;
        if (kerbs.empty() || kerbs.back().back() != from) kerbs.push_back({from});
        kerbs.back().push_back(to);
    });
    for (const Line& kerb : kerbs) {
        const std::vector<Point> outwards = mitres(kerb, false);
        for (std::size_t to = 1; to < kerb.size(); ++to) {
            Ring stone{kerb[to - 1], kerb[to], kerb[to] - outwards[to] * kWidth,
                       kerb[to - 1] - outwards[to - 1] * kWidth};
            if (!is_convex(stone)) stone.pop_back();
            if (is_convex(stone)) drape(shape, terrain, stone, kKerbHeight + kPaintLevel, kerb_stone());
        }
    }
}

}  // namespace

std::pair<std::uint32_t, Rgb> look_of(Cover cover) {
    switch (cover) {
        case Cover::meadow:
            return {material::grass, {0.085f, 0.125f, 0.04f}};
        case Cover::paved:
            return {material::paving, {0.22f, 0.21f, 0.195f}};
        case Cover::garden:
            return {material::grass, {0.08f, 0.13f, 0.04f}};
        case Cover::yard:
            return {material::asphalt, {0.16f, 0.155f, 0.145f}};
        case Cover::sidings:
            return {material::asphalt, {0.13f, 0.11f, 0.09f}};
        case Cover::park:
        case Cover::lawn:
            return {material::grass, {0.07f, 0.115f, 0.035f}};
        case Cover::wood:
            return {material::grass, {0.05f, 0.08f, 0.028f}};
        case Cover::sand:
            return {material::matte, {0.45f, 0.37f, 0.25f}};
        case Cover::water:
            return {material::water, {0.012f, 0.032f, 0.04f}};
        case Cover::plaza:
            return {material::paving, {0.33f, 0.29f, 0.245f}};
        case Cover::car_park:
            return {material::asphalt, kAsphalt * 1.35};
        case Cover::pitch:
            return {material::grass, {0.06f, 0.17f, 0.05f}};
        case Cover::track:
            return {material::asphalt, {0.11f, 0.09f, 0.075f}};
        case Cover::path:
            return {material::paving, {0.31f, 0.275f, 0.225f}};
        case Cover::pavement:
            return {material::paving, kPavement};
        case Cover::cutting:
        case Cover::carriageway:
            return {material::asphalt, kAsphalt};
    }
    return {};
}

std::uint32_t asphalt_of(const Street& street) {
    return street.road->road_class < RoadClass::service ? material::lit_asphalt : material::asphalt;
}

GroundMapping lanes_of(const Street& street) {
    return [&street](Point point) {
        const Section cut = section_near(street, point);
        const double offset = dot(point - cut.position, cut.right);
        return Point{(offset - street.lanes.left) / std::max(street.lanes.lane_width, 1.0), offset / street.half_width};
    };
}

void drape(Shape& shape, const Terrain& terrain, const Ring& convex, double level, Paint paint,
           const GroundMapping& mapping) {
    constexpr double kUvStep = 1.0 / 256;
    std::vector<prefab::Vertex> vertices;
    for (const Ring& piece : terrain.flat_pieces(convex)) {
        vertices.clear();
        for (const Point point : piece) {
            prefab::Vertex& vertex =
                vertices.emplace_back(shape.local(point, terrain.height(point) + level), terrain.normal(point));
            vertex.colour = paint.colour;
            if (!mapping) continue;
            const Point uv = mapping(point);
            vertex.uv = float2(float(rounded(uv.x, kUvStep)), float(rounded(uv.z, kUvStep)));
        }
        shape.add_face(vertices, paint.material);
    }
}

void build_ground(Tile& tile, const GroundPlan& plan, std::span<const Face> faces) {
    const Point origin{std::round(centre(tile.bounds).x), std::round(centre(tile.bounds).z)};
    // Each map is ordered as its objects are in the description.
    std::map<const Road*, Shape> roads, kerbs;
    std::map<const Area*, Shape> areas;
    double uncovered = signed_area(corners(tile.bounds));
    for (const Face& face : faces) {
        if (face.use.cover == Cover::cutting) {
            uncovered -= area(face.polygon);
            continue;
        }
        Shape& shape = face.use.street ? roads.try_emplace(face.use.street->road, origin).first->second
                                       : areas.try_emplace(face.use.area, origin).first->second;
        const Paint paint = paint_of(face.use);
        GroundMapping mapping;
        if (paint.material == material::paving) mapping = slabs_of(tile, face);
        if (face.use.cover == Cover::carriageway) mapping = lanes_of(*face.use.street);
        for (const Triangle& triangle : tile.overlay.triangles(face.polygon)) {
            const Ring ring(triangle.begin(), triangle.end());
            uncovered -= signed_area(ring);
            drape(shape, tile.site.terrain, ring, face.use.level(), paint, mapping);
        }
        add_steps(shape, tile.site.terrain, face);
        if (face.use.cover != Cover::pavement) continue;
        add_kerb_stones(kerbs.try_emplace(face.use.street->road, origin).first->second, tile.site.terrain, face);
    }
    if (std::abs(uncovered) > kPlanStep) {
        tile.skip("ground at " + std::to_string(int(origin.x)) + "," + std::to_string(int(origin.z)),
                  "part of it could not be cut into triangles");
    }
    // One node carries the far levels of all the land.
    std::vector<PropShelf::Level> far = far_ground(tile, plan, faces, origin);
    const auto add_land = [&](Shape& shape, prefab::MeshNode node) {
        if (shape.empty()) return;
        if (!far.empty()) node.streaming_distance = kSkylineDistance;
        tile.add_mesh(std::move(shape), std::move(node), std::exchange(far, {}));
    };
    for (auto& [area, shape] : areas) {
        prefab::MeshNode node{.kind = format::SurfaceKind::ground,
                              .streaming_distance = kDetailDistance,
                              .source = area ? area->source : "",
                              .is_skyline = true};
        if (area && area->kind == AreaKind::water) {
            node.kind = format::SurfaceKind::water;
            node.streaming_distance = kSkylineDistance;
            tile.add_mesh(std::move(shape), std::move(node));
        } else {
            add_land(shape, std::move(node));
        }
    }
    for (auto& [road, shape] : roads) add_land(shape, road_node(*road));
    for (auto& [road, shape] : kerbs) tile.add_mesh(std::move(shape), road_node(*road), {}, prefab::Collider::none());
}

}  // namespace sprawl::city
