#pragma once

#include <sprawl/memory/allocators/tlsf.h>
#include <sprawl/memory/pools.h>
#include <sprawl/memory/shared_bytes.h>
#include <sprawl/ui/caches.h>

#include <boost/intrusive/list.hpp>

#include <mutex>

namespace sprawl::ui::detail {

/// Arrays by key, in one block of memory. Threads: any.
class Cache {
public:
    explicit Cache(std::size_t budget);

    /// Replaces `values` with those of the key. If there are none, `make()` fills it, with no lock held.
    template <class T>
    void get(std::uint64_t key, Vector<T>& values, auto make) {
        {
            const std::scoped_lock lock{mutex_};
            if (const Entry* entry = find(key)) {
                const auto* first = reinterpret_cast<const T*>(entry + 1);
                const std::size_t count = entry->bytes / sizeof(T);
                return values.assign(first, first + count);
            }
        }
        values.clear();
        make();
        store(key, std::as_bytes(std::span{values.data(), values.size()}));
    }

    [[nodiscard]] CacheUse use() const;

private:
    struct Entry : boost::intrusive::list_base_hook<boost::intrusive::link_mode<boost::intrusive::normal_link>> {
        std::uint64_t key;
        std::size_t bytes;  ///< Which follow it.
    };

    [[nodiscard]] const Entry* find(std::uint64_t key);
    void store(std::uint64_t key, std::span<const std::byte> bytes);
    void evict_oldest();

    mutable std::mutex mutex_;
    memory::SharedBytes block_;
    memory::TlsfAllocator allocator_{block_.span()};
    std::size_t most_entries_;
    HashMap<std::uint64_t, Entry*> entries_{memory::pools::ui};
    boost::intrusive::list<Entry> by_age_;
    CacheUse use_;
};

}  // namespace sprawl::ui::detail
