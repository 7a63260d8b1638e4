#pragma once

#include <sprawl/entity/detail/small_blocks.h>
#include <sprawl/entity/template.h>
#include <sprawl/memory/shared_bytes.h>

#include <mutex>

namespace sprawl::entity::detail {

constexpr std::uint32_t kChunkRows = 256;

struct ComponentType {
    template <reflection::Described T>
    [[nodiscard]] static ComponentType of() {
        static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= 16, "a component is plain data");
        static const T kDefault{};
        return {reflection::key_of<T>(), &reflection::type_of<T>(), sizeof(T), alignof(T), &kDefault};
    }

    reflection::TypeKey key;
    const reflection::Type* type;
    std::uint32_t size;
    std::uint32_t alignment;
    const void* initial;
};

/// An image is one entity's id and components, end to end. A chunk has an array of each, in the same order.
struct Column {
    reflection::TypeKey key = nullptr;
    const reflection::Type* type = nullptr;
    std::uint32_t offset = 0;  ///< In an image.
    std::uint32_t size = sizeof(EntityId);
};

struct Route {
    reflection::Handler handler;
    Column column;
};

using Parts = Vector<Part>;

/// One template, and its entities. The attached ones have the first rows.
/// Threads: rows come, go and move in one job, while nothing else reads them. `claim` and `release` are safe from any.
class Table {
public:
    /// `known` starts with Transform, Lod and Visual. Errors do not name the template.
    [[nodiscard]] static Result<Shared<Table>> create(const Template& source, std::span<const ComponentType> known,
                                                      std::uint32_t most_rows);
    Table(std::string_view name, std::uint32_t most_rows);

    [[nodiscard]] std::string_view name() const { return view_of(name_); }
    [[nodiscard]] std::span<const Column> columns() const { return {columns_.data(), columns_.size()}; }
    [[nodiscard]] std::span<const Route> routes() const { return {routes_.data(), routes_.size()}; }
    /// An empty name gives the first appearance, or null if there are none.
    [[nodiscard]] Result<const Parts*> appearance(std::string_view name) const;

    [[nodiscard]] memory::SharedBytes make_image(EntityId id, const Transform& place, Detail detail) const;
    [[nodiscard]] Result<> set(std::byte* image, const Setting& setting) const;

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

private:
    struct NamedParts {
        String name;
        Parts parts;
    };

    void lay_out(std::span<const ComponentType* const> components);

    Vector<memory::SharedBytes> chunks_{memory::pools::gameplay};  ///< Never resized, so jobs read while one is added.
    Vector<Route> routes_{memory::pools::gameplay};
    Vector<Column> columns_{memory::pools::gameplay};
    std::uint32_t rows_ = 0;
    std::uint32_t attached_rows_ = 0;

    String name_;
    memory::SharedBytes initial_image_;
    Vector<NamedParts> appearances_{memory::pools::gameplay};
    std::mutex claims_mutex_;
    std::size_t claims_ = 0;
};

}  // namespace sprawl::entity::detail
