#include "fixtures.h"

namespace sprawl::test {
namespace {

constexpr std::size_t kFrameWidth = 128, kFrameHeight = 72;

class WholeFrame : public Cli {
protected:
    void cook_model() const { json_of({"cook", write_model("slab.gltf"), "-o", world}); }

    std::vector<float> picture(Arguments more) const {
        more.insert(more.begin(), {"render", world, "-o", folder / "picture.npy", "--size", "128x72", "--frames", "2",
                                   "--quality", "low", "--eye", "3,2,60", "--look", "3,2,-200"});
        json_of(more);
        return read_layer("picture.npy", kFrameWidth, kFrameHeight, 3);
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
        EXPECT_TRUE(with({"--set", "async_compute=off", "--set", "weaving=off", "--workers", "1"}) == usual) << sky[1];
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
        return mirrored[(5 * kFrameWidth + x) * 3] - mirrored[(5 * kFrameWidth + x) * 3 + 2];
    };
    EXPECT_GT(redness(72), 0.1f);
    EXPECT_LT(redness(56), 0);
    const std::size_t below_the_mirror = 12 * kFrameWidth * 3;
    EXPECT_TRUE(std::equal(plain.begin() + below_the_mirror, plain.end(), mirrored.begin() + below_the_mirror));
}

TEST_F(WholeFrame, ShowsAQuestOnlyWhileItIsActiveAndFollowsTheViewOptions) {
    write_model("slab.gltf");
    json_of({"cook", folder.write("w.toml", R"(version = 1
        quests = ["siege"]
        [node.slab]
        model = "slab.gltf"
        [node.wall]
        model = "slab.gltf"
        belongs_to = "siege"
        tint = "red"
        scale = 20
        position = [60, 40, -80]
        rotation = [90, 0, 0]
    )"),
             "-o", world});
    const std::size_t middle = (kFrameHeight / 2 * kFrameWidth + kFrameWidth / 2) * 3;
    const std::vector<float> albedo = picture({"--quest", "siege", "--set", "debug=albedo"});
    EXPECT_GT(albedo[middle], 0.9f);
    EXPECT_LT(albedo[middle + 1], 0.1f);
    EXPECT_LT(picture({"--set", "debug=albedo"})[middle], 0.5f);

    const std::vector<float> sharp = picture({"--quest", "siege", "--set", "dof=off"});
    EXPECT_FALSE(picture({"--quest", "siege", "--aperture", "1", "--focus", "0.1"}) == sharp);
    EXPECT_TRUE(picture({"--quest", "siege", "--aperture", "1", "--focus", "0.1", "--set", "dof=off"}) == sharp);
}

TEST_F(WholeFrame, ItsGraphWeavesTheViewsListsAndHasTheUniqueOnesOnce) {
    cook_model();
    picture({"--set", "mirror=on", "--graph", folder / "frame.dot"});
    const std::string text = read_file(folder / "frame.dot");
    const auto count = [&](std::string_view word) { return std::ranges::distance(text | std::views::split(word)) - 1; };
    EXPECT_EQ(count("<b>shading</b></td><td>main queue (woven)"), 1);
    EXPECT_EQ(count(">radiance<"), 2);
    for (const char* unique : {"<b>start<", "<b>off_screen<", "<b>flush<", "<b>present<"})
        EXPECT_EQ(count(unique), 1) << unique;
    EXPECT_GE(count("label=semaphore"), 2);
}

TEST_F(WholeFrame, LosingTheDeviceAtAnyPointIsAnError) {
    cook_model();
    // LD_PRELOAD would split a path at its spaces.
    const std::filesystem::path library = SPRAWL_DEVICE_LOSS;
    for (const int submissions : {0, 2, 5, 9, 30}) {
        expect_refusal({"bench", world, "--size", "32x32", "--quality", "low", "--seconds", "1"}, 1, "device was lost",
                       {.environment = {"LD_PRELOAD=" + library.filename().native(),
                                        "LD_LIBRARY_PATH=" + library.parent_path().native(),
                                        "LOSE_DEVICE_AFTER=" + std::to_string(submissions)}});
    }
}

}  // namespace
}  // namespace sprawl::test
