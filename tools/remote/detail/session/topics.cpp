// Each topic takes a copy between frames, and the server's own thread makes JSON of it.
#include <sprawl/jobs/script_group.h>
#include <sprawl/memory/report.h>
#include <sprawl/remote/detail/session/state.h>
#include <sprawl/trace/profiler.h>
#include <sprawl/trace/zones.h>

namespace sprawl::remote::detail {
namespace {

using Message = std::move_only_function<Json()>;

constexpr std::size_t kFramesOfHistory = 240;

Json list_of(const auto& items, auto describe) {
    Json list = Json::array();
    for (const auto& item : items) list.push_back(describe(item));
    return list;
}

Message tell_pools(const SessionState&) {
    return [pools = memory::pool_reports()] {
        return Json::object({{"pools", list_of(pools, [](const memory::PoolReport& pool) -> Json {
                                  return {{"name", pool.name.view()},
                                          {"parent", pool.parent.view()},
                                          {"budget", pool.budget == memory::kNoBudget ? 0 : pool.budget},
                                          {"bytes", pool.inclusive.bytes},
                                          {"peak", pool.peak}};
                              })}});
    };
}

Message tell_sectors(const SessionState& state) {
    const world::Streamer& streamer = state.engine().streamer();
    std::vector<world::SectorState> sectors(state.archive->manifest.sectors.size());
    for (std::uint32_t index = 0; index < sectors.size(); ++index) sectors[index] = streamer.state_of(index);
    std::vector<WorldPosition> observers;
    for (const auto& [number, view] : state.views) observers.push_back(view.camera.eye);
    return [sectors = std::move(sectors), observers, counts = streamer.counts()] {
        constexpr std::array kStates{"absent", "loading", "loaded", "attached", "failed"};
        Json json{{"attached_nodes", counts.attached_nodes},
                  {"detail", counts.detail},
                  {"observers", list_of(observers, [](WorldPosition eye) { return json_of(eye); })}};
        for (const char* name : kStates | std::views::drop(1)) json[name] = Json::array();
        for (const auto [index, one] : std::views::enumerate(sectors)) {
            if (one != world::SectorState::absent) json[kStates[std::to_underlying(one)]].push_back(index);
        }
        return json;
    };
}

Message tell_frames(const SessionState& state) {
    return [step = state.step, times = state.history] -> Json {
        return {{"step", step}, {"cpu_ms", times.cpu}, {"streaming_ms", times.streaming}, {"gpu_ms", times.gpu}};
    };
}

Message tell_scripts(const SessionState&) {
    return [scripts = jobs::live_scripts()] {
        return Json::object({{"scripts", list_of(scripts, [](const jobs::ScriptReport& script) -> Json {
                                  return {{"id", script.id},
                                          {"parent", script.parent},
                                          {"function", script.site.function_name()},
                                          {"file", script.site.file_name()},
                                          {"line", script.site.line()},
                                          {"awaits", script.awaits},
                                          {"seconds_left", script.seconds_left}};
                              })}});
    };
}

Json describe_pass(const graph::Layout::Pass& pass) {
    Json json = Json::object({{"name", pass.name}});
    if (pass.is_dropped) json["dropped"] = true;
    if (pass.milliseconds) json["ms"] = *pass.milliseconds;
    return json;
}

Message tell_graph(const SessionState& state) {
    if (!state.graph) return nullptr;
    return [layout = state.graph] -> Json {
        const auto describe_node = [&](const graph::Layout::Node& node) -> Json {
            return {{"name", node.name},
                    {"view", node.view},
                    {"kind", node.kind},
                    {"after", std::vector<std::uint32_t>{node.after.begin(), node.after.end()}},
                    {"passes", list_of(layout->passes_of(node), describe_pass)}};
        };
        const auto describe_transient = [](const graph::Layout::Transient& one) -> Json {
            return {{"name", one.name},
                    {"view", one.view},
                    {"offset", one.offset},
                    {"bytes", one.bytes},
                    {"first_pass", one.first_pass},
                    {"last_pass", one.last_pass}};
        };
        return {{"nodes", list_of(layout->nodes, describe_node)},
                {"memory", list_of(layout->transients, describe_transient)}};
    };
}

Message tell_jobs() {
    return [threads = trace::take_zones()] {
        const auto describe_zone = [](const trace::RecordedZone& zone) -> Json {
            return Json::array({zone.name, zone.start_milliseconds, zone.milliseconds});
        };
        return Json::object({{"threads", list_of(threads, [&](const trace::RecordedThread& thread) -> Json {
                                  return {{"name", thread.name.view()},
                                          {"zones", list_of(thread.zones, describe_zone)}};
                              })}});
    };
}

constexpr std::array<std::tuple<const char*, const char*, Message (*)(const SessionState&)>, 5> kTopics{{
    {"pools", "Each memory pool's name, parent, budget, bytes and peak", tell_pools},
    {"sectors", "The loading, loaded, attached and failed sectors, and the observers", tell_sectors},
    {"frames", "The last frames' cpu_ms, streaming_ms and gpu_ms", tell_frames},
    {"scripts", "The live scripts, and what each awaits", tell_scripts},
    {"graph", "The render graph's nodes, pass times and memory map", tell_graph},
}};

void end_tracing(SessionState& state) {
    if (std::exchange(state.is_tracing, false)) state.server->publish("jobs", tell_jobs());
}

}  // namespace

void add_topics(Methods& methods) {
    for (const auto& [name, description, tell] : kTopics) methods.add_topic(name, description);
    methods.add_topic("jobs", "What each thread did from the start of one frame to that of the next");
}

void begin_topics(SessionState& state) {
    end_tracing(state);
    state.is_tracing = !trace::is_recording() && state.server->wants("jobs");
    if (state.is_tracing) trace::start();
}

void note_times(SessionState& state) {
    const auto add = [](std::deque<float>& times, float time) {
        if (times.size() == kFramesOfHistory) times.pop_front();
        times.push_back(time);
    };
    for (const app::FrameReport& report : state.engine().reports()) {
        add(state.history.cpu, report.cpu_milliseconds);
        add(state.history.streaming, report.streaming_milliseconds);
    }
    for (const graph::FrameTimes& times : state.engine().gpu_times()) add(state.history.gpu, times.milliseconds);
}

void publish_topics(SessionState& state) {
    if (state.is_lock_step) end_tracing(state);
    for (const auto& [name, description, tell] : kTopics) {
        if (!state.server->wants(name)) continue;
        if (Message message = tell(state)) state.server->publish(name, std::move(message));
    }
}

}  // namespace sprawl::remote::detail
