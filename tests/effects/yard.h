#pragma once

#include "world/walk.h"

#include <sprawl/effects/system.h>

#include <algorithm>
#include <cstring>

namespace sprawl::effects {

inline WorldPosition at(double x, double y, double z) { return to_world_position({x, y, z}).value(); }

inline View looking(float3 direction, WorldPosition eye = at(0, 2, 0)) {
    return {{.eye = eye, .orientation = scene::looking_along(direction)}, 16.0f / 9};
}

constexpr float3 kNorth{0, 0, -1}, kSouth{0, 0, 1};
constexpr std::uint32_t kParticlesType = 0, kDecalType = 1;

inline std::string cook_yard(const test::TemporaryFolder& folder, std::vector<prefab::DataNode> nodes) {
    test::Town town{1};
    town.shared.node_types = {"particles", "decal"};
    town.extras.data_nodes = std::move(nodes);
    return town.cook_into(folder);
}

/// Effects in a small world, with no renderer. Start a scheduler first.
struct Yard {
    explicit Yard(std::vector<prefab::DataNode> nodes = {}, const scene::Limits& limits = {})
        : walk{cook_yard(folder, std::move(nodes)), limits} {}

    void run(int steps = 1, double seconds_each = 1.0 / 60) {
        for (int index = 0; index < steps; ++index) {
            step.environment.seconds += seconds_each;
            jobs::Builder chain;
            system.update(chain, step);
            jobs::Scheduler::current().run_until(chain.finish());
            walk.capture();
            system.capture(effects);
            step.is_cut = false;
        }
    }

    /// From the world's origin.
    [[nodiscard]] float3 place_of(const scene::Sprite& sprite) const {
        return offset_between({}, effects.origin) + sprite.position;
    }

    /// The places and turns of the mesh particles, in an order that does not depend on their slots.
    [[nodiscard]] std::vector<std::tuple<int, int, int, float>> pieces() const {
        std::vector<std::tuple<int, int, int, float>> found;
        for (const auto& [slot, instance] : walk.mirror.instances) {
            const int3 place = instance.position.fixed;
            if (instance.stable_id == kPieceStableId)
                found.emplace_back(place.x, place.y, place.z, instance.rotation.w);
        }
        std::ranges::sort(found);
        return found;
    }

    [[nodiscard]] std::string sprite_bytes() const {
        return {reinterpret_cast<const char*>(effects.sprites.data()), effects.sprites.size() * sizeof(scene::Sprite)};
    }

    test::TemporaryFolder folder;
    world::Walk walk;
    System system{walk.world.manifest(), walk.streamer, walk.scene};
    Step step{.views = {looking(kNorth)}, .environment = {.seconds = 100}};
    scene::Effects effects;
};

class WithYard : public testing::Test {
protected:
    jobs::Scheduler scheduler{1};
    Yard yard;
};

}  // namespace sprawl::effects
