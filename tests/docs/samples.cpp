// The manual's samples that no example has, each amid what it takes for granted. They are compiled, and never linked.
#include "samples_shader.h"

#include <sprawl/app/engine.h>
#include <sprawl/city/builder.h>
#include <sprawl/city/generator.h>
#include <sprawl/entity/quest.h>
#include <sprawl/entity/save_files.h>
#include <sprawl/game/game.h>
#include <sprawl/gpu/constants.h>
#include <sprawl/graph/frame_graph.h>
#include <sprawl/import/style_file.h>
#include <sprawl/jobs/scheduler.h>
#include <sprawl/physics/vehicle.h>
#include <sprawl/reload/shader_reloader.h>

using namespace sprawl;
using namespace std::chrono_literals;

namespace sprawl::shader {
ProgramList programs_of_my_game();
}

namespace memory_page {
struct Car {};
struct Route {
    int from, to;
};

void pools(int from, int to) {
    memory::Pool traffic{"traffic", memory::pools::gameplay, 1_MB};
    Vector<Car> cars{traffic};
    Unique<Route> route = make_unique_in<Route>(traffic, from, to);
}
}  // namespace memory_page

namespace jobs_page {
void decode_meshes(), build_shapes(), publish();

void building(const resource::Token<int>& token) {
    jobs::Scheduler scheduler;  // One worker for each core; this thread is one of them.

    jobs::Builder chain{jobs::Priority::background};
    chain.wait_for(token.ready());
    chain.add_parallel("sector.meshes", [&] { decode_meshes(); });
    chain.add_parallel("sector.shapes", [&] { build_shapes(); });
    chain.fence();
    chain.add("sector.publish", [&] { publish(); });
    scheduler.run_until(chain.finish());
}
}  // namespace jobs_page

namespace scripts_page {
struct Address {};
struct Door {
    jobs::ScriptGroup scripts;
};
jobs::Script<> drive_to(Address);

jobs::Script<> deliver(Address address, jobs::Event<>& door_opens) {
    SPRAWL_CO_TRY(co_await drive_to(address));
    if (co_await jobs::first_of(door_opens, jobs::delay(90s)) != 0uz)
        co_return fail(ErrorCode::not_found, "nobody is home");
    co_return {};
}

void running(jobs::Scheduler& scheduler, Address address, jobs::Event<>& door_opens, frame::Seconds step) {
    jobs::ScriptClock clock;
    jobs::ScriptGroup quests{clock};
    jobs::ScriptHandle<> delivery = quests.start(deliver(address, door_opens));
    scheduler.run_until(clock.advance(step));  // Once a frame.
}

void cancelling(Unique<Door> door) {
    jobs::Builder retire;
    retire.wait_for(door->scripts.cancel());
    retire.add("door.destroy", [door = std::move(door)] {});
}
}  // namespace scripts_page

namespace frame_page {
class Weather final : public frame::WorldSystem, public frame::ThreadSafe {
public:
    Weather() : WorldSystem{"weather", {frame::Stage::ai}} { provide<Weather>(*this); }
    void run(frame::Stage, const frame::Time& time, jobs::Builder& chain) override;
};

void running(jobs::Builder& chain, frame::Seconds since_last_frame) {
    frame::Systems systems;
    frame::StepClock clock;
    systems.add<Weather>();
    systems.add_frame(chain, clock.advance(since_last_frame));  // Once for each displayed frame.
}
}  // namespace frame_page

namespace resources_page {
using DecodeSlogan = Result<int> (*)(format::PartName, memory::SharedBytes);
struct Sign {
    resource::Token<int> slogan;
};
format::PartName slogan_named_in(memory::SharedBytes);

struct CountBytes {
    Result<std::size_t> operator()(format::PartName, memory::SharedBytes raw) const { return raw.size(); }
};

struct DecodeSign {
    Result<Sign> operator()(format::PartName, memory::SharedBytes raw, resource::Dependencies& needs) const {
        return Sign{needs.request(slogan_named_in(raw), DecodeSlogan{})};
    }
};

void tokens(resource::Loader& loader) {
    resource::Token<std::size_t> size = loader.request({format::PartKind::sector, 12}, CountBytes{});
    jobs::Builder chain{jobs::Priority::background};
    chain.wait_for(size.ready());
    chain.add("use", [size] { /* size.state(), *size or size.error() */ });
}
}  // namespace resources_page

