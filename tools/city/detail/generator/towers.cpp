#include <sprawl/city/detail/generator/blocks.h>

namespace sprawl::city {
namespace {

Box shrunk(const Box& box, double along, double across) {
    return {box.centre, box.axis, box.half_length * along, box.half_width * across};
}

enum class Corner : std::uint8_t { square, chamfered, notched, round };

Ring shaped(const Box& box, Corner corner) {
    if (corner == Corner::square) return box.corners();
    const double cut = std::min(box.half_width, box.half_length) * (corner == Corner::round ? 0.55 : 0.26);
    const Ring square = box.corners();
    Ring ring;
    for (std::size_t index = 0; index < square.size(); ++index) {
        const Point tip = square[index];
        const Point in = direction(square[(index + 3) % 4], tip) * cut,
                    out = direction(tip, square[(index + 1) % 4]) * cut;
        ring.push_back(tip - in);
        if (corner == Corner::notched) ring.push_back(tip - in + out);
        constexpr int kArcSteps = 5;
        for (int step = 1; corner == Corner::round && step < kArcSteps; ++step) {
            const double angle = kTurn / 4 * step / kArcSteps;
            ring.push_back(tip - in + out + in * std::sin(angle) - out * std::cos(angle));
        }
        ring.push_back(tip + out);
    }
    return ring;
}

/// Stacks the parts of one tower.
struct TowerDesign {
    Building& building;
    Random& random;
    Box shaft;
    double height;

    void add(Ring plan, double top, Roof roof = {}, double bottom = 0) const {
        building.parts.push_back(
            {.polygon = {std::move(plan)},
             .massing = {
                 .height = float(rounded(top, 0.25)), .min_height = float(rounded(bottom, 0.25)), .roof = roof}});
    }

    void add_spire(double foot, double rise) const {
        add(ellipse({shaft.centre, shaft.axis, 1.6, 1.6}, 6), foot + rise, {RoofShape::pyramidal, float(rise * 0.75)});
        building.parts.back().appearance = {WallMaterial::metal, Colour{190, 195, 200}, Colour{190, 195, 200}};
    }

    /// Masonry that steps in as it rises, to a pointed or stepped crown.
    void wedding_cake(bool has_spire) const {
        building.appearance.material = height > 130 || random.chance(0.5) ? WallMaterial::stone : WallMaterial::brick;
        const Corner corner = random.chance(0.65) ? Corner::notched : Corner::square;
        add(shaft.corners(), height * random.range(0.28, 0.42));
        add(shaped(shrunk(shaft, 0.88, 0.9), corner), height * random.range(0.55, 0.72));
        add(shaped(shrunk(shaft, 0.72, 0.78), corner), height * 0.86);
        add(shaped(shrunk(shaft, 0.56, 0.64), corner), height * 0.94);
        const double side = shaft.half_width * 0.44;
        const Box lantern{shaft.centre, shaft.axis, side, side};
        if (!has_spire && random.chance(0.55)) return add(shrunk(shaft, 0.38, 0.46).corners(), height);
        const double rise = side * random.range(1.8, 3);
        add(shaped(lantern, Corner::chamfered), height + rise, {RoofShape::pyramidal, float(rise)});
        if (has_spire) add_spire(height, rise + height * 0.13);
    }

    /// Two crossed slabs, with lower wings in their corners.
    void cruciform(Random& form) const {
        add(shrunk(shaft, 1, 0.56).corners(), height * form.range(0.8, 0.92));
        add(shrunk(shaft, 0.5, 1).corners(), height * form.range(0.68, 0.8));
        add(shrunk(shaft, 0.84, 0.84).corners(), height * form.range(0.4, 0.6));
        add(shrunk(shaft, 0.62, 0.68).corners(), height);
    }

    /// Blocks round a core, with open storeys between them.
    void stack(Random& form) const {
        constexpr double kGap = 8;

        const int blocks = std::max(int(height / 48), 2);
        for (int block = 0; block < blocks; ++block) {
            const double shift = block == 0 ? 0 : form.chance(0.5) ? 0.1 : -0.1;
            const Box plan{shaft.at(shift, 0), shaft.axis, shaft.half_length * (1 - std::abs(shift)), shaft.half_width};
            const double top = height * (block + 1) / blocks;
            add(shaped(plan, Corner::chamfered), top - kGap, {}, height * block / blocks);
            add(shrunk(shaft, 0.7, 0.7).corners(), top, {}, top - kGap);
        }
    }

    /// Two legs, joined by bridges and by a head that overhangs them.
    void gate(Random& form) const {
        const double head = height * form.range(0.8, 0.86);
        for (const double side : {-1.0, 1.0}) {
            const Box leg{shaft.at(side * 0.6, 0), shaft.axis, shaft.half_length * 0.3, shaft.half_width * 0.75};
            add(leg.corners(), head);
            add(shrunk(leg, 0.8, 0.6).corners(), height * (1.02 + 0.04 * side), {}, height * 0.94);
        }
        for (const double share : {0.36, 0.58})
            add(shrunk(shaft, 0.3, 0.35).corners(), height * share + 9, {}, height * share);
        add(shaped(shaft, Corner::chamfered), height * 0.94, {}, head);
    }

