#include <sprawl/editor/detail/journal.h>

#include <unistd.h>

#include <fstream>
#include <sstream>

namespace sprawl::editor {
namespace {

constexpr std::string_view kJournalName = "unsaved";
constexpr std::string_view kJournalMagic = "sprawl-unsaved";
constexpr int kJournalVersion = 1;

}  // namespace

Result<std::vector<UnsavedFile>> read_journal(const Project& project) {
    const fs::path path = SPRAWL_TRY(project.resolve(project.own_file(kJournalName)));
    std::vector<UnsavedFile> files;
    if (stamp_of(path) == Stamp{}) return files;
    const std::uint64_t size = SPRAWL_TRY(cook::File::open(path)).size();
    const auto damaged = fail(ErrorCode::bad_input, path.native(),
                              ": the record of unsaved work is damaged; move it away to go on without it");

    std::ifstream input{path, std::ios::binary};
    std::string magic;
    int version = 0;
    std::size_t count = 0;
    if (!(input >> magic >> version) || magic != kJournalMagic) return damaged;
    if (version != kJournalVersion) {
        return fail(ErrorCode::unsupported, path.native(), ": the unsaved work is of version ", version,
                    ", and this program reads version ", kJournalVersion);
    }
    for (input >> count; input && files.size() < count;) {
        UnsavedFile& file = files.emplace_back();
        std::size_t bytes = 0;
        if (!(input >> file.path >> file.started_from >> bytes) || bytes > size) return damaged;
        file.text.resize(bytes);
        input.ignore().read(file.text.data(), std::streamsize(bytes));
        file.path = SPRAWL_TRY(project.resolve(project.world().parent_path() / file.path));
    }
    if (!input) return damaged;
    return files;
}

Result<> write_journal(const Project& project, std::span<const UnsavedFile> files) {
    const fs::path path = project.own_file(kJournalName);
    if (files.empty()) {
        if (unlink(path.c_str()) != 0 && errno != ENOENT) return cook::system_failure(path.native(), "remove");
        return {};
    }
    std::ostringstream output;
    output << kJournalMagic << ' ' << kJournalVersion << ' ' << files.size() << '\n';
    for (const auto& [name, text, started_from] : files) {
        output << name.lexically_relative(project.world().parent_path()) << ' ' << started_from << ' ' << text.size()
               << '\n'
               << text << '\n';
    }
    return SPRAWL_TRY(project.prepare(path, output.view())).commit();
}

}  // namespace sprawl::editor
