#include <sprawl/entity/detail/store.h>

namespace sprawl::entity::detail {

Store::Store(std::uint32_t most_entities) : limit_{most_entities} {
    // With room for a lane's share to be uneven, however small it is.
    constexpr std::size_t kSlack = 16;
    while (lanes_.size() < kLanes) lanes_.emplace_back(most_entities / kLanes + kSlack);
}

void Store::add_blueprint(Shared<Blueprint> blueprint) {
    for (Table& table : blueprint->tables()) {
        table.number = std::uint32_t(tables_.size());
        tables_.push_back(&table);
    }
    blueprints_.push_back(std::move(blueprint));
    runs_.reserve(tables_.size() + limit_ / kChunkRows);
}

void Store::add(Table& table, const std::byte* image) {
    const std::uint32_t row = table.push(image);
    const EntityId id = table.id_at(row);
    lanes_[lane_of(id)].add(id, {table.number, row});
    ++size_;
}

void Store::move(IdIndex::Place& place, std::uint32_t row) {
    if (row == place.row) return;
    Table& table = *tables_[place.table];
    table.swap_rows(place.row, row);
    at(table.id_at(place.row)).row = place.row;
    place.row = row;
}

void Store::set_attached(EntityId id, bool is_attached) {
    IdIndex::Place& place = at(id);
    if (location_of(place).is_attached() == is_attached) return;
    Table& table = *tables_[place.table];
    const std::uint32_t count = table.attached_rows();
    move(place, is_attached ? count : count - 1);
    table.set_attached_rows(is_attached ? count + 1 : count - 1);
}

void Store::remove(EntityId id) {
    set_attached(id, false);
    IdIndex::Place& place = at(id);
    Table& table = *tables_[place.table];
    move(place, table.rows() - 1);
    table.pop();
    table.release();
    lanes_[lane_of(id)].remove(id);
    --size_;
}

void Store::list_runs() {
    runs_.clear();
    for (const Table* table : tables_) {
        for (std::uint32_t first = 0; first < table->attached_rows(); first += kChunkRows)
            runs_.push_back({table, first, std::min(table->attached_rows() - first, kChunkRows)});
    }
}

std::uint64_t Store::hash() const {
    // A sum, since the order of rows follows from the order of arrival, which is no part of the state.
    std::uint64_t sum = 0;
    for (const Table* table : tables_) {
        for (std::uint32_t row = 0; row < table->rows(); ++row) {
            std::uint64_t hash = hash_combine(std::to_underlying(table->id_at(row)), row < table->attached_rows());
            for (const Column& column : table->columns())
                hash = hash_combine(hash, column.type->hash(table->address(column, row)));
            sum += hash;
        }
    }
    return sum;
}

}  // namespace sprawl::entity::detail
