#include <sprawl/entity/detail/table.h>

namespace sprawl::entity::detail {

Table::Table(std::span<const Column> columns, std::span<const Route> routes, std::uint32_t most_rows)
    : columns_{columns}, routes_{routes} {
    chunks_.resize(most_rows / kChunkRows + 1);
}

void Table::look_up_routes(reflection::TypeKey event) {
    last_event_ = event;
    last_routes_ = std::ranges::equal_range(routes_, event, {}, &Route::event);
}

void Table::claim() {
    const std::scoped_lock lock{claims_mutex_};
    const std::size_t chunk = claims_++ / kChunkRows;
    if (chunk < chunks_.size() && chunks_[chunk].empty())
        chunks_[chunk] = memory::SharedBytes::allocate(
            memory::pools::gameplay, std::size_t{columns_.back().offset + columns_.back().size} * kChunkRows);
}

void Table::release() {
    const std::scoped_lock lock{claims_mutex_};
    --claims_;
}

std::uint32_t Table::push(const std::byte* image) {
    std::memcpy(address({}, rows_), image, sizeof(EntityId));
    for (const Column& column : columns_) std::memcpy(address(column, rows_), image + column.offset, column.size);
    return rows_++;
}

void Table::swap_rows(std::uint32_t first, std::uint32_t second) {
    const auto swap = [&](const Column& column) {
        std::swap_ranges(address(column, first), address(column, first) + column.size, address(column, second));
    };
    swap({});
    std::ranges::for_each(columns_, swap);
}

}  // namespace sprawl::entity::detail
