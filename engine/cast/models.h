#pragma once

#include <sprawl/format/figure.h>
#include <sprawl/memory/pools.h>
#include <sprawl/world/world.h>

namespace sprawl::cast {

using CarShape = format::CarShape;

/// The people and cars of a world file. A world that is only a model has none, and the cast then shows nothing.
/// Threads: any jobs may use it at once. Ownership: copies share the data. The world outlives them.
class Models {
public:
    /// Works on jobs until they are loaded: call it from the main thread, at start-up. Its errors name the file.
    [[nodiscard]] static Result<Models> open(const world::World& world);

    /// Never empty: a world without cars gives the shape of a saloon.
    [[nodiscard]] std::span<const CarShape> cars() const;
    /// An index into cars() for any number, with each model as common as it should be in traffic.
    [[nodiscard]] std::uint32_t pick_car(std::uint32_t seed) const;
    /// The index of the model that suits a player best.
    [[nodiscard]] std::uint32_t players_car() const { return 0; }

    [[nodiscard]] const format::Cast& cast() const { return data_->cast; }
    [[nodiscard]] const format::Figure& figure(std::uint32_t index) const { return *data_->figures[index]; }
    [[nodiscard]] const world::World& world() const { return *world_; }

private:
    struct Data {
        format::Cast cast;
        Vector<resource::Token<format::Figure>> figures{memory::pools::animation};
        Vector<CarShape> car_shapes{memory::pools::animation};
    };

    Models(const world::World& world, Shared<const Data> data) : world_{&world}, data_{std::move(data)} {}

    const world::World* world_;
    Shared<const Data> data_;
};

}  // namespace sprawl::cast
