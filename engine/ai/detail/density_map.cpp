#include <sprawl/ai/detail/density_map.h>
#include <sprawl/math/world_position.h>

#include <algorithm>

namespace sprawl::ai::detail {
namespace {

constexpr float kCellMetres = 128;
constexpr int kCellsAcross = static_cast<int>(2 * kWorldLimitMetres / kCellMetres);
/// A sector that covers more cells than this says nothing about any one street.
constexpr int kMostCellsOfASector = 256;

int2 cell_of(float3 point) {
    return int2(clamp((float2(point.x, point.z) + kWorldLimitMetres) / kCellMetres, 0.0f, kCellsAcross - 1.0f));
}

}  // namespace

DensityMap::DensityMap(const format::Manifest& manifest, memory::Pool& pool)
    : cells_(std::size_t{kCellsAcross} * kCellsAcross, 0.0f, pool) {
    for (const format::SectorInfo& sector : manifest.sectors) {
        const int2 low = cell_of(sector.bounds.low), high = cell_of(sector.bounds.high);
        const int covered = (high.x - low.x + 1) * (high.y - low.y + 1);
        if (covered <= 0 || covered > kMostCellsOfASector) continue;
        const float share = static_cast<float>(sector.id_count()) / covered;
        for (int row = low.y; row <= high.y; ++row) {
            for (int column = low.x; column <= high.x; ++column) cells_[row * kCellsAcross + column] += share;
        }
    }
    const float densest = max(std::ranges::max(cells_), 1.0f);
    for (float& cell : cells_) cell /= densest;
}

float DensityMap::at(float3 point) const {
    const int2 cell = cell_of(point);
    return cells_[cell.y * kCellsAcross + cell.x];
}

}  // namespace sprawl::ai::detail
