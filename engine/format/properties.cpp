#include <sprawl/format/detail/bytes.h>
#include <sprawl/format/properties.h>

namespace sprawl::format {
namespace {

constexpr std::size_t kAlignment = alignof(double);

/// The value follows, then the name, then zeros up to kAlignment.
struct PropertyHead {
    std::uint32_t type;  ///< Its index in PropertyValue.
    std::uint32_t flag;
    std::uint32_t value_bytes;
    std::uint32_t name_bytes;
};

std::size_t padding_of(const PropertyHead& head) { return (0u - head.value_bytes - head.name_bytes) % kAlignment; }

std::string_view as_text(ByteSpan bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

}  // namespace

std::optional<Property> Properties::take_first(ByteSpan& rest) {
    detail::Reader reader{rest};
    const auto head = reader.record<PropertyHead>();
    const ByteSpan value = reader.bytes(head.value_bytes);
    const std::string_view name = as_text(reader.bytes(head.name_bytes));
    reader.bytes(padding_of(head));
    rest = reader.rest();
    if (!reader.finish()) return std::nullopt;

    const std::span numbers{reinterpret_cast<const double*>(value.data()), value.size() / sizeof(double)};
    const std::array<PropertyValue, 3> readings{head.flag != 0, numbers, as_text(value)};
    if (head.type >= readings.size()) return std::nullopt;
    return Property{name, readings[head.type]};
}

Result<Properties> Properties::view(ByteSpan bytes) {
    for (ByteSpan rest = bytes; !rest.empty();) {
        const std::optional<Property> property = take_first(rest);
        if (!property) return detail::damaged("a property is cut short, or of no known type");
        const auto* numbers = std::get_if<std::span<const double>>(&property->value);
        if (numbers && !std::ranges::all_of(*numbers, [](double number) { return std::isfinite(number); })) {
            return detail::damaged("a property has a number that is not finite");
        }
    }
    Properties properties;
    properties.bytes_ = bytes;
    return properties;
}

std::optional<double> Properties::number(std::string_view name) const {
    const auto list = numbers(name);
    return list && list->size() == 1 ? std::optional{list->front()} : std::nullopt;
}

memory::SharedBytes encode_properties(std::span<const Property> properties, memory::Pool& pool) {
    constexpr std::array<std::byte, kAlignment> kZeros{};
    detail::Writer writer{pool};
    for (const auto& [name, value] : properties) {
        ByteSpan bytes;
        if (const auto* numbers = std::get_if<std::span<const double>>(&value)) bytes = std::as_bytes(*numbers);
        if (const auto* text = std::get_if<std::string_view>(&value)) bytes = std::as_bytes(std::span{*text});
        const bool* flag = std::get_if<bool>(&value);
        const PropertyHead head{std::uint32_t(value.index()), flag && *flag, std::uint32_t(bytes.size()),
                                std::uint32_t(name.size())};
        writer.record(head);
        writer.bytes(bytes);
        writer.bytes(std::as_bytes(std::span{name}));
        writer.bytes(std::span{kZeros}.first(padding_of(head)));
    }
    return writer.finish();
}

}  // namespace sprawl::format
