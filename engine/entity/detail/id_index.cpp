#include <sprawl/entity/detail/id_index.h>

namespace sprawl::entity::detail {

void IdIndex::put(EntityId id, Place place) {
    std::size_t index = home_of(id);
    while (lines_[index].slots_with(EntityId::none) == 0) index = after(index);
    const int slot = std::countr_zero(lines_[index].slots_with(EntityId::none));
    lines_[index].ids[slot] = id;
    lines_[index].places[slot] = place;
}

void IdIndex::add(EntityId id, Place place) {
    constexpr std::size_t kMostInALine = 3;
    if (++size_ > kMostInALine * lines_.size()) {
        for (const Line& line :
             std::exchange(lines_, Vector<Line>(lines_for(2 * size_), Line{}, memory::pools::gameplay))) {
            for (unsigned slot = 0; slot < Line::kSlots; ++slot) {
                if (line.ids[slot] != EntityId::none) put(line.ids[slot], line.places[slot]);
            }
        }
    }
    put(id, place);
}

void IdIndex::remove(EntityId id) {
    --size_;
    std::size_t index = home_of(id);
    while (lines_[index].slots_with(id) == 0) index = after(index);
    bool was_full = lines_[index].slots_with(EntityId::none) == 0;
    lines_[index].ids[std::countr_zero(lines_[index].slots_with(id))] = EntityId::none;
    // A search would now stop at this line, so those that passed it are put in again.
    while (was_full) {
        index = after(index);
        Line& line = lines_[index];
        was_full = line.slots_with(EntityId::none) == 0;
        for (unsigned slot = 0; slot < Line::kSlots; ++slot) {
            if (line.ids[slot] != EntityId::none) put(std::exchange(line.ids[slot], EntityId::none), line.places[slot]);
        }
    }
}

}  // namespace sprawl::entity::detail
