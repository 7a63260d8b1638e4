// What is known about a type at run time. describe.h makes it.
// The namespace is not named for its folder, because `reflect` is a function in math.
#pragma once

#include <sprawl/core/result.h>
#include <sprawl/memory/containers.h>
#include <sprawl/reflect/value.h>

#include <optional>
#include <span>

namespace sprawl::reflection {

class Type;

enum class Kind : std::uint8_t {
    flag,
    signed_integer,
    unsigned_integer,
    real,
    vector,    ///< Two to four floats.
    rotation,  ///< A `Quat`.
    position,  ///< A `WorldPosition`.
    choice,    ///< A described enum.
    text,      ///< A `Text<N>`.
    entity,
    nested,  ///< A described struct, whose properties are named like "engine.power".
};

/// How a value lies in memory.
struct Field {
    Kind kind = Kind::flag;
    bool is_signed = false;
    std::uint32_t size = 0;      ///< In bytes; of text, the most that it holds.
    const Type* type = nullptr;  ///< Of a choice or a nested struct.
    std::string_view (*view_text)(const void* address) = nullptr;
    void (*assign_text)(void* address, std::string_view text) = nullptr;

    /// Not for a nested struct.
    [[nodiscard]] Value read(const void* address) const;
    /// Converts whatever loses no meaning, such as 3.0 to an integer. Otherwise it fails and writes nothing.
    [[nodiscard]] Result<> write(void* address, const Value& value) const;
};

enum class Editable : bool { no, yes };

struct Property {
    std::string_view name;
    std::string_view category;
    Editable editable = Editable::yes;  ///< For an editor to honour. Templates and saves set every property.
    std::uint32_t offset = 0;
    Field field;
};

struct Enumerator {
    std::string_view name;
    std::int64_t number = 0;
};

/// Tells C++ types apart with no RTTI. It differs from run to run, so it must not be stored or sorted by.
using TypeKey = const void*;

namespace detail {
template <class T>
inline constexpr char kKeyOf = 0;
}

template <class T>
[[nodiscard]] constexpr TypeKey key_of() {
    return &detail::kKeyOf<std::remove_cvref_t<T>>;
}

/// A member function that takes an event.
struct Handler {
    TypeKey event = nullptr;
    TypeKey context = nullptr;  ///< Of the parameter before the event, if there is one.
    std::uint32_t offset = 0;   ///< Of the parent that has the function: add it to the object's address.
    /// `event` need not be aligned.
    void (*call)(void* object, const void* context, const void* event) = nullptr;
};

/// The description of a struct or an enum. It lasts as long as the process.
/// Threads: safe from any thread. The objects that it is given are not guarded.
class Type {
public:
    static constexpr std::size_t kMostProperties = 64, kMostEnumerators = 64, kMostHandlers = 32;

    [[nodiscard]] std::string_view name() const { return name_; }
    [[nodiscard]] const Type* parent() const { return parent_; }
    /// Its parent's come first.
    [[nodiscard]] std::span<const Property> properties() const { return {properties_.data(), properties_.size()}; }
    [[nodiscard]] std::span<const Handler> handlers() const { return {handlers_.data(), handlers_.size()}; }
    [[nodiscard]] std::span<const Enumerator> enumerators() const { return {enumerators_.data(), enumerators_.size()}; }

    /// The property at a path such as "engine.power", with its offset from the start of this type.
    [[nodiscard]] std::optional<Property> find(std::string_view path) const;
    /// Their errors name the type and the property. Text that `get` gives lies in the object.
    [[nodiscard]] Result<Value> get(const void* object, std::string_view path) const;
    [[nodiscard]] Result<> set(void* object, std::string_view path, const Value& value) const;

    /// Of the values of all properties.
    [[nodiscard]] std::uint64_t hash(const void* object) const;

private:
    template <class T>
    friend class Description;

    [[nodiscard]] Result<Property> find_single(std::string_view path) const;
    void inherit(const Type& parent, std::uint32_t offset);
    void add(const Property& property);
    void add(const Handler& handler);
    void add(const Enumerator& enumerator);

    std::string_view name_;
    const Type* parent_ = nullptr;
    StaticVector<Property, kMostProperties> properties_;
    StaticVector<Handler, kMostHandlers> handlers_;
    StaticVector<Enumerator, kMostEnumerators> enumerators_;
};

}  // namespace sprawl::reflection
