// Between the values of a world's files and those of the editor's methods.
#pragma once

#include <sprawl/import/authoring/value.h>
#include <sprawl/remote/methods.h>

namespace sprawl::editor {

using remote::Json;

/// On one line. Fails with `bad_input` if it holds a null.
[[nodiscard]] Result<std::string> toml_of(const Json& json);
[[nodiscard]] Json json_of(const import::authoring::Value& value);

}  // namespace sprawl::editor
