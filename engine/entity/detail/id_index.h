#pragma once

#include <sprawl/entity/components.h>
#include <sprawl/memory/containers.h>
#include <sprawl/memory/pools.h>

#include <bit>

namespace sprawl::entity::detail {

/// Where the entities of one lane are, by id. Unlike a general hash map, it knows which cache line an id is in before
/// it reads any, so a batch of events can ask for all of theirs at once.
class IdIndex {
public:
    struct Place {
        std::uint32_t table;
        std::uint32_t row;
    };

    /// It grows past `expected`.
    explicit IdIndex(std::size_t expected) : lines_(lines_for(expected), Line{}, memory::pools::gameplay) {}

    void prefetch(EntityId id) const { __builtin_prefetch(&lines_[home_of(id)]); }
    [[nodiscard]] const Place* find(EntityId id) const {
        if (id == EntityId::none) return nullptr;
        for (std::size_t index = home_of(id);; index = after(index)) {
            const Line& line = lines_[index];
            if (const unsigned slots = line.slots_with(id)) return &line.places[std::countr_zero(slots)];
            if (line.slots_with(EntityId::none) != 0) return nullptr;
        }
    }
    /// These three are for an id that is there, that is not, and that is.
    [[nodiscard]] Place& at(EntityId id) { return const_cast<Place&>(*find(id)); }
    void add(EntityId id, Place place);
    void remove(EntityId id);

private:
    /// An id is in the first line that had room, from its home on.
    struct alignas(64) Line {
        static constexpr unsigned kSlots = 4;

        /// A bit for each.
        [[nodiscard]] unsigned slots_with(EntityId id) const {
            using Ids = std::uint64_t __attribute__((ext_vector_type(kSlots)));
            using Flags = bool __attribute__((ext_vector_type(kSlots)));
            const Flags flags = __builtin_convertvector(std::bit_cast<Ids>(ids) == std::to_underlying(id), Flags);
            return __builtin_bit_cast(std::uint8_t, flags) & ((1u << kSlots) - 1);
        }

        std::array<EntityId, kSlots> ids{};
        std::array<Place, kSlots> places{};
    };

    static std::size_t lines_for(std::size_t ids) { return ids / 2 + 1; }
    [[nodiscard]] std::size_t home_of(EntityId id) const {
        return (std::to_underlying(id) * 0x9e3779b97f4a7c15 >> 32) * lines_.size() >> 32;
    }
    [[nodiscard]] std::size_t after(std::size_t line) const { return line + 1 == lines_.size() ? 0 : line + 1; }
    void put(EntityId id, Place place);

    Vector<Line> lines_;
    std::size_t size_ = 0;
};

}  // namespace sprawl::entity::detail
