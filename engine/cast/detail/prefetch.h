#pragma once

#include <span>

namespace sprawl::cast::detail {

/// A crowd is larger than the cache, so most of its time would go in waiting for memory.
template <class T>
void prefetch(std::span<T> values) {
    constexpr std::size_t kCacheLine = 64;
    const auto* bytes = reinterpret_cast<const char*>(values.data());
    for (std::size_t at = 0; at < values.size_bytes(); at += kCacheLine) __builtin_prefetch(bytes + at, 1);
}

}  // namespace sprawl::cast::detail
