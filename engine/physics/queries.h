// Questions about the bodies as the last step or flush left them. Triangles count from both sides.
// Threads: any job, at any time. One that is asked while a step runs is answered when that ends, so ask in other
// stages.
#pragma once

#include <sprawl/physics/proxy.h>
#include <sprawl/physics/shape.h>

#include <initializer_list>
#include <optional>

namespace sprawl::physics {

class Layers {
public:
    /// All of them.
    constexpr Layers() = default;
    constexpr Layers(std::initializer_list<Layer> layers) : bits_{0} {
        for (const Layer layer : layers) bits_ |= 1u << std::to_underlying(layer);
    }
    [[nodiscard]] constexpr bool has(Layer layer) const { return (bits_ >> std::to_underlying(layer) & 1) != 0; }

private:
    std::uint32_t bits_ = ~0u;
};

struct Filter {
    Layers layers;
    ProxyId except = ProxyId::none;
};

struct Hit {
    Touched body;
    float fraction = 0;  ///< Of the travel. It is 0 if a swept shape starts in something and moves further in.
    WorldPosition position{};
    float3 normal{};  ///< Faces what was cast.
};

/// The first thing on the way from `from` to `from + travel`.
[[nodiscard]] std::optional<Hit> cast_ray(const Simulation& simulation, WorldPosition from, float3 travel,
                                          const Filter& filter = {});
/// The same for a shape that is no mesh.
[[nodiscard]] std::optional<Hit> sweep(const Simulation& simulation, const Shape& shape, const Pose& from,
                                       float3 travel, const Filter& filter = {});
[[nodiscard]] std::optional<Hit> sweep_sphere(const Simulation& simulation, float radius, WorldPosition from,
                                              float3 travel, const Filter& filter = {});
/// Fills `room` with the bodies that a shape touches, in an order that does not depend on timing, and gives that part
/// of it. The shape is no mesh.
[[nodiscard]] std::span<Touched> overlap(const Simulation& simulation, const Shape& shape, const Pose& pose,
                                         std::span<Touched> room, const Filter& filter = {});

}  // namespace sprawl::physics
