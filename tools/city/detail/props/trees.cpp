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
    float taper;  ///< 0 for a round crown, 1 for a cone, and below 0 for a vase.
    float trunk_radius;
    int limbs;
    float fork;      ///< How far up the crown its limbs leave the trunk: near 0 they all fork at once.
    float flatness;  ///< Of its sprays.
    float leaf_size;
    Rgb leaf;
    Rgb bark;
};

constexpr Species kSpecies[] = {
    {Prop::plane_tree, 3.2f, 4.2f, 0, 0.22f, 11, 0.3f, 0.7f, 0.7f, {0.075f, 0.118f, 0.03f}, {0.19f, 0.17f, 0.125f}},
    {Prop::lime_tree, 2.7f, 3.5f, 0.35f, 0.2f, 11, 0.65f, 0.8f, 0.55f, {0.055f, 0.1f, 0.026f}, {0.07f, 0.058f, 0.047f}},
    {Prop::locust_tree,
     3.8f,
     3.9f,
     -0.3f,
     0.15f,
     9,
     0.1f,
     0.45f,
     0.45f,
     {0.105f, 0.135f, 0.03f},
     {0.06f, 0.05f, 0.043f}},
    {Prop::oak, 2.6f, 4.9f, 0.05f, 0.32f, 12, 0.25f, 0.65f, 0.55f, {0.046f, 0.075f, 0.024f}, {0.065f, 0.052f, 0.04f}},
    {Prop::birch, 2.8f, 2.4f, 0.2f, 0.11f, 10, 0.8f, 1.2f, 0.4f, {0.1f, 0.135f, 0.04f}, {0.5f, 0.48f, 0.43f}},
    {Prop::cherry, 3.3f, 4.5f, -0.25f, 0.2f, 9, 0.05f, 0.55f, 0.4f, {0.48f, 0.31f, 0.36f}, {0.05f, 0.033f, 0.03f}},
    {Prop::poplar, 1.4f, 1.6f, 0.25f, 0.15f, 10, 0.85f, 1.5f, 0.45f, {0.06f, 0.1f, 0.035f}, {0.13f, 0.12f, 0.095f}},
    {Prop::conifer, 1.2f, 2.7f, 1, 0.17f, 16, 1, 0.4f, 0.3f, {0.024f, 0.052f, 0.028f}, {0.08f, 0.05f, 0.037f}},
};

constexpr int kSpraysOnLimb = 6;

/// A mass of leaves: a spray at the end of a branch, or all those of a limb.
struct Clump {
    float3 centre;
    float radius;
    Rgb colour;
};

float3 any_direction(Random& random) {
    const double up = random.spread(1);
    const Point round = heading(random.range(0, kTurn)) * std::sqrt(1 - up * up);
    return {float(round.x), float(up), float(round.z)};
}

/// A curve from `from` to `to` that is drawn towards `pull`.
struct Bough {
    float3 from, pull, to;
    float thick, thin;

    [[nodiscard]] float3 at(float share) const { return lerp(lerp(from, pull, share), lerp(pull, to, share), share); }
    [[nodiscard]] float radius(float share) const { return std::lerp(thick, thin, share); }
};

/// Every level has its leaves in the same clumps and about as many of them, so that the crown keeps its outline.
class Tree {
public:
    explicit Tree(const Species& species) : species_(species), random_(std::uint64_t(species.prop) + 3) {
        const float top = std::lerp(species.crown_base + 1.5f, 0.95f * float(kTreeHeight), species.fork);
        trunk_ = {{0, -0.4f, 0},
                  {0.18f, top / 2, -0.12f},
                  {-0.1f, top, 0.1f},
                  1.1f * species.trunk_radius,
                  0.62f * species.trunk_radius * (1.05f - species.fork)};
        for (int limb = 0; limb < species.limbs; ++limb) grow_limb(limb);
    }

