#pragma once

#include "fixture.h"

#include <sprawl/import/gltf.h>

#include <nlohmann/json.hpp>

namespace sprawl::import::test {

using nlohmann::json;

constexpr int kBytes = 5121;
constexpr int kShorts = 5123;
constexpr int kFloats = 5126;

/// Starts with a model of one node and one triangle, (0 0 0), (1 0 0), (0 1 0), in accessors[0].
class GltfTest : public ImportTest {
protected:
    GltfTest();

    template <class Number>
    static std::string bytes_of(const std::vector<Number>& values) {
        return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Number)};
    }

    /// Each returns the index of what it adds.
    std::size_t add_view(std::string_view bytes);
    std::size_t add_accessor(std::string_view bytes, int component, const char* type, std::size_t count);
    std::size_t add_floats(const std::vector<float>& values, std::size_t width);

    /// Merges JSON text into the model. Arrays are replaced whole.
    void patch(std::string_view text) { model_.merge_patch(json::parse(text)); }
    json& primitive() { return model_["meshes"][0]["primitives"][0]; }

    /// The model as a binary file, and as text with its buffer at `uri`.
    [[nodiscard]] std::string glb() const;
    [[nodiscard]] std::string text(const std::string& uri) const;

    /// Each fills `library_` and `placed_`.
    void read_path(const std::filesystem::path& path);
    void read() { read_path(write("model.glb", glb())); }

    [[nodiscard]] std::string refusal_of(const std::string& name, std::string_view bytes);
    [[nodiscard]] std::string refusal() { return refusal_of("model.glb", glb()); }

    [[nodiscard]] const prefab::Surface& surface(std::size_t node = 0) const;
    /// Compares the corners of a node's triangles, in the world and in their stored order.
    void expect_corners(std::size_t node, const std::vector<float3>& expected) const;

    json model_;
    std::string binary_;
    prefab::Library library_;
    prefab::Prefab placed_;
};

void expect_near(float3 found, float3 expected);

}  // namespace sprawl::import::test
