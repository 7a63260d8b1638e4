#pragma once

#include <sprawl/memory/containers.h>

#include <cstdint>
#include <optional>

namespace sprawl::scene::detail {

/// Hands out the lowest free index, which keeps the range that the GPU walks short.
class SlotAllocator {
public:
    explicit SlotAllocator(std::uint32_t capacity);

    [[nodiscard]] std::optional<std::uint32_t> acquire();
    void release(std::uint32_t slot);
    /// One past the highest slot in use.
    [[nodiscard]] std::uint32_t end() const { return end_; }
    [[nodiscard]] std::uint32_t room() const { return capacity_ - used_count_; }
    [[nodiscard]] bool is_used(std::uint32_t slot) const {
        return slot < end_ && (used_[slot / 64] >> (slot % 64) & 1) != 0;
    }

private:
    Vector<std::uint64_t> used_;
    std::uint32_t capacity_;
    std::uint32_t first_open_word_ = 0;
    std::uint32_t end_ = 0;
    std::uint32_t used_count_ = 0;
};

}  // namespace sprawl::scene::detail
