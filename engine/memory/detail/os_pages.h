#pragma once

#include <cstddef>

namespace sprawl::memory::detail {

inline constexpr std::size_t kOsPage = 4096;

/// Zeroed pages, or null.
std::byte* map_pages(std::size_t size);
/// Zeroed pages that cost nothing until they are touched. Aborts if there is no address space.
std::byte* reserve_pages(std::size_t size);
/// Asks for pages of 2 MiB, which spare the TLB. The OS may decline.
void prefer_huge_pages(std::byte* pages, std::size_t size);
/// Changes the size of a mapping, moving it if need be. Null leaves it as it was.
std::byte* remap_pages(std::byte* pages, std::size_t size, std::size_t new_size);
void unmap_pages(std::byte* pages, std::size_t size);

}  // namespace sprawl::memory::detail
