#pragma once

#include <sprawl/cook/output_file.h>
#include <sprawl/import/read_guard.h>

#include <map>

namespace sprawl::editor {

namespace fs = std::filesystem;

/// What tells, with no reading, that a file is not as it was. All zeros for one that is absent.
using Stamp = std::array<std::int64_t, 4>;
[[nodiscard]] Stamp stamp_of(const fs::path& path);

/// The files that something was read from.
struct Stamps {
    [[nodiscard]] bool have_changed() const;

    std::map<fs::path, Stamp> files;
};

/// The folder outside which the editor reads and writes nothing, wherever a link leads. Threads: any.
class Project {
public:
    /// The folder is by default that of the world. Makes the editor's own folder beside the world and locks it, so it
    /// fails with `io` while another editor has the world open.
    [[nodiscard]] static Result<Project> open(const fs::path& world, const fs::path& folder = {});

    [[nodiscard]] const fs::path& world() const { return world_; }
    [[nodiscard]] const fs::path& folder() const { return folder_; }
    [[nodiscard]] fs::path own_file(std::string_view name) const { return fs::path{own_folder_.name()} / name; }

    /// The same path with no links. Fails with `bad_input` if that is outside the folder.
    [[nodiscard]] Result<fs::path> resolve(const fs::path& path) const;
    /// From the folder.
    [[nodiscard]] std::string name_of(const fs::path& path) const;
    /// The same error, with its paths from the folder.
    [[nodiscard]] Error shortened(const Error& error) const;

    /// Keeps the importers inside the folder, and notes in `read` what they ask for.
    [[nodiscard]] import::ReadGuard guard(Stamps& read) const;
    /// It takes its place when it is committed.
    [[nodiscard]] Result<cook::OutputFile> prepare(const fs::path& path, std::string_view bytes = {}) const;

private:
    Project(fs::path world, fs::path folder, cook::File own_folder)
        : world_{std::move(world)}, folder_{std::move(folder)}, own_folder_{std::move(own_folder)} {}

    fs::path world_;
    fs::path folder_;
    cook::File own_folder_;
};

}  // namespace sprawl::editor
