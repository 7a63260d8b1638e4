#include <sprawl/core/assert.h>
#include <sprawl/core/text.h>
#include <sprawl/memory/detail/os_pages.h>

#include <sys/mman.h>

namespace sprawl::memory::detail {
namespace {

std::byte* or_null(void* pages) { return pages == MAP_FAILED ? nullptr : static_cast<std::byte*>(pages); }

std::byte* map(std::size_t size, int flags) {
    return or_null(mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0));
}

}  // namespace

std::byte* map_pages(std::size_t size) { return map(size, 0); }

std::byte* reserve_pages(std::size_t size) {
    std::byte* pages = map(size, MAP_NORESERVE);
    SPRAWL_CHECK(pages, (Text<128>{"cannot reserve ", size, " bytes of address space; is `ulimit -v` set?"}));
    return pages;
}

void prefer_huge_pages(std::byte* pages, std::size_t size) { madvise(pages, size, MADV_HUGEPAGE); }

std::byte* remap_pages(std::byte* pages, std::size_t size, std::size_t new_size) {
    return or_null(mremap(pages, size, new_size, MREMAP_MAYMOVE));
}

void unmap_pages(std::byte* pages, std::size_t size) { munmap(pages, size); }

}  // namespace sprawl::memory::detail
