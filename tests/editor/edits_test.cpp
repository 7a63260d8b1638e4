#include "fixture.h"

#include <sprawl/import/world_toml.h>

#include <format>

namespace sprawl::editor {
namespace {

class Editing : public EditorTest {
protected:
    /// The lines that a call takes out of a file and puts in, between the first and the last that differ.
    std::string diff_of(std::string_view method, std::string_view parameters, std::string_view name = "world.toml") {
        const auto lines = [&] {
            return text(name) | std::views::split('\n') | std::ranges::to<std::deque<std::string>>();
        };
        std::deque<std::string> before = lines();
        call(method, parameters);
        std::deque<std::string> after = lines();
        while (!before.empty() && !after.empty() && before.back() == after.back()) before.pop_back(), after.pop_back();
        while (!before.empty() && !after.empty() && before.front() == after.front())
            before.pop_front(), after.pop_front();
        std::string diff;
        for (const std::string& line : before) diff += '-' + line + '\n';
        for (const std::string& line : after) diff += '+' + line + '\n';
        return diff;
    }

    /// Saves, and gives where the importer puts each mesh.
    std::multimap<std::string, float3> places() {
        call("editor.save");
        const auto source = import::read_world_toml(home_ / "world.toml").value();
        std::multimap<std::string, float3> found;
        for (std::size_t index = 0; index < source->prefab_count(); ++index) {
            for (const prefab::MeshNode& node : source->build_prefab(index).nodes)
                found.emplace(node.source, float3(node.position.x, node.position.y, node.position.z));
        }
        return found;
    }

