// Runs a program as a user would. For `sprawl`, add to the test's CMakeLists.txt:
//
//     add_dependencies(test_NAME sprawl)
//     target_compile_definitions(test_NAME PRIVATE SPRAWL_PROGRAM="$<TARGET_FILE:sprawl>")
#pragma once

#include "support/temporary_folder.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace sprawl::test {

struct ProcessSettings {
    std::vector<std::string> environment;  ///< "NAME=VALUE" sets a variable, and "NAME" removes it.
    rlim_t largest_file = RLIM_INFINITY;   ///< A write past this many bytes fails, as on a full disk.
    std::string error_device;              ///< Takes the place of standard error; a terminal, say.
};

struct ProcessResult {
    int status = 0;  ///< The exit status, or 128 plus the signal that ended it.
    std::string out;
    std::string error;
};

/// A child process. One that is not waited for is killed.
class Process {
public:
    /// The first argument is the program's path.
    explicit Process(std::vector<std::string> arguments, const ProcessSettings& settings = {}) {
        std::vector<std::string> variables = environment_with(settings.environment);
        const std::vector<char*> argv = pointers_to(arguments), envp = pointers_to(variables);
        const std::string out = streams_ / "out";
        const std::string error = settings.error_device.empty() ? streams_ / "error" : settings.error_device;
        const rlimit file_limit{settings.largest_file, settings.largest_file};
        id_ = fork();
        if (id_ < 0) throw std::runtime_error{"Cannot start " + arguments[0]};
        if (id_ > 0) return;
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
        dup2(open(out.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR), STDOUT_FILENO);
        dup2(open(error.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | O_NOCTTY, S_IRUSR | S_IWUSR), STDERR_FILENO);
        setrlimit(RLIMIT_FSIZE, &file_limit);
        std::signal(SIGINT, SIG_DFL);  // A shell's background jobs ignore it.
        execve(argv[0], argv.data(), envp.data());
        _exit(127);
    }
    ~Process() {
        if (id_ <= 0) return;
        send(SIGKILL);
        waitpid(id_, nullptr, 0);
    }

    void send(int signal) const { kill(id_, signal); }
    [[nodiscard]] std::string error_so_far() const { return read_file(streams_ / "error"); }
    [[nodiscard]] std::string output_so_far() const { return read_file(streams_ / "out"); }
    /// Whether it has a handler for the signal.
    [[nodiscard]] bool catches(int signal) const {
        std::ifstream status{own("status")};
        for (std::string word; status >> word && word != "SigCgt:";) {
        }
        std::uint64_t caught = 0;
        status >> std::hex >> caught;
        return (caught >> (signal - 1) & 1) != 0;
    }
    /// Whether the path of one of its open files holds that text.
    [[nodiscard]] bool has_open(std::string_view text) const {
        std::error_code gone;
        for (std::filesystem::directory_iterator file{own("fd"), gone}; file != end(file); file.increment(gone)) {
            if (std::filesystem::read_symlink(*file, gone).native().contains(text)) return true;
        }
        return false;
    }
    [[nodiscard]] bool has_ended() const {
        siginfo_t ended{};
        waitid(P_PID, id_t(id_), &ended, WEXITED | WNOHANG | WNOWAIT);
        return ended.si_pid != 0;
    }

    ProcessResult wait() {
        int status = 0;
        waitpid(std::exchange(id_, 0), &status, 0);
        return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_file(streams_ / "out"),
                error_so_far()};
    }

private:
    [[nodiscard]] std::string own(const std::string& name) const { return "/proc/" + std::to_string(id_) + '/' + name; }

    static std::vector<std::string> environment_with(const std::vector<std::string>& changes) {
        std::vector<std::string> variables;
        for (char** variable = environ; *variable != nullptr; ++variable) variables.emplace_back(*variable);
        for (const std::string& change : changes) {
            const std::string prefix = change.substr(0, change.find('=')) + '=';
            std::erase_if(variables, [&](const std::string& variable) { return variable.starts_with(prefix); });
            if (change.starts_with(prefix)) variables.push_back(change);
        }
        return variables;
    }

    static std::vector<char*> pointers_to(std::vector<std::string>& strings) {
        std::vector<char*> pointers;
        for (std::string& string : strings) pointers.push_back(string.data());
        pointers.push_back(nullptr);
        return pointers;
    }

    TemporaryFolder streams_;
    pid_t id_ = 0;
};

#ifdef SPRAWL_PROGRAM
inline ProcessResult run_sprawl(std::vector<std::string> arguments, const ProcessSettings& settings = {}) {
    arguments.insert(arguments.begin(), SPRAWL_PROGRAM);
    return Process{std::move(arguments), settings}.wait();
}
#endif

}  // namespace sprawl::test
