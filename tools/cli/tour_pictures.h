#pragma once

#include "command.h"
#include "view_options.h"

namespace sprawl::cli {

/// Follows the tour with no window, and writes three pictures into `folder`: a street at night in the rain, another by
/// day, and the skyline at dusk.
[[nodiscard]] Result<> write_tour_pictures(app::Engine& engine, const ViewOptions& view,
                                           const std::filesystem::path& folder, Output& output);

}  // namespace sprawl::cli
