#pragma once

#include <sprawl/world/detail/texture_levels.h>

namespace sprawl::world::detail {

/// The meshes and textures that sectors share. Each is loaded for its first user and leaves the scene with its last.
class Library {
public:
    Library(World& world, Transfers& transfers, scene::Scene& scene);

    void use_meshes(std::span<const std::uint32_t> meshes);
    void release_meshes(std::span<const std::uint32_t> meshes);
    /// Whether each has been loaded, or has failed to.
    [[nodiscard]] bool has_tried(std::span<const std::uint32_t> meshes) const;
    [[nodiscard]] std::span<const Geometry> meshes() const { return meshes_; }

    /// `payload` is null if the load failed.
    void receive_mesh(std::uint32_t index, Payload* payload);
    [[nodiscard]] TextureLevels& textures() { return textures_; }

    /// Hands the payload's meshes to the scene, and uses their textures.
    [[nodiscard]] Geometry add_geometry(Payload& payload);
    void remove_geometry(Geometry& geometry);
    /// Whether the scene has refused geometry since the last call.
    [[nodiscard]] bool take_refusal() { return std::exchange(was_refused_, false); }

private:
    enum class Presence : std::uint8_t { awaited, present, missing };

    struct Use {
        std::uint32_t users = 0;
        Presence presence = Presence::awaited;
    };

    Transfers& transfers_;
    scene::Scene& scene_;
    Vector<Use> mesh_uses_;
    TextureLevels textures_;
    Vector<Geometry> meshes_{memory::pools::streaming};
    bool was_refused_ = false;
};

}  // namespace sprawl::world::detail
