// OSM XML, straight from Expat: libosmium's reader keeps what JOSM marks as deleted, and refuses the geometry and the
// centres that Overpass writes inside relations and ways.
#include <sprawl/import/osm/file_formats.h>
#include <sprawl/import/osm/tag_values.h>
#include <sprawl/import/text.h>

#include <expat.h>

#include <charconv>
#include <cmath>
#include <exception>
#include <memory>
#include <stdexcept>

namespace sprawl::import::osm {
namespace {

constexpr int kMaxDepth = 16;
constexpr std::size_t kMaxRemarkBytes = 200;

class Attributes {
public:
    explicit Attributes(const XML_Char** pairs) : pairs_{pairs} {}

    std::string_view operator[](std::string_view name) const {
        for (const XML_Char** pair = pairs_; *pair != nullptr; pair += 2) {
            if (name == pair[0]) return trim(pair[1]);
        }
        return {};
    }

    template <class Number>
    std::optional<Number> number(std::string_view name) const {
        const std::string_view text = (*this)[name];
        Number value{};
        const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
        return error == std::errc{} && end == text.end() ? std::optional{value} : std::nullopt;
    }

    std::optional<Location> location() const {
        const double latitude = number<double>("lat").value_or(NAN);
        const double longitude = number<double>("lon").value_or(NAN);
        if (!(std::abs(latitude) <= 90 && std::abs(longitude) <= 180)) return std::nullopt;
        return Location{static_cast<std::int32_t>(std::lround(latitude * Location::kPerDegree)),
                        static_cast<std::int32_t>(std::lround(longitude * Location::kPerDegree))};
    }

private:
    const XML_Char** pairs_;
};

class XmlReader {
public:
    XmlReader(Extract& extract, Warnings& warnings) : extract_{extract}, warnings_{warnings} {
        if (!parser_) throw std::bad_alloc{};
        XML_SetUserData(parser_.get(), this);
        XML_SetElementHandler(
            parser_.get(),
            [](void* self, const XML_Char* name, const XML_Char** pairs) {
                guard(self, [&](XmlReader& reader) { reader.open(name, Attributes{pairs}); });
            },
            [](void* self, const XML_Char* name) { guard(self, [&](XmlReader& reader) { reader.close(name); }); });
        XML_SetCharacterDataHandler(parser_.get(), [](void* self, const XML_Char* text, int length) {
            guard(self, [&](XmlReader& reader) { reader.take_text({text, static_cast<std::size_t>(length)}); });
        });
    }

    void parse(std::string_view piece, bool last) {
        if (!has_begun_) skip_blank_start(piece);
        if (XML_Parse(parser_.get(), piece.data(), static_cast<int>(piece.size()), last) == XML_STATUS_OK) return;
        if (failure_) std::rethrow_exception(failure_);
        const std::string cause = XML_ErrorString(XML_GetErrorCode(parser_.get()));
        if (!saw_root_ && piece.starts_with('{')) refuse("not OSM XML but JSON; ask Overpass for [out:xml]");
        if (!saw_root_) refuse("not OSM XML (" + cause + ")");
        if (is_at_control()) refuse("a control character, which XML does not allow; remove it");
        refuse(last && depth_ > 0 ? "the file is cut short" : "damaged XML (" + cause + ")");
    }

    [[noreturn]] void refuse(const std::string& cause) const { throw std::runtime_error{line() + ": " + cause}; }

private:
    enum class Inside : std::uint8_t { other, node, way, relation, remark };

    // Exceptions may not pass through Expat.
    template <class Step>
    static void guard(void* self, Step step) noexcept {
        auto& reader = *static_cast<XmlReader*>(self);
        if (reader.failure_) return;
        try {
            step(reader);
        } catch (...) {
            reader.failure_ = std::current_exception();
            XML_StopParser(reader.parser_.get(), XML_FALSE);
        }
    }

    // XML allows nothing before its declaration, but pasted text often starts with a blank line.
    void skip_blank_start(std::string_view& piece) {
        constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
        if (piece.starts_with(kByteOrderMark)) piece.remove_prefix(kByteOrderMark.size());
        const std::string_view blank = piece.substr(0, piece.find_first_not_of(" \t\r\n"));
        blank_lines_ += std::ranges::count(blank, '\n');
        piece.remove_prefix(blank.size());
        has_begun_ = !piece.empty();
    }

    bool is_at_control() const {
        int offset = 0, size = 0;
        const char* input = XML_GetInputContext(parser_.get(), &offset, &size);
        return input != nullptr && offset < size && static_cast<unsigned char>(input[offset]) < ' ' &&
               !trim({input + offset, 1}).empty();
    }

