#pragma once

#include "model_fixture.h"

#include <sprawl/import/world_toml.h>

namespace sprawl::import::test {

/// Its folder holds tri.glb, the triangle of GltfTest, and box.gltf, a 1 m cube that stands on its origin.
class WorldTomlTest : public GltfTest {
protected:
    WorldTomlTest() {
        write("tri.glb", glb());
        std::filesystem::copy(SPRAWL_EXAMPLE_WORLD "/models/box.gltf", folder_);
    }

    /// The version goes on line 1, so `text` starts on line 2.
    std::filesystem::path write_world(std::string_view text) const {
        return write("world.toml", "version = 1\n" + std::string{text});
    }

    /// Each fills `library_` and `placed_`.
    std::unique_ptr<prefab::WorldSource> read_world(std::string_view text) {
        return read_world_file(write_world(text));
    }
    std::unique_ptr<prefab::WorldSource> read_world_file(const std::filesystem::path& path) {
        auto source = value_of(logged([&] { return read_world_toml(path); }));
        library_ = source->library();
        placed_ = {};
        for (std::size_t index = 0; index < source->prefab_count(); ++index) {
            const prefab::Prefab piece = source->build_prefab(index);
            placed_.nodes.append_range(piece.nodes);
            placed_.lights.append_range(piece.lights);
            placed_.data_nodes.append_range(piece.data_nodes);
        }
        return source;
    }

    /// The message, without the test's folder in its paths.
    std::string refusal_of_file(const std::filesystem::path& path) {
        std::string message = message_of(logged([&] { return read_world_toml(path); }));
        const std::string folder = folder_.native() + '/';
        while (message.contains(folder)) message.erase(message.find(folder), folder.size());
        return message;
    }
    std::string refusal_of_world(std::string_view text) { return refusal_of_file(write_world(text)); }

    template <class Node>
    static std::size_t index_in(const std::vector<Node>& nodes, std::string_view source) {
        const auto found = std::ranges::find(nodes, source, &Node::source);
        if (found == nodes.end()) throw std::runtime_error{"no node has the source " + std::string{source}};
        return found - nodes.begin();
    }
    std::size_t index_of(std::string_view source) const { return index_in(placed_.nodes, source); }
    const prefab::MeshNode& node(std::string_view source) const { return placed_.nodes[index_of(source)]; }
    const prefab::DataNode& data(std::string_view source) const {
        return placed_.data_nodes[index_in(placed_.data_nodes, source)];
    }
};

inline float3 point_of(Metres3 position) { return float3(position.x, position.y, position.z); }

}  // namespace sprawl::import::test
