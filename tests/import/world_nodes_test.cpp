#include "world_fixture.h"

#include <sprawl/city/builder.h>
#include <sprawl/city/generator.h>
#include <sprawl/import/style_file.h>

#include <format>
#include <set>

namespace sprawl::import::test {
namespace {

using format::Realm;
using Numbers = std::vector<double>;

constexpr std::string_view kStreetOfNodes = R"(
[prefab.lamp]
post = { model = "tri.glb", position = [1, 0, 0] }
bulb = { type = "light", position = [0, 5, 0], direction = [1, 0, 0], range = 10 }
[prefab.street]
left = { prefab = "lamp", position = [0, 0, -10], rotation = 90, post.tint = "red" }
right = { prefab = "lamp", position = [0, 0, 10] }
)";

// All of a prefab that an authored node can set.
std::string text_of(const prefab::Prefab& piece) {
    std::string text;
    const auto add = [&](const auto&... values) {
        (text.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
    };
    for (const auto& node : piece.nodes) {
        add(node.mesh.index, node.position, node.rotation, node.scale, node.kind, node.tint, node.streaming_distance,
            node.membership, node.is_skyline);
        text += node.source;
    }
    for (const auto& light : piece.lights) add(light.position, light.light, light.streaming_distance, light.membership);
    for (const auto& node : piece.data_nodes) {
        add(node.type, node.position, node.rotation, node.half_size, node.streaming_distance, node.membership);
        text += node.source + testing::PrintToString(node.properties);
    }
    return text;
}

std::map<std::uint64_t, std::string> prefabs_by_key(const prefab::WorldSource& source) {
    std::map<std::uint64_t, std::string> prefabs;
    for (std::size_t index = 0; index < source.prefab_count(); ++index) {
        EXPECT_TRUE(prefabs.emplace(source.prefab_key(index).value(), text_of(source.build_prefab(index))).second);
    }
    return prefabs;
}

TEST_F(WorldTomlTest, NestedTransformsCompose) {
    read_world(std::string{kStreetOfNodes} + R"(
[node.high]
prefab = "street"
position = [100, 1, 200]
rotation = 90
scale = 2)");
    // A quarter turn about Y takes +X to -Z, and -Z to -X.
    expect_corners(index_of("high/left/post"), {{78, 1, 200}, {76, 1, 200}, {78, 3, 200}});
    expect_corners(index_of("high/right/post"), {{120, 1, 198}, {120, 1, 196}, {120, 3, 198}});
    ASSERT_EQ(placed_.lights.size(), 2);
    expect_near(point_of(placed_.lights[0].position), {80, 11, 200});
    expect_near(placed_.lights[0].light.direction, {-1, 0, 0});
    EXPECT_FLOAT_EQ(placed_.lights[0].light.range, 20);
}

TEST_F(WorldTomlTest, AnglesTurnAboutZThenXThenYAndAModelKeepsItsOwnNodesAndLights) {
    patch(R"({"nodes": [{"mesh": 0, "translation": [0, 0, 1], "rotation": [0, 0, 0.70710678, 0.70710678]},
                        {"translation": [0, 3, 0], "extensions": {"KHR_lights_punctual": {"light": 0}}}],
              "scenes": [{"nodes": [0, 1]}], "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point"}]}}})");
    write("turned.glb", glb());
    read_world(R"([node]
euler = { model = "tri.glb", rotation = [90, 180, 90] }
stretched = { model = "turned.glb", position = [10, 0, 0], scale = [-2, 3, 4] })");
    expect_corners(index_of("euler"), {{0, 0, 0}, {0, 0, -1}, {1, 0, 0}});
    expect_corners(index_of("stretched"), {{10, 0, 4}, {10, 3, 4}, {12, 0, 4}});
    ASSERT_EQ(placed_.lights.size(), 1);
    expect_near(point_of(placed_.lights[0].position), {10, 9, 0});
}

