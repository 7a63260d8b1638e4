#include <sprawl/math/world_position.h>
#include <sprawl/remote/detail/hub.h>

namespace sprawl::remote {
namespace {

Result<> check_value(const Json& value, const Json& schema, const std::string& name) {
    const auto wants = [&](const auto&... what) {
        return fail(ErrorCode::bad_input, "'", name, "' must be ", what...);
    };
    const std::string type = schema.value("type", "");
    if (schema.contains("enum")) {
        if (!std::ranges::contains(schema["enum"], value)) return wants("one of ", schema["enum"].dump());
    } else if (type == "boolean" && !value.is_boolean()) {
        return wants("true or false");
    } else if (type == "object" && !value.is_object()) {
        return wants("an object");
    } else if (type == "string") {
        const std::size_t most = schema["maxLength"];
        if (!value.is_string() || value.get_ref<const std::string&>().size() > most)
            return wants("text of at most ", most, " bytes");
    } else if (type == "number" || type == "integer") {
        const double number = value.is_number() ? value.get<double>() : NAN;
        if (!(number >= schema["minimum"].get<double>() && number <= schema["maximum"].get<double>()) ||
            (type == "integer" && number != std::floor(number))) {
            return wants(type == "integer" ? "a whole number" : "a number", " from ", schema["minimum"].dump(), " to ",
                         schema["maximum"].dump());
        }
    } else if (type == "array") {
        const std::size_t least = schema["minItems"], most = schema["maxItems"];
        if (!value.is_array() || value.size() < least || value.size() > most)
            return least == most ? wants("a list of ", most) : wants("a list of ", least, " to ", most);
        for (std::size_t index = 0; index < value.size(); ++index)
            SPRAWL_TRY(check_value(value[index], schema["items"], name + '[' + std::to_string(index) + ']'));
    }
    return {};
}

}  // namespace

Schema Schema::flag() { return {Json::object({{"type", "boolean"}})}; }
Schema Schema::object() { return {Json::object({{"type", "object"}})}; }
Schema Schema::number(double least, double most) {
    return {Json::object({{"type", "number"}, {"minimum", least}, {"maximum", most}})};
}
Schema Schema::integer(std::int64_t least, std::int64_t most) {
    return {Json::object({{"type", "integer"}, {"minimum", least}, {"maximum", most}})};
}
Schema Schema::text(std::size_t most_bytes) { return {Json::object({{"type", "string"}, {"maxLength", most_bytes}})}; }
Schema Schema::one_of(std::span<const char* const> names) {
    return {Json::object({{"type", "string"}, {"enum", std::vector<std::string>{names.begin(), names.end()}}})};
}
Schema Schema::list(const Schema& item, std::size_t least, std::size_t most) {
    return {Json::object({{"type", "array"}, {"items", item.json}, {"minItems", least}, {"maxItems", most}})};
}
Schema Schema::position() { return list(number(1 - kWorldLimitMetres, kWorldLimitMetres - 1), 3, 3); }

void Reply::give(Result<Json> result) const { answer_->give(std::move(result)); }
void Reply::give_later(std::move_only_function<Result<Json>()> make) const { answer_->give_later(std::move(make)); }
bool Reply::is_abandoned() const { return answer_->is_abandoned(); }

void Methods::add(Signature signature, Handler handler) {
    add_deferred(std::move(signature), [handler = std::move(handler)](const Json& parameters, const Reply& reply) {
        reply.give(handler(parameters));
        return Result<>{};
    });
}

void Methods::add_deferred(Signature signature, DeferredHandler handler) {
    const std::string name = signature.name;
    methods_.insert_or_assign(name, Method{std::move(signature), std::move(handler)});
}

const Methods::Method* Methods::find(std::string_view name) const {
    const auto found = methods_.find(name);
    return found == methods_.end() ? nullptr : &found->second;
}

Json Methods::discover() const {
    Json list = Json::array();
    for (const auto& [name, method] : methods_) {
        Json parameters = Json::array();
        for (const Parameter& parameter : method.signature.parameters) {
            Json schema = parameter.schema.json;
            if (parameter.fallback && !parameter.fallback->is_null()) schema["default"] = *parameter.fallback;
            parameters.push_back({{"name", parameter.name},
                                  {"description", parameter.description},
                                  {"required", !parameter.fallback},
                                  {"schema", std::move(schema)}});
        }
        list.push_back(
            {{"name", name},
             {"summary", method.signature.summary},
             {"params", std::move(parameters)},
             {"result", {{"name", "result"}, {"description", method.signature.result}, {"schema", Json::object()}}}});
    }
    return {{"openrpc", "1.3.2"},
            {"info", {{"title", "Sprawl"}, {"version", SPRAWL_VERSION}}},
            {"methods", std::move(list)},
            {"x-topics", topics_}};
}

Result<Json> check_parameters(const Signature& signature, const Json& given) {
    const std::vector<Parameter>& known = signature.parameters;
    if (given.is_array() && given.size() > known.size())
        return fail(ErrorCode::bad_input, signature.name, " takes at most ", known.size(), " parameters");
    for (auto one = given.begin(); given.is_object() && one != given.end(); ++one) {
        if (!std::ranges::contains(known, one.key(), &Parameter::name))
            return fail(ErrorCode::bad_input, signature.name, " has no parameter '", one.key(), "'");
    }
    Json checked = Json::object();
    for (std::size_t index = 0; index < known.size(); ++index) {
        const auto& [name, description, schema, fallback] = known[index];
        const Json* value = given.contains(name)                       ? &given[name]
                            : given.is_array() && index < given.size() ? &given[index]
                                                                       : nullptr;
        if (value != nullptr && !(value->is_null() && fallback)) {
            SPRAWL_TRY(check_value(*value, schema.json, name));
            checked[name] = *value;
        } else if (!fallback) {
            return fail(ErrorCode::bad_input, signature.name, " needs '", name, "'");
        } else if (!fallback->is_null()) {
            checked[name] = *fallback;
        }
    }
    return checked;
}

}  // namespace sprawl::remote
