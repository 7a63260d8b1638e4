#pragma once

#include <sprawl/import/gltf/document.h>
#include <sprawl/prefab/world_source.h>

#include <optional>
#include <tuple>

namespace sprawl::import::gltf {

/// Adds materials and their images to a library as they are first used.
class Materials {
public:
    struct Entry {
        std::uint32_t index = 0;              ///< In the library.
        std::optional<std::uint64_t> uv_set;  ///< The one set of texture coordinates that its textures follow.
    };

    Materials(Document& document, prefab::Library& library) : document_{document}, library_{library} {}

    /// The material to which `index` points, or glTF's default if that is absent.
    [[nodiscard]] Entry get(const Json& index);

private:
    void read_metal_roughness(const Json& values, format::Material& material, Entry& entry);
    void read_specular_glossiness(const Json& values, format::Material& material, Entry& entry);
    /// Given a `glossiness`, the image's alpha times that becomes roughness in its green.
    [[nodiscard]] format::TextureUse texture(const Json& reference, prefab::Image::Use use, Entry& entry,
                                             std::optional<float> glossiness = {});

    Document& document_;
    prefab::Library& library_;
    std::map<std::string, Entry> entries_;
    std::map<std::tuple<std::uint64_t, prefab::Image::Use, std::optional<float>>, std::uint32_t> images_;
};

}  // namespace sprawl::import::gltf
