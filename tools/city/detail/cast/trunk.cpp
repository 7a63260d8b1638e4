#include <sprawl/city/detail/cast/person.h>
#include <sprawl/city/detail/geometry/random.h>

namespace sprawl::city {
namespace {

constexpr float kCollar = 1.505f;
constexpr float kSeat = 0.93f;  ///< Cloth hangs free from here down.
constexpr float kSquareness = 0.4f;

// The first four are only for what hangs.
constexpr Girdle kBroadTrunk[] = {
    {0.55f, 0.205f, 0.125f, 0.14f, 2},  {0.66f, 0.198f, 0.118f, 0.136f},    {0.76f, 0.19f, 0.11f, 0.13f, 1},
    {0.86f, 0.18f, 0.1f, 0.125f, 1},    {kSeat, 0.172f, 0.096f, 0.12f, 2},  {1.0f, 0.164f, 0.099f, 0.108f},
    {1.08f, 0.153f, 0.102f, 0.094f, 2}, {1.17f, 0.154f, 0.107f, 0.097f},    {1.23f, 0.16f, 0.113f, 0.106f},
    {1.29f, 0.166f, 0.116f, 0.114f, 2}, {1.35f, 0.172f, 0.108f, 0.119f},    {1.41f, 0.178f, 0.084f, 0.113f, 1},
    {1.45f, 0.17f, 0.06f, 0.097f, 2},   {1.48f, 0.112f, 0.044f, 0.084f, 1}, {kCollar, 0.056f, 0.034f, 0.072f, 2}};
constexpr Girdle kSlightTrunk[] = {
    {0.55f, 0.21f, 0.125f, 0.14f, 2},   {0.66f, 0.203f, 0.116f, 0.136f},     {0.76f, 0.195f, 0.107f, 0.132f, 1},
    {0.86f, 0.186f, 0.097f, 0.13f, 1},  {kSeat, 0.176f, 0.09f, 0.126f, 2},   {1.0f, 0.157f, 0.088f, 0.108f},
    {1.09f, 0.124f, 0.082f, 0.078f, 2}, {1.17f, 0.125f, 0.087f, 0.08f},      {1.23f, 0.134f, 0.094f, 0.088f},
    {1.29f, 0.141f, 0.097f, 0.096f, 2}, {1.35f, 0.146f, 0.088f, 0.101f},     {1.41f, 0.152f, 0.068f, 0.098f, 1},
    {1.445f, 0.147f, 0.05f, 0.086f, 2}, {1.475f, 0.092f, 0.036f, 0.074f, 1}, {kCollar, 0.047f, 0.028f, 0.065f, 2}};

class Trunk {
public:
    Trunk(Tailor& tailor, const Outfit& outfit)
        : tailor_(tailor),
          outfit_(outfit),
          girdles_(outfit.build == Build::broad ? kBroadTrunk : kSlightTrunk),
          sides_(tailor.by_level(22, 10, 6)),
          bulk_(bulk_of(outfit.top)),
          hem_(hem_of(outfit.top)) {}

    void build() {
        add_hips();
        add_top();
        if (tailor_.level() < 2) {
            add_collar();
            add_front();
        }
        if (outfit_.neon) add_neon();
        if (outfit_.luggage == Luggage::backpack) add_backpack();
        if (outfit_.luggage == Luggage::satchel && tailor_.level() < 2) add_satchel();
    }

private:
    /// A point so far off the body.
    [[nodiscard]] Stitch at(float y, float angle, float off) const {
        Girdle girdle = girdle_at(girdles_, y).grown(off * (1 - 0.5f * smoothstep(1.41f, kCollar, y)));
        const float belly = outfit_.girth * swell(y - 1.08f, 0.17f),
                    all_over = outfit_.girth * smoothstep(1.48f, 1.35f, y);
        girdle = girdle.grown(0.016f * all_over + 0.014f * belly);
        girdle.front += 0.035f * belly;
        float3 place = girdle.at(angle, kSquareness);
        if (outfit_.build == Build::slight && place.z > 0)
            place.z += 0.034f * swell(y - 1.285f, 0.062f) * smoothstep(0.15f, 0.07f, abs(place.x));

        Pull pull = Pull(Bone::pelvis)
                        .towards(Bone::spine, smoothstep(0.98f, 1.14f, y))
                        .towards(Bone::chest, smoothstep(1.14f, 1.32f, y));
        const int side = place.x > 0 ? 0 : 1;
        pull = pull.towards(on_side(Bone::upper_arm, side),
                            0.25f * smoothstep(0.13f, 0.2f, abs(place.x)) * smoothstep(1.3f, 1.42f, y));
        const float on_legs = 0.9f * smoothstep(0.99f, 0.78f, y),
                    on_left = on_legs * smoothstep(-0.06f, 0.06f, place.x);
        pull = pull.towards(on_side(Bone::thigh, 1), (on_legs - on_left) / (1 - on_left)).towards(Bone::thigh, on_left);
        return {place, pull};
    }

