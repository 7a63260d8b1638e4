// Describing a type: a function named `describe`, beside it in its namespace.
//
//     struct Door {
//         bool is_locked = false;
//         float angle = 0;
//         void unlock(const Unlock&) { is_locked = false; }
//     };
//     inline void describe(reflection::Description<Door>& type) {
//         type.name("Door").category("State").property("is_locked", &Door::is_locked);
//         type.property("angle", &Door::angle, reflection::Editable::no).handler<&Door::unlock>();
//     }
#pragma once

#include <sprawl/core/assert.h>
#include <sprawl/math/quaternion.h>
#include <sprawl/math/world_position.h>
#include <sprawl/reflect/type.h>

#include <bit>
#include <cstring>

namespace sprawl::reflection {

template <class T>
class Description;

template <class T>
concept Described = requires(Description<T>& description) { describe(description); };

/// Safe from any thread. The first call runs `describe`.
template <Described T>
[[nodiscard]] const Type& type_of() {
    static const Type type = Description<T>::run();
    return type;
}

namespace detail {

template <class T>
constexpr std::size_t kTextCapacity = 0;
template <std::size_t Capacity>
constexpr std::size_t kTextCapacity<Text<Capacity>> = Capacity;

template <class T>
[[nodiscard]] T load_unaligned(const void* address) {
    std::array<std::byte, sizeof(T)> bytes;
    std::memcpy(bytes.data(), address, sizeof(T));
    return std::bit_cast<T>(bytes);
}

template <auto Function, class Owner, class Event>
Handler make_handler(void (Owner::*)(const Event&)) {
    return {.event = key_of<Event>(), .call = [](void* object, const void*, const void* event) {
                (static_cast<Owner*>(object)->*Function)(load_unaligned<Event>(event));
            }};
}

template <auto Function, class Owner, class Context, class Event>
Handler make_handler(void (Owner::*)(Context, const Event&)) {
    return {.event = key_of<Event>(),
            .context = key_of<Context>(),
            .call = [](void* object, const void* context, const void* event) {
                (static_cast<Owner*>(object)->*Function)(*static_cast<const std::remove_cvref_t<Context>*>(context),
                                                         load_unaligned<Event>(event));
            }};
}

template <class Owner, class Member>
Owner* owner_of(Member Owner::*);

}  // namespace detail

template <class T>
[[nodiscard]] Field field_of() {
    if constexpr (std::same_as<T, bool>) {
        return {Kind::flag, false, sizeof(T)};
    } else if constexpr (std::integral<T>) {
        return {std::is_signed_v<T> ? Kind::signed_integer : Kind::unsigned_integer, std::is_signed_v<T>, sizeof(T)};
    } else if constexpr (std::same_as<T, float> || std::same_as<T, double>) {
        return {Kind::real, true, sizeof(T)};
    } else if constexpr (std::same_as<T, float2> || std::same_as<T, float3> || std::same_as<T, float4>) {
        return {Kind::vector, true, sizeof(T)};
    } else if constexpr (std::same_as<T, Quat>) {
        return {Kind::rotation, true, sizeof(T)};
    } else if constexpr (std::same_as<T, WorldPosition>) {
        return {Kind::position, true, sizeof(T)};
    } else if constexpr (std::same_as<T, EntityId>) {
        return {Kind::entity, false, sizeof(T)};
    } else if constexpr (detail::kTextCapacity<T> > 0) {
        return {.kind = Kind::text,
                .size = detail::kTextCapacity<T>,
                .view_text = [](const void* address) { return static_cast<const T*>(address)->view(); },
                .assign_text = [](void* address, std::string_view text) { *static_cast<T*>(address) = T{text}; }};
    } else if constexpr (std::is_enum_v<T>) {
        return {Kind::choice, std::is_signed_v<std::underlying_type_t<T>>, sizeof(T), &type_of<T>()};
    } else {
        static_assert(Described<T>, "a property is of a kind in reflection::Kind, or has a describe() of its own");
        return {Kind::nested, false, sizeof(T), &type_of<T>()};
    }
}

/// What `describe` fills in. Names are string literals. Saves go by them, so renaming loses what was saved.
template <class T>
class Description {
public:
    Description& name(std::string_view type_name) {
        type_.name_ = type_name;
        return *this;
    }

    /// Takes over the properties and handlers of a described base class. It comes before any of its own.
    template <class Parent>
    Description& parent() {
        type_.inherit(type_of<Parent>(), offset_of(static_cast<const Parent&>(sample_)));
        return *this;
    }

    /// Of the properties that follow.
    Description& category(std::string_view category_name) {
        category_ = category_name;
        return *this;
    }

    template <class Owner, class Member>
    Description& property(std::string_view property_name, Member Owner::* member, Editable editable = Editable::yes) {
        type_.add(Property{property_name, category_, editable, offset_of(sample_.*member), field_of<Member>()});
        return *this;
    }

    /// A member `void f(const Event&)` or `void f(Context, const Event&)`. An event is any trivially copyable struct.
    template <auto Function>
    Description& handler() {
        using Owner = std::remove_pointer_t<decltype(detail::owner_of(Function))>;
        Handler made = detail::make_handler<Function>(Function);
        made.offset = offset_of(static_cast<const Owner&>(sample_));
        type_.add(made);
        return *this;
    }

    Description& enumerator(std::string_view enumerator_name, T value)
        requires std::is_enum_v<T>
    {
        type_.add(Enumerator{enumerator_name, std::int64_t(value)});
        return *this;
    }

private:
    template <Described Other>
    friend const Type& type_of();

    static Type run() {
        Description description;
        describe(description);
        SPRAWL_CHECK(!description.type_.name_.empty(), "a described type needs a name");
        return description.type_;
    }

    template <class Part>
    std::uint32_t offset_of(const Part& part) const {
        return std::uint32_t(reinterpret_cast<const std::byte*>(&part) - reinterpret_cast<const std::byte*>(&sample_));
    }

    Type type_;
    std::string_view category_;
    T sample_{};
};

/// Of anything that a property can be, or of any text. Text is not copied.
template <class T>
[[nodiscard]] Value to_value(const T& from) {
    if constexpr (std::same_as<T, Value> || std::same_as<T, Numbers>) {
        return from;
    } else if constexpr (std::convertible_to<const T&, std::string_view>) {
        return std::string_view{from};
    } else {
        return field_of<T>().read(&from);
    }
}

template <Described T>
[[nodiscard]] Result<Value> get(const T& object, std::string_view path) {
    return type_of<T>().get(&object, path);
}

template <Described T, class From>
[[nodiscard]] Result<> set(T& object, std::string_view path, const From& value) {
    return type_of<T>().set(&object, path, to_value(value));
}

}  // namespace sprawl::reflection
