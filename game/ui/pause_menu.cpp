#include <sprawl/game/ui/look.h>
#include <sprawl/game/ui/menu_movie.h>
#include <sprawl/game/ui/pause_menu.h>

namespace sprawl::game {
namespace {

constexpr auto kRows = std::to_array<MenuRow>({
    {"resume", "Resume"},
    {"time", "Time of day", true},
    {"weather", "Weather", true},
    {"quality", "Quality", true},
    {"scale", "Resolution", true},
    {"rays", "Ray tracing", true},
    {"mirror", "Mirror", true},
    {"hud", "HUD", true},
    {"statistics", "Statistics", true},
    {"tour", "Tour on or off"},
    {"save", "Save"},
    {"load", "Load"},
    {"quit", "Quit"},
});
constexpr std::array kWeathers{"Clear", "Rain", "Fog"};
constexpr std::array kQualities{"Low", "Medium", "High"};
constexpr std::array kRenderScales{0.5f, 0.67f, 0.75f, 0.85f, 1.0f};

Shared<ui::Movie> make_movie(const ui::Fonts& fonts, bool has_rays) {
    StaticVector<MenuRow, kRows.size()> rows;
    std::ranges::copy_if(kRows, std::back_inserter(rows),
                         [&](const MenuRow& row) { return has_rays || row.name != "rays"; });
    return make_menu_movie(fonts, {rows.data(), rows.size()});
}

std::size_t round_from(std::size_t index, int step, std::size_t count) { return (index + count + step) % count; }

}  // namespace

PauseMenu::PauseMenu(app::Engine& engine, const ui::Fonts& fonts, const Preferences& preferences)
    : engine_{engine},
      preferences_{preferences},
      with_rays_{preferences.picture},
      movie_{make_movie(fonts, preferences.picture.needs_rays() && engine.device()->can_trace_rays())} {}

Result<> PauseMenu::choose(std::string_view row, int step, app::Input& for_game) {
    is_open_ &= row != "resume" && row != "tour" && row != "save" && row != "load";
    for_game.hours_later += row == "time" ? step : 0;
    for_game.weathers_later += row == "weather" ? step : 0;
    for_game.toggle_tour ^= row == "tour";
    for_game.save |= row == "save";
    for_game.load |= row == "load";
    for_game.quit |= row == "quit";
    preferences_.has_mirror ^= row == "mirror";
    preferences_.has_hud ^= row == "hud";
    preferences_.has_statistics ^= row == "statistics";

    render::Settings& picture = preferences_.picture;
    if (row == "quality") {
        picture.quality = render::Quality(round_from(std::to_underlying(picture.quality), step, kQualities.size()));
    } else if (row == "scale") {
        const auto nearest =
            std::ranges::min_element(kRenderScales, {}, [&](float scale) { return abs(scale - picture.render_scale); });
        picture.render_scale = kRenderScales[round_from(nearest - kRenderScales.begin(), step, kRenderScales.size())];
    } else if (row == "rays") {
        const render::Settings next = picture.needs_rays() ? with_rays_.without_rays() : with_rays_;
        picture.ray_tracing = next.ray_tracing;
        picture.reflections = next.reflections;
        picture.debug_view = next.debug_view;
    } else {
        return {};
    }
    return engine_.change_settings(picture);
}

void PauseMenu::show_choices(const scene::Environment& environment) {
    ui::Port& port = movie_->port();
    const auto set_switch = [&](std::string_view name, bool is_on) { port.set(name, is_on ? "On" : "Off"); };
    const int minutes = int(round(environment.hour * 60)) % (24 * 60);
    port.set("time", Text<8>{minutes / 600, minutes / 60 % 10, ':', minutes % 60 / 10, minutes % 10});
    port.set("weather", kWeathers[std::to_underlying(environment.weather)]);
    port.set("quality", kQualities[std::to_underlying(preferences_.picture.quality)]);
    port.set("scale", Text<8>{int(round(preferences_.picture.render_scale * 100)), '%'});
    set_switch("rays", preferences_.picture.needs_rays());
    set_switch("mirror", preferences_.has_mirror);
    set_switch("hud", preferences_.has_hud);
    set_switch("statistics", preferences_.has_statistics);
}

Result<app::Input> PauseMenu::serve(const app::Input& input, const scene::Environment& environment, uint2 window_size) {
    const bool was_open = is_open_;
    is_open_ ^= input.toggle_menu;
    preferences_.has_mirror ^= input.toggle_mirror;
    preferences_.has_statistics ^= input.toggle_statistics;
    app::Input for_game = was_open || is_open_ ? app::Input{.screenshot = input.screenshot, .quit = input.quit} : input;

    ui::Port& port = movie_->port();
    while (const std::optional<ui::Message> event = port.next_event())
        SPRAWL_TRY(choose(event->name, int(event->value.number()), for_game));
    if (is_open_) show_choices(environment);
    port.set("is_open", is_open_);
    if (!is_open_) return for_game;
    for (ui::Input one : input.for_menu) {
        if (auto* pointer = std::get_if<ui::Pointer>(&one)) pointer->place *= screen_size_for(float2(window_size));
        std::ignore = port.input(one);  // A menu that is so far behind is better without more.
    }
    return for_game;
}

}  // namespace sprawl::game
