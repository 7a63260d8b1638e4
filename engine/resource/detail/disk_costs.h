#pragma once

#include <cstdint>

namespace sprawl::resource::detail {

/// How long a disk takes. The defaults are those of a spinning one.
struct DiskCosts {
    [[nodiscard]] double seconds(std::uint64_t seeks, std::uint64_t bytes) const {
        return double(seeks) * seconds_a_seek + double(bytes) * seconds_a_byte;
    }
    /// Up to this many bytes are quicker to read than to skip.
    [[nodiscard]] double break_even_gap() const { return seconds_a_seek / seconds_a_byte; }

    double seconds_a_seek = 8e-3;
    double seconds_a_byte = 1e-8;
};

/// Learns a disk's costs from how long its reads took: a least-squares fit that slowly forgets.
class DiskCostFit {
public:
    void add(std::uint64_t seeks, std::uint64_t bytes, double seconds);
    [[nodiscard]] DiskCosts costs() const;

private:
    // Sums of products of seeks (s), blocks of bytes (b) and time (t).
    double ss_ = 0, sb_ = 0, bb_ = 0, st_ = 0, bt_ = 0;
};

}  // namespace sprawl::resource::detail
