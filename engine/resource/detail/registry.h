#pragma once

#include <sprawl/resource/detail/load.h>

#include <shared_mutex>

namespace sprawl::resource::detail {

/// The live entries of each part, so that requests for one resource share an entry. Threads: any.
class Registry : public std::enable_shared_from_this<Registry> {
public:
    explicit Registry(std::size_t part_count);

    /// Null if there is none, or if its last token is being dropped.
    [[nodiscard]] Shared<Entry> find(std::uint32_t part, const void* type);
    /// Lists the entry of `load` and gives it back, unless another request has been quicker: then it gives that one.
    [[nodiscard]] Shared<Entry> add(const Shared<Entry>& entry, const void* type, Shared<Load> load);
    void remove(Entry& entry);

private:
    [[nodiscard]] Shared<Entry> find_locked(std::uint32_t part, const void* type);

    std::shared_mutex mutex_;
    Vector<Entry*> first_of_part_;
};

}  // namespace sprawl::resource::detail
