#include <sprawl/city/detail/buildings/model.h>
#include <sprawl/math/functions.h>

#include <map>

namespace sprawl::city {
namespace {

constexpr double kTouching = 0.08;  // Walls this close are taken to be in one plane.
constexpr double kGentleBend = 26 * kDegree;

/// A stretch of an edge, and the heights between which no other solid hides it.
struct Span {
    double start = 0;  ///< Shares of the edge.
    double end = 1;
    double bottom = 0;
    double top = 0;
};

/// Where along an edge other solids may start or stop hiding it.
std::vector<double> find_cuts(Point from, Point to, std::span<const Solid* const> others) {
    const double size = distance(from, to);
    const Slope along = Slope::from(from, direction(from, to)), out = Slope::from(from, right_of(along.gradient));
    std::vector<double> stations;
    for (const Solid* other : others) {
        for_each_edge(other->plan, [&](Point start, Point end) {
            if (std::abs(out(start)) < kTouching) {
                stations.push_back(along(start));
            } else if (out(start) * out(end) < 0 && std::abs(out(end)) >= kTouching) {
                stations.push_back(along(between(start, end, out(start) / (out(start) - out(end)))));
            }
        });
    }
    std::ranges::sort(stations);
    std::vector<double> cuts{0};
    for (const double station : stations) {
        if (station > cuts.back() * size + kTouching && station < size - kTouching) cuts.push_back(station / size);
    }
    cuts.push_back(1);
    return cuts;
}

std::vector<Span> visible_spans(const Model& model, const Solid& solid, Point from, Point to) {
    const Bounds reach = grown(joined({from, from}, {to, to}), kTouching);
    std::vector<const Solid*> others;
    for (const Solid& other : model.solids) {
        if (&other != &solid && other.eaves > solid.bottom && other.bottom < solid.eaves &&
            overlap(other.bounds, reach)) {
            others.push_back(&other);
        }
    }
    std::ranges::stable_sort(others, {}, &Solid::bottom);
    const std::vector<double> cuts = find_cuts(from, to, others);
    const Point step = right_of(direction(from, to)) * kTouching;
    std::vector<Span> spans;
    for (std::size_t index = 1; index < cuts.size(); ++index) {
        const Point middle = between(from, to, (cuts[index - 1] + cuts[index]) / 2);
        Span span{cuts[index - 1], cuts[index], solid.bottom, solid.eaves};
        for (const Solid* other : others) {
            // Of two walls in one plane, the one that comes first is drawn.
            if (!other->covers(middle + step) && !(other < &solid && other->covers(middle - step))) continue;
            if (other->bottom <= span.bottom + kTouching) {
                span.bottom = std::max(span.bottom, other->eaves);
            } else if (other->eaves >= span.top) {
                span.top = std::min(span.top, other->bottom);
            }
        }
        if (span.top <= span.bottom) continue;
        if (!spans.empty() && spans.back().end == span.start && spans.back().bottom == span.bottom &&
            spans.back().top == span.top) {
            spans.back().end = span.end;
        } else {
            spans.push_back(span);
        }
    }
    return spans;
}

/// Joins stretches of wall that follow on from each other into lines, to draw mouldings along.
class Chains {
public:
    void add(Point from, Point to) {
        if (lines_.empty() || distance(lines_.back().back(), from) > kGap) lines_.push_back({from});
        lines_.back().push_back(to);
    }