TEST_F(WorldTomlTest, AnOverrideChangesOneNodeOfOneInstanceAndTheOutermostWins) {
    read_world(std::string{kStreetOfNodes} + R"(
[node.plain]
prefab = "street"
[node.changed]
prefab = "street"
left.post.tint = "#0000ff"
right.bulb.enabled = false
[node.changed.right.post]
model = "box.gltf"
position = [0, 7, 0]
[node.raised]
prefab = "street"
left.position = [0, 50, 0])");
    EXPECT_EQ(node("plain/left/post").tint, 0xff0000ff);
    EXPECT_EQ(node("plain/right/post").tint, prefab::kWhite);
    EXPECT_EQ(node("changed/left/post").tint, 0xffff0000);
    EXPECT_EQ(node("raised/left/post").tint, 0xff0000ff);
    expect_near(point_of(node("raised/left/post").position), {0, 50, -1});
    expect_near(point_of(node("changed/right/post").position), {0, 7, 10});
    expect_near(point_of(node("plain/right/post").position), {1, 0, 10});
    EXPECT_EQ(surface(index_of("changed/right/post")).indices.size(), 36);
    EXPECT_EQ(surface(index_of("plain/right/post")).indices.size(), 3);
    EXPECT_EQ(placed_.lights.size(), 5);
}

TEST_F(WorldTomlTest, MembershipDistanceAndSkylineAreInherited) {
    const auto source = read_world(R"(quests = ["first", "second"]
[prefab.house]
walls = { model = "box.gltf", scale = [10, 16, 10] }
shed = { model = "box.gltf", scale = 15.9, streaming_distance = 70 }
stairs = { model = "box.gltf", scale = 20, belongs_to = "interior" }
parcel = { model = "box.gltf", belongs_to = "first" }
[node]
plain = { prefab = "house" }
staged = { prefab = "house", belongs_to = "second", streaming_distance = 900 }
hidden = { prefab = "house", skyline = false, shed.skyline = true }
tree = { type = "foliage", model = "box.gltf", scale = 30, at = [[0, 0, 0]] })");
    EXPECT_EQ(source->facts().quests, (std::vector<std::string>{"first", "second"}));
    const auto membership = [&](std::string_view path) {
        return std::pair{node(path).membership.realm, node(path).membership.quest};
    };
    EXPECT_EQ(membership("plain/walls"), std::pair(Realm::exterior, 0u));
    EXPECT_EQ(membership("plain/stairs"), std::pair(Realm::interior, 0u));
    EXPECT_EQ(membership("staged/walls"), std::pair(Realm::quest, 1u));
    EXPECT_EQ(membership("staged/stairs"), std::pair(Realm::quest, 1u));
    EXPECT_EQ(membership("staged/parcel"), std::pair(Realm::quest, 0u));
    EXPECT_EQ(node("plain/walls").streaming_distance, 0);
    EXPECT_EQ(node("staged/walls").streaming_distance, 900);
    EXPECT_EQ(node("staged/shed").streaming_distance, 70);

    std::set<std::string> skyline;
    for (const prefab::MeshNode& placed : placed_.nodes) {
        if (placed.is_skyline) skyline.insert(placed.source);
    }
    EXPECT_EQ(skyline, (std::set<std::string>{"hidden/shed", "plain/walls"}));
}

TEST_F(WorldTomlTest, AListPlacesEachCopyAndScalesItInPlace) {
    read_world(R"([node.row]
model = "tri.glb"
position = [0, 0, 5]
scale = 2
tint = "lime"
kind = "prop"
at = [[1, 0, 0], { position = [10, 0, 0], rotation = 180, scale = 3, tint = "#000" }])");
    expect_corners(index_of("row[0]"), {{1, 0, 5}, {3, 0, 5}, {1, 2, 5}});
    expect_corners(index_of("row[1]"), {{10, 0, 5}, {4, 0, 5}, {10, 6, 5}});
    EXPECT_EQ(node("row[0]").tint, 0xff00ff00);
    EXPECT_EQ(node("row[1]").tint, 0xff000000);
    EXPECT_EQ(node("row[1]").kind, format::SurfaceKind::prop);
}

