#pragma once

#include <sprawl/editor/detail/project.h>

namespace sprawl::editor {

/// One of a world's TOML files, as the editor has it and as the disk does. Both texts are UTF-8.
struct SourceFile {
    /// Looks at the disk. Gives the text there, unless the file is untouched or cannot be read.
    [[nodiscard]] std::optional<std::string> look(const Project& project, const fs::path& path);
    /// In the encoding that it was found in.
    [[nodiscard]] std::string bytes() const;
    [[nodiscard]] bool is_modified() const { return text != saved || unreadable; }

    std::string text;
    std::string saved;
    std::optional<Stamp> stamp;
    std::optional<std::endian> utf16;
    std::optional<Error> unreadable;
    bool is_in_conflict = false;  ///< Both have changed.
};

}  // namespace sprawl::editor