    void draw(Shape& shape, std::initializer_list<ProfilePoint> profile, Paint paint) {
        if (lines_.size() > 1 && distance(lines_.back().back(), lines_[0][0]) <= kGap) {
            lines_.back().insert(lines_.back().end(), lines_[0].begin() + 1, lines_[0].end());
            lines_.erase(lines_.begin());
        }
        for (const Line& line : lines_) {
            const bool closed = distance(line.back(), line[0]) <= kGap;
            shape.add_moulding(std::span(line).first(line.size() - (closed ? 1 : 0)), closed, profile, paint);
        }
    }

private:
    static constexpr double kGap = 1e-3;
    std::vector<Line> lines_;
};

/// Storeys of one material, right along a run of walls.
struct Band {
    double bottom;
    double top;
    Paint paint;
    int first_bay = 0;
    int bays = 0;
    int first_floor = 0;
    int floors = 0;
    bool is_main = false;                  ///< From afar it stands for the whole wall.
    const Elevation* elevation = nullptr;  ///< If it is composed of several materials.
};

/// Cuts what is seen of a composed band into rectangles of one paint. Only a wall of one edge has strips.
std::vector<std::pair<Span, Paint>> panels_of(const Band& band, const Span& seen) {
    std::vector<std::pair<Span, Paint>> panels;
    if (band.elevation == nullptr) return panels;
    const Elevation& plan = *band.elevation;
    const auto y_of = [&](int floor) { return std::lerp(band.bottom, band.top, double(floor) / plan.floors); };
    for (int floor = 0, above = 1; floor < plan.floors; floor = above++) {
        while (above < plan.floors && plan.tier(above) == plan.tier(floor)) ++above;
        for (int bay = 0, beyond = 1; bay < plan.bays; bay = beyond++) {
            while (beyond < plan.bays && plan.strip(beyond) == plan.strip(bay)) ++beyond;
            const Span part{std::max(double(bay) / plan.bays, seen.start),
                            std::min(double(beyond) / plan.bays, seen.end), std::max(y_of(floor), seen.bottom),
                            std::min(y_of(above), seen.top)};
            if (part.start < part.end && part.bottom < part.top) panels.emplace_back(part, plan.paint(bay, floor));
        }
    }
    return panels;
}

/// Meshes one ring of a solid. A run is a wall, or several short ones that bend gently and so share their bays.
class RingWalls {
public:
    RingWalls(Model& model, const Solid& solid, const Ring& ring) : model_(model), solid_(solid), ring_(ring) {}

    void build() {
        std::size_t first = 0;
        while (first < ring_.size() && carries_on(first)) ++first;
        for (std::size_t start = first, end = first + 1; start < first + ring_.size(); ++end) {
            if (end < first + ring_.size() && carries_on(end)) continue;
            build_run(start, end);
            start = end;
        }
        draw_trim();
    }

private:
    [[nodiscard]] Point corner(std::size_t index) const { return ring_[index % ring_.size()]; }
    [[nodiscard]] double size(std::size_t edge) const { return distance(corner(edge), corner(edge + 1)); }
    [[nodiscard]] Point way(std::size_t edge) const { return direction(corner(edge), corner(edge + 1)); }

    [[nodiscard]] bool carries_on(std::size_t edge) const {
        const std::size_t before = edge + ring_.size() - 1;
        const double bend = std::abs(angle_between(way(before), way(edge)));
        return bend < 2 * kDegree || (bend < kGentleBend && std::max(size(before), size(edge)) < 10);
    }

    /// Finds out what a wall looks onto.
    void survey(Wall& wall) const {
        constexpr double kPartyGap = 0.7, kTallestBlank = 60, kForecourt = 16;
        const Site& site = model_.tile.site;
        if (model_.setting.urban && solid_.eaves < kTallestBlank) {
            const auto is_built = [&](double share) {
                return site.is_built_on(wall.at(share, kPartyGap), 0, &model_.building);
            };
            wall.blank = is_built(0.5) && (is_built(0.2) || is_built(0.8));
        }
        if (wall.blank) return;
        const Point outside = wall.at(0.5, 1);
        const std::optional<StreetPoint> street = site.streets.nearest(outside + wall.facing() * 5, kForecourt);
        wall.faces_street = street && dot(direction(outside, street->position), wall.facing()) > 0.6 &&
                            !site.is_built_on(outside + wall.facing() * 2, 0, &model_.building);
    }

    /// Back walls stay plain, as do those whose windows carry on up a gable.
    void compose(Wall& wall, bool is_straight) const {
        const Look& look = solid_.look;
        const bool is_shown =
            look.facade->scale == Scale::tower || (look.facade->scale == Scale::street && wall.faces_street);
        const bool has_tiers =
            is_shown && wall.floors >= 5 && solid_.top - solid_.eaves < std::max(0.3 * solid_.top, 8.0);
        wall.elevation = {
            &look, wall.bays, wall.floors, solid_.bottom == 0, has_tiers, has_tiers && is_straight && wall.bays >= 5};
    }

