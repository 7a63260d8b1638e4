#include <sprawl/core/assert.h>
#include <sprawl/math/quaternion.h>
#include <sprawl/math/world_position.h>
#include <sprawl/reflect/type.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

namespace sprawl::reflection {
namespace {

/// Holds every signed and unsigned 64-bit number.
using WideInteger = __int128;

/// A quaternion this near to length 1 is kept bit for bit, so that a saved one comes back as it was.
constexpr float kUnitTolerance = 1e-3f;

template <class T>
T load(const void* address) {
    return *static_cast<const T*>(address);
}

template <class T>
Result<> store(void* address, const T& value) {
    *static_cast<T*>(address) = value;
    return {};
}

template <class... Pieces>
std::unexpected<Error> takes(const Pieces&... what) {
    return fail(ErrorCode::bad_input, "takes ", what...);
}

std::int64_t read_integer(const Field& field, const void* address) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, address, field.size);
    const std::uint32_t spare = 64 - 8 * field.size;
    return field.is_signed ? std::int64_t(bits << spare) >> spare : std::int64_t(bits);
}

std::optional<WideInteger> as_integer(const Value& value) {
    if (const auto* number = std::get_if<std::int64_t>(&value)) return *number;
    if (const auto* number = std::get_if<std::uint64_t>(&value)) return *number;
    const double* real = std::get_if<double>(&value);
    if (real && std::abs(*real) <= 0x1p64 && std::trunc(*real) == *real) return WideInteger(*real);
    return std::nullopt;
}

Result<> write_integer(const Field& field, void* address, const Value& value) {
    const WideInteger count = WideInteger{1} << 8 * field.size;
    const WideInteger least = field.is_signed ? -count / 2 : 0, most = least + count - 1;
    const std::optional<WideInteger> number = as_integer(value);
    if (!number || *number < least || *number > most)
        return takes("a whole number from ", std::int64_t(least), " to ", std::uint64_t(most));
    const auto bits = std::uint64_t(*number);
    std::memcpy(address, &bits, field.size);
    return {};
}

bool fits_float(double number) { return std::isinf(number) || std::abs(number) <= std::numeric_limits<float>::max(); }

Result<> write_real(const Field& field, void* address, const Value& value) {
    const double* real = std::get_if<double>(&value);
    const double number = real ? *real
                               : as_integer(value)
                                     .transform([](WideInteger whole) { return double(whole); })
                                     .value_or(std::numeric_limits<double>::quiet_NaN());
    if (std::isnan(number)) return takes("a number");
    if (field.size == sizeof(double)) return store(address, number);
    return fits_float(number) ? store(address, float(number)) : takes("a number that fits a float");
}

Numbers read_floats(const Field& field, const void* address) {
    std::array<float, 4> lanes{};
    std::memcpy(lanes.data(), address, field.size);
    return {{lanes[0], lanes[1], lanes[2], lanes[3]}, std::uint32_t(field.size / sizeof(float))};
}

Result<> write_floats(const Field& field, void* address, const Value& value) {
    const std::size_t count = field.size / sizeof(float);
    const Numbers* numbers = std::get_if<Numbers>(&value);
    if (!numbers || numbers->count != count || !std::ranges::all_of(numbers->lanes, fits_float))
        return takes(count, " numbers");
    float4 lanes;
    std::ranges::copy(numbers->lanes, lanes.lanes);
    if (field.kind == Kind::rotation) {
        const float size = length(lanes);
        if (!std::isnormal(size)) return takes("a quaternion that can be scaled to length 1");
        if (std::abs(size - 1) > kUnitTolerance) lanes = lanes / size;
    }
    std::memcpy(address, lanes.lanes, field.size);
    return {};
}

Result<> write_position(void* address, const Value& value) {
    if (const Numbers* numbers = std::get_if<Numbers>(&value); numbers && numbers->count == 3) {
        const auto& metres = numbers->lanes;
        if (const auto position = to_world_position({metres[0], metres[1], metres[2]}))
            return store(address, *position);
    }
    return takes("3 numbers of metres, each within ", kWorldLimitMetres, " of 0");
}

Value read_choice(const Field& field, const void* address) {
    const std::int64_t number = read_integer(field, address);
    const std::span<const Enumerator> all = field.type->enumerators();
    const auto found = std::ranges::find(all, number, &Enumerator::number);
    return found != all.end() ? Value{found->name} : Value{number};
}

Result<> write_choice(const Field& field, void* address, const Value& value) {
    // A number stands for a value that has no name, such as several flags together.
    if (std::holds_alternative<std::int64_t>(value)) return write_integer(field, address, value);
    Text<300> names;
    for (const Enumerator& enumerator : field.type->enumerators()) {
        if (value == Value{enumerator.name}) return write_integer(field, address, enumerator.number);
        names.append(names.view().empty() ? "" : ", ");
        names.append(enumerator.name);
    }
    return takes("one of ", names);
}

}  // namespace

Value Field::read(const void* address) const {
    switch (kind) {
        case Kind::flag:
            return load<bool>(address);
        case Kind::signed_integer:
            return read_integer(*this, address);
        case Kind::unsigned_integer:
            return std::uint64_t(read_integer(*this, address));
        case Kind::real:
            return size == sizeof(double) ? load<double>(address) : load<float>(address);
        case Kind::vector:
        case Kind::rotation:
            return read_floats(*this, address);
        case Kind::position: {
            const Metres3 metres = to_metres(load<WorldPosition>(address));
            return Numbers{{metres.x, metres.y, metres.z}, 3};
        }
        case Kind::choice:
            return read_choice(*this, address);
        case Kind::text:
            return view_text(address);
        case Kind::entity:
            return load<EntityId>(address);
        case Kind::nested:
            break;
    }
    panic("a nested struct has no single value");
}

Result<> Field::write(void* address, const Value& value) const {
    const auto* text = std::get_if<std::string_view>(&value);
    switch (kind) {
        case Kind::flag:
            if (const bool* flag = std::get_if<bool>(&value)) return store(address, *flag);
            return takes("true or false");
        case Kind::signed_integer:
        case Kind::unsigned_integer:
            return write_integer(*this, address, value);
        case Kind::real:
            return write_real(*this, address, value);
        case Kind::vector:
        case Kind::rotation:
            return write_floats(*this, address, value);
        case Kind::position:
            return write_position(address, value);
        case Kind::choice:
            return write_choice(*this, address, value);
        case Kind::text:
            if (!text || text->size() > size) return takes("text of at most ", size, " bytes");
            assign_text(address, *text);
            return {};
        case Kind::entity:
            if (const EntityId* id = std::get_if<EntityId>(&value)) return store(address, *id);
            if (text) return store(address, text->empty() ? EntityId::none : entity_id(*text));
            return takes("an entity's id or name");
        case Kind::nested:
            break;
    }
    panic("a nested struct has no single value");
}

}  // namespace sprawl::reflection