    [[nodiscard]] Stitch on_top(float y, float angle, float off = 0) const {
        return at(y, angle, bulk_ + 0.006f + off);
    }

    /// Its lower edge turns inwards.
    void add_garment(std::span<const float> heights, const std::function<Stitch(float y, float angle)>& stitch_at,
                     Paint paint) {
        const auto turned_in = [&](int row, int column) {
            Stitch stitch = stitch_at(heights[std::max(row - 1, 0)], angle_of(column, sides_));
            if (row == 0)
                stitch = {stitch.position * float3(0.75f, 1, 0.6f) + float3(0, 0.02f, 0), stitch.pull, float3(0.4f)};
            return stitch;
        };
        const int first = tailor_.level() == 0 ? 0 : 1;
        tailor_.add_sleeve(
            int(heights.size()) + 1 - first, sides_,
            [&](int row, int column) { return turned_in(row + first, column); }, all_in(paint));
    }

    void add_hips() {
        if (outfit_.top == Top::coat) return;
        if (outfit_.bottom == Bottom::skirt) {
            return add_garment(
                tailor_.heights(girdles_, kSkirtHem, 1.0f),
                [this](float y, float angle) {
                    const float pleat = sin(11 * angle + 1) * smoothstep(kSeat, kSkirtHem, y);
                    Stitch stitch = at(y, angle, 0.002f + 0.006f * pleat);
                    stitch.shade = float3(0.94f + 0.06f * pleat);
                    return stitch;
                },
                outfit_.legwear);
        }
        constexpr std::array kHeights{0.83f, 0.87f, kSeat, 1.0f};
        tailor_.add_sleeve(
            int(kHeights.size()), sides_,
            [&](int row, int column) {
                Stitch stitch = at(max(kHeights[row], kSeat), angle_of(column, sides_), 0);
                const float tuck = std::array{0.25f, 0.78f, 1.0f, 1.0f}[row];
                stitch.position = {stitch.position.x * sqrt(tuck), kHeights[row], stitch.position.z * tuck};
                return stitch;
            },
            all_in(outfit_.legwear));
    }

    void add_top() {
        std::vector<float> heights = tailor_.heights(girdles_, hem_, kCollar);
        const bool is_quilted = outfit_.top == Top::puffer && tailor_.level() == 0;
        constexpr float kQuilt = 0.085f;
        if (is_quilted) {
            std::erase_if(heights, [](float y) { return y < 1.43f; });
            for (int third = 0; third <= 18; ++third)
                heights.insert(heights.begin() + third, hem_ + kQuilt * float(third) / 3);
        }
        add_garment(
            heights,
            [&](float y, float angle) {
                const bool is_seam = is_quilted && y < 1.43f && frac((y - hem_) / kQuilt + 0.1f) < 0.2f;
                const float fold = float(noise({3.5 * sin(angle) + 9 * y, 3.5 * cos(angle)}, 1, outfit_.seed) - 0.5) *
                                   smoothstep(1.4f, 1.0f, y);
                Stitch stitch = on_top(y, angle, is_seam ? -0.012f : 0.01f * fold - 0.002f);
                const float armpit = swell(y - 1.27f, 0.1f) * smoothstep(0.8f, 1.0f, abs(sin(angle)));
                stitch.shade = float3((is_seam ? 0.72f : 0.94f + 0.12f * fold) - 0.2f * armpit);
                return stitch;
            },
            outfit_.outer);
    }

