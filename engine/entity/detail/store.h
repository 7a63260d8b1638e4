#pragma once

#include <sprawl/entity/detail/table.h>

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

    void add_table(Shared<Table> table);

    [[nodiscard]] const Location* find(EntityId id) const {
        const auto found = locations_.find(id);
        return found == locations_.end() ? nullptr : &found->second;
    }
    [[nodiscard]] std::size_t size() const { return locations_.size(); }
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
    void move(Location& location, std::uint32_t row);

    HashMap<EntityId, Location> locations_{memory::pools::gameplay};
    Vector<Shared<Table>> tables_{memory::pools::gameplay};
    Vector<Run> runs_{memory::pools::gameplay};
    std::uint32_t limit_;
};

}  // namespace sprawl::entity::detail
