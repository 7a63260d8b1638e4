// Materials, textures and lights.
#include "model_fixture.h"
#include "support/process.h"

#include <sprawl/format/second_uv.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#include <stb_image_write.h>

namespace sprawl::import::test {
namespace {

const std::vector<std::uint8_t> kPixels{255, 0, 0, 255, 0, 0, 255, 51};

class GltfMaterials : public GltfTest {
protected:
    void SetUp() override {
        GltfTest::SetUp();
        stbi_write_png((folder_ / "red and blue.png").c_str(), 1, 2, 4, kPixels.data(), 4);
        patch(R"({"images": [{"uri": "red%20and%20blue.png"}], "samplers": [{"wrapS": 33071, "wrapT": 33648}],
                  "textures": [{"source": 0, "sampler": 0}]})");
        primitive()["material"] = 0;
        primitive()["attributes"]["TEXCOORD_0"] = add_floats({0, 0, 1, 0, 0, 1}, 2);
    }

    format::Material material(std::string_view text) {
        model_["materials"][0] = json::parse(text);
        read();
        return library_.materials.at(surface().materials.at(0));
    }
};

constexpr std::string_view kTextured = R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})";

TEST_F(GltfMaterials, Factors) {
    const format::Material found = material(R"({"doubleSided": true, "emissiveFactor": [1, 0.5, 0],
        "pbrMetallicRoughness": {"baseColorFactor": [0.1, 0.2, 0.3, 0.4], "metallicFactor": 0.25, "roughnessFactor": 0.75},
        "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 8}}})");
    expect_near(found.base_colour.xyz, {0.1f, 0.2f, 0.3f});
    expect_near(found.emissive, {8, 4, 0});
    EXPECT_EQ(found.metallic, 0.25f);
    EXPECT_EQ(found.roughness, 0.75f);
    EXPECT_EQ(found.alpha_cutoff, 0);
    EXPECT_EQ(found.flags, format::kMaterialDoubleSided);
    EXPECT_EQ(material(R"({"extensions": {"KHR_materials_unlit": {}}})").flags, format::kMaterialUnlit);
}

TEST_F(GltfMaterials, AlphaModes) {
    EXPECT_EQ(material(R"({"alphaMode": "MASK", "alphaCutoff": 0.25})").alpha_cutoff, 0.25f);
    EXPECT_EQ(log_, "");
    const format::Material blended = material(R"({"alphaMode": "BLEND"})");
    EXPECT_EQ(blended.alpha_cutoff, 0);
    EXPECT_EQ(blended.flags, format::kMaterialBlended);
    const format::Material glass = material(R"({"pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0]},
        "extensions": {"KHR_materials_transmission": {"transmissionFactor": 0.75}}})");
    EXPECT_EQ(glass.flags, format::kMaterialBlended);
    EXPECT_EQ(glass.transmission, 0.75f);
    EXPECT_EQ(glass.base_colour.w, 1);
    EXPECT_EQ(log_, "");
}

TEST_F(GltfMaterials, ExtrasGiveLayers) {
    const format::Material found = material(R"({"extras": {"sprawl": {"mapping": "uv", "maskTexture": {"index": 0},
        "sway": 0.5, "layers": [{"surface": "brick", "size": 1.5}, {"surface": "rust", "mask": "vertexBlue"},
        {"surface": "moss", "tint": [0.1, 0.2, 0], "mask": "mapGreen", "coverage": 0.25, "settling": -1}]}}})");
    ASSERT_EQ(found.layer_count, 3u);
    EXPECT_EQ(found.flags, format::kMaterialLayersOnUv | format::kMaterialVertexMasks);
    EXPECT_EQ(found.sway, 0.5f);
    EXPECT_EQ(library_.images.at(found.mask_map.texture).use, prefab::Image::Use::data);
    const auto& [brick, rust, moss, unused] = found.layers;
    EXPECT_TRUE(brick.surface == format::Tiling::brick && brick.size == 1.5f && brick.inherit == 1);
    EXPECT_TRUE(rust.surface == format::Tiling::rust && rust.mask == format::Mask::vertex_blue);
    EXPECT_TRUE(moss.surface == format::Tiling::moss && moss.mask == format::Mask::map_green && moss.inherit == 0);
    EXPECT_TRUE(moss.tint.y == 0.2f && moss.coverage == 0.25f && moss.settling == -1);
    EXPECT_EQ(material(R"({"extras": "a note from another program"})").layer_count, 0u);
}

