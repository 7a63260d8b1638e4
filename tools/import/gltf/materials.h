#pragma once

#include <sprawl/import/gltf/document.h>
#include <sprawl/import/gltf/specular.h>
#include <sprawl/prefab/world_source.h>

#include <optional>

namespace sprawl::import::gltf {

/// Adds materials and their images to a library as they are first used.
class Materials {
public:
    struct Entry {
        std::uint32_t index = 0;                     ///< In the library.
        std::optional<std::uint64_t> uv_set;         ///< The set of texture coordinates that its first texture follows,
        std::optional<std::uint64_t> second_uv_set;  ///< and the one that any others follow.
        uint second_flags = 0;
    };

    Materials(Document& document, prefab::Library& library) : document_{document}, library_{library} {}

    /// The material to which `index` points, or glTF's default if that is absent.
    [[nodiscard]] Entry get(const Json& index);
    /// A copy for meshes whose second coordinates, from `low` to `low + size`, are stored from 0 to 1.
    [[nodiscard]] Entry with_second_set(Entry entry, float2 low, float2 size, bool has_colours);
    /// A copy that lacks the textures on its second set.
    [[nodiscard]] Entry without_second_set(Entry entry);

private:
    struct Converted {
        std::uint32_t colour = 0;
        std::uint32_t finish = 0;
        bool has_diffuse = false;
    };

    void read_metal_roughness(const Json& values, format::Material& material, Entry& entry);
    void read_specular_glossiness(const Json& values, format::Material& material, Entry& entry);
    /// The stored images for specular-glossiness `values`; nothing if they have no texture that can be read.
    [[nodiscard]] std::optional<Converted> converted(const Json& values, const SpecularGlossiness& factors);
    /// The file's index of the image behind `reference`, or `format::kNoTexture`.
    [[nodiscard]] std::uint64_t source_of(const Json& reference) const;
    /// The image of the texture to which `reference` points; nothing if either is absent.
    [[nodiscard]] std::optional<prefab::Image> load(const Json& reference);
    [[nodiscard]] std::uint32_t store(prefab::Image image);
    /// A stored image, laid on as `reference` says. A map without a `second_flag` can follow only the first set.
    [[nodiscard]] format::TextureUse mapped(std::uint32_t image, const Json& reference, Entry& entry,
                                            uint second_flag = 0);
    [[nodiscard]] format::TextureUse texture(const Json& reference, prefab::Image::Use use, Entry& entry,
                                             uint second_flag = 0);
    [[nodiscard]] Entry add_copy(Entry entry, std::array<float, 5> key, const format::Material& material);

    Document& document_;
    prefab::Library& library_;
    std::map<std::string, Entry> entries_;
    std::map<std::pair<std::uint32_t, std::array<float, 5>>, std::uint32_t> copies_;
    std::map<std::pair<std::uint64_t, prefab::Image::Use>, std::uint32_t> images_;
    std::map<std::tuple<std::uint64_t, std::uint64_t, std::array<float, 8>>, std::optional<Converted>> conversions_;
};

}  // namespace sprawl::import::gltf
