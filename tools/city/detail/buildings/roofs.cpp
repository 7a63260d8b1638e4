#include <sprawl/city/detail/buildings/model.h>
#include <sprawl/math/functions.h>

namespace sprawl::city {
namespace {

/// The box whose axis is the ridge. A single slope falls to its right.
Box ridge_box(const Solid& solid) {
    const Box fitted = fit_box(solid.plan.outer);
    if (!solid.roof.direction) return solid.roof.across ? box_along(solid.plan.outer, right_of(fitted.axis)) : fitted;
    Point axis = -right_of(heading(kTurn / 4 - *solid.roof.direction * kDegree));
    // Directions are mapped roughly, often as compass points; the walls say what was meant.
    constexpr double kRoughly = 12 * kDegree;
    for (const Point side : {fitted.axis, -fitted.axis, right_of(fitted.axis), -right_of(fitted.axis)}) {
        if (std::abs(angle_between(axis, side)) < kRoughly) axis = side;
    }
    return box_along(solid.plan.outer, axis);
}

/// Planes whose lowest, at each point, is the roof.
std::vector<Slope> roof_planes(const Solid& solid, const Box& box) {
    const double rise = solid.top - solid.eaves;
    std::vector<Slope> planes;
    const auto add = [&](Point foot, Point uphill, double pitch, double foot_y) {
        Slope& plane = planes.emplace_back(Slope::from(foot, uphill * pitch));
        plane.offset += foot_y;
    };
    const Point right = right_of(box.axis);
    if (solid.roof.shape == RoofShape::skillion) {
        add(box.at(0, 1), -right, rise / (2 * box.half_width), solid.eaves);
        return planes;
    }
    for (const double side : {-1.0, 1.0}) {
        const int facets = solid.roof.shape == RoofShape::round ? 5 : 1;
        for (int facet = 0; facet < facets; ++facet) {
            const double low = kTurn / 4 * facet / facets, high = kTurn / 4 * (facet + 1) / facets;
            const double pitch =
                rise * (std::sin(high) - std::sin(low)) / (box.half_width * (std::cos(low) - std::cos(high)));
            add(box.at(0, side * std::cos(low)), right * -side, pitch, solid.eaves + rise * std::sin(low));
        }
        if (solid.roof.shape != RoofShape::hipped) continue;
        add(box.at(side, 0), box.axis * -side, rise / std::min(box.half_width, box.half_length), solid.eaves);
    }
    return planes;
}

class Roofer {
public:
    Roofer(Model& model, const Solid& solid, Shape& shape)
        : model_(model),
          solid_(solid),
          shape_(shape),
          pitched_(solid.look.facade->scale >= Scale::tower ? material::metal_roof : material::pitched_roof,
                   solid.look.pitched_roof) {}

    void build() {
        if (solid_.bottom > 0) add_level(solid_.bottom, false);
        switch (solid_.roof.shape) {
            case RoofShape::flat:
                return add_level(solid_.top, true);
            case RoofShape::pyramidal:
                return add_peak({{1, 0}, {0, 1}});
            case RoofShape::dome:
                return add_peak(
                    {{1, 0}, {0.966, 0.259}, {0.866, 0.5}, {0.707, 0.707}, {0.5, 0.866}, {0.259, 0.966}, {0, 1}});
            case RoofShape::onion:
                return add_peak({{1, 0}, {1.22, 0.14}, {1.25, 0.28}, {1.02, 0.45}, {0.5, 0.62}, {0.16, 0.78}, {0, 1}});
            default:
                break;
        }
        const Box box = ridge_box(solid_);
        constexpr double kBoxlike = 0.8;
        const bool has_ridge = solid_.roof.shape == RoofShape::gabled || solid_.roof.shape == RoofShape::hipped;
        const bool is_rambling = has_ridge && (area(solid_.plan) < kBoxlike * box.area() || !solid_.plan.holes.empty());
        if ((is_rambling || solid_.roof.shape == RoofShape::mansard) && add_slopes_all_round()) return;
        add_planes(roof_planes(solid_, box));
    }

    /// A low roof as a lid at the eaves.
    void build_lid() {
        add_triangles(solid_.plan, pitched_, true, [&](Point) { return solid_.eaves; });
    }

private:
    void add_triangles(const Polygon& plan, Paint paint, bool faces_up, auto&& height) {
        const std::vector<Triangle> triangles = model_.tile.overlay.triangles(plan);
        if (triangles.empty()) model_.tile.skip(model_.building.source, "a roof could not be cut into triangles");
        for (Triangle triangle : triangles) {
            if (!faces_up) std::swap(triangle[1], triangle[2]);
            const auto at = [&](Point point) { return shape_.local(point, height(point)); };
            shape_.add_flat({at(triangle[0]), at(triangle[1]), at(triangle[2])}, paint);
        }
    }

