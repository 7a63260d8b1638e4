#pragma once

#include <sprawl/core/result.h>
#include <sprawl/prefab/memo.h>

#include <filesystem>
#include <memory>

namespace sprawl::import {

/// Whether the name ends in .toml, in any letter case.
[[nodiscard]] bool is_world_toml_path(const std::filesystem::path& path);

/// Reads a world as docs/authoring.md describes it, with the files, models and city that it names. Only local files are
/// opened. Every prefab of the result has a key. `workers` is as in OsmOptions. With a memo the city is its
/// base, and if the memo knows it, its map is read only when something is asked of it.
/// Fails with `not_found`, `io`, `bad_input`, or `unsupported` for a later version; the message starts with the file
/// and the line. Does not throw. Threads: blocks on the files, so call it from no job. Calls may overlap.
[[nodiscard]] Result<std::unique_ptr<prefab::WorldSource>> read_world_toml(const std::filesystem::path& path,
                                                                           unsigned workers = 1,
                                                                           prefab::Memo* memo = nullptr);

}  // namespace sprawl::import
