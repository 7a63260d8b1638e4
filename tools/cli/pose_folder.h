#pragma once

#include "command.h"
#include "picture_file.h"
#include "poses_file.h"

#include <sprawl/app/engine.h>

namespace sprawl::cli {

/// The folder of `render --poses`. Each pose has its layers and a record, NAME.camera.json, which is taken away before
/// any layer is replaced and written after the last: so a record vouches for its layers however a run ends.
/// Any number of processes may write different poses to one folder.
class PoseFolder {
public:
    /// `options` are all those that a picture depends on.
    PoseFolder(std::filesystem::path folder, PictureFormat format, std::vector<render::Layer> layers,
               const world::World& world, Json options);

    /// Whether it has all of the pose's layers, made from the same world, pose and options.
    [[nodiscard]] bool has(const Pose& pose) const;
    /// From the engine's last frame. The record holds all that `about` does.
    [[nodiscard]] Result<> write(const Pose& pose, const Json& about, app::Engine& engine) const;

    [[nodiscard]] std::filesystem::path path_of(const Pose& pose, render::Layer layer) const;
    [[nodiscard]] std::filesystem::path record_of(const Pose& pose) const;

private:
    [[nodiscard]] Json source_of(const Pose& pose) const;

    std::filesystem::path folder_;
    PictureFormat format_;
    std::vector<render::Layer> layers_;
    std::string world_hash_;
    Json options_;
};

}  // namespace sprawl::cli
