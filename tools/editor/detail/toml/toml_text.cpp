#include <sprawl/editor/detail/toml/toml_text.h>

#include <charconv>
#include <format>

namespace sprawl::editor {
namespace {

using Kind = Statement::Kind;

std::size_t in_common(const KeyPath& first, const KeyPath& second) {
    return std::size_t(std::ranges::mismatch(first, second).in1 - first.begin());
}
bool is_within(const KeyPath& path, const KeyPath& table) { return in_common(path, table) == table.size(); }
KeyPath after(const KeyPath& path, std::size_t parts) { return {path.begin() + std::ptrdiff_t(parts), path.end()}; }

/// So that 1.0 is not written again as 1.
bool means_the_same(std::string_view first, std::string_view second) {
    const auto number_in = [](std::string_view text) {
        double number = 0;
        return std::from_chars(text.data(), text.data() + text.size(), number).ptr == text.data() + text.size() ? number
                                                                                                                : NAN;
    };
    return first == second || number_in(first) == number_in(second);
}

}  // namespace

std::string in_quotes(std::string_view text) {
    std::string quoted = "\"";
    for (const unsigned char letter : text) {
        if (letter == '"' || letter == '\\') quoted += '\\';
        quoted += letter < ' ' || letter == 0x7f ? std::format("\\u{:04x}", letter) : std::string(1, char(letter));
    }
    return quoted + '"';
}

std::string dotted(std::span<const std::string> path) {
    const auto is_bare = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '_' || letter == '-';
    };
    std::string text;
    for (const std::string& part : path)
        text.append(text.empty() ? "" : ".")
            .append(!part.empty() && std::ranges::all_of(part, is_bare) ? part : in_quotes(part));
    return text;
}

std::string in_braces(const Pairs& pairs) {
    std::string text;
    for (const auto& [keys, value] : pairs) text += (text.empty() ? "{ " : ", ") + dotted(keys) + " = " + value;
    return text.empty() ? "{}" : text + " }";
}

TomlText::TomlText(std::string text)
    : text_{std::move(text)}, line_end_{text_.contains("\r\n") ? "\r\n" : "\n"}, outline_{outline_of(text_)} {}

std::string_view TomlText::at(Extent extent) const {
    return std::string_view{text_}.substr(extent.begin, extent.end - extent.begin);
}

const Statement* TomlText::closest(const KeyPath& path, auto fits) const {
    const Statement* best = nullptr;
    for (const Statement& one : outline_) {
        if (fits(one) && (best == nullptr || in_common(one.path, path) >= in_common(best->path, path))) best = &one;
    }
    return best;
}

const Statement& TomlText::container_of(const KeyPath& path) const {
    return *closest(path, [&](const Statement& one) {
        return (one.holds_table || one.kind == Kind::heading || one.kind == Kind::top) && is_within(path, one.path);
    });
}

void TomlText::apply(const std::vector<Patch>& patches) {
    if (patches.empty()) return;
    std::string text;
    std::size_t done = 0;
    for (const auto& [extent, replacement] : patches)
        text.append(at({std::exchange(done, extent.end), extent.begin})).append(replacement);
    text_ = text.append(at({done, text_.size()}));
    outline_ = outline_of(text_);
}

void TomlText::set(const KeyPath& path, const std::string& value) {
    const auto pair =
        std::ranges::find_if(outline_, [&](const Statement& one) { return !one.is_heading() && one.path == path; });
    if (pair != outline_.end()) return replace_value(*pair, value);
    erase(path);
    insert(path, value);
}

void TomlText::replace_value(const Statement& pair, const std::string& value) {
    const TomlText given{"value = " + value};
    const std::vector<Extent>& items = given.outline_[1].items;
    if (pair.items.empty() || items.size() < pair.items.size()) return apply({{pair.value, value}});
    std::vector<Patch> patches;
    const std::size_t end = pair.items.back().end;
    for (std::size_t index = 0; index < items.size(); ++index) {
        const std::string item{given.at(items[index])};
        if (index >= pair.items.size()) {
            patches.push_back({{end, end}, ", " + item});
        } else if (!means_the_same(at(pair.items[index]), item)) {
            patches.emplace_back(pair.items[index], item);
        }
    }
    apply(patches);
}

void TomlText::insert(const KeyPath& path, const std::string& value) {
    const Statement& container = container_of(path);
    const std::size_t depth = container.path.size();
    const std::string pair = dotted(after(path, depth)) + " = " + value;
    const Statement* sibling =
        closest(path, [&](const Statement& one) { return &outline_[one.owner] == &container && &one != &container; });
    if (container.holds_table) {
        if (sibling == nullptr) return apply({{container.value, "{ " + pair + " }"}});
        return apply({{{sibling->whole.end, sibling->whole.end}, ", " + pair}});
    }

    // Dotted keys may not reach into a table that a heading has made.
    const Statement* heading = closest(path, std::mem_fn(&Statement::is_heading));
    const std::size_t by_dots = sibling != nullptr ? in_common(sibling->path, path) : depth;
    const std::size_t by_heading = heading != nullptr ? in_common(heading->path, path) : 0;
    if (path.size() > depth + 1 && (by_heading > by_dots || by_dots == 0)) {
        return add_heading({path.begin(), path.end() - 1}, {{{path.back()}, value}}, path);
    }
    const Statement& last = sibling != nullptr ? *sibling : container;
    const std::string_view indent = sibling != nullptr ? at({last.whole.begin, last.keys[0].begin}) : "";
    insert_lines(last.whole.end, std::string{indent} + pair + line_end_);
}