    /// A strip down the top, between two angles that depend on the height.
    void add_strip(float low, float high, const std::function<float2(float y)>& angles_at, float off, Paint paint,
                   int columns = 2) {
        const std::vector<float> heights = tailor_.heights(girdles_, low, high);
        tailor_.add_sheet(
            int(heights.size()), columns,
            [&](int row, int column) {
                const float2 angles = angles_at(heights[row]);
                return on_top(heights[row], lerp(angles.x, angles.y, float(column) / float(columns - 1)),
                              off * (1 + 1.5f * smoothstep(1.4f, 1.46f, heights[row])));
            },
            all_in(paint));
    }

    /// A band of an even width, whose middle is so far to the left of the front or the back.
    void add_band(float low, float high, const std::function<float(float y)>& x_at, float width, bool is_behind,
                  float off, Paint paint) {
        add_strip(
            low, high,
            [&](float y) {
                const float half_width = on_top(y, radians(90.0f)).position.x * 1.08f;
                const float2 angles = asin(clamp((x_at(y) + float2(-width, width) / 2.0f) / half_width, -1.0f, 1.0f));
                return is_behind ? radians(180.0f) - float2(angles.y, angles.x) : angles;
            },
            off, paint);
    }

    [[nodiscard]] Paint darker(float share) const { return {outfit_.outer.material, grey(share)}; }

    /// Half the angle over which the shirt shows.
    [[nodiscard]] float opening_at(float y) const {
        const float neck = 0.5f * smoothstep(1.44f, kCollar, y);
        return neck + (outfit_.top == Top::jacket ? 0.24f : 0.3f * saturate((y - 1.16f) / 0.28f));
    }

    void add_front() {
        const Paint dark{material::leather, grey(0.012f)};
        if (outfit_.top == Top::tee)
            return add_strip(1.24f, 1.35f, [](float) { return float2(-0.4f, 0.4f); }, 0.003f, outfit_.accent, 5);
        if (outfit_.top == Top::hoodie)
            return add_strip(
                0.98f, 1.1f, [](float y) { return float2(-1, 1) * (2.6f - 1.9f * y); }, 0.007f, darker(0.7f), 6);
        if (outfit_.top == Top::puffer)
            return add_band(hem_, kCollar, [](float) { return 0.0f; }, 0.014f, false, 0.004f, dark);

        const float low = outfit_.top == Top::jacket ? hem_ : 1.16f;
        add_strip(low, kCollar, [this](float y) { return float2(-1, 1) * opening_at(y); }, 0.004f, outfit_.shirt, 5);
        for (const float way : {-1.0f, 1.0f}) {
            add_strip(
                low, kCollar,
                [&](float y) {
                    const float inner = opening_at(y), outer = inner + 0.05f + 0.28f * smoothstep(1.16f, 1.42f, y);
                    return way > 0 ? float2(inner, outer) : float2(-outer, -inner);
                },
                0.009f, darker(0.62f), 3);
        }
        if (outfit_.top == Top::jacket) return;
        add_band(hem_, low, [](float) { return 0.0f; }, 0.008f, false, 0.005f, darker(0.2f));
        if (outfit_.top == Top::suit)
            return add_band(1.19f, 1.495f, [](float) { return 0.0f; }, 0.034f, false, 0.007f, outfit_.accent);
        add_ring(1.06f, 0.04f, darker(0.5f));
    }

    void add_ring(float y, float height, Paint paint) {
        tailor_.add_sleeve(
            2, sides_,
            [&](int row, int column) { return on_top(y + height * float(row), angle_of(column, sides_), 0.005f); },
            all_in(paint));
    }

