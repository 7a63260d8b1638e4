#include <sprawl/city/detail/geometry/skin.h>
#include <sprawl/math/functions.h>

namespace sprawl::city {
namespace {

using Corners = std::vector<Skin::Corner>;

/// Newton's method. The solid is alike on both sides, so what starts at X = 0 stays there.
Skin::Corner settled(const Field& solid, float3 position) {
    constexpr float kStep = 0.004f;
    float3 slope;
    for (int round = 0; round < 3; ++round) {
        for (int axis = 0; axis < 3; ++axis) {
            float3 step(0.0f);
            step[axis] = kStep;
            slope[axis] = (solid(position + step) - solid(position - step)) / (2 * kStep);
        }
        position -= slope * (solid(position) / dot(slope, slope));
    }
    return {position, normalize(slope)};
}

/// The parts inside and outside a field. One with no area is empty.
std::pair<Corners, Corners> split(const Corners& facet, const Field& field) {
    Corners inside, outside;
    const Skin::Corner* from = &facet.back();
    float at_from = field(from->position);
    for (const Skin::Corner& to : facet) {
        const float at_to = field(to.position);
        if ((at_from < 0) != (at_to < 0)) {
            const float share = at_from / (at_from - at_to);
            inside.push_back({lerp(from->position, to.position, share), lerp(from->normal, to.normal, share)});
            outside.push_back(inside.back());
        }
        (at_to < 0 ? inside : outside).push_back(to);
        from = &to;
        at_from = at_to;
    }
    return {std::move(inside), std::move(outside)};
}

void add_halves(Shape& shape, std::vector<prefab::Vertex>& face, std::uint32_t material) {
    shape.add_face(face, material);
    std::ranges::reverse(face);
    for (prefab::Vertex& vertex : face) {
        vertex.position.x = -vertex.position.x;
        vertex.normal.x = -vertex.normal.x;
    }
    shape.add_face(face, material);
}

}  // namespace

float smooth_max(float a, float b, float fillet) {
    const float overlap = std::max(fillet - std::abs(a - b), 0.0f);
    return std::max(a, b) + overlap * overlap / (4 * fillet);
}

Region rounded_region(const Region& sides, float radius) {
    constexpr float kSmallCorner = 0.028f;
    Region region = sides;
    const int cuts = radius < kSmallCorner ? 1 : 2;
    for (std::size_t side = 0; side < sides.size(); ++side) {
        for (int cut = 1; cut <= cuts; ++cut) {
            const float angle = radians(90.0f) * float(cut) / float(cuts + 1), along = cos(angle), across = sin(angle);
            region.emplace_back([=, first = sides[side], second = sides[(side + 1) % sides.size()]](float3 point) {
                return (first(point) + radius) * along + (second(point) + radius) * across - radius;
            });
        }
    }
    return region;
}

Skin Skin::wrap(const Field& solid, const std::function<float3(float3)>& hull, const Grid& grid) {
    Skin skin;
    for (const auto [axis, level] : {std::pair{0, 1.0f}, {1, 1.0f}, {2, 1.0f}, {2, 0.0f}}) {
        const int across = (axis + (level > 0 ? 1 : 2)) % 3, along = 3 - axis - across;
        const std::vector<float>&columns = grid[std::size_t(across)], &rows = grid[std::size_t(along)];
        Corners corners;
        for (const float row : rows) {
            for (const float column : columns) {
                float3 share(level);
                share[across] = column;
                share[along] = row;
                corners.push_back(settled(solid, hull(share)));
                const std::size_t last = corners.size() - 1, below = last - columns.size();
                if (row != rows[0] && column != columns[0])
                    skin.facets_.push_back({corners[below - 1], corners[below], corners[last], corners[last - 1]});
            }
        }
    }
    return skin;
}

Skin Skin::cut(const Region& region) {
    Skin taken;
    std::vector<Facet> kept;
    for (Facet& facet : facets_) {
        const auto holds_none = [&](const Field& field) {
            return std::ranges::none_of(facet, [&](const Corner& corner) { return field(corner.position) < 0; });
        };
        const std::size_t before = kept.size();
        Facet rest = std::ranges::any_of(region, holds_none) ? Facet{} : facet;
        for (auto field = region.begin(); field != region.end() && !rest.empty(); ++field) {
            auto [inside, outside] = split(rest, *field);
            rest = std::move(inside);
            if (!outside.empty()) kept.push_back(std::move(outside));
        }
        if (rest.empty()) {
            kept.resize(before);
            kept.push_back(std::move(facet));
        } else {
            taken.facets_.push_back(std::move(rest));
        }
    }
    facets_ = std::move(kept);
    return taken;
}

void Skin::draw(Shape& shape, Paint paint) const {
    for (const Facet& facet : facets_) {
        std::vector<prefab::Vertex> face;
        for (const auto& [position, normal] : facet) face.push_back({position, normalize(normal), {}, paint.colour});
        add_halves(shape, face, paint.material);
    }
}

Skin Skin::sunk(float3 offset, const Region& region, Shape& shape, Paint wall) const {
    const auto is_on_rim = [&](float3 from, float3 to) {
        return std::ranges::any_of(region, [&](const Field& side) { return std::min(side(from), side(to)) > -0.002f; });
    };
    Skin moved = *this, walls;
    for (Facet& facet : moved.facets_) {
        for (float3 from = facet.back().position; Corner& corner : facet) {
            const float3 to = corner.position, normal = cross(to - from, offset);
            if (is_on_rim(from, to) && dot(normal, normal) > 1e-12f)
                walls.facets_.push_back({{from, normal}, {to, normal}, {to + offset, normal}, {from + offset, normal}});
            from = to;
            corner.position += offset;
        }
    }
    walls.draw(shape, wall);
    return moved;
}

Skin Skin::tilted(float3 lean) const {
    Skin leant = *this;
    for (Facet& facet : leant.facets_) {
        for (Corner& corner : facet) corner.normal += lean;
    }
    return leant;
}

Skin Skin::lining() const {
    constexpr float kThickness = 0.003f;
    Skin inner = *this;
    for (Facet& facet : inner.facets_) {
        std::ranges::reverse(facet);
        for (Corner& corner : facet) corner = {corner.position - corner.normal * kThickness, -corner.normal};
    }
    return inner;
}

}  // namespace sprawl::city