TEST_F(WorldTomlTest, AScatterFillsItsShapeEvenlyAndFollowsItsSeed) {
    const auto scatter = [&](std::string_view keys) {
        const auto source = read_world(std::format("[node.wood]\ntype = 'foliage'\nmodel = 'tri.glb'\n{}", keys));
        EXPECT_EQ(source->prefab_count(), (placed_.nodes.size() + 4095) / 4096);
        return placed_.nodes;
    };
    const auto share = [](const auto& nodes, auto test) { return std::ranges::count_if(nodes, test) / 10'000.0; };

    const auto disc = scatter("count = 10_000\nradius = 50\nscale_range = [1, 2]");
    EXPECT_EQ(share(disc, [](auto& tree) { return length(point_of(tree.position)) <= 50; }), 1);
    EXPECT_NEAR(share(disc, [](auto& tree) { return length(point_of(tree.position)) <= 25; }), 0.25, 0.02);
    EXPECT_NEAR(share(disc, [](auto& tree) { return tree.scale.y >= 1 && tree.scale.y < 1.5f; }), 0.5, 0.02);
    EXPECT_NEAR(share(disc, [](auto& tree) { return rotate(tree.rotation, {1, 0, 0}).z > 0; }), 0.5, 0.02);
    EXPECT_EQ(disc[0].kind, format::SurfaceKind::foliage);

    const auto plot = scatter("count = 10_000\narea = [100, 10]\nposition = [50, 0, 5]");
    EXPECT_EQ(share(plot, [](auto& tree) { return std::abs(tree.position.z - 5) <= 5; }), 1);
    EXPECT_NEAR(share(plot, [](auto& tree) { return tree.position.x < 20 && tree.position.z < 5; }), 0.1, 0.01);
    EXPECT_EQ(scatter("count = 9\narea = [100, 10]\nposition = [50, 0, 5]")[8].position.x, plot[8].position.x);
    EXPECT_NE(scatter("count = 9\narea = [100, 10]\nposition = [50, 0, 5]\nseed = 2")[8].position.x,
              plot[8].position.x);
}

TEST_F(WorldTomlTest, ALightTakesItsColourInSrgbAndItsConeFromSideToSide) {
    read_world(R"([node.spot]
type = "light"
colour = "#ff8000"
intensity = 100
cone = 120
softness = 0.5
only_at_night = true)");
    const format::Light& light = placed_.lights.at(0).light;
    EXPECT_LT(distance(light.intensity, {100, 21.586f, 0}), 0.01f);
    expect_near(light.direction, {0, -1, 0});
    EXPECT_NEAR(light.cos_outer, 0.5, 1e-6);
    EXPECT_NEAR(light.cos_inner, std::sqrt(0.75), 1e-6);
    EXPECT_EQ(light.flags, format::kLightOnlyAtNight);
}

TEST_F(WorldTomlTest, DataNodesCarryTheirBoxesDefaultsAndOverrides) {
    read_world(R"(quests = ["heist"]
[type.speaker]
sound = "hum"
volume = 1
loops = true
notes = []
[prefab.bank]
door = { type = "trigger", size = [2, 4, 6], position = [1, 0, 0], start_quest = "heist" }
guard = { type = "entity", template = "guard", name = "Guard", data = { health = 100, armed = true } }
alarm = { type = "speaker", notes = [1, 2] }
vault = { type = "collision", shape = "sphere" }
[node.north]
prefab = "bank"
rotation = 90
scale = 2
guard.data.health = 50
alarm.volume = 0.5)");
    using Properties = prefab::Properties;
    const auto type_of = [&](std::string_view path) { return library_.node_types.at(data(path).type); };
    EXPECT_EQ(type_of("north/door"), "trigger");
    EXPECT_EQ(type_of("north/guard"), "entity");
    EXPECT_EQ(type_of("north/alarm"), "speaker");
    EXPECT_EQ(type_of("north/vault"), "collision");
    expect_near(point_of(data("north/door").position), {0, 0, -2});
    expect_near(data("north/door").half_size, {2, 4, 6});
    expect_near(rotate(data("north/door").rotation, {1, 0, 0}), {0, 0, -1});
    EXPECT_EQ(data("north/door").properties, (Properties{{"name", "north/door"}, {"start_quest", "heist"}}));
    EXPECT_EQ(
        data("north/guard").properties,
        (Properties{{"template", "guard"}, {"name", "Guard"}, {"data.health", Numbers{50}}, {"data.armed", true}}));
    EXPECT_EQ(data("north/alarm").properties,
              (Properties{{"sound", "hum"}, {"volume", Numbers{0.5}}, {"loops", true}, {"notes", Numbers{1, 2}}}));
    EXPECT_EQ(data("north/vault").properties,
              (Properties{{"shape", "sphere"}, {"friction", Numbers{0.5}}, {"restitution", Numbers{0}}}));
}

TEST_F(WorldTomlTest, PathsStartAtTheFileThatNamesThemAndEachModelIsReadOnce) {
    patch(R"({"asset": {"copyright": "A triangle"}})");
    write("kit/parts/tri.glb", glb());
    write("kit/kit.toml", R"(include = "../world.toml"
prefab.sign.plate.model = 'parts\tri.glb'
prefab.unused.thing.model = "../box.gltf")");
    const auto source = read_world(R"(include = ["kit/kit.toml", "./kit/kit.toml"]
attribution = "A town"
node.a.prefab = "sign"
node.b.model = "kit/../kit/parts/tri.glb")");
    EXPECT_EQ(placed_.nodes.size(), 2);
    EXPECT_EQ(library_.meshes.size(), 1);
    EXPECT_EQ(source->facts().attribution, "A town; A triangle");
}

TEST_F(WorldTomlTest, ModelsKeepTheirOwnMaterialsAndTextures) {
    // One red pixel, and one blue.
    const std::string start = "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nG";
    primitive()["attributes"]["TEXCOORD_0"] = add_floats({0, 0, 1, 0, 0, 1}, 2);
    primitive()["material"] = 0;
    patch(
        R"({"materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}], "textures": [{"source": 0}]})");
    model_["images"][0]["uri"] = start + "P4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC";
    write("red.glb", glb());
    model_["images"][0]["uri"] = start + "NgYPgPAAEDAQAIicLsAAAAAElFTkSuQmCC";
    write("blue.glb", glb());
    read_world("node.box.model = 'box.gltf'\nnode.red.model = 'red.glb'\nnode.blue.model = 'blue.glb'");
    const auto pixel_of = [&](std::string_view path) {
        const format::Material& material = library_.materials.at(surface(index_of(path)).materials.at(0));
        return library_.images.at(material.base_colour_map.texture).rgba;
    };
    EXPECT_EQ(pixel_of("red"), (std::vector<std::uint8_t>{255, 0, 0, 255}));
    EXPECT_EQ(pixel_of("blue"), (std::vector<std::uint8_t>{0, 0, 255, 255}));
}

