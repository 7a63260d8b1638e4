#include "model_fixture.h"

#include <sprawl/import/gltf/person.h>

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

namespace sprawl::import::test {
namespace {

using GltfGeometry = GltfTest;

const std::vector<float3> kTriangle{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};

TEST_F(GltfGeometry, ABareTriangleGetsAFlatNormalAndTheDefaultMaterial) {
    read();
    expect_corners(0, kTriangle);
    expect_near(surface().vertices.at(0).normal, {0, 0, 1});
    EXPECT_EQ(placed_.nodes[0].source, "node/0");
    EXPECT_EQ(placed_.nodes[0].kind, format::SurfaceKind::model);
    EXPECT_EQ(library_.materials.at(surface().materials.at(0)).metallic, 1);
    EXPECT_EQ(log_, "");
}

TEST_F(GltfGeometry, ExternalAndEmbeddedBuffers) {
    write("sub folder/a+b ♻.bin", binary_ + "padding");
    for (const char* uri : {"sub%20folder/a+b%20%E2%99%BB.bin", "sub folder\\a+b ♻.bin",
                            "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}) {
        read_path(write("Model.GLTF", "\xef\xbb\xbf" + text(uri)));
        expect_corners(0, kTriangle);
    }
}

TEST_F(GltfGeometry, StripsAndFansFaceOneWay) {
    for (const auto& [mode, order] : {std::pair{5, "\0\1\3\2"}, {6, "\0\1\2\3"}}) {
        primitive()["attributes"]["POSITION"] = add_floats({0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}, 3);
        primitive()["indices"] = add_accessor({order, 4}, kBytes, "SCALAR", 4);
        primitive()["mode"] = mode;
        read();
        EXPECT_EQ(surface().materials.size(), 2);
        for (const prefab::Vertex& vertex : surface().vertices) expect_near(vertex.normal, {0, 0, 1});
    }
    primitive()["mode"] = 1;
    read();
    EXPECT_TRUE(placed_.nodes.empty());
    EXPECT_MENTIONS(log_, "lines");
}

TEST_F(GltfGeometry, InterleavedNormalisedAndSparse) {
    // A position of three shorts, padding, then a colour.
    const std::vector<std::int16_t> items{0, 0, 0, 0, 0x00ff, -1, 32767, 0, 0, 0, 0x3700, 0, 0, -32768, 0, 0, 0, 0};
    const std::size_t positions = add_accessor(bytes_of(items), 5122, "VEC3", 3);
    model_["bufferViews"].back()["byteStride"] = 12;
    model_["accessors"][positions]["normalized"] = true;
    json colours = model_["accessors"][positions];
    colours.update({{"componentType", kBytes}, {"type", "VEC4"}, {"byteOffset", 8}});
    model_["accessors"].push_back(colours);
    primitive()["attributes"] = {{"POSITION", positions}, {"COLOR_0", positions + 1}};
    read();
    expect_corners(0, {{0, 0, 0}, {1, 0, 0}, {0, -1, 0}});
    EXPECT_EQ(surface().vertices[0].colour, 0xffff00ff);
    EXPECT_EQ(surface().vertices[1].colour, 0x00008000) << "linear 55/255 is sRGB 128";

    const std::size_t indices = add_view("\1\2");
    const std::size_t values = add_view(bytes_of<float>({5, 0, 0, 0, 7, 0}));
    model_["accessors"][0].erase("bufferView");
    model_["accessors"][0]["sparse"] = {{"count", 2},
                                        {"indices", {{"bufferView", indices}, {"componentType", kBytes}}},
                                        {"values", {{"bufferView", values}}}};
    primitive()["attributes"] = {{"POSITION", 0}};
    read();
    expect_corners(0, {{0, 0, 0}, {5, 0, 0}, {0, 7, 0}});
}

TEST_F(GltfGeometry, NodesShareAMeshEvenWhenMirrored) {
    patch(R"({"scene": 1, "scenes": [{"nodes": [3]}, {"nodes": [0]}], "nodes": [
        {"translation": [10, 0, 0], "rotation": [0, 0.70710678, 0, 0.70710678], "children": [1, 2]},
        {"mesh": 0, "scale": [2, 3, 4]},
        {"mesh": 0, "matrix": [1,0,0,0, 0,-1,0,0, 0,0,1,0, 0,0,5,1]},
        {"mesh": 0}]})");
    read();
    EXPECT_EQ(library_.meshes.size(), 1);
    ASSERT_EQ(placed_.nodes.size(), 2);
    expect_corners(0, {{10, 0, 0}, {10, 0, -2}, {10, 3, 0}});
    expect_corners(1, {{15, 0, 0}, {15, 0, -1}, {15, -1, 0}});
    const float3 scale = placed_.nodes[1].scale;
    EXPECT_LT(scale.x * scale.y * scale.z, 0);
}

TEST_F(GltfGeometry, ShearIsBakedIntoACopy) {
    primitive()["attributes"]["NORMAL"] = add_floats({0, 0, 1, 0, 0, 1, 0, 0, 1}, 3);
    patch(R"({"scenes": null, "nodes": [{"mesh": 0, "matrix": [1,0,1,0, 0,1,0,0, 0,0,1,0, 0,0,0,1]},
        {"mesh": 0, "matrix": [-1,0,0,0, 1,1,0,0, 0,0,1,0, 0,0,0,1]}, {"mesh": 0, "scale": [0, 0, 0]}]})");
    read();
    ASSERT_EQ(placed_.nodes.size(), 2);
    expect_corners(0, {{0, 0, 0}, {1, 0, 1}, {0, 1, 0}});
    expect_near(surface(0).vertices[0].normal, normalize(float3{-1, 0, 1}));
    expect_corners(1, {{0, 0, 0}, {1, 1, 0}, {-1, 0, 0}});
    expect_near(surface(1).vertices[0].normal, {0, 0, 1});
}

