#include <sprawl/core/hash.h>
#include <sprawl/import/authoring/value.h>
#include <sprawl/import/detail/files.h>
#include <sprawl/import/text.h>

namespace sprawl::import::authoring {
namespace {

constexpr std::size_t kLongestName = 64;
constexpr std::size_t kLongestText = 1024;

bool has_control(std::string_view text) {
    return std::ranges::any_of(text, [](unsigned char letter) { return letter < ' '; });
}

// How many letters must be added, dropped or changed to make one of the other.
std::size_t edits_between(std::string_view first, std::string_view second) {
    auto row = std::views::iota(0uz, second.size() + 1) | std::ranges::to<std::vector>();
    for (const char letter : first) {
        std::size_t diagonal = row[0]++;
        for (std::size_t at = 1; at < row.size(); ++at) {
            const std::size_t changed = std::exchange(diagonal, row[at]) + (letter != second[at - 1]);
            row[at] = std::min({changed, row[at] + 1, row[at - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

bool Value::flag() const {
    if (type != Type::flag) refuse_wanting("true or false");
    return stored_number != 0;
}

double Value::number(Range range) const {
    if (type != Type::number || !(stored_number >= range.least && stored_number <= range.most)) {
        refuse_wanting("a number from ", range.least, " to ", range.most);
    }
    return stored_number;
}

std::uint64_t Value::whole(std::uint64_t least, std::uint64_t most) const {
    std::uint64_t value = 0;
    const auto read = std::from_chars(stored_text.data(), stored_text.data() + stored_text.size(), value);
    if (type != Type::number || read.ec != std::errc{} || value < least || value > most) {
        refuse_wanting("a whole number from ", least, " to ", most);
    }
    return value;
}

std::vector<double> Value::numbers(std::size_t count, Range range, std::string_view form) const {
    if (type != Type::list || items.size() != count) refuse_wanting(form);
    std::vector<double> values;
    for (const Value& item : items) values.push_back(item.number(range));
    return values;
}

const std::string& Value::text() const {
    if (type != Type::text) refuse_wanting("text in quotes");
    if (stored_text.size() > kLongestText) place.refuse("'", key, "' is past the limit of ", kLongestText, " bytes");
    return stored_text;
}

std::size_t Value::choice(std::span<const std::string_view> names) const {
    const auto found = std::ranges::find(names, text());
    if (found == names.end()) place.refuse("unknown ", key, " ", shown(), hint_for(text(), names));
    return found - names.begin();
}

std::filesystem::path Value::path() const {
    std::string name = text();
    if (name.empty()) refuse_wanting("the name of a file");
    if (has_control(name)) {
        place.refuse("a backslash in '", key, "' was read as an escape; write paths with / or in single quotes");
    }
    std::ranges::replace(name, '\\', '/');
    if (name.contains("://") || name.starts_with("//")) {
        place.refuse_as(ErrorCode::unsupported, stored_text, ": is an address, and only local files are opened");
    }
    if (name.find(":/") == 1) place.refuse(stored_text, ": starts with a drive; give the path from this file's folder");
    std::filesystem::path whole_path = place.file->parent_path() / name;
    place.check(readable_size(whole_path));
    return whole_path;
}

std::span<const Value> Value::one_or_more() const { return type == Type::list ? items : std::span{this, 1}; }

std::span<const Value> Value::table() const {
    if (type != Type::table) refuse_wanting("a table, under a heading in single brackets");
    return items;
}

const Value* Value::find(std::string_view name) const {
    const std::span<const Value> entries = table();
    const auto found = std::ranges::find(entries, name, &Value::key);
    return found == entries.end() ? nullptr : &*found;
}

std::uint64_t Value::hash() const {
    std::uint64_t sum = hash_combine(hash_name(key), std::to_underlying(type));
    sum = hash_combine(hash_combine(sum, std::bit_cast<std::uint64_t>(stored_number)), hash_name(stored_text));
    for (const Value& item : items) sum = hash_combine(sum, item.hash());
    return sum;
}

std::string Value::shown() const {
    switch (type) {
        case Type::flag:
            return stored_number != 0 ? "true" : "false";
        case Type::number:
            return stored_text.empty() ? Text<32>{stored_number}.c_str() : stored_text;
        case Type::text:
            return '"' + std::string{cut_to(stored_text, kLongestName)} + '"';
        case Type::list:
            return "a list of " + std::to_string(items.size());
        case Type::table:
            return "a table";
        case Type::date:
            return "a date or a time";
    }
    std::unreachable();
}

std::string hint_for(std::string_view name, std::span<const std::string_view> known) {
    constexpr std::size_t kMostListed = 20;
    if (known.empty()) return "; there are none";
    const std::string typed = to_lower(name.substr(0, kLongestName));
    const auto edits_to = [&](std::string_view other) { return edits_between(typed, to_lower(other)); };
    const std::string nearest{std::ranges::min(known, {}, edits_to)};
    if (edits_to(nearest) <= std::min<std::size_t>(2, typed.size() / 2)) return "; did you mean '" + nearest + "'?";
    std::string list;
    for (const std::string_view other : known | std::views::take(kMostListed)) {
        list.append(list.empty() ? "; known: " : ", ").append(other);
    }
    return known.size() > kMostListed ? list + " and more" : list;
}

void refuse_unknown_keys(const Value& table, std::span<const std::string_view> known, std::string_view where) {
    for (const Value& value : table.table()) {
        if (std::ranges::contains(known, value.key)) continue;
        value.place.refuse("unknown key '", value.key, "' ", where, hint_for(value.key, known));
    }
}

void check_version(const Value& version, std::uint64_t newest) {
    if (const std::uint64_t number = version.whole(1, INT32_MAX); number > newest) {
        version.place.refuse_as(ErrorCode::unsupported, "the file is of version ", number,
                                ", and this program reads up to version ", newest);
    }
}

void check_name(std::string_view name, const Place& place) {
    if (name.empty() || name.size() > kLongestName || has_control(name) || name.find_first_of("/[]") != name.npos) {
        place.refuse("'", cut_to(name, kLongestName), "' cannot be a name, which has 1 to ", kLongestName,
                     " bytes and no /, [ or ]");
    }
}

}  // namespace sprawl::import::authoring
