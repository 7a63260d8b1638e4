#pragma once

#include <sprawl/format/manifest.h>
#include <sprawl/memory/containers.h>

namespace sprawl::ai::detail {

/// How thickly nodes stand on the ground, as far as the manifest tells.
class DensityMap {
public:
    DensityMap(const format::Manifest& manifest, memory::Pool& pool);

    /// From 0 to 1, at the densest place. `point` is in metres from the world's origin.
    [[nodiscard]] float at(float3 point) const;

private:
    Vector<float> cells_;
};

}  // namespace sprawl::ai::detail