TEST_F(GltfMaterials, AWrongLayerIsRefusedByName) {
    const auto refusal_of = [&](std::string_view layers) {
        model_["materials"][0]["extras"]["sprawl"]["layers"] = json::parse(layers);
        return refusal();
    };
    EXPECT_MENTIONS(refusal_of(R"([{"surface": "wool"}])"),
                    "materials[0].extras.sprawl.layers[0].surface: must be one of asphalt");
    EXPECT_MENTIONS(refusal_of(R"([{"surface": "rust", "colour": 1}])"), "colour: is not a key here");
    EXPECT_MENTIONS(refusal_of(R"([{"surface": "rust", "size": 0}])"), "size: must be from 0.01 to 256");
    EXPECT_MENTIONS(refusal_of(R"([{"surface": "rust", "mask": "mapRed"}])"), "needs a maskTexture");
    EXPECT_MENTIONS(refusal_of("[{}, {}, {}, {}, {}]"), "has 5 layers, and the limit is 4");
}

TEST_F(GltfMaterials, AnImageIsStoredOnceForEachUse) {
    const format::Material found = material(R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0},
        "metallicRoughnessTexture": {"index": 0}}, "emissiveTexture": {"index": 0}, "occlusionTexture": {"index": 0},
        "normalTexture": {"index": 0, "scale": 2}})");
    ASSERT_EQ(library_.images.size(), 3);
    const prefab::Image& colour = library_.images.at(found.base_colour_map.texture);
    EXPECT_EQ(colour.rgba, kPixels);
    EXPECT_EQ(colour.height, 2);
    EXPECT_EQ(colour.use, prefab::Image::Use::colour);
    EXPECT_EQ(library_.images.at(found.occlusion_map.texture).use, prefab::Image::Use::data);
    EXPECT_EQ(library_.images.at(found.normal_map.texture).use, prefab::Image::Use::normal);
    EXPECT_EQ(found.normal_scale, 2);
    EXPECT_EQ(found.base_colour_map.wrap_u, format::Wrap::clamp);
    EXPECT_EQ(found.base_colour_map.wrap_v, format::Wrap::mirror);
}

TEST_F(GltfMaterials, ATransformChoosesAndMovesTheCoordinates) {
    primitive()["attributes"]["TEXCOORD_1"] = add_floats({0, 0, 1, 1, 0, 0}, 2);
    const format::Material found =
        material(R"({"occlusionTexture": {"index": 0}, "pbrMetallicRoughness": {"baseColorTexture":
        {"index": 0, "extensions": {"KHR_texture_transform": {"texCoord": 1, "offset": [10, 20], "rotation": 1.57079633, "scale": [2, 3]}}}}})");
    const format::TextureUse& map = found.base_colour_map;
    const float2 uv = surface().vertices.at(1).uv;
    // A quarter turn anticlockwise, with v downwards, takes (2, 3) to (3, -2).
    expect_near({map.u_axis * uv.x + map.v_axis * uv.y + map.offset, 0}, {13, 18, 0});
}

