#include <sprawl/editor/detail/toml/outline.h>
#include <sprawl/import/authoring/value.h>

namespace sprawl::editor {
namespace {

class Scanner {
public:
    explicit Scanner(std::string_view text) : text_{text}, at_{text.starts_with("\xef\xbb\xbf") ? 3uz : 0uz} {}

    std::vector<Statement> run() {
        found_.push_back({.whole = {at_, at_}});
        for (std::size_t heading = 0; at_ < text_.size();) {
            const std::size_t line = at_, index = found_.size();
            skip_any(" \t");
            if (next() == '[') {
                read_heading();
                heading = index;
            } else if (!next_is_any("#\r\n")) {
                read_pair(heading, Statement::Kind::pair);
            }
            skip_until("\n");
            at_ = std::min(at_ + 1, text_.size());
            if (index < found_.size()) found_[index].whole = {line, at_};
        }
        return std::move(found_);
    }

private:
    char next() const { return at_ < text_.size() ? text_[at_] : '\n'; }
    bool next_is_any(std::string_view letters) const { return letters.contains(next()); }
    void skip_any(std::string_view letters) { at_ = std::min(text_.find_first_not_of(letters, at_), text_.size()); }
    void skip_until(std::string_view letters) { at_ = std::min(text_.find_first_of(letters, at_), text_.size()); }

    void skip_separators() {
        for (skip_any(" \t\r\n,"); next() == '#'; skip_any(" \t\r\n,")) skip_until("\n");
    }

    void skip_text() {
        const char quote = next();
        const std::string fence(text_.substr(at_).starts_with(std::string(3, quote)) ? 3 : 1, quote);
        for (at_ += fence.size(); at_ < text_.size() && !text_.substr(at_).starts_with(fence);)
            at_ += quote == '"' && next() == '\\' ? 2 : 1;
        // Long text may end in quotes of its own.
        fence.size() == 1 ? void(++at_) : skip_any(fence);
    }

    static std::string decoded(std::string_view key) {
        if (key[0] != '"' && key[0] != '\'') return std::string{key};
        if (!key.contains('\\')) return std::string{key.substr(1, key.size() - 2)};
        return import::authoring::parse_toml(std::string{key} + "=0", {}).items[0].key;
    }

    void read_keys(Statement& statement) {
        for (bool has_more = true; has_more; at_ += has_more) {
            skip_any(" \t");
            const std::size_t begin = at_;
            next_is_any("\"'") ? skip_text() : skip_until(" \t.=]");
            statement.keys.push_back({begin, at_});
            statement.path.push_back(decoded(text_.substr(begin, at_ - begin)));
            skip_any(" \t");
            has_more = next() == '.';
        }
    }

    void read_heading() {
        const bool is_list = text_.substr(at_).starts_with("[[");
        at_ += is_list ? 2 : 1;
        Statement heading{.kind = is_list ? Statement::Kind::list_heading : Statement::Kind::heading,
                          .owner = found_.size()};
        read_keys(heading);
        found_.push_back(std::move(heading));
    }

    /// Gives the items, if it is a list.
    std::vector<Extent> skip_value() {
        std::vector<Extent> items;
        if (next_is_any("\"'")) {
            skip_text();
        } else if (next() == '{') {
            const std::size_t count = found_.size();
            read_table(0);
            found_.resize(count);
        } else if (next() == '[') {
            for (++at_, skip_separators(); at_ < text_.size() && next() != ']'; skip_separators()) {
                const std::size_t begin = at_;
                skip_value();
                items.push_back({begin, at_});
            }
            ++at_;
        } else {
            skip_until(",]}#\r\n");  // A date may hold a space.
            at_ = text_.find_last_not_of(" \t", at_ - 1) + 1;
        }
        return items;
    }

    void read_table(std::size_t owner) {
        for (++at_, skip_separators(); at_ < text_.size() && next() != '}'; skip_separators())
            read_pair(owner, Statement::Kind::inline_pair);
        ++at_;
    }

    void read_pair(std::size_t owner, Statement::Kind kind) {
        const std::size_t index = found_.size();
        Statement pair{.kind = kind, .path = found_[owner].path, .whole = {at_, at_}, .owner = owner};
        read_keys(pair);
        skip_any("= \t");
        pair.value.begin = at_;
        pair.holds_table = next() == '{';
        if (!pair.holds_table) pair.items = skip_value();
        found_.push_back(std::move(pair));
        if (found_[index].holds_table) read_table(index);
        found_[index].value.end = found_[index].whole.end = at_;
    }

    std::string_view text_;
    std::size_t at_;
    std::vector<Statement> found_;
};

}  // namespace

std::vector<Statement> outline_of(std::string_view text) { return Scanner{text}.run(); }

}  // namespace sprawl::editor
