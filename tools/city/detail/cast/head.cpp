#include <sprawl/city/detail/cast/person.h>
#include <sprawl/city/detail/geometry/random.h>

namespace sprawl::city {
namespace {

constexpr float kEyes = 1.648f;
constexpr float kMouth = 1.578f;
constexpr float kWidest = 1.67f;
constexpr float kCrown = 1.76f;
constexpr float kHeadSquareness = 0.22f;

constexpr Girdle kSkull[] = {
    {1.532f, 0.008f, 0.072f, -0.05f, 2},  {1.538f, 0.03f, 0.09f, -0.012f, 1},  {1.552f, 0.047f, 0.096f, 0.018f, 2},
    {1.566f, 0.057f, 0.096f, 0.04f},      {kMouth, 0.062f, 0.099f, 0.052f, 1}, {1.595f, 0.066f, 0.099f, 0.066f},
    {1.612f, 0.07f, 0.096f, 0.079f, 1},   {1.63f, 0.073f, 0.094f, 0.089f},     {kEyes, 0.074f, 0.09f, 0.095f, 2},
    {kWidest, 0.075f, 0.096f, 0.099f, 1}, {1.695f, 0.073f, 0.092f, 0.098f},    {1.718f, 0.066f, 0.082f, 0.089f, 2},
    {1.738f, 0.052f, 0.064f, 0.072f, 1},  {1.753f, 0.03f, 0.036f, 0.045f},     {kCrown, 0.001f, 0.0f, 0.004f, 2}};

class Head {
public:
    Head(Tailor& tailor, const Outfit& outfit)
        : tailor_(tailor), outfit_(outfit), is_slight_(outfit.build == Build::slight) {}

    void build() {
        add_neck();
        add_skull();
        add_hair();
        if (tailor_.level() == 2) return;
        add_nose_and_ears();
        for (const float way : {-1.0f, 1.0f}) add_eye(way);
        const Rgb lips{outfit_.skin.red * 0.72f, outfit_.skin.green * (is_slight_ ? 0.33f : 0.5f),
                       outfit_.skin.blue * 0.52f};
        add_mark({0, kMouth}, {0.024f, is_slight_ ? 0.008f : 0.0062f}, 0, 0.0015f, {material::skin, lips});
        if (tailor_.level() == 0)
            add_mark({0, kMouth + 0.0005f}, {0.025f, 0.001f}, -0.001f, 0.0025f, {material::skin, lips * 0.25});
        if (outfit_.eyewear != Eyewear::none) add_eyewear();
    }

private:
    [[nodiscard]] Girdle girdle(float y) const {
        Girdle cut = girdle_at(kSkull, y);
        cut.half_width *= (is_slight_ ? 0.96f : 1.02f) +
                          (0.14f * outfit_.girth - (is_slight_ ? 0.07f : 0)) * smoothstep(1.63f, 1.55f, y);
        return cut;
    }

    [[nodiscard]] float3 on_face(float x, float y, float off) const {
        const Girdle cut = girdle(y);
        float angle = 0;
        for (int step = 0; step < 5; ++step) angle += 0.9f * (x - cut.at(angle, kHeadSquareness).x) / cut.half_width;
        return cut.grown(off).at(angle, kHeadSquareness);
    }

    void add_neck() {
        const float radius = (is_slight_ ? 0.045f : 0.054f) + 0.008f * outfit_.girth;
        const int sides = tailor_.by_level(10, 6, 4);
        tailor_.add_sleeve(
            3, sides,
            [&](int row, int column) {
                const float y = std::array{1.47f, 1.53f, 1.6f}[row], lean = 0.014f - 0.007f * float(row);
                return Stitch{
                    Girdle{y, radius, radius - lean - 0.004f, radius + lean + 0.004f}.at(angle_of(column, sides)),
                    std::array{Bone::chest, Bone::neck, Bone::head}[row], float3(row == 0 ? 0.95f : 0.85f)};
            },
            all_in(bare(outfit_)));
    }

    void add_skull() {
        const std::vector<float> heights = tailor_.heights(kSkull, kSkull[0].y, kCrown);
        const int sides = tailor_.by_level(22, 10, 6);
        tailor_.add_sleeve(
            int(heights.size()), sides,
            [&](int row, int column) {
                // The face has more of the columns.
                const float even = angle_of(column, sides),
                            angle = even - (tailor_.level() == 0 ? 0.4f : 0) * sin(even);
                const float3 place = girdle(heights[row]).at(angle, kHeadSquareness);
                const float front = smoothstep(-0.01f, 0.04f, place.z), x = abs(place.x);
                const float socket = front * swell(x - 0.03f, 0.022f) * swell(place.y - kEyes, 0.013f);
                const float cheek = front * swell(x - 0.048f, 0.02f) * swell(place.y - 1.61f, 0.02f);
                const float beard =
                    outfit_.has_beard ? front * smoothstep(1.612f + 0.6f * max(x - 0.05f, 0.0f), 1.595f, place.y) : 0;
                return Stitch{
                    place, Bone::head,
                    float3(1, 1 - 0.07f * cheek, 1 - 0.06f * cheek) * (1 - 0.22f * socket) * (1 - 0.58f * beard)};
            },
            all_in(bare(outfit_)));
    }

