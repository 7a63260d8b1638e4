#include "view_options.h"

#include "budgets_file.h"

#include <sprawl/app/views.h>
#include <sprawl/cook/file.h>
#include <sprawl/game/hologram.h>
#include <sprawl/game/quest_doors.h>

namespace sprawl::cli {
namespace {

using render::Settings;

constexpr std::array kOffOn{"off", "on"};
constexpr std::array kReflectionNames{"off", "screen", "traced"};
constexpr double kLargestTypeScale = 64;

enum class KeyKind {
    render_scale,
    effect,
    reflections,
    ray_tracing,
    debug_view,
    mirror,
    life,
    hud,
    pedestrians,
    vehicles
};

struct Key {
    const char* name;
    KeyKind kind;
    bool Settings::* setting = nullptr;
};

constexpr std::array kKeys = std::to_array<Key>({
    {"render_scale", KeyKind::render_scale},
    {"shadows", KeyKind::effect, &Settings::shadows},
    {"ao", KeyKind::effect, &Settings::ambient_occlusion},
    {"fog", KeyKind::effect, &Settings::fog},
    {"taa", KeyKind::effect, &Settings::taa},
    {"bloom", KeyKind::effect, &Settings::bloom},
    {"occlusion", KeyKind::effect, &Settings::occlusion_culling},
    {"aliasing", KeyKind::effect, &Settings::aliasing},
    {"reflections", KeyKind::reflections},
    {"ray_tracing", KeyKind::ray_tracing},
    {"gi", KeyKind::effect, &Settings::global_illumination},
    {"dof", KeyKind::effect, &Settings::depth_of_field},
    {"async_compute", KeyKind::effect, &Settings::async_compute},
    {"weaving", KeyKind::effect, &Settings::weaving},
    {"mirror", KeyKind::mirror},
    {"debug", KeyKind::debug_view},
    {"life", KeyKind::life},
    {"hud", KeyKind::hud},
    {"pedestrians", KeyKind::pedestrians},
    {"vehicles", KeyKind::vehicles},
});

template <class Names>
std::string listed(const Names& names) {
    std::string list;
    for (const auto& name : names) list += (list.empty() ? "" : ", ") + std::string{name};
    return list;
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

Result<std::pair<std::string_view, std::string_view>> split_assignment(std::string_view text) {
    const std::size_t equals = text.rfind('=');
    if (equals == std::string_view::npos) return fail(ErrorCode::bad_input, "expected KEY=VALUE, not '", text, "'");
    return std::pair{text.substr(0, equals), text.substr(equals + 1)};
}

bool is_whole(double number, double lowest, double highest) {
    return number == std::floor(number) && number >= lowest && number <= highest;
}

}  // namespace

Result<uint2> parse_size(std::string_view text) {
    const auto sides = parse_numbers(text, 2, text.contains('X') ? 'X' : 'x');
    if (sides && std::ranges::all_of(*sides, [](double side) { return is_whole(side, 1, render::kMaxPictureSide); })) {
        return uint2(uint((*sides)[0]), uint((*sides)[1]));
    }
    return fail(ErrorCode::bad_input, "expected a size such as 1280x720, with sides from 1 to ",
                render::kMaxPictureSide, ", not '", text, "'");
}

Result<float> parse_time(std::string_view text) {
    if (const auto parts = parse_numbers(text, 2, ':')) {
        const double hours = (*parts)[0], minutes = (*parts)[1];
        if (is_whole(hours, 0, 24) && is_whole(minutes, 0, hours < 24 ? 59 : 0)) return float(hours + minutes / 60);
    }
    return fail(ErrorCode::bad_input, "expected a time from 00:00 to 24:00, not '", text, "'");
}

Result<std::size_t> parse_choice(std::string_view text, std::span<const char* const> names) {
    const auto found = std::ranges::find(names, trimmed(text));
    if (found != names.end()) return std::size_t(found - names.begin());
    return fail(ErrorCode::bad_input, "expected one of ", listed(names), ", not '", text, "'");
}

void ViewOptions::declare(Options& options, const char* world_help) {
    options.world(world_, world_help);
    options.parsed({"--size", "WxH", "The picture's size in pixels"}, size_, parse_size);
    options.parsed({"--time", "HH:MM", "The time of day"}, hour_, parse_time);
    options.parsed({"--weather", "NAME", listed(kWeatherNames)}, weather_,
                   [](std::string_view text) { return parse_choice(text, kWeatherNames); });
    options.parsed({"--quality", "NAME", listed(kQualityNames)}, quality_,
                   [](std::string_view text) { return parse_choice(text, kQualityNames); });
    options.number({"--aperture", "N", "The lens's f-number: 1.4 blurs what is out of focus (default: 16)"}, f_number_,
                   0.01, 64);
    options.number({"--focus", "METRES", "(default: on what is in the middle)"}, focus_metres_, 0.01, 1e5);
    options.text({"--budgets", "FILE", "TOML that gives memory pools their budgets in MB: streaming = 80"}, budgets_);
    options.flag("--validate", "Run under the Vulkan validation layer; any message is a failure", validate_);
    options.custom({"--set", "KEY=VALUE",
                    "render_scale=NUMBER, pedestrians=N, vehicles=N, reflections=off|screen|traced, debug=VIEW, or "
                    "on|off for ray_tracing, shadows, ao, gi, fog, taa, dof, bloom, mirror, hud, life, occlusion, "
                    "aliasing, weaving "
                    "or async_compute",
                    Occurs::any_number},
                   [this](std::string_view text) { return set(text); });
    options.custom({"--quest", "NAME", "Start with this quest active", Occurs::any_number},
                   [this](std::string_view name) {
                       quests_.emplace_back(name);
                       return Result<>{};
                   });
    options.custom(
        {"--distance", "TYPE=SCALE", "Multiply the streaming distances of mesh, foliage, light or another type of node",
         Occurs::any_number},
        [this](std::string_view text) { return set_distance(text); });
    ui_.declare(options);
}

Result<> ViewOptions::set_distance(std::string_view assignment) {
    const auto [type, scale] = SPRAWL_TRY(split_assignment(assignment));
    type_scales_[std::string{trimmed(type)}] = float(SPRAWL_TRY(parse_number(scale, 0, kLargestTypeScale)));
    return {};
}

float ViewOptions::largest_type_scale() const {
    return std::ranges::fold_left(type_scales_ | std::views::values, 1.0f, std::ranges::max);
}

Result<> ViewOptions::set_up(world::Streamer& streamer) const {
    for (const std::string& quest : quests_) SPRAWL_TRY(streamer.set_quest(quest, true));
    for (const auto& [type, scale] : type_scales_) SPRAWL_TRY(streamer.scale_distances(type, scale));
    return {};
}

Result<> ViewOptions::set(std::string_view assignment) {
    const auto [name, value] = SPRAWL_TRY(split_assignment(assignment));
    std::array<const char*, kKeys.size()> names{};
    std::ranges::transform(kKeys, names.begin(), &Key::name);
    const Key& key = kKeys[SPRAWL_TRY(parse_choice(name, names))];

    if (key.kind == KeyKind::render_scale) {
        render_scale_ = SPRAWL_TRY(cook::in(parse_number(value, 0.1, render::kMaxRenderScale), key.name));
        return {};
    }
    if (key.kind == KeyKind::debug_view) {
        debug_view_ = render::DebugView(SPRAWL_TRY(cook::in(parse_choice(value, render::kDebugViewNames), key.name)));
        return {};
    }
    if (key.kind == KeyKind::pedestrians || key.kind == KeyKind::vehicles) {
        const bool is_people = key.kind == KeyKind::pedestrians;
        const auto count = parse_whole_number(value, 0, is_people ? ai::kMostPedestrians : ai::kMostVehicles);
        (is_people ? population_.pedestrians : population_.vehicles) =
            std::uint32_t(SPRAWL_TRY(cook::in(count, key.name)));
        return {};
    }
    const auto choices = key.kind == KeyKind::reflections ? std::span<const char* const>{kReflectionNames} : kOffOn;
    const Result<std::size_t> amount = parse_choice(value, choices);
    const bool is_on = SPRAWL_TRY(cook::in(amount, key.name)) > 0;
    if (key.kind == KeyKind::effect) {
        switches_.emplace_back(key.setting, is_on);
    } else if (key.kind == KeyKind::mirror) {
        has_mirror_ = is_on;
    } else if (key.kind == KeyKind::reflections) {
        reflections_ = render::Reflections(*amount);
    } else if (key.kind == KeyKind::ray_tracing) {
        ray_tracing_ = is_on;
    } else if (key.kind == KeyKind::hud) {
        has_hud_ = is_on;
    } else {
        has_life_ = is_on;
    }
    return {};
}

ai::LifeSettings ViewOptions::population() const {
    constexpr std::uint32_t kVehiclesForABody = 25, kMostBodies = 200;
    if (!has_life_) return {.pedestrians = 0, .vehicles = 0};
    ai::LifeSettings population = population_;
    population.physical_vehicles =
        std::clamp(population.vehicles / kVehiclesForABody, population.physical_vehicles, kMostBodies);
    return population;
}

Settings ViewOptions::settings(Settings defaults) const {
    defaults.size = size_.value_or(defaults.size);
    defaults.render_scale = render_scale_.value_or(defaults.render_scale);
    if (quality_) defaults.quality = render::Quality(*quality_);
    if (ray_tracing_) defaults = defaults.with_rays();
    defaults.reflections = reflections_.value_or(defaults.reflections);
    defaults.debug_view = debug_view_;
    defaults.placeholders = game::hologram_adverts();
    for (const auto& [setting, is_on] : switches_) defaults.*setting = is_on;
    return ray_tracing_ == false ? defaults.without_rays() : defaults;
}

Settings ViewOptions::settings_on(const gpu::Device& device, const Settings& on_gpu,
                                  const Settings& in_software) const {
    if (device.is_software()) return settings(in_software);
    const bool is_high = settings(on_gpu).quality == render::Quality::high;
    return settings(device.can_trace_rays() && is_high ? on_gpu.with_rays() : on_gpu);
}

gpu::DeviceOptions ViewOptions::device_options(bool may_trace) const {
    return {.validate = validate_,
            .ray_tracing = settings(may_trace ? Settings{}.with_rays() : Settings{}).needs_rays()};
}

scene::Environment ViewOptions::environment(scene::Environment defaults) const {
    defaults.hour = hour_.value_or(defaults.hour);
    if (weather_) defaults.weather = scene::Weather(*weather_);
    return defaults;
}

app::Frame ViewOptions::with_view(app::Frame frame, std::optional<bool> shows_mirror) const {
    frame.camera.lens = lens();
    // In a small world the camera shrinks as its near plane does, or all of it would be as blurred as a close-up.
    if (!f_number_) frame.camera.lens.sensor_height *= frame.camera.near_plane / scene::Camera{}.near_plane;
    if (shows_mirror.value_or(has_mirror(false))) frame.insets.push_back(app::rear_view_mirror(frame.camera));
    return frame;
}

Result<> ViewOptions::start_systems(app::Engine& engine) {
    SPRAWL_TRY(cook::in(set_up(engine.streamer()), world_));
    SPRAWL_TRY(engine.start_systems(population()));
    // Another game's world is shown whole, though without that game's logic.
    entity::Entities& entities = engine.world_systems()->entities();
    entities.add_component<game::Door>();
    entities.leave_out_unknown_components();
    return ui_.start(engine);
}

Result<> ViewOptions::with_engine(const std::function<Result<>(app::Engine&)>& use) {
    return with_checks([&]() -> Result<> {
        const Unique<app::Engine> engine = SPRAWL_TRY(app::Engine::open(world_));
        SPRAWL_TRY(start_systems(*engine));
        return use(*engine);
    });
}

Result<> ViewOptions::with_checks(const std::function<Result<>()>& use) const {
    if (budgets_) SPRAWL_TRY(apply_budgets_file(*budgets_));
    SPRAWL_TRY(use());
    if (const std::uint32_t messages = gpu::validation_message_count(); messages > 0) {
        return fail(ErrorCode::device, "Vulkan validation gave ", messages, messages == 1 ? " message" : " messages");
    }
    return {};
}

}  // namespace sprawl::cli
