#include <sprawl/city/detail/geometry/random.h>
#include <sprawl/city/detail/materials.h>
#include <sprawl/city/detail/props/props.h>
#include <sprawl/math/functions.h>

#include <array>

namespace sprawl::city {
namespace {

struct Species {
    Prop prop;
    float crown_base;
    float crown_radius;
    float taper;  ///< 0 for a round crown, 1 for a cone.
    float trunk_radius;
    int boughs;
    Rgb leaf;
    Rgb bark;
};

constexpr Species kSpecies[] = {
    {Prop::plane_tree, 3.0f, 4.1f, 0, 0.22f, 13, {0.085f, 0.16f, 0.035f}, {0.2f, 0.175f, 0.13f}},
    {Prop::lime_tree, 2.5f, 3.5f, 0.3f, 0.2f, 12, {0.06f, 0.135f, 0.028f}, {0.085f, 0.065f, 0.05f}},
    {Prop::locust_tree, 3.8f, 3.7f, -0.25f, 0.15f, 10, {0.125f, 0.19f, 0.035f}, {0.075f, 0.06f, 0.05f}},
    {Prop::poplar, 1.4f, 1.7f, 0.25f, 0.15f, 11, {0.07f, 0.14f, 0.04f}, {0.14f, 0.125f, 0.1f}},
    {Prop::conifer, 1.2f, 2.7f, 1, 0.17f, 16, {0.028f, 0.072f, 0.034f}, {0.09f, 0.055f, 0.04f}},
};

/// The leaves at the end of one bough.
struct Clump {
    float3 centre;
    float radius;
    double brightness;
};

float3 any_direction(Random& random) {
    const double up = random.spread(1);
    const Point round = heading(random.range(0, kTurn)) * std::sqrt(1 - up * up);
    return {float(round.x), float(up), float(round.z)};
}

class Tree {
public:
    explicit Tree(const Species& species) : species_(species), random_(std::uint64_t(species.prop)) {
        constexpr double kGoldenAngle = 137.5 * kDegree;
        for (int bough = 0; bough < species.boughs; ++bough) {
            const float share = (float(bough) + 0.8f) / (float(species.boughs) + 0.3f);
            const float reach = radius_at(share);
            const float radius = std::max(0.5f * reach, 0.2f * species.crown_radius) + 0.3f;
            const Point place =
                heading(bough * kGoldenAngle) * (std::max(reach - 0.8f * radius, 0.0f) * random_.range(0.8, 1.15));
            const float y = std::lerp(species.crown_base + 0.5f, float(kTreeHeight) - 0.6f * radius, share);
            clumps_.push_back({float3(float(place.x), y, float(place.z)), radius, random_.range(0.82, 1.18)});
        }
    }

    std::vector<PropShelf::Level> levels() {
        Shape fine = trunk(7), coarse = trunk(4), distant = trunk(3), farthest;
        for (const Clump& clump : clumps_) {
            add_bough(fine, clump);
            add_cards(fine, clump, 230 / species_.boughs, 0.55f);
            add_cards(coarse, clump, 112 / species_.boughs, 0.78f);
            add_blob(distant, clump);
        }
        add_whole_crown(farthest);
        return {{fine}, {coarse, 0.09f}, {distant, 0.3f}, {farthest, 0.9f}};
    }

private:
    [[nodiscard]] float radius_at(float share) const {
        const float round = std::sqrt(std::max(1 - std::pow(2 * share - 0.9f, 2.0f) / 1.21f, 0.0f));
        return species_.crown_radius * std::lerp(round, 1.05f - share, species_.taper);
    }

    [[nodiscard]] Paint bark() const { return {material::bark, species_.bark}; }

    [[nodiscard]] Shape trunk(int sides) const {
        Shape shape;
        const double radius = species_.trunk_radius;
        if (sides > 4) {
            shape.add_turned(
                {},
                {{1.5 * radius, -0.4}, {radius, 0.5}, {0.8 * radius, species_.crown_base}, {0.02, 0.85 * kTreeHeight}},
                sides, bark());
        } else {
            shape.add_turned({}, {{1.3 * radius, -0.4}, {0, 0.85 * kTreeHeight}}, sides, bark());
        }
        return shape;
    }

