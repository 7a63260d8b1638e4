#include <sprawl/city/detail/buildings/style.h>
#include <sprawl/city/detail/geometry/random.h>

namespace sprawl::city {
namespace {

using format::Finish;

constexpr Rgb kPlasters[] = {{0.50f, 0.46f, 0.38f}, {0.48f, 0.47f, 0.44f}, {0.48f, 0.37f, 0.21f}, {0.44f, 0.29f, 0.21f},
                             {0.30f, 0.35f, 0.31f}, {0.30f, 0.35f, 0.40f}, {0.46f, 0.40f, 0.29f}, {0.38f, 0.35f, 0.31f},
                             {0.50f, 0.49f, 0.46f}, {0.45f, 0.33f, 0.29f}};
constexpr Rgb kBricks[] = {{0.25f, 0.09f, 0.055f}, {0.19f, 0.075f, 0.05f},  {0.29f, 0.135f, 0.075f},
                           {0.15f, 0.09f, 0.065f}, {0.36f, 0.26f, 0.16f},   {0.40f, 0.32f, 0.22f},
                           {0.23f, 0.15f, 0.10f},  {0.12f, 0.085f, 0.075f}, {0.31f, 0.20f, 0.13f},
                           {0.42f, 0.39f, 0.34f}};
constexpr Rgb kStones[] = {{0.45f, 0.40f, 0.32f}, {0.40f, 0.37f, 0.32f}, {0.48f, 0.45f, 0.39f}, {0.37f, 0.30f, 0.22f},
                           {0.29f, 0.27f, 0.25f}, {0.42f, 0.34f, 0.27f}, {0.22f, 0.15f, 0.115f}};
constexpr Rgb kConcretes[] = {{0.35f, 0.345f, 0.33f}, {0.27f, 0.27f, 0.27f}, {0.44f, 0.425f, 0.39f},
                              {0.50f, 0.50f, 0.49f},  {0.17f, 0.17f, 0.18f}, {0.34f, 0.30f, 0.25f}};
constexpr Rgb kMetals[] = {{0.08f, 0.085f, 0.095f}, {0.08f, 0.12f, 0.17f}, {0.30f, 0.33f, 0.36f}, {0.45f, 0.47f, 0.49f},
                           {0.13f, 0.095f, 0.065f}, {0.09f, 0.16f, 0.17f}, {0.15f, 0.21f, 0.29f}};
constexpr Rgb kFlatRoofs[] = {{0.075f, 0.075f, 0.08f}, {0.12f, 0.12f, 0.12f}, {0.19f, 0.185f, 0.175f},
                              {0.27f, 0.27f, 0.27f},   {0.40f, 0.41f, 0.42f}, {0.2f, 0.17f, 0.135f},
                              {0.15f, 0.15f, 0.16f},   {0.15f, 0.09f, 0.07f}};
constexpr Rgb kTiles[] = {{0.26f, 0.09f, 0.05f},  {0.18f, 0.075f, 0.05f}, {0.07f, 0.075f, 0.085f},
                          {0.11f, 0.11f, 0.115f}, {0.12f, 0.085f, 0.06f}, {0.30f, 0.13f, 0.07f},
                          {0.16f, 0.16f, 0.16f}};
constexpr Rgb kSheetRoofs[] = {{0.11f, 0.2f, 0.17f}, {0.16f, 0.16f, 0.165f}, {0.15f, 0.11f, 0.08f},
                               {0.3f, 0.31f, 0.33f}, {0.1f, 0.11f, 0.13f},   {0.2f, 0.23f, 0.26f}};
constexpr Rgb kShopPaints[] = {{0.03f, 0.03f, 0.035f}, {0.03f, 0.07f, 0.05f}, {0.12f, 0.03f, 0.03f},
                               {0.03f, 0.05f, 0.10f},  {0.1f, 0.09f, 0.08f},  {0.3f, 0.28f, 0.24f}};

std::span<const Rgb> palette(Finish finish) {
    const std::span<const Rgb> palettes[] = {kPlasters, kBricks, kStones, kConcretes, kMetals};
    return palettes[std::size_t(finish)];
}

Scale scale_of(const Setting& setting) {
    constexpr double kTowerHeight = 48, kHouseHeight = 11, kHouseArea = 260;
    if (setting.use == BuildingUse::industrial || setting.use == BuildingUse::worship) return Scale::works;
    if (setting.height > kTowerHeight) return Scale::tower;
    const bool is_small = setting.height < kHouseHeight && setting.footprint < kHouseArea && !setting.urban;
    return is_small || (setting.use == BuildingUse::house && !setting.urban) ? Scale::house : Scale::street;
}

Finish finish_of(const Setting& setting, Scale scale, WallMaterial given, double roll) {
    constexpr Finish kGiven[] = {Finish::plaster, Finish::brick, Finish::stone, Finish::concrete,
                                 Finish::plaster, Finish::metal, Finish::metal, Finish::plaster};
    if (given != WallMaterial::unknown) return kGiven[std::size_t(given)];
    if (setting.use == BuildingUse::worship || (setting.use == BuildingUse::civic && roll < 0.6)) return Finish::stone;
    if (setting.use == BuildingUse::parking) return Finish::concrete;
    // Plaster, brick, stone, concrete and metal, for each scale.
    constexpr double kShares[][material::kFinishCount] = {
        {6, 3.5, 0.4, 0.1, 0}, {2, 4.5, 2, 1.1, 0.4}, {0.4, 2.2, 2.8, 2, 2.6}, {1, 3, 0, 3, 3}};
    auto shares = std::to_array(kShares[std::size_t(scale)]);
    constexpr double kQuarterSize = 350, kSkyscraper = 130;
    const double brickiness = 0.3 + 1.4 * noise(setting.position, kQuarterSize, seed_of("brick"));
    shares[std::size_t(Finish::brick)] *= setting.height > kSkyscraper ? 0.2 : brickiness;
    shares[std::size_t(Finish::plaster)] *= 2 - brickiness;
    shares[std::size_t(Finish::metal)] *= setting.height > kSkyscraper ? 2.5 : 1;
    double rest = roll * std::accumulate(shares.begin(), shares.end(), 0.0);
    std::size_t finish = 0;
    while (finish + 1 < shares.size() && (rest -= shares[finish]) > 0) ++finish;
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

}  // namespace

Style choose_style(const Setting& setting, const Appearance& appearance) {
    Random random(mix(setting.seed, seed_of("style")));
    const Scale scale = scale_of(setting);
    const Finish finish = finish_of(setting, scale, appearance.material, random.unit());
    const bool is_home = setting.use == BuildingUse::apartments || setting.use == BuildingUse::hotel ||
                         (setting.use == BuildingUse::unknown && scale != Scale::tower);
    std::vector<const Facade*> choices;
    for (const Facade& facade : facades()) {
        if (facade.scale == scale && facade.finish == finish) choices.push_back(&facade);
    }
    if (!is_home && choices.size() > 1)
        std::erase_if(choices, [](const Facade* facade) { return facade->relief == Relief::balconies; });

    Style style{.facade = random.pick(choices)};
    const Rgb first = random.pick(palette(finish)), second = random.pick(palette(finish));
    style.wall = between(first, second, float(random.range(0, 0.3)));
    style.wall = style.wall * random.range(0.85, 1.0);
    if (appearance.colour) style.wall = weathered(*appearance.colour);

    const bool is_masonry = finish <= Finish::stone;
    const Rgb dressed_stone = random.pick(kStones), shop_paint = random.pick(kShopPaints);
    style.trim = is_masonry ? between(style.wall, dressed_stone, random.chance(0.6) ? 0.8f : 0.15f) : style.wall;
    const double base_roll = random.unit();
    style.base = base_roll < 0.4 ? shop_paint : base_roll < 0.7 ? dressed_stone * 0.75 : style.wall;
    style.base_finish = base_roll < 0.4 ? Finish::plaster : base_roll < 0.7 ? Finish::stone : finish;
    style.cornice = is_masonry && scale != Scale::house ? rounded(random.range(0.3, 0.8), 0.125) : 0;
    style.has_windows = setting.use != BuildingUse::shed && setting.use != BuildingUse::canopy;

    Random roofing(mix(setting.seed, seed_of("roof")));
    style.flat_roof = roofing.pick(kFlatRoofs);
    style.pitched_roof = scale >= Scale::tower ? roofing.pick(kSheetRoofs) : roofing.pick(kTiles);
    if (scale == Scale::tower && finish == Finish::metal) style.pitched_roof = style.wall;
    if (appearance.roof_colour) style.flat_roof = style.pitched_roof = weathered(*appearance.roof_colour) * 0.8;
    return style;
}

}  // namespace sprawl::city
