#include "fixtures.h"

namespace sprawl::test {
namespace {

constexpr std::size_t kWidth = 128, kHeight = 72;

class WholeFrame : public Cli {
protected:
    void cook_model() const { json_of({"cook", write_model("slab.gltf"), "-o", world}); }

    std::vector<float> picture(Arguments more) const {
        more.insert(more.begin(), {"render", world, "-o", folder / "picture.npy", "--size", "128x72", "--frames", "2",
                                   "--quality", "low", "--eye", "3,2,60", "--look", "3,2,-200"});
        json_of(more);
        const std::string bytes = read_file(folder / "picture.npy");
        std::vector<float> values(kWidth * kHeight * 3);
        const std::size_t size = values.size() * sizeof(float);
        bytes.copy(reinterpret_cast<char*>(values.data()), size, bytes.size() - size);
        return values;
    }
};

TEST_F(WholeFrame, IsTheSameHoweverItIsScheduledAndValidationIsSilent) {
    json_of({"cook", "--generate", "0.25", "-o", world});
    for (const Arguments& sky : {Arguments{"--time", "22:00", "--weather", "rain"}, {"--time", "15:00"}}) {
        const auto with = [&](Arguments more) {
            more.insert(more.end(), sky.begin(), sky.end());
            more.insert(more.end(), {"--set", "mirror=on"});
            return picture(more);
        };
        const std::vector<float> usual = with({"--validate"});
        EXPECT_GT(std::ranges::max(usual) - std::ranges::min(usual), 0.5f);
        EXPECT_TRUE(with({"--set", "aliasing=off", "--set", "occlusion=off", "--workers", "16"}) == usual) << sky[1];
        EXPECT_TRUE(with({"--set", "async_compute=off", "--workers", "1"}) == usual) << sky[1];
    }
}

TEST_F(WholeFrame, TheMirrorShowsWhatIsBehindTheRightWayRoundAndChangesNothingElse) {
    // Half of what is behind is a red wall, on the driver's right.
    write_model("slab.gltf");
    json_of({"cook", folder.write("w.toml", R"(version = 1
        [node.wall]
        model = "slab.gltf"
        tint = "red"
        scale = 20
        position = [123, -30, 130]
        rotation = [-90, 0, 0]
    )"),
             "-o", world});
    const std::vector<float> plain = picture({}), mirrored = picture({"--set", "mirror=on"});
    const auto redness = [&](std::size_t x) {
        return mirrored[(5 * kWidth + x) * 3] - mirrored[(5 * kWidth + x) * 3 + 2];
    };
    EXPECT_GT(redness(72), 0.1f);
    EXPECT_LT(redness(56), 0);
    const std::size_t below_the_mirror = 12 * kWidth * 3;
    EXPECT_TRUE(std::equal(plain.begin() + below_the_mirror, plain.end(), mirrored.begin() + below_the_mirror));
}

TEST_F(WholeFrame, ItsGraphHasEachViewsNodesAndTheUniqueOnesOnce) {
    cook_model();
    picture({"--set", "mirror=on", "--graph", folder / "frame.dot"});
    const std::string text = read_file(folder / "frame.dot");
    const auto count = [&](std::string_view word) { return std::ranges::distance(text | std::views::split(word)) - 1; };
    EXPECT_EQ(count("<b>shading</b>"), 2);
    for (const char* unique : {"<b>start<", "<b>off_screen<", "<b>flush<", "<b>present<"})
        EXPECT_EQ(count(unique), 1) << unique;
    EXPECT_GE(count("label=semaphore"), 2);
}

TEST_F(WholeFrame, LosingTheDeviceAtAnyPointIsAnError) {
    cook_model();
    for (const int submissions : {0, 2, 5, 9, 30}) {
        expect_refusal(
            {"bench", world, "--size", "32x32", "--quality", "low", "--seconds", "1"}, 1, "device was lost",
            {.environment = {"LD_PRELOAD=" SPRAWL_DEVICE_LOSS, "LOSE_DEVICE_AFTER=" + std::to_string(submissions)}});
    }
}

}  // namespace
}  // namespace sprawl::test
