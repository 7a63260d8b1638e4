#include <sprawl/reload/detail/recipe.h>

#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>
#include <sstream>

namespace sprawl::reload::detail {
namespace {

/// A file with no name, so that nothing is left behind however the program ends. A child reaches it by its path.
class ScratchFile {
public:
    ScratchFile() = default;
    ScratchFile(const ScratchFile&) = delete;
    ~ScratchFile() { close(descriptor_); }

    [[nodiscard]] int descriptor() const { return descriptor_; }
    [[nodiscard]] std::string path() const {
        return "/proc/" + std::to_string(getpid()) + "/fd/" + std::to_string(descriptor_);
    }

private:
    int descriptor_ = memfd_create("shader", MFD_CLOEXEC);
};

std::string read_whole(const std::string& path) { return (std::ostringstream{} << std::ifstream{path}.rdbuf()).str(); }

/// The words after the colon of a Make rule.
std::vector<std::filesystem::path> prerequisites(const std::string& rule) {
    std::vector<std::filesystem::path> paths;
    std::string word;
    for (std::size_t index = rule.find(": "); index < rule.size(); ++index) {
        const std::string_view rest = std::string_view{rule}.substr(index);
        if (rest.starts_with("\\ ") || rest.starts_with("\\#") || rest.starts_with("$$")) {
            word += rule[++index];
        } else if (rest[0] != ' ' && rest[0] != '\n' && !rest.starts_with("\\\n")) {
            word += rest[0];
        } else if (const std::string ended = std::exchange(word, {}); !ended.empty() && ended != ":") {
            paths.emplace_back(ended);
        }
    }
    return paths;
}

/// Clang refuses a precompiled header once one of its files has been saved.
void drop_stale_header(std::vector<std::string>& command) {
    const auto option = std::ranges::find(command, "--pch");
    if (command.end() - option < 2) return;
    std::error_code missing;
    const auto made = std::filesystem::last_write_time(option[1], missing);
    const auto is_newer = [&](const auto& input) { return std::filesystem::last_write_time(input, missing) > made; };
    if (std::ranges::any_of(prerequisites(read_whole(option[1] + ".d")), is_newer)) command.erase(option, option + 2);
}

bool run(std::vector<std::string> command, const ScratchFile& output, const ScratchFile& errors) {
    std::vector<char*> words;
    for (std::string& word : command) words.push_back(word.data());
    words.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output.descriptor(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors.descriptor(), STDERR_FILENO);
    pid_t child = 0;
    int status = posix_spawn(&child, words[0], &actions, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    return status == 0 && TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) == child && status == 0;
}

std::optional<std::map<std::string, Translated>> read_pack(const std::string& path) {
    std::ifstream pack{path, std::ios::binary};
    std::string name;
    if (!std::getline(pack, name) || name != "sprawl-shaders 1") return std::nullopt;
    std::map<std::string, Translated> entries;
    while (pack >> name) {
        Translated& entry = entries[name];
        pack >> entry.interface;
        for (std::vector<std::uint32_t>& words : entry.modules) {
            std::size_t bytes = 0;
            pack >> bytes;
            words.resize(bytes / sizeof(std::uint32_t));
        }
        pack.ignore();
        for (std::vector<std::uint32_t>& words : entry.modules)
            pack.read(reinterpret_cast<char*>(words.data()), std::streamsize(std::span{words}.size_bytes()));
        if (!pack) return std::nullopt;
    }
    return entries;
}

}  // namespace

std::optional<Recipe> Recipe::read(const std::filesystem::path& file) {
    std::ifstream lines{file};
    std::string version, rule;
    if (!std::getline(lines, version) || version != "sprawl-recipe 1" || !std::getline(lines, rule))
        return std::nullopt;
    Recipe recipe;
    for (std::string word; std::getline(lines, word);) {
        if (!word.empty()) recipe.command_.push_back(word);
    }
    recipe.inputs_ = prerequisites(read_whole(rule));
    if (recipe.command_.empty() || recipe.inputs_.empty()) return std::nullopt;
    return recipe;
}

std::expected<std::map<std::string, Translated>, std::string> Recipe::translate(shader::ProgramList programs) {
    const ScratchFile pack, rule, errors;
    std::vector<std::string> command = command_;
    drop_stale_header(command);
    command.insert(command.end(), {"--emit", "pack", "-o", "-", "--depfile", rule.path()});
    for (const shader::Program* program : programs)
        command.push_back("--entry=" + std::string{program->qualified_name});
    const bool has_succeeded = run(command, pack, errors);
    // A failure may lie in a header that was not included before.
    for (std::filesystem::path& input : prerequisites(read_whole(rule.path()))) {
        if (!std::ranges::contains(inputs_, input)) inputs_.push_back(std::move(input));
    }
    if (auto entries = has_succeeded ? read_pack(pack.path()) : std::nullopt) return *std::move(entries);
    const std::string printed = read_whole(errors.path());
    return std::unexpected{printed.empty() ? "error: " + command_[0] + " did not run to its end" : printed};
}

}  // namespace sprawl::reload::detail
