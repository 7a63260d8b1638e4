#include "fixtures.h"

#include <thread>

namespace sprawl::test {
namespace {

using nlohmann::json;

TEST_F(Cli, AnswersHelpAndVersion) {
    EXPECT_TRUE(run_sprawl({"--version"}).out.starts_with("sprawl 0."));
    const ProcessResult help = run_sprawl({"--help"});
    EXPECT_EQ(help.status, 0);
    for (const std::string command : {"cook", "info", "verify", "probe", "map"}) {
        EXPECT_TRUE(help.out.contains(command));
        const ProcessResult own = run_sprawl({command, "--help"});
        EXPECT_TRUE(own.status == 0 && own.out.contains("--json") && own.out.contains("--workers N")) << own.out;
    }
}

TEST_F(Cli, WrongUsageIsStatus2) {
    const std::vector<std::pair<Arguments, std::string>> cases{
        {{}, "name a command"},
        {{"bake"}, "'bake' is not a command"},
        {{"info"}, "WORLD"},
        {{"info", "a", "b"}, "b"},
        {{"info", "a", "--colour"}, "--colour"},
        {{"info", "a", "--workers", "0"}, "--workers"},
        {{"info", "a", "--workers", "-1"}, "--workers"},
        {{"cook", "a.osm"}, "--output"},
        {{"cook", "-o", world}, "either INPUT or --generate"},
        {{"cook", "a.osm", "--generate", "1", "-o", world}, "either INPUT or --generate"},
        {{"cook", "--generate", "1000", "-o", world}, "to 16"},
        {{"cook", "--generate", "nan", "-o", world}, "--generate"},
        {{"cook", "a.osm", "--seed", "1", "-o", world}, "--seed"},
        {{"cook", "a.glb", "--bbox", "1,2,3,4", "-o", world}, "--bbox"},
        {{"cook", "a.osm", "--bbox", "1,4,3,2", "-o", world}, "south below north"},
        {{"cook", "a.osm", "--cache", "--no-cache", "-o", world}, "either --cache"},
        {{"map", "a", "-o", "a.jpg"}, "end in .png"},
        {{"map", "a", "-o", "a.png", "--size", "0"}, "--size"},
        {{"probe", "a"}, "either --at"},
        {{"probe", "a", "--at", "1,2", "--geo", "1,2"}, "either --at"},
        {{"probe", "a", "--at", "1,2,"}, "2 numbers"},
        {{"probe", "a", "--at", "inf,2"}, "2 numbers"},
        {{"probe", "a", "--geo", "151.2,-33.8"}, "latitude"}};
    for (const auto& [arguments, words] : cases) expect_refusal(arguments, 2, words);
    EXPECT_TRUE(json_of({"info"}, 2).contains("error"));
}

TEST_F(Cli, CooksAModelAsItIs) {
    json cooked = json_of({"cook", write_model("Model.GLTF"), "-o", world, "--workers", "3"});
    EXPECT_EQ(cooked["skipped"], json::array());
    EXPECT_TRUE(cooked["sectors_cooked"] == 1 && cooked["sectors_reused"] == 0) << cooked;
    for (const char* key : {"skipped", "sectors_cooked", "sectors_reused"}) cooked.erase(key);
    EXPECT_EQ(cooked, json_of({"info", world}));
    const json expected{{"format_version", 1},    {"bytes", read_file(world).size()},
                        {"extent_m", {8, 0, 8}},  {"nodes", 1},
                        {"foliage", 0},           {"sectors", 1},
                        {"triangles", 1},         {"buildings", 0},
                        {"road_km", 0},           {"attribution", ""},
                        {"quests", json::array()}};
    EXPECT_EQ(cooked, expected);
    EXPECT_EQ(json_of({"verify", world})["ok"], true);

    for (const std::string place : {"-5,3", "-5.0, +3", "-.5e1,3"}) {
        const json probed = json_of({"probe", world, "--at", place});
        EXPECT_TRUE(probed["x"] == -5 && probed["z"] == 3) << probed;
        ASSERT_EQ(probed["hits"].size(), 1u);
        EXPECT_TRUE(probed["hits"][0]["y"] == 2 && probed["hits"][0]["kind"] == "model") << probed;
    }
    EXPECT_EQ(json_of({"probe", world, "--at", "1,7"})["hits"], json::array());
    EXPECT_TRUE(run_sprawl({"probe", world, "--at", "-5,3"}).out.contains("2.000 m  model"));
    expect_refusal({"probe", world, "--geo", "1,2"}, 1, "not cooked from a map");
}

TEST_F(Cli, CooksAMapAndProbesItByLatitude) {
    const std::string map = folder.write("map.OSM", kSmallMap);
    const json cooked = json_of({"cook", map, "-o", world});
    EXPECT_EQ(cooked["buildings"], 1);
    EXPECT_NEAR(cooked["road_km"].get<double>(), 0.1096, 0.002);
    EXPECT_TRUE(cooked["attribution"].get<std::string>().contains("OpenStreetMap"));

    const json hits = json_of({"probe", world, "--geo", "-10.0001,-20.0001"})["hits"];
    EXPECT_TRUE(std::ranges::any_of(hits, [](const json& hit) {
        return hit["source"] == "way/123" && hit["kind"] == "building" && std::abs(hit["y"].get<double>() - 30) < 1.5;
    })) << hits;
    EXPECT_EQ(json_of({"cook", map, "-o", world, "--bbox", "-20.001,-10.001,-19.999,-10.0003"})["buildings"], 0);
}

TEST_F(Cli, GeneratesTheSameCityAtAnyWorkerCountAndAnotherForEachSeed) {
    const auto generate = [&](const std::string& seed, const std::string& workers) {
        EXPECT_GT(
            json_of({"cook", "--generate", "0.25", "--seed", seed, "--workers", workers, "-o", world})["buildings"], 0);
        return read_file(world);
    };
    const std::string first = generate("5", "1");
    EXPECT_TRUE(generate("5", "4") == first);
    EXPECT_FALSE(generate("6", "4") == first);
}

TEST_F(Cli, KeepsACacheOnlyForAWorldThatIsEdited) {
    const std::string model = write_model("model.gltf");
    const std::string toml = folder.write("world.toml", "version = 1\n[node.slab]\nmodel = \"model.gltf\"\n");
    json_of({"cook", model, "-o", world});
    json_of({"cook", toml, "-o", world, "--no-cache"});
    EXPECT_FALSE(std::filesystem::exists(world + ".cache"));
    for (const Arguments& cook : {Arguments{"cook", toml, "-o", world}, {"cook", model, "-o", world, "--cache"}}) {
        EXPECT_EQ(json_of(cook)["sectors_reused"], 0);
        EXPECT_EQ(json_of(cook)["sectors_cooked"], 0);
        EXPECT_TRUE(std::filesystem::remove(world + ".cache"));
    }
}

TEST_F(Cli, ABadInputKeepsTheOldOutput) {
    folder.write("out.world", "old");
    std::filesystem::create_directory(folder / "folder.osm");
    const std::vector<std::pair<std::string, std::string>> cases{
        {folder / "missing.osm.pbf", "No such file"},
        {folder / "folder.osm", "is a folder"},
        {folder.write("empty.osm.pbf", ""), "empty"},
        {folder.write("empty.glb", ""), "empty"},
        {folder.write("cut.osm", kSmallMap.substr(0, 300)), "cut.osm"},
        {folder.write("map.glb", kSmallMap), "map.glb"},
        {write_model("model.osm.pbf"), "model.osm.pbf"},
        {folder.write("notes.txt", "text"), "must end in .osm"},
        {folder.write("world.TOML", ""), "world.TOML: the file is empty"},
        {write_model("far.gltf", 20000), "16384"}};
    for (const auto& [input, words] : cases) expect_refusal({"cook", input, "-o", world}, 1, words);
    EXPECT_EQ(read_file(world), "old");
}

TEST_F(Cli, AnOutputThatCannotBeWrittenIsFoundBeforeTheInputIsRead) {
    const std::string broken = folder.write("broken.osm", "<osm");
    expect_refusal({"cook", broken, "-o", folder / "missing/out.world"}, 1, "out.world: cannot write in its folder");
    expect_refusal({"cook", broken, "-o", broken + "/out.world"}, 1, "Not a directory");
    expect_refusal({"cook", broken, "-o", folder.path()}, 1, "a folder");
    expect_refusal({"cook", broken, "-o", folder / std::string(300, 'x')}, 1, "too long");
    expect_refusal({"cook", broken, "-o", folder / "./broken.osm"}, 1, "would replace the input");
    EXPECT_EQ(read_file(broken), "<osm");
}

TEST_F(Cli, AFullDiskKeepsTheOldOutput) {
    const std::string model = write_model("model.gltf");
    const rlim_t size = json_of({"cook", model, "-o", world})["bytes"];
    folder.write("out.world", "old");
    for (const rlim_t limit : {size / 2, size - 1}) {
        expect_refusal({"cook", model, "-o", world}, 1, "out.world: cannot write", {.largest_file = limit});
        expect_refusal({"cook", model, "-o", world, "--cache"}, 1, "cannot write", {.largest_file = limit});
    }
    EXPECT_EQ(read_file(world), "old");
}

TEST_F(Cli, AKilledCookLeavesNothingBehind) {
    folder.write("out.world", "old");
    for (const int signal : {SIGINT, SIGKILL}) {
        Process cook{{SPRAWL_PROGRAM, "cook", "--generate", "2", "--workers", "1", "-o", world}};
        while (!cook.error_so_far().contains("Building") && !cook.has_ended()) {
            std::this_thread::sleep_for(std::chrono::milliseconds{2});
        }
        cook.send(signal);
        EXPECT_EQ(cook.wait().status, 128 + signal);
        EXPECT_EQ(folder.names(), Arguments{"out.world"});
        EXPECT_EQ(read_file(world), "old");
    }
}

TEST_F(Cli, DrawsABarOnlyOnATerminal) {
    const Arguments arguments{"cook", write_model("model.gltf"), "-o", world};
    EXPECT_EQ(run_sprawl(arguments).error,
              "Reading the input\nSimplifying meshes\nBuilding\nCooking sectors\nMerging collision\nWriting\n");

    const int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    if (terminal < 0 || unlockpt(terminal) != 0) GTEST_SKIP() << "No pseudo-terminal";
    EXPECT_EQ(run_sprawl(arguments, {.error_device = ptsname(terminal)}).status, 0);
    std::string shown;
    for (char letter = 0; read(terminal, &letter, 1) == 1;) shown += letter;
    close(terminal);
    EXPECT_TRUE(shown.contains("#] 100%")) << shown;
}

TEST_F(Cli, ReadersRefuseWhatIsNotAWholeWorld) {
    const std::string model = write_model("model.gltf");
    json_of({"cook", model, "-o", world});
    const std::string sound = read_file(world);
    std::string newer = sound;
    newer[8] = 9;
    const std::vector<std::pair<std::string, std::string>> cases{
        {folder / "missing.world", "missing.world: cannot open"},
        {folder.path(), "is a folder"},
        {folder.write("empty.world", ""), "empty.world: the file is empty"},
        {folder.write("cut.world", sound.substr(0, sound.size() - 1)), "cut.world: the file is truncated"},
        {folder.write("newer.world", newer), "format version 9"},
        {model, "not a Sprawl world"}};
    for (const auto& [path, words] : cases) {
        expect_refusal({"info", path}, 1, words);
        expect_refusal({"verify", path}, 1, words);
        expect_refusal({"probe", path, "--at", "0,0"}, 1, words);
    }
    EXPECT_TRUE(json_of({"info", folder / "bad\xff.world"}, 1)["error"].get<std::string>().contains("bad\uFFFD.world"));
}

TEST_F(Cli, VerifyNamesTheDamagedPart) {
    json_of({"cook", write_model("model.gltf"), "-o", world});
    std::string bytes = read_file(world);
    bytes[70] ^= 1;  // The roads come first, after the header.
    folder.write("out.world", bytes);
    const json verdict = json_of({"verify", world}, 1);
    EXPECT_EQ(verdict["ok"], false);
    ASSERT_EQ(verdict["damaged"].size(), 1u);
    EXPECT_EQ(verdict["damaged"][0]["part"], "roads");
    EXPECT_TRUE(run_sprawl({"verify", world}).error.contains("damaged: roads"));
}

TEST_F(Cli, FindsTheEmpireStateBuildingsSpire) {
    const char* samples = std::getenv("SPRAWL_SAMPLE_DATA");
    if (samples == nullptr) GTEST_SKIP() << "SPRAWL_SAMPLE_DATA is not set";
    json_of({"cook", std::string{samples} + "/osm/new-york-midtown.osm.pbf", "-o", world, "--bbox",
             "-73.988,40.747,-73.983,40.750"});
    const json hits = json_of({"probe", world, "--geo", "40.74842,-73.98567"})["hits"];
    EXPECT_TRUE(std::ranges::any_of(hits, [](const json& hit) { return hit["kind"] == "building" && hit["y"] > 380; }))
        << hits;
}

}  // namespace
}  // namespace sprawl::test
