#pragma once

#include <concepts>
#include <cstddef>

namespace sprawl::memory {

struct AllocatorMetrics {
    std::size_t capacity = 0;  ///< Bytes that the allocator holds.
    std::size_t used = 0;      ///< The sum of the live blocks' `block_size`.
    std::size_t blocks = 0;    ///< Live blocks.
};

/// All that a `Pool` needs of an allocator. It need not be thread-safe: its pool lets one call in at a time.
///
/// - `allocate` gives a block at a multiple of `alignment`, a power of two, or null when there is no room.
/// - `reallocate` keeps the contents of a live block. With no room it gives null and leaves the block as it was.
/// - `block_size` is what a live block takes up: at least what was asked for.
template <class T>
concept Allocator = requires(T& allocator, void* block, std::size_t size, std::size_t alignment) {
    { allocator.allocate(size, alignment) } -> std::same_as<void*>;
    { allocator.reallocate(block, size, alignment) } -> std::same_as<void*>;
    allocator.free(block);
    { allocator.block_size(block) } -> std::same_as<std::size_t>;
    { allocator.metrics() } -> std::same_as<AllocatorMetrics>;
};

/// Refers to any `Allocator`, and does not own it.
class AllocatorRef {
public:
    constexpr AllocatorRef() = default;

    template <class T>
        requires(!std::same_as<T, AllocatorRef>) && Allocator<T>
    AllocatorRef(T& allocator) : self_{&allocator}, calls_{&kCalls<T>} {}

    void* allocate(std::size_t size, std::size_t alignment) const { return calls_->allocate(self_, size, alignment); }
    void* reallocate(void* block, std::size_t size, std::size_t alignment) const {
        return calls_->reallocate(self_, block, size, alignment);
    }
    void free(void* block) const { calls_->free(self_, block); }
    std::size_t block_size(void* block) const { return calls_->block_size(self_, block); }
    AllocatorMetrics metrics() const { return calls_->metrics(self_); }
    explicit operator bool() const { return self_ != nullptr; }

private:
    struct Calls {
        void* (*allocate)(void*, std::size_t, std::size_t);
        void* (*reallocate)(void*, void*, std::size_t, std::size_t);
        void (*free)(void*, void*);
        std::size_t (*block_size)(void*, void*);
        AllocatorMetrics (*metrics)(void*);
    };

    template <class T>
    static constexpr Calls kCalls{
        [](void* self, auto... arguments) { return static_cast<T*>(self)->allocate(arguments...); },
        [](void* self, auto... arguments) { return static_cast<T*>(self)->reallocate(arguments...); },
        [](void* self, void* block) { static_cast<T*>(self)->free(block); },
        [](void* self, void* block) { return static_cast<T*>(self)->block_size(block); },
        [](void* self) { return static_cast<T*>(self)->metrics(); }};

    void* self_ = nullptr;
    const Calls* calls_ = nullptr;
};

}  // namespace sprawl::memory
