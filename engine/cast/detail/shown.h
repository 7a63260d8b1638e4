#pragma once

#include <sprawl/scene/scene.h>

namespace sprawl::cast::detail {

/// Something that moves farther than this in one frame has been put there, and has no motion to blur.
constexpr float kJumpMetres = 10;

/// What the `instance` layer shows: people, cars and doors each have a range near the top of what a float holds.
constexpr std::uint32_t stable_id_of(std::uint32_t range, std::uint64_t key) {
    constexpr std::uint32_t kFirst = 0xc00000, kRange = 0x100000;
    return kFirst + range * kRange + (std::uint32_t(key >> 32 << 17) + std::uint32_t(key)) % kRange;
}

/// The Instance::fade_distance at which something that reaches to `metres` from the eye shows this much of itself.
constexpr float fade_distance_for(float presence, float metres, float distance_scale, float reach) {
    // The renderer dithers an instance away over this share of its distance.
    constexpr float kFadingShare = 0.15f;
    return presence < 1 ? clamp(metres / (1 - kFadingShare * presence) / distance_scale, 1.0f, reach) : reach;
}

/// An instance that is in the scene or not. While the scene is full, it is not.
class ShownInstance {
public:
    [[nodiscard]] bool is_shown() const { return id_.has_value(); }

    void show(scene::Scene& scene, const scene::Instance& instance) {
        if (id_) return scene.move_instance(*id_, instance);
        id_ = scene.add_instance(instance);
    }
    void hide(scene::Scene& scene) {
        if (id_) scene.remove_instance(*std::exchange(id_, std::nullopt));
    }

private:
    std::optional<scene::InstanceId> id_;
};

class ShownLight {
public:
    [[nodiscard]] bool is_shown() const { return id_.has_value(); }

    void show(scene::Scene& scene, const scene::PlacedLight& light) {
        if (id_) return scene.move_light(*id_, light);
        id_ = scene.add_light(light);
    }
    void hide(scene::Scene& scene) {
        if (id_) scene.remove_light(*std::exchange(id_, std::nullopt));
    }

private:
    std::optional<scene::LightId> id_;
};

}  // namespace sprawl::cast::detail
