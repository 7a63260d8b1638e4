#include <sprawl/remote/detail/session/state.h>

#include <format>

namespace sprawl::remote::detail {
namespace {

Json describe_world(const SessionState& state) {
    const format::Manifest& manifest = state.archive->manifest;
    const gpu::Device* device = state.engine().device();
    return {{"bounds", json_of(manifest.summary.bounds)},
            {"densest_spot", json_of(manifest.summary.densest_spot)},
            {"nodes", manifest.summary.nodes},
            {"sectors", manifest.sectors.size()},
            {"quests", std::vector<std::string>{manifest.quests.begin(), manifest.quests.end()}},
            {"attribution", manifest.attribution},
            {"device", device != nullptr ? Json(device->name()) : Json{}},
            {"kinds", format::kSurfaceKindNames}};
}

Json describe_sectors(std::span<const format::SectorInfo> sectors, std::size_t first, std::size_t count) {
    constexpr std::array kRealms{"exterior", "interior", "quest"};
    Json list = Json::array();
    for (std::size_t index = first; index < std::min(first + count, sectors.size()); ++index) {
        const format::SectorInfo& sector = sectors[index];
        list.push_back({{"index", index},
                        {"bounds", json_of(sector.bounds)},
                        {"level", sector.level},
                        {"realm", kRealms[std::to_underlying(sector.realm)]},
                        {"proxy_tier", sector.proxy_tier},
                        {"nodes", sector.id_count()}});
    }
    return list;
}

Json set_environment(Stage& stage, const Json& given) {
    scene::Environment sky = stage.game != nullptr ? stage.game->environment() : stage.environment;
    sky.hour = given.value("hour", sky.hour);
    if (given.contains("weather")) sky.weather = choice_in<scene::Weather>(given["weather"], scene::kWeatherNames);
    stage.environment = sky;
    if (stage.game != nullptr) stage.game->set_sky(sky.hour, sky.weather);
    return {{"hour", sky.hour}, {"weather", scene::kWeatherNames[std::to_underlying(sky.weather)]}};
}

}  // namespace

void add_world_methods(Methods& methods, SessionState& state) {
    methods.add({"world.info",
                 "Says what the world holds",
                 {},
                 "bounds, densest_spot, nodes, sectors, quests, attribution, device, and the kinds of that layer"},
                [&](const Json&) { return describe_world(state); });
    methods.add_deferred({"world.sectors",
                          "Lists sectors, in order",
                          {{"first", "An index", Schema::integer(0, UINT32_MAX), 0},
                           {"count", "At most so many", Schema::integer(0, 100'000), 100'000}},
                          "A list of index, bounds, level, realm, proxy_tier and nodes"},
                         [&](const Json& given, const Reply& reply) {
                             reply.give_later([given, archive = state.archive] {
                                 return describe_sectors(archive->manifest.sectors, given["first"], given["count"]);
                             });
                             return Result<>{};
                         });
    methods.add({"world.hash", "Sums up the simulation. It repeats in lock-step", {}, "16 hexadecimal digits"},
                [&](const Json&) {
                    const game::Game* game = state.stage.game;
                    return Json(std::format("{:016x}", game != nullptr ? game->hash() : state.world().hash()));
                });
    methods.add({"environment.set",
                 "Sets the time of day and the weather",
                 {{"hour", "Solar time", Schema::number(0, 24), kOptional},
                  {"weather", "", Schema::one_of(scene::kWeatherNames), kOptional}},
                 "hour and weather"},
                [&](const Json& given) {
                    for (auto& [number, view] : state.views) view.is_cut |= !given.empty();
                    return set_environment(state.stage, given);
                });
    methods.add({"quality.set", "Sets the picture's quality", {{"quality", "", Schema::one_of(render::kQualityNames)}}},
                [&](const Json& given) -> Result<Json> {
                    SPRAWL_TRY(state.check_renderer());
                    state.stage.settings->quality = choice_in<render::Quality>(given["quality"], render::kQualityNames);
                    SPRAWL_TRY(state.engine().change_settings(*state.stage.settings));
                    return Json{};
                });
}

}  // namespace sprawl::remote::detail
