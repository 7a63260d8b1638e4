#include "model_fixture.h"

namespace sprawl::import::test {
namespace {

using GltfRefusals = GltfTest;

TEST_F(GltfRefusals, BadFiles) {
    EXPECT_MENTIONS(message_of(read_gltf(folder_ / "absent.glb")), "absent.glb: no such file");
    EXPECT_MENTIONS(message_of(read_gltf(folder_)), "is a folder");
    EXPECT_MENTIONS(refusal_of("a.glb", ""), "is empty");
    EXPECT_MENTIONS(refusal_of("a.gltf", "<osm/>"), "line 1, column 1");
    EXPECT_MENTIONS(refusal_of("a.gltf", "{\"type\": \"FeatureCollection\"}"), "not a glTF file");
    EXPECT_MENTIONS(refusal_of("a.gltf", std::string(200'000, '[') + std::string(200'000, ']')), "must be an object");
    EXPECT_MENTIONS(refusal_of("a.gltf", text("gone.bin")), "buffers[0]: " + (folder_ / "gone.bin").native());
    EXPECT_MENTIONS(refusal_of("a.gltf", text("test://unused/a.bin")), "only local files are opened");
    EXPECT_MENTIONS(refusal_of("a.gltf", text("data:;base64,AA*A")), "base64 is damaged at character 2");
    write("short.bin", binary_.substr(0, 20));
    EXPECT_MENTIONS(refusal_of("a.gltf", text("short.bin")), "buffers[0]: short.bin is cut short at byte 20 of 36");
    const std::string whole = glb();
    for (std::size_t size = 1; size < whole.size(); size += 5)
        EXPECT_MENTIONS(refusal_of("a.glb", whole.substr(0, size)), "cut short");
}

TEST_F(GltfRefusals, BadElementsAreNamed) {
    const char* cases[][3] = {
        {"/asset/version", R"("1.0")", "asset.version is 1.0"},
        {"/asset/minVersion", R"("2.1")", "asset.minVersion is 2.1"},
        {"/extensionsRequired", R"(["KHR_texture_basisu"])", "requires the extension KHR_texture_basisu"},
        {"/scene", "4", "scene: points to scenes[4], which does not exist"},
        {"/nodes/0/children", "[0]", "nodes[0]: is its own ancestor"},
        {"/nodes", R"([{"children": [1]}, {"children": [2]}, {"children": [1]}])", "nodes[1]: is a child of both"},
        {"/nodes/0/mesh", "-1", "nodes[0].mesh: must be a whole number"},
        {"/nodes/0/scale", "[1, 1]", "nodes[0].scale: must have 3 numbers"},
        {"/nodes/0/translation", "[1e300, 0, 0]", "nodes[0].translation[0]: is too large"},
        {"/meshes/0/primitives/0/material", "0", "meshes[0].primitives[0].material: points to materials[0]"},
        {"/meshes/0/primitives/0/indices", "0", "accessors[0]: holds indices"},
        {"/accessors/0/count", "4", "accessors[0]: ends at byte 48 of bufferViews[0], which has 36"},
        {"/accessors/0/type", R"("VEC2")", "accessors[0]: has 2 components"},
        {"/accessors/0", R"({"type": "VEC3", "componentType": 5126, "count": 20000000})", "accessors[0]: has no data"},
        {"/bufferViews/0/byteOffset", "4294967295", "bufferViews[0]: ends at byte"},
    };
    const json clean = model_;
    for (const auto& [place, value, message] : cases) {
        model_ = clean;
        model_[json::json_pointer{place}] = json::parse(value);
        EXPECT_MENTIONS(refusal(), message);
    }
}

TEST_F(GltfRefusals, BadVerticesAreNamed) {
    primitive()["indices"] = add_accessor(bytes_of<std::uint16_t>({0, 1, 3}), kShorts, "SCALAR", 3);
    EXPECT_MENTIONS(refusal(), "meshes[0].primitives[0]: index 2 of accessors[1] is 3");
    primitive() = {{"attributes", {{"POSITION", add_floats({0, 0, 0, 1, NAN, 0, 0, 1, 0}, 3)}}}};
    EXPECT_MENTIONS(refusal(), "accessors[2]: the position of vertex 1 is not a finite number");
    primitive() = {{"attributes", {{"POSITION", 0}, {"NORMAL", add_floats({0, 0, 1}, 3)}}}};
    EXPECT_MENTIONS(refusal(), "accessors[3]: has 1 items where 3 are needed");
}

TEST_F(GltfRefusals, AModelPastTheLimitIsRefusedBeforeAnyMeshIsRead) {
    // Reading the first mesh would find its data too short.
    model_["accessors"][0]["count"] = 3'000'000;
    model_.erase("scenes");
    for (int index = 1; index < 100; ++index) {
        model_["meshes"].push_back(json(model_["meshes"][0]));
        model_["nodes"].push_back({{"mesh", index}});
    }
    EXPECT_MENTIONS(refusal(), "meshes[34].primitives[0]: the model would unpack to more than the limit");
}

TEST_F(GltfRefusals, InstancesAreCountedBeforeAnyIsMade) {
    model_.erase("scenes");
    model_["accessors"].push_back({{"type", "VEC3"}, {"componentType", kFloats}, {"count", 40'000}});
    model_["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] = 1;
    model_["nodes"].push_back(json(model_["nodes"][0]));
    EXPECT_MENTIONS(refusal(), "nodes[1]: with it the model is past the limit of 65,536 instances that have no data");
    model_["accessors"][1].update({{"bufferView", 0}, {"count", 6'000'000}});
    EXPECT_MENTIONS(refusal(), "nodes[1]: with it the model is past the limit of 10 million instances");
}

TEST_F(GltfRefusals, AnUnknownOptionalExtensionIsAWarning) {
    patch(R"({"extensionsUsed": ["KHR_materials_volume", "KHR_materials_unlit"]})");
    read();
    EXPECT_MENTIONS(log_, "KHR_materials_volume is ignored");
    EXPECT_FALSE(log_.contains("unlit"));
}

TEST_F(GltfRefusals, AnyOneChangeGivesARefusalOrASoundMesh) {
    primitive()["indices"] = add_accessor({"\0\1\2", 3}, kBytes, "SCALAR", 3);
    primitive()["attributes"]["NORMAL"] = primitive()["attributes"]["COLOR_0"] =
        add_floats({0, 0, 1, NAN, 0, 0, 0, 0, 0}, 3);
    model_["bufferViews"][0]["byteStride"] = 12;
    model_["accessors"][0]["byteOffset"] = 0;
    model_["accessors"][0]["sparse"] = json::parse(
        R"({"count": 1, "indices": {"bufferView": 1, "byteOffset": 1, "componentType": 5121}, "values": {"bufferView": 2}})");
    const json clean = model_;
    const json leaves = clean.flatten();
    const json values = json::parse(R"([0, 1, 2, 5, 13, 5120, 5123, 5125, 4294967295, -1, 0.5, "VEC4", null, [], {}])");
    int loaded = 0;
    for (const auto& leaf : leaves.items()) {
        for (const json& value : values) {
            model_ = clean;
            model_[json::json_pointer{leaf.key()}] = value;
            const auto source = logged([&] { return read_gltf(write("a.glb", glb())); });
            if (!source || (*source)->library().meshes.empty()) continue;
            ++loaded;
            const prefab::Surface& found = (*source)->library().meshes[0].levels.at(0).surface;
            for (const std::uint32_t index : found.indices) {
                ASSERT_NEAR(length(found.vertices.at(index).normal), 1, 1e-5) << leaf.key() << ' ' << value;
                ASSERT_TRUE(std::isfinite(max_lane(found.vertices.at(index).position))) << leaf.key() << ' ' << value;
            }
        }
    }
    EXPECT_GT(loaded, 20);
}

TEST_F(GltfRefusals, EverySampleLoadsButThoseMeantToBeRefused) {
    if (!sample_data()) GTEST_SKIP() << "SPRAWL_SAMPLE_DATA is not set";
    std::vector<std::string> refused;
    int loaded = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator{*sample_data() / "gltf"}) {
        if (!is_gltf_path(entry.path())) continue;
        const auto source = logged([&] { return read_gltf(entry.path()); });
        EXPECT_FALSE(log_.contains("texture")) << log_;
        if (!source) refused.push_back(entry.path().filename());
        loaded += source.has_value();
    }
    std::ranges::sort(refused);
    EXPECT_EQ(refused, (std::vector<std::string>{"Compatibility_04.gltf", "Compatibility_05.gltf"}));
    EXPECT_GT(loaded, 100);
}

}  // namespace
}  // namespace sprawl::import::test
