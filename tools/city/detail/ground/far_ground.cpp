#include <sprawl/city/detail/ground/ground_plan.h>
#include <sprawl/city/detail/materials.h>

#include <map>

namespace sprawl::city {
namespace {

// Each layer lies over the next, and all under the real ground, so a tile's nodes may be drawn at different levels.
constexpr double kRoadLevel = -0.125;
constexpr double kPavementLevel = -0.25;
constexpr double kAreaLevel = -0.375;
constexpr double kGridLevel = -0.5;
constexpr double kSkirtFoot = -3;
constexpr double kGridCell = 64;

class FarGround {
public:
    FarGround(const Tile& tile, const GroundPlan& plan, Point origin)
        : tile_(tile), terrain_(tile.site.terrain), plan_(plan), fine_(origin), coarse_(origin) {}

    std::vector<PropShelf::Level> build(std::span<const Face> faces) {
        std::vector<Polygon> waters, lands{{corners(tile_.bounds)}};
        for (const Face& face : faces) {
            if (face.use.cover == Cover::water) waters.push_back(face.polygon);
        }
        if (!waters.empty()) lands = tile_.overlay.difference(lands[0], waters);
        for (const Polygon& land : lands) {
            for (const Polygon& simple : simplified(land, 0.1)) add_grid(simple);
        }
        for (const Face& face : faces) {
            if (!face.use.street && face.use.cover != Cover::water) add_area(face);
        }
        for (const Street* street : tile_.site.streets.near(tile_.bounds)) {
            if (!street->is_deck()) add_street(*street);
        }
        if (coarse_.empty()) return {};
        return {{std::move(fine_), kFineProxyError}, {std::move(coarse_), kCoarseProxyError}};
    }

private:
    [[nodiscard]] std::vector<Polygon> simplified(const Polygon& polygon, double tolerance) const {
        Polygon simple{without_straight_points(polygon.outer, tolerance)};
        for (const Ring& hole : polygon.holes) simple.holes.push_back(without_straight_points(hole, tolerance));
        if (simple.outer.size() < 3) return {};
        return simple.holes.empty() && simple.outer.size() <= 4 && is_convex(simple.outer)
                   ? std::vector{simple}
                   : tile_.overlay.repaired(simple);
    }

    void for_each_convex_piece(const Polygon& polygon, auto&& visit) const {
        if (polygon.holes.empty() && is_convex(polygon.outer)) return visit(polygon.outer);
        for (const Triangle& triangle : tile_.overlay.triangles(polygon)) visit(Ring(triangle.begin(), triangle.end()));
    }

    /// The mean of what covers the land round a point, with the trees that are not drawn so far off.
    std::uint32_t colour_at(Point point) {
        constexpr Rgb kCanopy{0.035f, 0.07f, 0.022f}, kRoofs{0.16f, 0.11f, 0.09f};
        const auto [known, is_new] = colours_.try_emplace({std::lround(point.x), std::lround(point.z)});
        if (!is_new) return known->second;
        Rgb mean = look_of(Cover::meadow).second;
        float count = 0;
        for (int sample = 0; sample < 16; ++sample) {
            const Point place = point + heading(sample * 137.5 * kDegree) * (7.5 * std::sqrt(sample + 0.5));
            const Cover cover = plan_.use_at(place).cover;
            if (cover == Cover::water) continue;
            Rgb colour = look_of(cover).second;
            if (is_grass(cover)) colour = between(colour, kCanopy, cover == Cover::wood ? 0.9f : 0.4f);
            if (cover == Cover::garden) colour = between(colour, kRoofs, 0.35f);
            mean = between(mean, colour, 1 / ++count);
        }
        return known->second = packed(mean);
    }

    prefab::Vertex vertex(Point point, double level) {
        return {fine_.local(point, terrain_.height(point) + level), terrain_.normal(point), {}, colour_at(point)};
    }

