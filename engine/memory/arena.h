#pragma once

#include <sprawl/memory/source.h>

#include <memory>
#include <span>
#include <type_traits>

namespace sprawl::memory {

/// A source whose blocks are all taken back together.
class Arena : public Source {
public:
    void free(void*) final {}

    /// `count` default-initialised elements: plain data is not cleared.
    template <class T>
        requires std::is_trivially_destructible_v<T>
    [[nodiscard]] std::span<T> array(std::size_t count, CallSite site = CallSite::current()) {
        T* elements =
            static_cast<T*>(allocate(count * sizeof(T), alignof(T), site));  // NOLINT(bugprone-sizeof-expression)
        std::uninitialized_default_construct_n(elements, count);
        return {elements, count};
    }

protected:
    ~Arena() = default;
};

}  // namespace sprawl::memory
