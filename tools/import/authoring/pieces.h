// The prefabs that the cook is given: the top-level nodes of one square of the map, expanded, a few thousand at a time.
#pragma once

#include <sprawl/import/authoring/linked_world.h>

namespace sprawl::import::authoring {

/// Some of what a node expands to, counted in the order of expansion.
struct Slice {
    NodeId node = 0;
    std::uint64_t first = 0;
    std::uint64_t end = 0;
};

using Piece = std::vector<Slice>;

[[nodiscard]] std::vector<Piece> split_into_pieces(const LinkedWorld& world);

/// Of all that build_piece() follows from, apart from the city.
[[nodiscard]] std::uint64_t hash_piece(const LinkedWorld& world, const Piece& piece);

[[nodiscard]] prefab::Prefab build_piece(const LinkedWorld& world, const Piece& piece);

}  // namespace sprawl::import::authoring