TEST_F(GltfMaterials, ASecondSetOfCoordinatesIsKeptBesideTheFirst) {
    constexpr std::string_view kTwoSets =
        R"({"occlusionTexture": {"index": 0, "texCoord": 1}, "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})";
    primitive()["attributes"]["TEXCOORD_1"] = add_floats({-1.5, 0, 2.25, 0.5, 0, 3}, 2);
    const format::Material found = material(kTwoSets);
    EXPECT_EQ(found.flags, format::kSecondUvOcclusion);
    const format::TextureUse& map = found.occlusion_map;
    const float2 stored = format::second_uv_in(surface().vertices.at(1).colour);
    EXPECT_LT(distance(map.u_axis * stored.x + map.v_axis * stored.y + map.offset, float2(2.25f, 0.5f)), 1e-3);
    EXPECT_EQ(surface().vertices.at(1).uv, float2(1, 0));
    EXPECT_EQ(log_, "");
}

TEST_F(GltfMaterials, TheRendererFollowsTheSecondSetAndTheColoursTogether) {
    // By the first set all of it would glow red. By the second, it turns blue towards +X.
    primitive()["attributes"]["TEXCOORD_0"] = add_floats({0, 0.25, 0, 0.25, 0, 0.25}, 2);
    primitive()["attributes"]["TEXCOORD_1"] = add_floats({0, 0.2, 0, 0.9, 0, 0.2}, 2);
    // Both sets are in use, and still the albedo falls from the first corner's colour to black at the second.
    primitive()["attributes"]["COLOR_0"] = add_floats({0.8, 0.8, 0.8, 0, 0, 0, 0.8, 0.8, 0.8}, 3);
    material(R"({"emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 0, "texCoord": 1},
                 "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 20}},
                 "pbrMetallicRoughness": {"metallicFactor": 0, "baseColorTexture": {"index": 0}}})");
    EXPECT_EQ(log_, "");
    const std::string world = folder_ / "a.world";
    ASSERT_EQ(sprawl::test::run_sprawl({"cook", folder_ / "model.glb", "-o", world}).status, 0);
    const std::string poses = write("poses.json", R"([{"name": "a", "eye": [0.5, 0.1, 1], "look": [0.5, 0.1, 0]}])");
    ASSERT_EQ(
        sprawl::test::run_sprawl({"render",   world,     "-o",        folder_ / "out", "--poses", poses,    "--format",
                                  "npy",      "--layer", "hdr",       "--layer",       "albedo",  "--size", "32x32",
                                  "--frames", "1",       "--quality", "low",           "--fov",   "53"})
            .status,
        0);
    constexpr std::size_t kSide = 32;
    const auto pixel = [&](const std::string& layer, std::size_t column) {
        const std::string file = sprawl::test::read_file(folder_ / "out" / ("a." + layer + ".npy"));
        std::array<float3, kSide * kSide> pixels;
        std::memcpy(pixels.data(), &file[file.size() - sizeof pixels], sizeof pixels);
        return pixels[kSide * kSide / 2 + column];
    };
    EXPECT_GT(pixel("hdr", 2).x, 3 * pixel("hdr", 2).z);
    EXPECT_GT(pixel("hdr", 26).z, 3 * pixel("hdr", 26).x);
    for (const std::size_t column : {2, 16, 26})
        EXPECT_NEAR(pixel("albedo", column).x, 0.8 * (1 - (double(column) + 0.5) / kSide), 0.04) << column;
}

TEST_F(GltfMaterials, SheenLendsItsColourAndAFaintHighlightIsSpread) {
    const format::Material velvet = material(R"({"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1],
        "metallicFactor": 0, "roughnessFactor": 0.5}, "extensions": {"KHR_materials_specular": {"specularFactor": 0},
        "KHR_materials_sheen": {"sheenColorFactor": [0, 0.5, 1], "sheenRoughnessFactor": 1}}})");
    expect_near(velvet.base_colour.xyz, {0, 0.2f, 0.4f});
    EXPECT_EQ(velvet.roughness, 1);
    EXPECT_EQ(material(R"({"pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 0.25},
        "extensions": {"KHR_materials_specular": {"specularColorFactor": [0.5, 0.5, 0.5]}}})")
                  .roughness,
              0.25f);
}

