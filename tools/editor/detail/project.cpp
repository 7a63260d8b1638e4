#include <sprawl/editor/detail/project.h>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

namespace sprawl::editor {
namespace {

Result<fs::path> resolve_in(const fs::path& folder, const fs::path& path) {
    std::error_code error;
    fs::path whole = fs::weakly_canonical(path, error);
    // That stops following links at the first part that is absent, though a ".." may undo that part.
    if (!error) whole = fs::weakly_canonical(whole, error);
    if (error) return fail(ErrorCode::io, path.native(), ": ", error.message());
    if (std::ranges::mismatch(folder, whole).in1 == folder.end()) return whole;
    return fail(ErrorCode::bad_input, path.native(),
                ": is outside the project's folder; --project FOLDER gives a wider one");
}

}  // namespace

Stamp stamp_of(const fs::path& path) {
    struct stat status{};
    if (stat(path.c_str(), &status) != 0) return {};
    return {std::int64_t(status.st_ino), status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
}

bool Stamps::have_changed() const {
    return std::ranges::any_of(files, [](const auto& file) { return stamp_of(file.first) != file.second; });
}

Result<Project> Project::open(const fs::path& world, const fs::path& folder) {
    SPRAWL_TRY(cook::File::open(world));
    const fs::path home = fs::canonical(fs::absolute(world).parent_path());
    if (std::error_code ignored; !folder.empty() && !fs::is_directory(folder, ignored))
        return fail(ErrorCode::bad_input, folder.native(), ": is not a folder");
    const fs::path root = folder.empty() ? home : fs::canonical(folder);
    const fs::path own = home / ('.' + world.filename().native() + ".editor");
    SPRAWL_TRY(resolve_in(root, home / world.filename()));
    SPRAWL_TRY(resolve_in(root, own));

    if (mkdir(own.c_str(), ACCESSPERMS) != 0 && errno != EEXIST) return cook::system_failure(own.native(), "make");
    const int descriptor = ::open(own.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) return cook::system_failure(own.native(), "open");
    Project project{home / world.filename(), root, {descriptor, own}};
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return fail(ErrorCode::io, world.native(), ": another editor has it open");
    const cook::OutputFile ignore = SPRAWL_TRY(project.prepare(project.own_file(".gitignore"), "*\n"));
    SPRAWL_TRY(ignore.commit(cook::Flush::no));
    return project;
}

Result<fs::path> Project::resolve(const fs::path& path) const { return resolve_in(folder_, path); }

std::string Project::name_of(const fs::path& path) const { return path.lexically_normal().lexically_relative(folder_); }

Error Project::shortened(const Error& error) const {
    std::string message{error.message.view()};
    const std::string prefix = folder_ / "";
    while (prefix.size() > 1 && message.contains(prefix)) message.erase(message.find(prefix), prefix.size());
    return fail(error.code, message).error();
}

import::ReadGuard Project::guard(Stamps& read) const {
    return import::ReadGuard{[this, &read](const fs::path& path) -> Result<> {
        if (read.files.contains(path)) return {};
        SPRAWL_TRY(resolve(path));
        read.files.emplace(path, stamp_of(path));
        return {};
    }};
}

Result<cook::OutputFile> Project::prepare(const fs::path& path, std::string_view bytes) const {
    const fs::path target = SPRAWL_TRY(resolve(path));
    if (std::error_code ignored; fs::is_symlink(target, ignored))
        return fail(ErrorCode::bad_input, path.native(), ": is a link to no file");
    cook::OutputFile output = SPRAWL_TRY(cook::OutputFile::create(target));
    SPRAWL_TRY(output.file().write(0, std::as_bytes(std::span{bytes})));
    return output;
}

}  // namespace sprawl::editor
