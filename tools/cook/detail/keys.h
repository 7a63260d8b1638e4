// A key is a hash of everything that one piece of work follows from.
#pragma once

#include <sprawl/format/archive.h>
#include <sprawl/prefab/world_source.h>

#include <ranges>

namespace sprawl::cook::detail {

using Key = std::uint64_t;

[[nodiscard]] Key hash_bytes(format::ByteSpan bytes, Key seed = 0);

/// Each value has no padding, or is an array of such.
template <class... Values>
[[nodiscard]] Key key_of(const Values&... values) {
    Key key = 0;
    const auto add = [&key]<class T>(const T& value) {
        if constexpr (std::ranges::range<T>) {
            key = hash_bytes(std::as_bytes(std::span{value}), key + 1);
        } else {
            static_assert(std::is_trivially_copyable_v<T>);
            key = hash_bytes(std::as_bytes(std::span{&value, 1}), key);
        }
    };
    (add(values), ...);
    return key;
}

[[nodiscard]] Key key_of_mesh(const prefab::Mesh& mesh);
[[nodiscard]] Key key_of_prefab(const prefab::Prefab& prefab);

/// Each that the meshes use, once, in rising order.
[[nodiscard]] std::vector<std::uint32_t> materials_in(std::span<const prefab::Mesh> meshes);
/// Of only what shapes a cooked mesh, so that a new colour changes nothing. An index may be out of range.
[[nodiscard]] Key key_of_materials(std::span<const std::uint32_t> used, std::span<const format::Material> materials);

}  // namespace sprawl::cook::detail