    std::vector<PropShelf::Level> levels() {
        std::array<Shape, 5> shapes;
        auto& [fine, near, middle, far, farthest] = shapes;
        fine.add_turned({}, {{1.7 * species_.trunk_radius, -0.1}, {species_.trunk_radius, 0.45}}, 9, bark());
        add_wood(fine, trunk_, 7, 9);
        add_wood(near, trunk_, 2, 5);
        for (Shape* shape : {&middle, &far, &farthest}) add_wood(*shape, trunk_, 1, 3);
        for (const Bough& limb : limbs_) {
            add_wood(fine, limb, 5, 5);
            add_wood(near, limb, 3, 3);
            add_wood(middle, limb, 1, 3);
        }
        for (const Bough& branch : branches_) {
            add_wood(fine, branch, 2, 3);
            add_wood(near, branch, 1, 3);
        }
        for (const Clump& spray : sprays_) {
            add_cards(fine, spray, 15, 0.52f);
            add_cards(near, spray, 6, 0.8f);
            add_cards(middle, spray, 3, 1.1f);
        }
        for (const Clump& mass : masses_) {
            add_cards(far, mass, 4, 1.0f);
            add_lump(far, mass, 0.8f);
            add_lump(farthest, mass, 1.02f);
        }
        return {{fine}, {near, 0.045f}, {middle, 0.13f}, {far, 0.36f}, {farthest, 0.95f}};
    }

private:
    [[nodiscard]] float radius_at(float share) const {
        const float round = std::sqrt(std::max(1 - std::pow(2 * share - 0.9f, 2.0f) / 1.21f, 0.0f));
        return species_.crown_radius * std::lerp(round, 1.05f - share, species_.taper);
    }

    void grow_limb(int index) {
        constexpr double kGoldenAngle = 137.5 * kDegree;
        const float share = (float(index) + 0.7f) / (float(species_.limbs) + 0.1f), reach = radius_at(share);
        const float size = (0.36f * reach + 0.14f * species_.crown_radius + 0.15f) * float(random_.range(0.85, 1.15));
        const Point place =
            heading(index * kGoldenAngle) * (std::max(reach - 0.85f * size, 0.0f) * random_.range(0.75, 1.2));
        const float3 tip =
            Shape().local(place, std::lerp(species_.crown_base + 0.4f, float(kTreeHeight) - 0.5f * size, share));
        const float climb = float(length(place)) * (1.2f - species_.taper);
        const float along = std::clamp((tip.y - climb) / trunk_.to.y, 0.85f * species_.crown_base / trunk_.to.y, 0.97f);
        const float3 root = trunk_.at(along);
        const float3 pull =
            lerp(root, tip, float3(0.6f, 0.35f, 0.6f)) + any_direction(random_) * (0.15f * distance(root, tip));
        const Bough& limb = limbs_.emplace_back(root, pull, tip, 0.62f * trunk_.radius(along), 0.022f);
        const Rgb shade =
            between(species_.leaf, {species_.leaf.red * 1.35f, species_.leaf.green, species_.leaf.blue * 0.8f},
                    float(random_.spread(0.6)));
        masses_.push_back({tip, size, shade * random_.range(0.85, 1.15)});
        // Leaves along the limb itself join its sprays to each other and to the crown.
        sprays_.push_back({limb.at(0.85f), 0.62f * size, masses_.back().colour * 0.85});
        for (int spray = 0; spray < kSpraysOnLimb; ++spray) {
            const float3 way = any_direction(random_) * float3(1, std::min(species_.flatness + 0.15f, 1.3f), 1);
            const float3 end = tip + way * (size * float(random_.range(0.5, 0.9)));
            const auto fork = float(random_.range(0.5, 0.95));
            const float3 start = limb.at(fork);
            branches_.emplace_back(start, lerp(start, end, float3(0.65f, 0.3f, 0.65f)), end, 0.6f * limb.radius(fork),
                                   0.008f);
            sprays_.push_back({end, 0.52f * size, masses_.back().colour * random_.range(0.85, 1.15)});
        }
    }

