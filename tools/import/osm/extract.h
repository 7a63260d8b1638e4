// The objects of an OSM file, whatever its format and order.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

namespace sprawl::import::osm {

using Id = std::int64_t;

/// Stands in a way for a node of which the file gives neither the id nor the place.
constexpr Id kUnknownNode = std::numeric_limits<Id>::max();
/// Vertices that are added along roads count down from this.
constexpr Id kFirstSpotId = kUnknownNode - (Id{1} << 40);
constexpr std::size_t kMaxObjects = 50'000'000;

[[nodiscard]] bool is_one_of(std::string_view value, std::initializer_list<std::string_view> choices);

class Tags {
public:
    /// The text must outlive the tags: see Extract::intern().
    void add(std::string_view key, std::string_view value) { pairs_.emplace_back(key, value); }

    /// Empty if the key is absent.
    [[nodiscard]] std::string_view operator[](std::string_view key) const;
    /// The first of these keys that is present, or an empty one.
    [[nodiscard]] std::string_view first_key(std::initializer_list<std::string_view> keys) const;
    /// Present, with any value but "no".
    [[nodiscard]] bool has(std::string_view key) const;
    [[nodiscard]] std::size_t size() const { return pairs_.size(); }
    /// Whether it has every one of those, with the same value.
    [[nodiscard]] bool includes(const Tags& others) const;
    /// These, and those of `others` whose keys they lack.
    [[nodiscard]] Tags backed_by(const Tags& others) const;

    auto operator<=>(const Tags&) const = default;

private:
    std::vector<std::pair<std::string_view, std::string_view>> pairs_;
};

/// In the 1e-7 degrees that OSM stores, so that every format gives the same numbers.
struct Location {
    static constexpr double kPerDegree = 1e7;
    std::int32_t north = 0;
    std::int32_t east = 0;

    [[nodiscard]] double latitude() const { return north / kPerDegree; }
    [[nodiscard]] double longitude() const { return east / kPerDegree; }

    auto operator<=>(const Location&) const = default;
};

struct Object {
    Id id = 0;
    std::int64_t version = 0;
    bool deleted = false;
    Tags tags;
};

struct Node : Object {
    Location location;
};

struct Way : Object {
    std::vector<Id> nodes;
};

struct Member {
    enum class Type : std::uint8_t { node, way, relation };
    Type type = Type::way;
    Id id = 0;
    std::string_view role;

    auto operator<=>(const Member&) const = default;
};

struct Relation : Object {
    std::vector<Member> members;
};

/// Such as "way/123".
[[nodiscard]] std::string source_of(const Node& node);
[[nodiscard]] std::string source_of(const Way& way);
[[nodiscard]] std::string source_of(const Relation& relation);

class Extract {
public:
    std::vector<Node> nodes;
    std::vector<Way> ways;
    std::vector<Relation> relations;

    /// A copy of `text`, without spaces round it, that lives as long as the extract.
    [[nodiscard]] std::string_view intern(std::string_view text);
    /// Adds a node whose place is given inside a way, and returns its id. Without an id, one is made from the place.
    Id add_inline_node(std::optional<Id> id, Location location);
    /// Throws `std::length_error` once there are more than kMaxObjects.
    void check_size() const;

    /// Sorts by id, keeps the latest and fullest copy of each object, and drops the deleted. Call it before find_*().
    void settle();
    [[nodiscard]] const Node* find_node(Id id) const;
    [[nodiscard]] const Way* find_way(Id id) const;

private:
    struct TextHash : std::hash<std::string_view> {
        using is_transparent = void;
    };
    std::unordered_set<std::string, TextHash, std::equal_to<>> texts_;
};

}  // namespace sprawl::import::osm
