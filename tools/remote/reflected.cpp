#include <sprawl/remote/reflected.h>

#include <charconv>
#include <format>

namespace sprawl::remote {
namespace {

using reflection::EntityId;
using reflection::Kind;

std::optional<EntityId> id_in(std::string_view text) {
    constexpr std::size_t kLength = 17;
    std::uint64_t id = 0;
    const char* const end = text.data() + text.size();
    if (text.size() != kLength || text[0] != '#' || std::from_chars(text.data() + 1, end, id, 16).ptr != end) return {};
    return EntityId{id};
}

void add_properties(Json& list, const reflection::Type& type, const std::string& prefix) {
    constexpr std::array kKinds{"flag",     "integer",  "unsigned", "number", "vector",
                                "rotation", "position", "choice",   "text",   "entity"};
    for (const auto& [name, category, editable, offset, field] : type.properties()) {
        const std::string path = prefix + std::string{name};
        if (field.kind == Kind::nested) {
            add_properties(list, *field.type, path + '.');
            continue;
        }
        Json& one = list.emplace_back(Json{{"name", path},
                                           {"category", category},
                                           {"editable", editable == reflection::Editable::yes},
                                           {"kind", kKinds[std::to_underlying(field.kind)]}});
        if (field.kind == Kind::vector) one["length"] = field.size / sizeof(float);
        if (field.kind == Kind::text) one["length"] = field.size;
        if (field.kind != Kind::choice) continue;
        for (const reflection::Enumerator& choice : field.type->enumerators()) one["choices"].push_back(choice.name);
    }
}

}  // namespace

std::string text_of(EntityId id) { return std::format("#{:016x}", std::to_underlying(id)); }

EntityId entity_in(std::string_view text) { return id_in(text).value_or(reflection::entity_id(text)); }

Json json_of_value(const reflection::Value& value) {
    return std::visit(
        []<class T>(const T& held) -> Json {
            if constexpr (std::same_as<T, EntityId>) {
                return text_of(held);
            } else if constexpr (std::same_as<T, reflection::Numbers>) {
                return std::vector<double>(held.lanes.begin(), held.lanes.begin() + held.count);
            } else {
                return held;
            }
        },
        value);
}

Result<reflection::Value> value_in(const Json& json) {
    if (json.is_boolean()) return json.get<bool>();
    if (json.is_number_unsigned()) return json.get<std::uint64_t>();
    if (json.is_number_integer()) return json.get<std::int64_t>();
    if (json.is_number()) return json.get<double>();
    if (json.is_string()) {
        const std::string_view text = json.get_ref<const std::string&>();
        return id_in(text) ? reflection::Value{*id_in(text)} : reflection::Value{text};
    }
    reflection::Numbers numbers;
    if (!json.is_array() || json.size() > numbers.lanes.size() || !std::ranges::all_of(json, &Json::is_number))
        return fail(ErrorCode::bad_input, "a value is a flag, a number, text, or a list of up to four numbers");
    for (const Json& lane : json) numbers.lanes[numbers.count++] = lane;
    return numbers;
}

Json describe_type(const reflection::Type& type) {
    Json json{{"name", type.name()},
              {"parent", type.parent() != nullptr ? Json(type.parent()->name()) : Json{}},
              {"properties", Json::array()}};
    add_properties(json["properties"], type, "");
    return json;
}

}  // namespace sprawl::remote
