// What a subcommand of `sprawl` is. To add one, write its file, declare it here and list it in main.cpp.
#pragma once

#include "options.h"

#include <nlohmann/json.hpp>

#include <memory>

namespace sprawl::cli {

using Json = nlohmann::ordered_json;

/// What goes to standard output: `json` with --json, and otherwise `text`. Commands print only to standard error.
struct Output {
    Json json = Json::object();
    std::string text;
    bool is_json = false;
    bool is_printed = false;  ///< By a command that has to say where it listens before it ends.
    int ending_signal = 0;    ///< Cut the command short. It is raised once this is printed, so that a script stops too.
};

class Command {
public:
    virtual ~Command() = default;

    /// Binds the command's members to its options. --help, --json and --workers are already there.
    virtual void declare(Options& options) = 0;
    /// Checks the options against each other. A failure is wrong usage: exit status 2.
    [[nodiscard]] virtual Result<> check_usage() const { return {}; }
    /// Runs on the main thread, with the job system started. A failure is printed, and gives exit status 1;
    /// what `output` holds by then is printed too.
    [[nodiscard]] virtual Result<> run(Output& output) = 0;
};

std::unique_ptr<Command> make_cook_command();
std::unique_ptr<Command> make_info_command();
std::unique_ptr<Command> make_verify_command();
std::unique_ptr<Command> make_probe_command();
std::unique_ptr<Command> make_map_command();
std::unique_ptr<Command> make_play_command();
std::unique_ptr<Command> make_render_command();
std::unique_ptr<Command> make_bench_command();
std::unique_ptr<Command> make_movie_command();
std::unique_ptr<Command> make_serve_command();
std::unique_ptr<Command> make_edit_command();
std::unique_ptr<Command> make_new_command();

}  // namespace sprawl::cli
