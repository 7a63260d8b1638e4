#include <sprawl/format/font.h>
#include <sprawl/import/authoring/data_types.h>
#include <sprawl/import/detail/files.h>
#include <sprawl/import/detail/uri.h>
#include <sprawl/import/style_file.h>

#include <functional>

namespace sprawl::import {
namespace {

using namespace authoring;
using city::Style;

constexpr std::uint64_t kVersion = 1;
constexpr std::uint64_t kMostBytes = 1'000'000;
constexpr std::size_t kLongestList = 256;

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc23-extensions"
constexpr unsigned char kNeon[] = {
#embed "../../styles/neon.toml"
};
constexpr unsigned char kPlain[] = {
#embed "../../styles/plain.toml"
};
#pragma clang diagnostic pop

constexpr std::string_view kNames[] = {kDefaultStyle, "plain"};
constexpr std::span<const unsigned char> kFiles[] = {kNeon, kPlain};

using Reader = std::function<void(const Value&)>;

struct Key {
    std::string_view name;
    Reader read;
};

Reader table_of(std::vector<Key> keys) {
    return [keys = std::move(keys)](const Value& table) {
        const auto names = keys | std::views::transform(&Key::name) | std::ranges::to<std::vector>();
        refuse_unknown_keys(table, names, table.key.empty() ? "at the top of the file" : "in [" + table.key + "]");
        for (const Key& key : keys) {
            if (const Value* value = table.find(key.name)) key.read(*value);
        }
    };
}

Reader number(double& field, double most) {
    return [&field, most](const Value& value) { field = value.number({0, most}); };
}

template <class Item>
Reader list_of(std::vector<Item>& field, auto read_item) {
    return [&field, read_item](const Value& value) {
        const std::span<const Value> items = value.one_or_more();
        if (items.empty() || items.size() > kLongestList) value.refuse_wanting("a list of 1 to ", kLongestList);
        field.assign_range(items | std::views::transform(read_item));
    };
}

Reader colours(Style::Palette& field) {
    return list_of(field, [](const Value& item) {
        const float3 linear = to_linear(read_colour(item));
        return city::Rgb{linear.x, linear.y, linear.z};
    });
}

Reader words(std::vector<std::string>& field, std::size_t longest) {
    return list_of(field, [longest](const Value& item) {
        std::size_t count = 0, inked = 0;
        for (std::string_view rest = item.text(); !rest.empty(); ++count) {
            const std::string_view before = rest;
            const std::optional<format::Letter> letter = format::take_letter(rest);
            if (!letter) {
                item.place.refuse(item.shown(), " has '", before.substr(0, before.size() - rest.size()),
                                  "', which signs cannot show; they have Latin, Cyrillic and Greek letters");
            }
            inked += letter->glyph != nullptr;
        }
        if (inked == 0 || count > longest) item.refuse_wanting("words of 1 to ", longest, " letters");
        return item.text();
    });
}

/// A mix is replaced whole: a finish that it leaves out is not used.
Reader mix(Style::Mix& field) {
    return [&field](const Value& value) {
        constexpr double kMost = 1000;
        if (value.type != Value::Type::table) value.refuse_wanting("weights such as { brick = 3, glass = 1 }");
        field = {};
        table_of({{"plaster", number(field[0], kMost)},
                  {"brick", number(field[1], kMost)},
                  {"stone", number(field[2], kMost)},
                  {"concrete", number(field[3], kMost)},
                  {"glass", number(field[4], kMost)}})(value);
        if (std::ranges::max(field) == 0) value.place.refuse("'", value.key, "' needs a weight above 0");
    };
}

Reader palettes(Style::Palettes& all) {
    return table_of({{"plaster", colours(all.plaster)},
                     {"brick", colours(all.brick)},
                     {"stone", colours(all.stone)},
                     {"concrete", colours(all.concrete)},
                     {"metal", colours(all.metal)},
                     {"glass", colours(all.glass)},
                     {"flat_roofs", colours(all.flat_roofs)},
                     {"tiled_roofs", colours(all.tiled_roofs)},
                     {"sheet_roofs", colours(all.sheet_roofs)},
                     {"shop_fronts", colours(all.shop_fronts)},
                     {"awnings", colours(all.awnings)},
                     {"sign_boards", colours(all.sign_boards)},
                     {"cars", colours(all.cars)},
                     {"neon", colours(all.neon)},
                     {"shop_lights", colours(all.shop_lights)},
                     {"floodlights", colours(all.floodlights)},
                     {"street_lamps", colours(all.street_lamps)},
                     {"suburb_lamps", colours(all.suburb_lamps)}});
}

void read_keys(const Value& top, Style& style) {
    const Reader already_read = [](const Value&) {};
    table_of({{"version", already_read},
              {"base", already_read},
              {"backdrop_km", number(style.backdrop_km, 8)},
              {"grime", number(style.grime, 1)},
              {"palette", palettes(style.palette)},
              {"facades", table_of({{"houses", mix(style.facades.houses)},
                                    {"streets", mix(style.facades.streets)},
                                    {"towers", mix(style.facades.towers)},
                                    {"skyscrapers", mix(style.facades.skyscrapers)},
                                    {"works", mix(style.facades.works)}})},
              {"signs", table_of({{"density", number(style.signs.density, 1)},
                                  {"billboards", number(style.signs.billboards, 1)},
                                  {"screens", number(style.signs.screens, 1)},
                                  {"tubes", number(style.signs.tubes, 1)},
                                  {"ideograms", number(style.signs.ideograms, 1)},
                                  {"light_strips", number(style.signs.light_strips, 1)}})},
              {"words", table_of({{"trades", words(style.words.trades, 16)},
                                  {"brands", words(style.words.brands, 12)},
                                  {"slogans", words(style.words.slogans, 24)}})},
              {"rooms", table_of({{"lit", number(style.rooms.lit, 2)},
                                  {"warmth", number(style.rooms.warmth, 1)},
                                  {"coloured", number(style.rooms.coloured, 1)}})},
              {"streets", table_of({{"dressing", number(style.streets.dressing, 4)},
                                    {"trees", number(style.streets.trees, 2)},
                                    {"parked_cars", number(style.streets.parked_cars, 2)}})}})(top);
}

/// The default style gives every key. Any other gives what differs from its base.
Style parse_style(std::span<const unsigned char> bytes, const std::filesystem::path& file) {
    const Value top = parse_toml({reinterpret_cast<const char*>(bytes.data()), bytes.size()}, file);
    const Value* version = top.find("version");
    if (version == nullptr) top.place.refuse("a style starts with the line: version = ", kVersion);
    check_version(*version, kVersion);
    Style style;
    if (bytes.data() != kNeon) {
        const Value* base = top.find("base");
        const std::size_t index = base ? base->choice(kNames) : 0;
        style = parse_style(kFiles[index], kNames[index]);
    }
    read_keys(top, style);
    return style;
}

}  // namespace

Result<Style> read_style(std::string_view name_or_path) try {
    if (const auto* name = std::ranges::find(kNames, name_or_path); name != std::end(kNames))
        return parse_style(kFiles[name - kNames], *name);
    const std::filesystem::path path = name_or_path;
    if (!has_suffix(path, ".toml")) {
        return fail(ErrorCode::bad_input, "'", name_or_path, "' is neither a .toml file nor a built-in style",
                    hint_for(name_or_path, kNames));
    }
    if (SPRAWL_TRY(readable_size(path)) > kMostBytes)
        return fail(ErrorCode::bad_input, path.native(), ": a style is at most 1 MB");
    return parse_style(SPRAWL_TRY(read_file(path, kMostBytes)), path);
} catch (const Refusal& refusal) {
    return std::unexpected{refusal.error};
}

}  // namespace sprawl::import
