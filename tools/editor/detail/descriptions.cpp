#include <sprawl/editor/detail/descriptions.h>
#include <sprawl/entity/components.h>
#include <sprawl/import/detail/files.h>
#include <sprawl/remote/reflected.h>

namespace sprawl::editor {
namespace {

using authoring::Form;

constexpr std::array kFormNames{"flag",   "number", "pair",   "triple", "list",       "colour", "text",     "choice",
                                "angles", "scale",  "places", "model",  "membership", "choice", "template", "choice"};
static_assert(kFormNames.size() == std::to_underlying(Form::appearance) + 1);

Json json_of_property(const prefab::PropertyValue& value) {
    Json json = std::visit([](const auto& held) { return Json(held); }, value);
    return json.is_array() && json.size() == 1 ? json[0] : json;
}

const authoring::TemplatePlan* template_of(const NodeIndex& index, const authoring::Node& node) {
    if (type_name(node, index.reading().vocabulary) != "entity") return nullptr;
    const std::vector<authoring::TemplatePlan>& plans = index.layout().templates;
    const auto plan =
        std::ranges::find(plans, std::get<std::string>(node.properties.at("template")), &authoring::TemplatePlan::name);
    return plan == plans.end() ? nullptr : &*plan;
}

Json choices_of(const NodeIndex& index, const authoring::Node& node, const authoring::KeyDescription& key) {
    Json names = key.choices;
    if (key.form == Form::quest) names = index.layout().quests;
    if (const auto* plan = template_of(index, node); plan && key.form == Form::appearance) {
        for (const auto& [name, pieces] : plan->appearances) names.push_back(name);
    }
    return names;
}

template <class Component>
void add_component(Json& keys) {
    const reflection::Type& type = reflection::type_of<Component>();
    const Component sample;
    const Json description = remote::describe_type(type);
    for (const Json& property : description["properties"]) {
        if (property["editable"] == false) continue;
        const std::string name = property["name"];
        keys.push_back({{"name", std::string{type.name()} + '.' + name},
                        {"category", type.name()},
                        {"form", property["kind"]},
                        {"choices", property.value("choices", Json::array())},
                        {"default", remote::json_of_value(*type.get(&sample, name))}});
    }
}

/// A property of a game's own component has no description here, so its value gives its form.
Json& property_named(Json& keys, const std::string& name, const Json& value) {
    for (Json& key : keys) {
        if (key["name"] == name || key["name"].get<std::string>().ends_with('.' + name)) return key;
    }
    const char* form = value.is_boolean() ? "flag" : value.is_string() ? "text" : value.is_array() ? "list" : "number";
    return keys.emplace_back(Json{
        {"name", name}, {"category", name.contains('.') ? name.substr(0, name.find('.')) : "Data"}, {"form", form}});
}

Json list_entity_keys(const NodeIndex& index, const FoundNode& node) {
    Json keys = Json::array();
    add_component<entity::Lod>(keys);
    if (const authoring::TemplatePlan* plan = template_of(index, node.node())) {
        if (!plan->appearances.empty()) add_component<entity::Visual>(keys);
        if (plan->components.contains("Body")) add_component<entity::Body>(keys);
        for (const auto& [component, settings] : plan->components) {
            for (const auto& [name, value] : settings)
                property_named(keys, component + '.' + name, json_of_property(value))["default"] =
                    json_of_property(value);
        }
    }
    for (const Table& table : node.tables) {
        const authoring::Value* data = table.find("data");
        for (const authoring::Value& entry : data ? data->table() : std::span<const authoring::Value>{}) {
            Json& key = property_named(keys, entry.key, json_of(entry));
            key.update({{"name", entry.key}, {"value", json_of(entry)}, {"own", &table == &node.own()}});
        }
    }
    for (Json& key : keys) key["in_data"] = true;
    return keys;
}

}  // namespace

Json describe_row(const NodeIndex& index, const FoundNode& node) {
    const auto written = [&](std::string_view key) {
        const Table* table = node.table_with(key);
        return table != nullptr ? json_of(*table->find(key)) : Json{};
    };
    return {{"path", node.path},
            {"name", node.node().name},
            {"type", type_name(node.node(), index.reading().vocabulary)},
            {"prefab", written("prefab")},
            {"enabled", node.node().is_enabled},
            {"belongs_to", written("belongs_to")},
            {"children", index.children_of(node).size()},
            {"overridden", node.is_nested() && node.own().value != nullptr}};
}

Json list_children(const NodeIndex& index, const FoundNode& parent, std::string_view filter, std::size_t limit) {
    const std::string wanted = import::to_lower(filter);
    Json rows = Json::array();
    std::size_t total = 0;
    for (const authoring::NodeId id : index.children_of(parent)) {
        if (import::to_lower(index.layout().nodes[id].name).contains(wanted) && ++total <= limit)
            rows.push_back(describe_row(index, index.child(parent, id)));
    }
    return {{"total", total}, {"rows", std::move(rows)}};
}

Json list_keys(const Project& project, const NodeIndex& index, const FoundNode& node) {
    constexpr std::size_t kLongestShownList = 256;
    Json keys = Json::array();
    for (const authoring::KeyDescription& key : describe_keys(node.node(), index.reading().vocabulary)) {
        Json& one = keys.emplace_back(Json{{"name", key.name},
                                           {"category", key.category},
                                           {"form", kFormNames[std::to_underlying(key.form)]},
                                           {"choices", choices_of(index, node.node(), key)}});
        if (key.fallback) one["default"] = json_of_property(*key.fallback);
        const Table* table = node.table_with(key.name);
        if (table == nullptr) continue;
        const authoring::Value& value = *table->find(key.name);
        one["own"] = table == &node.own();
        if (value.items.size() > kLongestShownList) {
            one["length"] = value.items.size();
        } else {
            one["value"] = key.form == Form::model
                               ? Json(project.name_of(index.layout().models[*node.node().model].path))
                               : json_of(value);
        }
    }
    if (type_name(node.node(), index.reading().vocabulary) != "entity") return keys;
    for (Json& key : list_entity_keys(index, node)) keys.push_back(std::move(key));
    return keys;
}

}  // namespace sprawl::editor
