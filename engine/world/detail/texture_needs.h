#pragma once

#include <sprawl/world/detail/residency.h>

namespace sprawl::world::detail {

/// Finds how large each texture can be on screen, by a sweep over the placements of the active sectors. The way that
/// an observer faces does not count, so turning round finds every texture ready.
class TextureNeeds {
public:
    explicit TextureNeeds(const format::Manifest& manifest);

    /// Sweeps again if the observers, the lens or the sectors have changed, and hands the result to the library. If
    /// `is_paced`, a long sweep is spread over several calls. Returns whether the result is up to date.
    bool update(Residency& residency, std::span<const Observer> observers, float focal_pixels, bool is_paced);

private:
    [[nodiscard]] bool is_stale(const Residency& residency, std::span<const Observer> observers,
                                float focal_pixels) const;
    /// Returns how many nodes and placements it visited.
    std::size_t visit(const ResidentSector& sector, std::span<const Geometry> library);

    Vector<float> pixels_;
    StaticVector<Observer, kMaxObservers> observers_;
    float focal_pixels_ = 0;
    std::uint64_t activations_ = 0;
    std::optional<std::uint32_t> next_sector_;  ///< While a sweep is under way.
};

}  // namespace sprawl::world::detail
