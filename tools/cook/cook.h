// Turns a world's source into one .world file. docs/cooking.md describes the stages.
#pragma once

#include <sprawl/cook/output_file.h>
#include <sprawl/prefab/memo.h>

#include <functional>
#include <stop_token>
#include <string_view>

namespace sprawl::cook {

struct Progress {
    std::string_view stage;  ///< Such as "Building".
    std::size_t done = 0;
    std::size_t total = 0;
};

/// Called from any job, one call at a time. Within a stage, `done` rises from 0 to `total`.
using ProgressCallback = std::function<void(const Progress&)>;

struct Settings {
    /// A file in which to keep this cook's work, so that the next redoes only what has changed; empty for none.
    /// Whatever it holds is replaced, and makes no difference to the result.
    std::filesystem::path cache{};
    ProgressCallback progress{};
    std::stop_token stop{};  ///< Makes the cook fail with `cancelled`.
    Flush flush = Flush::yes;
};

/// Gives a source that lasts until the cook ends, or until the next call. The memo is part of the cache.
using ReadSource = std::function<Result<const prefab::WorldSource*>(prefab::Memo&)>;

/// What the file itself does not tell.
struct Report {
    std::vector<prefab::Skipped> skipped;
    std::size_t sectors_cooked = 0;
    std::size_t sectors_reused = 0;
    std::string cache_problem;  ///< Why the cache could not be used or kept, if so.
};

/// Cooks on the job system and commits `output`. The same source gives the same bytes at any worker count.
/// Fails with `bad_input`, naming the source object, or with `io`; the output's path then holds what it held before.
/// Threads: blocks until it is done, so call it from no job.
[[nodiscard]] Result<Report> cook(const ReadSource& read, OutputFile output, const Settings& settings = {});
[[nodiscard]] Result<Report> cook(const prefab::WorldSource& source, OutputFile output, const Settings& settings = {});
[[nodiscard]] Result<Report> cook(const prefab::WorldSource& source, const std::filesystem::path& output,
                                  const Settings& settings = {});

}  // namespace sprawl::cook
