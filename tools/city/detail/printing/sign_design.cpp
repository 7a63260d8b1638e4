#include <sprawl/city/detail/printing/designs.h>

namespace sprawl::city {
namespace {

constexpr float3 kPaper(0.86f, 0.84f, 0.78f);

// Drawn like letters: a cup, a glass, a bowl, a bolt, a cross, a gem, a heart, a fish, an arrow, a crown, a note, a
// star.
constexpr std::string_view kEmblems[] = {"04343120100104 33434231 1516 2526",
                                         "05452305 2320 1030",
                                         "03434231110203 2446 1436",
                                         "36133310",
                                         "2125 0343",
                                         "04153544200444",
                                         "21041524354421",
                                         "0324334442332203",
                                         "2620 022042",
                                         "0105132533454101",
                                         "11153632 0111 2232",
                                         "102630044410"};

class SignDesigner {
public:
    SignDesigner(uint2 size, const Style& style, std::size_t number, Random& random)
        : style_(style),
          random_(random),
          number_(number),
          is_tubes_(random.chance(style.signs.tubes)),
          first_(to_float3(random.pick(style.palette.neon))),
          second_(to_float3(random.pick(style.palette.neon))),
          canvas_(size, to_float3(random.pick(style.palette.sign_boards)) * (is_tubes_ ? 0.4f : 1.0f)),
          flow_(size.y > size.x ? Flow::down : Flow::across),
          free_(canvas_.whole()) {}

    Design design() && {
        if (is_tubes_) {
            bend_tubes();
        } else {
            paint_board();
        }
        free_.half -= 0.17f;
        const bool is_square = free_.half.x == free_.half.y;
        if (is_square) {
            add_mark({{0, 0.1f}, float2(0.22f)});
            canvas_.write(set_words(trade(), face_), {{0, -0.26f}, {0.37f, 0.075f}}, letters_, fine_ink());
        } else {
            if (random_.chance(0.6)) add_mark(take(0.72f));
            if (max_lane(free_.half) > 2.5f && random_.chance(0.6)) add_notice();
            add_name();
        }
        weather();
        return {std::move(canvas_), is_tubes_};
    }

private:
    [[nodiscard]] const std::string& trade() const { return nth(style_.words.trades, number_); }
    [[nodiscard]] Ink fine_ink() const { return is_tubes_ ? Ink::tube : Ink::flat; }

    void add_border(float inset, float thickness, float3 colour, Ink ink) {
        const float2 reach = canvas_.whole().half - inset, other(reach.x, -reach.y);
        canvas_.draw(std::array<Stroke, 4>{{{reach, other, thickness},
                                            {other, -reach, thickness},
                                            {-reach, -other, thickness},
                                            {-other, reach, thickness}}},
                     colour, ink);
    }

    void bend_tubes() {
        ink_ = random_.pick(std::array{Ink::tube, Ink::tube, Ink::outline_tube, Ink::bulbs});
        face_ = {.width = float(random_.range(0.4, 0.85)),
                 .weight = ink_ == Ink::tube ? 0.05f : 0.11f,
                 .spacing = 0.2f,
                 .slant = flow_ == Flow::across && random_.chance(0.35) ? 0.25f : 0};
        letters_ = first_;
        if (random_.chance(0.6)) add_border(0.07f, 0.016f, second_, Ink::tube);
    }

    /// White, coloured or dark.
    void paint_board() {
        face_ = random_.pick(kTypefaces);
        const double roll = random_.unit(), gaudiness = 0.15 + 0.45 * style_.signs.density;
        const Region face{{}, canvas_.whole().half - 0.03f};
        if (roll < 0.35 * gaudiness) {
            canvas_.fill(face, lerp(kPaper, first_, 0.2f) * 0.55f);
            letters_ = second_ * second_ * 0.06f;
            second_ = first_ * first_ * 0.5f;
        } else if (roll < gaudiness) {
            canvas_.fill(face, first_ * first_ * 0.45f);
            const bool is_pale = first_.y > 0.4f;
            second_ = letters_ = is_pale ? float3(0.008f) : kPaper;
            ink_ = is_pale ? Ink::flat : Ink::shadowed;
        } else {
            letters_ = lerp(first_, kPaper, random_.chance(0.5) ? 0.8f : 0.1f);
        }
        if (random_.chance(0.4)) add_border(0.09f, 0.01f, second_, Ink::flat);
    }

    /// Cuts a length from the start of what is free or, if it is negative, from the end.
    Region take(float length) {
        const float2 way = flow_ == Flow::across ? float2(1, 0) : float2(0, -1), along = abs(way);
        const float size = std::abs(length), side = length > 0 ? 1 : -1, gap = 0.14f;
        const Region taken{free_.middle - way * (side * (dot(free_.half, along) - size / 2)),
                           free_.half * (1.0f - along) + along * (size / 2)};
        free_ = {free_.middle + way * (side * (size + gap) / 2), free_.half - along * ((size + gap) / 2)};
        return taken;
    }

