// Which bodies meet, and which a query finds. A body's object layer holds its Layer and three flags.
#pragma once

#include <sprawl/physics/detail/jolt.h>
#include <sprawl/physics/queries.h>

namespace sprawl::physics::detail {

constexpr JPH::ObjectLayer kLayerBits = 7, kMoves = 8, kCollides = 16, kQueryable = 32;
constexpr JPH::BroadPhaseLayer kFixedTree{0}, kMovingTree{1};

constexpr JPH::ObjectLayer object_layer(Layer layer, bool moves, bool collides, bool is_queryable) {
    return std::to_underlying(layer) | (moves ? kMoves : 0) | (collides ? kCollides : 0) |
           (is_queryable ? kQueryable : 0);
}

struct LayerRules final : JPH::BroadPhaseLayerInterface,
                          JPH::ObjectVsBroadPhaseLayerFilter,
                          JPH::ObjectLayerPairFilter {
    [[nodiscard]] JPH::uint GetNumBroadPhaseLayers() const override { return 2; }
    [[nodiscard]] JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
        return (layer & kMoves) != 0 ? kMovingTree : kFixedTree;
    }
    [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer layer, JPH::BroadPhaseLayer) const override {
        return (layer & kCollides) != 0;
    }
    [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer first, JPH::ObjectLayer second) const override {
        return (first & second & kCollides) != 0;
    }
};

/// Passes the bodies of some layers that have a flag.
struct LayerFilter final : JPH::ObjectLayerFilter {
    LayerFilter(Layers wanted, JPH::ObjectLayer needed) : layers{wanted}, flag{needed} {}
    [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer layer) const override {
        return (layer & flag) != 0 && layers.has(Layer(layer & kLayerBits));
    }

    Layers layers;
    JPH::ObjectLayer flag;
};

}  // namespace sprawl::physics::detail
