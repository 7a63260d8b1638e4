#pragma once

#include <sprawl/cook/cook.h>
#include <sprawl/cook/world_file.h>

namespace sprawl::cook {

/// A world from above, with north at the top.
struct Map {
    float2 corner;  ///< The least x and z.
    float pixel_metres = 0;
    uint2 size;
    std::vector<std::uint8_t> kinds;  ///< A SurfaceKind for each pixel, top row first; `sky` where there is nothing.
    std::size_t tiles = 0;
};

/// Paints every minimap tile into a picture that is `pixels` on its longer side. Tiles hold no heights, so where they
/// overlap, buildings cover roads, and roads the ground. Fails if the world has no tiles, or a damaged one.
/// Threads: blocks until its jobs are done, so call it from the thread that started the job system.
[[nodiscard]] Result<Map> paint_map(const WorldFile& world, const format::Manifest& manifest, std::uint32_t pixels,
                                    const ProgressCallback& progress = {});

}  // namespace sprawl::cook
