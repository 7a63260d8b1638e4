#include "fixture.h"
#include "support/process.h"

#include <sprawl/import/style_file.h>

namespace sprawl::import::test {
namespace {

using sprawl::test::read_file;
using sprawl::test::run_sprawl;

class StyleFileTest : public ImportTest {
protected:
    Result<city::Style> read(std::string_view text) const { return read_style(write("mine.toml", text).native()); }

    /// The bytes of the world.
    std::string cook(std::vector<std::string> arguments, const std::string& name = "out.world") const {
        arguments.insert(arguments.begin(), {"cook", "-o", folder_ / name});
        const sprawl::test::ProcessResult result = run_sprawl(arguments);
        EXPECT_EQ(result.status, 0) << result.error;
        return read_file(folder_ / name);
    }
};

TEST_F(StyleFileTest, AFileOverridesItsBaseHoweverItWasSaved) {
    const city::Style plain = value_of(read_style("plain"));
    ASSERT_NE(plain.signs.density, value_of(read_style()).signs.density);
    for (const auto& [start, end] : {std::pair("", "\n"), std::pair("\xef\xbb\xbf", "\r\n")}) {
        std::string text = start;
        for (const char* line : {"version = 1", "base = 'plain'", "palette.brick = ['#ff8000', 'blue']",
                                 "facades.towers = { glass = 2 }", "[words]", "brands = 'Ёлка'"}) {
            text.append(line).append(end);
        }
        const city::Style style = value_of(read(text));
        ASSERT_EQ(style.palette.brick.size(), 2u);
        EXPECT_NEAR(style.palette.brick[0].green, 0.2159, 1e-4);
        EXPECT_EQ(style.facades.towers, (city::Style::Mix{0, 0, 0, 0, 2}));
        EXPECT_EQ(style.words.brands, std::vector<std::string>{"Ёлка"});
        EXPECT_EQ(style.signs.density, plain.signs.density);
        EXPECT_EQ(style.palette.stone, value_of(read_style()).palette.stone);
    }
}

TEST_F(StyleFileTest, AMistakeIsNamedWithItsLine) {
    for (const auto& [lines, message] : std::initializer_list<std::pair<std::string, const char*>>{
             {"[signs]\ndensty = 1", "mine.toml:3: unknown key 'densty' in [signs]; did you mean 'density'?"},
             {"[signs]\ndensity = 90", "mine.toml:3: 'density' must be a number from 0 to 1, not 90"},
             {"grime = nan", "mine.toml:2: 'grime' must be a number"},
             {"signs = 1", "mine.toml:2: 'signs' must be a table"},
             {"base = 'plane'", "mine.toml:2: unknown base \"plane\"; did you mean 'plain'?"},
             {"palette.neon = []", "mine.toml:2: 'neon' must be a list of 1 to 256"},
             {"palette.neon = [\n'red',\n'#12']", "mine.toml:4: 'neon' must be a colour"},
             {"facades.works = { brick = 0 }", "mine.toml:2: 'works' needs a weight above 0"},
             {"facades.works = 'brick'", "mine.toml:2: 'works' must be weights such as"},
             {"words.trades = ['SUSHI 寿']", "has '寿', which signs cannot show"},
             {"words.brands = [' ']", "mine.toml:2: 'brands' must be words of 1 to 12 letters"},
             {"[signs", "mine.toml:2: "}}) {
        EXPECT_MENTIONS(message_of(read("version = 1\n" + lines)), message);
    }
    EXPECT_MENTIONS(message_of(read("grime = 1")), "mine.toml:1: a style starts with the line: version = 1");
    EXPECT_MENTIONS(message_of(read("version = 2")), "reads up to version 1");
    EXPECT_MENTIONS(message_of(read_style("Neon")), "did you mean 'neon'?");
    EXPECT_MENTIONS(message_of(read_style((folder_ / "absent.toml").native())), "absent.toml");
}

TEST_F(StyleFileTest, TheCommandCooksABuiltInStyleAndItsFileAlike) {
    const std::string plain = cook({"--generate", "0.25", "--style", "plain"});
    EXPECT_TRUE(cook({"--generate", "0.25", "--style", SPRAWL_EXAMPLE_WORLD "/../../styles/plain.toml"}) == plain);
    EXPECT_FALSE(cook({"--generate", "0.25"}) == plain);
    const std::string world = write("world.toml", "version = 1");
    EXPECT_MENTIONS(run_sprawl({"cook", world, "--style", "plain", "-o", folder_ / "x"}).error,
                    "names its style in [city]");
}

TEST_F(StyleFileTest, AWorldIsCookedAgainWhenOnlyItsStyleFileChanges) {
    const std::string world = write("world.toml", "version = 1\n[city]\ngenerate = 0.25\nstyle = 'looks/mine.toml'");
    write("looks/mine.toml", "version = 1\nbackdrop_km = 0\npalette.flat_roofs = 'red'");
    const std::string red = cook({world});
    write("looks/mine.toml", "version = 1\nbackdrop_km = 0\npalette.flat_roofs = 'tan'");
    const std::string tan = cook({world});
    EXPECT_FALSE(tan == red);
    EXPECT_TRUE(tan == cook({world, "--no-cache"}, "fresh.world"));
}

}  // namespace
}  // namespace sprawl::import::test