TEST_F(GltfGeometry, ADeepChainOfNodes) {
    constexpr int kDepth = 50'000;
    model_["nodes"] = json::array();
    for (int index = 0; index < kDepth; ++index)
        model_["nodes"].push_back({{"children", {index + 1}}, {"translation", {0.01, 0, 0}}});
    model_["nodes"].push_back({{"mesh", 0}});
    read();
    EXPECT_NEAR(placed_.nodes.at(0).position.x, 500, 1e-6);
}

TEST_F(GltfGeometry, Instances) {
    constexpr std::size_t kCount = 5000;
    std::vector<float> translations(3 * kCount);
    translations.back() = 7;
    model_["nodes"][0]["scale"] = {2, 2, 2};
    model_["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] =
        add_floats(translations, 3);
    read();
    EXPECT_EQ(library_.meshes.size(), 1);
    ASSERT_EQ(placed_.nodes.size(), kCount);
    expect_corners(kCount - 1, {{0, 0, 14}, {2, 0, 14}, {0, 2, 14}});
}

TEST_F(GltfGeometry, MorphsAndSkinsTakeTheirRestPose) {
    primitive()["targets"][0]["POSITION"] = add_floats({0, 0, 0, 2, 0, 0, 0, 0, 0}, 3);
    model_["meshes"][0]["weights"] = {0.5};
    read();
    expect_corners(0, {{0, 0, 0}, {2, 0, 0}, {0, 1, 0}});

    patch(
        R"({"nodes": [{"mesh": 0, "skin": 0, "weights": [0], "translation": [99, 0, 0]}, {}, {"translation": [0, 0, 6]}],
              "skins": [{"joints": [1, 2]}]})");
    const std::vector<float> inverse_binds{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0,  1,
                                           1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -2, 1};
    model_["skins"][0]["inverseBindMatrices"] = add_floats(inverse_binds, 16);
    primitive()["attributes"]["JOINTS_0"] = add_accessor({"\0\1\0\0\0\1\0\0\0\1\0\0", 12}, kBytes, "VEC4", 3);
    primitive()["attributes"]["WEIGHTS_0"] = add_floats({1, 0, 0, 0, 0.5, 0.5, 0, 0, 0, 1, 0, 0}, 4);
    read();
    expect_corners(0, {{0, 0, 0}, {1, 0, 2}, {0, 1, 4}});
}

