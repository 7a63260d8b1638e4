#pragma once

#include <sprawl/core/result.h>

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace sprawl::cli {

constexpr const char* kCookedWorldHelp = "A file that `sprawl cook` made";

enum class Occurs { at_most_once, once, any_number };

struct OptionSpec {
    std::string names;  ///< "-o,--output"; or, with no dashes, the name of a positional argument.
    std::string value;  ///< How the help shows its value, such as "X,Z".
    std::string help;
    Occurs occurs = Occurs::at_most_once;
};

/// Finite numbers between separators, as in "-5,3" or "1920x1080". Spaces round each are allowed.
[[nodiscard]] Result<std::vector<double>> parse_numbers(std::string_view text, std::size_t count, char separator = ',');
[[nodiscard]] Result<double> parse_number(std::string_view text, double lowest, double highest);
[[nodiscard]] Result<std::uint64_t> parse_whole_number(std::string_view text, std::uint64_t lowest,
                                                       std::uint64_t highest);

/// A command's options. A target is left as it is unless its option is given; a bad value is wrong usage.
/// This keeps CLI11, which is slow to compile, in one file.
class Options {
public:
    virtual ~Options() = default;

    virtual void flag(const std::string& names, const std::string& help, bool& target) = 0;
    /// `accept` is called with each value. Its error is shown after the option's name.
    virtual void custom(const OptionSpec& spec, std::function<Result<>(std::string_view)> accept) = 0;

    /// `target` is whatever can be assigned the value that `parse` gives in a Result, such as an optional.
    template <class Target, class Parse>
    void parsed(const OptionSpec& spec, Target& target, Parse parse) {
        custom(spec, [&target, parse](std::string_view text) {
            return parse(text).transform([&](auto value) { target = std::move(value); });
        });
    }

    template <class Target>
    void text(const OptionSpec& spec, Target& target) {
        parsed(spec, target, [](std::string_view text) { return Result<std::string>{text}; });
    }
    template <class Target>
    void number(const OptionSpec& spec, Target& target, double lowest, double highest) {
        parsed(spec, target, [=](std::string_view text) { return parse_number(text, lowest, highest); });
    }
    template <class Target>
    void whole_number(const OptionSpec& spec, Target& target, std::uint64_t lowest, std::uint64_t highest) {
        parsed(spec, target, [=](std::string_view text) { return parse_whole_number(text, lowest, highest); });
    }
    /// `target` gets exactly `count` numbers.
    void numbers(const OptionSpec& spec, std::vector<double>& target, std::size_t count) {
        parsed(spec, target, [=](std::string_view text) { return parse_numbers(text, count); });
    }
    /// The positional argument WORLD.
    template <class Target>
    void world(Target& target, const char* help = kCookedWorldHelp) {
        text({"WORLD", "", help, Occurs::once}, target);
    }
};

}  // namespace sprawl::cli
