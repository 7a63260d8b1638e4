#include "bench_report.h"

#include <sprawl/memory/report.h>

#include <sys/resource.h>
#include <unistd.h>

#include <format>
#include <fstream>

namespace sprawl::cli {
namespace {

/// By nearest rank, each to a tenth of a microsecond. Null if there are no samples.
Json percentiles(std::vector<float> milliseconds) {
    if (milliseconds.empty()) return nullptr;
    std::ranges::sort(milliseconds);
    const auto at = [&](std::size_t thousandths) {
        const std::size_t rank = (milliseconds.size() * thousandths + 999) / 1000;
        return std::round(milliseconds[rank - 1] * 1e4) / 1e4;
    };
    return {{"p50", at(500)}, {"p99", at(990)}, {"p999", at(999)}, {"max", at(1000)}};
}

double megabytes(const Json& bytes) { return bytes.get<double>() / 1_MB; }

}  // namespace

void FrameTimings::add(const app::Engine& engine) {
    for (const app::FrameReport& frame : engine.reports()) {
        cpu_.push_back(frame.cpu_milliseconds);
        streaming_.push_back(frame.streaming_milliseconds);
    }
    for (const graph::FrameTimes& frame : engine.gpu_times()) {
        gpu_.push_back(frame.milliseconds);
        for (const graph::PassTime& pass : frame.passes) passes_[pass.name].add(pass.milliseconds);
    }
}

void FrameTimings::write_to(Json& json) const {
    json["cpu_ms"] = percentiles(cpu_);
    json["streaming_ms"] = percentiles(streaming_);
    json["gpu_ms"] = percentiles(gpu_);
    json["passes"] = Json::object();
    for (const auto& [name, milliseconds] : passes_)
        json["passes"][std::string{name}] = percentiles(milliseconds.values())["p50"];
}

void MemoryHistory::add(double seconds) {
    std::size_t pages = 0, resident_pages = 0;
    std::ifstream{"/proc/self/statm"} >> pages >> resident_pages;
    readings_.add({seconds, resident_pages * getpagesize(), memory::pools::cpu.used(), memory::pools::gpu.used()});
}

void MemoryHistory::write_to(Json& memory) const {
    Json& history = memory["history"] = Json::array();
    for (const auto& [seconds, rss, cpu, gpu] : readings_.values())
        history.push_back({{"seconds", seconds}, {"rss", rss}, {"cpu", cpu}, {"gpu", gpu}});
}

void PeakPopulation::add(const app::WorldSystems& systems) {
    const ai::LifeCounts now = systems.life().counts();
    life_ = {std::max(life_.pedestrians, now.pedestrians), std::max(life_.vehicles, now.vehicles),
             std::max(life_.physical_vehicles, now.physical_vehicles)};
    posed_ = std::max(posed_, systems.cast().counts().posed);
}

void PeakPopulation::write_to(Json& json, const app::WorldSystems& systems) const {
    json["pedestrians"] = life_.pedestrians;
    json["vehicles"] = life_.vehicles;
    json["physical_vehicles"] = life_.physical_vehicles;
    json["posed_characters"] = posed_;
    json["fell_through"] = systems.physics().counts().fell_through;
    json["held_frames"] = systems.collision().counts().held_frames;
    json["props_knocked"] = systems.collision().counts().props_knocked;
}

Json memory_report(const app::Engine& engine) {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    const graph::MemoryUse graph =
        engine.renderer() != nullptr ? engine.renderer()->transient_memory() : graph::MemoryUse{};
    Json json{{"rss_peak", usage.ru_maxrss * 1_KiB},
              {"gpu_peak", memory::pools::gpu.peak()},
              {"transient", graph.transient},
              {"transient_unaliased", graph.transient_unaliased}};
    for (const memory::PoolReport& pool : memory::pool_reports()) {
        json["pools"].push_back({{"name", pool.name.view()},
                                 {"parent", pool.depth == 0 ? Json{} : Json(pool.parent.view())},
                                 {"budget", pool.budget},
                                 {"peak", pool.peak}});
    }
    return json;
}

std::string bench_text(const Json& json) {
    std::string text;
    for (const auto& [key, value] : json.items()) {
        if (value.is_primitive() && !value.is_null()) {
            text += std::format("{:<24}{}\n", key, value.is_string() ? value.get<std::string>() : value.dump());
        }
    }
    text += std::format("\n{:<24}{:>10}{:>10}{:>10}{:>10}\n", "ms a frame", "p50", "p99", "p99.9", "max");
    for (const std::string name : {"cpu", "streaming", "gpu"}) {
        if (json[name + "_ms"].is_null()) continue;
        text += std::format("{:<24}", name);
        for (const Json& value : json[name + "_ms"]) text += std::format("{:10.3f}", value.get<double>());
        text += '\n';
    }
    for (const auto& [pass, median] : json["passes"].items())
        text += std::format("  {:<22}{:10.3f}\n", pass, median.get<double>());

    text += std::format("\n{:<24}{:>10}{:>10}\n", "MB", "peak", "budget");
    text += std::format("{:<24}{:10.1f}\n", "process", megabytes(json["memory"]["rss_peak"]));
    for (const Json& pool : json["memory"]["pools"]) {
        if (pool["peak"] == 0 || pool["budget"] == 0) continue;
        text += std::format("{:<24}{:10.1f}{:10.1f}\n", pool["name"].get<std::string>(), megabytes(pool["peak"]),
                            megabytes(pool["budget"]));
    }
    return text;
}

}  // namespace sprawl::cli
