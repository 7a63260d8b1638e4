#pragma once

#include <sprawl/memory/containers.h>
#include <sprawl/memory/pools.h>

#include <algorithm>

namespace sprawl::effects::detail {

/// Up to a fixed number of rows, in the order in which they were added. `Row` has a member `id`.
template <class Row>
class Table {
public:
    using Id = decltype(Row::id);

    explicit Table(std::size_t capacity) : capacity_{capacity} { rows.reserve(capacity); }

    [[nodiscard]] bool is_full() const { return rows.size() == capacity_; }

    Id add(Row row) {
        row.id = Id{++last_id_};
        return rows.emplace_back(std::move(row)).id;
    }

    [[nodiscard]] Row* find(Id id) {
        const auto row = std::ranges::lower_bound(rows, id, {}, &Row::id);
        return row != rows.end() && row->id == id ? &*row : nullptr;
    }

    void remove(Id id) {
        if (const Row* row = find(id)) rows.erase(rows.begin() + (row - rows.data()));
    }

    template <class Predicate>
    void remove_if(Predicate predicate) {
        rows.erase(std::remove_if(rows.begin(), rows.end(), predicate), rows.end());
    }

    Vector<Row> rows{memory::pools::rendering};

private:
    std::size_t capacity_;
    std::uint64_t last_id_ = 0;
};

}  // namespace sprawl::effects::detail