    [[nodiscard]] std::vector<Band> lay_out(Wall& wall, double width, bool is_straight) const {
        constexpr double kShopBay = 4.2;
        const Look& look = solid_.look;
        const double foot = solid_.bottom > 0 ? solid_.bottom : -model_.foundation;
        wall.elevation.look = &look;
        wall.bottom = solid_.bottom;
        wall.bays = look.facade->bays_in(width);
        if (wall.blank || wall.bays == 0 || !look.has_windows || solid_.eaves - solid_.bottom < 2.2) {
            wall.bays = 0;
            return {{.bottom = foot, .top = solid_.eaves, .paint = look.wall_paint(), .is_main = true}};
        }
        // Far enough on that no two walls of a building share a bay, and with it its lit rooms.
        const int first_bay = model_.next_bay + 1;
        const Paint base{material::wall(look.base_finish), look.base};
        std::vector<Band> bands{{foot, solid_.bottom, base}};
        if (solid_.bottom == 0 && model_.shop_height > 0) {
            wall.bottom = solid_.eaves < model_.shop_height + 2.2 ? solid_.eaves : model_.shop_height;
            wall.shop_bays = wall.faces_street ? std::max(int(std::round(width / kShopBay)), 1) : 0;
            const Paint front{material::shop_front(look.base_finish), look.base};
            bands.push_back({0, wall.bottom, wall.shop_bays > 0 ? front : base, first_bay, wall.shop_bays, 0, 1});
        }
        const double height = solid_.eaves - wall.bottom;
        wall.floors = height > 0 ? std::max(int(height / solid_.floor_height + 0.55), 1) : 0;
        wall.floor_height = height / std::max(wall.floors, 1);
        bands.push_back({wall.bottom,
                         solid_.eaves,
                         {look.facade->material(), look.wall},
                         first_bay,
                         wall.bays,
                         int(std::round(wall.bottom / solid_.floor_height)),
                         wall.floors});
        compose(wall, is_straight);
        if (wall.elevation.has_tiers) bands.back().elevation = &wall.elevation;
        bands[bands.size() - (wall.floors > 0 ? 1 : 2)].is_main = true;
        model_.next_bay = first_bay + std::max(wall.bays, wall.shop_bays);
        return bands;
    }

    /// `start` and `end` are the edge's shares of its run.
    void add_band(std::size_t edge, double start, double end, const Span& span, const Band& band,
                  const Room* room) const {
        const double bottom = span.bottom > 0 ? std::max(band.bottom, span.bottom) : band.bottom;
        const double top = std::min(band.top, span.top);
        if (top <= bottom) return;
        const auto smoothed = [&](std::size_t at, std::size_t other) {
            return carries_on(at) ? way(edge) + way(other) : way(edge) * 2;
        };
        const Point first_way = smoothed(edge, edge + ring_.size() - 1), last_way = smoothed(edge + 1, edge + 1);
        const auto vertex = [&](double share, double y) {
            constexpr double kUvStep = 1.0 / 256;
            const Point normal = right_of(direction({}, between(first_way, last_way, share)));
            prefab::Vertex made{model_.body.local(between(corner(edge), corner(edge + 1), share), y),
                                float3(float(normal.x), 0, float(normal.z))};
            if (band.bays == 0) return made;
            made.uv = float2(
                float(rounded(band.first_bay + band.bays * std::lerp(start, end, share), kUvStep)),
                float(rounded(band.first_floor + band.floors * (y - band.bottom) / (band.top - band.bottom), kUvStep)));
            return made;
        };
        const auto add_painted = [&](Shape& shape, const Span& part, Paint paint) {
            std::array corners{vertex(part.start, part.bottom), vertex(part.end, part.bottom),
                               vertex(part.end, part.top), vertex(part.start, part.top)};
            for (prefab::Vertex& made : corners) made.colour = paint.colour;
            shape.add_face(corners, paint.material);
        };
        const auto add = [&](Shape& shape, const Span& part) { add_painted(shape, part, band.paint); };
        const Span whole{span.start, span.end, bottom, top};
        if (room && bottom == 0) {
            const double middle = distance(corner(edge), room->door) / size(edge),
                         half = room->door_width / 2 / size(edge);
            add(model_.body, {0, middle - half, 0, top});
            add(model_.body, {middle - half, middle + half, room->door_height, top});
            add(model_.body, {middle + half, 1, 0, top});
        } else if (!band.elevation) {
            add(model_.body, whole);
        }
        // Only a tower's composition shows from as far off as its proxy.
        const bool is_composed_afar = band.elevation && solid_.look.facade->scale == Scale::tower;
        for (const auto& [part, paint] : panels_of(band, whole)) {
            add_painted(model_.body, part, paint);
            if (is_composed_afar) add_painted(model_.shell, part, paint);
        }
        constexpr double kShallowFoundation = 1.5;
        if (!is_composed_afar && (top > 0 || model_.foundation > kShallowFoundation)) add(model_.shell, whole);
        if (band.is_main && model_.needs_block()) add(model_.block, {span.start, span.end, span.bottom, span.top});
    }

