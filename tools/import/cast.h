#pragma once

#include <sprawl/core/result.h>
#include <sprawl/prefab/world_source.h>

#include <filesystem>
#include <memory>

namespace sprawl::import {

/// glTF files, as docs/animation.md describes them. An empty list keeps the source's own.
struct CastFiles {
    std::vector<std::filesystem::path> people;
    std::vector<std::filesystem::path> cars;
};

/// The same world with other people or cars. Fails as read_gltf() does, and may be called from the same threads.
[[nodiscard]] Result<std::unique_ptr<prefab::WorldSource>> recast(std::unique_ptr<prefab::WorldSource> source,
                                                                  const CastFiles& files);

}  // namespace sprawl::import
