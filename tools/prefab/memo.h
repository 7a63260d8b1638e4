// How a source and a cook with a cache spare each other the work that an edit does not touch.
#pragma once

#include <sprawl/core/result.h>
#include <sprawl/prefab/world_source.h>

#include <functional>

namespace sprawl::prefab {

/// What edits leave alone, such as a city: the roads, the cast, and the first meshes and images of the library. A cook
/// that has kept them asks for none of them, so their source need not make them.
struct Base {
    std::uint64_t key = 0;  ///< A hash of all that they follow from.
    std::size_t meshes = 0;
    std::size_t images = 0;
    /// Has those meshes and images, which are empty in the source's own library. Threads: any.
    std::function<const Library&()> library{};
    bool has_roads = false;
    bool has_cast = false;
};

/// Thrown by a source that has put off making its base, if that then fails. The cook fails with the error.
struct SourceFailure {
    Error error;
};

/// A source is given one while it is read.
struct Memo {
    /// Bytes that it keeps from one cook to the next. What it does not remember again is dropped.
    std::function<std::optional<std::vector<std::byte>>(std::uint64_t key)> recall;
    std::function<void(std::uint64_t key, const std::vector<std::byte>& bytes)> remember;
    Base base{};  ///< For the source to fill.
};

}  // namespace sprawl::prefab
