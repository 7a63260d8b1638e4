#pragma once

#include <sprawl/core/result.h>
#include <sprawl/math/world_position.h>
#include <sprawl/scene/environment.h>

#include <span>
#include <string>
#include <vector>

namespace sprawl::cli {

struct Pose {
    std::string name;
    WorldPosition eye;
    float3 direction;
    std::optional<float> hour;
    std::optional<scene::Weather> weather;
};

/// Both are three numbers. Fails if the eye is outside the world, or at the point that it looks at.
[[nodiscard]] Result<Pose> make_pose(std::span<const double> eye, std::span<const double> look);

/// Reads a JSON list of {"name", "eye", "look"}, each perhaps with a "time" and a "weather". The names are distinct,
/// and each is fit to start a file's name.
[[nodiscard]] Result<std::vector<Pose>> read_poses_file(const std::string& path);

}  // namespace sprawl::cli