TEST_F(GltfMaterials, SpecularGlossinessIsConverted) {
    const auto convert = [&](const std::string& values) {
        return material(R"({"extensions": {"KHR_materials_pbrSpecularGlossiness": {)" + values + "}}}");
    };
    const format::Material gold =
        convert(R"("diffuseFactor": [0, 0, 0, 1], "specularFactor": [1, 0.8, 0.3], "glossinessFactor": 0.75)");
    EXPECT_NEAR(gold.metallic, 1, 1e-4);
    EXPECT_EQ(gold.roughness, 0.25f);
    expect_near(gold.base_colour.xyz, {1, 0.8f, 0.3f});
    const format::Material paint = convert(R"("diffuseFactor": [0.5, 0, 0, 1], "specularFactor": [0.04, 0.04, 0.04])");
    EXPECT_NEAR(paint.metallic, 0, 1e-4);
    expect_near(paint.base_colour.xyz, {0.5f, 0, 0});

    // The picture's upper texel is red, and its lower one blue with an alpha of a fifth.
    const auto texels = [&](const format::TextureUse& map) { return library_.images.at(map.texture).rgba; };
    const format::Material metal =
        convert(R"("diffuseFactor": [0, 0, 0, 1], "specularGlossinessTexture": {"index": 0})");
    EXPECT_EQ(texels(metal.base_colour_map), (std::vector<std::uint8_t>{255, 0, 0, 255, 0, 0, 255, 255}));
    EXPECT_EQ(texels(metal.metallic_roughness_map), (std::vector<std::uint8_t>{255, 0, 255, 255, 255, 204, 255, 255}));
    EXPECT_EQ(metal.metallic, 1);
    const format::Material cloth =
        convert(R"("diffuseTexture": {"index": 0}, "specularFactor": [0, 0, 0], "glossinessFactor": 0)");
    EXPECT_EQ(texels(cloth.base_colour_map), kPixels);
    EXPECT_EQ(cloth.metallic, 0);
    EXPECT_EQ(cloth.roughness, 1);
}

TEST_F(GltfMaterials, SpecularGlossinessMaterialsShareTheirImages) {
    const auto images_for = [&](json values, const std::vector<double>& tints) {
        const json first = primitive();
        for (std::size_t index = 0; index < tints.size(); ++index) {
            values["diffuseFactor"] = {tints[index], 1, 1, 1};
            model_["materials"][index]["extensions"]["KHR_materials_pbrSpecularGlossiness"] = values;
            (model_["meshes"][0]["primitives"][index] = first)["material"] = index;
        }
        read();
        return library_.images.size();
    };
    EXPECT_EQ(images_for(json::parse(R"({"specularGlossinessTexture": {"index": 0}})"), {1, 1, 1}), 2);
    EXPECT_EQ(images_for(json::parse(R"({"specularGlossinessTexture": {"index": 0}})"), {1, 0.5, 1}), 4);
    EXPECT_EQ(images_for(json::parse(R"({"diffuseTexture": {"index": 0}, "specularFactor": [0.04, 0.04, 0.04]})"),
                         {1, 0.5, 0.25}),
              1);
    EXPECT_NEAR(library_.materials.at(2).base_colour.x, 0.25, 1e-5);
}

TEST_F(GltfMaterials, ATextureThatCannotBeHadIsAWarning) {
    write("notes.png", "not a picture");
    const std::pair<std::string, std::string> cases[] = {
        {"gone.png", (folder_ / "gone.png").native() + ": no such file"},
        {"notes.png", "images[0] (notes.png)"},
        {"test://unused/a.png", "only local files are opened"}};
    for (const auto& [uri, warning] : cases) {
        model_["images"][0]["uri"] = uri;
        EXPECT_EQ(material(kTextured).base_colour_map.texture, format::kNoTexture);
        EXPECT_MENTIONS(log_, warning);
    }
}

