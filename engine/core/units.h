#pragma once

#include <cstddef>

namespace sprawl {

inline namespace literals {

consteval std::size_t operator""_KiB(unsigned long long count) { return count << 10; }
consteval std::size_t operator""_MiB(unsigned long long count) { return count << 20; }
consteval std::size_t operator""_GiB(unsigned long long count) { return count << 30; }
consteval std::size_t operator""_MB(unsigned long long count) { return count * 1'000'000; }

}  // namespace literals

}  // namespace sprawl