    void build_run(std::size_t first, std::size_t last) {
        double width = 0;
        for (std::size_t edge = first; edge < last; ++edge) width += size(edge);
        const std::size_t middle = (first + last) / 2;
        Wall wall{&solid_, corner(middle), corner(middle + 1)};
        survey(wall);
        const std::vector<Band> bands = lay_out(wall, width, last == first + 1);
        double done = 0, hidden_below = 0, seen = 0;
        for (std::size_t edge = first; edge < last; done += size(edge++)) {
            for (const Span& span : visible_spans(model_, solid_, corner(edge), corner(edge + 1))) {
                const bool is_whole = last == first + 1 && span.start == 0 && span.end == 1 && span.bottom == 0 &&
                                      span.top == solid_.eaves;
                const Room* room = nullptr;
                if (is_whole && !model_.room && (model_.room = plan_room(model_, wall))) room = &*model_.room;
                for (const Band& band : bands)
                    add_band(edge, done / width, (done + size(edge)) / width, span, band, room);
                const Point from = between(corner(edge), corner(edge + 1), span.start);
                const Point to = between(corner(edge), corner(edge + 1), span.end);
                for (int floor = 1; floor < wall.floors; ++floor) {
                    const double y = wall.bottom + floor * wall.floor_height;
                    if (y > span.bottom + 1 && y < span.top && wall.elevation.has_belt(floor)) belts_[y].add(from, to);
                }
                if (span.top < solid_.eaves) continue;
                parapets_.add(from, to);
                if (wall.faces_street || wall.elevation.has_tiers) cornices_.add(from, to);
                if (wall.shop_bays > 0 && wall.floors > 0 && span.bottom == 0) ledges_.add(from, to);
                hidden_below = std::max(hidden_below, span.bottom);
                seen += distance(from, to);
            }
        }
        wall.from = corner(first);
        wall.to = corner(last);
        if (seen < width - kTouching || wall.width() < width - 0.01) return;
        if (hidden_below > 0) wall.shop_bays = 0;
        const int lost = hidden_below > wall.bottom && wall.floors > 0
                             ? int(std::ceil((hidden_below - wall.bottom) / wall.floor_height - 0.01))
                             : 0;
        wall.floors -= lost;
        wall.bottom = std::max(wall.bottom + lost * wall.floor_height, hidden_below);
        model_.walls.push_back(wall);
    }

    void draw_trim() {
        constexpr double kSmallestRoof = 30, kThickness = 0.375;
        const Look& look = solid_.look;
        const double eaves = solid_.eaves, shop = model_.shop_height;
        ledges_.draw(model_.body, {{0, shop - 0.125}, {0.3125, shop + 0.125}, {0, shop + 0.25}}, look.trim_paint());
        const double out = look.facade->scale == Scale::tower ? 0.5625 : 0.25;
        for (auto& [y, belt] : belts_)
            belt.draw(model_.body,
                      {{0, y - 0.6 * out}, {out, y - 0.25 * out}, {out, y + 0.3 * out}, {0, y + 0.4 * out}},
                      look.trim_paint());
        if (area(solid_.plan) < kSmallestRoof || !look.has_windows) return;
        const bool is_flat = solid_.roof.shape == RoofShape::flat;
        if (look.cornice > 0) {
            const double lip = eaves + (is_flat ? 0.375 : -0.125);
            cornices_.draw(model_.body,
                           {{0, lip - 0.625}, {look.cornice, lip - 0.25}, {look.cornice, lip}, {0, lip + 0.125}},
                           look.trim_paint());
        }
        if (!is_flat || look.facade->scale == Scale::house) return;
        const double top = eaves + (look.facade->scale == Scale::tower ? 1.25 : 0.875);
        parapets_.draw(model_.body, {{0, eaves}, {0, top}}, look.wall_paint());
        parapets_.draw(model_.body, {{0, top}, {-kThickness, top}, {-kThickness, eaves}}, look.trim_paint());
    }

    Model& model_;
    const Solid& solid_;
    const Ring& ring_;
    Chains parapets_;
    Chains cornices_;
    Chains ledges_;
    std::map<double, Chains> belts_;  ///< By height.
};

}  // namespace

void build_walls(Model& model, const Solid& solid) {
    if (solid.eaves <= solid.bottom) return;
    for_each_ring(solid.plan, [&](const Ring& ring) { RingWalls(model, solid, ring).build(); });
}

}  // namespace sprawl::city
