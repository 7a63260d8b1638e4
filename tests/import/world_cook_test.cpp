// Worlds through the program itself.
#include "support/process.h"
#include "world_fixture.h"

#include <sprawl/cook/world_file.h>

#include <format>
#include <set>

namespace sprawl::import::test {
namespace {

using sprawl::test::read_file;

json sprawl_json(std::vector<std::string> arguments) {
    arguments.push_back("--json");
    const sprawl::test::ProcessResult result = sprawl::test::run_sprawl(arguments);
    if (result.status != 0) throw std::runtime_error{result.error};
    return json::parse(result.out);
}

class WorldCookTest : public WorldTomlTest {
protected:
    json cook(const std::string& input) const { return sprawl_json({"cook", input, "-o", world_}); }
    json hits_at(double x, double z) const {
        return sprawl_json({"probe", world_, "--at", std::format("{},{}", x, z)})["hits"];
    }

    const std::string world_ = temporary_ / "out.world";
};

TEST_F(WorldCookTest, TheExampleCooksAndProbeNamesItsNodes) {
    EXPECT_EQ(cook(SPRAWL_EXAMPLE_WORLD "/world.toml")["foliage"], 400);
    EXPECT_EQ(sprawl_json({"verify", world_})["ok"], true);
    const json hits = hits_at(16.5, -10.1);
    EXPECT_EQ(hits.at(0), json::parse(R"({"y": 3.25, "kind": "building", "source": "florist/kiosk/roof"})"));
    EXPECT_EQ(hits.at(2), json::parse(R"({"y": 1, "kind": "model", "source": "florist/kiosk/counter"})"));
    EXPECT_EQ(hits_at(0.5, -14).at(0), json::parse(R"({"y": 30, "kind": "building", "source": "clock_tower"})"));
}

TEST_F(WorldCookTest, TheExamplesDataNodesArriveInTheirRealmsWithTheirProperties) {
    EXPECT_EQ(cook(SPRAWL_EXAMPLE_WORLD "/world.toml")["quests"], json{"delivery"});
    const cook::WorldFile file = value_of(cook::WorldFile::open(world_));
    const format::Manifest manifest = value_of(file.manifest());
    constexpr const char* kRealms[] = {"exterior", "interior", "quest"};
    std::multiset<std::string> found;
    for (std::uint32_t index = 0; index < manifest.sectors.size(); ++index) {
        const format::Sector sector = value_of(file.sector(index, manifest));
        for (const format::DataNode& node : sector.data_nodes) {
            std::string line = std::format("{} {}", kRealms[std::to_underlying(manifest.sectors[index].realm)],
                                           manifest.node_types[node.type]);
            sector.properties[node.properties].for_each([&](const format::Property& property) {
                if (const auto* text = std::get_if<std::string_view>(&property.value)) {
                    line += std::format(" {}={}", property.name, *text);
                }
            });
            found.insert(line);
        }
    }
    EXPECT_EQ(found,
              (std::multiset<std::string>{
                  "exterior decal material=oil", "exterior decal material=poster", "exterior particles effect=litter",
                  "exterior particles effect=steam", "exterior speaker sound=bells",
                  "exterior trigger name=order start_quest=delivery", "interior collision shape=box",
                  "interior collision shape=box", "interior entity name=bakery/kiosk/keeper template=shopkeeper",
                  "interior entity name=florist/kiosk/keeper template=shopkeeper",
                  "quest trigger end_quest=delivery name=handover"}));
    EXPECT_TRUE(std::ranges::any_of(manifest.sectors, &format::SectorInfo::has_proxy));

    const format::Properties templates = value_of(format::Properties::view(manifest.templates));
    EXPECT_EQ(templates.text("shopkeeper/Body.form"), "capsule");
    EXPECT_EQ(templates.number("shopkeeper/apron/0/tint"), 0xffb48246);
    EXPECT_LT(templates.number("shopkeeper/apron/0/mesh").value(), manifest.meshes.size());
}

TEST_F(WorldCookTest, ThePrefabsOfEachQuestMergeIntoOneSector) {
    constexpr std::uint32_t kQuests = 200, kPrefabs = 2200;
    std::string text = "quests = [";
    for (std::uint32_t quest = 0; quest < kQuests; ++quest) text += std::format("'q{}', ", quest);
    text += "]\n";
    std::mt19937 random{1};
    for (std::uint32_t index = 0; index < kPrefabs; ++index) {
        const int x = int(random() % 8000) - 4000, z = int(random() % 8000) - 4000;
        text += std::format(R"([prefab.scene{0}]
crate = {{ model = "box.gltf" }}
lamp = {{ type = "light", position = [0, 3, 0] }}
goal = {{ type = "trigger", end_quest = "q{1}" }}
[node.scene{0}]
prefab = "scene{0}"
position = [{2}, 0, {3}]
belongs_to = "q{1}"
)",
                            index, index % kQuests, x, z);
    }
    EXPECT_EQ(cook(write_world(text))["sectors"], kQuests);