    /// An emblem or an initial, which may be cut out of a badge.
    void add_mark(Region region) {
        region.half = float2(min_lane(region.half));
        const bool has_badge = !is_tubes_ && random_.chance(0.6);
        if (has_badge) {
            canvas_.fill({region.middle, region.half * 1.12f}, second_,
                         region.half.x * (random_.chance(0.6) ? 1.1f : 0.2f));
            region.half *= 0.68f;
        }
        Lettering mark{.strokes = strokes_of({0, nth_emblem()}, {.width = 0.9f, .weight = 0.05f, .is_curved = false}),
                       .size = float2(1.0f)};
        for (Stroke& stroke : mark.strokes) {
            stroke.from.y -= 0.5f;
            stroke.to.y -= 0.5f;
        }
        if (random_.chance(style_.signs.ideograms)) mark = set_ideograms(1, 0.05f, flow_, random_);
        canvas_.write(mark, region, !has_badge ? second_ : second_.y > 0.3f ? float3(0.01f) : kPaper, fine_ink());
    }
    [[nodiscard]] std::string_view nth_emblem() const { return kEmblems[number_ * 5 % std::size(kEmblems)]; }

    /// A slogan over a telephone number.
    void add_notice() {
        const Region region = take(-1.9f);
        const std::string telephone = "555-01" + std::to_string(random_.whole(10, 99));
        const float2 half(region.half.x, 0.11f), step(0, 0.17f);
        canvas_.write(set_words(random_.pick(style_.words.slogans), kSmallPrint), {region.middle + step, half},
                      second_);
        canvas_.write(set_words(telephone, kSmallPrint), {region.middle - step, half}, letters_);
    }

    void add_name() {
        constexpr std::size_t kMostDown = 6;
        const float length = max_lane(free_.half) / min_lane(free_.half);
        const std::string& brand = random_.pick(style_.words.brands);
        if (flow_ == Flow::down) {
            const bool is_foreign = random_.chance(1.6 * style_.signs.ideograms);
            const std::string& word = spell(trade()).size() > kMostDown ? brand : trade();
            return canvas_.write(
                is_foreign ? set_ideograms(int(length / 1.25f), 0.05f, flow_, random_) : set_words(word, face_, flow_),
                free_, letters_, is_foreign ? fine_ink() : ink_);
        }
        if (random_.chance(style_.signs.ideograms)) {
            const int count = length > 6 ? 3 : 2;
            canvas_.write(set_ideograms(count, 0.05f, flow_, random_), take(0.72f * float(count)), second_, fine_ink());
        }
        const float2 middle = free_.middle, half = free_.half;
        if (!is_tubes_ && random_.chance(0.45)) {
            canvas_.write(set_words(brand, face_), {middle + float2(0, 0.12f), {half.x, 0.21f}}, letters_, ink_);
            return canvas_.write(set_words(trade(), kSmallPrint), {middle - float2(0, 0.25f), {half.x, 0.075f}},
                                 letters_);
        }
        canvas_.write(set_words(half.x > 2.2f ? brand + " " + trade() : trade(), face_), {middle, {half.x, 0.27f}},
                      letters_, ink_);
    }

    /// A box is brightest over its lamps, and dirt gathers at its edges and runs down it. Some have a dead stretch.
    void weather() {
        const Region whole = canvas_.whole();
        const float2 along = flow_ == Flow::across ? float2(1, 0) : float2(0, 1);
        const float dead = float(random_.spread(0.8)) * dot(whole.half, along);
        const float deadness = random_.chance(0.4 * style_.grime) ? 0.85f : 0, grime = float(style_.grime);
        const std::uint64_t seed = random_.bits();
        canvas_.shade(whole, [&](float2 place, float3& colour) {
            colour *= 1 - deadness * smoothstep(0.4f, 0.25f, std::abs(dot(place, along) - dead));
            if (is_tubes_) return;
            const float inside = saturate(-2.5f * whole.distance_to(place));
            const auto run = float(noise({place.x * 14, place.y * 0.8}, 1, seed));
            colour *= (1 - (0.35f + 0.4f * grime) * (1 - inside) * (1 - inside)) * (1 - 0.6f * grime * run * run);
        });
    }

    const Style& style_;
    Random& random_;
    std::size_t number_;
    bool is_tubes_;
    float3 first_;
    float3 second_;
    float3 letters_{};
    Canvas canvas_;
    Flow flow_;
    Region free_;
    Typeface face_;
    Ink ink_ = Ink::flat;
};

}  // namespace

Design design_sign(uint2 size, const Style& style, std::size_t number, Random& random) {
    return SignDesigner(size, style, number, random).design();
}

}  // namespace sprawl::city
