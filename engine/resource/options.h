#pragma once

#include <cstdint>

namespace sprawl::resource {

/// More urgent reads go first, but every batch of reads has room for one of each priority.
enum class Priority : std::uint8_t { high, normal, low };

enum class ReadMethod : std::uint8_t {
    io_uring,  ///< Many reads at once. Where the kernel forbids it, `thread` takes its place.
    thread,    ///< One blocking read after another, on the loader's own thread.
};

/// Makes the disk seem slower or less reliable than it is.
struct DiskSimulation {
    double megabytes_per_second = 0;  ///< 0 sets no limit.
    double seek_milliseconds = 0;     ///< For each read that does not start where the last one ended.
    double error_share = 0;           ///< Of reads. Which fail follows from the part and how often it has been read.
};

}  // namespace sprawl::resource
