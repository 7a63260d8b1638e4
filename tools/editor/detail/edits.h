#pragma once

#include <sprawl/editor/detail/node_index.h>
#include <sprawl/editor/detail/toml/values.h>

#include <set>

namespace sprawl::editor {

/// What a user does to a world, as changes to its text. Each takes the parameters of the method of its name, which
/// docs/editor.md lists, and gives the paths of the nodes to select. One is made for each step.
class Edits {
public:
    using Paths = std::vector<std::string>;

    Edits(const Project& project, const NodeIndex& index, const Draft& draft)
        : project_{project}, index_{index}, draft_{draft} {}

    [[nodiscard]] Result<Paths> place(const Json& given);
    [[nodiscard]] Result<Paths> set(const Json& given);
    [[nodiscard]] Result<Paths> duplicate(const Json& given);
    [[nodiscard]] Result<Paths> remove(const Json& given);
    [[nodiscard]] Result<Paths> group(const Json& given);
    [[nodiscard]] Result<Paths> rename(const Json& given);
    [[nodiscard]] Result<Paths> assign(const Json& given);

private:
    [[nodiscard]] Result<FoundNode> find(const Json& path) const;
    /// Each once, and none that is inside another of them.
    [[nodiscard]] Result<std::vector<FoundNode>> find_all(const Json& paths) const;
    /// `wanted`, or that with a number: new among the nodes of the table, or of the world if that is null.
    [[nodiscard]] std::string new_name(const Table* prefab, std::string wanted);
    /// From a name in the project's folder, to one that the table's file can use.
    [[nodiscard]] Result<Json> file_for(const Table& table, const Json& name) const;

    /// Null takes the key away.
    [[nodiscard]] Result<> write(const FoundNode& node, const KeyPath& key, const Json& value, bool in_prefab);
    void unset(const FoundNode& node, const KeyPath& key);
    [[nodiscard]] Result<> append_at_top(const std::string& key, const Json& item);

    const Project& project_;
    const NodeIndex& index_;
    const Draft& draft_;
    std::set<std::pair<const Table*, std::string>> new_names_;
};

}  // namespace sprawl::editor
