#include <sprawl/city/detail/generator/master_plan.h>

namespace sprawl::city {
namespace {

constexpr double kQuarterSize = 250;
constexpr double kGreenBelt = 36;
constexpr double kUsualKm = 2;
constexpr double kFullGrownKm = 4;  ///< Larger cities have the same downtown.

}  // namespace

MasterPlan::MasterPlan(const GeneratorSettings& settings)
    : seed_(settings.seed),
      half_size_(std::round(settings.km * 500)),
      reach_(std::max(int(std::round(half_size_ / kQuarterSize)), 1)),
      spacing_((half_size_ - kGreenBelt) / reach_),
      downtown_radius_(settings.km < kUsualKm ? 520 * std::pow(settings.km / kUsualKm, 0.55)
                                              : std::lerp(520, 1200, ramp(kUsualKm, kFullGrownKm, settings.km))),
      tallest_(330 * std::pow(std::min(settings.km, kFullGrownKm) / kUsualKm, 0.35)) {}

double MasterPlan::remoteness(Point point) const {
    return distance(point, {0, -0.25 * downtown_radius_}) / downtown_radius_;
}

Point MasterPlan::crossing(int column, int row) const {
    constexpr double kBendSize = 620, kBend = 170;
    const auto line = [&](int index, const char* axis) {
        const bool is_fixed = index == 0 || std::abs(index) == reach_;
        return spacing_ * (index + (is_fixed ? 0 : Random(mix(mix(seed_, seed_of(axis)), index)).spread(0.09)));
    };
    const Point straight{line(column, "column"), line(row, "row")};
    const auto bend = [&](int index, const char* axis) {
        const double freedom = ramp(0.7, 1.9, remoteness(straight)) * ramp(0, 1.3, reach_ - std::abs(index));
        return kBend * spacing_ / kQuarterSize * freedom *
               (noise(straight, kBendSize, mix(seed_, seed_of(axis))) - 0.5);
    };
    return straight + Point{bend(column, "east"), bend(row, "south")};
}

District MasterPlan::district(int column, int row) const {
    if (row == river_row()) return District::river;
    const Point middle = Point{column + 0.5, row + 0.5} * spacing_;
    const double remote = remoteness(middle), roll = Random(mix(seed_, seed_of(middle))).unit();
    if (reach_ > 1 && column == -2 && row == -1) return District::park;
    if (remote < 1) return District::downtown;
    const bool is_docks = river_row() && row >= 0 && row <= 2 + reach_ / 12 && middle.x > 0.45 * half_size_;
    if (is_docks) return District::industry;
    if (roll < 0.07) return District::park;
    if (remote < 1.45 || (row == 2 && remote < 1.75)) return District::mid_rise;
    // A large city has other centres and estates out in its suburbs.
    constexpr double kSuburbSize = 1100;
    const double suburb = remote < 1.9 ? 0.5 : noise(middle, kSuburbSize, mix(seed_, seed_of("suburbs")));
    if (suburb > 0.78) return District::mid_rise;
    return suburb < 0.14 ? District::industry : District::housing;
}

double MasterPlan::hill(Point point) const {
    constexpr double kHillSize = 560, kHillHeight = 38, kValleyFloor = 300, kValleySide = 500;
    const double from_river = std::abs(point.z - 1.5 * spacing_);
    const double from_downtown = (remoteness(point) - 1.1) * downtown_radius_;
    const double freedom = ramp(0, kValleySide, from_downtown) * ramp(0, kValleySide, from_river - kValleyFloor);
    return rounded(kHillHeight * freedom * (0.15 + 0.85 * noise(point, kHillSize, mix(seed_, seed_of("hills")))),
                   1.0 / 16);
}

HeightField MasterPlan::height_field() const {
    constexpr double kSpacing = 64;
    const double half = std::ceil(half_size_ / kSpacing) * kSpacing;
    HeightField field{.origin = {-half, -half}, .spacing = kSpacing, .columns = std::uint32_t(2 * half / kSpacing) + 1};
    for (double z = -half; z <= half; z += kSpacing) {
        for (double x = -half; x <= half; x += kSpacing) field.heights.push_back(float(hill({x, z})));
    }
    return field;
}

}  // namespace sprawl::city