    Json key_of(std::string_view path, std::string_view name) {
        const Json nodes = call("editor.nodes", Json{{"paths", Json::array({path})}}.dump());
        for (const Json& key : nodes.at(0)["keys"]) {
            if (key["name"] == name) return key;
        }
        return {};
    }
};

TEST_F(Editing, AMoveIsOneLine) {
    EXPECT_EQ(diff_of("editor.set", R"({"nodes": {"bakery": {"position": [-12.5, 0.0, -10]}}})"),
              "-position = [-16, 0, -10]\n+position = [-12.5, 0, -10]\n");
}

TEST_F(Editing, AnOverrideIsForOneInstanceUntilItMovesToThePrefab) {
    const std::string before = text();
    EXPECT_EQ(diff_of("editor.set", R"({"nodes": {"bakery/left/bulb": {"intensity": 500}}})"),
              "+left.bulb.intensity = 500\n");
    EXPECT_EQ(key_of("bakery/left/bulb", "intensity")["own"], true);
    EXPECT_EQ(key_of("florist/left/bulb", "intensity")["value"], 2000);

    call("editor.set", R"({"nodes": {"bakery/left/bulb": {"intensity": 500}}, "in_prefab": true})");
    EXPECT_EQ(text(), before);
    EXPECT_EQ(key_of("florist/right/bulb", "intensity")["value"], 500);
    EXPECT_EQ(diff_of("editor.set", R"({"nodes": {"florist/left/bulb": {"colour": null}}})"),
              "-left.bulb.colour = \"hotpink\"\n");
}

TEST_F(Editing, PlacesModelsAndThePrefabsOfAnotherFile) {
    fs::create_directory(home_ / "more");
    write("more/park.toml", "[prefab.grove]\ntree = { model = '../models/fir.gltf' }\n");
    const Json assets = call("editor.assets");
    EXPECT_EQ(assets["models"].size(), 3);
    EXPECT_EQ(assets["prefabs"].back(),
              Json::parse(R"({"name": "grove", "file": "more/park.toml", "nodes": 1, "included": false})"));

    call("editor.place",
         R"({"name": "grove", "keys": {"prefab": "grove", "position": [3, 0, 4]}, "include": "more/park.toml"})");
    EXPECT_HOLDS(text(), R"(include = ["kit.toml", "more/park.toml"])");
    EXPECT_EQ(diff_of("editor.place", R"({"name": "tree", "into": "grove", "keys": {"model": "models/box.gltf"}})",
                      "more/park.toml"),
              "+tree_2 = { model = \"../models/box.gltf\" }\n");
    EXPECT_EQ(key_of("grove/tree_2", "model")["value"], "models/box.gltf");
    EXPECT_TRUE(places().find("grove/tree_2")->second == float3(3.0f, 0.0f, 4.0f));

    for (Json type : assets["types"]) {
        type["keys"]["type"] = type["name"];
        call("editor.place", type.dump());
    }
}

TEST_F(Editing, ADuplicateFollowsItsOriginalAndDeletingItLeavesNoTrace) {
    const std::string before = text();
    EXPECT_EQ(call("editor.duplicate", R"({"paths": ["florist", "florist/left", "crates"]})"),
              (Json::array({"florist_2", "crates_2"})));
    EXPECT_HOLDS(text(), "kiosk.vent.enabled = false\n\n[node.florist_2]\nprefab = \"stall\"\n");
    EXPECT_EQ(key_of("florist_2/left/bulb", "colour")["value"], "hotpink");
    call("editor.delete", R"({"paths": ["florist_2", "crates_2"]})");
    EXPECT_EQ(text(), before);
}

TEST_F(Editing, DeletingInAnInstanceDisablesAndInAPrefabTakesTheOverridesToo) {
    EXPECT_EQ(diff_of("editor.delete", R"({"paths": ["bakery/right"]})"), "+right.enabled = false\n");
    EXPECT_EQ(diff_of("editor.delete", R"({"paths": ["bakery/right/bulb"], "in_prefab": true})"),
              "-left.bulb.colour = \"hotpink\"\n");
    EXPECT_FALSE(text("kit.toml").contains("bulb"));
}

TEST_F(Editing, RenamingFollowsOverrides) {
    EXPECT_EQ(diff_of("editor.rename", R"({"path": "bakery/kiosk/roof", "name": "tin roof"})"),
              "-kiosk.roof.tint = \"seagreen\"\n+kiosk.\"tin roof\".tint = \"seagreen\"\n");
    EXPECT_TRUE(places().contains("florist/kiosk/tin roof"));
}

TEST_F(Editing, GroupingMovesNothingInTheWorld) {
    const auto before = places();
    EXPECT_EQ(call("editor.group", R"({"paths": ["florist", "crates", "clock_tower", "order"], "name": "corner"})"),
              Json::array({"corner"}));
    const auto after = places();
    EXPECT_EQ(after.size(), before.size());
    std::size_t grouped = 0;
    for (const auto& [source, position] : after) {
        if (!source.starts_with("corner/")) continue;
        ++grouped;
        EXPECT_LT(length(before.find(source.substr(source.find('/') + 1))->second - position), 1e-4f) << source;
    }
    EXPECT_EQ(grouped, 13);
    EXPECT_HOLDS(text(), "takes them away.\n[prefab.corner.order]\n");
}

TEST_F(Editing, AssigningToANewQuestListsIt) {
    call("editor.assign", R"({"paths": ["bakery", "florist/left"], "to": "heist"})");
    EXPECT_HOLDS(text(), R"(quests = ["delivery", "heist"])");
    EXPECT_HOLDS(text(), "left.belongs_to = \"heist\"\n");
    EXPECT_EQ(diff_of("editor.assign", R"({"paths": ["bakery"], "to": "interior"})"),
              "-belongs_to = \"heist\"\n+belongs_to = \"interior\"\n");
    EXPECT_EQ(diff_of("editor.assign", R"({"paths": ["bakery"]})"), "-belongs_to = \"interior\"\n");
}

TEST_F(Editing, AnEntityShowsItsComponentsOverItsTemplate) {
    EXPECT_EQ(key_of("bakery/kiosk/keeper", "Body.form")["default"], "capsule");
    EXPECT_EQ(key_of("bakery/kiosk/keeper", "Body.mass")["default"], 10);
    EXPECT_EQ(key_of("bakery/kiosk/keeper", "near_distance")["value"], 30);
    EXPECT_EQ(key_of("bakery/kiosk/keeper", "Body.velocity"), Json{});
    EXPECT_EQ(diff_of("editor.set", R"({"nodes": {"bakery/kiosk/keeper": {"data": {"Body.mass": 70}}}})"),
              "+kiosk.keeper.data.\"Body.mass\" = 70\n");
}

TEST_F(Editing, PlacesFollowThePrefabsThatNodesAreIn) {
    call("editor.set", R"({"nodes": {"bakery": {"rotation": 90, "scale": 2}}})");
    // The right lamp is at (5, 0, 4) and turned round, so its bulb is at (4.1, 4.9, 4) in the stall.
    const Json marker = call("editor.markers", R"({"near": [-8, 10, -18], "limit": 1})").at(0);
    EXPECT_EQ(marker["path"], "bakery/right/bulb");
    EXPECT_EQ(call("editor.nodes", R"({"paths": ["nothing", "bakery/right/bulb"]})").at(0)["origin"], marker["origin"]);
    for (const auto [index, lane] : std::views::enumerate(std::array{-16 + 8.0, 9.8, -10 - 8.2}))
        EXPECT_NEAR(marker["origin"][index].get<double>(), lane, 1e-9);
}

TEST_F(Editing, ABadEditNamesItsCauseAndIsNoStep) {
    EXPECT_HOLDS(refusal_of("editor.set", R"({"nodes": {"lawn": {"tint": "red"}, "bakery": {"postion": 1}}})"),
                 "did you mean 'position'?");
    EXPECT_HOLDS(refusal_of("editor.set", R"({"nodes": {"lawn": {"position": [1, null, 2]}}})"), "null");
    EXPECT_HOLDS(refusal_of("editor.set", R"({"nodes": {"": {}}})"), "a path names a node");
    EXPECT_HOLDS(refusal_of("editor.delete", R"({"paths": ["lawn/x"]})"), "there is no node 'lawn/x'");
    EXPECT_HOLDS(refusal_of("editor.place", R"({"name": "x", "into": "bakery/left", "keys": {"prefab": "stall"}})"),
                 "contains itself");
    EXPECT_HOLDS(refusal_of("editor.place", R"({"name": "", "keys": {}})"), "cannot be a name");
    EXPECT_HOLDS(refusal_of("editor.rename", R"({"path": "lawn", "name": "wood"})"), "already");
    EXPECT_HOLDS(refusal_of("editor.group", R"({"paths": ["lawn"], "name": "lamp"})"), "already");
    EXPECT_HOLDS(refusal_of("editor.undo"), "nothing to undo");
}

TEST_F(Editing, EveryStepIsUndoneAndRedoneToTheByte) {
    std::mt19937 random{1};
    const auto any_path = [&] {
        Json row{{"path", ""}, {"children", 1}};
        do {
            const Json rows = call("editor.tree", Json{{"path", row["path"]}}.dump())["rows"];
            row = rows[random() % rows.size()];
        } while (row["children"] > 0 && random() % 4 > 0);
        return row["path"].dump();
    };
    std::vector<std::string> history{text() + text("kit.toml")};
    for (int step = 0; step < 200; ++step) {
        const std::string path = any_path();
        const bool in_prefab = random() % 2 == 0;
        const std::pair<const char*, std::string> edits[] = {
            {"editor.set",
             std::format(R"({{"nodes": {{{}: {{"rotation": {}}}}}, "in_prefab": {}}})", path, step, in_prefab)},
            {"editor.assign",
             std::format(R"({{"paths": [{}], "to": "q{}", "in_prefab": {}}})", path, step % 3, in_prefab)},
            {"editor.duplicate", std::format(R"({{"paths": [{}]}})", path)},
            {"editor.delete", std::format(R"({{"paths": [{}], "in_prefab": {}}})", path, in_prefab)},
            {"editor.rename", std::format(R"({{"path": {}, "name": "n.{}"}})", path, step)},
            {"editor.group", std::format(R"({{"paths": [{}], "name": "g{}"}})", path, step)}};
        const auto& [method, parameters] = edits[random() % std::size(edits)];
        if (const Json answer = answer_to(method, parameters); answer.contains("error")) {
            const std::string message = answer["error"]["message"];
            ASSERT_TRUE(message.contains("in a prefab already") || message.contains("last node")) << message;
        }
        if (text() + text("kit.toml") != history.back()) history.push_back(text() + text("kit.toml"));
    }
    ASSERT_GT(history.size(), 150);
    for (const std::string& earlier : history | std::views::reverse | std::views::drop(1)) {
        call("editor.undo");
        ASSERT_EQ(text() + text("kit.toml"), earlier);
    }
    EXPECT_EQ(workspace_->state()["modified"], false);
    for (const std::string& later : history | std::views::drop(1)) {
        call("editor.redo");
        ASSERT_EQ(text() + text("kit.toml"), later);
    }
}

}  // namespace
}  // namespace sprawl::editor