namespace sprawl::format {
Result<> reading(ByteSpan first_bytes, std::uint64_t file_size, ByteSpan stored_bytes, memory::Pool& pool) {
    const FileHeader header = SPRAWL_TRY(decode_header(first_bytes, file_size));
    const memory::SharedBytes raw = SPRAWL_TRY(unpack_part(header.table, stored_bytes, pool));
    const PartTable table = SPRAWL_TRY(decode_part_table(raw.span(), header, pool));
    return {};
}
}  // namespace sprawl::format

namespace world_pages {
extern frame::Systems& systems;
extern world::World& world;
extern world::Streamer& streamer;
extern scene::Scene& scene;
extern const scene::Camera camera;

Result<> bodies(WorldPosition start, WorldPosition position, float3 velocity, const frame::Time& time,
                std::uint64_t my_tag, std::uint64_t my_id) {
    auto& simulation = systems.add<physics::Simulation>();
    auto& collision = systems.add<collision::System>(world, streamer, simulation);

    const physics::ProxyId car = SPRAWL_TRY(physics::create_vehicle(simulation, {.pose = {start}, .tag = my_tag}));
    physics::set_controls({simulation, my_id}, car, {.throttle = 1, .steer = -0.2f});  // From any job.
    collision.set_observers(std::array{world::Observer{position, velocity}});
    const auto shown = physics::vehicle_state(simulation, car, time.blend);
    return {};
}

struct Crowd final : cast::Source {
    std::span<const cast::Person> people(const cast::Request& request) override;  // Blended by request.blend.
};

Result<> people(Crowd& crowd, float aspect_ratio, scene::Weather weather) {
    const cast::Models models = SPRAWL_TRY(cast::Models::open(world));
    cast::System& cast = systems.add<cast::System>(models, streamer, scene);
    cast.add_source(crowd);
    cast.set_view({.lookouts = {{camera, aspect_ratio}}, .weather = weather});  // Before each displayed frame.
    return {};
}

void traffic(cast::System& cast, cast::Models& models, physics::Simulation& simulation, WorldPosition player,
             float3 velocity) {
    ai::Life& life = systems.add<ai::Life>(world.roads(), ai::LifeSettings{.pedestrians = 5000}, &models, &simulation);
    cast.add_source(life);
    ai::SignalLamps lamps{world.manifest(), world.roads(), scene};

    life.set_focus(
        {.position = player, .velocity = velocity, .half_size = {0.9f, 2.3f}, .camera = camera});  // Each step.
    lamps.show(life, std::array{camera.eye});                                                      // Each frame.
}

struct Wake {};
struct Ring {};
struct Bell {
    void ring(const Ring&) { ++rings; }
    std::uint32_t rings = 0;
};
void describe(reflection::Description<Bell>& type) {
    type.name("Bell").category("State").property("rings", &Bell::rings, reflection::Editable::no);
    type.handler<&Bell::ring>();
}

void adding(physics::Simulation& physics, WorldPosition player) {
    auto& entities = systems.add<entity::Entities>(entity::Surroundings{&world, &streamer, &scene, &physics});
    entities.set_focus(player);  // In each step.
}

Result<> updating(entity::Entities& entities, jobs::Builder& chain) {
    using entity::Transform;
    entities.add_component<Bell>();
    SPRAWL_TRY(entities.define({"bell", {"Bell", "Body"}, {{"Body.mass", 40}}}));
    entities.update<const Transform, Bell>(chain, "bells", [](entity::Self self, const Transform& place, Bell& bell) {
        if (bell.rings == 3) self.send(entity::entity_id("porter"), Wake{});
    });
    return {};
}

void saving(const Bell& player, entity::Entities& entities, entity::Quests& quests, entity::SaveFiles& files,
            const char* path) {
    entity::Save save;
    save.put("player", player);  // Any described type.
    entities.save(save);
    quests.save(save);
    files.write(path, std::move(save));  // entity::SaveFiles. It returns a future at once.
}

extern const WorldPosition kBank;
jobs::Script<> heist(entity::Quest& quest) {
    SPRAWL_CO_TRY(quest.load_sector());
    if (quest.progress().checkpoint == 0) {
        quest.set_objective("Get to the bank", kBank);
        while (length(offset_between(quest.player().position, kBank)) > 5) co_await jobs::next_frame();
        quest.reach(1);
    }
    quest.set_crowd_density(0);
    SPRAWL_CO_TRY(co_await quest.spawn({"guard", {kBank}, entity::entity_id("guard")}));
    co_await jobs::delay(60s);
    co_return {};
}

void starting(game::Game& game) { game.quests().start("heist", heist); }
}  // namespace world_pages

namespace city_page {
void generating() {
    sprawl::city::Style style = sprawl::import::read_style("plain").value();
    style.signs.density = 0.5;
    const auto world =
        sprawl::city::build_city(sprawl::city::generate_city({.km = 2, .seed = 7}), style);  // For the cook.
}
}  // namespace city_page

