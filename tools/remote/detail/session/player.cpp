#include <sprawl/remote/detail/session/state.h>

namespace sprawl::remote::detail {
namespace {

Result<> teleport(SessionState& state, const Json& given, const Reply& reply) {
    game::Game* game = SPRAWL_TRY(state.game());
    WorldPosition place = position_in(given["position"]);
    float heading = given.contains("heading") ? heading_in(given["heading"]) : game->heading();
    if (given["to_lane"] == true) {
        const std::optional<ai::Place> lane = state.world().life().nearest_lane(place);
        if (!lane) return fail(ErrorCode::not_found, "there is no lane near there");
        place = lane->position;
        heading = game::heading_of(lane->forward);
    }
    game->teleport_to(place, heading);
    for (auto& [number, view] : state.views) view.is_cut |= view.is_on_player;
    const auto has_arrived = [&state, game, first = state.step](const Reply& to) {
        if (state.step == first || game->is_arriving() ||
            !state.world().collision().has_ground(game->player().position))
            return false;
        to.give(describe_player(state));
        return true;
    };
    state.add({reply, has_arrived, true});
    return {};
}

Result<Json> drive(SessionState& state, const Json& given) {
    game::Game& game = *SPRAWL_TRY(state.game());
    if (!game.player().is_driving)
        return fail(ErrorCode::unsupported, "the player is in no car: player.teleport gives one");
    game.set_mode(game::Mode::player);
    state.driving = {.turn = given["steer"], .pedals = given["throttle"], .handbrake = given["handbrake"]};
    return Json{};
}

Result<Json> release(SessionState& state, const Json& given) {
    game::Game& game = *SPRAWL_TRY(state.game());
    state.driving.reset();
    state.playing.reset();
    if (given["tour"] == true) game.set_mode(game::Mode::tour);
    return Json{};
}

Result<Json> play(SessionState& state, const Json& given) {
    SPRAWL_TRY(state.game());
    // What counts once is kept until a frame has taken it.
    const app::Input unused = state.playing.value_or(app::Input{});
    state.playing = {
        .move = {given["right"].get<float>(), 0.0f, given["forward"].get<float>()},
        .pedals = given["forward"],
        .fast = given["fast"],
        .look = unused.look + float2(radians(given["look"][0].get<float>()), radians(given["look"][1].get<float>())),
        .jump = unused.jump || given["jump"] == true,
        .use = unused.use || given["use"] == true};
    return Json{};
}

}  // namespace

Json describe_player(const SessionState& state) {
    constexpr std::array kModes{"tour", "player", "flight"};
    const game::Game* game = state.stage.game;
    if (game == nullptr) return {};
    const entity::PlayerState player = game->player();
    return {{"position", json_of(player.position)},
            {"velocity", json_of(player.velocity)},
            {"heading", 360 * frac((kPi - game->heading()) / (2 * kPi))},
            {"driving", player.is_driving},
            {"mode", kModes[std::to_underlying(game->mode())]},
            {"street", game->street_name()},
            {"objective", game->objective().text.view()}};
}

void add_player_methods(Methods& methods, SessionState& state) {
    const Schema share = Schema::number(-1, 1);
    const auto with_state = [&](auto function) { return std::bind_front(function, std::ref(state)); };
    methods.add(
        {"player.get", "Reads the player", {}, "position, velocity, heading, driving, mode, street and objective"},
        [&](const Json&) { return state.game().transform([&](auto) { return describe_player(state); }); });
    methods.add_deferred({"player.teleport",
                          "Puts the player there in a car, and answers once the ground is there",
                          {{"position", "Of the ground under the car", Schema::position()},
                           {"heading", "Degrees clockwise from north", Schema::number(-360, 360), kOptional},
                           {"to_lane", "Take the place and heading of the nearest lane", Schema::flag(), false}},
                          "As player.get"},
                         with_state(teleport));
    methods.add({"vehicle.drive",
                 "Holds the controls of the player's car",
                 {{"throttle", "Below 0 it brakes, and then reverses", share, 0},
                  {"steer", "To the right", share, 0},
                  {"handbrake", "", Schema::flag(), false}}},
                with_state(drive));
    methods.add({"vehicle.release",
                 "Lets go of what vehicle.drive and game.input hold",
                 {{"tour", "The car then drives itself", Schema::flag(), false}}},
                with_state(release));
    methods.add({"game.input",
                 "Holds a player's input",
                 {{"forward", "Walks, or works the pedals", share, 0},
                  {"right", "Walks or steers", share, 0},
                  {"look", "Degrees right and down, once", Schema::list(Schema::number(-360, 360), 2, 2), Json{0, 0}},
                  {"fast", "Runs", Schema::flag(), false},
                  {"jump", "Once", Schema::flag(), false},
                  {"use", "Gets into or out of a car, once", Schema::flag(), false}}},
                with_state(play));
}

}  // namespace sprawl::remote::detail
