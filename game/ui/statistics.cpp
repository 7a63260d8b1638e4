#include <sprawl/game/ui/look.h>
#include <sprawl/game/ui/statistics.h>
#include <sprawl/memory/report.h>

namespace sprawl::game {
namespace {

using namespace ui;
using namespace std::chrono_literals;

constexpr float kWidth = 420, kInset = 18;
constexpr float2 kGraphSize{kWidth - 2 * kInset, 96.0f};
constexpr float kGraphTop = 124, kPoolsTop = 256, kPoolLine = 25;
constexpr std::size_t kFrames = 192;
constexpr std::array kCurveNames{"Frame", "CPU", "GPU"};
constexpr std::array kCurveColours{kWhite, kCyan, kPink};
constexpr TextStyle kWords{.size = 16}, kFigures{.size = 16, .align = Align::right};

Text<16> tenths(float number) {
    const auto whole = std::int64_t(round(number * 10));
    return Text<16>{whole / 10, '.', whole % 10};
}

/// Milliseconds by curve, oldest first.
using History = StaticVector<float4, kFrames>;

void draw_times(Movie& movie, Element graph, const History& history) {
    constexpr float kFrameAt60 = 1000.0f / 60;
    float4 longest{};
    for (const float4 times : history) longest = max(longest, times);
    const float top = 2 * kFrameAt60 * exp2(max(ceil(log2(max_lane(longest) / (2 * kFrameAt60))), 0.0f));
    const auto height_of = [&](float milliseconds) { return kGraphSize.y * (1 - milliseconds / top); };
    Tree& tree = movie.tree();
    tree.add(graph, fill(rectangle({{0, height_of(kFrameAt60)}, {kGraphSize.x, height_of(kFrameAt60) + 1}}),
                         faded(kAmber, 0.6f)));
    add_label(movie, graph, {kGraphSize.x - 4, 15}, Text<24>{tenths(top), " ms"}, {.size = 13, .align = Align::right},
              kGrey);
    for (uint curve = 0; curve < kCurveNames.size(); ++curve) {
        Path line;
        StaticVector<float, kFrames> sorted;
        for (const float4 times : history) {
            const float2 point{kGraphSize.x * float(kFrames - history.size() + sorted.size()) / (kFrames - 1),
                               height_of(times[curve])};
            sorted.empty() ? line.move_to(point) : line.line_to(point);
            sorted.push_back(times[curve]);
        }
        tree.add(graph, stroke(std::move(line), kCurveColours[curve], {.width = 1.5f, .join = Join::bevel}));
        std::ranges::sort(sorted);
        const float y = 58 + 23 * float(curve) - kGraphTop;
        add_label(movie, graph, {0, y}, kCurveNames[curve], kWords, kCurveColours[curve]);
        add_label(movie, graph, {250, y}, tenths(sorted[sorted.size() / 2]), kFigures);
        add_label(movie, graph, {kGraphSize.x, y}, tenths(sorted.back()), kFigures);
    }
}

jobs::Script<> follow_frames(Movie& movie, Element panel) {
    constexpr float kRedrawMilliseconds = 50;
    History history;
    Element graph;
    for (float undrawn = kRedrawMilliseconds;;) {
        const Message message = SPRAWL_CO_TRY(co_await movie.next_message());
        if (!message.is(Message::Kind::action, "frame")) continue;
        if (history.size() == kFrames) history.erase(history.begin());
        history.push_back(message.value.vector());
        undrawn += history.back().x;
        if (undrawn < kRedrawMilliseconds) continue;
        undrawn = 0;
        movie.tree().remove(graph);
        graph =
            add_at(movie.tree(), panel, {kInset, kGraphTop}, fill(rectangle({{}, kGraphSize}), faded(kWhite, 0.06f)));
        draw_times(movie, graph, history);
    }
}

/// Gives their height.
float draw_pools(Movie& movie, Element list) {
    constexpr Box kBar{{190, -11}, {280, -1}};
    float y = 0;
    for (const memory::PoolReport& pool : memory::pool_reports()) {
        if (pool.budget == memory::kNoBudget || pool.depth > 1 || pool.peak == 0) continue;
        const Element line =
            add_at(movie.tree(), list, {0, y += kPoolLine}, fill(rectangle(kBar), faded(kWhite, 0.12f)));
        const auto add_bar = [&](std::size_t bytes, float4 colour) {
            const float end =
                lerp(kBar.low.x, kBar.high.x, saturate(float(bytes) / float(max(pool.budget, std::size_t{1}))));
            movie.tree().add(line, fill(rectangle({kBar.low, {end, kBar.high.y}}), colour));
        };
        const float4 colour = pool.overruns > 0 ? kPink : kCyan;
        add_bar(pool.peak, faded(colour, 0.3f));
        add_bar(pool.inclusive.bytes, colour);
        add_label(movie, line, {10 * float(pool.depth), 0}, pool.name, {.size = 15}, pool.depth == 0 ? kWhite : kGrey);
        add_label(movie, line, {kGraphSize.x, 0}, Text<40>{pool.inclusive.bytes / 1_MB, " / ", pool.budget / 1_MB},
                  {.size = 15, .align = Align::right});
    }
    return y;
}

jobs::Script<> follow_pools(Movie& movie, Element panel) {
    for (Element list;; co_await jobs::delay(500ms)) {
        while (!movie.value("is_shown").flag()) co_await jobs::next_frame();
        movie.tree().remove(list);
        list = add_at(movie.tree(), panel, {kInset, kPoolsTop});
        movie.tree().set_content(
            panel, fill(plate({{}, {kWidth, kPoolsTop + draw_pools(movie, list) + kInset}}, 14), faded(kPanel, 1.15f)));
    }
}

}  // namespace

Statistics::Statistics(const Fonts& fonts) : movie_{make_overlay(fonts)} {
    Movie& movie = *movie_;
    movie.tree().set_visible(kRoot, false);
    movie.bind("is_shown", [](Tree& tree, const Value& is_shown) { tree.set_visible(kRoot, is_shown.flag()); });
    const Element panel = add_anchor(movie, kRoot, {1, 0}, {-kWidth - 24, 24});
    const auto add_heading = [&](float2 place, std::string_view words, Align align) {
        add_label(movie, panel, place, words, {.size = 13, .align = align, .tracking = 0.15f, .is_bold = true}, kAmber);
    };
    add_heading({kInset, 32}, "MILLISECONDS", Align::left);
    add_heading({kInset + 250, 32}, "MEDIAN", Align::right);
    add_heading({kWidth - kInset, 32}, "WORST", Align::right);
    add_heading({kInset, kPoolsTop}, "POOLS", Align::left);
    add_heading({kWidth - kInset, kPoolsTop}, "MB / BUDGET", Align::right);
    movie.start(follow_frames(movie, panel));
    movie.start(follow_pools(movie, panel));
}

void Statistics::add_frame(const app::Engine& engine, float milliseconds, bool is_shown) {
    times_.x = milliseconds;
    if (!engine.reports().empty()) times_.y = engine.reports().back().cpu_milliseconds;
    if (!engine.gpu_times().empty()) times_.z = engine.gpu_times().back().milliseconds;
    movie_->port().set("is_shown", is_shown);
    if (is_shown) std::ignore = movie_->port().invoke("frame", times_);
}

}  // namespace sprawl::game
