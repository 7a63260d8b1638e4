// Where each statement of a TOML file lies. A parser tells where values are, but not headings, dotted keys or lines.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace sprawl::editor {

using KeyPath = std::vector<std::string>;

/// In bytes.
struct Extent {
    std::size_t begin = 0;
    std::size_t end = 0;
};

struct Statement {
    enum class Kind : std::uint8_t { top, heading, list_heading, pair, inline_pair };

    Kind kind = Kind::top;
    KeyPath path;              ///< From the top of the file.
    std::vector<Extent> keys;  ///< The last parts of the path, which it spells out.
    Extent whole;              ///< Its lines, with the last one's comment and end. An inline pair has no line.
    Extent value;
    std::vector<Extent> items;  ///< Of a list.
    bool holds_table = false;   ///< Whether its value is in braces.
    std::size_t owner = 0;      ///< The heading or the pair that it is in. A heading is its own.

    [[nodiscard]] bool is_heading() const { return kind == Kind::heading || kind == Kind::list_heading; }
};

/// In order, after one for the top of the file. Tables inside lists are passed over. `text` is valid TOML.
[[nodiscard]] std::vector<Statement> outline_of(std::string_view text);

}  // namespace sprawl::editor
