#include <sprawl/resource/dependencies.h>
#include <sprawl/resource/detail/archive.h>

namespace sprawl::resource {

Shared<detail::Entry> Dependencies::add(const detail::Request& request) {
    return archive_.add_dependency(dependent_, request);
}

}  // namespace sprawl::resource
