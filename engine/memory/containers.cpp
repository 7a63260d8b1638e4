#include <sprawl/core/assert.h>

#include <boost/assert/source_location.hpp>
#include <boost/throw_exception.hpp>

// Built without exceptions, Boost calls these where it would throw. They are weak, so a program may have its own.
namespace boost {

[[gnu::weak]] void throw_exception(const std::exception& failure) { sprawl::panic(failure.what()); }

[[gnu::weak]] void throw_exception(const std::exception& failure, const source_location&) {
    sprawl::panic(failure.what());
}

}  // namespace boost
