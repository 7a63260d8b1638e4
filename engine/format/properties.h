// The named values of a data node. The rules in archive.h apply.
#pragma once

#include <sprawl/format/archive.h>

#include <optional>
#include <string_view>
#include <variant>

namespace sprawl::format {

/// One number is a list of one.
using PropertyValue = std::variant<bool, std::span<const double>, std::string_view>;

struct Property {
    std::string_view name;
    PropertyValue value;
};

/// A view of encoded properties. A getter gives nothing if the name is absent, or its value is of another type.
class Properties {
public:
    Properties() = default;
    /// `bytes` start on an 8-byte boundary, and outlive the view. Every number in the result is finite.
    [[nodiscard]] static Result<Properties> view(ByteSpan bytes);

    [[nodiscard]] std::optional<bool> flag(std::string_view name) const { return find<bool>(name); }
    [[nodiscard]] std::optional<std::string_view> text(std::string_view name) const {
        return find<std::string_view>(name);
    }
    [[nodiscard]] std::optional<std::span<const double>> numbers(std::string_view name) const {
        return find<std::span<const double>>(name);
    }
    [[nodiscard]] std::optional<double> number(std::string_view name) const;

    /// Calls `visit` with each Property.
    template <class Visit>
    void for_each(Visit visit) const {
        for (ByteSpan rest = bytes_; !rest.empty();) visit(*take_first(rest));
    }

private:
    [[nodiscard]] static std::optional<Property> take_first(ByteSpan& rest);

    template <class T>
    [[nodiscard]] std::optional<T> find(std::string_view name) const {
        for (ByteSpan rest = bytes_; !rest.empty();) {
            const Property property = *take_first(rest);
            if (const T* value = std::get_if<T>(&property.value); value && property.name == name) return *value;
        }
        return std::nullopt;
    }

    ByteSpan bytes_;
};

/// The size of the result is a multiple of 8.
[[nodiscard]] memory::SharedBytes encode_properties(std::span<const Property> properties, memory::Pool& pool);

}  // namespace sprawl::format
