#pragma once

#include <cstdint>

namespace sprawl::resource {

/// More urgent reads go first, but every sweep of the disk has room for one of each priority.
enum class Priority : std::uint8_t { high, normal, low };

enum class ReadMethod : std::uint8_t {
    io_uring,  ///< Many reads at once. Where the kernel forbids it, `thread` takes its place.
    thread,    ///< One blocking read after another, on the loader's own thread.
};

/// Makes the disk seem slower or less reliable than it is.
struct DiskSimulation {
    double megabytes_per_second = 0;  ///< 0 sets no limit.
    double seek_milliseconds = 0;     ///< For each read that does not start where the last one ended.
    double error_share = 0;           ///< Of loads. Which fail follows from the part and how often it has been loaded.
};

/// What a loader has asked of its disk.
struct DiskTraffic {
    std::uint64_t parts = 0;
    std::uint64_t reads = 0;
    std::uint64_t seeks = 0;  ///< Reads that did not start where the last one ended.
    std::uint64_t bytes = 0;  ///< With the gaps inside merged reads.
};

}  // namespace sprawl::resource
