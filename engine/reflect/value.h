// A property's value, apart from its C++ type: as a template, a world, a save or an editor gives it.
#pragma once

#include <sprawl/core/hash.h>

#include <array>
#include <cstdint>
#include <string_view>
#include <variant>

namespace sprawl::reflection {

/// Names one entity, in every run and in saves.
enum class EntityId : std::uint64_t { none };

/// The id that goes with a name, and with a number if there are many of that name.
[[nodiscard]] constexpr EntityId entity_id(std::string_view name, std::uint64_t number = 0) {
    return EntityId{hash_combine(hash_name(name), number)};
}

/// A vector, a quaternion, or a position in metres. Doubles hold each of them exactly.
struct Numbers {
    std::array<double, 4> lanes{};
    std::uint32_t count = 0;

    bool operator==(const Numbers&) const = default;
};

/// An enumerator is its name. Text is not owned. Saves store the index of the alternative, so add only at the end.
using Value = std::variant<bool, std::int64_t, std::uint64_t, double, Numbers, std::string_view, EntityId>;

/// The same on every machine.
[[nodiscard]] std::uint64_t hash_of(const Value& value);

}  // namespace sprawl::reflection