    const cook::WorldFile file = value_of(cook::WorldFile::open(world_));
    const format::Manifest manifest = value_of(file.manifest());
    std::set<std::string_view> quests;
    for (std::uint32_t index = 0; index < manifest.sectors.size(); ++index) {
        ASSERT_EQ(manifest.sectors[index].realm, format::Realm::quest);
        const std::string_view quest = manifest.quests[manifest.sectors[index].quest];
        quests.insert(quest);
        const format::Sector sector = value_of(file.sector(index, manifest));
        for (const std::size_t count :
             {sector.placements.size(), sector.light_nodes.size(), sector.data_nodes.size()}) {
            EXPECT_EQ(count, kPrefabs / kQuests);
        }
        for (const format::DataNode& goal : sector.data_nodes) {
            EXPECT_EQ(sector.properties[goal.properties].text("end_quest"), quest);
        }
    }
    EXPECT_EQ(quests.size(), kQuests);
}

TEST_F(WorldCookTest, ACookAfterAnEditReusesSectorsAndGivesTheBytesOfAFreshOne) {
    std::filesystem::copy(SPRAWL_EXAMPLE_WORLD, folder_, std::filesystem::copy_options::recursive);
    const auto world_with_stall_at = [&](int x) {
        return write_world(
            std::format("include = 'kit.toml'\ncity.generate = 0.25\nnode.mark.model = 'tri.glb'\n"
                        "node.stall = {{ prefab = 'stall', position = [{}, 200, 0] }}",
                        x));
    };
    const auto expect_as_fresh = [&](const std::string& input) {
        const std::string before = read_file(world_), fresh = temporary_ / "fresh.world";
        const json report = cook(input);
        EXPECT_GT(report["sectors_reused"], report["sectors_cooked"]);
        sprawl_json({"cook", input, "-o", fresh, "--no-cache"});
        EXPECT_TRUE(read_file(world_) == read_file(fresh));
        EXPECT_TRUE(read_file(world_) != before);
    };
    cook(world_with_stall_at(10));
    expect_as_fresh(world_with_stall_at(-60));
    EXPECT_EQ(hits_at(-60.5, 0.1).at(0)["source"], "stall/kiosk/roof");

    // A model is changed where no TOML file shows it.
    primitive()["attributes"]["POSITION"] = add_floats({0, 0, 0, 1, 0, 0, 1, 1, 0}, 3);
    write("tri.glb", glb());
    expect_as_fresh(world_with_stall_at(-60));
}

TEST_F(WorldCookTest, TheMapIsReadAgainOnlyIfItChangesOrTheCacheIsDamaged) {
    const auto write_map = [&](int metres) {
        write("map.osm",
              std::format(R"(<osm version="0.6"><node id="1" lat="10" lon="20"/><node id="2" lat="10" lon="20.0002"/>
            <node id="3" lat="10.0002" lon="20"/><way id="9"><nd ref="1"/><nd ref="2"/><nd ref="3"/><nd ref="1"/>
            <tag k="building" v="yes"/><tag k="height" v="{}"/><tag k="building:levels" v="some"/></way></osm>)",
                          metres));
    };
    const auto reads_map = [&](int x) {
        const std::string input = write_world(std::format(
            "city = {{ map = 'map.osm', style = 'plain' }}\nnode.box = {{ model = 'box.gltf', position = [{}, 0, 0] }}",
            x));
        const sprawl::test::ProcessResult result = sprawl::test::run_sprawl({"cook", input, "-o", world_});
        EXPECT_EQ(result.status, 0) << result.error;
        return result.error.contains("building:levels");
    };
    write_map(30);
    EXPECT_TRUE(reads_map(1));
    EXPECT_FALSE(reads_map(2));
    const std::string good = read_file(world_);
    std::fstream{world_ + ".cache"}.seekp(200) << std::string(4096, '?');
    EXPECT_TRUE(reads_map(2));
    EXPECT_TRUE(read_file(world_) == good);
    write_map(40);
    EXPECT_TRUE(reads_map(2));
    EXPECT_TRUE(read_file(world_) != good);
}

TEST_F(WorldCookTest, AFaultEndsTheCookWithItsPlaceAndKeepsTheOldWorld) {
    write("out.world", "old");
    const std::string input = write_world("prefab.a.x.prefab = 'a'");
    const sprawl::test::ProcessResult result = sprawl::test::run_sprawl({"cook", input, "-o", world_});
    EXPECT_EQ(result.status, 1);
    EXPECT_MENTIONS(result.error, input + ":2: the prefab 'a' contains itself");
    EXPECT_EQ(read_file(world_), "old");
}

}  // namespace
}  // namespace sprawl::import::test