TEST_F(WorldTomlTest, PiecesOfALargeNestedPrefabHoldEveryNodeOnce) {
    std::string text = "prefab.p0.pair = { model = 'tri.glb', at = [[0, 0, 0], [1, 0, 0], [2, 0, 0]] }\n";
    for (int level = 1, width = 3; level <= 12; ++level, width *= 2) {
        text += std::format(
            "prefab.p{0}.a.prefab = 'p{1}'\nprefab.p{0}.b = {{ prefab = 'p{1}', position = [{2}, 0, 0] }}\n", level,
            level - 1, width);
    }
    EXPECT_EQ(read_world(text + "node.row.prefab = 'p12'")->prefab_count(), 3);
    ASSERT_EQ(placed_.nodes.size(), 3 * 4096);
    for (std::size_t index = 0; index < placed_.nodes.size(); ++index)
        ASSERT_EQ(placed_.nodes[index].position.x, index);
}

TEST_F(WorldTomlTest, AnEditChangesTheKeysOfJustThePrefabsThatItChanges) {
    const std::string world = R"(quests = ["a", "b"]
type.speaker.volume = 1
prefab.inner.post = { model = "tri.glb", tint = "red" }
prefab.outer.inner = { prefab = "inner", position = [1, 0, 0] }
node.nested = { prefab = "outer", position = [300, 0, 0], inner.post.scale = 2 }
node.list = { model = "box.gltf", position = [600, 0, 0], at = [[1, 2, 3]] }
node.quest = { type = "light", position = [900, 0, 0], belongs_to = "b" }
node.sound = { type = "speaker", position = [1200, 0, 0] }
node.wood = { type = "foliage", model = "box.gltf", position = [1500, 0, 0], count = 5, radius = 9, seed = 4 }
)";
    const auto before = prefabs_by_key(*read_world(world));
    const auto new_keys = [&](std::string_view old_text, std::string_view new_text) {
        const auto after =
            prefabs_by_key(*read_world(std::string{world}.replace(world.find(old_text), old_text.size(), new_text)));
        return std::ranges::count_if(after, [&](const auto& entry) {
            const auto kept = before.find(entry.first);
            EXPECT_TRUE(kept == before.end() || kept->second == entry.second) << new_text;
            return kept == before.end();
        });
    };
    EXPECT_EQ(new_keys("node.list", "# A comment\n\nnode.list"), 0);
    EXPECT_EQ(new_keys("[300, 0, 0]", "[-5000, 0, 0]"), 1);
    EXPECT_EQ(new_keys("red", "blue"), 1);
    EXPECT_EQ(new_keys("scale = 2", "scale = 3"), 1);
    EXPECT_EQ(new_keys("[1, 2, 3]", "[1, 3, 2]"), 1);
    EXPECT_EQ(new_keys("node.list", "node.renamed"), 1);
    EXPECT_EQ(new_keys(R"("a", "b")", R"("b", "a")"), 1);
    EXPECT_EQ(new_keys("volume = 1", "volume = 2"), 1);
    EXPECT_EQ(new_keys("seed = 4", "seed = 5"), 1);
    // These move the index of a type, and those of the meshes.
    EXPECT_EQ(new_keys("node.list", "node.door = { type = 'trigger', position = [0, 0, 0] }\nnode.list"), 2);
    EXPECT_EQ(new_keys("prefab.inner", "prefab.first.box.model = 'box.gltf'\nprefab.inner"), 3);
    model_["nodes"][0]["translation"] = {0, 1, 0};
    write("tri.glb", glb());
    EXPECT_EQ(new_keys("", ""), 1);
}

