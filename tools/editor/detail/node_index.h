#pragma once

#include <sprawl/editor/detail/document.h>

namespace sprawl::editor {

/// A table that says something of a node, or that would once it is written.
struct Table {
    [[nodiscard]] Table inner(std::string_view name) const;
    [[nodiscard]] const authoring::Value* find(std::string_view name) const {
        return value ? value->find(name) : nullptr;
    }
    [[nodiscard]] KeyPath path_of(std::string name) const;

    const fs::path* file = nullptr;
    KeyPath path;
    const authoring::Value* value = nullptr;
};

/// A node, as a path such as "florist/left/bulb" leads to it.
struct FoundNode {
    [[nodiscard]] const authoring::Node& node() const { return *chain.back(); }
    [[nodiscard]] bool is_nested() const { return chain.size() > 1; }
    [[nodiscard]] const Table& definition() const { return tables.front(); }
    /// Where a change goes that is for this node alone.
    [[nodiscard]] const Table& own() const { return tables.back(); }
    /// The outermost that has the key, or null.
    [[nodiscard]] const Table* table_with(std::string_view key) const;

    std::string path;
    std::vector<const authoring::Node*> chain;  ///< From the world's node down.
    std::vector<Table> tables;                  ///< Its definition, and then its overrides from the innermost.
};

/// Joins the nodes of a world to the tables that they were read from.
class NodeIndex {
public:
    using Definitions = std::map<std::string, Table, std::less<>>;

    explicit NodeIndex(std::shared_ptr<const authoring::Reading> reading);

    [[nodiscard]] const authoring::Reading& reading() const { return *reading_; }
    [[nodiscard]] const authoring::Layout& layout() const { return *reading_->layout; }
    [[nodiscard]] const Definitions& nodes() const { return nodes_; }
    [[nodiscard]] const Definitions& prefabs() const { return prefabs_; }
    /// Of the first file.
    [[nodiscard]] Table top() const { return {&layout().files[0], {}, &reading_->documents[0]}; }

    /// The empty path gives the world, which has no node and no table. Fails with `not_found`.
    [[nodiscard]] Result<FoundNode> find(std::string_view path) const;
    /// Empty unless it is an instance or the world.
    [[nodiscard]] std::span<const authoring::NodeId> children_of(const FoundNode& parent) const;
    [[nodiscard]] FoundNode child(const FoundNode& parent, authoring::NodeId id) const;
    [[nodiscard]] const Table& prefab_of(const Table& instance) const;
    /// Every table, in every instance, that overrides the node with this definition.
    [[nodiscard]] std::vector<Table> overrides_of(const Table& definition) const;

private:
    void find_overrides(const Table& table, const Table& instance, const Table& wanted,
                        std::vector<Table>& found) const;

    std::shared_ptr<const authoring::Reading> reading_;
    Definitions nodes_;
    Definitions prefabs_;
};

}  // namespace sprawl::editor
