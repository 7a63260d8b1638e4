#pragma once

#include <sprawl/core/result.h>
#include <sprawl/prefab/world_source.h>

#include <filesystem>
#include <memory>

namespace sprawl::import {

/// Whether the name ends in .gltf or .glb, in any letter case.
[[nodiscard]] bool is_gltf_path(const std::filesystem::path& path);

/// Reads the default scene of a glTF 2.0 file as it is: the same coordinates, with nothing added. Each mesh becomes a
/// library mesh, and each use of it a node. Only local files are opened, and none after the call.
/// Fails with `not_found`, `io`, `bad_input`, or `unsupported` for a later version or an unknown required extension.
/// Lesser faults are logged as warnings, one for each cause. Does not throw.
/// Threads: blocks on the files, so call it from no job. Calls may overlap.
[[nodiscard]] Result<std::unique_ptr<prefab::WorldSource>> read_gltf(const std::filesystem::path& path);

}  // namespace sprawl::import
