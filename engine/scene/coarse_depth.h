#pragma once

#include <sprawl/memory/containers.h>
#include <sprawl/memory/pools.h>
#include <sprawl/scene/camera.h>

namespace sprawl::scene {

/// How far a picture that has been drawn could see, so that the CPU can skip work for what it did not show.
/// Threads: any number of jobs may test at once.
struct CoarseDepth {
    static constexpr std::uint32_t kMaxCells = 16384;

    /// Makes room for every cell, so that no frame allocates.
    CoarseDepth() { farthest.reserve(kMaxCells); }

    /// Whether something nearer covered all of a sphere. Nothing is hidden that reached beyond the picture.
    [[nodiscard]] bool hides(WorldPosition centre, float radius) const;

    Camera camera;
    uint2 picture{};  ///< In pixels.
    std::uint32_t cell_pixels = 1;
    std::uint32_t row_cells = 0;
    /// For each cell, the near plane's distance over that of its farthest pixel. Empty if there is no picture.
    Vector<float> farthest{memory::pools::rendering};
};

}  // namespace sprawl::scene
