#include <sprawl/city/detail/cast/person.h>
#include <sprawl/city/detail/geometry/random.h>

namespace sprawl::city {
namespace {

constexpr Girdle kArm[] = {
    {0.87f, 0.018f, 0.026f, 0.026f, 2},  {0.92f, 0.022f, 0.028f, 0.028f},    {1.0f, 0.032f, 0.036f, 0.036f},
    {1.07f, 0.039f, 0.041f, 0.041f, 1},  {1.13f, 0.037f, 0.036f, 0.041f, 2}, {1.18f, 0.038f, 0.042f, 0.042f, 1},
    {1.27f, 0.042f, 0.05f, 0.049f},      {1.35f, 0.047f, 0.052f, 0.053f, 1}, {1.41f, 0.046f, 0.052f, 0.054f, 2},
    {1.442f, 0.033f, 0.042f, 0.045f, 1}, {1.46f, 0.004f, 0.01f, 0.01f, 2}};
constexpr Girdle kLeg[] = {
    {0.06f, 0.029f, 0.038f, 0.038f, 2}, {0.13f, 0.027f, 0.031f, 0.035f},    {0.24f, 0.039f, 0.036f, 0.05f},
    {0.35f, 0.052f, 0.043f, 0.07f, 1},  {0.44f, 0.049f, 0.048f, 0.057f, 1}, {0.5f, 0.051f, 0.058f, 0.05f, 2},
    {0.56f, 0.056f, 0.062f, 0.056f, 1}, {0.66f, 0.068f, 0.076f, 0.068f},    {0.78f, 0.079f, 0.086f, 0.084f, 1},
    {0.87f, 0.082f, 0.084f, 0.098f, 2}, {0.96f, 0.07f, 0.078f, 0.092f, 2}};

/// One stretch of a limb in one covering.
struct Stretch {
    float low;
    float high;
    Paint paint;
    float bulk = 0;
    float least_radius = 0;  ///< Of loose cloth, which also creases.
};

struct Limb {
    std::span<const Girdle> girdles;
    float3 axis;  ///< Where it crosses the ground.
    float scale;
    int sides;
    std::function<Pull(float y)> pull_at;
    std::uint64_t seed;
};

void add_stretch(Tailor& tailor, const Limb& limb, const Stretch& stretch) {
    std::vector<float> heights = tailor.heights(limb.girdles, stretch.low, stretch.high);
    const bool has_cuff = stretch.bulk > 0 && tailor.level() == 0;
    if (has_cuff) heights.insert(heights.begin(), stretch.low);
    tailor.add_sleeve(
        int(heights.size()), limb.sides,
        [&](int row, int column) {
            const float y = heights[row], angle = angle_of(column, limb.sides);
            Girdle girdle = girdle_at(limb.girdles, y);
            const float crease = stretch.least_radius > 0
                                     ? float(noise({1.3 * sin(angle) + 22 * y, 1.3 * cos(angle)}, 1, limb.seed) - 0.5)
                                     : 0;
            const float off =
                has_cuff && row == 0 ? -0.004f : (stretch.bulk + 0.009f * crease) * smoothstep(1.47f, 1.42f, y);
            for (float* radius : {&girdle.half_width, &girdle.front, &girdle.back})
                *radius = max(*radius * limb.scale, y < 1.2f ? stretch.least_radius : 0) + off;
            // A shoulder rounds off towards the neck.
            const float3 inwards(-sign(limb.axis.x) * 0.022f * smoothstep(1.4f, 1.47f, y), 0, 0);
            return Stitch{girdle.at(angle) + limb.axis + inwards, limb.pull_at(y),
                          float3(stretch.bulk > 0 ? 0.94f + 0.16f * crease : 1)};
        },
        all_in(stretch.paint));
}

/// Half closed, with its palm to the thigh.
void add_hand(Tailor& tailor, const Outfit& outfit, int side) {
    constexpr Girdle kPalm[] = {{-0.15f, 0.004f, 0.022f, 0.018f, 2},
                                {-0.095f, 0.012f, 0.04f, 0.038f, 1},
                                {-0.05f, 0.017f, 0.041f, 0.039f, 2},
                                {0.01f, 0.018f, 0.026f, 0.026f, 2}};
    const Bone hand = on_side(Bone::hand, side);
    const float3 wrist = place_of(hand, outfit.build);
    const float size = outfit.build == Build::broad ? 1 : 0.9f;
    const auto at = [&](float inwards, float y, float z) {
        return wrist + float3(-outwards(side) * inwards, y, z) * size;
    };
    const bool has_fingers = tailor.level() == 0;
    const std::vector<float> heights = tailor.heights(kPalm, has_fingers ? -0.1f : -0.15f, 0.01f);
    const int sides = tailor.by_level(8, 4, 3);
    tailor.add_sleeve(
        int(heights.size()), sides,
        [&](int row, int column) {
            const float3 place = girdle_at(kPalm, heights[row]).at(angle_of(column, sides), 0.6f);
            return Stitch{
                at(0.025f * smoothstep(-0.08f, -0.16f, place.y), place.y, place.z) + float3(place.x * size, 0, 0),
                hand};
        },
        all_in(bare(outfit)));
    if (!has_fingers) return;
    for (int finger = 0; finger < 4; ++finger) {
        const float z = 0.029f - 0.019f * float(finger), reach = std::array{0.95f, 1.0f, 0.95f, 0.78f}[finger],
                    curl = 0.004f * float(finger);
        tailor.add_cord(std::array{float4(at(0.001f, -0.09f, z), 0.0115f),
                                   float4(at(0.012f + curl, -0.095f - 0.04f * reach, z), 0.0098f),
                                   float4(at(0.036f + curl, -0.095f - 0.064f * reach, z), 0.008f)},
                        5, hand, bare(outfit));
    }
    tailor.add_cord(std::array{float4(at(0.006f, -0.025f, 0.022f), 0.017f), float4(at(0.018f, -0.066f, 0.046f), 0.012f),
                               float4(at(0.027f, -0.102f, 0.046f), 0.009f)},
                    5, hand, bare(outfit));
}

void add_shoe(Tailor& tailor, const Outfit& outfit, int side) {
    struct Cut {
        float z, half_width, top;
        int last_level;
    };
    constexpr Cut kCuts[] = {{-0.068f, 0, 0.07f, 2},      {-0.058f, 0.032f, 0.095f, 2}, {-0.02f, 0.039f, 0.1f, 0},
                             {0.035f, 0.041f, 0.1f, 1},   {0.085f, 0.046f, 0.068f, 0},  {kBall, 0.048f, 0.054f, 1},
                             {0.175f, 0.038f, 0.044f, 2}, {0.196f, 0.018f, 0.034f, 0},  {0.2f, 0, 0.028f, 2}};
    std::vector<Cut> cuts;
    std::ranges::copy_if(kCuts, std::back_inserter(cuts),
                         [&](const Cut& cut) { return cut.last_level >= tailor.level(); });
    // Across and up, as shares. The first two cells from the middle of the sole are the sole.
    const std::vector<float2> half = tailor.level() == 0
                                         ? std::vector<float2>{{1, 0}, {1.03f, 0}, {0.92f, 0.65f}, {0.45f, 1}}
                                         : std::vector<float2>{{1, 0}, {0.7f, 1}};
    const int columns = 2 * int(half.size());
    const Bone foot = on_side(Bone::foot, side);
    const float narrow = outfit.build == Build::broad ? 1 : 0.88f;
    tailor.add_sleeve(
        int(cuts.size()), columns,
        [&](int row, int column) {
            const Cut& cut = cuts[row];
            const bool is_right = 2 * column < columns;
            const int index = is_right ? column : columns - 1 - column;
            const float y = index == 0 ? 0 : lerp(0.02f, cut.top, half[index].y);
            return Stitch{
                {place_of(foot, outfit.build).x + (is_right ? 1 : -1) * half[index].x * cut.half_width * narrow, y,
                 cut.z},
                Pull(foot).towards(on_side(Bone::toes, side), smoothstep(kBall - 0.03f, kBall + 0.03f, cut.z))};
        },
        [&](int, int column) {
            return column == columns - 1 || (columns > 4 && column % (columns - 2) == 0) ? outfit.soles : outfit.shoes;
        });
}

}  // namespace

void add_arm(Tailor& tailor, const Outfit& outfit, int side) {
    const Bone upper = on_side(Bone::upper_arm, side);
    const Limb limb{kArm,
                    place_of(upper, outfit.build) * float3(1, 0, 1),
                    (outfit.build == Build::broad ? 1 : 0.82f) + 0.16f * outfit.girth,
                    tailor.by_level(10, 6, 4),
                    [&](float y) {
                        return Pull(upper)
                            .towards(on_side(Bone::forearm, side), smoothstep(1.18f, 1.08f, y))
                            .towards(Bone::chest, 0.6f * smoothstep(1.38f, 1.47f, y));
                    },
                    mix(outfit.seed, side)};
    const float cuff = outfit.top == Top::tee ? 1.25f : 0.885f, bulk = 0.003f + 0.55f * bulk_of(outfit.top);
    add_stretch(tailor, limb, {cuff, 1.46f, outfit.outer, bulk, 0.026f});
    if (outfit.top == Top::tee) add_stretch(tailor, limb, {0.87f, cuff + 0.02f, bare(outfit)});
    if (outfit.neon && tailor.level() < 2)
        add_stretch(tailor, limb, {0.93f, 0.942f, *outfit.neon, bulk + 0.003f, 0.026f});
    add_hand(tailor, outfit, side);
}

void add_leg(Tailor& tailor, const Outfit& outfit, int side) {
    const Bone thigh = on_side(Bone::thigh, side);
    const Limb limb{kLeg,
                    place_of(thigh, outfit.build) * float3(1, 0, 1),
                    0.97f + 0.15f * outfit.girth,
                    tailor.by_level(12, 6, 4),
                    [&](float y) {
                        return Pull(thigh)
                            .towards(on_side(Bone::shin, side), smoothstep(0.56f, 0.44f, y))
                            .towards(on_side(Bone::foot, side), 0.7f * smoothstep(0.13f, 0.05f, y))
                            .towards(Bone::pelvis, 0.8f * smoothstep(0.84f, 0.98f, y));
                    },
                    mix(outfit.seed, 2 + side)};
    // What a coat or a skirt covers has its colour, lest a long step show it.
    const bool is_covered = outfit.top == Top::coat || outfit.bottom == Bottom::skirt;
    const float top = is_covered ? 0.66f : 0.96f, ankle = outfit.has_boots ? 0.3f : 0.075f;
    if (is_covered) add_stretch(tailor, limb, {top, 0.87f, outfit.top == Top::coat ? outfit.outer : outfit.legwear});
    if (outfit.bottom == Bottom::trousers) add_stretch(tailor, limb, {ankle, top, outfit.legwear, 0.004f, 0.049f});
    if (outfit.bottom == Bottom::leggings) add_stretch(tailor, limb, {ankle, top, outfit.legwear});
    if (outfit.bottom == Bottom::skirt)
        add_stretch(tailor, limb,
                    {ankle, top, outfit.seed % 2 == 0 ? bare(outfit) : Paint{material::skin, outfit.skin * 0.1}});
    if (outfit.has_boots) add_stretch(tailor, limb, {0.06f, ankle + 0.01f, outfit.shoes, 0.005f});
    add_shoe(tailor, outfit, side);
}

}  // namespace sprawl::city
