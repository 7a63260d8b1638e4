#include "fixture.h"

#include <sprawl/editor/detail/preview_cook.h>
#include <sprawl/import/world_toml.h>
#include <sprawl/jobs/scheduler.h>

#include <sys/resource.h>

#include <csignal>

namespace sprawl::editor {
namespace {

constexpr std::string_view kMoveBakery = R"({"nodes": {"bakery": {"position": [-20, 0, -10]}}})";
constexpr std::string_view kJournal = ".world.toml.editor/unsaved";

class Files : public EditorTest {
protected:
    Json state() {
        EXPECT_TRUE(document().look_at_disk());
        return workspace_->state();
    }

    PreviewCook::Outcome cooked_by(PreviewCook& cook) {
        cook.start(document().reading()->layout);
        while (true) {
            if (std::optional<PreviewCook::Outcome> outcome = cook.poll()) return *std::move(outcome);
        }
    }

    const std::string original_ = on_disk();
};

TEST_F(Files, SavingKeepsTheEncodingTheLineEndsAndTheMode) {
    const auto as_notepad_saves = [](std::string_view text) {
        std::string bytes = "\xff\xfe";
        for (const char letter : text) bytes += letter == '\n' ? std::string{"\r\0\n\0", 4} : std::string{letter, '\0'};
        return bytes;
    };
    write("world.toml", as_notepad_saves(original_));
    fs::permissions(home_ / "world.toml", fs::perms::owner_read | fs::perms::owner_write);
    const Stamp kit = stamp_of(home_ / "kit.toml");
    ASSERT_EQ(reopen(), "");
    call("editor.set", R"({"nodes": {"handover": {"rotation": 5}}})");
    call("editor.save");
    EXPECT_EQ(on_disk(), as_notepad_saves(original_ + "rotation = 5\n"));
    EXPECT_EQ(fs::status(home_ / "world.toml").permissions(), fs::perms::owner_read | fs::perms::owner_write);
    EXPECT_EQ(stamp_of(home_ / "kit.toml"), kit);
    EXPECT_FALSE(fs::exists(home_ / kJournal));
}

TEST_F(Files, AFullDiskLosesNeitherTheFileNorTheWork) {
    call("editor.set", kMoveBakery);
    std::signal(SIGXFSZ, SIG_IGN);
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit small{100, usual.rlim_max};
    setrlimit(RLIMIT_FSIZE, &small);
    const std::string saving = refusal_of("editor.save"),
                      editing = refusal_of("editor.delete", R"({"paths": ["lawn"]})");
    setrlimit(RLIMIT_FSIZE, &usual);
    EXPECT_HOLDS(saving, "world.toml: cannot write");
    EXPECT_HOLDS(editing, "unsaved: cannot write");
    EXPECT_EQ(on_disk(), original_);
    ASSERT_EQ(reopen(), "");
    EXPECT_HOLDS(text(), "[-20, 0, -10]");
}

TEST_F(Files, AChangeOnDiskIsReadAsAStepAndABrokenOneStopsEdits) {
    write("world.toml", original_ + "[node.extra]\ntype = 'light'\n");
    EXPECT_EQ(state()["modified"], false);
    EXPECT_EQ(call("editor.tree", R"({"filter": "EXTRA"})")["total"], 1);

    write("world.toml", "version = 1\n[node.extra\n");
    EXPECT_HOLDS(state()["problem"], "world.toml:2:");
    EXPECT_HOLDS(refusal_of("editor.set", kMoveBakery), "world.toml:2:");
    call("editor.undo");
    EXPECT_EQ(state()["problem"], nullptr);

    fs::rename(home_ / "models", home_ / "away");
    EXPECT_HOLDS(state()["problem"], "models/box.gltf: no such file");
    fs::rename(home_ / "away", home_ / "models");
    EXPECT_EQ(state()["problem"], nullptr);
}

TEST_F(Files, AChangeOnBothSidesIsNotSavedOverUnasked) {
    call("editor.set", kMoveBakery);
    const std::string mine = text(), theirs = original_ + "# theirs\n";
    write("world.toml", theirs);
    EXPECT_HOLDS(refusal_of("editor.save"), "world.toml: has changed on disk");
    ASSERT_EQ(reopen(), "");
    EXPECT_HOLDS(refusal_of("editor.save"), "world.toml: has changed on disk");
    EXPECT_EQ(on_disk(), theirs);

    call("editor.revert");
    EXPECT_EQ(text(), theirs);
    call("editor.undo");
    write("world.toml", theirs + "# again\n");
    call("editor.save", R"({"overwrite": true})");
    EXPECT_EQ(on_disk(), mine);
}

TEST_F(Files, OneThatIsDeletedIsWrittenAgain) {
    fs::remove(home_ / "world.toml");
    EXPECT_EQ(state()["modified"], true);
    call("editor.save");
    EXPECT_EQ(on_disk(), original_);
}

TEST_F(Files, UnsavedWorkComesBackAndADamagedRecordIsKept) {
    call("editor.set", R"({"nodes": {"bakery/left/bulb": {"range": 9}, "lawn": {"tint": "red"}}, "in_prefab": true})");
    const std::string world = text(), kit = text("kit.toml"), journal = on_disk(kJournal);
    ASSERT_EQ(reopen(), "");
    EXPECT_EQ(text() + text("kit.toml"), world + kit);
    EXPECT_EQ(state()["recovered"], true);
    EXPECT_EQ(on_disk(), original_);

    for (std::size_t length = 0; length + 1 < journal.size(); length += length < 80 ? 1 : 97) {
        write(kJournal, journal.substr(0, length));
        EXPECT_HOLDS(reopen(), "is damaged");
        EXPECT_EQ(on_disk(kJournal).size(), length);
    }
    write(kJournal, "sprawl-unsaved 2 0\n");
    EXPECT_HOLDS(reopen(), "of version 2");
}

TEST_F(Files, ASecondEditorIsRefused) {
    EXPECT_HOLDS(Project::open(home_ / "world.toml").error().message.c_str(), "another editor has it open");
}

TEST_F(Files, NoPathLeavesTheFolderEvenThroughALink) {
    fs::copy(home_ / "models/box.gltf", outside_ / "secret.gltf");
    outside_.write("secret.toml", "[prefab.secret.a]\ntype = 'light'\n");
    fs::create_symlink(outside_ / "secret.gltf", home_ / "link.gltf");
    fs::create_symlink(outside_ / "secret.toml", home_ / "link.toml");
    fs::create_directory_symlink(outside_.path(), home_ / "door");
    fs::create_symlink("models/fir.gltf", home_ / "inner.gltf");

    for (const std::string& name : {outside_ / "secret.gltf",
                                    {"../secret.gltf"},
                                    {"..\\secret.gltf"},
                                    {"link.gltf"},
                                    {"door/secret.gltf"},
                                    {"door/absent.gltf"},
                                    {"absent/../link.gltf"}}) {
        EXPECT_HOLDS(refusal_of("editor.place", Json{{"name", "x"}, {"keys", {{"model", name}}}}.dump()),
                     "outside the project's folder");
    }
    EXPECT_HOLDS(refusal_of("editor.place", R"({"name": "x", "keys": {"prefab": "secret"}, "include": "link.toml"})"),
                 "outside");
    const Json assets = call("editor.assets");
    EXPECT_EQ(assets["models"].size(), 4);
    EXPECT_FALSE(assets.dump().contains("secret"));

    fs::remove(home_ / "kit.toml");
    fs::create_symlink(outside_ / "new.toml", home_ / "kit.toml");
    EXPECT_HOLDS(refusal_of("editor.save", R"({"overwrite": true})"), "kit.toml: is a link to no file");
    EXPECT_FALSE(fs::exists(outside_ / "new.toml"));

    write("world.toml", "version = 1\ninclude = 'link.toml'\n");
    EXPECT_HOLDS(reopen(), "world.toml:2: link.toml: is outside");
    EXPECT_EQ(reopen(outside_.path()), "");
}

TEST_F(Files, NorDoTheFilesThatAModelNames) {
    std::string model = on_disk("models/box.gltf");
    model.replace(model.find("data:"), model.rfind('"') - model.find("data:"), "../../secret.bin");
    outside_.write("secret.bin", std::string(132, '\0'));
    const jobs::Scheduler scheduler{1};
    PreviewCook cook{*project_};
    const PreviewCook::Outcome first = cooked_by(cook);
    ASSERT_TRUE(first.report);
    write("models/box.gltf", model);
    EXPECT_TRUE(first.files.have_changed());
    EXPECT_HOLDS(cooked_by(cook).report.error().message.c_str(), "secret.bin: is outside the project's folder");
}

TEST_F(Files, ThePreviewCooksOnlyWhatAnEditTouchesAndIsWhatTheSavedWorldCooksTo) {
    write("world.toml", original_ + "[city]\ngenerate = 0.25\nstyle = 'plain'\n");
    ASSERT_EQ(reopen(), "");
    const jobs::Scheduler scheduler{2};
    PreviewCook cook{*project_};
    const cook::Report whole = cooked_by(cook).report.value();
    call("editor.set", kMoveBakery);
    const cook::Report again = cooked_by(cook).report.value();
    EXPECT_GT(again.sectors_cooked, 0);
    EXPECT_LT(again.sectors_cooked, whole.sectors_cooked / 4);

    call("editor.save");
    ASSERT_TRUE(cook::cook(*import::read_world_toml(home_ / "world.toml").value(), home_ / "fresh.world"));
    EXPECT_TRUE(on_disk("fresh.world") == test::read_file(cook.world()));
}

}  // namespace
}  // namespace sprawl::editor