    void add_bough(Shape& shape, const Clump& clump) const {
        const float out = length(float2(clump.centre.x, clump.centre.z));
        const float3 root(0, std::max(clump.centre.y - 1.1f * out - 0.4f, 0.75f * species_.crown_base), 0);
        shape.add_tube(root, clump.centre, 0.42f * species_.trunk_radius, 0.02f, 3, bark());
    }

    /// Shaded as if the crown were one soft body, lit outside and dark within.
    [[nodiscard]] prefab::Vertex leaf_vertex(float3 position, const Clump& clump, float2 uv) const {
        const float half_height = (float(kTreeHeight) - species_.crown_base) / 2;
        const float3 from_heart = (position - float3(0, species_.crown_base + 0.8f * half_height, 0)) /
                                  float3(species_.crown_radius, half_height, species_.crown_radius);
        const float3 normal =
            normalize(from_heart + (position - clump.centre) * (0.6f / clump.radius) + float3(0, 0.25f, 0));
        const double exposure = 0.55 + 0.5 * std::min(length(from_heart), 1.1f);
        return {position, normal, uv, packed(species_.leaf * (exposure * clump.brightness))};
    }

    void add_cards(Shape& shape, const Clump& clump, int count, float size) {
        for (int card = 0; card < count; ++card) {
            const float3 out = any_direction(random_);
            const float3 middle =
                clump.centre + out * float3(1, 0.8f, 1) * (clump.radius * float(random_.range(0.45, 1.05 - size / 3)));
            const float3 facing = normalize(out + any_direction(random_) * 0.9f);
            const float3 along = normalize(cross(facing, any_direction(random_))), across = cross(facing, along);
            const float half = size * clump.radius * float(random_.range(0.8, 1.2));
            const float2 middle_uv{float(random_.whole(0, 15)), float(random_.whole(0, 15))};
            const auto corner = [&](float u, float v) {
                return leaf_vertex(middle + (along * u + across * v) * half, clump, middle_uv + float2(u, v) * half);
            };
            shape.add_face(std::array{corner(1.1f, 0), corner(0.15f, 0.8f), corner(-1, 0), corner(0.15f, -0.8f)},
                           material::leaf_card);
        }
    }

    /// Two rings of points between two poles. `shape_of` bends the unit sphere.
    void add_ball(Shape& shape, const Clump& clump, int sides, auto&& shape_of) const {
        const auto corner = [&](double step, float y) {
            const Point round = heading(kTurn * step / sides + clump.brightness * 40) * std::sqrt(1.0 - y * y);
            const float3 position = shape_of(float3(float(round.x), y, float(round.z)));
            return leaf_vertex(position, clump, float2(position.x + position.z, position.y));
        };
        constexpr float kRing = 0.45f;
        for (int side = 0; side < sides; ++side) {
            const auto low = corner(side, -kRing), next_low = corner((side + 1) % sides, -kRing);
            const auto high = corner(side + 0.5, kRing), next_high = corner((side + 1) % sides + 0.5, kRing);
            shape.add_face(std::array{next_low, next_high, high, low, corner(0, -1)}, material::leaf_mass);
            shape.add_face(std::array{high, next_high, corner(0, 1)}, material::leaf_mass);
        }
    }

    void add_blob(Shape& shape, const Clump& clump) const {
        add_ball(shape, clump, 3,
                 [&](float3 unit) { return clump.centre + unit * float3(1.35f, 0.95f, 1.35f) * clump.radius; });
    }

    void add_whole_crown(Shape& shape) const {
        const Clump whole{float3(0, (species_.crown_base + float(kTreeHeight)) / 2, 0), species_.crown_radius, 0.95};
        add_ball(shape, whole, 5, [&](float3 unit) {
            const float share = (unit.y + 1) / 2, radius = 1.15f * radius_at(share);
            return float3(unit.x * radius, std::lerp(species_.crown_base, float(kTreeHeight), share), unit.z * radius);
        });
    }

    const Species& species_;
    Random random_;
    std::vector<Clump> clumps_;
};

}  // namespace

void add_trees(PropShelf& shelf) {
    for (const Species& species : kSpecies) shelf.set(species.prop, Tree(species).levels());
}

}  // namespace sprawl::city
