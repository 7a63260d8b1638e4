#include <sprawl/city/detail/cast/outfit.h>
#include <sprawl/city/detail/geometry/random.h>
#include <sprawl/city/detail/materials.h>

namespace sprawl::city {
namespace {

constexpr Rgb kSkins[] = {{0.6f, 0.38f, 0.28f},  {0.2f, 0.1f, 0.055f},  {0.53f, 0.33f, 0.21f},  {0.36f, 0.2f, 0.115f},
                          {0.56f, 0.33f, 0.24f}, {0.44f, 0.26f, 0.16f}, {0.11f, 0.055f, 0.033f}};
constexpr Rgb kDarkHair[] = {grey(0.01f), {0.018f, 0.011f, 0.008f}, {0.035f, 0.019f, 0.011f}};
constexpr Rgb kLightHair[] = {{0.36f, 0.24f, 0.1f}, {0.1f, 0.05f, 0.022f}, {0.22f, 0.06f, 0.018f}, grey(0.3f)};
constexpr Rgb kTrousers[] = {{0.025f, 0.045f, 0.09f}, {0.07f, 0.11f, 0.18f},   grey(0.014f),          grey(0.04f),
                             {0.2f, 0.155f, 0.1f},    {0.045f, 0.055f, 0.03f}, {0.015f, 0.02f, 0.04f}};
constexpr Rgb kShirts[] = {grey(0.68f), grey(0.02f), {0.5f, 0.46f, 0.38f}, {0.3f, 0.4f, 0.55f}, grey(0.25f)};
constexpr Rgb kSober[] = {grey(0.018f),           grey(0.05f), {0.018f, 0.028f, 0.07f}, {0.3f, 0.19f, 0.095f},
                          {0.07f, 0.04f, 0.025f}, grey(0.16f), {0.12f, 0.018f, 0.025f}, {0.06f, 0.075f, 0.04f},
                          {0.42f, 0.37f, 0.29f}};
constexpr Rgb kLoud[] = {{0.45f, 0.025f, 0.02f}, {0.6f, 0.36f, 0.025f}, {0.02f, 0.2f, 0.24f},
                         {0.03f, 0.1f, 0.38f},   grey(0.62f),           {0.55f, 0.13f, 0.02f},
                         {0.42f, 0.08f, 0.19f},  {0.04f, 0.17f, 0.07f}};

void choose_clothes(Outfit& outfit, Random& random) {
    const bool is_smart = outfit.top == Top::suit || outfit.top == Top::coat;
    const bool is_shiny = outfit.top == Top::puffer || (outfit.top == Top::jacket && random.chance(0.6));
    if (outfit.build == Build::slight)
        outfit.bottom = random.pick(std::array{Bottom::trousers, Bottom::leggings, Bottom::skirt});
    if (outfit.bottom == Bottom::skirt && outfit.top == Top::coat) outfit.bottom = Bottom::leggings;
    outfit.outer = {is_shiny ? material::dyed_leather : material::dyed_fabric};
    outfit.shirt = {material::fabric, outfit.top == Top::suit ? kShirts[0] : random.pick(kShirts)};
    outfit.legwear = outfit.top == Top::suit ? outfit.outer : Paint{material::fabric, random.pick(kTrousers)};
    const bool has_trainers = !is_smart && random.chance(0.6);
    outfit.has_boots = !has_trainers && outfit.bottom != Bottom::trousers;
    outfit.shoes = {material::leather, has_trainers ? random.pick(kShirts) : random.pick(kDarkHair) * 1.5};
    outfit.soles = {material::fabric, grey(has_trainers ? 0.6f : 0.012f)};
    outfit.accent = {material::fabric, random.chance(0.5) ? random.pick(kLoud) * 0.7 : random.pick(kSober)};
    if (random.chance(0.45)) outfit.luggage = is_smart || random.chance(0.3) ? Luggage::satchel : Luggage::backpack;
    for (const Rgb colour : std::span{kSober}.first(outfit.top == Top::suit ? 3 : std::size(kSober)))
        outfit.tints.push_back(packed(colour));
    for (const Rgb colour : std::span{kLoud}.first(outfit.top == Top::suit ? 0 : is_smart ? 3 : std::size(kLoud)))
        outfit.tints.push_back(packed(colour));
}

}  // namespace

Outfit choose_outfit(std::size_t index, const Style& style) {
    using enum Hair;
    constexpr Top kTops[] = {Top::jacket, Top::coat,   Top::hoodie, Top::puffer,
                             Top::suit,   Top::jacket, Top::tee,    Top::coat};
    constexpr Hair kBroadHair[] = {short_cut, short_cut, cap, curls, short_cut, crest, shaved, short_cut, beanie};
    constexpr Hair kSlightHair[] = {bob, long_cut, ponytail, bun, long_cut, curls, bob};
    Random random(mix(seed_of("outfit"), index));
    const bool is_broad = index % 2 == 0;
    Outfit outfit{.build = is_broad ? Build::broad : Build::slight,
                  .girth = index == 0 ? 0.2f : float(random.unit() * random.unit() * 1.3),
                  .top = kTops[index / 2 % std::size(kTops)],
                  .hair = is_broad ? kBroadHair[index / 2 % std::size(kBroadHair)]
                                   : kSlightHair[index / 2 % std::size(kSlightHair)],
                  .has_beard = is_broad && random.chance(0.35),
                  .skin = kSkins[(index * 3 + 2) % std::size(kSkins)],
                  .seed = random.bits()};
    outfit.hair_colour =
        outfit.skin.red > 0.5f && random.chance(0.6) ? random.pick(kLightHair) : random.pick(kDarkHair);
    choose_clothes(outfit, random);
    if (random.chance(0.12)) outfit.eyewear = Eyewear::shades;

    // People follow the fashion of the city's buildings.
    const auto paleness = [](Rgb colour) { return std::min({colour.red, colour.green, colour.blue}) > 0.2f; };
    const Rgb neon = std::ranges::min({random.pick(style.palette.neon), random.pick(style.palette.neon)}, {}, paleness);
    if (outfit.top != Top::suit && outfit.top != Top::tee && style.signs.tubes > 0 &&
        (index == 0 || random.chance(style.signs.tubes))) {
        outfit.neon = {material::neon_trim, neon};
        if (index > 0 && random.chance(0.45)) outfit.eyewear = Eyewear::visor;
        if (index > 0 && random.chance(0.5)) outfit.hair_colour = neon * 0.4;
    }
    if (index > 0 && outfit.top != Top::hoodie && random.chance(0.65))
        outfit.umbrella = {material::canopy, random.chance(0.5) ? grey(0.015f) : random.pick(kLoud)};
    return outfit;
}

}  // namespace sprawl::city
