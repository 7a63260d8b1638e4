#pragma once

#include <cstdint>

namespace sprawl::format {

/// What a node belongs to, which decides how it is put into sectors. The numbers are stored: never reorder.
enum class Realm : std::uint32_t {
    exterior,
    interior,  ///< Has a finer grid, and never shares a sector with the exterior.
    quest,     ///< Is in its quest's one sector, which is loaded for as long as the quest is active.
};

}  // namespace sprawl::format
