#pragma once

#include <sprawl/core/result.h>
#include <sprawl/core/units.h>
#include <sprawl/memory/allocator.h>
#include <sprawl/memory/source.h>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace sprawl::memory {

namespace detail {
enum class PoolSlot : std::uint32_t;
}

inline constexpr std::size_t kNoBudget = 0;

/// A named account of memory. What it holds also counts against its parent, and so on up.
///
///     Pool sectors{"sectors", pools::streaming, 64_MB};
///     Vector<Node> nodes{sectors};
///
/// Threads: every call is safe from any thread, and any thread may free any block.
/// Ownership: a pool outlives its blocks and its children. One that dies holding memory reports a leak.
/// At most 512 pools exist at a time; names are cut to 47 bytes.
class Pool final : public Source {
public:
    explicit Pool(std::string_view name, std::size_t budget = kNoBudget);
    /// With an `allocator`, which must outlive the pool, blocks come from it and not from the default allocator.
    Pool(std::string_view name, Pool& parent, std::size_t budget = kNoBudget, AllocatorRef allocator = {});
    constexpr explicit Pool(detail::PoolSlot standard_slot) : slot_{standard_slot} {}
    ~Pool();

    /// Succeeds even past the budget, which is then reported by name. Aborts if the allocator has no room.
    [[nodiscard]] void* allocate(std::size_t size, std::size_t alignment = kDefaultAlignment,
                                 CallSite site = CallSite::current()) override;
    /// Fails with `over_budget`, naming this pool or the ancestor in the way, or with `full` if the allocator has no
    /// room.
    [[nodiscard]] Result<void*> try_allocate(std::size_t size, std::size_t alignment = kDefaultAlignment,
                                             CallSite site = CallSite::current());
    /// As `allocate`, keeping the contents. A null block allocates; a size of zero frees and gives null.
    [[nodiscard]] void* reallocate(void* block, std::size_t size, std::size_t alignment = kDefaultAlignment,
                                   CallSite site = CallSite::current());
    void free(void* block) override;
    /// The bytes that a live block is charged for.
    [[nodiscard]] std::size_t block_size(void* block) const;

    /// Accounts for one block that lives elsewhere, such as on the GPU. Each charge is undone by one `release`.
    void charge(std::size_t size);
    /// Fails with `over_budget`, having charged nothing.
    [[nodiscard]] Result<> try_charge(std::size_t size);
    void release(std::size_t size);

    [[nodiscard]] std::string_view name() const;
    [[nodiscard]] Pool* parent() const;
    [[nodiscard]] std::size_t budget() const;
    void set_budget(std::size_t budget);
    /// Bytes held now, children included. Takes a short lock: fine each frame, too slow for each allocation.
    [[nodiscard]] std::size_t used() const;
    /// The highest `used`. It can miss a brief rise of small blocks, of up to 64 KiB for each thread and pool.
    [[nodiscard]] std::size_t peak() const;

private:
    detail::PoolSlot slot_;
};

}  // namespace sprawl::memory
