#pragma once

#include <sprawl/entity/detail/table.h>
#include <sprawl/entity/template.h>

namespace sprawl::entity::detail {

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

using Parts = Vector<Part>;

/// What becomes of a component that a template names, and that has not been added.
enum class Unknown : bool { refused, left_out };

/// A template with every name looked up, and the tables of its entities. Threads: as Table; the rest never changes.
class Blueprint {
public:
    /// `known` starts with Transform, Lod and Visual. Errors do not name the template.
    [[nodiscard]] static Result<Shared<Blueprint>> create(const Template& source, std::span<const ComponentType> known,
                                                          std::uint32_t most_rows, Unknown unknown);
    explicit Blueprint(std::string_view name) : name_{copy_of(name)} {}

    [[nodiscard]] std::string_view name() const { return view_of(name_); }
    /// An empty name gives the first appearance, or null if there are none.
    [[nodiscard]] Result<const Parts*> appearance(std::string_view name) const;

    [[nodiscard]] memory::SharedBytes make_image(EntityId id, const Transform& place, Detail detail) const;
    [[nodiscard]] Result<> set(std::byte* image, const Setting& setting) const;

    [[nodiscard]] Table& table_for(EntityId id) { return tables_[lane_of(id)]; }
    [[nodiscard]] StaticVector<Table, kLanes>& tables() { return tables_; }

private:
    struct NamedParts {
        String name;
        Parts parts;
    };

    void lay_out(std::span<const ComponentType* const> components);

    String name_;
    bool lacks_component_ = false;
    Vector<Column> columns_{memory::pools::gameplay};
    Vector<Route> routes_{memory::pools::gameplay};
    memory::SharedBytes initial_image_;
    Vector<NamedParts> appearances_{memory::pools::gameplay};
    StaticVector<Table, kLanes> tables_;
};

}  // namespace sprawl::entity::detail