TEST_F(GltfMaterials, AnOversizedImageIsRefusedFromItsHeader) {
    std::string png = sprawl::test::read_file(folder_ / "red and blue.png");
    model_["images"][0] = {{"bufferView", add_view(png)}};
    EXPECT_EQ(material(kTextured).base_colour_map.texture, 0);
    png.replace(16, 8, {"\0\1\0\0\0\1\0\0", 8});
    model_["images"][0] = {{"bufferView", add_view(png)}};
    EXPECT_MENTIONS(refusal(), "images[0]: is 65536 by 65536 pixels");
}

TEST_F(GltfMaterials, APngThatHoldsFarMoreThanItsPixelsIsRefused) {
    constexpr int kSide = 1024;
    const std::vector<std::uint8_t> black(std::size_t{4} * kSide * kSide);
    stbi_write_png((folder_ / "red and blue.png").c_str(), kSide, kSide, 4, black.data(), 4 * kSide);
    EXPECT_EQ(material(kTextured).base_colour_map.texture, 0);
    write("red and blue.png",
          sprawl::test::read_file(folder_ / "red and blue.png").replace(16, 8, {"\0\0\0\2\0\0\0\2", 8}));
    EXPECT_MENTIONS(refusal(), "images[0]: unpacks to far more than its 2 by 2 pixels");
}

TEST_F(GltfMaterials, ADirectionalLightGivesItsLuxAllOverTheModel) {
    patch(
        R"({"scenes": null, "extensions": {"KHR_lights_punctual": {"lights": [{"type": "directional", "intensity": 300}]}},
        "nodes": [{"mesh": 0, "translation": [50, 0, 0]}, {"extensions": {"KHR_lights_punctual": {"light": 0}}}]})");
    material("{}");
    const auto& [position, light, streaming, membership] = placed_.lights.at(0);
    for (const float3 corner : {float3(50, 0, 0), float3(51, 0, 0), float3(50, 1, 0)}) {
        const float3 ray = corner - float3(position.x, position.y, position.z);
        EXPECT_LT(normalize(ray).z, -0.99);
        EXPECT_GT(dot(normalize(ray), light.direction), light.cos_inner);
        EXPECT_NEAR(light.intensity.x / dot(ray, ray), 300, 10);
    }
}

TEST_F(GltfMaterials, ALightBeyondTheWorldIsLeftOut) {
    patch(R"({"scenes": null, "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point"}]}}, "nodes": [
        {"mesh": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}},
        {"translation": [0, 20000, 0], "extensions": {"KHR_lights_punctual": {"light": 0}}}]})");
    material("{}");
    EXPECT_EQ(placed_.lights.size(), 1);
    EXPECT_MENTIONS(log_, "are left out: nodes[1]\n");
}

TEST_F(GltfMaterials, Lights) {
    patch(R"({"scenes": null, "extensions": {"KHR_lights_punctual": {"lights": [
        {"type": "point", "color": [1, 0.5, 0], "intensity": 40},
        {"type": "spot", "range": 9, "spot": {"outerConeAngle": 1.04719755}}, {"type": "directional"}]}}, "nodes": [
        {"translation": [1, 2, 3], "extensions": {"KHR_lights_punctual": {"light": 0}}},
        {"rotation": [-0.70710678, 0, 0, 0.70710678], "scale": [5, 5, 5], "extensions": {"KHR_lights_punctual": {"light": 1}}},
        {"extensions": {"KHR_lights_punctual": {"light": 2}}}]})");
    read();
    ASSERT_EQ(placed_.lights.size(), 2);
    EXPECT_EQ(placed_.lights[0].position.z, 3);
    expect_near(placed_.lights[0].light.intensity, {40, 20, 0});
    EXPECT_FLOAT_EQ(placed_.lights[0].light.range, 20);
    expect_near(placed_.lights[1].light.direction, {0, -1, 0});
    EXPECT_NEAR(placed_.lights[1].light.cos_outer, 0.5, 1e-6);
    EXPECT_EQ(placed_.lights[1].light.range, 9);
    EXPECT_MENTIONS(log_, "directional");
}

}  // namespace
}  // namespace sprawl::import::test