    /// A flat roof or an underside, less what other solids already close at that height.
    void add_level(double y, bool is_roof) {
        constexpr double kSameHeight = 0.02;
        std::vector<Polygon> taken;
        for (const Solid& other : model_.solids) {
            if (&other == &solid_ || !overlap(grown(other.bounds, -kSameHeight), solid_.bounds)) continue;
            const auto is_at = [&](double height) { return std::abs(height - y) < kSameHeight; };
            const bool is_twin = &other < &solid_ && (is_roof ? is_at(other.eaves) : is_at(other.bottom));
            const bool stands_under = !is_roof && other.bottom < y - kSameHeight && other.eaves > y - kSameHeight;
            if (is_twin || stands_under) taken.push_back(other.plan);
        }
        const Paint paint =
            is_roof ? Paint{material::flat_roof, solid_.look.flat_roof} : Paint{material::matte, solid_.look.trim};
        for (const Polygon& plan :
             taken.empty() ? std::vector{solid_.plan} : model_.tile.overlay.difference(solid_.plan, taken)) {
            if (taken.empty() || area(plan) > kSameHeight)
                add_triangles(plan, paint, is_roof, [&](Point) { return y; });
        }
    }

    /// Shrinks the plan towards its middle while it rises. The profile is in shares of both.
    void add_peak(std::initializer_list<ProfilePoint> profile) {
        const Ring& ring = solid_.plan.outer;
        if (!solid_.plan.holes.empty() && add_slopes_all_round()) return;
        const Point middle = centroid(ring);
        const double rise = solid_.top - solid_.eaves;
        const Paint paint{material::metal_roof, solid_.look.pitched_roof};
        const auto at = [&](Point corner, const ProfilePoint& point) {
            return shape_.local(between(middle, corner, point.out), solid_.eaves + rise * point.y);
        };
        const auto smooth = [&](Point corner, const ProfilePoint* point) {
            const ProfilePoint &below = point == profile.begin() ? *point : point[-1],
                               &above = point + 1 == profile.end() ? *point : point[1];
            const Point out = direction(middle, corner) * (rise * (above.y - below.y));
            const float3 normal = stretch(out.x, distance(middle, corner) * (below.out - above.out), out.z);
            return prefab::Vertex{at(corner, *point), normalize(normal), {}, paint.colour};
        };
        constexpr std::size_t kRoundEnough = 8;
        for (const ProfilePoint* low = profile.begin(); low + 1 != profile.end(); ++low) {
            for_each_edge(ring, [&](Point from, Point to) {
                if (ring.size() > kRoundEnough) {
                    shape_.add_face(
                        std::array{smooth(from, low), smooth(to, low), smooth(to, low + 1), smooth(from, low + 1)},
                        paint.material);
                } else {
                    shape_.add_flat({at(from, *low), at(to, *low), at(to, low[1]), at(from, low[1])},
                                    profile.size() == 2 ? pitched_ : paint);
                }
            });
        }
    }

    /// Slopes up from every wall to a flat top, which suits any plan. False if the plan is too thin.
    bool add_slopes_all_round() {
        const Overlay& overlay = model_.tile.overlay;
        const double rise = solid_.top - solid_.eaves;
        double perimeter = 0;
        for_each_edge(solid_.plan, [&](Point from, Point to) { perimeter += distance(from, to); });
        const double run =
            std::min(rise * (solid_.roof.shape == RoofShape::mansard ? 0.5 : 1.6), 1.6 * area(solid_.plan) / perimeter);
        const std::vector<Polygon> tops = overlay.offset(solid_.plan, -run);
        if (tops.empty()) return false;
        for (const Polygon& top : tops) add_triangles(top, pitched_, true, [&](Point) { return solid_.top; });
        for (const Polygon& slope : overlay.difference(solid_.plan, tops)) {
            add_triangles(slope, pitched_, true, [&](Point point) {
                return distance_to_edge(solid_.plan, point) < run / 2 ? solid_.eaves : solid_.top;
            });
        }
        return true;
    }

