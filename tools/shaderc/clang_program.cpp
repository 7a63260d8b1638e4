// A file of its own, so that the compiler's cache serves the rest in any checkout.
#include "clang_program.h"

namespace sprawl::shaderc {

const char* clang_program() { return SPRAWL_CLANG_PROGRAM; }

}  // namespace sprawl::shaderc
