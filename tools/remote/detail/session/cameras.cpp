#include <sprawl/app/views.h>
#include <sprawl/remote/detail/session/state.h>

namespace sprawl::remote::detail {
namespace {

float3 vector_of(Metres3 metres) { return {float(metres.x), float(metres.y), float(metres.z)}; }
float3 way_between(Metres3 from, Metres3 to) { return vector_of({to.x - from.x, to.y - from.y, to.z - from.z}); }

std::vector<Parameter> view_parameters() {
    return {
        {"eye", "Where it is", Schema::position(), kOptional},
        {"look", "The point that it looks at", Schema::position(), kOptional},
        {"fov", "The vertical field of view, in degrees", Schema::number(0.1, 170), kOptional},
        {"size", "Width and height", Schema::list(Schema::integer(1, render::kMaxSensorSide), 2, 2), kOptional},
        {"on_player", "The eye and that point are in the player's space: +Z ahead, +X left", Schema::flag(), kOptional},
        {"continuous", "It is drawn in every frame, and not only for captures", Schema::flag(), kOptional}};
}

/// `view` with what view_parameters() gave.
Result<View> changed(View view, const Json& given) {
    if (given.contains("eye")) view.eye = metres_in(given["eye"]);
    if (given.contains("look")) view.look = metres_in(given["look"]);
    if (given.contains("fov")) view.fov = radians(given["fov"].get<float>());
    if (given.contains("size")) view.size = {given["size"][0].get<uint>(), given["size"][1].get<uint>()};
    view.is_on_player = given.value("on_player", view.is_on_player);
    view.is_continuous = given.value("continuous", view.is_continuous);
    if (view.eye.has_value() != view.look.has_value())
        return fail(ErrorCode::bad_input, "'eye' and 'look' go together");
    if (view.eye && length(way_between(*view.eye, *view.look)) < 1e-6f)
        return fail(ErrorCode::bad_input, "the eye is at the very point that it looks at");
    return view;
}

Json describe_view(int number, const View& view) {
    const float3 ahead = rotate(view.camera.orientation, {0, 0, -1});
    return {{"camera", number},
            {"eye", view.eye ? json_of(*view.eye) : json_of(view.camera.eye)},
            {"look", view.look ? json_of(*view.look) : json_of(translated(view.camera.eye, ahead))},
            {"fov", (view.eye ? view.fov : view.camera.vertical_fov) * 180 / kPi},
            {"size", {view.size.x, view.size.y}},
            {"on_player", view.is_on_player},
            {"continuous", view.is_continuous}};
}

Result<Json> set_camera(SessionState& state, const Json& given) {
    const int number = given["camera"];
    View& view = *SPRAWL_TRY(find_view(state, number));
    View next = SPRAWL_TRY(changed(view, given));
    if (given["release"] == true && number == 0) {
        next.is_cut |= next.eye.has_value();
        next.eye = next.look = std::nullopt;
    }
    if (number == 0 && next.size != view.size) {
        if (state.stage.has_window) return fail(ErrorCode::unsupported, "the window sets the size of camera 0");
        state.stage.settings->size = next.size;
        state.engine().resize(next.size, next.size);
        if (state.stage.game != nullptr) state.stage.game->set_aspect_ratio(scene::aspect_ratio(next.size));
    }
    return describe_view(number, view = next);
}

Result<Json> add_camera(SessionState& state, const Json& given) {
    View view = SPRAWL_TRY(changed({.size = render::Sensor{}.size, .is_cut = true}, given));
    if (!view.eye) return fail(ErrorCode::bad_input, "a camera needs 'eye' and 'look'");
    if (state.views.size() > scene::kMaxSensors)
        return fail(ErrorCode::full, "there are already ", scene::kMaxSensors, " cameras besides the main view");
    while (std::ranges::contains(state.views | std::views::values, view.sensor, &View::sensor)) ++view.sensor;
    state.views[++state.last_camera] = view;
    return describe_view(state.last_camera, view);
}

Result<Json> remove_camera(SessionState& state, const Json& given) {
    const int number = given["camera"];
    SPRAWL_TRY(find_view(state, number));
    state.views.erase(number);
    std::erase_if(state.captures, [&](const Capture& capture) {
        if (capture.picture.camera != number) return false;
        capture.take(fail(ErrorCode::cancelled, "camera ", number, " was removed"));
        return true;
    });
    return Json{};
}

void add_sensor(SessionState& state, app::Frame& frame, View& view) {
    const game::Game* game = state.stage.game;
    state.sensors.push_back(
        {{.number = view.sensor, .camera = view.camera, .size = view.size, .is_cut = std::exchange(view.is_cut, false)},
         view.is_on_player && game != nullptr ? game->player().velocity : float3{},
         view.is_continuous});
    render::Settings settings = *state.stage.settings;
    settings.size = view.size;
    frame.distance_scale = max(frame.distance_scale, state.engine().distance_scale(view.camera, settings));
}

/// Moves it to where it has been put, if anywhere.
void place(const SessionState& state, View& view, const physics::Pose& player) {
    constexpr float kJumpMetres = 100;
    if (!view.eye) return;
    const physics::Pose space = view.is_on_player ? player : physics::Pose{};
    const WorldPosition eye = view.is_on_player
                                  ? translated(space.position, rotate(space.rotation, vector_of(*view.eye)))
                                  : *to_world_position(*view.eye);
    view.is_cut |= length(offset_between(view.camera.eye, eye)) > kJumpMetres;
    view.camera = {eye, space.rotation * scene::looking_along(normalize(way_between(*view.eye, *view.look))), view.fov,
                   app::near_plane_for(state.archive->manifest.summary.bounds), state.stage.lens};
}

}  // namespace

Parameter camera_parameter() { return {"camera", "Its number. 0 is the main view", Schema::integer(0, INT32_MAX), 0}; }

Result<View*> find_view(SessionState& state, int camera) {
    const auto found = state.views.find(camera);
    if (found == state.views.end()) return fail(ErrorCode::not_found, "there is no camera ", camera);
    if (camera == 0) found->second.size = state.engine().picture_size();
    return &found->second;
}

void place_views(SessionState& state, app::Frame& frame, const frame::Pace& pace) {
    const game::Game* game = state.stage.game;
    View& main = **find_view(state, 0);
    state.observers.assign(frame.further_observers.begin(), frame.further_observers.end());
    if (main.eye && game != nullptr) state.observers.push_back({frame.camera.eye, frame.velocity});
    if (!main.eye) main.camera = frame.camera;
    const physics::Pose player = game != nullptr ? game->pose(pace.blend) : physics::Pose{};
    for (auto& [number, view] : state.views) place(state, view, player);

    frame.camera = main.camera;
    if (main.eye && !main.is_on_player) frame.velocity = {};
    if (!state.stage.has_window) frame.camera.lens = state.stage.lens;
    frame.further_observers = state.observers;
    // For the usual lens: the chase camera's changes with speed, and streaming distances must not.
    frame.distance_scale =
        state.engine().distance_scale({.eye = frame.camera.eye, .vertical_fov = main.fov}, *state.stage.settings);
    if (game == nullptr) state.engine().follow_camera(frame);

    state.sensors.clear();
    for (View& view : state.views | std::views::values | std::views::drop(1)) add_sensor(state, frame, view);
    frame.sensors = state.sensors;
}

void add_camera_methods(Methods& methods, SessionState& state) {
    methods.add({"camera.add", "Adds a camera, of 1280 by 720 unless told, round which the world streams",
                 view_parameters(), "Its number as camera, and all of the same"},
                std::bind_front(add_camera, std::ref(state)));
    methods.add({"camera.remove",
                 "Removes one that was added. Its waiting captures fail",
                 {{"camera", "Its number", Schema::integer(1, INT32_MAX)}},
                 "Null"},
                std::bind_front(remove_camera, std::ref(state)));
    std::vector<Parameter> parameters{camera_parameter()};
    parameters.append_range(view_parameters());
    parameters.push_back({"release", "Hands camera 0 back to the game", Schema::flag(), false});
    methods.add({"camera.set", "Changes what is given of a camera", std::move(parameters), "All of the same"},
                std::bind_front(set_camera, std::ref(state)));
}

}  // namespace sprawl::remote::detail
