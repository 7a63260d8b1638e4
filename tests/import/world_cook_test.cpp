// Worlds through the program itself.
#include "support/process.h"
#include "world_fixture.h"

#include <format>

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
