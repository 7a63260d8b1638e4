#pragma once

#include <sprawl/editor/detail/toml/outline.h>

#include <optional>
#include <span>

namespace sprawl::editor {

/// Keys, each with its value as it is written.
using Pairs = std::vector<std::pair<KeyPath, std::string>>;

/// A valid TOML file, which is changed as a person would change it: every byte that a change does not concern stays,
/// and what is new is written in the manner of its neighbours. Each change takes time in proportion to the file.
class TomlText {
public:
    explicit TomlText(std::string text);

    [[nodiscard]] const std::string& text() const { return text_; }

    /// Of a list, only the items that differ are written. No part of the path but the last may name a value or a list.
    void set(const KeyPath& path, const std::string& value);
    /// With all that it holds. Comments on lines of their own stay.
    void erase(const KeyPath& path);
    /// Only if it is a table with no value in it, at any depth.
    void erase_if_empty(const KeyPath& path);

    /// Every value in the table, in order, with keys that start inside it.
    [[nodiscard]] Pairs copy(const KeyPath& table) const;
    /// A table that is new. It goes after whatever has the most in common with `neighbour`.
    void add_table(const KeyPath& path, const Pairs& pairs, const KeyPath& neighbour);
    /// To a path that is new. Its comments stay, and where it can it stays in its place.
    void move(const KeyPath& from, const KeyPath& to);

private:
    using Patch = std::pair<Extent, std::string>;

    [[nodiscard]] std::string_view at(Extent extent) const;
    /// Of the statements that `fits`, the last whose path has the most in common with `path`.
    [[nodiscard]] const Statement* closest(const KeyPath& path, auto fits) const;
    /// The braces or the heading that a new key would go in.
    [[nodiscard]] const Statement& container_of(const KeyPath& path) const;
    [[nodiscard]] std::string list_under(const KeyPath& path) const;

    /// They are in order, and do not overlap.
    void apply(const std::vector<Patch>& patches);
    void replace_value(const Statement& pair, const std::string& value);
    void insert(const KeyPath& path, const std::string& value);
    void insert_lines(std::size_t offset, const std::string& lines);
    void add_heading(const KeyPath& path, const Pairs& pairs, const KeyPath& neighbour);
    void erase_lines(const KeyPath& path, bool keeps_comments);
    void erase_in_braces(const KeyPath& path);

    std::string text_;
    std::string line_end_;
    std::vector<Statement> outline_;
};

/// With quotes round the parts that need them.
[[nodiscard]] std::string dotted(std::span<const std::string> path);
[[nodiscard]] std::string in_quotes(std::string_view text);
[[nodiscard]] std::string in_braces(const Pairs& pairs);

}  // namespace sprawl::editor
