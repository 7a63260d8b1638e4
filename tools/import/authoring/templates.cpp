#include <sprawl/entity/stored_value.h>
#include <sprawl/entity/template.h>
#include <sprawl/import/authoring/templates.h>

namespace sprawl::import::authoring {
namespace {

template <class Component>
void check_as(std::string_view component, const std::string& path, const prefab::PropertyValue& value,
              const Place& place) {
    const reflection::Type& type = reflection::type_of<Component>();
    if (component != type.name()) return;
    if (!type.find(path)) {
        const std::vector<std::string_view> known{
            std::from_range, type.properties() | std::views::transform(&reflection::Property::name)};
        place.refuse(component, " has no property '", path, "'", hint_for(path, known));
    }
    Component sample;
    const auto stored = std::visit([](const auto& held) { return format::PropertyValue{held}; }, value);
    place.check(type.set(&sample, path, entity::value_of(stored)));
}

void read_settings(const Value& table, std::string_view component, const std::string& prefix,
                   prefab::Properties& settings) {
    for (const Value& entry : table.table()) {
        check_name(entry.key, entry.place);
        const std::string path = prefix + entry.key;
        if (entry.type == Value::Type::table) {
            read_settings(entry, component, path + '.', settings);
            continue;
        }
        settings[path] = read_any_property(entry);
        for (const auto check : {check_as<entity::Lod>, check_as<entity::Visual>, check_as<entity::Body>})
            check(component, path, settings[path], entry.place);
    }
}

TemplatePlan::Piece read_piece(const Value& table, Vocabulary& vocabulary) {
    constexpr std::string_view kPartKeys[] = {"model", "position", "rotation", "scale", "tint", "spin", "is_detail"};
    refuse_unknown_keys(table, kPartKeys, "in an appearance");
    if (!table.find("model")) table.place.refuse("the appearance '", table.key, "' needs a 'model'");
    TemplatePlan::Piece piece{start_node(table, vocabulary)};
    for (const Value& value : table.table()) {
        if (value.key == "spin") {
            piece.spin = value.number({-36'000, 36'000});
        } else if (value.key == "is_detail") {
            piece.is_detail = value.flag();
        } else {
            apply_key(piece.node, value, vocabulary);
        }
    }
    return piece;
}

void check_count(const TemplatePlan& plan, std::size_t count, std::size_t limit, std::string_view what) {
    if (count > limit) plan.place.refuse("the template '", plan.name, "' is past the limit of ", limit, " ", what);
}

Numbers list_of(const auto& vector) { return {std::from_range, vector.lanes}; }

void add_parts(const TemplatePlan::Piece& piece, const Model& model, std::vector<prefab::EntityTemplate::Part>& parts) {
    const Node& node = piece.node;
    if (!model.stretches && (node.scale.x != node.scale.y || node.scale.x != node.scale.z))
        node.place.refuse("an uneven scale would shear the model of '", node.name, "'; scale it by one number");
    const Transform placed = Transform::from_parts(node.position, node.rotation, node.scale);
    const auto add = [&](std::optional<std::uint32_t> mesh, double3 position, prefab::Properties settings) {
        settings["position"] = list_of(position);
        settings["spin"] = Numbers{piece.spin * std::numbers::pi / 180};
        settings["is_detail"] = piece.is_detail;
        parts.push_back({mesh, std::move(settings)});
    };
    for (const Model::Part& part : model.parts) {
        const Transform whole = placed * part.transform;
        const Decomposed axes = decompose(whole.linear());
        const auto [x, y, z, w] = axes.rotation;
        add(part.mesh, whole.origin,
            {{"rotation", Numbers{x, y, z, w}}, {"scale", list_of(axes.scale)}, {"tint", Numbers{double(node.tint)}}});
    }
    for (const prefab::LightNode& lamp : model.lights) {
        add({}, placed.origin + placed.turn({lamp.position.x, lamp.position.y, lamp.position.z}),
            {{"light", list_of(lamp.light.intensity)}, {"range", Numbers{lamp.light.range}}});
    }
}

}  // namespace

TemplatePlan read_template(const Value& table, Vocabulary& vocabulary) {
    TemplatePlan plan{.name = table.key, .place = table.place};
    std::size_t settings = 0;
    for (const Value& entry : table.table()) {
        check_name(entry.key, entry.place);
        if (entry.key == "appearance") {
            for (const Value& look : entry.table()) {
                auto& pieces = plan.appearances.emplace_back(look.key, 0).second;
                for (const Value& piece : look.one_or_more()) pieces.push_back(read_piece(piece, vocabulary));
                if (pieces.empty()) look.refuse_wanting("a model or a list of models");
            }
        } else if (entry.key == "Transform") {
            entry.place.refuse("an entity's Transform comes from its node, and not from its template");
        } else if (entry.key[0] >= 'A' && entry.key[0] <= 'Z' && !entry.key.contains('.')) {
            read_settings(entry, entry.key, "", plan.components[entry.key]);
            settings += plan.components[entry.key].size();
        } else {
            entry.place.refuse("'", entry.key, "' in the template '", plan.name,
                               "' is neither 'appearance' nor a component, whose name starts with a capital");
        }
    }
    check_count(plan, plan.components.size(), entity::kMostComponents, "components");
    check_count(plan, settings, entity::kMostSettings, "settings");
    check_count(plan, plan.appearances.size(), entity::kMostAppearances, "appearances");
    return plan;
}

void add_templates(LinkedWorld& world, prefab::Library& library) {
    for (const TemplatePlan& plan : world.layout->templates) {
        if (std::ranges::contains(library.templates, plan.name, &prefab::EntityTemplate::name))
            plan.place.refuse("the city already has a template named '", plan.name, "'");
        prefab::EntityTemplate made{plan.name, plan.components};
        for (const auto& [name, pieces] : plan.appearances) {
            auto& parts = made.appearances.emplace_back(name).parts;
            for (const TemplatePlan::Piece& piece : pieces) {
                std::optional<Model>& model = world.models[*piece.node.model];
                if (!model) model = load_model(world.layout->models[*piece.node.model], world.read_scene, library);
                add_parts(piece, *model, parts);
                check_count(plan, parts.size(), entity::kMostParts, "meshes and lights in an appearance");
            }
        }
        library.templates.push_back(std::move(made));
    }
}

}  // namespace sprawl::import::authoring
