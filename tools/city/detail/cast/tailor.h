// Builds skinned surfaces from grids of points.
#pragma once

#include <sprawl/city/detail/cast/skeleton.h>
#include <sprawl/city/detail/geometry/shape.h>

namespace sprawl::city {

/// Which bones move a point.
struct Pull {
    Pull(Bone bone) { weights[std::size_t(bone)] = 1; }

    /// With `share` of it handed to another bone.
    [[nodiscard]] Pull towards(Bone bone, float share) const;

    std::array<float, kBoneCount> weights{};
};

struct Stitch {
    float3 position;
    Pull pull;
    float3 shade{1.0f, 1.0f, 1.0f};  ///< Multiplies the paint, as it is stored.
};

/// A level cut through a limb or a trunk.
struct Girdle {
    float y;
    float half_width;
    float front;         ///< The z of its front,
    float back;          ///< and the -z of its back.
    int last_level = 0;  ///< The coarsest level of detail that needs it.

    /// `angle` is in radians from the front towards +X. A `squareness` of 0 gives an ellipse.
    [[nodiscard]] float3 at(float angle, float squareness = 0) const;
    [[nodiscard]] Girdle grown(float by) const { return {y, half_width + by, front + by, back + by}; }
};

/// Between girdles that are listed from the lowest.
[[nodiscard]] Girdle girdle_at(std::span<const Girdle> girdles, float y);

class Tailor {
public:
    /// Level 0 is the finest.
    explicit Tailor(int level) : level_(level) {}

    [[nodiscard]] int level() const { return level_; }
    [[nodiscard]] int by_level(int fine, int plain, int rough) const { return std::array{fine, plain, rough}[level_]; }
    /// From `low` to `high`, with those of the girdles between that this level needs.
    [[nodiscard]] std::vector<float> heights(std::span<const Girdle> girdles, float low, float high) const;

    using StitchAt = std::function<Stitch(int row, int column)>;
    /// Of the cell from this row and column to the next.
    using PaintAt = std::function<Paint(int row, int column)>;

    /// A smooth sheet. From its front, rows run upwards and columns to the right.
    void add_sheet(int rows, int columns, const StitchAt& stitch_at, const PaintAt& paint_at) {
        add_grid(rows, columns, false, stitch_at, paint_at);
    }
    /// A sheet whose last column joins its first.
    void add_sleeve(int rows, int columns, const StitchAt& stitch_at, const PaintAt& paint_at) {
        add_grid(rows, columns, true, stitch_at, paint_at);
    }
    /// A closed body through points, each with its radius in w.
    void add_cord(std::span<const float4> points, int sides, const Pull& pull, Paint paint);
    void add_rigid(Shape shape, const Pull& pull);

    [[nodiscard]] prefab::SkinnedSurface take() { return std::move(skin_); }

private:
    void add_grid(int rows, int columns, bool wraps, const StitchAt& stitch_at, const PaintAt& paint_at);

    int level_;
    prefab::SkinnedSurface skin_;
};

[[nodiscard]] inline Tailor::PaintAt all_in(Paint paint) {
    return [paint](int, int) { return paint; };
}
[[nodiscard]] inline float angle_of(int column, int columns) {
    return radians(360.0f) * float(column) / float(columns);
}
/// 1 at 0, and nearly nothing beyond twice `width`.
[[nodiscard]] inline float swell(float from_middle, float width) {
    return exp(-from_middle * from_middle / (width * width));
}

}  // namespace sprawl::city
