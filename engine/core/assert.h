#pragma once

#include <source_location>
#include <string_view>

namespace sprawl {

/// Prints the message and its place, then aborts. For bugs and for failures that nothing can recover from.
[[noreturn]] void panic(std::string_view message, std::source_location place = std::source_location::current());

}  // namespace sprawl

/// Catches a caller's bug in every build.
#define SPRAWL_CHECK(condition, message) (__builtin_expect(!(condition), 0) ? ::sprawl::panic(message) : void())

/// The same for hot paths: checked only where NDEBUG is not set.
#ifdef NDEBUG
#define SPRAWL_ASSERT(condition, message) void(sizeof(!(condition)))
#else
#define SPRAWL_ASSERT(condition, message) SPRAWL_CHECK(condition, message)
#endif
