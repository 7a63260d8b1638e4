// The file that holds unsaved work, so that it outlasts a crash. Its texts are whole, for a person to take out too.
#pragma once

#include <sprawl/editor/detail/project.h>

namespace sprawl::editor {

struct UnsavedFile {
    fs::path path;
    std::string text;
    std::uint64_t started_from = 0;  ///< A hash of the saved text that it is a change of.
};

/// Empty if there is none. Fails with `bad_input`, or `unsupported` for a later version.
[[nodiscard]] Result<std::vector<UnsavedFile>> read_journal(const Project& project);
/// Whole or not at all. With no files, it is removed.
[[nodiscard]] Result<> write_journal(const Project& project, std::span<const UnsavedFile> files);

}  // namespace sprawl::editor
