#pragma once

#include <cstdint>

namespace sprawl::format {

/// Decides what flies when it is hit. The numbers are stored: never reorder.
enum class PropStuff : std::uint32_t { metal, wood, plastic, rubbish, water_main };

/// How a piece of scenery can be knocked over and broken.
struct PropBuild {
    float mass = 0;       ///< In kilograms. With none it is no prop, and never moves.
    float strength = 0;   ///< The impulse that tears it loose, in N·s.
    float toughness = 0;  ///< The speeds of the blows that break it add up to this.
    PropStuff stuff = PropStuff::metal;
    std::uint32_t has_light = 0;  ///< A light node within its mesh's box goes out when it falls.
};

}  // namespace sprawl::format
