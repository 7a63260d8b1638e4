#include "command.h"
#include "parser.h"

#include <sprawl/jobs/scheduler.h>
#include <sprawl/trace/log.h>

#include <csignal>
#include <cstdio>

namespace sprawl::cli {
namespace {

enum ExitStatus { kDone = 0, kFailed = 1, kWrongUsage = 2 };

struct Entry {
    const char* name;
    const char* summary;
    std::unique_ptr<Command> (*make)();
};

constexpr Entry kCommands[] = {
    {"cook", "Turn a map, a model or an invented city into a world file", make_cook_command},
    {"info", "Say what a world holds", make_info_command},
    {"verify", "Read and check every byte of a world", make_verify_command},
    {"probe", "List the surfaces that a vertical line crosses", make_probe_command},
    {"map", "Paint a world from above, from its minimap tiles", make_map_command},
    {"play", "Drive and fly through a world in a window", make_play_command},
    {"render", "Write pictures of a world, with no window", make_render_command},
    {"bench", "Drive a fixed route, and report times and memory", make_bench_command},
    {"movie", "Draw one frame of a Lottie file", make_movie_command},
    {"serve", "Run a world with no window, under remote control", make_serve_command},
    {"edit", "Edit a world.toml in a browser", make_edit_command},
    {"new", "Write a small game to start from", make_new_command},
};

struct SharedOptions {
    bool json = false;
    std::uint64_t workers = 0;

    void declare(Options& options) {
        options.flag("--json", "Print one JSON object", json);
        options.whole_number({"--workers", "N", "Threads that run jobs (default: one for each core)"}, workers, 1,
                             jobs::Scheduler::kMostWorkers);
    }
};

/// Prints the output and any error, and gives the exit status.
ExitStatus finish(Output output, const Result<>& result, ExitStatus failure) {
    if (!result) output.json["error"] = result.error().message.view();
    const std::string text = output.is_printed ? ""
                             : output.is_json  ? output.json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n'
                                               : output.text;
    const bool printed = std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0;
    if (!result) {
        trace::error(result.error().message, failure == kWrongUsage ? " (see --help)" : "");
        return failure;
    }
    if (!printed) trace::error("cannot write to standard output");
    if (output.ending_signal != 0) std::raise(output.ending_signal);
    return printed ? kDone : kFailed;
}

Result<> run_command(Command& command, const SharedOptions& shared, Output& output) {
    try {
        const jobs::Scheduler scheduler{unsigned(shared.workers)};
        return command.run(output);
    } catch (const std::bad_alloc&) {
        return fail(ErrorCode::over_budget, "out of memory");
    }
}

ExitStatus run(std::span<const char* const> arguments) {
    SharedOptions shared;
    std::vector<std::unique_ptr<Command>> commands;
    std::vector<Subcommand> subcommands;
    for (const Entry& entry : kCommands) {
        Command& command = *commands.emplace_back(entry.make());
        subcommands.push_back({entry.name, entry.summary, [&](Options& options) {
                                   command.declare(options);
                                   shared.declare(options);
                               }});
    }

    const Result<std::optional<std::size_t>> chosen = parse_arguments(arguments, subcommands, SPRAWL_VERSION);
    if (!chosen) {
        const bool as_json = std::ranges::contains(arguments, std::string_view{"--json"});
        return finish({.is_json = as_json}, std::unexpected{chosen.error()}, kWrongUsage);
    }
    if (!*chosen) return kDone;

    Command& command = *commands[**chosen];
    if (const Result<> usage = command.check_usage(); !usage)
        return finish({.is_json = shared.json}, usage, kWrongUsage);
    Output output{.is_json = shared.json};
    const Result<> result = run_command(command, shared, output);
    return finish(std::move(output), result, kFailed);
}

}  // namespace
}  // namespace sprawl::cli

int main(int count, char** arguments) {
    std::signal(SIGXFSZ, SIG_IGN);  // A write past the file size limit then fails like any other.
    return sprawl::cli::run({arguments, std::size_t(count)});
}
