#include <sprawl/format/effect_names.h>
#include <sprawl/import/authoring/data_types.h>
#include <sprawl/import/osm/tag_values.h>
#include <sprawl/math/packing.h>

namespace sprawl::import::authoring {
namespace {

using prefab::PropertyValue;

constexpr Range kAnyNumber{-1e15, 1e15};
constexpr std::size_t kLongestList = 256;
constexpr std::size_t kMostProperties = 64;

Property number(double fallback, Range range) {
    return {Form::number, [=](const Value& value) { return Numbers{value.number(range)}; }, Numbers{fallback}};
}

Property colour() {
    const auto read = [](const Value& value) {
        const float3 linear = to_linear(read_colour(value));
        return Numbers{linear.x, linear.y, linear.z};
    };
    return {Form::colour, read, Numbers{1, 1, 1}};
}

Property velocity(Numbers fallback) {
    return {Form::triple, [](const Value& value) { return value.numbers(3, {-1000, 1000}, "[x, y, z]"); },
            std::move(fallback)};
}

Property name(bool is_required, Form form = Form::text) {
    const auto read = [](const Value& value) {
        if (value.text().empty()) value.refuse_wanting("a name");
        return value.text();
    };
    return {.form = form, .read = read, .is_required = is_required};
}

Property required_among(std::span<const std::string_view> names) {
    return {.form = Form::choice,
            .read = [=](const Value& value) { return std::string{names[value.choice(names)]}; },
            .is_required = true,
            .choices{std::from_range, names}};
}

/// The first is the default.
Property one_of(const std::vector<std::string_view>& names) {
    return {Form::choice, [=](const Value& value) { return std::string{names[value.choice(names)]}; },
            std::string{names[0]}, false, names};
}

Property quest(const Names& quests) {
    return {.form = Form::quest, .read = [&quests](const Value& value) {
                if (quests.contains(value.text())) return value.text();
                value.place.refuse("no quest ", value.shown(), " is listed in 'quests'",
                                   hint_for(value.text(), names_in(quests)));
            }};
}

Property like(const Value& example) {
    const auto read = [type = example.type, count = example.items.size()](const Value& value) -> PropertyValue {
        if (type == Value::Type::flag) return value.flag();
        if (type == Value::Type::text) return value.text();
        if (type == Value::Type::number) return Numbers{value.number(kAnyNumber)};
        if (count > 0) return value.numbers(count, kAnyNumber, "a list of " + std::to_string(count) + " numbers");
        if (value.type != Value::Type::list) value.refuse_wanting("a list of numbers");
        return read_any_property(value);
    };
    using enum Value::Type;
    const Form form = example.type == flag   ? Form::flag
                      : example.type == text ? Form::text
                      : example.type == list ? Form::list
                                             : Form::number;
    return {form, read, read_any_property(example)};
}

}  // namespace

std::vector<DataType> built_in_types(const Names& quests) {
    constexpr bool kRequired = true, kOptional = false;
    return {
        {"decal",
         {{"material", required_among(format::kDecalMaterialNames)},
          {"colour", colour()},
          {"opacity", number(1, {0, 1})},
          {"fade_angle", number(60, {0, 90})}}},
        {"particles",
         {{"effect", required_among(format::kEffectNames)},
          {"rate", number(10, {0, 10'000})},
          {"burst",
           {Form::number, [](const Value& value) { return Numbers{double(value.whole(1, 512))}; }, Numbers{1}}},
          {"lifetime", number(2, {0.01, 600})},
          {"particle_scale", number(1, {0.01, 100})},
          {"fall", {.form = Form::number, .read = number(0, {0, 1000}).read}},
          {"velocity", velocity({0, 1, 0})},
          {"colour", colour()}}},
        {"collision",
         {{"shape", one_of({"box", "sphere", "cylinder", "capsule"})},
          {"friction", number(0.5, {0, 10})},
          {"restitution", number(0, {0, 1})}}},
        {.name = "entity",
         .properties = {{"template", name(kRequired, Form::entity_template)},
                        {"appearance", name(kOptional, Form::appearance)},
                        {"name", name(kOptional)}},
         .takes_data = true,
         .is_named_by_path = true},
        {.name = "trigger",
         .properties = {{"start_quest", quest(quests)}, {"end_quest", quest(quests)}, {"name", name(kOptional)}},
         .is_named_by_path = true},
    };
}

DataType read_own_type(const Value& table) {
    if (table.table().size() > kMostProperties) {
        table.place.refuse("the type '", table.key, "' is past the limit of ", kMostProperties, " properties");
    }
    DataType type{.name = table.key, .hash = table.hash()};
    for (const Value& example : table.table()) {
        check_name(example.key, example.place);
        type.properties.emplace(example.key, like(example));
    }
    return type;
}

PropertyValue read_any_property(const Value& value) {
    if (value.type == Value::Type::flag) return value.flag();
    if (value.type == Value::Type::text) return value.text();
    if (value.type == Value::Type::number) return Numbers{value.number(kAnyNumber)};
    if (value.type != Value::Type::list || value.items.size() > kLongestList) {
        value.refuse_wanting("true, false, text, a number or a list of up to ", kLongestList, " numbers");
    }
    return value.numbers(value.items.size(), kAnyNumber, "");
}

std::uint32_t read_colour(const Value& value) {
    const auto colour = value.type == Value::Type::text ? osm::parse_colour(value.text()) : std::nullopt;
    if (!colour) value.refuse_wanting(R"(a colour such as "#ffd9a0" or "red")");
    const auto [red, green, blue] = *colour;
    return 0xff000000u | red | green << 8 | blue << 16;
}

float3 to_linear(std::uint32_t colour) {
    float3 lanes = unpack_unorm4x8(colour).xyz;
    for (float& lane : lanes.lanes) lane = lane <= 0.04045f ? lane / 12.92f : std::pow((lane + 0.055f) / 1.055f, 2.4f);
    return lanes;
}

}  // namespace sprawl::import::authoring
