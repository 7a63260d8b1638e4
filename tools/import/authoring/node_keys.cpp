#include <sprawl/core/hash.h>
#include <sprawl/import/authoring/node_keys.h>
#include <sprawl/import/gltf.h>

namespace sprawl::import::authoring {
namespace {

using enum NodeType;

constexpr std::string_view kTypeNames[] = {"prefab", "mesh", "instanced_mesh", "foliage", "light"};
constexpr Range kLengths{0.001, 2 * kWorldLimitMetres};
constexpr std::size_t kMostDataProperties = 64;

constexpr unsigned set_of(auto... types) { return ((1u << std::to_underlying(types)) | ...); }
constexpr unsigned kModels = set_of(mesh, instanced_mesh, foliage);
constexpr unsigned kAll = kModels | set_of(instance, light, data);

double3 read_triple(const Value& value, Range range, std::string_view form = "[x, y, z]") {
    const std::vector<double> lanes = value.numbers(3, range, form);
    return {lanes[0], lanes[1], lanes[2]};
}

double3 read_position(const Value& value) {
    for (const Value& lane : value.items) {
        if (std::abs(lane.stored_number) <= kWorldLimitMetres || std::isnan(lane.stored_number)) continue;
        lane.place.refuse("'", value.key, "' holds ", lane.shown(), ", which is beyond the world's limit of ±16,384 m");
    }
    return read_triple(value, {-kWorldLimitMetres, kWorldLimitMetres});
}

// Degrees about Y, or about each axis: Z first, then X, then Y.
std::array<double, 4> read_rotation(const Value& value) {
    constexpr Range kDegrees{-3600, 3600};
    const double3 degrees = value.type == Value::Type::number
                                ? double3{0, value.number(kDegrees), 0}
                                : read_triple(value, kDegrees, "degrees about Y, or [x, y, z] in degrees");
    const double3 half = degrees * (std::numbers::pi / 360);
    const double sx = std::sin(half.x), sy = std::sin(half.y), sz = std::sin(half.z);
    const double cx = std::cos(half.x), cy = std::cos(half.y), cz = std::cos(half.z);
    return {cy * sx * cz + sy * cx * sz, sy * cx * cz - cy * sx * sz, cy * cx * sz - sy * sx * cz,
            cy * cx * cz + sy * sx * sz};
}

double3 read_scale(const Value& value) {
    if (value.type == Value::Type::number) return double3(value.number(kScales));
    const double3 scale = read_triple(value, {-kScales.most, kScales.most}, "a number or [x, y, z]");
    for (const Value& lane : value.items) {
        if (std::abs(lane.stored_number) < kScales.least) lane.refuse_wanting("at least ", kScales.least, " in size");
    }
    return scale;
}

Placement read_placement(const Value& value) {
    if (value.type != Value::Type::table) return {{.origin = read_position(value)}, std::nullopt, value.place};
    constexpr std::string_view kKeys[] = {"position", "rotation", "scale", "tint"};
    for (const Value& entry : value.table()) {
        if (std::ranges::contains(kKeys, entry.key)) continue;
        entry.place.refuse("unknown key '", entry.key, "' in a placement", hint_for(entry.key, kKeys));
    }
    const Value *position = value.find("position"), *rotation = value.find("rotation"), *scale = value.find("scale");
    const Value* tint = value.find("tint");
    return {Transform::from_parts(position ? read_position(*position) : double3{},
                                  rotation ? read_rotation(*rotation) : std::array{0.0, 0.0, 0.0, 1.0},
                                  scale ? read_scale(*scale) : double3(1.0)),
            tint ? std::optional{read_colour(*tint)} : std::nullopt, value.place};
}

std::shared_ptr<const std::vector<Placement>> read_placements(const Value& value) {
    if (value.type != Value::Type::list || std::ranges::contains(value.items, Value::Type::number, &Value::type)) {
        value.place.refuse("'at' must be a list of places, as in [[0, 0, 0], [5, 0, 0]]");
    }
    return std::make_shared<std::vector<Placement>>(std::from_range,
                                                    value.items | std::views::transform(read_placement));
}

prefab::Membership read_membership(const Value& value, const Names& quests) {
    if (value.text() == "exterior") return {format::Realm::exterior};
    if (value.text() == "interior") return {format::Realm::interior};
    if (const auto quest = quests.find(value.text()); quest != quests.end())
        return {format::Realm::quest, quest->second};
    std::vector<std::string_view> known{"exterior", "interior"};
    known.append_range(names_in(quests));
    value.place.refuse(value.shown(), " is not the exterior, the interior or a quest listed in 'quests'",
                       hint_for(value.text(), known));
}

std::uint32_t read_model(const Value& value, Vocabulary& vocabulary) {
    const std::filesystem::path path = value.path();
    if (!is_gltf_path(path)) value.refuse_wanting("a .gltf or .glb file");
    const auto [found, is_new] =
        vocabulary.model_paths.try_emplace(std::filesystem::canonical(path), vocabulary.models.size());
    if (is_new) vocabulary.models.push_back({path, value.place});
    return found->second;
}

constexpr std::string_view kKindNames[] = {"building", "road", "ground", "water", "prop", "model"};

format::SurfaceKind read_kind(const Value& value) {
    const auto* found = std::ranges::find(format::kSurfaceKindNames, kKindNames[value.choice(kKindNames)]);
    return static_cast<format::SurfaceKind>(found - format::kSurfaceKindNames);
}

Range read_scale_range(const Value& value) {
    const std::vector<double> ends = value.numbers(2, kScales, "[least, most]");
    return {std::min(ends[0], ends[1]), std::max(ends[0], ends[1])};
}

float3 read_direction(const Value& value) {
    const float3 direction = normalize(float3(read_triple(value, {-kLengths.most, kLengths.most})));
    if (!is_finite(direction)) value.place.refuse("'direction' has no length");
    return direction;
}

struct Change {
    Node& node;
    const Value& value;
    Vocabulary& vocabulary;
};

struct Key {
    std::string_view name;
    unsigned types;
    std::string_view category;
    Form form;
    void (*apply)(Change);
};

constexpr std::string_view kPlace = "Place", kStreaming = "Streaming", kModel = "Model", kCopies = "Copies",
                           kLight = "Light";

// clang-format off
constexpr Key kKeys[] = {
    {"position", kAll, kPlace, Form::triple, [](Change c) { c.node.position = read_position(c.value); c.node.position_place = c.value.place; }},
    {"rotation", kAll, kPlace, Form::rotation, [](Change c) { c.node.rotation = read_rotation(c.value); }},
    {"scale", kModels, kPlace, Form::scale, [](Change c) { c.node.scale = read_scale(c.value); }},
    {"scale", set_of(instance), kPlace, Form::number, [](Change c) { c.node.scale = double3(c.value.number(kScales)); }},
    {"on_ground", kAll, kPlace, Form::flag, [](Change c) { c.node.is_on_ground = c.value.flag(); }},
    {"enabled", kAll, kStreaming, Form::flag, [](Change c) { c.node.is_enabled = c.value.flag(); }},
    {"belongs_to", kAll, kStreaming, Form::membership, [](Change c) { c.node.inherited.membership = read_membership(c.value, c.vocabulary.quests); }},
    {"streaming_distance", kAll, kStreaming, Form::number, [](Change c) { c.node.inherited.streaming_distance = c.value.number({1, 65536}); }},
    {"skyline", kModels | set_of(instance), kStreaming, Form::flag, [](Change c) { c.node.inherited.is_skyline = c.value.flag(); }},

    {"model", kModels, kModel, Form::model, [](Change c) { c.node.model = read_model(c.value, c.vocabulary); }},
    {"tint", kModels, kModel, Form::colour, [](Change c) { c.node.tint = read_colour(c.value); }},
    {"kind", set_of(mesh, instanced_mesh), kModel, Form::choice, [](Change c) { c.node.kind = read_kind(c.value); }},
    {"at", set_of(instanced_mesh, foliage), kCopies, Form::places, [](Change c) { c.node.placements = read_placements(c.value); }},
    {"count", set_of(foliage), kCopies, Form::number, [](Change c) { c.node.scatter.count = c.value.whole(0, kMostNodes); }},
    {"area", set_of(foliage), kCopies, Form::pair, [](Change c) { c.node.scatter.area = c.value.numbers(2, {0, kLengths.most}, "[x, z]"); }},
    {"radius", set_of(foliage), kCopies, Form::number, [](Change c) { c.node.scatter.radius = c.value.number(kLengths); }},
    {"scale_range", set_of(foliage), kCopies, Form::pair, [](Change c) { c.node.scatter.scales = read_scale_range(c.value); }},
    {"seed", set_of(foliage), kCopies, Form::number, [](Change c) { c.node.scatter.seed = c.value.whole(0, INT64_MAX); }},

    {"colour", set_of(light), kLight, Form::colour, [](Change c) { c.node.light.colour = to_linear(read_colour(c.value)); }},
    {"intensity", set_of(light), kLight, Form::number, [](Change c) { c.node.light.candela = c.value.number({0, 1e9}); }},
    {"range", set_of(light), kLight, Form::number, [](Change c) { c.node.light.range = c.value.number({0.01, 1000}); }},
    {"radius", set_of(light), kLight, Form::number, [](Change c) { c.node.light.radius = c.value.number({0, 100}); }},
    {"direction", set_of(light), kLight, Form::triple, [](Change c) { c.node.light.direction = read_direction(c.value); }},
    {"cone", set_of(light), kLight, Form::number, [](Change c) { c.node.light.cone = c.value.number({1, 180}); }},
    {"softness", set_of(light), kLight, Form::number, [](Change c) { c.node.light.softness = c.value.number({0, 1}); }},
    {"only_at_night", set_of(light), kLight, Form::flag, [](Change c) { c.node.light.only_at_night = c.value.flag(); }},

    {"size", set_of(data), kPlace, Form::triple, [](Change c) { c.node.size = float3(read_triple(c.value, kLengths)); }},
};
// clang-format on

const Key* find_key(std::string_view name, NodeType type) {
    const Key* found =
        std::ranges::find_if(kKeys, [&](const Key& key) { return key.name == name && (key.types & set_of(type)); });
    return found == std::end(kKeys) ? nullptr : found;
}

std::string title_of(const Node& node, const Vocabulary& vocabulary) {
    return "the " + std::string{type_name(node, vocabulary)} + " '" + node.name + "'";
}

bool apply_property(Node& node, const Value& value, const DataType& type) {
    if (type.takes_data && value.key == "data") {
        for (const Value& entry : value.table()) {
            check_name(entry.key, entry.place);
            node.properties["data." + entry.key] = read_any_property(entry);
            if (node.properties.size() > kMostDataProperties) {
                entry.place.refuse("'", node.name, "' is past the limit of ", kMostDataProperties, " properties");
            }
        }
        return true;
    }
    const auto property = type.properties.find(value.key);
    if (property == type.properties.end()) return false;
    node.properties[value.key] = property->second.read(value);
    return true;
}

[[noreturn]] void refuse_key(const Node& node, const Value& value, const Vocabulary& vocabulary) {
    std::vector<std::string_view> known;
    if (node.type == data) known = names_in(vocabulary.data_types[node.data_type].properties);
    for (const Key& key : kKeys) {
        if (key.types & set_of(node.type)) known.push_back(key.name);
    }
    constexpr std::string_view kTopKeys[] = {"version", "include", "quests", "attribution"};
    value.place.refuse("unknown key '", value.key, "' in ", title_of(node, vocabulary),
                       std::ranges::contains(kTopKeys, value.key) ? "; it must come before the first [heading]"
                                                                  : hint_for(value.key, known));
}

std::optional<prefab::PropertyValue> fallback_of(const Key& key) {
    const auto lanes = [](const auto& vector) { return Numbers{std::from_range, vector.lanes}; };
    const Node node;
    const LightKeys& lamp = node.light;
    if (key.form == Form::colour) return "white";
    std::map<std::string_view, prefab::PropertyValue> known{
        {"position", lanes(node.position)},
        {"rotation", Numbers{0}},
        {"scale", Numbers{node.scale.x}},
        {"size", lanes(node.size)},
        {"on_ground", node.is_on_ground},
        {"enabled", node.is_enabled},
        {"kind", std::string{format::kSurfaceKindNames[std::to_underlying(node.kind)]}},
        {"intensity", Numbers{lamp.candela}},
        {"range", Numbers{lamp.range}},
        {"direction", lanes(lamp.direction)},
        {"softness", Numbers{lamp.softness}},
        {"only_at_night", lamp.only_at_night}};
    if (key.category == kLight) known["radius"] = Numbers{lamp.radius};
    const auto found = known.find(key.name);
    return found == known.end() ? std::nullopt : std::optional{found->second};
}

}  // namespace

std::string_view type_name(const Node& node, const Vocabulary& vocabulary) {
    return node.type == data ? std::string_view{vocabulary.data_types[node.data_type].name}
                             : kTypeNames[std::to_underlying(node.type)];
}

std::vector<KeyDescription> describe_keys(const Node& node, const Vocabulary& vocabulary) {
    std::vector<KeyDescription> keys;
    for (const Key& key : kKeys) {
        if (!(key.types & set_of(node.type))) continue;
        keys.push_back({std::string{key.name}, key.category, key.form, fallback_of(key)});
        if (key.form == Form::choice) keys.back().choices.assign_range(kKindNames);
    }
    if (node.type != data) return keys;
    for (const auto& [name, property] : vocabulary.data_types[node.data_type].properties) {
        keys.push_back({name, "Properties", property.form, property.fallback, property.choices});
        if (property.form == Form::colour) keys.back().fallback = "white";
    }
    return keys;
}

bool is_built_in_type(std::string_view name) { return std::ranges::contains(kTypeNames, name); }

bool is_data_node_key(std::string_view name) { return name == "type" || name == "prefab" || find_key(name, data); }

bool is_instance_key(std::string_view name) { return find_key(name, instance) != nullptr; }

Node start_node(const Value& table, const Vocabulary& vocabulary) {
    check_name(table.key, table.place);
    Node node{.name = table.key, .place = table.place, .position_place = table.place, .hash = hash_name(table.key)};
    if (const Value* type = table.find("type")) {
        if (const auto own = vocabulary.data_type_names.find(type->text()); own != vocabulary.data_type_names.end()) {
            node.type = data;
            node.data_type = own->second;
        } else {
            std::vector<std::string_view> known{std::from_range, kTypeNames};
            known.append_range(names_in(vocabulary.data_type_names));
            node.type = static_cast<NodeType>(type->choice(known));
        }
    } else if (table.find("model") && !table.find("prefab")) {
        node.type = table.find("at") ? instanced_mesh : mesh;
    } else if (!table.find("prefab")) {
        table.place.refuse("the node '", node.name, "' needs a 'model', a 'prefab' or a 'type'");
    }
    if (node.type == instance && !table.find("prefab")) table.place.refuse("'", node.name, "' needs a 'prefab'");
    if (node.type == foliage) node.kind = format::SurfaceKind::foliage;
    node.hash = hash_combine(node.hash, std::to_underlying(node.type));
    if (node.type == data) {
        const DataType& type = vocabulary.data_types[node.data_type];
        node.hash = hash_combine(hash_combine(node.hash, hash_name(type.name)), type.hash);
        for (const auto& [name, property] : type.properties) {
            if (property.fallback) node.properties.emplace(name, *property.fallback);
        }
    }
    return node;
}

void apply_key(Node& node, const Value& value, Vocabulary& vocabulary) {
    node.hash = hash_combine(node.hash, value.hash());
    if (const Key* key = find_key(value.key, node.type)) return key->apply({node, value, vocabulary});
    if (node.type == data && apply_property(node, value, vocabulary.data_types[node.data_type])) return;
    refuse_key(node, value, vocabulary);
}

void check_node(const Node& node, const Vocabulary& vocabulary) {
    const auto require = [&](bool is_met, const auto&... need) {
        if (!is_met) node.place.refuse(title_of(node, vocabulary), " needs ", need...);
    };
    if (kModels & set_of(node.type)) require(node.model.has_value(), "a 'model'");
    if (node.type == instanced_mesh) require(node.placements != nullptr, "a list 'at'");
    if (node.type == foliage) {
        const Scatter& scatter = node.scatter;
        const int shapes = scatter.radius.has_value() + !scatter.area.empty();
        require(node.placements ? !scatter.count && shapes == 0 && !scatter.scales && !scatter.seed
                                : scatter.count && shapes == 1,
                "either a list 'at', or a scatter: 'count' with one of 'area' and 'radius'");
    }
    if (node.type != data) return;
    for (const auto& [name, property] : vocabulary.data_types[node.data_type].properties) {
        require(!property.is_required || node.properties.contains(name), "'", name, "'");
    }
}

}  // namespace sprawl::import::authoring
