#include "built_city.h"
#include "support/temporary_folder.h"

#include <sprawl/city/detail/printing/typeface.h>
#include <sprawl/import/osm.h>
#include <sprawl/import/style_file.h>

#include <gtest/gtest.h>

#include <fstream>
#include <set>

namespace sprawl::city::test {
namespace {

/// A shopping street of every height in the north, and houses and works in open country far to its south.
Description town() {
    Description land{.bounds = {{0, -128}, {256, 768}}, .dressing = 0.3f};
    land.roads = {road("high street", {{0, 0}, {256, 0}}, 12), road("lane", {{0, 700}, {256, 700}})};
    for (int index = 0; index < 12; ++index) {
        const double west = 8 + 20 * index;
        const auto add = [&](BuildingUse use, double north, double south, double width, Massing massing) {
            land.buildings.push_back({.source = "way/" + std::to_string(land.buildings.size()),
                                      .use = use,
                                      .outline = {{rectangle(west, north, west + width, south)}},
                                      .massing = massing});
        };
        add(BuildingUse::retail, 11, 40, 20, {.height = 25});
        add(BuildingUse::office, -60, -11, 18, {.height = 60.0f + 15.0f * float(index)});
        add(BuildingUse::house, 712, 720, 9, {.height = 8, .roof = {RoofShape::gabled}});
        add(BuildingUse::industrial, 676, 688, 10, {.height = 8, .roof = {RoofShape::gabled}});
    }
    return land;
}

std::size_t fingerprint(const Style& style) {
    const auto city = build_city(town(), style);
    const auto hash = [](const auto& values) {
        return std::hash<std::string_view>{}(
            {reinterpret_cast<const char*>(values.data()), std::span(values).size_bytes()});
    };
    std::size_t sum = hash(city->library().materials) + hash(city->library().images.at(0).rgba);
    for (std::size_t index = 0; index < city->prefab_count(); ++index) sum += hash(contents(city->build_prefab(index)));
    return sum;
}

TEST(Style, EveryKeyOfTheDefaultChangesTheCity) {
    const sprawl::test::TemporaryFolder folder;
    const auto with = [&](const std::string& lines) {
        return fingerprint(
            import::read_style(folder.write("mine.toml", "version = 1\nbackdrop_km = 0\n" + lines)).value());
    };
    const std::size_t unchanged = with("");
    ASSERT_EQ(with("# Nothing.\n"), unchanged);
    std::ifstream file(SPRAWL_DEFAULT_STYLE);
    std::string table;
    int keys = 0;
    for (std::string line; std::getline(file, line);) {
        if (line.starts_with('[')) table = line;
        const std::size_t end = line.find(" = ");
        if (end == line.npos || line.starts_with('#') || line.starts_with("version") || line.starts_with("backdrop_km"))
            continue;
        const char* value = table == "[palette]"   ? "'#12fe56'"
                            : table == "[words]"   ? "'Ωmega'"
                            : table == "[facades]" ? "{ stone = 1 }"
                                                   : "0";
        EXPECT_NE(with(table + "\n" + line.substr(0, end) + " = " + value), unchanged) << table << line;
        ++keys;
    }
    EXPECT_GE(keys, 39);
}

TEST(Style, AMixOfOneFinishAndAPaletteOfOneColourAreAllThatIsBuilt) {
    Style style = neon_style();
    style.facades.houses = {0, 1, 0, 0, 0};
    style.palette.brick = {{0, 0, 0.5f}};
    Description land = town();
    std::erase_if(land.buildings, [](const Building& building) { return building.use != BuildingUse::house; });
    const BuiltCity city(land, 0, style);
    const auto is_facade = [](const Face& face) {
        return face.source.starts_with("way/") && face.pattern == Pattern::facade;
    };
    EXPECT_GT(city.area(is_facade), 12 * 30 * 4);
    for (const Face& face : city.faces | std::views::filter(is_facade)) ASSERT_EQ(face.corners[0].colour & 0xffff, 0u);
}

TEST(Style, ThePlainOneHasFarFewerSignsOverTheStreet) {
    const auto signs_in = [](const BuiltCity& city) {
        const prefab::Library& library = city.source->library();
        return std::ranges::count_if(city.props, [&](const prefab::MeshNode& prop) {
            const auto is_printed = [&](std::uint32_t index) {
                return library.materials[index].emissive_map.texture == 0;
            };
            return prop.position.y > 5 &&
                   std::ranges::any_of(library.meshes[prop.mesh.index].levels[0].surface.materials, is_printed);
        });
    };
    const BuiltCity neon(town()), plain(town(), 0, import::read_style("plain").value());
    EXPECT_GT(signs_in(neon), 60);
    EXPECT_LT(signs_in(plain), signs_in(neon) / 5);
}

TEST(Facade, ATowersWallHasSeveralPartsWhichCoverItOnceFromNearAndFar) {
    for (const WallMaterial material : {WallMaterial::brick, WallMaterial::concrete, WallMaterial::glass}) {
        Description land = open_land();
        for (int west = -90; west < 90; west += 45) {
            land.buildings.push_back({.source = "way/" + std::to_string(west),
                                      .appearance = {material},
                                      .outline = {{rectangle(west, 0, west + 40, 30)}},
                                      .massing = {.height = 160}});
        }
        Style unlit = neon_style();
        unlit.signs = {};
        const BuiltCity city(land, kWithoutTrim, unlit);
        for (const Building& tower : land.buildings) {
            const auto is_front = [&](const Face& face) {
                return face.source == tower.source && face.vector_area().z > 0;
            };
            EXPECT_NEAR(city.area(is_front), 40 * 160, 0.1);
            std::set<float> heights;
            std::set<std::uint32_t> colours;
            for (const Face& face : city.faces | std::views::filter(is_front)) {
                heights.insert(face.corners[0].position.y);
                colours.insert(face.corners[0].colour);
            }
            EXPECT_GE(heights.size(), 3u);
            EXPECT_GE(colours.size(), 2u);
        }
    }
}

TEST(ShopName, HasAPieceForEachLetterAndMarkInAnyAlphabet) {
    const auto pieces = [](std::string name) {
        Description land = open_land();
        land.buildings.push_back({.outline = {{rectangle(0, -30, 4, -10)}}, .massing = {.height = 5}});
        land.roads.push_back(road("way/2", {{-90, 0}, {90, 0}}));
        land.features.push_back({.kind = FeatureKind::shop, .position = {2, -13}, .name = std::move(name)});
        return BuiltCity(land).props.size();
    };
    const std::size_t board = pieces("X") - 1;
    EXPECT_EQ(pieces("Pääposti") - board, 10u);
    EXPECT_EQ(pieces("Pa\u0308a\u0308posti") - board, 10u);
    EXPECT_EQ(pieces("Чайная, 24") - board, 10u);
    EXPECT_EQ(pieces("寿司 \xff"), board) << "a printed board stands in";
}

TEST(ShopName, TheFontHasEveryLetterOfNearlyAllThatMapsGive) {
    const char* data = std::getenv("SPRAWL_SAMPLE_DATA");
    if (data == nullptr) GTEST_SKIP() << "SPRAWL_SAMPLE_DATA is not set";
    for (const char* map : {"berlin-mitte.osm.gz", "helsinki-centre.osm.pbf", "saint-petersburg-centre.osm.pbf"}) {
        const Description description = import::read_osm(std::filesystem::path(data) / "osm" / map).value();
        int names = 0, whole = 0;
        for (const Feature& shop : description.features) {
            if (shop.name.empty()) continue;
            bool has_all = true;
            for (std::string_view rest = shop.name; !rest.empty();) has_all &= format::take_letter(rest).has_value();
            ++names;
            whole += has_all && !spell(shop.name).empty();
        }
        RecordProperty(map, std::to_string(whole) + " of " + std::to_string(names));
        EXPECT_GT(whole, 0.99 * names) << map;
    }
}

TEST(Font, SmallLettersAndLookalikesShareTheirCapitals) {
    for (const auto& [text, capital, mark] :
         std::initializer_list<std::tuple<std::string_view, char32_t, char32_t>>{{"q", 'Q', 0},
                                                                                 {"ж", U'Ж', 0},
                                                                                 {"р", 'P', 0},
                                                                                 {"й", U'И', 0x306},
                                                                                 {"ς", U'Σ', 0},
                                                                                 {"ώ", U'Ω', 0x301},
                                                                                 {"ç", 'C', 0x327},
                                                                                 {"Å", 'A', 0x30a},
                                                                                 {"’", '\'', 0}}) {
        std::string_view rest = text;
        const format::Letter letter = format::take_letter(rest).value();
        EXPECT_TRUE(rest.empty() && letter.glyph->character == capital) << text;
        EXPECT_EQ(letter.mark, format::find_glyph(mark)) << text;
    }
}

}  // namespace
}  // namespace sprawl::city::test
