#pragma once

#include <cstddef>
#include <source_location>

namespace sprawl::memory {

inline constexpr std::size_t kDefaultAlignment = 16;

/// The place in the code that asked for a block.
using CallSite = std::source_location;

/// What a container takes its memory from: a `Pool`, a `FrameAllocator` or a `Scratch`.
/// Ownership: a source outlives its blocks. Threads: as each kind says.
class Source {
public:
    Source(const Source&) = delete;
    Source& operator=(const Source&) = delete;

    /// Never returns null. `alignment` is a power of two.
    [[nodiscard]] virtual void* allocate(std::size_t size, std::size_t alignment = kDefaultAlignment,
                                         CallSite site = CallSite::current()) = 0;
    /// Takes a block of this source, or null.
    virtual void free(void* block) = 0;

protected:
    constexpr Source() = default;
    ~Source() = default;
};

}  // namespace sprawl::memory
