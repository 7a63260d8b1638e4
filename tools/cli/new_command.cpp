#include "command.h"

#include <sprawl/cook/output_file.h>
#include <sprawl/play/detail/session.h>
#include <sprawl/trace/log.h>

#include <format>

namespace sprawl::cli {
namespace {

namespace fs = std::filesystem;

struct GameFile {
    std::string_view name;
    std::string_view text;
};

constexpr GameFile kGameFiles[] = {
#include "new_game.inc"
};

std::string quoted_for_shell(std::string_view word) {
    const auto is_plain = [](unsigned char letter) { return std::isalnum(letter) || std::strchr("_./+-", letter); };
    if (std::ranges::all_of(word, is_plain)) return std::string{word};
    std::string text = "'";
    for (const char letter : word) text += letter == '\'' ? std::string{"'\\''"} : std::string{letter};
    return text + "'";
}

/// The one that this program is part of, if it is.
std::optional<fs::path> own_sdk() {
    fs::path prefix = play::program_path().parent_path().parent_path();
    std::error_code ignored;
    if (!fs::exists(prefix / "lib/cmake/Sprawl/SprawlConfig.cmake", ignored)) return {};
    return prefix;
}

class NewCommand final : public Command {
public:
    void declare(Options& options) override {
        options.text({"FOLDER", "", "One that is empty, or does not exist yet", Occurs::once}, folder_);
    }

    Result<> check_usage() const override {
        if (folder_.empty()) return fail(ErrorCode::bad_input, "FOLDER needs a name");
        return {};
    }

    Result<> run(Output& output) override {
        if (const Result<> written = write_files(); !written) {
            std::error_code ignored;
            for (const fs::path& path : made_ | std::views::reverse) fs::remove(path, ignored);
            return written;
        }
        output.json["folder"] = folder_.native();
        for (const GameFile& file : kGameFiles) output.json["files"].push_back((folder_ / file.name).native());

        const std::string path = fs::absolute(folder_);
        if (const std::size_t odd = path.find_first_of("\";\\:|"); odd != path.npos)
            trace::warn(path, ": CMake cannot build in a path with ", path[odd], " in it, so rename the folder first");
        const std::optional<fs::path> sdk = own_sdk();
        output.text = std::format(
            "Wrote a game. To build and play it{}\n\n"
            "    cd {}\n    cmake -B build -DCMAKE_PREFIX_PATH={}\n    cmake --build build\n    build/game\n",
            sdk ? ":" : ", run `./run install ~/sprawl-sdk` in Sprawl's checkout, and then:", quoted_for_shell(path),
            sdk ? quoted_for_shell(sdk->native()) : "\"$HOME/sprawl-sdk\"");
        return {};
    }

private:
    Result<> check_unused() const {
        std::error_code error;
        const fs::directory_iterator contents{folder_, error};
        if (error) return fail(ErrorCode::bad_input, folder_.native(), ": ", error.message());
        if (contents == fs::directory_iterator{}) return {};
        return fail(ErrorCode::bad_input, folder_.native(), ": the folder is not empty, so nothing was written");
    }

    Result<> make_folders(const fs::path& folder) {
        fs::path path;
        for (const fs::path& name : folder) {
            std::error_code error;
            if (fs::create_directory(path /= name, error)) made_.push_back(path);
            if (error) return fail(ErrorCode::io, path.native(), ": cannot make the folder: ", error.message());
        }
        return {};
    }

    Result<> write_files() {
        SPRAWL_TRY(make_folders(folder_));
        SPRAWL_TRY(check_unused());
        for (const auto& [name, text] : kGameFiles) {
            const fs::path path = folder_ / name;
            SPRAWL_TRY(make_folders(path.parent_path()));
            const cook::OutputFile file = SPRAWL_TRY(cook::OutputFile::create(path));
            SPRAWL_TRY(file.file().write(0, std::as_bytes(std::span{text})));
            SPRAWL_TRY(file.commit());
            made_.push_back(path);
        }
        return {};
    }

    fs::path folder_;
    std::vector<fs::path> made_;  ///< To be removed after a failure.
};

}  // namespace

std::unique_ptr<Command> make_new_command() { return std::make_unique<NewCommand>(); }

}  // namespace sprawl::cli
