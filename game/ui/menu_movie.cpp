#include <sprawl/game/ui/look.h>
#include <sprawl/game/ui/menu_movie.h>

namespace sprawl::game {
namespace {

using namespace ui;

constexpr float2 kRowSize{600.0f, 54.0f};
constexpr float kChoiceWidth = 230;

constexpr std::array<std::array<const char*, 3>, 12> kControls{{
    {"Walk, steer", "W A S D", "Left stick"},
    {"Throttle, brake", "W, S", "Triggers"},
    {"Look", "Mouse", "Right stick"},
    {"Get in or out", "F", "North"},
    {"Jump, handbrake", "Space", "South"},
    {"Run", "Shift", "East"},
    {"Back on the road", "Backspace", "Back"},
    {"Tour", "T", "Left stick in"},
    {"Fly", "C, with Q and E", "Right stick in"},
    {"Save, load", "F5, F9", "Up, down"},
    {"Screenshot", "F12", ""},
    {"This menu", "Esc", "Start"},
}};

struct Row {
    Name name;
    Element button;
    Element earlier;  ///< The left arrow of a choice.
};

struct Rows {
    Vector<Row> all{memory::pools::ui};
    Element highlight;
};

Row add_row(Movie& movie, Element list, const MenuRow& row, float top) {
    Tree& tree = movie.tree();
    const Element button = add_at(tree, list, {0, top}, fill(rectangle({{}, kRowSize}), float4{}));
    movie.buttons().add(button, row.name);
    add_label(movie, button, {28, 36}, row.label, {.size = 25});
    if (!row.is_choice) return {Name{row.name}, button, {}};
    const float middle = kRowSize.x - 30 - kChoiceWidth / 2;
    add_reading(movie, button, {middle, 35}, row.name, {.size = 23, .align = Align::centre}, kCyan);
    const auto add_arrow = [&](float way) {
        return add_at(tree, button, {middle + way * (kChoiceWidth / 2 - 8), kRowSize.y / 2},
                      fill(polygon({{way * 6, 0}, {way * -5, 8}, {way * -5, -8}}), kGrey));
    };
    add_arrow(1);
    return {Name{row.name}, button, add_arrow(-1)};
}

void add_controls(Movie& movie, Element parent) {
    constexpr std::array kColumns{28.0f, 250.0f, 450.0f};
    constexpr std::array kHeadings{"CONTROLS", "KEYBOARD", "GAMEPAD"};
    constexpr float kLine = 40;
    const Element table = add_at(movie.tree(), parent, {kRowSize.x + 70, 0},
                                 fill(plate({{}, {620, kLine * (kControls.size() + 2)}}, 18), rgb(0x0d1426, 0.8f)));
    for (std::size_t column = 0; column < kColumns.size(); ++column) {
        add_label(movie, table, {kColumns[column], 44}, kHeadings[column],
                  {.size = 15, .tracking = 0.25f, .is_bold = true}, kPink);
        for (std::size_t line = 0; line < kControls.size(); ++line) {
            add_label(movie, table, {kColumns[column], 88 + kLine * float(line)}, kControls[line][column], {.size = 20},
                      column == 0 ? kGrey : kWhite);
        }
    }
}

/// Which way a message changes the focused row, if it does.
int step_of(const Message& message, const Row& row, const Tree& tree) {
    constexpr float kArrowReach = 40;
    if (message.kind == Message::Kind::pressed) {
        const float4 click = message.value.vector();
        return row.earlier && click.w > 0 && abs(click.x - tree.bounds_of(row.earlier).centre().x) < kArrowReach ? -1
                                                                                                                 : 1;
    }
    return row.earlier ? int(message.is(Key::right)) - int(message.is(Key::left)) : 0;
}

jobs::Script<> serve(Movie& movie, Rows rows) {
    while (true) {
        const Message message = SPRAWL_CO_TRY(co_await movie.next_message());
        // The focus goes round, from one end of the list to the other.
        if (message.is(Key::up)) movie.buttons().focus(rows.all.back().button);
        if (message.is(Key::down)) movie.buttons().focus(rows.all.front().button);
        if (message.is(Key::back)) std::ignore = movie.send(rows.all.front().name, 1);
        movie.tree().set_transform(rows.highlight, movie.tree()[movie.buttons().focused()].transform);
        const auto row =
            std::ranges::find(rows.all, message.name.view(), [](const Row& one) { return one.name.view(); });
        if (row == rows.all.end()) continue;
        if (const int step = step_of(message, *row, movie.tree()); step != 0) std::ignore = movie.send(row->name, step);
    }
}

}  // namespace

Shared<Movie> make_menu_movie(const Fonts& fonts, std::span<const MenuRow> rows) {
    Shared<Movie> movie = make_overlay(fonts);
    Tree& tree = movie->tree();
    tree.set_visible(kRoot, false);
    const Element shade = tree.add(kRoot);
    movie->bind(app::kPictureSize, [shade](Tree& shown, const Value& pixels) {
        const float2 screen = screen_size_for(pixels.vector().xy);
        shown.set_content(shade,
                          fill(rectangle({float2(-8.0f), screen + 8}),
                               ramp({}, {screen.x, 0}, {{0.3f, rgb(0x04060d, 0.84f)}, {1, rgb(0x04060d, 0.35f)}})));
    });
    const Element page =
        tree.add(add_anchor(*movie, kRoot, float2(0.5f), {-645, 70 - kRowSize.y * float(rows.size()) / 2}));
    add_label(*movie, page, {24, -74}, "SPRAWL", {.size = 84, .tracking = 0.16f, .is_bold = true},
              ramp({}, {440, 0}, {{0, kCyan}, {1, kPink}}));
    add_label(*movie, page, {28, -34}, "PAUSED", {.size = 17, .tracking = 0.5f}, kGrey);
    add_controls(*movie, page);

    Rows made{.highlight = tree.add(
                  page, fill(plate({{}, kRowSize}, 12),
                             ramp({}, {kRowSize.x, 0}, {{0, faded(kPink, 0.55f)}, {1, faded(kPink, 0.08f)}})))};
    for (const MenuRow& row : rows) made.all.push_back(add_row(*movie, page, row, kRowSize.y * float(made.all.size())));

    const Clip entry = movie->timeline().add_clip(60);
    movie->timeline().animate(entry, page, Track<Pose>{{0, {{-60, 0}}, kEaseOut}, {16, {}}});
    movie->bind("is_open", [&self = *movie, entry, first = made.all.front().button](Tree& shown, const Value& is_open) {
        shown.set_visible(kRoot, is_open.flag());
        self.buttons().focus(first);
        self.timeline().play(entry, {0, 16});
    });
    movie->start(serve(*movie, std::move(made)));
    return movie;
}

}  // namespace sprawl::game