    void add_planes(const std::vector<Slope>& planes) {
        constexpr double kOverhang = 0.4, kSteepest = 1.5;
        const bool is_whole = solid_.plan.holes.empty() && is_convex(solid_.plan.outer);
        std::vector<Ring> pieces;
        if (is_whole) {
            const bool overhangs = model_.building.use == BuildingUse::house && model_.solids.size() == 1;
            pieces.push_back(expanded(solid_.plan.outer, overhangs ? kOverhang : 0));
        } else {
            for (const Triangle& triangle : model_.tile.overlay.triangles(solid_.plan))
                pieces.emplace_back(triangle.begin(), triangle.end());
        }
        for (const Slope& plane : planes) {
            for (Ring piece : pieces) {
                for (const Slope& other : planes) {
                    if (&other != &plane) piece = clipped(piece, plane - other);
                }
                std::vector<float3> face;
                for (const Point point : piece) face.push_back(shape_.local(point, plane(point)));
                const Point fall = direction(plane.gradient, {});
                const bool is_steep = length(plane.gradient) > kSteepest && solid_.look.facade->scale == Scale::tower;
                add_face(face, pitched_, is_steep,
                         Slope::from(shape_.origin(), -right_of(fall) * (1 / solid_.look.facade->bay_width)));
            }
        }
        for_each_edge(solid_.plan, [&](Point from, Point to) { add_gable(from, to, planes); });
    }

    /// Closes the gap between the top of a wall and the roof.
    void add_gable(Point from, Point to, const std::vector<Slope>& planes) {
        // The wall's elevation, with x as the share along it and z as the height.
        Ring gable{{0, solid_.eaves}, {1, solid_.eaves}, {1, solid_.top + 1}, {0, solid_.top + 1}};
        for (const Slope& plane : planes) gable = clipped(gable, Slope{{plane(from) - plane(to), 1}, -plane(from)});
        constexpr double kLeastRise = 0.004;
        if (gable.empty() || bounds_of(gable).max.z < solid_.eaves + kLeastRise) return;
        std::vector<float3> face;
        for (const Point point : without_straight_points(gable, 1e-6))
            face.push_back(shape_.local(between(from, to, point.x), point.z));
        const double width = distance(from, to);
        const int bays = solid_.look.facade->bays_in(width);
        add_face(face, solid_.look.wall_paint(), bays > 0, Slope::from(from, direction(from, to) * (bays / width)));
    }

    /// Towers are often mapped with most of their height as roof, and then its sides have windows like any wall.
    void add_face(const std::vector<float3>& face, Paint plain, bool may_have_windows, const Slope& bay) {
        constexpr double kLeastStoreys = 2.5;
        const Look& look = solid_.look;
        if (!may_have_windows || !look.has_windows || solid_.top - solid_.eaves < kLeastStoreys * solid_.floor_height) {
            return shape_.add_flat(face, plain);
        }
        shape_.add_flat(face, {look.facade->material(), look.wall}, [&](float3 corner) {
            const double floor =
                std::round(solid_.eaves / solid_.floor_height) + (corner.y - solid_.eaves) / solid_.floor_height;
            return float2(float(model_.next_bay + bay(shape_.origin() + Point{corner.x, corner.z})), float(floor));
        });
    }

    Model& model_;
    const Solid& solid_;
    Shape& shape_;
    Paint pitched_;
};

}  // namespace

void settle_roof(Solid& solid) {
    solid.eaves = solid.top;
    if (solid.roof.shape == RoofShape::flat) return;
    const double height = solid.top - solid.bottom;
    double rise = solid.roof.height;
    if (rise <= 0) {
        constexpr double kPitch = 0.6, kTallestUnmapped = 5;
        const double half_span = ridge_box(solid).half_width;
        const bool is_domed = solid.roof.shape == RoofShape::dome || solid.roof.shape == RoofShape::onion;
        rise = is_domed ? half_span : std::min({kPitch * half_span, kTallestUnmapped, 0.4 * height});
    }
    solid.eaves = solid.top - std::min(rise, height);
}

void build_roof(Model& model, const Solid& solid) {
    Shape roof(model.body.origin());
    Roofer(model, solid, roof).build();
    model.body.append(roof);
    model.shell.append(roof);
    model.roofs.append(roof);
    if (!model.needs_block()) return;
    const bool is_low =
        solid.roof.shape != RoofShape::flat && solid.top - solid.eaves <= kCoarseProxyError && solid.bottom == 0;
    if (is_low) {
        Roofer(model, solid, model.block).build_lid();
    } else {
        model.block.append(roof);
    }
}

}  // namespace sprawl::city
