#pragma once

#include <sprawl/effects/detail/moment.h>
#include <sprawl/jobs/builder.h>
#include <sprawl/scene/effects.h>

#include <array>

namespace sprawl::effects::detail {

constexpr float3 kRainVelocity = kWind + float3(0.0f, -8.5f, 0.0f);

/// The drops and splashes round one eye. All of space is full of them: a lattice of cells falls through the
/// world, and each cell's drops follow from its place in the lattice. So nothing is stored, and no camera outruns them.
class Rain {
public:
    static constexpr std::size_t kLayers = 4;  ///< The splashes, and three lattices from far to near.
    static constexpr int kPartsOfALayer = 4;   ///< Each is a job's, and has every fourth cell.
    static constexpr std::size_t kParts = kLayers * kPartsOfALayer;
    static constexpr std::uint32_t kSpritesInAPart = 1536;

    /// Adds parallel jobs. `moment` outlives them.
    void plan(const Moment& moment, jobs::Builder& chain);
    void publish(Vector<scene::Sprite>& sprites) const;

private:
    Vector<scene::Sprite> sprites_{kParts * kSpritesInAPart, memory::pools::rendering};
    std::array<std::uint32_t, kParts> counts_{};
};

}  // namespace sprawl::effects::detail
