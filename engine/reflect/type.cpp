#include <sprawl/core/assert.h>
#include <sprawl/reflect/type.h>

#include <algorithm>
#include <bit>

namespace sprawl::reflection {

std::uint64_t hash_of(const Value& value) {
    const auto bits = []<class T>(const T& held) {
        if constexpr (std::same_as<T, Numbers>) {
            std::uint64_t hash = held.count;
            for (const double lane : held.lanes) hash = hash_combine(hash, std::bit_cast<std::uint64_t>(lane));
            return hash;
        } else if constexpr (std::same_as<T, std::string_view>) {
            return hash_name(held);
        } else if constexpr (std::same_as<T, bool>) {
            return std::uint64_t{held};
        } else {
            return std::bit_cast<std::uint64_t>(held);
        }
    };
    return hash_combine(value.index(), std::visit(bits, value));
}

std::optional<Property> Type::find(std::string_view path) const {
    const std::size_t dot = path.find('.');
    const auto outer = std::ranges::find(properties_, path.substr(0, dot), &Property::name);
    if (outer == properties_.end()) return std::nullopt;
    if (dot == std::string_view::npos) return *outer;
    if (outer->field.kind != Kind::nested) return std::nullopt;

    std::optional<Property> inner = outer->field.type->find(path.substr(dot + 1));
    if (inner) inner->offset += outer->offset;
    if (inner && outer->editable == Editable::no) inner->editable = Editable::no;
    return inner;
}

Result<Property> Type::find_single(std::string_view path) const {
    const std::optional<Property> property = find(path);
    if (!property) return fail(ErrorCode::not_found, name_, " has no property '", path, "'");
    if (property->field.kind == Kind::nested) {
        return fail(ErrorCode::bad_input, name_, ".", path, " is a whole ", property->field.type->name(),
                    ": name one of its properties");
    }
    return *property;
}

Result<Value> Type::get(const void* object, std::string_view path) const {
    const Property property = SPRAWL_TRY(find_single(path));
    return property.field.read(static_cast<const std::byte*>(object) + property.offset);
}

Result<> Type::set(void* object, std::string_view path, const Value& value) const {
    const Property property = SPRAWL_TRY(find_single(path));
    const Result<> written = property.field.write(static_cast<std::byte*>(object) + property.offset, value);
    if (!written) return fail(written.error().code, name_, ".", path, " ", written.error().message);
    return {};
}

std::uint64_t Type::hash(const void* object) const {
    std::uint64_t hash = 0;
    for (const Property& property : properties_) {
        const std::byte* address = static_cast<const std::byte*>(object) + property.offset;
        const Field& field = property.field;
        hash =
            hash_combine(hash, field.kind == Kind::nested ? field.type->hash(address) : hash_of(field.read(address)));
    }
    return hash;
}

void Type::inherit(const Type& parent, std::uint32_t offset) {
    SPRAWL_CHECK(!parent_ && properties_.empty() && handlers_.empty(), "a type has one parent, which is named first");
    parent_ = &parent;
    properties_ = parent.properties_;
    handlers_ = parent.handlers_;
    for (Property& property : properties_) property.offset += offset;
    for (Handler& handler : handlers_) handler.offset += offset;
}

void Type::add(const Property& property) {
    SPRAWL_CHECK(!property.name.empty() && !property.name.contains('.') && !find(property.name),
                 (Text<200>{name_, ": the property name '", property.name, "' is empty, dotted or taken"}));
    SPRAWL_CHECK(properties_.size() < kMostProperties, (Text<200>{name_, " has too many properties"}));
    properties_.push_back(property);
}

void Type::add(const Handler& handler) {
    SPRAWL_CHECK(handlers_.size() < kMostHandlers, (Text<200>{name_, " has too many handlers"}));
    handlers_.push_back(handler);
}

void Type::add(const Enumerator& enumerator) {
    SPRAWL_CHECK(enumerators_.size() < kMostEnumerators, (Text<200>{name_, " has too many enumerators"}));
    enumerators_.push_back(enumerator);
}

}  // namespace sprawl::reflection
