#include <sprawl/import/lottie/shapes.h>

namespace sprawl::import::lottie {
namespace {

constexpr std::size_t kPointsOfABox = 25;

bool are_still(const auto&... tracks) { return (tracks.is_still() && ...); }

Figure read_star(Reading& reading, const Json& item) {
    constexpr float kMostPoints = 1000;
    const bool is_star = code_of(item["sy"], 1) == 1;
    const Pair centre = read_pair(reading, item["p"]);
    const ui::Track points = read_number(reading, item["pt"], 5), angle = read_number(reading, item["r"], 0, kDegree);
    const ui::Track outer = read_number(reading, item["or"]), inner = read_number(reading, item["ir"]);
    const ui::Track outer_roundness = read_number(reading, item["os"], 0, kPercent);
    const ui::Track inner_roundness = read_number(reading, item["is"], 0, kPercent);
    if (points.at(0) > kMostPoints) item["pt"].refuse("is more than the limit of ", kMostPoints);
    const auto at = [=](float frame) {
        return ui::star({centre.at(frame), uint(clamp(points.at(frame), 0.0f, kMostPoints)), angle.at(frame),
                         outer.at(frame), is_star ? std::optional{inner.at(frame)} : std::nullopt,
                         outer_roundness.at(frame), inner_roundness.at(frame)});
    };
    return {at, are_still(centre, points, angle, outer, inner, outer_roundness, inner_roundness),
            6 * std::size_t(points.is_still() ? max(points.at(0), 1.0f) : kMostPoints)};
}

Figure read_box(Reading& reading, const Json& item, bool is_ellipse) {
    const Pair centre = read_pair(reading, item["p"]), half = read_pair(reading, item["s"], 0, 0.5f);
    const ui::Track radius = read_number(reading, item["r"]);
    const auto at = [=](float frame) {
        const float2 middle = centre.at(frame), reach = half.at(frame);
        return is_ellipse ? ui::ellipse(middle, reach)
                          : ui::rectangle({middle - reach, middle + reach}, radius.at(frame));
    };
    return {at, are_still(centre, half, radius), kPointsOfABox};
}

/// `numbers` holds `count` places with their colours, and then any places with their opacities.
std::vector<ui::Stop> stops_of(std::span<const float> numbers, std::size_t count) {
    count = std::min(count, numbers.size() / 4);
    std::vector<ui::Track<float3>::Key> colours;
    std::vector<ui::Track<float>::Key> opacities;
    for (std::size_t at = 0; at < 4 * count; at += 4)
        colours.push_back({numbers[at], {numbers[at + 1], numbers[at + 2], numbers[at + 3]}});
    for (std::size_t at = 4 * count; at + 1 < numbers.size(); at += 2)
        opacities.push_back({numbers[at], numbers[at + 1]});
    if (colours.empty()) return {};
    std::ranges::stable_sort(colours, {}, &ui::Track<float3>::Key::frame);
    std::ranges::stable_sort(opacities, {}, &ui::Track<float>::Key::frame);
    const ui::Track<float3> colour{std::span{std::as_const(colours)}};
    const ui::Track opacity =
        opacities.empty() ? ui::Track<float>{1} : ui::Track<float>{std::span{std::as_const(opacities)}};

    std::vector<ui::Stop> stops;
    for (const auto& key : colours) stops.push_back({key.frame, {key.value, opacity.at(key.frame)}});
    for (const auto& key : opacities) stops.push_back({key.frame, {colour.at(key.frame), key.value}});
    std::ranges::stable_sort(stops, {}, &ui::Stop::place);
    return stops;
}

template <class T>
struct Changing {
    std::function<T(float frame)> at;
    bool is_still;
};

Changing<ui::Paint> read_gradient(Reading& reading, const Json& item) {
    const int type = code_of(item["t"], 1);
    if (type > 2) reading.warn("a conic gradient is not supported, and is drawn as a radial one");
    const auto shape = type == 1 ? ui::Gradient::Shape::linear : ui::Gradient::Shape::radial;
    const Pair start = read_pair(reading, item["s"]), end = read_pair(reading, item["e"]);
    const ui::Track highlight = read_number(reading, item["h"], 0, kPercent),
                    angle = read_number(reading, item["a"], 0, kDegree);
    const ui::Track numbers = read_numbers(reading, item["g"]["k"]);
    const auto at = [=, count = item["g"]["p"].whole()](float frame) {
        ui::Gradient gradient{shape, start.at(frame), end.at(frame), stops_of(numbers.at(frame).values, count)};
        gradient.focus = ui::rotation(angle.at(frame)).turn(gradient.end - gradient.start) * highlight.at(frame);
        return ui::Paint{std::move(gradient)};
    };
    return {at, are_still(start, end, highlight, angle, numbers)};
}

Changing<ui::Paint> read_plain_colour(Reading& reading, const Json& item) {
    const ui::Track colour = read_colour(reading, item["c"]);
    return {[=](float frame) { return ui::Paint{colour.at(frame)}; }, colour.is_still()};
}

Changing<ui::Stroke> read_pen(Reading& reading, const Json& item) {
    const ui::Stroke plain{.cap = ui::Cap(std::clamp(code_of(item["lc"], 2), 1, 3) - 1),
                           .join = ui::Join(std::clamp(code_of(item["lj"], 2), 1, 3) - 1)};
    const ui::Track width = read_number(reading, item["w"], 1);
    const ui::Track limit = read_number(reading, item["ml2"], number_of(item["ml"], plain.miter_limit));
    ui::Track<float> offset;
    std::vector<ui::Track<float>> dashes;
    for (const Json& part : item["d"].items())
        (part["n"].text() == "o" ? offset : dashes.emplace_back()) = read_number(reading, part["v"]);
    if (dashes.size() > plain.dashes.capacity()) {
        reading.leave_out("more than three dashes and gaps in a pattern");
        dashes.resize(plain.dashes.capacity());
    }
    const auto at = [=](float frame) {
        ui::Stroke pen = plain;
        pen.width = width.at(frame);
        pen.miter_limit = limit.at(frame);
        pen.dash_offset = offset.at(frame);
        for (const ui::Track<float>& dash : dashes) pen.dashes.push_back(dash.at(frame));
        return pen;
    };
    return {at, are_still(width, limit, offset) && std::ranges::all_of(dashes, &ui::Track<float>::is_still)};
}

}  // namespace

std::optional<Figure> read_figure(Reading& reading, const Json& item) {
    constexpr int kAnticlockwise = 3;
    const std::string_view type = item["ty"].text();
    if (type == "sh") {
        // Its direction is in its points.
        const Outline outline = read_outline(reading, item["ks"]);
        return Figure{[track = outline.track](float frame) { return track.at(frame); }, outline.track.is_still(),
                      outline.most_points};
    }
    if (type != "sr" && type != "el" && type != "rc") return std::nullopt;
    Figure figure = type == "sr" ? read_star(reading, item) : read_box(reading, item, type == "el");
    if (code_of(item["d"]) == kAnticlockwise)
        figure.at = [at = figure.at](float frame) { return at(frame).reversed(); };
    return figure;
}

std::optional<Style> read_style(Reading& reading, const Json& item) {
    const std::string_view type = item["ty"].text();
    const bool is_stroke = type == "st" || type == "gs";
    if (!is_stroke && type != "fl" && type != "gf") return std::nullopt;
    const Changing<ui::Paint> paint = type[0] == 'g' ? read_gradient(reading, item) : read_plain_colour(reading, item);
    ui::Track opacity = read_number(reading, item["o"], 1, kPercent);
    if (is_stroke) {
        const Changing<ui::Stroke> pen = read_pen(reading, item);
        return Style{
            [=](ui::Path path, float frame) { return ui::stroke(std::move(path), paint.at(frame), pen.at(frame)); },
            paint.is_still && pen.is_still, std::move(opacity)};
    }
    const ui::FillRule rule = code_of(item["r"]) == 2 ? ui::FillRule::even_odd : ui::FillRule::non_zero;
    return Style{[=](ui::Path path, float frame) { return ui::fill(std::move(path), paint.at(frame), rule); },
                 paint.is_still, std::move(opacity)};
}

Trim::Trim(Reading& reading, const Json& item)
    : start{read_number(reading, item["s"], 0, kPercent)},
      end{read_number(reading, item["e"], 1, kPercent)},
      offset{read_number(reading, item["o"], 0, 1.0f / 360)},
      is_in_turn{code_of(item["m"]) == 2} {}

void Trim::apply(std::span<ui::Path> paths, float frame) const {
    const float2 ends = saturate(float2(start.at(frame), end.at(frame)));
    const float share = max_lane(ends) - min_lane(ends), from = frac(min_lane(ends) + offset.at(frame));
    if (share >= 1) return;
    if (!is_in_turn || paths.size() == 1) {
        for (ui::Path& path : paths) path = trimmed(path, from, from + share);
        return;
    }
    float total = 0, passed = 0;
    for (const ui::Path& path : paths) total += path.length();
    for (ui::Path& path : paths) {
        const float length = path.length(), before = std::exchange(passed, passed + length);
        ui::Path kept;
        for (const float first : {from, from - 1}) {
            const float2 part = saturate((float2(first, first + share) * total - before) / length);
            if (part.x < part.y) kept.add(trimmed(path, part.x, part.y));
        }
        path = std::move(kept);
    }
}

}  // namespace sprawl::import::lottie
