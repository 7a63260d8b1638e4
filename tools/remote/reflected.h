// Type descriptions and their values, as JSON. Threads: pure.
#pragma once

#include <sprawl/reflect/type.h>
#include <sprawl/remote/methods.h>

namespace sprawl::remote {

/// '#' and 16 hexadecimal digits, since a JSON number would lose bits.
[[nodiscard]] std::string text_of(reflection::EntityId id);
/// From that, or else from a name.
[[nodiscard]] reflection::EntityId entity_in(std::string_view text);

[[nodiscard]] Json json_of_value(const reflection::Value& value);
/// Its text lies in `json`.
[[nodiscard]] Result<reflection::Value> value_in(const Json& json);

/// `name`, `parent` and `properties`: each a `name`, `category`, `editable` and `kind`, and the `length` of a vector or
/// text or the `choices` of an enum. Those of a nested struct are named like "engine.power".
[[nodiscard]] Json describe_type(const reflection::Type& type);

}  // namespace sprawl::remote
