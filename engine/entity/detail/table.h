#pragma once

#include <sprawl/entity/components.h>
#include <sprawl/entity/detail/small_blocks.h>
#include <sprawl/memory/shared_bytes.h>

#include <mutex>

namespace sprawl::entity::detail {

constexpr std::uint32_t kChunkRows = 128;

/// Entities are dealt into lanes by id. One job delivers a lane's events, and a lane has tables of its own, so such
/// jobs share no cache lines. The count is fixed, because handlers send by lane.
constexpr std::size_t kLanes = 16;

constexpr std::size_t lane_of(EntityId id) { return std::to_underlying(id) % kLanes; }

/// An image is one entity's id and components, end to end. A chunk has an array of each, in the same order.
struct Column {
    reflection::TypeKey key = nullptr;
    const reflection::Type* type = nullptr;
    std::uint32_t offset = 0;  ///< In an image.
    std::uint32_t size = sizeof(EntityId);
};

struct Route {
    [[nodiscard]] reflection::TypeKey event() const { return handler.event; }

    reflection::Handler handler;
    Column column;
};

/// The entities of one template in one lane. The attached ones have the first rows.
/// Threads: rows come, go and move in one job, while nothing else reads them. `claim` and `release` are safe from any.
class Table {
public:
    /// It keeps both spans. The routes are in order of their events.
    Table(std::span<const Column> columns, std::span<const Route> routes, std::uint32_t most_rows);

    [[nodiscard]] std::span<const Column> columns() const { return columns_; }
    /// For the job that delivers the lane's events. It remembers the last answer.
    [[nodiscard]] std::span<const Route> routes_of(reflection::TypeKey event) {
        if (event != last_event_) [[unlikely]]
            look_up_routes(event);
        return last_routes_;
    }

    /// Makes sure of room for one more row, which may allocate a chunk. Each is undone by one `release`.
    void claim();
    void release();

    [[nodiscard]] std::uint32_t rows() const { return rows_; }
    [[nodiscard]] std::uint32_t attached_rows() const { return attached_rows_; }
    /// It is not attached. Gives its row.
    std::uint32_t push(const std::byte* image);
    void pop() { --rows_; }
    void swap_rows(std::uint32_t first, std::uint32_t second);
    void set_attached_rows(std::uint32_t count) { attached_rows_ = count; }

    [[nodiscard]] std::byte* address(const Column& column, std::uint32_t row) const {
        return chunks_[row / kChunkRows].data() + std::size_t{column.offset} * kChunkRows +
               std::size_t{row % kChunkRows} * column.size;
    }
    [[nodiscard]] EntityId id_at(std::uint32_t row) const { return *reinterpret_cast<EntityId*>(address({}, row)); }
    template <class Component>
    [[nodiscard]] Component* find(std::uint32_t row) const {
        for (const Column& column : columns_) {
            if (column.key == reflection::key_of<Component>())
                return reinterpret_cast<Component*>(address(column, row));
        }
        return nullptr;
    }

    std::uint32_t number = 0;  ///< In the store.

private:
    void look_up_routes(reflection::TypeKey event);

    Vector<memory::SharedBytes> chunks_{memory::pools::gameplay};  ///< Never resized, so jobs read while one is added.
    reflection::TypeKey last_event_ = nullptr;
    std::span<const Route> last_routes_;
    std::span<const Column> columns_;
    std::span<const Route> routes_;
    std::uint32_t rows_ = 0;
    std::uint32_t attached_rows_ = 0;
    std::mutex claims_mutex_;
    std::size_t claims_ = 0;
};

}  // namespace sprawl::entity::detail
