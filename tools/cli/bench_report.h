#pragma once

#include "command.h"

#include <sprawl/app/engine.h>

#include <map>

namespace sprawl::cli {

/// Every value of a series, until it has too many; then every second one, and so on. A long run so takes fixed memory.
template <class Value, std::size_t kMost = 8192>
class EvenSample {
public:
    void add(const Value& value) {
        if (seen_++ % stride_ != 0) return;
        values_.push_back(value);
        if (values_.size() < kMost) return;
        for (std::size_t index = 0; index < kMost / 2; ++index) values_[index] = values_[2 * index];
        values_.resize(kMost / 2);
        stride_ *= 2;
    }
    [[nodiscard]] const std::vector<Value>& values() const { return values_; }

private:
    std::vector<Value> values_;
    std::size_t seen_ = 0, stride_ = 1;
};

/// The times of a run's frames.
class FrameTimings {
public:
    /// Of the frames that its last call found finished.
    void add(const app::Engine& engine);

    /// Sets cpu_ms, streaming_ms, gpu_ms and passes.
    void write_to(Json& json) const;

private:
    std::vector<float> cpu_, streaming_, gpu_;
    std::map<std::string_view, EvenSample<float>> passes_;
};

/// What the process and the pools held as the run went on.
class MemoryHistory {
public:
    /// Call it once a second.
    void add(double seconds);

    /// Sets `history`.
    void write_to(Json& memory) const;

private:
    struct Reading {
        double seconds;
        std::size_t rss, cpu, gpu;
    };
    EvenSample<Reading, 256> readings_;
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