TEST_F(WorldTomlTest, AGeneratedCityKeepsItsTilesKeysAndIndicesWhenAModelIsAdded) {
    const auto alone = city::build_city(city::generate_city({.km = 0.25, .seed = 7}), read_style().value());
    const auto read_city = [&](std::string_view rest) {
        return value_of(read_world_toml(write_world("[city]\ngenerate = 0.25\n" + std::string{rest})));
    };
    const auto bare = read_city("seed = 7"), furnished = read_city("seed = 7\n[node.box]\nmodel = 'box.gltf'");
    const std::size_t tiles = alone->prefab_count();
    ASSERT_EQ(furnished->prefab_count(), tiles + 1);
    EXPECT_EQ(text_of(furnished->build_prefab(1)), text_of(alone->build_prefab(1)));
    EXPECT_EQ(furnished->build_prefab(tiles).nodes.at(0).mesh.index, alone->library().meshes.size());
    EXPECT_EQ(furnished->roads().links.size(), alone->roads().links.size());
    EXPECT_EQ(furnished->prefab_key(1).value(), bare->prefab_key(1));
    EXPECT_NE(bare->prefab_key(0), bare->prefab_key(1));
    EXPECT_NE(read_city("seed = 8")->prefab_key(1), bare->prefab_key(1));
}