    [[nodiscard]] Paint bark() const { return {material::bark, species_.bark}; }

    void add_wood(Shape& shape, const Bough& bough, int pieces, int sides) const {
        // Each piece runs on into the next, to close the bend between them.
        for (int piece = 0; piece < pieces; ++piece) {
            const float from = float(piece) / float(pieces), to = (float(piece) + 1.04f) / float(pieces);
            shape.add_tube(bough.at(from), bough.at(to), bough.radius(from), bough.radius(std::min(to, 1.0f)), sides,
                           bark());
        }
    }

    /// Lit as a part of its clump and of the whole crown, and darker towards the heart and the underside.
    [[nodiscard]] prefab::Vertex leaf_vertex(float3 position, const Clump& clump, float2 uv) const {
        const float half_height = (float(kTreeHeight) - species_.crown_base) / 2;
        const float3 from_heart = (position - float3(0, species_.crown_base + 0.8f * half_height, 0)) /
                                  float3(species_.crown_radius, half_height, species_.crown_radius);
        const float3 from_clump = (position - clump.centre) / clump.radius;
        const float3 normal = normalize(from_heart * 0.8f + from_clump * 0.6f + float3(0, 0.3f, 0));
        const double exposure = 0.5 + 0.5 * std::min(length(from_heart), 1.1f) + 0.15 * from_clump.y;
        return {position, normal, uv, packed(clump.colour * exposure)};
    }

    void add_cards(Shape& shape, const Clump& clump, int count, float size) {
        const float3 squash(1, species_.flatness, 1);
        for (int card = 0; card < count; ++card) {
            const float3 out = any_direction(random_);
            const float3 middle =
                clump.centre + out * squash * (clump.radius * float(random_.range(0.6, 1)) * (1.35f - size));
            const float3 facing = normalize(out + any_direction(random_) * 0.9f);
            const float3 along = normalize(cross(facing, any_direction(random_))), across = cross(facing, along);
            const float half = size * clump.radius * float(random_.range(0.85, 1.2));
            const float2 middle_uv{float(random_.whole(0, 15)), float(random_.whole(0, 15))};
            const auto corner = [&](float u, float v) {
                return leaf_vertex(middle + (along * u + across * v) * sqrt(squash) * half, clump,
                                   middle_uv + float2(u, v) * (half / species_.leaf_size));
            };
            shape.add_face(std::array{corner(1.2f, 0), corner(0.15f, 0.85f), corner(-1.1f, 0), corner(0.15f, -0.85f)},
                           material::leaf_card);
        }
    }

    /// Three corners round a middle, between two poles.
    void add_lump(Shape& shape, const Clump& clump, float size) const {
        const auto corner = [&](float3 way) {
            const float3 position = clump.centre + way * (size * clump.radius);
            return leaf_vertex(position, clump, float2(position.x + position.z, position.y));
        };
        const auto rim = [&](int side) {
            const Point way = heading(kTurn * (side % 3) / 3 + clump.centre.y * 40) * 1.3;
            return corner(shape.local(way, 0.25 * (side % 3 - 1)));
        };
        const float pole = 0.45f + 0.5f * species_.flatness;
        for (int side = 0; side < 3; ++side)
            shape.add_face(std::array{rim(side), corner({0, -pole, 0}), rim(side + 1), corner({0, pole, 0})},
                           material::leaf_mass);
    }

    const Species& species_;
    Random random_;
    Bough trunk_{};
    std::vector<Bough> limbs_;
    std::vector<Bough> branches_;
    std::vector<Clump> masses_;
    std::vector<Clump> sprays_;
};

}  // namespace

void add_trees(PropShelf& shelf) {
    for (const Species& species : kSpecies) shelf.set(species.prop, Tree(species).levels());
}

}  // namespace sprawl::city
