#pragma once

#include "entry.h"

namespace sprawl::shaderc {

/// C++ that defines shader::program_of() for each compiled entry of `header`, and a function that lists them. It
/// includes the header by that path.
std::string embed(const std::string& header, const std::vector<Entry>& entries, const std::string& list_name);

/// What tools/reload reads: a line "sprawl-shaders 1", and then for each entry point a line with its qualified name,
/// its interface and the bytes in each of its four modules, followed by those modules.
std::string pack(const std::vector<Entry>& entries);

}  // namespace sprawl::shaderc
