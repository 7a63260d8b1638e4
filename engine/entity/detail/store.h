#pragma once

#include <sprawl/entity/detail/blueprint.h>
#include <sprawl/entity/detail/id_index.h>

namespace sprawl::entity::detail {

struct Location {
    [[nodiscard]] bool is_attached() const { return row < table->attached_rows(); }
    template <class Component>
    [[nodiscard]] Component* find() const {
        return table->find<Component>(row);
    }

    Table* table;
    std::uint32_t row;
};

/// Attached rows that lie in one chunk.
struct Run {
    const Table* table;
    std::uint32_t first;
    std::uint32_t count;
};

/// Every entity, by id and by template. Threads: any jobs may read; a change needs it alone.
class Store {
public:
    explicit Store(std::uint32_t most_entities);

    void add_blueprint(Shared<Blueprint> blueprint);

    [[nodiscard]] std::optional<Location> find(EntityId id) const {
        const IdIndex::Place* const place = index_of(lane_of(id)).find(id);
        return place ? std::optional{location_of(*place)} : std::nullopt;
    }
    /// The two halves of that, for many ids of one lane.
    [[nodiscard]] const IdIndex& index_of(std::size_t lane) const { return lanes_[lane]; }
    [[nodiscard]] Location location_of(IdIndex::Place place) const { return {tables_[place.table], place.row}; }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::uint32_t limit() const { return limit_; }

    /// It takes over a claim on the table.
    void add(Table& table, const std::byte* image);
    void set_attached(EntityId id, bool is_attached);
    void remove(EntityId id);
    /// Brings runs() up to date.
    void list_runs();

    [[nodiscard]] std::span<const Run> runs() const { return {runs_.data(), runs_.size()}; }
    [[nodiscard]] std::uint64_t hash() const;

    /// Calls `visit(row, components...)` for each row of the run, if its template has them all.
    template <class... Components, class Visit>
    static void visit_run(const Run& run, const Visit& visit) {
        [&, first = run.first, count = run.count](Components*... arrays) {
            if ((!arrays || ...)) return;
            for (std::uint32_t index = 0; index < count; ++index) visit(first + index, arrays[index]...);
        }(run.table->find<Components>(run.first)...);
    }

    /// Calls `visit(id, components...)` for each attached entity that has them all.
    template <class... Components, class Visit>
    void for_each(Visit visit) const {
        for (const Run& run : runs_) {
            visit_run<Components...>(run, [&](std::uint32_t row, Components&... components) {
                visit(run.table->id_at(row), components...);
            });
        }
    }

private:
    [[nodiscard]] IdIndex::Place& at(EntityId id) { return lanes_[lane_of(id)].at(id); }
    void move(IdIndex::Place& place, std::uint32_t row);

    StaticVector<IdIndex, kLanes> lanes_;
    Vector<Table*> tables_{memory::pools::gameplay};  ///< By Table::number.
    Vector<Shared<Blueprint>> blueprints_{memory::pools::gameplay};
    Vector<Run> runs_{memory::pools::gameplay};
    std::uint32_t limit_;
    std::uint32_t size_ = 0;
};

}  // namespace sprawl::entity::detail
