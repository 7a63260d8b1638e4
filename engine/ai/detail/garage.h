#pragma once

#include <sprawl/ai/car_physics.h>
#include <sprawl/cast/models.h>

namespace sprawl::ai::detail {

/// The models of car that the traffic has. Threads: read-only.
class Garage {
public:
    /// With no models, every car is a saloon.
    explicit Garage(const cast::Models* models) : models_{models} {}

    [[nodiscard]] std::uint32_t pick(std::uint32_t seed) const { return models_ ? models_->pick_car(seed) : 0; }
    [[nodiscard]] const format::CarShape& shape(std::uint32_t model) const {
        static constexpr format::CarShape kSaloon{
            {{-0.92f, 0.18f, -2.36f}, {0.92f, 1.45f, 2.36f}},
            {{{0.8f, 0.34f, 1.46f}, {-0.8f, 0.34f, 1.46f}, {0.8f, 0.34f, -1.36f}, {-0.8f, 0.34f, -1.36f}}},
            0.34f,
            0.23f,
            1450};
        return models_ ? models_->cars()[model % models_->cars().size()] : kSaloon;
    }
    /// Half its width and half its length.
    [[nodiscard]] float2 half_size(std::uint32_t model) const {
        const float3 size = shape(model).body.high - shape(model).body.low;
        return float2(size.x, size.z) / 2.0f;
    }

private:
    const cast::Models* models_;
};

}  // namespace sprawl::ai::detail
