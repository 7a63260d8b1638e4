#pragma once

#include <sprawl/city/detail/geometry/random.h>
#include <sprawl/city/generator.h>

#include <optional>

namespace sprawl::city {

enum class District : std::uint8_t { downtown, mid_rise, housing, industry, park, river };

/// The large shapes of a generated city: a bent lattice of main roads, what each quarter between them is for, and
/// the hills. Columns and rows count east and south from the crossing at the origin; a quarter takes the numbers of its
/// north-west corner.
class MasterPlan {
public:
    explicit MasterPlan(const GeneratorSettings& settings);

    [[nodiscard]] Bounds bounds() const { return around({}, half_size_); }
    /// The outermost column and row.
    [[nodiscard]] int reach() const { return reach_; }
    [[nodiscard]] std::optional<int> river_row() const { return reach_ > 1 ? std::optional(1) : std::nullopt; }
    [[nodiscard]] Point crossing(int column, int row) const;
    [[nodiscard]] District district(int column, int row) const;
    /// 0 at the heart of downtown and 1 at its edge.
    [[nodiscard]] double remoteness(Point point) const;
    [[nodiscard]] double tallest() const { return tallest_; }
    [[nodiscard]] double hill(Point point) const;
    [[nodiscard]] HeightField height_field() const;

private:
    std::uint64_t seed_;
    double half_size_;
    int reach_;
    double spacing_;
    double downtown_radius_;
    double tallest_;
};

}  // namespace sprawl::city
