#pragma once

namespace sprawl::shaderc {

/// The path of the compiler that built this program.
const char* clang_program();

}  // namespace sprawl::shaderc