TEST_F(GltfGeometry, AMirroredSkinKeepsItsFront) {
    patch(R"({"nodes": [{"scale": [-1, 1, 1], "children": [1, 2]}, {"mesh": 0, "skin": 0}, {}],
              "skins": [{"joints": [2]}]})");
    primitive()["attributes"]["JOINTS_0"] = add_accessor(std::string(12, 0), kBytes, "VEC4", 3);
    primitive()["attributes"]["WEIGHTS_0"] = add_floats({1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, 4);
    read();
    expect_corners(0, {{0, 0, 0}, {0, 1, 0}, {-1, 0, 0}});
    expect_near(surface().vertices[0].normal, {0, 0, 1});

    EXPECT_TRUE(gltf::with_document(folder_ / "model.glb", [&](gltf::Document& document) {
        const gltf::Person person = gltf::read_person(document, library_);
        EXPECT_EQ(person.body.levels.at(0).surface.indices, (std::vector<std::uint32_t>{2, 1, 0}));
    }));
}

TEST_F(GltfGeometry, AFarOriginMayCancelFarVertices) {
    primitive()["attributes"]["POSITION"] = add_floats({5e5, 0, 4e6, 5e5 + 1, 0, 4e6, 5e5, 1, 4e6}, 3);
    patch(R"({"scenes": null, "nodes": [{"mesh": 0, "translation": [-499999.99, 0, -4000000]},
        {"mesh": 0, "rotation": [0, 1, 0, 1], "translation": [-4000000, 0, 500000.01]},
        {"mesh": 0, "matrix": [1,0,0.1,0, 0,1,0,0, 0,0,1,0, -500000,0,-4050000,1]}]})");
    read();
    expect_corners(0, {{0.01f, 0, 0}, {1.01f, 0, 0}, {0.01f, 1, 0}});
    expect_corners(1, {{0, 0, 0.01f}, {0, 0, -0.99f}, {0, 1, 0.01f}});
    expect_corners(2, {{0, 0, 0}, {1, 0, 0.1f}, {0, 1, 0}});
    for (const prefab::MeshNode& node : placed_.nodes) EXPECT_TRUE(to_world_position(node.position));
}

TEST_F(GltfGeometry, Meshopt) {
    std::vector<std::uint8_t> packed(meshopt_encodeVertexBufferBound(3, 12));
    packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), kTriangle.data(), 3, 12));
    json packing = model_["bufferViews"][add_view(bytes_of(packed))];
    packing.update({{"mode", "ATTRIBUTES"}, {"count", 3}, {"byteStride", 12}});
    model_["buffers"].push_back({{"byteLength", 36}});
    model_["bufferViews"][0] = {
        {"buffer", 1}, {"byteLength", 36}, {"extensions", {{"EXT_meshopt_compression", packing}}}};
    read();
    expect_corners(0, kTriangle);

    model_["extensionsRequired"] = {"KHR_meshopt_compression"};
    model_["bufferViews"][0]["extensions"] = {{"KHR_meshopt_compression", packing}};
    read();
    expect_corners(0, kTriangle);

    model_["bufferViews"][0]["extensions"]["EXT_meshopt_compression"] = packing;
    model_["bufferViews"][0]["extensions"]["EXT_meshopt_compression"]["count"] = 200'000'000;
    EXPECT_MENTIONS(refusal(), "bufferViews[0].extensions.EXT_meshopt_compression: declares more data");
}

TEST_F(GltfGeometry, Draco) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    const int positions = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    builder.SetAttributeValuesForFace(positions, draco::FaceIndex{0}, &kTriangle[0], &kTriangle[1], &kTriangle[2]);
    draco::Encoder encoder;
    encoder.SetEncodingMethod(draco::MESH_SEQUENTIAL_ENCODING);
    draco::EncoderBuffer packed;
    ASSERT_TRUE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &packed).ok());
    const std::size_t view = add_view({packed.data(), packed.size()});
    model_["accessors"][0].erase("bufferView");
    primitive()["extensions"]["KHR_draco_mesh_compression"] = {{"bufferView", view}, {"attributes", {{"POSITION", 0}}}};
    read();
    expect_corners(0, kTriangle);

    model_["bufferViews"][view]["byteLength"] = packed.size() / 2;
    EXPECT_MENTIONS(refusal(), "KHR_draco_mesh_compression: its data is damaged");

    // A header that claims 268 million triangles.
    const std::string_view bomb{"DRACO\2\2\1\1\0\0\0\xff\xff\xff\x7f\xff\xff\xff\x7f\0\xff\xff\xff\x7f\0", 26};
    primitive()["extensions"]["KHR_draco_mesh_compression"]["bufferView"] = add_view(bomb);
    EXPECT_MENTIONS(refusal(), "KHR_draco_mesh_compression: declares more data than its bytes can hold");
}

}  // namespace
}  // namespace sprawl::import::test
