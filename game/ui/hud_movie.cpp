#include <sprawl/game/ui/hud_movie.h>
#include <sprawl/game/ui/look.h>

namespace sprawl::game {
namespace {

using namespace ui;

constexpr float kMargin = 44;
constexpr float kMapRadius = 150;
constexpr float kDialRadius = 118;
constexpr float kTopSpeed = 240;

/// Text on a plate of its own width, which is hidden while there is none. Gives what holds both.
Element add_caption(Movie& movie, Element parent, std::string_view name, const TextStyle& style, float4 colour) {
    const Element backing = movie.tree().add(parent);
    const Element text = movie.add_text(backing, name, style, colour);
    movie.tree().set_visible(backing, false);
    movie.bind(name, [=, room = style.size * float2(0.7f, 0.3f)](Tree& tree, const Value& words) {
        const Box lines = tree[text].content->bounds;
        tree.set_visible(backing, !words.text().empty());
        if (!lines.is_empty())
            tree.set_content(backing, fill(plate({lines.low - room, lines.high + room}, 1.5f * room.y), kPanel));
    });
    return backing;
}

void add_dial(Movie& movie) {
    constexpr float kSweep = 0.7f;  // Of a turn.
    Tree& tree = movie.tree();
    const Element dial = add_anchor(movie, kRoot, {1, 1}, -float2(kMargin + kDialRadius + 12) - float2(0, 6));
    tree.set_visible(dial, false);
    tree.add(dial, fill(ellipse({}, float2(kDialRadius + 34)),
                        glow({}, kDialRadius + 34, {{0.72f, kPanel}, {1, faded(kPanel, 0)}})));
    Path rim, ticks;
    rim.add(trimmed(ellipse({}, float2(kDialRadius)), 0, kSweep), rotation(-kPi * kSweep));
    for (int tick = 0; tick <= 12; ++tick) {
        const Affine turn = rotation(2 * kPi * kSweep * (float(tick) / 12 - 0.5f));
        ticks.move_to(turn.apply({0, 13 - kDialRadius}))
            .line_to(turn.apply({0, (tick % 2 == 0 ? 25 : 19) - kDialRadius}));
    }
    tree.add(dial, stroke(rim, faded(kWhite, 0.16f), {.width = 9, .cap = Cap::round}));
    tree.add(dial, stroke(ticks, faded(kWhite, 0.55f), {.width = 2}));
    const Element needle = tree.add(dial);
    add_reading(movie, dial, {0, 22}, "speed", {.size = 68, .align = Align::centre, .is_bold = true});
    add_label(movie, dial, {0, 58}, "km/h", {.size = 20, .align = Align::centre, .tracking = 0.12f}, kCyan);
    movie.bind("speed", [=](Tree& shown, const Value& speed) {
        shown.set_visible(dial, speed.is_number());
        const float share = clamp(float(speed.number()) / kTopSpeed, 1e-3f, 1.0f);
        shown.set_content(needle, stroke(trimmed(rim, 0, share),
                                         ramp({-kDialRadius, 0}, {kDialRadius, 0}, {{0, kCyan}, {0.8f, kPink}}),
                                         {.width = 9, .cap = Cap::round}));
    });
}

struct MapParts {
    Element ground, north, target, player;
};

void turn_map(Movie& movie, const MapParts& parts) {
    Tree& tree = movie.tree();
    const float4 place = movie.value("place").vector(), target = movie.value("target").vector();
    // The map has X to the right and Z down, so a heading of pi is up.
    const Affine turn = rotation(place.z - kPi);
    const Affine to_map = turn * scaling(float2(kMapRadius / kMapReachMetres)) * translation(-float2(place.xy));
    const Picture map = movie.value("map").picture();
    tree.set_paint(parts.ground, Picture{map.bitmap, to_map * map.placement});
    tree.set_transform(parts.north, translation(turn.apply({0, -kMapRadius})));
    tree.set_transform(parts.player, rotation(place.z - place.w));
    const float2 mark = to_map.apply(target.xy);
    tree.set_transform(parts.target, translation(mark * (kMapRadius / max(length(mark), kMapRadius))));
    tree.set_visible(parts.target, target.w > 0);
}

void add_map(Movie& movie) {
    Tree& tree = movie.tree();
    const Element map = add_anchor(movie, kRoot, {0, 1}, {kMargin + kMapRadius, -kMargin - kMapRadius - 52});
    const Path disc = ellipse({}, float2(kMapRadius));
    tree.add(map, fill(disc, faded(kPanel, 1.15f)));
    MapParts parts{.ground = tree.add(map, fill(disc, float4{}))};
    tree.add(map, fill(disc, glow({}, kMapRadius, {{0.7f, faded(kPanel, 0)}, {1, kPanel}})));
    tree.add(map, stroke(disc, ramp({0, -kMapRadius}, {0, kMapRadius}, {{0, kCyan}, {1, kPink}}), {.width = 3}));
    parts.north = tree.add(map, fill(ellipse({}, float2(14)), rgb(0x0b1222)));
    add_label(movie, parts.north, {0, 6}, "N", {.size = 17, .align = Align::centre, .is_bold = true}, kCyan);
    const auto add_marker = [&](const Path& shape, float4 colour) {
        const Element marker = tree.add(map, stroke(shape, rgb(0x070a14), {.width = 5, .join = Join::round}));
        tree.add(marker, fill(shape, colour));
        return marker;
    };
    parts.player = add_marker(polygon({{0, -13}, {10, 11}, {0, 5}, {-10, 11}}), kWhite);
    parts.target = add_marker(polygon({{0, -12}, {10, 0}, {0, 12}, {-10, 0}}), kAmber);
    for (const char* name : {"map", "place", "target"})
        movie.bind(name, [&movie, parts](Tree&, const Value&) { turn_map(movie, parts); });
    add_caption(movie, add_at(tree, map, {16 - kMapRadius, kMapRadius + 50}), "street", {.size = 23}, kWhite);
}

void add_objective(Movie& movie) {
    constexpr float kWidth = 430;
    Tree& tree = movie.tree();
    const Element panel = tree.add(add_anchor(movie, kRoot, {0, 0}, float2(kMargin)));
    const Element bar = tree.add(panel);
    tree.set_visible(panel, false);
    add_label(movie, panel, {24, 32}, "OBJECTIVE", {.size = 15, .tracking = 0.25f, .is_bold = true}, kAmber);
    add_reading(movie, panel, {kWidth - 20, 32}, "distance", {.size = 19, .align = Align::right}, kAmber);
    const Element text = add_reading(movie, panel, {24, 66}, "objective", {.size = 23, .width = kWidth - 44});

    Timeline& timeline = movie.timeline();
    const Clip slide = timeline.add_clip(60);
    timeline.animate(slide, panel, Track<Pose>{{0, {{-kWidth - kMargin, 0}}, kEaseOut}, {30, {}}});
    movie.bind("objective", [=, &timeline](Tree& shown, const Value& words) {
        shown.set_visible(panel, !words.text().empty());
        if (words.text().empty()) return;
        const float height = 66 + shown[text].content->bounds.high.y + 14;
        shown.set_content(panel, fill(plate({{0, 0}, {kWidth, height}}, 14), kPanel));
        shown.set_content(bar, fill(polygon({{0, 14}, {5, 9}, {5, height}, {0, height}}), kAmber));
        timeline.play(slide, {0, 30});
    });
}

jobs::Script<> show_notices(Movie& movie, Clip fade) {
    while (true) {
        const Message message = SPRAWL_CO_TRY(co_await movie.next_message());
        if (!message.is(Message::Kind::action, "notice")) continue;
        movie.port().set("notice", message.value);
        movie.timeline().play(fade, {0, 3});
    }
}

}  // namespace

Shared<Movie> make_hud_movie(const Fonts& fonts) {
    Shared<Movie> movie = make_overlay(fonts);
    movie->bind("is_shown", [](Tree& tree, const Value& is_shown) { tree.set_visible(kRoot, is_shown.flag()); });
    add_dial(*movie);
    add_map(*movie);
    add_objective(*movie);
    add_caption(*movie, add_anchor(*movie, kRoot, {0.5f, 1}, {0, -kMargin - 8}), "hint",
                {.size = 21, .align = Align::centre}, kWhite);
    add_caption(*movie, add_anchor(*movie, kRoot, {1, 1}, {-14, -12}), "attribution",
                {.size = 14, .align = Align::right}, kGrey);

    const Element notice = add_anchor(*movie, kRoot, {0.5f, 0.24f});
    add_caption(*movie, notice, "notice", {.size = 26, .align = Align::centre}, kCyan);
    const Clip fade = movie->timeline().add_clip(1);
    movie->timeline().animate_opacity(fade, notice, {{0, 0.0f}, {0.15f, 1.0f}, {2.4f, 1.0f}, {3, 0.0f}});
    movie->start(show_notices(*movie, fade));
    return movie;
}

}  // namespace sprawl::game
