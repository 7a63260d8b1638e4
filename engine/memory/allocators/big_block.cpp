#include <sprawl/memory/allocators/big_block.h>
#include <sprawl/memory/detail/blocks.h>
#include <sprawl/memory/detail/os_pages.h>

namespace sprawl::memory {

using namespace detail;

namespace {

/// Lies just before a block.
struct Header {
    std::size_t mapped;
    std::size_t offset;  ///< Of the block, from the start of the mapping.
    std::size_t size;
};

SPRAWL_READS_POISON Header header_of(void* block) {
    const Header* header = static_cast<Header*>(block) - 1;
    return {header->mapped, header->offset, header->size};
}

std::size_t mapping_size(std::size_t offset, std::size_t size) {
    return align_up(offset + std::min(size, kImpossibleSize) + kRedZone, kOsPage);
}

}  // namespace

void* BigBlockAllocator::open(std::byte* pages, std::size_t mapped, std::size_t offset, std::size_t size) {
    std::byte* block = pages + offset;
    reinterpret_cast<Header*>(block)[-1] = {mapped, offset, size};
    poison(pages, offset);
    poison(block + size, mapped - offset - size);
    mapped_ += mapped;
    used_ += size;
    ++blocks_;
    return block;
}

void BigBlockAllocator::close(void* block) {
    const Header header = header_of(block);
    unpoison(static_cast<std::byte*>(block) - header.offset, header.mapped);
    mapped_ -= header.mapped;
    used_ -= header.size;
    --blocks_;
}

void* BigBlockAllocator::allocate(std::size_t size, std::size_t alignment) {
    alignment = std::max(alignment, kCacheLine);
    const std::size_t mapped = mapping_size(alignment, size);
    std::byte* pages = map_pages(mapped);
    if (!pages) return nullptr;
    return open(pages, mapped, static_cast<std::size_t>(align_up(pages + sizeof(Header), alignment) - pages), size);
}

void* BigBlockAllocator::reallocate(void* block, std::size_t size, std::size_t alignment) {
    // A moved mapping keeps only page alignment, and ThreadSanitizer does not follow it.
    if (alignment > kOsPage || !is_aligned(block, alignment) || __has_feature(thread_sanitizer)) {
        return move_block(*this, block, size, alignment);
    }
    const Header old = header_of(block);
    std::byte* old_pages = static_cast<std::byte*>(block) - old.offset;
    const std::size_t mapped = mapping_size(old.offset, size);
    close(block);
    if (std::byte* pages = remap_pages(old_pages, old.mapped, mapped)) return open(pages, mapped, old.offset, size);
    open(old_pages, old.mapped, old.offset, old.size);
    return nullptr;
}

void BigBlockAllocator::free(void* block) {
    const Header header = header_of(block);
    close(block);
    unmap_pages(static_cast<std::byte*>(block) - header.offset, header.mapped);
}

std::size_t BigBlockAllocator::block_size(void* block) const { return header_of(block).size; }

}  // namespace sprawl::memory
