// Where the lamps are on a pole of traffic lights, which stands on the origin and faces +Z.
#pragma once

#include <sprawl/math/vector.h>

#include <array>

namespace sprawl::format {

struct SignalHead {
    float3 middle;
    bool faces_back = false;
};

constexpr std::array kSignalHeads{SignalHead{{-5, 6, 0.2f}}, SignalHead{{-2.7f, 5.9f, 0.2f}},
                                  SignalHead{{-4.2f, 6, -0.2f}, true}, SignalHead{{0, 3.7f, 0.25f}}};
/// Of each head's lenses, from the top.
constexpr std::array kSignalColours{float3(1, 0.03f, 0.015f), float3(1, 0.5f, 0.02f), float3(0.02f, 1, 0.35f)};
constexpr float kSignalLensRadius = 0.135f, kSignalLensPitch = 0.34f, kSignalLensDepth = 0.13f;

/// The foot of the box for people on foot. It faces -X.
constexpr float3 kWalkBox{-0.24f, 2.4f, 0};

}  // namespace sprawl::format
