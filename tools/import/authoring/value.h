// TOML values that know their file and line, so that every refusal names its place.
#pragma once

#include <sprawl/import/detail/refusal.h>

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace sprawl::import::authoring {

struct Place {
    const std::filesystem::path* file = nullptr;
    std::uint32_t line = 0;

    /// Such as "world.toml:12".
    [[nodiscard]] std::string text() const { return file->native() + ':' + std::to_string(line); }

    template <class... Pieces>
    [[noreturn]] void refuse(const Pieces&... cause) const {
        refuse_as(ErrorCode::bad_input, cause...);
    }
    template <class... Pieces>
    [[noreturn]] void refuse_as(ErrorCode code, const Pieces&... cause) const {
        throw Refusal{fail(code, text(), ": ", cause...).error()};
    }

    /// The value of a result. An error is refused from here.
    template <class T>
    T check(Result<T> result) const {
        if (!result) refuse_as(result.error().code, result.error().message.view());
        return *std::move(result);
    }
};

/// Includes both ends.
struct Range {
    double least = 0;
    double most = 0;
};

/// Asking for the wrong type, or for a number outside its range, throws a Refusal.
struct Value {
    enum class Type : std::uint8_t { flag, number, text, list, table, date };

    Place place;
    Type type = Type::table;
    double stored_number = 0;  ///< A flag is 0 or 1.
    std::string stored_text;   ///< A whole number has its digits here, as a double may not hold it.
    std::string key;           ///< An item of a list has the list's.
    std::vector<Value> items;  ///< Those of a table are in the file's order.

    [[nodiscard]] bool flag() const;
    [[nodiscard]] double number(Range range) const;
    [[nodiscard]] std::uint64_t whole(std::uint64_t least, std::uint64_t most) const;
    /// `form` shows how to write it, such as "[x, y, z]".
    [[nodiscard]] std::vector<double> numbers(std::size_t count, Range range, std::string_view form) const;
    [[nodiscard]] const std::string& text() const;
    /// Where its text is among `names`.
    [[nodiscard]] std::size_t choice(std::span<const std::string_view> names) const;
    /// Of a local file that can be read, from the folder of the file that names it.
    [[nodiscard]] std::filesystem::path path() const;
    /// Any other value is a list of one.
    [[nodiscard]] std::span<const Value> one_or_more() const;
    [[nodiscard]] std::span<const Value> table() const;
    [[nodiscard]] const Value* find(std::string_view name) const;

    /// Of its key and all that it holds, but not of its place.
    [[nodiscard]] std::uint64_t hash() const;

    template <class... Pieces>
    [[noreturn]] void refuse_wanting(const Pieces&... wanted) const {
        place.refuse("'", key, "' must be ", wanted..., ", not ", shown());
    }
    [[nodiscard]] std::string shown() const;
};

/// The end of a message about an unknown name: the one that was likely meant, or else those that there are.
[[nodiscard]] std::string hint_for(std::string_view name, std::span<const std::string_view> known);

/// `where` ends the message, as in "in [city]".
void refuse_unknown_keys(const Value& table, std::span<const std::string_view> known, std::string_view where);
void check_version(const Value& version, std::uint64_t newest);

/// Refuses what cannot be the name of a node, a prefab, a type, a property or a quest.
void check_name(std::string_view name, const Place& place);

/// The top-level table of a file. `file` outlives it.
[[nodiscard]] Value parse_toml(std::string_view bytes, const std::filesystem::path& file);

}  // namespace sprawl::import::authoring
