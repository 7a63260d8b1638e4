#pragma once

#include "command.h"

#include <sprawl/app/engine.h>

#include <map>

namespace sprawl::cli {

/// The times of a run's frames.
class FrameTimings {
public:
    /// Of the frames that its last call found finished.
    void add(const app::Engine& engine);

    /// Sets cpu_ms, streaming_ms, gpu_ms and passes.
    void write_to(Json& json) const;

private:
    std::vector<float> cpu_, streaming_, gpu_;
    std::map<std::string_view, std::vector<float>> passes_;
};

/// The most that were alive in any one frame.
class PeakPopulation {
public:
    void add(const app::WorldSystems& systems);

    /// Sets a key for each, and fell_through, held_frames and props_knocked.
    void write_to(Json& json, const app::WorldSystems& systems) const;

private:
    ai::LifeCounts life_;
    std::uint32_t posed_ = 0;
};

/// The value of the key `memory`.
[[nodiscard]] Json memory_report(const app::Engine& engine);

/// What `sprawl bench` prints without --json.
[[nodiscard]] std::string bench_text(const Json& json);

}  // namespace sprawl::cli