    void add_grid(const Polygon& land) {
        for_each_convex_piece(land, [&](const Ring& convex) {
            add_piece(fine_, convex);
            const Bounds bounds = bounds_of(convex);
            for (double z = std::floor(bounds.min.z / kGridCell) * kGridCell; z < bounds.max.z; z += kGridCell) {
                for (double x = std::floor(bounds.min.x / kGridCell) * kGridCell; x < bounds.max.x; x += kGridCell)
                    add_piece(coarse_, clipped(convex, Bounds{{x, z}, {x + kGridCell, z + kGridCell}}));
            }
        });
        for_each_edge(land, [&](Point from, Point to) {
            // Skirts are seen from both sides, so between two coarse tiles one is enough.
            const bool is_shared =
                std::max(from.x, to.x) == tile_.bounds.min.x || std::max(from.z, to.z) == tile_.bounds.min.z;
            const std::vector<Point> bends = terrain_.bends(from, to);
            for (std::size_t end = 1; end < bends.size(); ++end) {
                const std::array skirt{vertex(bends[end - 1], kSkirtFoot), vertex(bends[end], kSkirtFoot),
                                       vertex(bends[end], 0), vertex(bends[end - 1], 0)};
                fine_.add_face(skirt, material::cloth);
                if (!is_shared) coarse_.add_face(skirt, material::cloth);
            }
        });
    }

    void add_piece(Shape& shape, const Ring& convex) {
        for (const Ring& piece : terrain_.flat_pieces(convex)) {
            std::vector<prefab::Vertex> face;
            for (const Point corner : piece) face.push_back(vertex(corner, kGridLevel));
            shape.add_face(face, material::matte);
        }
    }

    void add_area(const Face& face) {
        constexpr double kSmallest = 150;
        if (area(face.polygon) < kSmallest) return;
        const auto [stuff, colour] = look_of(face.use.cover);
        const Paint paint{stuff == material::grass ? stuff : std::uint32_t(material::matte),
                          face.use.cover == Cover::wood ? colour * 0.75 : colour};
        for (const Polygon& simple : simplified(face.polygon, kFineProxyError))
            for_each_convex_piece(simple,
                                  [&](const Ring& convex) { drape(fine_, terrain_, convex, kAreaLevel, paint); });
    }

    void add_strip(Shape& shape, const Street& street, double half_width, double level, Paint paint) const {
        const std::vector<Section>& bends = street.path.bends();
        for (std::size_t start = 0, end = 1; end < bends.size(); ++end) {
            const auto strays = [&](const Section& bend) {
                return distance(bend.position, closest_on_segment(bends[start].position, bends[end + 1].position,
                                                                  bend.position)) > kFineProxyError;
            };
            if (end + 1 < bends.size() &&
                std::ranges::none_of(std::span(bends).subspan(start + 1, end - start), strays))
                continue;
            const Ring quad{bends[start].at(half_width), bends[end].at(half_width), bends[end].at(-half_width),
                            bends[start].at(-half_width)};
            if (is_convex(quad)) drape(shape, terrain_, clipped(quad, tile_.bounds), level, paint);
            start = end;
        }
    }

    void add_street(const Street& street) {
        const RoadClass rank = street.road->road_class;
        const Paint asphalt{rank < RoadClass::service ? material::lit_road : material::matte, kAsphalt};
        if (street.has_cars()) {
            add_strip(fine_, street, street.half_width, kRoadLevel, asphalt);
            if (street.pavement > 0)
                add_strip(fine_, street, street.half_width + street.pavement, kPavementLevel,
                          {material::matte, kPavement});
        } else {
            add_strip(fine_, street, street.half_width, kPavementLevel,
                      {material::matte, street.is_walkway() ? kPavement : look_of(Cover::track).second});
        }
        if (rank <= RoadClass::primary) add_strip(coarse_, street, street.half_width, kRoadLevel, asphalt);
    }

    const Tile& tile_;
    const Terrain& terrain_;
    const GroundPlan& plan_;
    Shape fine_;
    Shape coarse_;
    std::map<std::pair<long, long>, std::uint32_t> colours_;
};

}  // namespace

std::vector<PropShelf::Level> far_ground(const Tile& tile, const GroundPlan& plan, std::span<const Face> faces,
                                         Point origin) {
    return FarGround(tile, plan, origin).build(faces);
}

}  // namespace sprawl::city
