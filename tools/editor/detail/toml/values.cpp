#include <sprawl/editor/detail/toml/toml_text.h>
#include <sprawl/editor/detail/toml/values.h>

namespace sprawl::editor {

Result<std::string> toml_of(const Json& json) {
    constexpr double kLargestWhole = 1e15;
    if (json.is_null()) return fail(ErrorCode::bad_input, "a value cannot hold null");
    if (json.is_string()) return in_quotes(json.get<std::string>());
    if (json.is_number_float()) {
        const double number = json;
        if (number == std::floor(number) && std::abs(number) < kLargestWhole)
            return std::to_string(std::int64_t(number));
    }
    if (json.is_array()) {
        std::string text;
        for (const Json& item : json) text += (text.empty() ? "" : ", ") + SPRAWL_TRY(toml_of(item));
        return '[' + text + ']';
    }
    if (!json.is_object()) return json.dump();
    Pairs pairs;
    for (const auto& [key, value] : json.items()) pairs.push_back({{key}, SPRAWL_TRY(toml_of(value))});
    return in_braces(pairs);
}

Json json_of(const import::authoring::Value& value) {
    using Type = import::authoring::Value::Type;
    if (value.type == Type::flag) return value.flag();
    if (value.type == Type::text) return value.stored_text;
    if (value.type == Type::number)
        return value.stored_text.empty() ? Json(value.stored_number) : Json::parse(value.stored_text);
    Json json = value.type == Type::table ? Json::object() : Json::array();
    for (const auto& item : value.items) (json.is_object() ? json[item.key] : json.emplace_back()) = json_of(item);
    return json;
}

}  // namespace sprawl::editor
