#include <sprawl/resource/detail/disk_costs.h>

#include <algorithm>

namespace sprawl::resource::detail {
namespace {

/// About a typical read, so that both unknowns weigh alike.
constexpr double kBlockBytes = 100'000;
constexpr double kShareRemembered = 0.95;
/// Settles what the samples leave open, such as when all reads had one size.
constexpr double kWeightOfDefaults = 1e-3;
constexpr DiskCosts kQuickestDisk{.seconds_a_seek = 1e-5, .seconds_a_byte = 1e-10};

}  // namespace

void DiskCostFit::add(std::uint64_t seeks, std::uint64_t bytes, double seconds) {
    const double s = double(seeks), b = double(bytes) / kBlockBytes;
    if (s + b == 0) return;
    // Each sample counts the same, or one large load would outweigh the minutes after it.
    const double weight = 1 / (s * s + b * b);
    ss_ = ss_ * kShareRemembered + weight * s * s;
    sb_ = sb_ * kShareRemembered + weight * s * b;
    bb_ = bb_ * kShareRemembered + weight * b * b;
    st_ = st_ * kShareRemembered + weight * s * seconds;
    bt_ = bt_ * kShareRemembered + weight * b * seconds;
}

DiskCosts DiskCostFit::costs() const {
    constexpr DiskCosts kDefaults;
    const double ss = ss_ + kWeightOfDefaults, bb = bb_ + kWeightOfDefaults;
    const double st = st_ + kWeightOfDefaults * kDefaults.seconds_a_seek;
    const double bt = bt_ + kWeightOfDefaults * kDefaults.seconds_a_byte * kBlockBytes;
    const double determinant = ss * bb - sb_ * sb_;
    return {std::max((st * bb - bt * sb_) / determinant, kQuickestDisk.seconds_a_seek),
            std::max((bt * ss - st * sb_) / determinant / kBlockBytes, kQuickestDisk.seconds_a_byte)};
}

}  // namespace sprawl::resource::detail
