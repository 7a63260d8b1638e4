#include <sprawl/city/detail/buildings/look.h>
#include <sprawl/city/detail/geometry/random.h>

namespace sprawl::city {
namespace {

using format::Finish;

constexpr double kBracedHeight = 140;

const Style::Palette& palette_of(const Style::Palettes& all, Finish finish) {
    return *std::array{&all.plaster, &all.brick, &all.stone, &all.concrete, &all.metal}[std::size_t(finish)];
}

Scale scale_of(const Setting& setting) {
    constexpr double kTowerHeight = 48, kHouseHeight = 11, kHouseArea = 260;
    if (setting.use == BuildingUse::industrial || setting.use == BuildingUse::worship) return Scale::works;
    if (setting.height > kTowerHeight) return Scale::tower;
    const bool is_small = setting.height < kHouseHeight && setting.footprint < kHouseArea && !setting.urban;
    return is_small || (setting.use == BuildingUse::house && !setting.urban) ? Scale::house : Scale::street;
}

Finish finish_of(const Style::Facades& mixes, const Setting& setting, Scale scale, WallMaterial given, double roll) {
    constexpr Finish kGiven[] = {Finish::plaster, Finish::brick, Finish::stone, Finish::concrete,
                                 Finish::plaster, Finish::metal, Finish::metal, Finish::plaster};
    if (given != WallMaterial::unknown) return kGiven[std::size_t(given)];
    if (setting.use == BuildingUse::worship || (setting.use == BuildingUse::civic && roll < 0.6)) return Finish::stone;
    if (setting.use == BuildingUse::parking) return Finish::concrete;
    constexpr double kQuarterSize = 350, kSkyscraper = 130;
    Style::Mix shares = setting.height > kSkyscraper && scale == Scale::tower
                            ? mixes.skyscrapers
                            : std::array{mixes.houses, mixes.streets, mixes.towers, mixes.works}[std::size_t(scale)];
    const double brickiness = 0.3 + 1.4 * noise(setting.position, kQuarterSize, seed_of("brick"));
    shares[std::size_t(Finish::brick)] *= brickiness;
    shares[std::size_t(Finish::plaster)] *= 2 - brickiness;
    double rest = roll * std::accumulate(shares.begin(), shares.end(), 0.0);
    std::size_t finish = 0;
    while (finish + 1 < shares.size() && (rest -= shares[finish]) >= 0) ++finish;
    return Finish(finish);
}

/// Mappers name pure colours such as "red" and "white"; no wall reflects so much, or so narrowly.
Rgb weathered(Colour given) {
    const Rgb colour = to_linear(given);
    const float brightness = 0.3f * colour.red + 0.6f * colour.green + 0.1f * colour.blue;
    const Rgb dulled = between(colour, grey(brightness), 0.25f);
    const float peak = std::max({dulled.red, dulled.green, dulled.blue});
    return between(dulled * (1 / (1 + peak)), grey(1), 0.035f);
}

std::vector<const Facade*> facades_of(Scale scale, Finish finish) {
    std::vector<const Facade*> found;
    for (const Facade& facade : facades()) {
        if (facade.scale == scale && facade.finish == finish) found.push_back(&facade);
    }
    return found;
}

Composition compose(const Look& look, Rgb dressed_stone, Random random) {
    using enum Rhythm;
    const Facade& facade = *look.facade;
    Composition plan{.base = &facade, .feature = &facade, .base_colour = look.wall, .feature_colour = look.wall};
    if (facade.scale != Scale::street && facade.scale != Scale::tower) return plan;
    const bool is_tower = facade.scale == Scale::tower, is_masonry = look.is_masonry();
    if (random.chance(is_masonry ? 0.8 : 0.5) && (is_masonry || is_tower)) {
        plan.base = facades_of(Scale::street, is_masonry ? Finish::stone : Finish::concrete).back();
        plan.base_colour = between(dressed_stone, grey(0.12f), is_masonry ? 0.1f : 0.6f);
    }
    plan.base_floors = is_tower ? random.whole(2, 4) : random.whole(1, 2);
    plan.crown_floors = is_tower ? random.whole(1, is_masonry ? 3 : 2) : is_masonry;
    plan.plant_every = is_tower && (!is_masonry || random.chance(0.3)) ? random.whole(11, 19) : 0;
    plan.belt_every = is_tower && random.chance(is_masonry ? 0.8 : 0.5) ? random.whole(3, 6) : 0;
    plan.group = random.whole(2, facade.bay_width < 2.5 ? 4 : 3);
    plan.rhythm = is_masonry ? random.pick(std::array{pavilions, grouped, grouped, centred})
                  : is_tower ? random.pick(std::array{even, grouped, centred, cored, cored})
                             : random.pick(std::array{even, grouped});
    if (facade.relief == Relief::braces) plan.rhythm = even;
    // A tower's feature is a darker strip, which may be all glass.
    plan.feature_colour =
        between(look.wall, grey(0.05f), float(is_tower ? random.range(0.45, 0.8) : random.range(0, 0.4)));
    if (is_tower && plan.rhythm != grouped && random.chance(is_masonry ? 0.35 : 0.9))
        plan.feature = random.pick(facades_of(Scale::tower, Finish::metal));
    return plan;
}

}  // namespace

Look choose_look(const Style& style, const Setting& setting, const Appearance& appearance) {
    Random random(mix(setting.seed, seed_of("style")));
    const Scale scale = scale_of(setting);
    const Finish finish = finish_of(style.facades, setting, scale, appearance.material, random.unit());
    const bool is_home = setting.use == BuildingUse::apartments || setting.use == BuildingUse::hotel ||
                         (setting.use == BuildingUse::unknown && scale != Scale::tower);
    std::vector<const Facade*> choices = facades_of(scale, finish);
    if (!is_home && choices.size() > 1)
        std::erase_if(choices, [](const Facade* facade) { return facade->relief == Relief::balconies; });

    if (setting.height < kBracedHeight)
        std::erase_if(choices, [](const Facade* facade) { return facade->relief == Relief::braces; });

    Look look{.facade = random.pick(choices)};
    const Rgb first = random.pick(palette_of(style.palette, finish)),
              second = random.pick(palette_of(style.palette, finish));
    look.wall = between(first, second, float(random.range(0, 0.3)));
    look.wall = look.wall * random.range(0.85, 1.0);
    if (appearance.colour) look.wall = weathered(*appearance.colour);

    const bool is_masonry = finish <= Finish::stone;
    const Rgb dressed_stone = random.pick(style.palette.stone), shop_paint = random.pick(style.palette.shop_fronts);
    look.trim = is_masonry ? between(look.wall, dressed_stone, random.chance(0.6) ? 0.8f : 0.15f)
                           : between(look.wall, grey(random.chance(0.6) ? 0.5f : 0.03f), 0.6f);
    const double base_roll = random.unit();
    look.base = base_roll < 0.4 ? shop_paint : base_roll < 0.7 ? dressed_stone * 0.75 : look.wall;
    look.base_finish = base_roll < 0.4 ? Finish::plaster : base_roll < 0.7 ? Finish::stone : finish;
    look.cornice = is_masonry && scale != Scale::house ? rounded(random.range(0.3, 0.8), 0.125) : 0;
    look.has_windows = setting.use != BuildingUse::shed && setting.use != BuildingUse::canopy;

    look.composition = compose(look, appearance.colour ? look.wall * 0.85 : dressed_stone, Random(random.bits()));

    Random roofing(mix(setting.seed, seed_of("roof")));
    look.flat_roof = roofing.pick(style.palette.flat_roofs);
    look.pitched_roof =
        scale >= Scale::tower ? roofing.pick(style.palette.sheet_roofs) : roofing.pick(style.palette.tiled_roofs);
    if (scale == Scale::tower && finish == Finish::metal) look.pitched_roof = look.wall;
    if (appearance.roof_colour) look.flat_roof = look.pitched_roof = weathered(*appearance.roof_colour) * 0.8;
    return look;
}

}  // namespace sprawl::city
