// Turns a world's source into one .world file. docs/cooking.md describes the stages.
#pragma once

#include <sprawl/cook/output_file.h>
#include <sprawl/prefab/world_source.h>

#include <functional>
#include <string_view>

namespace sprawl::cook {

struct Progress {
    std::string_view stage;  ///< Such as "Building".
    std::size_t done = 0;
    std::size_t total = 0;
};

/// Called from any job, one call at a time. Within a stage, `done` rises from 0 to `total`.
using ProgressCallback = std::function<void(const Progress&)>;

/// What the file itself does not tell.
struct Report {
    std::vector<prefab::Skipped> skipped;
};

/// Cooks on the job system and commits `output`. The same source gives the same bytes at any worker count.
/// Fails with `bad_input`, naming the source object, or with `io`; the output's path then holds what it held before.
/// Threads: blocks until it is done, so call it from the thread that started the job system.
[[nodiscard]] Result<Report> cook(const prefab::WorldSource& source, OutputFile output,
                                  const ProgressCallback& progress = {});
[[nodiscard]] Result<Report> cook(const prefab::WorldSource& source, const std::filesystem::path& output,
                                  const ProgressCallback& progress = {});

}  // namespace sprawl::cook
