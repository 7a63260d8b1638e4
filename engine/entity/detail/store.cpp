#include <sprawl/entity/detail/store.h>

namespace sprawl::entity::detail {

Store::Store(std::uint32_t most_entities) : limit_{most_entities} { locations_.reserve(most_entities * 5uz / 4); }

void Store::add_table(Shared<Table> table) {
    tables_.push_back(std::move(table));
    runs_.reserve(tables_.size() + limit_ / kChunkRows);
}

void Store::add(Table& table, const std::byte* image) {
    const std::uint32_t row = table.push(image);
    locations_.emplace(table.id_at(row), Location{&table, row});
}

void Store::move(Location& location, std::uint32_t row) {
    if (row == location.row) return;
    location.table->swap_rows(location.row, row);
    locations_.find(location.table->id_at(location.row))->second.row = location.row;
    location.row = row;
}

void Store::set_attached(EntityId id, bool is_attached) {
    Location& location = locations_.find(id)->second;
    if (location.is_attached() == is_attached) return;
    const std::uint32_t count = location.table->attached_rows();
    move(location, is_attached ? count : count - 1);
    location.table->set_attached_rows(is_attached ? count + 1 : count - 1);
}

void Store::remove(EntityId id) {
    set_attached(id, false);
    Location& location = locations_.find(id)->second;
    move(location, location.table->rows() - 1);
    location.table->pop();
    location.table->release();
    locations_.erase(id);
}

void Store::list_runs() {
    runs_.clear();
    for (const Shared<Table>& table : tables_) {
        for (std::uint32_t first = 0; first < table->attached_rows(); first += kChunkRows)
            runs_.push_back({table.get(), first, std::min(table->attached_rows() - first, kChunkRows)});
    }
}

std::uint64_t Store::hash() const {
    // A sum, since the order of rows follows from the order of arrival, which is no part of the state.
    std::uint64_t sum = 0;
    for (const auto& [id, location] : locations_) {
        std::uint64_t hash = hash_combine(std::to_underlying(id), location.is_attached());
        for (const Column& column : location.table->columns())
            hash = hash_combine(hash, column.type->hash(location.table->address(column, location.row)));
        sum += hash;
    }
    return sum;
}

}  // namespace sprawl::entity::detail
