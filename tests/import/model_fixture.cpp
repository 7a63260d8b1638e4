#include "model_fixture.h"

namespace sprawl::import::test {

GltfTest::GltfTest()
    : model_(json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]})")) {
    add_floats({0, 0, 0, 1, 0, 0, 0, 1, 0}, 3);
}

std::size_t GltfTest::add_view(std::string_view bytes) {
    model_["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", binary_.size()}, {"byteLength", bytes.size()}});
    binary_ += bytes;
    binary_.resize((binary_.size() + 3) / 4 * 4);
    model_["buffers"][0]["byteLength"] = binary_.size();
    return model_["bufferViews"].size() - 1;
}

std::size_t GltfTest::add_accessor(std::string_view bytes, int component, const char* type, std::size_t count) {
    const std::size_t view = add_view(bytes);
    model_["accessors"].push_back(
        {{"bufferView", view}, {"componentType", component}, {"type", type}, {"count", count}});
    return model_["accessors"].size() - 1;
}

std::size_t GltfTest::add_floats(const std::vector<float>& values, std::size_t width) {
    const std::string type = width == 16 ? "MAT4" : "VEC" + std::to_string(width);
    return add_accessor(bytes_of(values), kFloats, type.c_str(), values.size() / width);
}

std::string GltfTest::glb() const {
    const auto word = [](std::size_t value) { return bytes_of(std::vector{static_cast<std::uint32_t>(value)}); };
    std::string text = model_.dump();
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const std::string chunks =
        word(text.size()) + "JSON" + text + word(binary_.size()) + std::string{"BIN\0", 4} + binary_;
    return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
}

std::string GltfTest::text(const std::string& uri) const {
    json copy = model_;
    copy["buffers"][0]["uri"] = uri;
    return copy.dump(1);
}

void GltfTest::read_path(const std::filesystem::path& path) {
    const auto source = value_of(logged([&] { return read_gltf(path); }));
    library_ = source->library();
    placed_ = {};
    for (std::size_t index = 0; index < source->prefab_count(); ++index) {
        const prefab::Prefab piece = source->build_prefab(index);
        placed_.nodes.append_range(piece.nodes);
        placed_.lights.append_range(piece.lights);
    }
}

std::string GltfTest::refusal_of(const std::string& name, std::string_view bytes) {
    const std::filesystem::path path = write(name, bytes);
    const std::string message = message_of(logged([&] { return read_gltf(path); }));
    EXPECT_TRUE(message.starts_with(path.native() + ": ")) << message;
    return message;
}

const prefab::Surface& GltfTest::surface(std::size_t node) const {
    return library_.meshes.at(placed_.nodes.at(node).mesh.index).levels.at(0).surface;
}

void GltfTest::expect_corners(std::size_t node, const std::vector<float3>& expected) const {
    const prefab::MeshNode& placed = placed_.nodes.at(node);
    const float3 offset(placed.position.x, placed.position.y, placed.position.z);
    ASSERT_EQ(surface(node).indices.size(), expected.size());
    for (std::size_t index = 0; index < expected.size(); ++index) {
        const float3 local = surface(node).vertices.at(surface(node).indices[index]).position;
        expect_near(rotate(placed.rotation, local * placed.scale) + offset, expected[index]);
    }
}

void expect_near(float3 found, float3 expected) {
    EXPECT_LT(distance(found, expected), 1e-4f) << found.x << ' ' << found.y << ' ' << found.z << " is not "
                                                << expected.x << ' ' << expected.y << ' ' << expected.z;
}

}  // namespace sprawl::import::test
