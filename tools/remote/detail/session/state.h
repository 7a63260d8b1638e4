// What the engine's methods share. Each file of this folder adds one family of them.
#pragma once

#include <sprawl/cook/world_file.h>
#include <sprawl/picture/encoding.h>
#include <sprawl/remote/session.h>

#include <deque>
#include <list>

namespace sprawl::remote::detail {

/// A call that is answered after some later frame.
struct Wait {
    Reply reply;
    /// Called after each frame. It gives the answer and true, once that is due.
    std::function<bool(const Reply&)> try_answer;
    bool takes_steps = false;  ///< In lock-step, time moves while it waits.
};

/// Camera 0 is the main view.
struct View {
    std::optional<Metres3> eye, look;  ///< The game places a view that has none.
    float fov = radians(60.0f);
    uint2 size{};
    bool is_on_player = false;
    bool is_continuous = false;
    bool is_cut = false;
    uint sensor = 0;         ///< Its number in the renderer, which a later camera may have again.
    scene::Camera camera{};  ///< As of the last frame.
};

struct Picture {
    int camera = 0;
    scene::Camera lens;
    uint2 size{};
    std::map<render::Layer, std::vector<float>> layers;
    std::shared_ptr<void> room;  ///< Its share of what pictures may take.
};

struct Capture {
    Picture picture;
    std::uint32_t frames_to_settle = 0;
    std::uint32_t frames_to_skip = 0;  ///< Before those.
    std::function<void(Result<Picture>)> take;
    Reply reply;  ///< It is dropped if this is abandoned.
};

/// The world's file, for the names and boxes that the engine does not keep.
struct Archive {
    cook::WorldFile file;
    format::Manifest manifest;
};

struct FrameHistory {
    std::deque<float> cpu, streaming, gpu;
};

struct SessionState {
    /// Each fails with `unsupported` where there is none.
    [[nodiscard]] Result<game::Game*> game() const;
    [[nodiscard]] Result<> check_renderer() const;
    [[nodiscard]] app::Engine& engine() const { return *stage.engine; }
    [[nodiscard]] app::WorldSystems& world() const { return *stage.engine->world_systems(); }
    /// From a handler.
    void add(Wait wait);
    void add_capture(Capture capture);

    Server* server = nullptr;
    Stage stage;
    std::shared_ptr<const Archive> archive;

    bool is_lock_step = false;
    std::uint64_t step = 0;
    std::list<Wait> waits;
    std::optional<app::Input> driving;
    std::optional<app::Input> playing;
    std::uint64_t spawned = 0;

    std::map<int, View> views{{0, {}}};
    int last_camera = 0;
    std::list<Capture> captures;
    std::shared_ptr<std::atomic<std::size_t>> picture_bytes = std::make_shared<std::atomic<std::size_t>>();
    std::vector<render::Layer> layers;  ///< The frame's.
    bool is_drawn = false;
    std::vector<world::Observer> observers;
    std::vector<app::Sensor> sensors;  ///< The frame's: one for each view but the first.

    FrameHistory history;
    std::shared_ptr<const graph::Layout> graph;
    bool is_tracing = false;
};

[[nodiscard]] inline Json json_of(float3 vector) { return {vector.x, vector.y, vector.z}; }
[[nodiscard]] inline Json json_of(const Aabb& box) { return {{"low", json_of(box.low)}, {"high", json_of(box.high)}}; }
[[nodiscard]] inline Json json_of(Metres3 place) { return {place.x, place.y, place.z}; }
[[nodiscard]] inline Json json_of(WorldPosition position) { return json_of(to_metres(position)); }
/// These take what a Schema has checked.
[[nodiscard]] inline Metres3 metres_in(const Json& list) { return {list[0], list[1], list[2]}; }
[[nodiscard]] inline WorldPosition position_in(const Json& list) { return *to_world_position(metres_in(list)); }
template <class Enum>
[[nodiscard]] Enum choice_in(const Json& name, std::span<const char* const> names) {
    return Enum(std::ranges::find(names, name.get<std::string>()) - names.begin());
}
/// From degrees clockwise from north, to cast/heading.h's.
[[nodiscard]] inline float heading_in(const Json& degrees) { return kPi - radians(degrees.get<float>()); }

void add_world_methods(Methods& methods, SessionState& state);
void add_node_methods(Methods& methods, SessionState& state);
void add_entity_methods(Methods& methods, SessionState& state);
void add_player_methods(Methods& methods, SessionState& state);
void add_camera_methods(Methods& methods, SessionState& state);
void add_capture_methods(Methods& methods, SessionState& state);
void add_clock_methods(Methods& methods, SessionState& state);
void add_topics(Methods& methods);

/// Null with no game.
[[nodiscard]] Json describe_player(const SessionState& state);
/// The nearest that the `instance` layer shows with this number, or null.
[[nodiscard]] Json describe_shown_entity(const SessionState& state, std::uint32_t instance, WorldPosition near);

[[nodiscard]] Parameter camera_parameter();
[[nodiscard]] Parameter layers_parameter();
[[nodiscard]] Parameter format_parameter();
[[nodiscard]] Result<View*> find_view(SessionState& state, int camera);
/// Places the views in the frame that the game has chosen.
void place_views(SessionState& state, app::Frame& frame, const frame::Pace& pace);

/// A picture that is yet to be drawn, with room set aside for it. `layers` is a list of names.
[[nodiscard]] Result<Picture> plan_picture(SessionState& state, int camera, const Json& layers);
/// Slow.
[[nodiscard]] Result<Json> encode(const Picture& picture, const Json& format);
/// Has the frame draw the views that are wanted, and read back their layers.
void ask_for_captures(SessionState& state, app::Frame& frame);
/// Once that frame has been run.
[[nodiscard]] Result<> take_captures(SessionState& state);

void begin_topics(SessionState& state);
void note_times(SessionState& state);
/// After a frame, or in place of one.
void publish_topics(SessionState& state);

}  // namespace sprawl::remote::detail
