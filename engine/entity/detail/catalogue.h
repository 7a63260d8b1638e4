#pragma once

#include <sprawl/entity/detail/store.h>
#include <sprawl/format/properties.h>

namespace sprawl::entity::detail {

/// The known components and templates. Threads: any jobs may `find`; a change needs it alone.
class Catalogue {
public:
    /// `stored` is Manifest::templates, and outlives it.
    Catalogue(Store& store, format::Properties stored);

    void add_component(const ComponentType& component);
    [[nodiscard]] Result<> define(const Template& source, Unknown unknown = Unknown::refused);
    [[nodiscard]] Result<Shared<Blueprint>> find(std::string_view name) const;
    [[nodiscard]] const Vector<ComponentType>& components() const { return components_; }
    [[nodiscard]] const NameMap<Shared<Blueprint>>& blueprints() const { return blueprints_; }
    /// The world's templates may name components that the game has yet to add.
    void define_stored(Unknown unknown = Unknown::refused);

private:
    Store& store_;
    format::Properties stored_;
    Vector<ComponentType> components_{memory::pools::gameplay};
    NameMap<Shared<Blueprint>> blueprints_{memory::pools::gameplay};
    OrderedMap<std::string_view, Unique<Error>> faults_{memory::pools::gameplay};  ///< Of stored ones not yet defined.
};

}  // namespace sprawl::entity::detail
