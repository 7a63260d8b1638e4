// Plants smaller than trees.
#include <sprawl/city/detail/props/sketch.h>

namespace sprawl::city {
namespace {

constexpr Coat kGrass{material::matte, {0.085f, 0.15f, 0.04f}};
constexpr Coat kLawn{material::matte, {0.075f, 0.12f, 0.036f}};
constexpr Coat kStraw{material::matte, {0.17f, 0.18f, 0.06f}};

/// A dark heart inside loose leaves.
Sketch bush(Rgb leaf, double height, double radius, int cards) {
    return Sketch({material::leaf_mass, leaf * 0.85})
        .ball({0, -0.1}, 0.95 * height, 0.82 * radius)
        .in({material::leaf_mass, leaf})
        .leaves({0, height / 2}, {radius, height / 2, radius}, cards);
}

Sketch hedge(Rgb leaf, double height, int cards) {
    return Sketch({material::leaf_mass, leaf * 0.85})
        .prism(0, kHedgePitch,
               {{0.27, -0.3},
                {0.32, 0.7 * height},
                {0.18, 0.94 * height},
                {-0.18, 0.94 * height},
                {-0.32, 0.7 * height},
                {-0.27, -0.3}})
        .in({material::leaf_mass, leaf})
        .leaves({-0.32, 0.55 * height}, {0.45, 0.48 * height, 0.4}, cards)
        .times(2, {0.64});
}

}  // namespace

void add_plant_families(PropShelf& shelf) {
    shelf.add(Family::tuft, {Sketch(kGrass).blades(0.4, 0.34, 30), Sketch(kGrass).blades(0.26, 0.5, 22),
                             Sketch(kStraw).blades(0.2, 0.62, 12).in(kGrass).blades(0.36, 0.3, 16)});
    shelf.add(Family::turf, {Sketch(kLawn).blades(kTurfRadius, 0.16, 1400)});
    shelf.add(Family::flowers,
              {
                  Sketch(kGrass).blades(0.3, 0.42, 9, 0.055, {0.62f, 0.04f, 0.05f}).blades(0.32, 0.26, 10),
                  Sketch(kGrass).blades(0.34, 0.3, 11, 0.045, {0.72f, 0.55f, 0.04f}).blades(0.3, 0.22, 8),
                  Sketch(kGrass).blades(0.24, 0.62, 10, 0.05, {0.25f, 0.13f, 0.55f}).blades(0.28, 0.35, 9),
                  Sketch(kGrass).blades(0.38, 0.24, 12, 0.04, {0.75f, 0.74f, 0.68f}).blades(0.3, 0.2, 7),
              });
    shelf.add(Family::bush, {bush({0.06f, 0.135f, 0.03f}, 1.1, 0.7, 26), bush({0.11f, 0.17f, 0.035f}, 0.7, 0.6, 20),
                             bush({0.035f, 0.09f, 0.035f}, 1.9, 0.55, 28), bush({0.12f, 0.06f, 0.04f}, 0.9, 0.5, 18),
                             bush({0.05f, 0.12f, 0.04f}, 1, 0.65, 22)
                                 .in({material::leaf_mass, {0.55f, 0.2f, 0.32f}})
                                 .leaves({0, 0.6}, {0.66, 0.48, 0.66}, 7)});
    shelf.add(Family::hedge, {hedge({0.05f, 0.115f, 0.03f}, 1.1, 14), hedge({0.035f, 0.085f, 0.032f}, 1.7, 17),
                              hedge({0.1f, 0.16f, 0.035f}, 0.8, 12)});
    shelf.add(Family::reeds, {Sketch(kStraw).blades(0.4, 2, 24),
                              Sketch(kGrass).blades(0.35, 2.1, 8, 0.04, {0.1f, 0.05f, 0.02f}).blades(0.4, 1.6, 14)});
}

}  // namespace sprawl::city
