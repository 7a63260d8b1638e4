#include <sprawl/city/detail/printing/typeface.h>
#include <sprawl/math/functions.h>

namespace sprawl::city {
namespace {

using Polyline = std::vector<float2>;

std::vector<Polyline> lines_of(const format::Glyph& glyph) {
    std::vector<Polyline> lines;
    format::for_each_stroke(glyph, [&](float2 from, float2 to) {
        if (lines.empty() || lines.back().back() != from) lines.push_back({from});
        lines.back().push_back(to);
    });
    return lines;
}

/// The font draws a curve as a few gentle bends. Sharper ones are meant as corners.
Polyline curved(const Polyline& line) {
    constexpr float kGentle = 0.4f, kReach = 1.4f;
    const bool is_closed = line.front() == line.back();
    const std::size_t count = line.size() - (is_closed ? 1 : 0);
    Polyline smooth;
    for (std::size_t index = 0; index < count; ++index) {
        const float2 tip = line[index];
        const float2 back = line[(index + count - 1) % count] - tip, on = line[(index + 1) % count] - tip;
        const bool is_end = !is_closed && (index == 0 || index + 1 == count);
        if (is_end || dot(normalize(back), normalize(on)) > -kGentle) {
            smooth.push_back(tip);
            continue;
        }
        const float2 start = back * std::min(0.5f, kReach / length(back)),
                     end = on * std::min(0.5f, kReach / length(on));
        for (const float2 point : {tip + start, tip + (start + end) / 4.0f, tip + end}) {
            if (smooth.empty() || distance(smooth.back(), point) > 1e-3f) smooth.push_back(point);
        }
    }
    if (is_closed && distance(smooth.back(), smooth.front()) > 1e-3f) smooth.push_back(smooth.front());
    return smooth;
}

void add_moved(Lettering& all, std::span<const Stroke> strokes, float2 by) {
    for (const Stroke& stroke : strokes)
        all.strokes.push_back({stroke.from + by, stroke.to + by, stroke.radius, stroke.has_square_ends});
}

Lettering centred(Lettering set, float2 middle) {
    Lettering moved{.size = set.size};
    add_moved(moved, set.strokes, -middle);
    return moved;
}

constexpr std::string_view kRadicals[] = {
    "0006464000 0343",     "0444 2026 2301 2341", "2600 2440",           "0646 0343 0040 2026",
    "05454101 0501 2026",  "1605 2623 3645",      "0545 363120 1500",    "063624 242010 0242",
    "2625 0545 1340 3300", "0646 161200 363040",  "0040 2026 0444",      "0615 0413 0012",
    "05454220 1613",       "0646 2620 2432 0040", "0105 4145 0141 2126", "2604 2644 1333 1232301012"};

/// Two or three radicals share the square.
std::vector<Stroke> ideogram(float weight, Random& random) {
    using Part = std::pair<float2, float2>;
    const std::vector<Part> layouts[] = {
        {{{0, 0}, {0.3f, 1}}, {{0.46f, 0}, {1, 1}}},
        {{{0.05f, 0.66f}, {0.95f, 1}}, {{0, 0}, {1, 0.52f}}},
        {{{0, 0}, {0.3f, 1}}, {{0.46f, 0.6f}, {1, 1}}, {{0.46f, 0}, {1, 0.44f}}},
        {{{0, 0}, {1, 1}}},
    };
    std::vector<Stroke> strokes;
    const std::vector<Part>& parts = random.pick(layouts);
    for (const auto& [low, high] : parts) {
        const auto place = [&](float2 point) { return low + (high - low) * point / float2(4, 6) - float2(0.5f, 0); };
        format::for_each_stroke({0, random.pick(kRadicals)}, [&](float2 from, float2 to) {
            strokes.push_back({place(from), place(to), parts.size() == 1 ? 1.5f * weight : weight, true});
        });
    }
    return strokes;
}

}  // namespace

std::vector<format::Letter> spell(std::string_view name) {
    constexpr std::size_t kLongest = 24;
    const auto is_space = [](const format::Letter& letter) { return letter.glyph == nullptr; };
    std::vector<format::Letter> letters;
    std::size_t lacking = 0;
    while (!name.empty()) {
        const std::optional<format::Letter> letter = format::take_letter(name);
        lacking += !letter;
        if (letter && !(is_space(*letter) && (letters.empty() || is_space(letters.back())))) letters.push_back(*letter);
    }
    if (2 * lacking > letters.size()) return {};
    if (letters.size() > kLongest) {
        const auto space = std::ranges::find_last_if(letters.begin(), letters.begin() + kLongest + 1, is_space);
        letters.resize(space.empty() ? kLongest : std::size_t(space.begin() - letters.begin()));
    }
    if (!letters.empty() && is_space(letters.back())) letters.pop_back();
    return letters;
}

std::vector<Stroke> strokes_of(const format::Glyph& glyph, const Typeface& face) {
    const float thin = face.weight * face.hairline;
    const auto place = [&](float2 point) {
        const float y = thin + (1 - 2 * thin) * point.y / 6;
        return float2(face.width * (point.x - 2) / 4 + face.slant * (y - 0.5f), y);
    };
    std::vector<Stroke> strokes;
    for (const Polyline& drawn : lines_of(glyph)) {
        const Polyline line = face.is_curved ? curved(drawn) : drawn;
        for (std::size_t end = 1; end < line.size(); ++end) {
            const float2 way = abs(normalize(line[end] - line[end - 1]));
            const bool is_square = min_lane(way) < 0.01f && distance(line[end], line[end - 1]) > 2.5f;
            const float radius = std::lerp(thin, face.weight, way.y * way.y);
            // A thick stem must not poke out beyond a hairline.
            const auto inside = [&](float2 point) {
                return float2(point.x, point.y < 0 || point.y > 1 ? point.y : std::clamp(point.y, radius, 1 - radius));
            };
            const float2 from = inside(place(line[end - 1])), to = inside(place(line[end]));
            if (from != to) strokes.push_back({from, to, radius, is_square && face.slant == 0});
        }
        if (!face.has_serifs || drawn.front() == drawn.back()) continue;
        for (const auto& [tip, next] : {std::pair(drawn[0], drawn[1]), std::pair(drawn.back(), drawn.end()[-2])}) {
            const float2 wing(face.weight + 0.05f, 0);
            if ((tip.y == 0 || tip.y == 6) && std::abs(next.y - tip.y) > 1)
                strokes.push_back({place(tip) - wing, place(tip) + wing, thin, true});
        }
    }
    return strokes;
}

float advance_of(const format::Letter& letter, const Typeface& face) {
    if (letter.glyph == nullptr) return 0.4f * face.width + face.spacing;
    float reach = 0;
    format::for_each_stroke(*letter.glyph, [&](float2 from, float2 to) {
        reach = std::max({reach, std::abs(from.x - 2), std::abs(to.x - 2)});
    });
    return face.width * reach / 2 + 2 * face.weight + face.spacing;
}

Lettering set_words(std::string_view words, const Typeface& face, Flow flow) {
    constexpr float kLinePitch = 1.22f;
    Lettering set;
    float done = 0;
    for (const format::Letter& letter : spell(words)) {
        const float advance = flow == Flow::across ? advance_of(letter, face) : letter.glyph ? kLinePitch : 0.4f;
        const float middle = done + advance / 2;
        for (const format::Glyph* glyph : {letter.glyph, letter.mark}) {
            if (glyph == nullptr) continue;
            add_moved(set, strokes_of(*glyph, face),
                      flow == Flow::across ? float2(middle, -0.5f) : float2(0, -middle - 0.5f));
        }
        done += advance;
    }
    set.size = flow == Flow::across ? float2(done, 1) : float2(face.width + 2 * face.weight, done);
    return centred(set, flow == Flow::across ? float2(done / 2, 0) : float2(0, -done / 2));
}

Lettering set_ideograms(int count, float weight, Flow flow, Random& random) {
    constexpr float kPitch = 1.32f;
    const float2 step = flow == Flow::across ? float2(kPitch, 0) : float2(0, -kPitch);
    Lettering set{.size = max(abs(step) * float(count), 1.1f)};
    for (int index = 0; index < count; ++index)
        add_moved(set, ideogram(weight, random), step * (float(index) - float(count - 1) / 2) - float2(0, 0.5f));
    return set;
}

}  // namespace sprawl::city
