#include <sprawl/core/assert.h>

#include <cstdio>
#include <cstdlib>

namespace sprawl {

void panic(std::string_view message, std::source_location place) {
    std::fprintf(stderr, "%s:%u: %.*s\n", place.file_name(), place.line(), static_cast<int>(message.size()),
                 message.data());
    std::abort();
}

}  // namespace sprawl
