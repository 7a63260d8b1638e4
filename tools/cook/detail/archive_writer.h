#pragma once

#include <sprawl/cook/cook.h>
#include <sprawl/cook/detail/store.h>

namespace sprawl::cook::detail {

/// Lists parts that are in the store, and then copies them into a world file in that order.
class ArchiveWriter {
public:
    /// The part gets the next index of its kind.
    void append(format::PartKind kind, const format::Part& in_store);
    /// Adds the table and the header.
    [[nodiscard]] Result<> write(const Store& store, const File& file, const ProgressCallback& progress) const;

private:
    struct Copy {
        format::Part from;
        format::Part to;
    };
    std::vector<Copy> copies_;
    std::array<std::uint32_t, format::kPartKindCount> counts_{};
    std::uint64_t end_ = format::kHeaderBytes;
};

}  // namespace sprawl::cook::detail
