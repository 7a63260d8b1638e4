#pragma once

#include <sprawl/format/properties.h>
#include <sprawl/reflect/value.h>

namespace sprawl::entity {

/// A value from a world file, for a described property. A list of more than four numbers fits none.
[[nodiscard]] inline reflection::Value value_of(const format::PropertyValue& stored) {
    if (const bool* flag = std::get_if<bool>(&stored)) return *flag;
    if (const auto* text = std::get_if<std::string_view>(&stored)) return *text;
    const auto list = std::get<std::span<const double>>(stored);
    if (list.size() == 1) return list[0];
    reflection::Numbers numbers;
    if (list.size() > numbers.lanes.size()) return numbers;
    std::ranges::copy(list, numbers.lanes.begin());
    numbers.count = std::uint32_t(list.size());
    return numbers;
}

}  // namespace sprawl::entity
