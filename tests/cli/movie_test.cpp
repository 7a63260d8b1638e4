#include "fixtures.h"

#include <numbers>

namespace sprawl::test {
namespace {

using nlohmann::json;

json still(const json& value) { return {{"a", 0}, {"k", value}}; }
json moving(const json& from, const json& to, int frames) {
    return {{"a", 1}, {"k", {{{"t", 0}, {"s", from}}, {{"t", frames}, {"s", to}}}}};
}

json layer(int type, const json& more) {
    json all{{"ty", type}, {"nm", "layer"}, {"ip", 0}, {"op", 100}, {"ks", json::object()}};
    all.update(more);
    return all;
}
json solid(const char* colour, int side, const json& more = json::object()) {
    json all = layer(1, {{"sc", colour}, {"sw", side}, {"sh", side}});
    all.update(more);
    return all;
}
json shapes(std::initializer_list<json> items) { return layer(4, {{"shapes", std::vector(items)}}); }
json file_of(std::initializer_list<json> layers, std::initializer_list<json> assets = {}) {
    return {{"v", "5.7.0"},
            {"w", 64},
            {"h", 64},
            {"fr", 10},
            {"ip", 0},
            {"op", 100},
            {"layers", std::vector(layers)},
            {"assets", std::vector(assets)}};
}

class MovieCommand : public Cli {
protected:
    /// What the picture's alpha adds up to, and where its middle is.
    struct Blot {
        double area = 0, x = 0, y = 0;
    };

    Blot draw(const json& file, Arguments more = {}) {
        more.insert(more.begin(), {"movie", folder.write("movie.json", file.dump()), "-o", folder / "out.npy"});
        const ProcessResult result = run_sprawl(more);
        EXPECT_EQ(result.status, 0) << result.error;
        warnings = result.error;
        pixels = read_layer("out.npy", 64, 64, 4);
        Blot blot;
        for (int row = 0; row < 64; ++row) {
            for (int column = 0; column < 64; ++column) {
                const double alpha = at(column, row)[3];
                blot = {blot.area + alpha, blot.x + alpha * (column + 0.5), blot.y + alpha * (row + 0.5)};
            }
        }
        return {blot.area, blot.x / blot.area, blot.y / blot.area};
    }
    const float* at(int x, int y) const { return &pixels[4 * std::size_t(64 * y + x)]; }

    void expect_refused(const std::string& text, std::string_view words) {
        expect_refusal({"movie", folder.write("bad.json", text), "-o", folder / "bad.png"}, 1, words);
    }