    void add_nose_and_ears() {
        // The height, the half width and how far it stands out.
        constexpr float3 kNose[] = {{1.599f, 0.009f, 0.001f},
                                    {1.603f, 0.018f, 0.016f},
                                    {1.613f, 0.017f, 0.022f},
                                    {1.635f, 0.011f, 0.013f},
                                    {1.662f, 0.008f, 0.001f}};
        const float size = is_slight_ ? 0.85f : 1;
        const int columns = tailor_.by_level(5, 3, 0);
        tailor_.add_sheet(
            int(std::size(kNose)), columns,
            [&](int row, int column) {
                const float across = 2 * float(column) / float(columns - 1) - 1;
                const float out = kNose[row].z * size * (1 - across * across) - 0.0015f;
                return Stitch{on_face(across * kNose[row].y * size, kNose[row].x, 0) + float3(0, 0, out), Bone::head,
                              float3(row == 0 ? 0.6f : 1)};
            },
            all_in(bare(outfit_)));
        if (tailor_.level() > 0) return;
        Shape ears;
        for (const float way : {-1.0f, 1.0f})
            ears.add_pebble({way * (girdle(1.635f).half_width + 0.002f), 1.635f, -0.008f}, {0.007f, 0.026f, 0.014f}, 6,
                            {material::skin, outfit_.skin * 0.85});
        tailor_.add_rigid(std::move(ears), Bone::head);
    }

    /// An almond on the face, whose middle is higher than its ends by `arch`.
    void add_mark(float2 middle, float2 half, float arch, float off, Paint paint) {
        const int columns = tailor_.by_level(6, 3, 0);
        tailor_.add_sheet(
            2, columns,
            [&](int row, int column) {
                const float angle = radians(180.0f) * float(column) / float(columns - 1), fullness = sin(angle);
                const float y = middle.y + (arch + (row == 0 ? -half.y : half.y)) * fullness;
                return Stitch{on_face(middle.x - half.x * cos(angle), y, off), Bone::head};
            },
            all_in(paint));
    }

    void add_eye(float way) {
        const float x = way * 0.031f;
        const Paint dark{material::leather, {0.014f, 0.008f, 0.006f}};
        add_mark({x * 1.08f, kEyes + 0.015f}, {0.021f, is_slight_ ? 0.002f : 0.0032f}, 0.004f, 0.002f,
                 {material::fabric, between(outfit_.hair_colour, grey(0.01f), 0.7f)});
        add_mark({x, kEyes}, {0.0155f, 0.0052f}, is_slight_ ? 0.0016f : 0.0012f, 0.001f, dark);
        if (tailor_.level() > 0) return;
        add_mark({x, kEyes - 0.0005f}, {0.0135f, 0.0044f}, 0.0004f, 0.0018f, {material::leather, {0.5f, 0.46f, 0.43f}});
        add_mark({x, kEyes + 0.0003f}, {0.0058f, 0.005f}, 0, 0.0026f, dark);
    }

    void add_eyewear() {
        const Paint lens{material::car_gloss, grey(0.006f)};
        if (outfit_.eyewear == Eyewear::shades) {
            for (const float way : {-1.0f, 1.0f})
                add_mark({way * 0.033f, kEyes + 0.003f}, {0.028f, 0.017f}, -0.005f, 0.01f, lens);
        }
        const bool is_visor = outfit_.eyewear == Eyewear::visor;
        const std::array heights =
            is_visor ? std::array{-0.013f, -0.003f, 0.004f, 0.016f} : std::array{0.006f, 0.007f, 0.009f, 0.011f};
        const int columns = tailor_.by_level(11, 5, 0);
        tailor_.add_sheet(
            4, columns,
            [&](int row, int column) {
                const float3 place = girdle(kWidest).grown(0.008f).at(
                    3.1f * (float(column) / float(columns - 1) - 0.5f), kHeadSquareness);
                return Stitch{{place.x, kEyes + heights[row], place.z}, Bone::head};
            },
            [&](int row, int) { return is_visor && row == 1 ? *outfit_.neon : lens; });
    }

