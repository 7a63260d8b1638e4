// A brief way of modelling small props.
#pragma once

#include <sprawl/city/detail/materials.h>
#include <sprawl/city/detail/props/props.h>

namespace sprawl::city {

struct Coat {
    std::uint32_t material;
    Rgb colour;
};

namespace coats {

// These are white, and take the node's tint.
constexpr Coat kPainted{material::painted_metal, {}};
constexpr Coat kCanvas{material::matte, {}};
constexpr Coat kMasonry{material::wall(format::Finish::plaster), {}};
constexpr Coat kLightBox{material::light_box, {}};

constexpr Coat kIron{material::painted_metal, grey(0.025f)};
constexpr Coat kZinc{material::painted_metal, {0.27f, 0.28f, 0.29f}};
constexpr Coat kSteel{material::bare_metal, grey(0.55f)};
constexpr Coat kEnamel{material::painted_metal, {0.58f, 0.57f, 0.53f}};
constexpr Coat kRust{material::matte, {0.16f, 0.065f, 0.035f}};
constexpr Coat kRed{material::painted_metal, {0.45f, 0.035f, 0.025f}};
constexpr Coat kOrange{material::painted_metal, {0.7f, 0.17f, 0.02f}};
constexpr Coat kYellow{material::painted_metal, {0.65f, 0.43f, 0.03f}};
constexpr Coat kGreen{material::painted_metal, {0.025f, 0.1f, 0.055f}};
constexpr Coat kBlue{material::painted_metal, {0.03f, 0.11f, 0.34f}};
constexpr Coat kRubber{material::matte, grey(0.02f)};
constexpr Coat kGlass{material::dark_glass, {0.02f, 0.035f, 0.055f}};
constexpr Coat kClearGlass{material::clear_glass, {0.66f, 0.82f, 0.8f}};
constexpr Coat kWood{material::matte, {0.17f, 0.095f, 0.05f}};
constexpr Coat kPine{material::matte, {0.38f, 0.27f, 0.15f}};
constexpr Coat kCardboard{material::matte, {0.33f, 0.22f, 0.12f}};
constexpr Coat kClay{material::matte, {0.32f, 0.12f, 0.06f}};
constexpr Coat kLinen{material::matte, {0.66f, 0.65f, 0.6f}};
constexpr Coat kConcrete{material::wall(format::Finish::plaster), {0.33f, 0.32f, 0.3f}};
constexpr Coat kBrick{material::wall(format::Finish::brick), {0.22f, 0.1f, 0.065f}};
constexpr Coat kLeaf{material::leaf_mass, {0.065f, 0.14f, 0.035f}};
constexpr Coat kBloom{material::matte, {0.6f, 0.05f, 0.14f}};
constexpr Coat kWarmLamp{material::neon, {1, 0.68f, 0.36f}};
constexpr Coat kColdLamp{material::light_box, {0.7f, 0.88f, 1}};
constexpr Coat kRoomLamp{material::room_glow, {1, 0.82f, 0.6f}};

}  // namespace coats

/// A place, a size or a step.
struct Xyz {
    double x = 0;
    double y = 0;
    double z = 0;
};

/// Gathers simple parts, each in the coat last chosen. Its coarse level leaves out the thin ones.
class Sketch {
public:
    explicit Sketch(const Coat& coat);
    Sketch(const Sketch& other);
    ~Sketch();

    Sketch& in(const Coat& coat);
    /// `foot` is the middle of its underside.
    Sketch& box(Xyz foot, Xyz size);
    /// A box against the wall at Z = 0.
    Sketch& ledge(double x, double y, Xyz size);
    /// A convex profile, rising on its +Z side, drawn along X.
    Sketch& prism(double x, double width, std::initializer_list<ProfilePoint> profile);
    /// A square bar with open ends,
    Sketch& rod(Xyz from, Xyz to, double radius);
    /// and a round one with closed ends.
    Sketch& pipe(Xyz from, Xyz to, double radius);
    Sketch& post(Xyz foot, double height, double radius);
    Sketch& drum(Xyz foot, double height, double radius);
    Sketch& lathe(Xyz foot, std::initializer_list<ProfilePoint> profile);
    Sketch& ball(Xyz foot, double height, double radius);
    /// An upright arc in the plane of X and Y, from +X over the top, for `turns` of a circle.
    Sketch& hoop(Xyz centre, double radius, double thickness, double turns = 1);
    /// A parallelogram that is seen from both sides.
    Sketch& sheet(Xyz corner, Xyz side, Xyz other_side);
    /// Leaves round an ellipsoid.
    Sketch& leaves(Xyz centre, Xyz radii, int cards);
    /// Blades that fan out from a patch of ground, with heads of `bloom` if it has any size.
    Sketch& blades(double spread, double height, int count, double bloom_size = 0, Rgb bloom = {});
    /// A box with well rounded edges,
    Sketch& pad(Xyz foot, Xyz size);
    /// and a crumpled one, tied at the top.
    Sketch& sack(Xyz foot, double height, double radius);
    /// A round bar that is drawn towards `pull` on its way.
    Sketch& bend(Xyz from, Xyz pull, Xyz to, double radius);
    // These are flat, and face +Z.
    Sketch& face(Xyz foot, double width, double height);
    Sketch& plate(Xyz centre, double radius, int sides);
    Sketch& text(Xyz centre, std::string_view capitals, double width, double height);
    /// Adds all of another as one part, turned anticlockwise as seen from above.
    Sketch& with(const Sketch& other, Xyz origin, double degrees = 0);
    /// Makes `count` of the last part, which then count as one.
    Sketch& times(int count, Xyz step);

    [[nodiscard]] std::vector<PropShelf::Level> levels() const;
    [[nodiscard]] bool takes_paint() const { return takes_paint_; }

private:
    struct Part {
        Shape fine;
        Shape coarse;
    };

    [[nodiscard]] Paint paint() const { return {coat_.material, coat_.colour}; }
    /// `girth` is how broad it looks.
    Sketch& add(double girth, const Shape& fine, const Shape& coarse);
    Sketch& add_box(float3 low, float3 high, bool has_back, bool has_underside);

    Coat coat_;
    bool takes_paint_ = false;
    std::vector<Part> parts_;
};

}  // namespace sprawl::city
