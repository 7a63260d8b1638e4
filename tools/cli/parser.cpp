#include "parser.h"

#include <CLI/CLI.hpp>

namespace sprawl::cli {
namespace {

class Cli11Options final : public Options {
public:
    explicit Cli11Options(CLI::App& app) : app_(app) {}

    void flag(const std::string& names, const std::string& help, bool& target) override {
        app_.add_flag_callback(names, [&target] { target = true; }, help);
    }

    void custom(const OptionSpec& spec, std::function<Result<>(std::string_view)> accept) override {
        const auto accept_all = [accept, names = spec.names](const CLI::results_t& values) {
            for (const std::string& value : values) {
                const Result<> accepted = accept(value);
                if (!accepted) throw CLI::ValidationError{names, accepted.error().message.c_str()};
            }
            return true;
        };
        CLI::Option* option = app_.add_option(spec.names, CLI::callback_t{accept_all}, spec.help);
        option->type_name(spec.value)->required(spec.occurs == Occurs::once);
        if (spec.occurs == Occurs::any_number) option->take_all();
    }

private:
    CLI::App& app_;
};

}  // namespace

Result<std::optional<std::size_t>> parse_arguments(std::span<const char* const> arguments,
                                                   std::span<const Subcommand> subcommands,
                                                   const std::string& version) {
    CLI::App app{"Cooks a city into one file, and streams it round a camera.", "sprawl"};
    app.set_version_flag("--version", "sprawl " + version);
    app.require_subcommand(0, 1);
    std::string names;
    for (const Subcommand& subcommand : subcommands) {
        Cli11Options options{*app.add_subcommand(subcommand.name, subcommand.summary)};
        subcommand.declare(options);
        names += (names.empty() ? "" : ", ") + subcommand.name;
    }

    try {
        app.parse(int(arguments.size()), arguments.data());
    } catch (const CLI::Success& answer) {
        app.exit(answer);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        if (!app.get_subcommands().empty()) return fail(ErrorCode::bad_input, error.what());
    }
    for (std::size_t index = 0; index < subcommands.size(); ++index) {
        if (app.got_subcommand(subcommands[index].name)) return index;
    }
    if (arguments.size() < 2) return fail(ErrorCode::bad_input, "name a command: ", names);
    return fail(ErrorCode::bad_input, "'", arguments[1], "' is not a command; there are ", names);
}

}  // namespace sprawl::cli
