#pragma once

#include <sprawl/render/settings.h>
#include <sprawl/shader/program.h>

#include <algorithm>

namespace sprawl::render {

/// Whether the game has a shader in place of this one.
template <auto Entry>
[[nodiscard]] bool is_replaced(const Settings& settings) {
    return std::ranges::contains(settings.placeholders.programs, &shader::program_of<Entry>,
                                 &shader::Program::replaced);
}

}  // namespace sprawl::render