TEST_F(WorldTomlTest, OnGroundMeasuresHeightFromTheHillsUnderEachCopy) {
    const city::HeightField hills = city::generate_city({.km = 2}).ground;
    const std::size_t top = std::ranges::max_element(hills.heights) - hills.heights.begin();
    const std::size_t column = top % hills.columns, row = top / hills.columns;
    const double x = hills.origin.x + column * hills.spacing, z = hills.origin.z + row * hills.spacing;
    ASSERT_GT(hills.heights[top], 1);
    const auto source = value_of(read_world_toml(write_world(std::format(R"(city.generate = 2
prefab.camp.flag = {{ model = "tri.glb", position = [0, 1, 0] }}
prefab.camp.peg = {{ model = "tri.glb", position = [0, 0.5, 0], on_ground = true }}
node.camp = {{ prefab = "camp", position = [{0}, 2, {1}], on_ground = true }}
node.row = {{ model = "tri.glb", at = [[0, 0, 0], [{0}, 3, {1}]], on_ground = true }})",
                                                                         x, z))));
    for (const std::size_t from_end : {1, 2}) {
        placed_.nodes.append_range(source->build_prefab(source->prefab_count() - from_end).nodes);
    }
    EXPECT_NEAR(node("camp/flag").position.y, hills.heights[top] + 3, 1e-4);
    EXPECT_NEAR(node("camp/peg").position.y, hills.heights[top] + 0.5, 1e-4);
    EXPECT_NEAR(node("row[0]").position.y, 0, 1e-4);
    EXPECT_NEAR(node("row[1]").position.y, hills.heights[top] + 3, 1e-4);
}

TEST_F(WorldTomlTest, AMapIsCutToItsBoxAndItsBytesAreInTheKeys) {
    const auto read_map = [&](int height) {
        write("town.osm", std::format(R"(<osm version="0.6"><node id="1" lat="10" lon="20"/>
            <node id="2" lat="10" lon="20.0002"/><node id="3" lat="10.0002" lon="20"/><way id="9"><nd ref="1"/><nd ref="2"/>
            <nd ref="3"/><nd ref="1"/><tag k="building" v="yes"/><tag k="height" v="{}"/></way></osm>)",
                                      height));
        return read_world("[city]\nmap = 'town.osm'\nbbox = [19.9995, 9.9995, 20.0015, 10.0005]");
    };
    const auto low = read_map(10);
    EXPECT_NEAR(low->facts().origin.value().longitude, 20.0005, 1e-9);
    EXPECT_MENTIONS(low->facts().attribution, "OpenStreetMap");
    EXPECT_EQ(node("way/9").kind, format::SurfaceKind::building);
    EXPECT_EQ(read_map(10)->prefab_key(0).value(), low->prefab_key(0));
    EXPECT_NE(read_map(20)->prefab_key(0), low->prefab_key(0));
}

TEST_F(WorldTomlTest, AFileAsWindowsSavesItReadsTheSame) {
    write("some models/Tri.GLB", glb());
    const std::string clean = "version = 1\n[node.a]\nmodel = \"some models/Tri.GLB\"\nposition = [1, 2, 3]\n";
    const std::string saved =
        "\xEF\xBB\xBFversion = 1 \r\n\r\n\t[ node.a ]\r\nposition = [1.0,\r\n2e0, +3,]\r\nmodel = \".\\\\some "
        "models\\\\Tri.GLB\"";
    const std::string expected = text_of(read_world_file(write("clean.toml", clean))->build_prefab(0));
    EXPECT_EQ(text_of(read_world_file(write("SAVED.TOML", saved))->build_prefab(0)), expected);
}

}  // namespace
}  // namespace sprawl::import::test