    std::vector<float> pixels;
    std::string warnings;
};

TEST_F(MovieCommand, FollowsParentsAndRemappedTime) {
    const json slider = solid("#ff0000", 4, {{"parent", 7}, {"ks", {{"p", moving({0, 0}, {40, 0}, 40)}}}});
    const json pivot = layer(3, {{"ind", 7}, {"ks", {{"p", still({32, 8})}, {"r", still(90)}, {"o", still(0)}}}});
    const json remapped = layer(0, {{"refId", "inner"}, {"w", 64}, {"h", 64}, {"tm", moving({4}, {0}, 40)}});
    // Frame 10 is 3 s, and so frame 30, inside.
    const Blot blot = draw(file_of({remapped}, {{{"id", "inner"}, {"layers", {slider, pivot}}}}), {"--frame", "10"});
    EXPECT_NEAR(blot.area, 16, 0.01);
    EXPECT_NEAR(blot.x, 30, 0.01);
    EXPECT_NEAR(blot.y, 40, 0.01);
}

TEST_F(MovieCommand, TrimsStrokesAndMasksLayers) {
    const json circle{{"ty", "el"}, {"p", still({32, 32})}, {"s", still({40, 40})}};
    const json trim{{"ty", "tm"}, {"s", still(0)}, {"e", still(25)}, {"o", still(90)}};
    const json pen{{"ty", "st"}, {"c", still({0, 1, 0})}, {"w", still(2)}, {"lc", 1}, {"o", still(50)}};
    const Blot arc = draw(file_of({shapes({circle, trim, pen})}));
    EXPECT_NEAR(arc.area, 10 * std::numbers::pi, 0.2);
    EXPECT_NEAR(arc.x, 32 + 40 / std::numbers::pi, 0.1);
    EXPECT_NEAR(arc.y, 32 + 40 / std::numbers::pi, 0.1);

    const json none{{0, 0}, {0, 0}, {0, 0}};
    const json mask{{"mode", "s"},
                    {"pt", still({{"c", true}, {"v", {{0, 0}, {20, 0}, {0, 20}}}, {"i", none}, {"o", none}})}};
    EXPECT_NEAR(draw(file_of({solid("#0000ff", 30, {{"masksProperties", {mask}}})})).area, 700, 0.1);
}

TEST_F(MovieCommand, DrawsImagesAndTextInTheirOrder) {
    draw(file_of({solid("#00ff00", 64)}), {});
    json_of({"movie", folder / "movie.json", "-o", folder / "green one.png", "--size", "8x8"});
    const json picture{{"id", "picture"}, {"w", 64}, {"h", 32}, {"u", ""}, {"p", "green one.png"}};
    const json document{{"t", "."}, {"s", 64}, {"fc", {1, 0, 0}}};
    const json text = layer(
        5, {{"nm", "title"}, {"ks", {{"p", still({0, 48})}}}, {"t", {{"d", {{"k", {{{"t", 0}, {"s", document}}}}}}}}});
    draw(file_of({text, layer(2, {{"refId", "picture"}})}, {picture}), {"--set", "title=\u2588"});
    EXPECT_EQ(std::vector(at(20, 20), at(21, 20)), (std::vector<float>{1, 0, 0, 1}));
    EXPECT_EQ(std::vector(at(60, 20), at(61, 20)), (std::vector<float>{0, 1, 0, 1}));
    EXPECT_EQ(at(60, 40)[3], 0);
}

TEST_F(MovieCommand, WarnsOnceOfWhatItLacksAndDrawsTheRest) {
    const json box{{"ty", "rc"}, {"p", still({32, 32})}, {"s", still({10, 20})}}, repeater{{"ty", "rp"}};
    json sparks = shapes({box, repeater, repeater, {{"ty", "fl"}, {"c", still({1, 1, 1})}}});
    sparks["nm"] = "Sparks";
    const json remote{{"id", "remote"}, {"u", "gone/"}, {"p", "logo.png"}};
    EXPECT_NEAR(draw(file_of({sparks, layer(2, {{"refId", "remote"}})}, {remote})).area, 200, 0.01);
    EXPECT_EQ(std::ranges::count(warnings, '\n'), 2) << warnings;
    for (const char* words : {"a repeater", "'Sparks'", "logo.png"}) EXPECT_TRUE(warnings.contains(words)) << warnings;
}

TEST_F(MovieCommand, RefusesBrokenFilesByTheirCause) {
    expect_refused("{\n\"layers\": [", "line 2");
    expect_refused(std::string(100'000, '['), "bad.json");
    expect_refused(R"({"asset": {"version": "2.0"}})", "not a Lottie file");
    json huge = file_of({});
    huge["w"] = 20'000;
    expect_refused(huge.dump(), "at most 16384");
    expect_refused(file_of({layer(3, {{"ind", 1}, {"parent", 2}}), layer(3, {{"ind", 2}, {"parent", 1}})}).dump(),
                   "its own ancestor");

    // Each precomposition holds `copies` of the next, and the last holds the one named `last`.
    const auto chain = [](int length, std::size_t copies, int last) {
        const auto of = [](int index) { return layer(0, {{"refId", std::to_string(index)}}); };
        json file = file_of({of(0)}, {{{"id", "-1"}, {"layers", json::array()}}});
        for (int index = 0; index < length; ++index)
            file["assets"].push_back({{"id", std::to_string(index)},
                                      {"layers", std::vector(copies, of(index + 1 < length ? index + 1 : last))}});
        return file.dump();
    };
    expect_refused(chain(3, 1, 1), "contains itself");
    expect_refused(chain(17, 1, -1), "more than 16 deep");
    expect_refused(chain(12, 9, -1), "limit of 100000");
}

TEST_F(MovieCommand, DrawsEverySample) {
    const char* data = std::getenv("SPRAWL_SAMPLE_DATA");
    if (data == nullptr || !std::filesystem::exists(std::string{data} + "/lottie")) GTEST_SKIP() << "needs the samples";
    for (const auto& entry : std::filesystem::directory_iterator{std::string{data} + "/lottie"}) {
        if (entry.path().extension() != ".json") continue;
        const json file = json::parse(read_file(entry.path()));
        const std::string middle = std::to_string((file["ip"].get<double>() + file["op"].get<double>()) / 2);
        // One has a path with no points, and the other an image that is not among the samples.
        const bool is_blank = entry.path().stem() == "bezier" || entry.path().stem() == "effects-wave";
        EXPECT_EQ(draw(file, {"--size", "64x64", "--frame", middle}).area < 1, is_blank) << entry.path();
    }
}

}  // namespace
}  // namespace sprawl::test
