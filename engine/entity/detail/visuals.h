#pragma once

#include <sprawl/entity/detail/store.h>
#include <sprawl/frame/system.h>
#include <sprawl/world/detail/texture_users.h>
#include <sprawl/world/streamer.h>

namespace sprawl::entity::detail {

struct LoadedMesh {
    memory::SharedBytes bytes;
    world::detail::TextureList textures;
};

/// One entity's appearance, from its request until the entity goes.
struct Look {
    struct Shown {
        resource::Token<LoadedMesh> mesh;  ///< Unless the part has none.
        std::optional<scene::InstanceId> instance;
        std::optional<scene::LightId> light;
    };

    /// For the meshes that this level shows.
    void wait_for(jobs::Builder& chain, Detail level) const;
    /// Fails if a mesh has, other than a detail's.
    [[nodiscard]] Result<> check() const;

    const Parts* parts = nullptr;
    Vector<Shown> shown{memory::pools::gameplay};  ///< For each part; empty if there is no scene.
    Transform before_last_step{};
    Transform after_last_step{};
    Transform shown_at{};
    float shown_scale = 0;
};

/// Puts appearances in a scene. With no scene it loads and does nothing.
/// Threads: `request` is safe from any job. The rest is as the scene.
class Visuals {
public:
    Visuals(const Store& store, world::World* world, world::Streamer* streamer, scene::Scene* scene);
    Visuals(const Visuals&) = delete;
    ~Visuals();

    /// Starts its loads. `parts` may be null.
    [[nodiscard]] Look request(const Parts* parts, Detail first_level, resource::Priority priority) const;
    void add(EntityId id, Look look);
    void remove(EntityId id);

    void record_step();
    /// Of a display stage.
    void set_time(const frame::Time& time) { time_ = time; }
    void show();

private:
    struct Geometry {
        scene::GeometryId id;
        std::uint32_t users = 0;
    };

    [[nodiscard]] Transform place_now(const Look& look, const Transform& latest) const;
    void show_mesh(EntityId owner, const Part& part, Look::Shown& shown, const Transform& place, float scale);
    void hide(const Part& part, Look::Shown& shown);

    const Store& store_;
    world::World* world_;
    world::Streamer* streamer_;
    scene::Scene* scene_;
    frame::Time time_;
    OrderedMap<EntityId, Look> looks_{memory::pools::gameplay};
    OrderedMap<std::uint32_t, Geometry> geometries_{memory::pools::gameplay};  ///< By mesh.
};

}  // namespace sprawl::entity::detail