namespace picture_pages {
Result<> particles(app::Engine* engine, WorldPosition pipe, WorldPosition bumper, WorldPosition wheel,
                   WorldPosition car) {
    effects::System& effects = engine->effects();
    const effects::EmitterId exhaust = SPRAWL_TRY(effects.add_emitter({.effect = format::Effect::smoke, .rate = 30}));
    effects.move_emitter(exhaust, pipe);  // In each frame.
    SPRAWL_TRY(effects.add_burst({.effect = format::Effect::sparks, .position = bumper, .burst = 30, .fall = 0.5f}));
    SPRAWL_TRY(effects.add_decal({.material = format::DecalMaterial::skid, .position = wheel, .lifetime = 30}));
    effects.debug().box(car, {2, 0.7f, 0.9f});  // From any job.
    return {};
}

Result<> movies(app::Engine& engine) {
    auto movie = make_shared_in<ui::Movie>(memory::pools::ui, ui::MovieOptions{{1920, 1080}, ui::Fonts::standard()});
    const ui::Element dial = movie->tree().add(ui::kRoot, ui::fill(ui::ellipse({}, {90, 90}), ui::rgb(0x070a14, 0.7f)));
    movie->add_text(dial, "speed", {.size = 60, .align = ui::Align::centre}, ui::rgb(0xffffff));
    const ui::Clip slide = movie->timeline().add_clip(60);
    movie->timeline().animate(slide, dial, ui::Track<ui::Pose>{{0, {{-90, 960}}, ui::kEaseOut}, {20, {{120, 960}}}});
    movie->timeline().play(slide, {0, 20});

    SPRAWL_TRY(engine.movies().add_overlay(movie));
    movie->port().set("speed", 140);  // From any job, at any time.
    return {};
}

Result<> more_cameras(app::Engine& engine, const scene::Camera& camera, const scene::Camera& rear) {
    const render::Layer depth = render::Layer::depth;
    const std::array sensors{app::Sensor{{.number = 1, .camera = rear, .size = {1280u, 720u}, .layers = {depth}}}};
    SPRAWL_TRY(engine.run_frame({.camera = camera, .sensors = sensors, .draws_view = false}, app::Clock::lock_step));
    SPRAWL_TRY(engine.finish());
    const render::LayerPixels pixels = engine.read(depth, 1);
    return {};
}

void simulate_wind();
extern const graph::SubNode cull_grass, draw_grass, draw_sky;

Result<> links(graph::FrameGraph& frame_graph, gpu::Frame& frame, graph::Blackboard<int>& blackboard) {
    graph::Nodes nodes;
    const graph::NodeSet wind = nodes.cpu("wind", [&] { simulate_wind(); });
    const graph::NodeSet grass = nodes.list("grass", {cull_grass, draw_grass});
    const graph::NodeSet sky = nodes.list("sky", {draw_sky}, gpu::QueueRole::compute);
    nodes.link(wind, grass);
    nodes.link(grass | sky, nodes.submit("flush"));
    const jobs::Counter recorded = SPRAWL_TRY(frame_graph.run(frame, nodes, blackboard));
    return {};
}

void phases(graph::Graph& graph, graph::Image<float> depth, uint2 size) {
    const auto openness = graph.image<float>("openness", VK_FORMAT_R8_UNORM, size);
    graph::Pass pass = graph.pass("ambient_occlusion");
    pass.dispatch_over<find_openness>(size, {.depth = pass.read(depth), .openness = pass.write(openness)});
}

Result<> constants(gpu::Device& device, memory::Pool& pool, gpu::CommandList& commands, gpu::Pipeline pipeline,
                   const gpu::Buffer& points, const gpu::Image& image, uint3 groups) {
    auto lighting = SPRAWL_TRY(gpu::Constants<Lighting>::create(device, pool));  // <sprawl/gpu/constants.h>
    lighting.set<&Lighting::exposure>(1.5f);
    lighting.at<&Lighting::lamps>()[2].set<&Lamp::colour>({1, 0, 0});
    commands.dispatch(pipeline, gpu::bind<light>(commands, {lighting, points.range(), image}), groups);
    return {};
}

void game_shaders(render::Settings& settings, app::Engine& engine, const std::filesystem::path& build_folder) {
    settings.placeholders = {.programs = shader::programs_of_my_game()};
    const auto reloader = reload::ShaderReloader::start(engine.pipelines(), build_folder / "shaders");
}
}  // namespace picture_pages
