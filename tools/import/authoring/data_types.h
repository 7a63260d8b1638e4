// The properties that each type of data node may have.
#pragma once

#include <sprawl/import/authoring/value.h>
#include <sprawl/prefab/prefab.h>

#include <functional>

namespace sprawl::import::authoring {

using Numbers = std::vector<double>;
/// The index of each name.
using Names = std::map<std::string, std::uint32_t, std::less<>>;

template <class Map>
[[nodiscard]] std::vector<std::string_view> names_in(const Map& map) {
    return {std::from_range, std::views::keys(map)};
}

/// How a key's value is written, which tells an editor what to show for it.
enum class Form : std::uint8_t {
    flag,
    number,
    pair,
    triple,
    list,
    colour,
    text,
    choice,
    rotation,
    scale,
    places,
    model,
    membership,
    quest,
    entity_template,
    appearance
};

struct Property {
    Form form = Form::text;
    std::function<prefab::PropertyValue(const Value&)> read;
    std::optional<prefab::PropertyValue> fallback;
    bool is_required = false;
    std::vector<std::string_view> choices{};
};

struct DataType {
    std::string name;
    std::map<std::string, Property, std::less<>> properties;
    bool takes_data = false;  ///< Any property may be given in its table `data`.
    bool is_named_by_path = false;
    std::uint64_t hash = 0;
};

/// `quests` outlives the result.
[[nodiscard]] std::vector<DataType> built_in_types(const Names& quests);

/// From a table that gives each property its default, and by that its type.
[[nodiscard]] DataType read_own_type(const Value& table);

/// A flag, a text, a number or a list of numbers.
[[nodiscard]] prefab::PropertyValue read_any_property(const Value& value);

/// From `#rgb`, `#rrggbb` or a CSS name, packed as a tint.
[[nodiscard]] std::uint32_t read_colour(const Value& value);
[[nodiscard]] float3 to_linear(std::uint32_t colour);

}  // namespace sprawl::import::authoring
