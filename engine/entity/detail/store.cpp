#include <sprawl/entity/detail/store.h>

namespace sprawl::entity::detail {

Store::Store(std::uint32_t most_entities) : limit_{most_entities} {
    // With room for a lane's share to be uneven.
    const std::size_t share = most_entities / kLanes;
    while (lanes_.size() < kLanes)
        lanes_.emplace_back(memory::pools::gameplay).reserve(share + std::size_t(5 * std::sqrt(share)) + 8);
}

void Store::add_blueprint(Shared<Blueprint> blueprint) {
    blueprints_.push_back(std::move(blueprint));
    runs_.reserve(blueprints_.size() * kLanes + limit_ / kChunkRows);
}

void Store::expect_finds(std::size_t lane, std::size_t count) const {
    if (count < lanes_[lane].size() / 4) return;
    for (const auto& entry : lanes_[lane]) __builtin_prefetch(&entry);
}

void Store::add(Table& table, const std::byte* image) {
    const std::uint32_t row = table.push(image);
    const EntityId id = table.id_at(row);
    lanes_[lane_of(id)].emplace(id, Location{&table, row});
    ++size_;
}

void Store::move(Location& location, std::uint32_t row) {
    if (row == location.row) return;
    location.table->swap_rows(location.row, row);
    at(location.table->id_at(location.row)).row = location.row;
    location.row = row;
}

void Store::set_attached(EntityId id, bool is_attached) {
    Location& location = at(id);
    if (location.is_attached() == is_attached) return;
    const std::uint32_t count = location.table->attached_rows();
    move(location, is_attached ? count : count - 1);
    location.table->set_attached_rows(is_attached ? count + 1 : count - 1);
}

void Store::remove(EntityId id) {
    set_attached(id, false);
    Location& location = at(id);
    move(location, location.table->rows() - 1);
    location.table->pop();
    location.table->release();
    lanes_[lane_of(id)].erase(id);
    --size_;
}

void Store::list_runs() {
    runs_.clear();
    for (const Shared<Blueprint>& blueprint : blueprints_) {
        for (const Table& table : blueprint->tables()) {
            for (std::uint32_t first = 0; first < table.attached_rows(); first += kChunkRows)
                runs_.push_back({&table, first, std::min(table.attached_rows() - first, kChunkRows)});
        }
    }
}

std::uint64_t Store::hash() const {
    // A sum, since the order of rows follows from the order of arrival, which is no part of the state.
    std::uint64_t sum = 0;
    for (const auto& [id, location] : lanes_ | std::views::join) {
        std::uint64_t hash = hash_combine(std::to_underlying(id), location.is_attached());
        for (const Column& column : location.table->columns())
            hash = hash_combine(hash, column.type->hash(location.table->address(column, location.row)));
        sum += hash;
    }
    return sum;
}

}  // namespace sprawl::entity::detail
