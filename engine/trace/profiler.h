#pragma once

#include <sprawl/core/result.h>

#include <atomic>
#include <cstdint>
#include <string_view>

// Records what each thread does, as a trace that Perfetto opens. Every function here is safe from any thread.
// Names are string literals: only the pointer is kept.

namespace sprawl::trace {

namespace detail {
extern constinit std::atomic<bool> recording;
}

[[nodiscard]] inline bool is_recording() { return detail::recording.load(std::memory_order_relaxed); }

/// Drops what was recorded before. After four million events, recording stops with a warning.
void start();
/// Stops recording, and writes the trace as JSON. Fails with `io`, keeping the trace for another try.
[[nodiscard]] Result<> write(std::string_view path);

/// Names the calling thread in traces, debuggers and `top`.
void name_thread(std::string_view name);

/// A span of time on this thread, from here to the end of the scope. Costs one test while nothing is recorded.
class Zone {
public:
    explicit Zone(const char* name) : name_{name}, start_{is_recording() ? open() : 0} {}
    Zone(const Zone&) = delete;
    ~Zone() {
        if (start_ != 0) close();
    }

private:
    static std::uint64_t open();
    void close() const;

    const char* name_;
    std::uint64_t start_;
};

/// Adds a point to a graph.
void plot(const char* name, double value);

/// Stands for a dependency. The trace has arrows from the zones that `lead_to` a link to those that `follow` it.
using Link = std::uint64_t;

/// A new link. The 2^32 numbers after it are the caller's as well.
[[nodiscard]] Link new_link();
void lead_to(Link link);
void follow(Link link);
/// Whatever leads to `from` leads to `into` as well.
void merge(Link from, Link into);

}  // namespace sprawl::trace
