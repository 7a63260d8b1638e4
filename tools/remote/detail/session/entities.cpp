#include <sprawl/cast/heading.h>
#include <sprawl/remote/detail/session/state.h>
#include <sprawl/remote/reflected.h>

#include <format>

namespace sprawl::remote::detail {
namespace {

using entity::EntityId;
using entity::Inspected;

Json describe_entity(const SessionState& state, const Inspected& entity) {
    const entity::Entities& entities = state.world().entities();
    return {{"id", text_of(entity.id)},
            {"template", entity.template_name},
            {"position", json_of(entities.component<entity::Transform>(entity.id)->position)},
            {"attached", entities.is_attached(entity.id)}};
}

Result<Inspected> find_entity(const SessionState& state, const Json& name) {
    const std::optional<Inspected> found = state.world().entities().inspect(entity_in(name.get<std::string>()));
    if (!found) return fail(ErrorCode::not_found, "there is no entity ", name.dump());
    return *found;
}

std::vector<std::pair<float, EntityId>> by_distance(const SessionState& state, WorldPosition near) {
    const entity::Entities& entities = state.world().entities();
    std::vector<std::pair<float, EntityId>> all;
    for (const EntityId id : entities.ids(memory::pools::gameplay))
        all.emplace_back(length(offset_between(near, entities.component<entity::Transform>(id)->position)), id);
    std::ranges::sort(all);
    return all;
}

Json list_entities(const SessionState& state, const Json& given) {
    Json list = Json::array();
    for (const auto& [distance, id] :
         by_distance(state, given.contains("near") ? position_in(given["near"]) : state.views.at(0).camera.eye)) {
        if (distance > given["radius"] || list.size() == given["limit"]) break;
        list.push_back(describe_entity(state, *state.world().entities().inspect(id)));
    }
    return list;
}

Result<Json> get_entity(const SessionState& state, const Json& given) {
    const Inspected entity = SPRAWL_TRY(find_entity(state, given["entity"]));
    reflection::Settings values{memory::pools::gameplay};
    for (const Inspected::Component& one : entity.components)
        values.add_differences(*one.type, one.object, nullptr, std::string{one.type->name()} + '.');
    Json json = describe_entity(state, entity);
    for (const reflection::Setting& value : values.all()) json["properties"][value.name] = json_of_value(value.value);
    return json;
}

Result<> set_property(const Inspected& entity, std::string_view name, const Json& value) {
    const std::size_t dot = std::min(name.find('.'), name.size());
    const auto owner = std::ranges::find(entity.components, name.substr(0, dot),
                                         [](const Inspected::Component& one) { return one.type->name(); });
    if (dot == name.size() || owner == entity.components.end())
        return fail(ErrorCode::not_found, "'", name, "' does not start with one of the entity's components and a dot");
    const std::string_view path = name.substr(dot + 1);
    if (const auto property = owner->type->find(path); property && property->editable == reflection::Editable::no)
        return fail(ErrorCode::bad_input, "'", name, "' is not editable");
    return owner->type->set(owner->object, path, SPRAWL_TRY(cook::in(value_in(value), name)));
}

Result<Json> set_entity(const SessionState& state, const Json& given) {
    const Inspected entity = SPRAWL_TRY(find_entity(state, given["entity"]));
    std::vector<std::vector<std::byte>> before;
    for (const Inspected::Component& one : entity.components) before.emplace_back(one.object, one.object + one.size);
    for (const auto& [name, value] : given["properties"].items()) {
        const Result<> set = set_property(entity, name, value);
        if (set) continue;
        for (const auto [one, bytes] : std::views::zip(entity.components, before)) std::ranges::copy(bytes, one.object);
        return std::unexpected{set.error()};
    }
    return get_entity(state, given);
}

Result<> spawn(SessionState& state, const Json& given, const Reply& reply) {
    std::vector<reflection::Setting> data;
    for (auto one = given["properties"].begin(); one != given["properties"].end(); ++one)
        data.emplace_back(one.key(), SPRAWL_TRY(cook::in(value_in(*one), one.key())));
    const EntityId id = given.contains("name") ? entity_in(given["name"].get<std::string>())
                                               : entity::entity_id("remote", ++state.spawned);
    const entity::SpawnToken token =
        state.world().entities().spawn({given["template"].get_ref<const std::string&>(),
                                        {position_in(given["position"]), cast::facing(heading_in(given["heading"]))},
                                        id,
                                        given["appearance"].get_ref<const std::string&>(),
                                        data});
    state.add({reply, [token](const Reply& to) {
                   if (!token.ready().is_done()) return false;
                   to.give(
                       token.result().transform([](EntityId made) { return Json::object({{"id", text_of(made)}}); }));
                   return true;
               }});
    return {};
}

Result<> destroy(SessionState& state, const Json& given, const Reply& reply) {
    state.world().entities().destroy(SPRAWL_TRY(find_entity(state, given["entity"])).id);
    // Each frame ends with an attachment stage.
    state.add({reply, [](const Reply& to) {
                   to.give(Json{});
                   return true;
               }});
    return {};
}

Json list_types(const SessionState& state) {
    const entity::Entities& entities = state.world().entities();
    Json components = Json::array(), templates = Json::array();
    for (const reflection::Type* type : entities.component_types(memory::pools::gameplay))
        components.push_back(describe_type(*type));
    for (const std::string_view name : entities.template_names(memory::pools::gameplay)) templates.push_back(name);
    return {{"components", std::move(components)}, {"templates", std::move(templates)}};
}

}  // namespace

Json describe_shown_entity(const SessionState& state, std::uint32_t instance, WorldPosition near) {
    for (const auto& [distance, id] : by_distance(state, near)) {
        if (entity::instance_id_of(id) == instance)
            return describe_entity(state, *state.world().entities().inspect(id));
    }
    return {};
}

void add_entity_methods(Methods& methods, SessionState& state) {
    const Parameter which{"entity", "Its id or its name", Schema::text()};
    const auto with_state = [&](auto function) { return std::bind_front(function, std::ref(state)); };
    methods.add({"types.list",
                 "Describes the components, and names the templates",
                 {},
                 "components, each with its name, parent and properties; and templates"},
                [&](const Json&) { return list_types(state); });
    methods.add({"entities.list",
                 "Lists entities, nearest first",
                 {{"near", "By default, the main view's eye", Schema::position(), kOptional},
                  {"radius", "In metres", Schema::number(0, 100'000), 100'000},
                  {"limit", "At most so many", Schema::integer(0, 10'000), 100}},
                 "A list of id, template, position and attached"},
                with_state(list_entities));
    methods.add({"entity.get", "Reads an entity", {which}, "Its id, template, position, attached and properties"},
                with_state(get_entity));
    methods.add({"entity.set",
                 "Sets all of these properties, or none",
                 {which, {"properties", "Values by names such as Body.mass", Schema::object()}},
                 "As entity.get"},
                with_state(set_entity));
    methods.add_deferred(
        {"entity.spawn",
         "Makes an entity, and answers once it is attached",
         {{"template", "One that types.list names", Schema::text()},
          {"position", "", Schema::position()},
          {"heading", "Where its +Z points: degrees clockwise from north", Schema::number(-360, 360), 180},
          {"name", "What its id follows from", Schema::text(), kOptional},
          {"appearance", "By default, the template's first", Schema::text(), ""},
          {"properties", "Over the template's", Schema::object(), Json::object()}},
         "Its id"},
        with_state(spawn));
    methods.add_deferred({"entity.destroy", "Removes an entity, and answers once it is gone", {which}},
                         with_state(destroy));
}

}  // namespace sprawl::remote::detail
