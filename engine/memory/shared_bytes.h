#pragma once

#include <sprawl/memory/pool.h>

#include <span>
#include <utility>

namespace sprawl::memory {

/// A counted block of bytes from a pool, aligned to 16. Copies share the block, and the last one frees it.
/// Threads: different copies may be made and dropped at the same time. The bytes themselves are not guarded.
class SharedBytes {
public:
    SharedBytes() = default;
    SharedBytes(const SharedBytes& other);
    SharedBytes(SharedBytes&& other) noexcept
        : data_{std::exchange(other.data_, nullptr)}, size_{std::exchange(other.size_, 0)} {}
    SharedBytes& operator=(SharedBytes other) noexcept {
        std::swap(data_, other.data_);
        std::swap(size_, other.size_);
        return *this;
    }
    ~SharedBytes();

    /// The bytes are not cleared.
    [[nodiscard]] static SharedBytes allocate(Pool& pool, std::size_t size, CallSite site = CallSite::current());
    /// Fails as `Pool::try_allocate` does.
    [[nodiscard]] static Result<SharedBytes> try_allocate(Pool& pool, std::size_t size,
                                                          CallSite site = CallSite::current());

    [[nodiscard]] std::byte* data() const { return data_; }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] std::span<std::byte> span() const { return {data_, size_}; }

private:
    SharedBytes(Pool& pool, void* block, std::size_t size);

    std::byte* data_ = nullptr;
    std::size_t size_ = 0;
};

}  // namespace sprawl::memory
