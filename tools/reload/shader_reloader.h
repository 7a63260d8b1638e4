#pragma once

#include <sprawl/gpu/pipelines.h>

#include <filesystem>
#include <memory>
#include <string>

namespace sprawl::reload {

/// For development. Watches every file that the pipelines' shaders were built from, and after a save rebuilds them on
/// threads of its own. A shader that fails, or whose arguments have changed, stays as it was, and the log says why.
/// Threads: any. Ownership: the pipelines outlive it. Destroying it waits for a rebuild that has begun.
class ShaderReloader {
public:
    /// `recipes` is the shaders/ folder that sprawl_add_shaders() makes at the top of a build. Null if it holds none
    /// for these pipelines, as beside a program that has been installed.
    [[nodiscard]] static std::unique_ptr<ShaderReloader> start(gpu::Pipelines& pipelines,
                                                               const std::filesystem::path& recipes);
    virtual ~ShaderReloader() = default;

    /// One line about a shader that is still broken; or empty.
    [[nodiscard]] virtual std::string problem() const = 0;
    /// How many saves it has finished with.
    [[nodiscard]] virtual std::uint32_t rebuilds() const = 0;
};

}  // namespace sprawl::reload