    std::string line() const {
        return "line " + std::to_string(blank_lines_ + XML_GetCurrentLineNumber(parser_.get()));
    }

    void open(std::string_view name, const Attributes& attributes) {
        ++depth_;
        if (depth_ > kMaxDepth) refuse("elements are nested too deeply for OSM XML");
        if (depth_ == 1) {
            if (name != "osm") refuse("not OSM XML: it starts with <" + std::string{name} + ">, not <osm>");
            saw_root_ = true;
        } else if (depth_ == 2) {
            open_object(name, attributes);
        } else if (name == "tag") {
            object_.tags.add(extract_.intern(attributes["k"]), extract_.intern(attributes["v"]));
        } else if (name == "nd") {
            const std::optional<Id> id = attributes.number<Id>("ref");
            const std::optional<Location> place = attributes.location();
            way_nodes_.push_back(place ? extract_.add_inline_node(id, *place) : id.value_or(kUnknownNode));
        } else if (name == "member") {
            const std::string_view type = attributes["type"];
            members_.push_back({type == "way"    ? Member::Type::way
                                : type == "node" ? Member::Type::node
                                                 : Member::Type::relation,
                                attributes.number<Id>("ref").value_or(0), extract_.intern(attributes["role"])});
        }
    }

    void open_object(std::string_view name, const Attributes& attributes) {
        object_ = {};
        way_nodes_.clear();
        members_.clear();
        inside_ = name == "node"       ? Inside::node
                  : name == "way"      ? Inside::way
                  : name == "relation" ? Inside::relation
                  : name == "remark"   ? Inside::remark
                                       : Inside::other;
        if (inside_ == Inside::other || inside_ == Inside::remark) return;

        const std::optional<Id> id = attributes.number<Id>("id");
        if (!id) {
            warnings_.add("objects without a valid id are left out", line());
            inside_ = Inside::other;
            return;
        }
        object_.id = *id;
        object_.version = attributes.number<std::int64_t>("version").value_or(0);
        object_.deleted = attributes["action"] == "delete" || attributes["visible"] == "false";
        location_ = attributes.location();
    }

    void close(std::string_view name) {
        if (name == "member" && !way_nodes_.empty() && !members_.empty()) {
            // The way itself, should the file hold it too, has real node ids and must win.
            extract_.ways.push_back({{.id = members_.back().id, .version = -1}, std::exchange(way_nodes_, {})});
        }
        if (--depth_ == 1) close_object();
    }

    void close_object() {
        switch (std::exchange(inside_, Inside::other)) {
            case Inside::node:
                if (location_ || object_.deleted) {
                    extract_.nodes.push_back({std::move(object_), location_.value_or(Location{})});
                } else {
                    warnings_.add(kNodeWithoutPlace, "node/" + std::to_string(object_.id) + " at " + line());
                }
                break;
            case Inside::way:
                extract_.ways.push_back({std::move(object_), way_nodes_});
                break;
            case Inside::relation:
                extract_.relations.push_back({std::move(object_), members_});
                break;
            case Inside::remark:
                // Overpass reports a time-out this way, in a file that is otherwise well formed.
                warnings_.add("the export may be incomplete, as it holds a remark",
                              cut_to(trim(remark_), kMaxRemarkBytes));
                remark_.clear();
                break;
            case Inside::other:
                break;
        }
        extract_.check_size();
    }

    void take_text(std::string_view text) {
        if (inside_ == Inside::remark && remark_.size() < kMaxRemarkBytes) remark_ += text;
    }

    Extract& extract_;
    Warnings& warnings_;
    std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser_{XML_ParserCreate(nullptr), XML_ParserFree};
    std::exception_ptr failure_;
    std::uint64_t blank_lines_ = 0;
    bool has_begun_ = false;
    int depth_ = 0;
    bool saw_root_ = false;

    Inside inside_ = Inside::other;
    Object object_;
    std::optional<Location> location_;
    std::vector<Id> way_nodes_;
    std::vector<Member> members_;
    std::string remark_;
};

}  // namespace

void read_xml(const std::filesystem::path& path, Unpacker unpack, Extract& extract, Warnings& warnings) {
    XmlReader reader{extract, warnings};
    // Real maps shrink to about a fifteenth.
    constexpr std::uint64_t kBestRatio = 200, kAlwaysAllowed = 64 << 20;
    std::uint64_t allowed = kAlwaysAllowed + kBestRatio * std::filesystem::file_size(path);
    unpack(path, [&](std::string_view piece) {
        if (piece.size() > allowed) reader.refuse("it unpacks to more than the limit of 200 times its size");
        allowed -= piece.size();
        reader.parse(piece, false);
    });
    reader.parse({}, true);
}

}  // namespace sprawl::import::osm
