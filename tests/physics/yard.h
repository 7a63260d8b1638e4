#pragma once

#include <sprawl/frame/systems.h>
#include <sprawl/jobs/scheduler.h>
#include <sprawl/physics/character.h>
#include <sprawl/physics/queries.h>
#include <sprawl/physics/simulation.h>
#include <sprawl/physics/vehicle.h>

#include <gtest/gtest.h>

namespace sprawl::physics {

constexpr float kGravity = 9.81f;
constexpr float kFast = 140 / 3.6f;

inline WorldPosition at(float x, float y, float z) { return translated({}, {x, y, z}); }
inline float3 metres(WorldPosition position) { return offset_between({}, position); }

/// A simulation with a level floor at Y = 0.
struct Yard {
    explicit Yard(unsigned workers = 2, const Limits& limits = {.bodies = 1024, .contacts = 2048})
        : scheduler{workers}, simulation{systems.add<Simulation>(limits)} {
        std::vector<float3> corners;
        std::vector<uint3> triangles;
        constexpr uint kSide = 41;
        for (uint index = 0; index < kSide * kSide; ++index) {
            const uint column = index % kSide, row = index / kSide;
            corners.emplace_back((float(column) - 20) * 200, 0, (float(row) - 20) * 200);
            if (column == 0 || row == 0) continue;
            triangles.emplace_back(index, index - kSide, index - 1);
            triangles.emplace_back(index - 1, index - kSide, index - kSide - 1);
        }
        floor = add_scenery(Shape::mesh(corners, triangles).value());
    }

    ProxyId add(const BodyDesc& body) { return create(simulation, body).value(); }
    ProxyId add_scenery(const Shape& shape, Pose pose = {}) {
        return add({.shape = shape, .pose = pose, .motion = Motion::fixed, .layer = Layer::scenery});
    }
    ProxyId add_ball(WorldPosition position, std::uint64_t tag = 0, float3 velocity = {}) {
        return add({.shape = Shape::sphere(0.5f),
                    .pose = {position},
                    .tag = tag,
                    .linear_velocity = velocity,
                    .damping = {0, 0}});
    }

    void step(int count = 1, const std::function<void()>& after_each = {}) {
        for (; count > 0; --count) {
            jobs::Builder chain{jobs::Priority::critical};
            systems.add_step(chain);
            scheduler.run_until(chain.finish());
            if (after_each) after_each();
        }
    }

    [[nodiscard]] BodyState state(Part part) const { return state_of(simulation, part).value(); }
    [[nodiscard]] float3 place(Part part) const { return metres(state(part).pose.position); }
    [[nodiscard]] float3 axis(Part part, float3 own) const { return rotate(state(part).pose.rotation, own); }

    jobs::Scheduler scheduler;
    frame::Systems systems;
    Simulation& simulation;
    Writer me{simulation, 1};
    ProxyId floor;
};

}  // namespace sprawl::physics
