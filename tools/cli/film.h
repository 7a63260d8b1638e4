#pragma once

#include <sprawl/app/engine.h>

#include <filesystem>
#include <map>
#include <vector>

namespace sprawl::cli {

/// Frames of a drive as a player would see them. They are written only at its end, so the disk does not slow it.
class Film {
public:
    static constexpr std::uint64_t kMostPictures = 64;

    /// With sensors, it has their pictures and not the main view's.
    Film(std::uint64_t last_frame, std::uint64_t count, std::uint64_t every, uint sensors);

    [[nodiscard]] bool wants(std::uint64_t number) const { return pictures_.contains(number); }
    /// Asks for the picture, if this frame is wanted.
    [[nodiscard]] app::Frame prepare(app::Frame frame, std::uint64_t number) const;
    /// After a wanted frame has been run. It waits for the GPU.
    [[nodiscard]] Result<> keep(app::Engine& engine, std::uint64_t number);
    /// Gives the paths.
    [[nodiscard]] Result<std::vector<std::string>> write(const std::filesystem::path& folder) const;

private:
    uint sensors_;
    uint2 size_{};
    std::map<std::uint64_t, std::map<uint, std::vector<float>>> pictures_;  ///< By frame and camera.
};

}  // namespace sprawl::cli
