#pragma once

#include <sprawl/cook/world_file.h>

#include <vector>

namespace sprawl::cook {

struct Hit {
    double y = 0;
    format::SurfaceKind kind = format::SurfaceKind::model;
    std::string source;
};

/// Every surface that the vertical line through (x, z) crosses, at full detail: top first, undersides included.
/// A line exactly on an edge counts as a hair to the east of it, or failing that to the south, so it hits one side.
/// Fails if a part that it needs is damaged. Threads: blocks on the file; calls may overlap.
[[nodiscard]] Result<std::vector<Hit>> probe(const WorldFile& world, const format::Manifest& manifest, double x,
                                             double z);

}  // namespace sprawl::cook
