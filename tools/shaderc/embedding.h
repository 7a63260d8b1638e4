#pragma once

#include "entry.h"

namespace sprawl::shaderc {

/// C++ that defines shader::program_of() for each compiled entry of `header`, and a function that lists them.
std::string embed(const std::string& header, const std::vector<Entry>& entries, const std::string& list_name);

}  // namespace sprawl::shaderc
