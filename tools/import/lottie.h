#pragma once

#include <sprawl/ui/movie.h>

#include <filesystem>

namespace sprawl::import {

struct LottieMovie {
    Shared<ui::Movie> movie;
    ui::Clip clip;  ///< It is playing `frames`, round and round.
    ui::Stretch frames;
    float frames_per_second;
};

/// Reads a Lottie file, whose size takes the place of `options.size`. Layers and groups keep their names, a text layer
/// shows the value of its name, and each marker is a label. Only local files are opened, and none after the call.
/// Fails with `not_found`, `io` or `bad_input`. What cannot be drawn is logged, once for each cause. Does not throw.
/// Threads: blocks on the files, so call it from no job. Calls may overlap.
[[nodiscard]] Result<LottieMovie> read_lottie(const std::filesystem::path& path, ui::MovieOptions options);

}  // namespace sprawl::import
