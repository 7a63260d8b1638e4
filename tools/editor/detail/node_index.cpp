#include <sprawl/editor/detail/node_index.h>

namespace sprawl::editor {

Table Table::inner(std::string_view name) const {
    const authoring::Value* found = find(name);
    return {file, path_of(std::string{name}), found && found->type == authoring::Value::Type::table ? found : nullptr};
}

KeyPath Table::path_of(std::string name) const {
    KeyPath longer = path;
    longer.push_back(std::move(name));
    return longer;
}

const Table* FoundNode::table_with(std::string_view key) const {
    const auto rest = std::ranges::find_last_if(tables, [&](const Table& table) { return table.find(key) != nullptr; });
    return rest.empty() ? nullptr : &rest.front();
}

NodeIndex::NodeIndex(std::shared_ptr<const authoring::Reading> reading) : reading_{std::move(reading)} {
    for (const auto& [file, document] : std::views::zip(layout().files, reading_->documents)) {
        for (const auto& [section, definitions] : {std::pair{"node", &nodes_}, {"prefab", &prefabs_}}) {
            const authoring::Value* tables = document.find(section);
            if (tables == nullptr) continue;
            for (const authoring::Value& table : tables->items)
                (*definitions)[table.key] = {&file, {section, table.key}, &table};
        }
    }
}

Result<FoundNode> NodeIndex::find(std::string_view path) const {
    const auto name_of = [this](authoring::NodeId id) -> std::string_view { return layout().nodes[id].name; };
    FoundNode found;
    for (const auto part : path | std::views::split('/')) {
        const std::span<const authoring::NodeId> children = children_of(found);
        const auto id = std::ranges::lower_bound(children, std::string_view{part}, {}, name_of);
        if (id == children.end() || name_of(*id) != std::string_view{part})
            return fail(ErrorCode::not_found, "there is no node '", path, "'");
        found = child(found, *id);
    }
    return found;
}

std::span<const authoring::NodeId> NodeIndex::children_of(const FoundNode& parent) const {
    if (parent.chain.empty()) return layout().top;
    if (parent.node().type != authoring::NodeType::instance) return {};
    return layout().groups[parent.node().group];
}

FoundNode NodeIndex::child(const FoundNode& parent, authoring::NodeId id) const {
    const authoring::Node& node = layout().nodes[id];
    if (parent.chain.empty()) return {node.name, {&node}, {nodes_.at(node.name)}};
    FoundNode found{parent.path + '/' + node.name, parent.chain, {prefab_of(parent.definition()).inner(node.name)}};
    found.chain.push_back(&node);
    for (const Table& table : parent.tables) found.tables.push_back(table.inner(node.name));
    return found;
}

const Table& NodeIndex::prefab_of(const Table& instance) const { return prefabs_.at(instance.find("prefab")->text()); }

void NodeIndex::find_overrides(const Table& table, const Table& instance, const Table& wanted,
                               std::vector<Table>& found) const {
    if (instance.find("prefab") == nullptr) return;
    for (const authoring::Value& entry : table.value->items) {
        if (entry.type != authoring::Value::Type::table) continue;
        const Table definition = prefab_of(instance).inner(entry.key);
        if (definition.value == wanted.value) found.push_back(table.inner(entry.key));
        find_overrides(table.inner(entry.key), definition, wanted, found);
    }
}

std::vector<Table> NodeIndex::overrides_of(const Table& definition) const {
    std::vector<Table> found;
    if (definition.path[0] != "prefab") return found;
    for (const Table& node : nodes_ | std::views::values) find_overrides(node, node, definition, found);
    for (const Table& prefab : prefabs_ | std::views::values) {
        for (const authoring::Value& entry : prefab.value->items) {
            const Table node{prefab.file, prefab.path_of(entry.key), &entry};
            find_overrides(node, node, definition, found);
        }
    }
    return found;
}

}  // namespace sprawl::editor