    void add_collar() {
        const bool is_hood = outfit_.top == Top::hoodie, is_open = outfit_.top != Top::puffer;
        const float height = std::array{0.006f, 0.035f, 0.04f, 0.028f, 0.055f, 0.055f}[std::size_t(outfit_.top)];
        const int columns = tailor_.by_level(15, 7, 0);
        tailor_.add_sheet(
            4, columns,
            [&](int row, int column) {
                const float gap = is_open && !is_hood && outfit_.top != Top::tee ? 0.55f : 0;
                const float angle = lerp(gap, radians(360.0f) - gap, float(column) / float(columns - 1)),
                            behind = 0.5f - 0.5f * cos(angle);
                Stitch stitch = on_top(
                    kCollar, angle, std::array{0.022f, 0.018f, 0.004f, -0.02f}[row] * (is_hood && row < 2 ? 2.4f : 1));
                stitch.position.y += std::array{-0.8f, 1.0f, 1.0f, -0.3f}[row] *
                                     (row % 3 == 0 ? 0.025f : height * (0.35f + 0.65f * behind));
                return stitch;
            },
            all_in(darker(0.8f)));
        if (!is_hood) return;
        Shape hood;
        hood.add_pebble(on_top(1.44f, radians(180.0f)).position, {0.095f, 0.085f, 0.045f}, tailor_.by_level(10, 5, 0),
                        darker(0.8f));
        tailor_.add_rigid(std::move(hood), Bone::chest);
    }

    void add_neon() {
        const float width = tailor_.level() == 0 ? 0.009f : 0.014f;
        add_ring(hem_ + 0.012f, width, *outfit_.neon);
        if (tailor_.level() == 2) return;
        for (const float way : {-1.0f, 1.0f}) {
            add_band(
                1.17f, 1.42f, [=](float y) { return way * (y - 1.165f) * 0.52f; }, width, true, 0.005f, *outfit_.neon);
            if (outfit_.luggage == Luggage::none)
                add_band(1.1f, 1.44f, [=](float) { return way * 0.105f; }, width, false, 0.01f, *outfit_.neon);
        }
    }

    void add_backpack() {
        const float3 back = on_top(1.24f, radians(180.0f)).position;
        Shape pack;
        pack.add_pebble(back - float3(0, 0, 0.055f), {0.135f, 0.2f, 0.085f}, tailor_.by_level(12, 6, 4),
                        outfit_.accent);
        if (tailor_.level() == 0)
            pack.add_pebble(back - float3(0, 0.07f, 0.125f), {0.1f, 0.095f, 0.035f}, 8,
                            {material::fabric, grey(0.025f)});
        tailor_.add_rigid(std::move(pack), Bone::chest);
        if (tailor_.level() == 2) return;
        for (const float way : {-1.0f, 1.0f}) {
            for (const bool is_behind : {false, true}) {
                add_band(1.2f, 1.478f, [=](float y) { return way * (0.095f + 0.05f * smoothstep(1.36f, 1.2f, y)); },
                         0.04f, is_behind, 0.013f, {material::fabric, grey(0.02f)});
            }
        }
    }

    void add_satchel() {
        const Paint hide{material::leather, {0.06f, 0.028f, 0.014f}};
        for (const bool is_behind : {false, true})
            add_band(
                1.0f, 1.478f, [](float y) { return lerp(0.17f, -0.09f, (y - 1.0f) / 0.478f); }, 0.034f, is_behind,
                0.013f, hide);
        Shape bag, slung;
        bag.add_bevelled_box({-0.12f, -0.1f, -0.035f}, {0.12f, 0.08f, 0.035f}, 0.02f, hide);
        slung.append(bag, on_top(0.97f, radians(142.0f), 0.03f).position,
                     Quat::from_axis_angle({0, 1, 0}, radians(150.0f)));
        tailor_.add_rigid(std::move(slung), Bone::pelvis);
    }

    Tailor& tailor_;
    const Outfit& outfit_;
    std::span<const Girdle> girdles_;
    int sides_;
    float bulk_;
    float hem_;
};

}  // namespace

void add_trunk(Tailor& tailor, const Outfit& outfit) { Trunk(tailor, outfit).build(); }

}  // namespace sprawl::city