    /// Terraces that step down from a concrete spine.
    void spine(Random& form) const {
        const double side = form.chance(0.5) ? 1 : -1;
        for (int step = 0; step < 4; ++step) {
            const double length = 0.95 - 0.12 * step;
            add(Box{shaft.at(side * (0.95 - length), 0), shaft.axis, shaft.half_length * length,
                    shaft.half_width * (1 - 0.06 * step)}
                    .corners(),
                height * (0.55 + 0.15 * step));
        }
        add(Box{shaft.at(side * 0.8, 0), shaft.axis, shaft.half_length * 0.2, shaft.half_width * 0.45}.corners(),
            height + 14);
        building.parts.back().appearance.material = WallMaterial::concrete;
    }

    void slab(bool has_spire) const {
        constexpr Corner kCorners[] = {Corner::square, Corner::square, Corner::chamfered, Corner::notched,
                                       Corner::round};
        const Corner corner = random.pick(kCorners);
        if (corner == Corner::round || height > 150) building.appearance.material = WallMaterial::glass;
        const bool steps_in = has_spire || random.chance(0.45);
        const double shoulder = steps_in ? height * random.range(0.72, 0.9) : height;
        // Drawn apart from the city's own chance, so that a tower's form moves no other building.
        Random form(seed_of(shaft.centre));
        if (height > 150 && shaft.half_length > 26) return gate(form);
        if (const double roll = form.unit(); corner != Corner::round && roll < 0.75) {
            if (roll < 0.3) cruciform(form);
            if (roll >= 0.3 && roll < 0.55) stack(form);
            if (roll >= 0.55) spine(form);
            if (has_spire) add_spire(height, height * 0.2);
            return;
        }
        add(shaped(shaft, corner), shoulder);
        if (steps_in) add(shaped(shrunk(shaft, 0.8, 0.8), corner), height);
        add(shrunk(shaft, 0.45, 0.42).corners(), height + 5.5);
        if (has_spire) add_spire(height, height * 0.2);
    }

    void drum(bool has_spire) const {
        constexpr int kSides = 32;
        building.appearance.material = random.chance(0.8) ? WallMaterial::glass : WallMaterial::concrete;
        add(ellipse(shaft, kSides), height * 0.88);
        add(ellipse(shrunk(shaft, 0.82, 0.82), kSides), height * 0.96);
        add(ellipse(shrunk(shaft, 0.58, 0.58), kSides), height + 3);
        if (has_spire) add_spire(height, height * 0.18);
    }

    /// Two glass blades side by side, cut off at a slant.
    void blades() const {
        building.appearance.material = WallMaterial::glass;
        for (const double side : {-1.0, 1.0}) {
            const Box blade{shaft.at(side * 0.5, side * 0.1), shaft.axis, shaft.half_length / 2,
                            shaft.half_width * 0.9};
            const auto downhill = float(angle_between(right_of(shaft.axis) * side, {0, -1}) / kDegree);
            add(blade.corners(), height * (side > 0 ? 1.05 : 0.86),
                {RoofShape::skillion, float(shaft.half_width), downhill});
        }
    }

    /// Square tubes that stop at different heights.
    void bundle() const {
        building.appearance.material = random.chance(0.6) ? WallMaterial::glass : WallMaterial::concrete;
        const int first = random.whole(0, 3);
        const Ring middles = shrunk(shaft, 0.5, 0.5).corners();
        for (int tube = 0; tube < 4; ++tube) {
            const Box plan{middles[(first + tube) % 4], shaft.axis, shaft.half_length / 2, shaft.half_width / 2};
            add(plan.corners(), height * (1 - 0.13 * tube));
        }
    }
};

}  // namespace

void add_tower(Developer& developer, const Ring& lot, double height, bool landmark) {
    constexpr double kWidestShaft = 25, kNarrowestShaft = 9;
    Random& random = developer.random;
    const BuildingUse use = height > 140 || random.chance(0.6) ? BuildingUse::office : BuildingUse::hotel;
    const double podium = rounded(random.range(12, 28), 0.25);
    Building& building = developer.add_building(use, lot, podium);
    Box shaft = inner_box(lot);
    shaft.half_width = std::min(shaft.half_width - 1.5, kWidestShaft);
    shaft.half_length = std::min(shaft.half_length - 1.5, shaft.half_width * 1.5);
    const TowerDesign design{building, random, shaft, std::min(height, shaft.half_width * (landmark ? 18 : 13))};
    design.add(lot, podium);
    if (shaft.half_width < kNarrowestShaft) {
        // An odd lot gets a flat-iron.
        if (const Ring upper = inset(lot, 1.5); !upper.empty())
            design.add(upper, std::min(height, random.range(50, 90)));
        return;
    }
    const bool has_spire = landmark || (height > 150 && random.chance(0.3));
    const double roll = random.range(0, landmark ? 0.8 : 1);
    if (roll < 0.3) return design.wedding_cake(has_spire);
    if (roll < 0.68) return design.slab(has_spire);
    if (roll < 0.8) return design.drum(has_spire);
    if (roll < 0.9) return design.blades();
    design.bundle();
}

}  // namespace sprawl::city