void TomlText::insert_lines(std::size_t offset, const std::string& lines) {
    const bool starts_line = offset == outline_[0].whole.end || text_[offset - 1] == '\n';
    apply({{{offset, offset}, (starts_line ? "" : line_end_) + lines}});
}

void TomlText::add_heading(const KeyPath& path, const Pairs& pairs, const KeyPath& neighbour) {
    std::size_t offset = text_.size();
    const Statement* heading = closest(neighbour, std::mem_fn(&Statement::is_heading));
    if (heading != nullptr && in_common(heading->path, neighbour) > 0) {
        for (const Statement& one : outline_) offset = one.owner == heading->owner ? one.whole.end : offset;
    }
    std::string lines = line_end_ + '[' + dotted(path) + ']' + line_end_;
    for (const auto& [keys, value] : pairs) lines += dotted(keys) + " = " + value + line_end_;
    insert_lines(offset, lines);
}

void TomlText::add_table(const KeyPath& path, const Pairs& pairs, const KeyPath& neighbour) {
    const Statement* model = closest(neighbour, [&](const Statement& one) { return one.path.size() == path.size(); });
    const bool follows_braces =
        model != nullptr && model->holds_table && in_common(model->path, path) + 1 == path.size();
    if (follows_braces || container_of(path).holds_table) return insert(path, in_braces(pairs));
    add_heading(path, pairs, neighbour);
}

void TomlText::erase(const KeyPath& path) {
    erase_lines(path, false);
    erase_in_braces(path);
}

void TomlText::erase_if_empty(const KeyPath& path) {
    const auto is_value = [&](const Statement& one) {
        return one.kind != Kind::heading && !one.holds_table && is_within(one.path, path);
    };
    if (std::ranges::none_of(outline_, is_value)) erase(path);
}

void TomlText::erase_lines(const KeyPath& path, bool keeps_comments) {
    std::vector<Patch> patches;
    for (const Statement& one : outline_) {
        if (one.kind == Kind::inline_pair || !is_within(one.path, path)) continue;
        if (patches.empty() || patches.back().first.end != one.whole.begin) patches.push_back({one.whole, ""});
        patches.back().first.end = one.whole.end;
        const std::string_view rest = at({std::max(one.value.end, one.keys.back().end), one.whole.end});
        if (keeps_comments && rest.contains('#')) patches.back().second += rest.substr(rest.find('#'));
    }
    // Of the empty lines on the two sides of a gap, one is enough.
    for (auto& [gap, kept] : patches) {
        const std::string_view following = at({gap.end, text_.size()});
        if (kept.empty() && at({0, gap.begin}).ends_with('\n' + line_end_) &&
            (following.empty() || following.starts_with(line_end_)))
            gap.begin -= line_end_.size();
    }
    apply(patches);
}

void TomlText::erase_in_braces(const KeyPath& path) {
    while (true) {
        const auto pair =
            std::ranges::find_if(outline_, [&](const Statement& one) { return is_within(one.path, path); });
        if (pair == outline_.end()) return;
        const auto is_sibling = [&](const Statement& one) {
            return one.kind == Kind::inline_pair && one.owner == pair->owner;
        };
        const auto next = std::ranges::find_if(pair + 1, outline_.end(), is_sibling);
        const auto previous = std::ranges::find_last_if(outline_.begin(), pair, is_sibling).begin();
        if (next != outline_.end()) {
            apply({{{pair->whole.begin, next->whole.begin}, ""}});
        } else if (previous != pair) {
            apply({{{previous->whole.end, pair->whole.end}, ""}});
        } else {
            apply({{outline_[pair->owner].value, "{}"}});
        }
    }
}

std::string TomlText::list_under(const KeyPath& path) const {
    std::vector<Pairs> tables;
    for (const Statement& one : outline_) {
        if (!is_within(one.path, path)) continue;
        if (one.kind == Kind::list_heading) tables.emplace_back();
        if (one.kind == Kind::pair) tables.back().emplace_back(after(one.path, path.size()), at(one.value));
    }
    std::string text;
    for (const Pairs& table : tables) text += (text.empty() ? "[" : ", ") + in_braces(table);
    return text + ']';
}

Pairs TomlText::copy(const KeyPath& table) const {
    Pairs pairs;
    std::vector<KeyPath> lists;
    for (const Statement& one : outline_) {
        if (one.kind == Kind::heading || one.holds_table || !is_within(one.path, table)) continue;
        if (std::ranges::any_of(lists, std::bind_front(is_within, one.path))) continue;
        if (one.kind == Kind::list_heading) lists.push_back(one.path);
        pairs.emplace_back(after(one.path, table.size()),
                           one.is_heading() ? list_under(one.path) : std::string{at(one.value)});
    }
    return pairs;
}

void TomlText::move(const KeyPath& from, const KeyPath& to) {
    const bool is_renamed = from.size() == to.size() && in_common(from, to) + 1 == from.size();
    bool stays = is_renamed || !container_of(to).holds_table;
    std::vector<Patch> patches;
    for (const Statement& one : outline_) {
        const std::size_t unspelled = one.path.size() - one.keys.size();
        if (!is_within(one.path, from) || unspelled >= from.size()) continue;
        const Extent last = one.keys[from.size() - unspelled - 1];
        patches.push_back(is_renamed ? Patch{last, dotted({&to.back(), 1})}
                                     : Patch{{one.keys[0].begin, last.end}, dotted(to)});
        stays &= is_renamed || one.is_heading();
    }
    if (stays) return apply(patches);
    add_table(to, copy(from), to);
    erase_lines(from, true);
    erase_in_braces(from);
}

}  // namespace sprawl::editor
