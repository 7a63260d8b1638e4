#include <sprawl/memory/detail/blocks.h>
#include <sprawl/memory/shared_bytes.h>

#include <atomic>

namespace sprawl::memory {
namespace {

struct alignas(kDefaultAlignment) Header {
    Pool* pool;
    std::atomic<std::size_t> owners{1};
};

Header& header_of(std::byte* data) { return reinterpret_cast<Header*>(data)[-1]; }

std::size_t with_header(std::size_t size) { return std::min(size, detail::kImpossibleSize) + sizeof(Header); }

}  // namespace

SharedBytes::SharedBytes(Pool& pool, void* block, std::size_t size)
    : data_{reinterpret_cast<std::byte*>(new (block) Header{&pool} + 1)}, size_{size} {}

SharedBytes::SharedBytes(const SharedBytes& other) : data_{other.data_}, size_{other.size_} {
    if (data_) header_of(data_).owners.fetch_add(1, std::memory_order_relaxed);
}

SharedBytes::~SharedBytes() {
    if (!data_) return;
    Header& header = header_of(data_);
    if (header.owners.fetch_sub(1, std::memory_order_acq_rel) == 1) header.pool->free(&header);
}

SharedBytes SharedBytes::allocate(Pool& pool, std::size_t size, CallSite site) {
    return {pool, pool.allocate(with_header(size), alignof(Header), site), size};
}

Result<SharedBytes> SharedBytes::try_allocate(Pool& pool, std::size_t size, CallSite site) {
    return SharedBytes{pool, SPRAWL_TRY(pool.try_allocate(with_header(size), alignof(Header), site)), size};
}

}  // namespace sprawl::memory
