#include "world_fixture.h"

#include <format>

namespace sprawl::import::test {
namespace {

// Prefab pN holds `width` instances of the one before.
std::string tower_of(int depth, int width, std::string_view bottom = "prefab.p1.leaf.model = 'tri.glb'\n") {
    std::string text{bottom};
    for (int level = 2; level <= depth; ++level) {
        for (int copy = 0; copy < width; ++copy)
            text += std::format("prefab.p{}.n{}.prefab = 'p{}'\n", level, copy, level - 1);
    }
    return text + std::format("node.top.prefab = 'p{}'\n", depth);
}

TEST_F(WorldTomlTest, EachFaultGetsItsFileLineAndCause) {
    write("kit.toml", "\n[prefab.lamp.post]\nmodel = 'tri.glb'\n");
    write("faulty.toml", "\n\n\n[prefab.lamp.post]\nmodel = 'lost.glb'\n");
    write("broken.gltf", "{}");
    write("broken.osm", "<osm");
    const std::pair<std::string_view, std::string_view> cases[] = {
        {"", "world.toml:1: the world is empty"},
        {"nodes.a.model = 'tri.glb'", "world.toml:2: unknown key 'nodes' at the top of the file; did you mean 'node'?"},
        {"[node.a]\nmodel = 'tri.glb'\npostion = [0, 0, 0]",
         "world.toml:4: unknown key 'postion' in the mesh 'a'; did you mean 'position'?"},
        {"[node.a]\ntype = 'light'\ncolor = 'red'",
         "world.toml:4: unknown key 'color' in the light 'a'; did you mean 'colour'?"},
        {"[node.a]\ntype = 'light'\nquests = ['b']",
         "world.toml:4: unknown key 'quests' in the light 'a'; it must come before"},
        {"[node.a]\ntype = 'triger'", "world.toml:3: unknown type \"triger\"; did you mean 'trigger'?"},
        {"[node.a]\nposition = [0, 0, 0]", "world.toml:2: the node 'a' needs a 'model', a 'prefab' or a 'type'"},
        {"[[node]]\nmodel = 'tri.glb'", "world.toml:2: 'node' must be a table, under a heading in single brackets"},
        {"[node]\nmodel = 'tri.glb'", "world.toml:3: each node has a name: put 'model' under [node.NAME]"},
        {"[prefab.a]\nmodel = 'tri.glb'", "world.toml:3: a prefab holds only nodes: put 'model' under [prefab.a.NAME]"},
        {"[node.'a/b']\ntype = 'light'", "world.toml:2: 'a/b' cannot be a name"},
        {"[node.a]\ntype = 'light'\n[node.a]", "world.toml:4: Error while parsing table header: cannot redefine"},

        {"node.a = { type = 'light', position = [1,5, 0, 2] }",
         "world.toml:2: 'position' must be [x, y, z], not a list of 4"},
        {"node.a = { type = 'light', position = [0, '1', 2] }",
         "world.toml:2: 'position' must be a number from -16384 to 16384, not \"1\""},
        {"node.a = { type = 'light', position = [0, nan, 2] }", "world.toml:2: 'position' must be a number from"},
        {"node.a = { type = 'light', enabled = 'no' }", "world.toml:2: 'enabled' must be true or false, not \"no\""},
        {"node.a = { type = 'light', colour = 'reddish' }", "world.toml:2: 'colour' must be a colour such as"},
        {"node.a = { type = 'light', direction = [0, 0, 0] }", "world.toml:2: 'direction' has no length"},
        {"node.a = { model = 'tri.glb', scale = [1, 0, 1] }",
         "world.toml:2: 'scale' must be at least 0.001 in size, not 0"},
        {"node.a = { model = 'tri.glb', at = [1, 2, 3] }", "world.toml:2: 'at' must be a list of places"},
        {"node.a = { model = 'tri.glb', at = [{ scal = 2 }] }", "world.toml:2: unknown key 'scal' in a placement"},
        {"node.a = { type = 'foliage', model = 'tri.glb', count = 5 }", "world.toml:2: the foliage 'a' needs either"},
        {"node.a = { type = 'foliage', model = 'tri.glb', count = 0.5 }",
         "world.toml:2: 'count' must be a whole number"},
        {"node.a = { type = 'entity' }", "world.toml:2: the entity 'a' needs 'template'"},
        {"node.a = { type = 'collision', shape = 'cube' }",
         "world.toml:2: unknown shape \"cube\"; known: box, sphere,"},
        {"node.a = { type = 'decal', material = 'grafiti' }",
         "world.toml:2: unknown material \"grafiti\"; did you mean 'graffiti'?"},
        {"\nnode.a = { type = 'particles', effect = 'confetti' }",
         "world.toml:3: unknown effect \"confetti\"; known: steam, smoke,"},
        {"node.a = { type = 'particles', effect = 'sparks', burst = 0 }",
         "world.toml:2: 'burst' must be a whole number"},
        {"node.a = { type = 'decal', material = 'oil', opacity = 2 }",
         "world.toml:2: 'opacity' must be a number from 0 to 1, not 2"},
        {"quests = ['heist']\nnode.a = { type = 'trigger', end_quest = 'hiest' }",
         "world.toml:3: no quest \"hiest\" is listed in 'quests'; did you mean 'heist'?"},
        {"node.a = { type = 'light', belongs_to = 'heist' }",
         "world.toml:2: \"heist\" is not the exterior, the interior or a quest"},
        {"template.a.Body.mas = 2", "world.toml:2: Body has no property 'mas'; did you mean 'mass'?"},
        {"template.a.Body.form = 'cone'", "world.toml:2: Body.form takes one of box, sphere, cylinder, capsule"},
        {"template.a.apperance.red = {}", "world.toml:2: 'apperance' in the template 'a' is neither 'appearance' nor"},
        {"template.a.appearance.red.tint = 'red'", "world.toml:2: the appearance 'red' needs a 'model'"},
        {"type.bell.pitch = 1\nnode.a = { type = 'bell', pich = 2 }",
         "world.toml:3: unknown key 'pich' in the bell 'a'; did you mean 'pitch'?"},
        {"type.bell.pitch = 1\nnode.a = { type = 'bell', pitch = 'A' }", "world.toml:3: 'pitch' must be a number"},
        {"type.bell.size = 1", "world.toml:2: 'size' is a key of every node"},
        {"type.trigger.delay = 1", "world.toml:2: the type 'trigger' is built in"},

        {"include = 'kit.toml'\nnode.a.prefab = 'lamps'",
         "world.toml:3: no prefab is named 'lamps'; did you mean 'lamp'?"},
        {"include = 'kit.toml'\n[node.a]\nprefab = 'lamp'\npole.scale = 2",
         "world.toml:5: the prefab of 'a' has no node 'pole' to override"},
        {"include = 'kit.toml'\n[node.a]\nprefab = 'lamp'\npost.range = 2",
         "world.toml:5: unknown key 'range' in the mesh 'post'"},
        {"include = 'kit.toml'\n[node.a]\nprefab = 'lamp'\npost.type = 'light'",
         "world.toml:5: an override cannot change 'type'"},
        {"include = 'kit.toml'\n[node.a]\nprefab = 'lamp'\nposition = { x = 1 }",
         "world.toml:5: 'position' must be [x, y, z], not a table"},
        {"include = 'kit.toml'\n[prefab.lamp]", "kit.toml:2: the prefab 'lamp' is already defined at world.toml:3"},
        {"prefab.a.x.prefab = 'a'", "world.toml:2: the prefab 'a' contains itself: a > a"},
        {"prefab.a.x.prefab = 'b'\nprefab.b.x.prefab = 'c'\nprefab.c.x.prefab = 'b'",
         "world.toml:4: the prefab 'b' contains itself: b > c > b"},
        {"prefab.a.x.type = 'light'\nprefab.b.x = { prefab = 'a', scale = 100 }\nnode.c = { prefab = 'b', scale = 100 "
         "}",
         "world.toml:4: the scales of 'c' and the prefabs in it multiply to 10000"},

        {"include = ['faulty.toml']", "faulty.toml:5: lost.glb: no such file"},
        {"include = ['lost.toml']", "world.toml:2: lost.toml: no such file"},
        {"include = ['tri.glb']", "world.toml:2: 'include' must be a .toml file"},
        {"node.a.model = 'broken.gltf'", "world.toml:2: broken.gltf: asset.version: is missing"},
        {"node.a.model = 'kit.toml'", "world.toml:2: 'model' must be a .gltf or .glb file"},
        {"node.a.model = 'https://example.invalid/a.glb'",
         "world.toml:2: https://example.invalid/a.glb: is an address"},
        {R"(node.a.model = 'C:\models\a.glb')", R"(world.toml:2: C:\models\a.glb: starts with a drive)"},
        {R"(node.a.model = "models\tri.glb")", "world.toml:2: a backslash in 'model' was read as an escape"},
        {"[city]\nmap = 'broken.osm'", "world.toml:3: broken.osm: "},
        {"[city]\nmap = 'broken.osm'\nfonts = ['tri.glb']", "world.toml:3: tri.glb: "},
        {"[city]\ngenerate = 17", "world.toml:3: 'generate' must be a number from 0.25 to 16, not 17"},
        {"[city]\ngenerate = 1\nbbox = [0, 0, 1, 1]", "world.toml:4: 'bbox' goes only with 'map'"},
        {"[city]\nseed = 1", "world.toml:2: [city] needs either 'generate' or 'map'"},

        {"[node.a]\ntype = 'light'\nposition = [0, 0, -16385]",
         "world.toml:4: 'position' holds -16385, which is beyond the world's limit of ±16,384 m"},
        {"[node.a]\nmodel = 'box.gltf'\nposition = [16383, 0, 0]\nscale = 4",
         "world.toml:4: 'a' reaches (16385, 0, -2), which is beyond"},
        {"[node.a]\nmodel = 'tri.glb'\nposition = [0, 9000, 0]\nat = [[0, 0, 0],\n[0, 9000, 0]]",
         "world.toml:6: 'a[1]' reaches (0, 18000, 0)"},
        {"node.a = { type = 'foliage', model = 'tri.glb', count = 99, radius = 900, position = [0, 0, 16000] }",
         "world.toml:2: 'a' reaches ("},
        {"node.a = { type = 'trigger', size = [1, 1, 800], position = [0, 0, 16000] }",
         "world.toml:2: 'a' reaches (-0.5, -0.5, 16400)"},
    };
    for (const auto& [text, start] : cases) EXPECT_EQ(refusal_of_world(text).substr(0, start.size()), start);
}

TEST_F(WorldTomlTest, APositionBeyondTheLimitIsFoundThroughNesting) {
    write("kit.toml",
          "[prefab.arm.tip]\ntype = 'light'\nposition = [5000, 0, 0]\n[prefab.crane.arm]\nprefab = 'arm'\nscale = 2");
    const std::string world =
        "include = 'kit.toml'\n[node.dock]\nprefab = 'crane'\nposition = [0, 0, -7000]\nrotation = ";
    EXPECT_EQ(refusal_of_world(world + "90"),
              "kit.toml:3: 'dock/arm/tip' reaches (0, 0, -17000), which is beyond the world's limit of ±16,384 m; "
              "'dock' is placed at world.toml:5");
    read_world(world + "-90");
    expect_near(point_of(placed_.lights.at(0).position), {0, 0, 3000});
}

TEST_F(WorldTomlTest, AnUnevenScaleThatWouldShearIsRefused) {
    model_["nodes"][0]["rotation"] = {0, 0, 0.3826834, 0.9238795};
    write("leaning.glb", glb());
    EXPECT_MENTIONS(refusal_of_world("node.a = { model = 'leaning.glb', scale = [1, 2, 1] }"),
                    "world.toml:2: an uneven scale");
    EXPECT_EQ(refusal_of_world("node.a = { model = 'leaning.glb', scale = [-2, 2, 2] }"), "no error");
}

TEST_F(WorldTomlTest, TheVersionIsCheckedBeforeAnyKey) {
    const auto path = write("new.toml", "weather = 'rain'\nversion = 2");
    EXPECT_EQ(refusal_of_file(path), "new.toml:2: the file is of version 2, and this program reads up to version 1");
    EXPECT_EQ(read_world_toml(path).error().code, ErrorCode::unsupported);
    EXPECT_MENTIONS(refusal_of_world("include = 'new.toml'"), "new.toml:2: the file is of version 2");
    EXPECT_EQ(refusal_of_file(write("other.toml", "[package]")),
              "other.toml:1: a world starts with the line: version = 1");
}

TEST_F(WorldTomlTest, WhatEditorsDoToAFileIsNamed) {
    EXPECT_MENTIONS(refusal_of_world(R"(node.a.model = "models\lamp.glb")"), "write paths with / or in single quotes");
    EXPECT_MENTIONS(refusal_of_world("node.a.model = “tri.glb”"), "use straight quotes");
    EXPECT_MENTIONS(refusal_of_world("[node.a]\rmodel = 'tri.glb'\r"), "LF or CRLF line ends");
    EXPECT_MENTIONS(refusal_of_world("# caf\xe9 \nnode.a.model = 'tri.glb'"), "save the file as UTF-8");
}

TEST_F(WorldTomlTest, Utf16ReadsTheSameInEitherOrder) {
    std::u16string text = u"\ufeffversion = 1\r\nnode.'café 😀'.model = 'tri.glb'\r\n";
    for (int order = 0; order < 2; ++order) {
        read_world_file(write("wide.toml", {reinterpret_cast<const char*>(text.data()), 2 * text.size()}));
        EXPECT_EQ(placed_.nodes.at(0).source, "café 😀");
        for (char16_t& unit : text) unit = std::byteswap(unit);
    }
}

TEST_F(WorldTomlTest, NestingIsLimitedInDepthAndInWhatItMultipliesTo) {
    read_world(tower_of(64, 1));
    EXPECT_EQ(std::ranges::count(placed_.nodes.at(0).source, '/'), 64);
    EXPECT_MENTIONS(refusal_of_world(tower_of(65, 1)), "world.toml:66: prefabs nest deeper than the limit of 64");
    std::string downwards;
    for (int level = 0; level < 5000; ++level)
        downwards += std::format("prefab.p{}.n.prefab = 'p{}'\n", level, level + 1);
    EXPECT_MENTIONS(refusal_of_world(downwards), "world.toml:65: prefabs nest deeper than the limit of 64");

    EXPECT_MENTIONS(refusal_of_world(tower_of(64, 2)),
                    "at least 67108864 nodes, which is past the limit of 50 million");
    // 2^63 instances of nothing, where the limit of the world makes a closer look necessary.
    read_world(tower_of(64, 2, "prefab.p1 = {}\nprefab.p64.lamp.type = 'light'\n") +
               "node.top.position = [16383.5, 0, 0]");
    EXPECT_EQ(placed_.lights.size(), 1);

    std::filesystem::resize_file(write("huge.toml", "#"), 40'000'000);
    EXPECT_MENTIONS(refusal_of_world("include = 'huge.toml'"),
                    "world.toml:2: huge.toml: the world's TOML files are past the limit");
}

TEST_F(WorldTomlTest, DeepNestingIsRefusedWithItsLine) {
    const auto times = [](std::size_t count, const std::string& text) {
        return std::string{std::from_range, std::views::repeat(text, count) | std::views::join};
    };
    const std::string key = times(200, "a.") + "a";
    for (const std::string& text :
         {times(60'000, "a.") + "a = 1", times(60'000, R"(",".)") + "a = 1", times(60'000, R"("\"=".'#'.)") + "a = 1",
          "[" + times(60'000, "']'.") + "a]", times(200, key + " = {") + times(200, "}"),
          times(100, key + " = [1, {b = '}', ") + "c = 1" + times(100, "}]"),
          R"(b = {c = """"#"""", d = '\', )" + times(60'000, "a.") + "a = 1}"}) {
        EXPECT_EQ(refusal_of_world(text), "world.toml:2: keys and lists are nested more than 256 deep")
            << text.substr(0, 40);
    }
    const std::string noise = times(300, "[{a.");
    EXPECT_MENTIONS(refusal_of_world("# " + noise + "\nb = '''\n" + noise + "'''\nc = [" + times(300, "[0.5], ") + "]"),
                    "world.toml:3: unknown key 'b'");
}

TEST_F(WorldTomlTest, ADamagedExampleIsReadOrRefusedWithItsLine) {
    std::filesystem::copy(SPRAWL_EXAMPLE_WORLD, folder_, std::filesystem::copy_options::recursive);
    const std::string sound = sprawl::test::read_file(folder_ / "world.toml");
    std::mt19937 random{1};
    int refused = 0;
    constexpr int kRounds = 400;
    for (int round = 0; round < kRounds; ++round) {
        std::string text = sound;
        text.replace(random() % text.size(), random() % 4, sound.substr(random() % sound.size(), random() % 4));
        const std::string message = refusal_of_file(write("world.toml", text));
        if (message == "no error") continue;
        ++refused;
        const std::size_t colon = message.find(".toml:");
        ASSERT_TRUE(colon < 6 && std::isdigit(message[colon + 6])) << message;
    }
    EXPECT_GT(refused, kRounds / 2);
}

}  // namespace
}  // namespace sprawl::import::test