    /// A shell over the skull, down to a line that is at three heights at the brow, the ear and the nape.
    void add_shell(float3 line, float thickness, float roughness, Paint paint) {
        const int rows = tailor_.by_level(10, 5, 3), sides = tailor_.by_level(28, 12, 6);
        const bool hangs = line.y < 1.62f;
        tailor_.add_sleeve(
            rows, sides,
            [&](int row, int column) {
                const float angle = angle_of(column, sides), round = min(angle, radians(360.0f) - angle);
                const float low = lerp(lerp(line.x + (hangs ? 0.012f * sin(angle) : 0), line.y,
                                            smoothstep(0.7f, hangs ? 1.15f : 1.45f, round)),
                                       line.z, smoothstep(1.55f, 2.3f, round));
                const float share = float(row) / float(rows - 1), y = lerp(low, kCrown, sin(radians(90.0f) * share));
                Girdle cut = girdle(hangs ? max(y, kWidest) : y);
                cut.y = y;
                if (hangs) cut.back += 0.035f * smoothstep(1.58f, 1.45f, y);
                const float lock =
                    float(noise({double(column), roughness > 0.01f ? 1.0 * row : 0.25 * row}, 1, outfit_.seed) - 0.5);
                const float edge = row == 0 && tailor_.level() == 0 ? 0.2f : 1;
                const float off =
                    0.002f + 0.003f * float(tailor_.level()) + edge * (thickness + roughness * lock * (row + 1 < rows));
                const float upwards = smoothstep(1.68f, kCrown, y);
                return Stitch{
                    cut.grown(off * (1 - upwards * upwards)).at(angle, kHeadSquareness) + float3(0, off * upwards, 0),
                    Bone::head, float3(roughness > 0 ? 0.86f + 0.28f * lock : 1)};
            },
            all_in(paint));
    }

    void add_hair() {
        using enum Hair;
        constexpr float3 kShort{1.714f, 1.655f, 1.585f};
        const Hair cut = outfit_.hair;
        const Paint hair{material::hair, outfit_.hair_colour};
        const auto add_lock = [&](std::initializer_list<float4> points) {
            tailor_.add_cord(points, tailor_.by_level(8, 5, 3), Bone::head, hair);
        };
        if (cut == shaved || cut == crest)
            add_shell(kShort, 0, 0, {material::skin, between(outfit_.skin, grey(0.01f), 0.75f)});
        if (cut == short_cut) add_shell(kShort, 0.012f, 0.009f, hair);
        if (cut == curls) add_shell(kShort, is_slight_ ? 0.036f : 0.02f, 0.016f, hair);
        if (cut == bob) add_shell({1.686f, 1.555f, 1.55f}, 0.014f, 0.006f, hair);
        if (cut == long_cut) add_shell({1.712f, 1.51f, 1.39f}, 0.012f, 0.007f, hair);
        if (cut == bun || cut == ponytail || cut == cap || cut == beanie) add_shell(kShort, 0.005f, 0.003f, hair);
        if (cut == crest)
            add_lock({{0, 1.735f, 0.07f, 0.02f},
                      {0, 1.772f, 0.03f, 0.03f},
                      {0, 1.768f, -0.04f, 0.028f},
                      {0, 1.7f, -0.098f, 0.018f}});
        if (cut == bun)
            add_lock({{0, 1.72f, -0.08f, 0.025f}, {0, 1.738f, -0.103f, 0.043f}, {0, 1.755f, -0.125f, 0.03f}});
        if (cut == ponytail)
            add_lock({{0, 1.705f, -0.095f, 0.016f},
                      {0, 1.69f, -0.135f, 0.026f},
                      {0, 1.6f, -0.148f, 0.028f},
                      {0, 1.49f, -0.145f, 0.01f}});
        if (cut == beanie) add_shell({1.688f, 1.66f, 1.63f}, 0.02f, 0, outfit_.accent);
        if (cut != cap) return;
        add_shell({1.69f, 1.68f, 1.655f}, 0.013f, 0, outfit_.accent);
        Shape peak;
        peak.add_pebble({0, 1.695f, 0.105f}, {0.068f, 0.006f, 0.068f}, tailor_.by_level(10, 6, 4), outfit_.accent);
        tailor_.add_rigid(std::move(peak), Bone::head);
    }

    Tailor& tailor_;
    const Outfit& outfit_;
    bool is_slight_;
};

}  // namespace

void add_head(Tailor& tailor, const Outfit& outfit) { Head(tailor, outfit).build(); }

}  // namespace sprawl::city
