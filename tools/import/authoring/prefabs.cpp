#include <sprawl/import/authoring/prefabs.h>

namespace sprawl::import::authoring {
namespace {

/// It bounds every recursion over nodes, here and when they are expanded.
constexpr std::size_t kDeepestNesting = 64;

class Resolver {
public:
    Resolver(const Tables& prefabs, Vocabulary& vocabulary, Layout& layout) : vocabulary_{vocabulary}, layout_{layout} {
        for (const Value* table : prefabs) prefabs_.emplace(table->key, Prefab{.table = table});
    }

    Group read_group(const Tables& tables) {
        Group group;
        for (const Value* table : tables) group.push_back(define(*table));
        std::ranges::sort(group, {}, name_of());
        return group;
    }

    /// The group of a prefab. `user` is where it is asked for.
    std::uint32_t resolve(std::string_view name, const Place& user) {
        const auto found = prefabs_.find(name);
        if (found == prefabs_.end()) user.refuse("no prefab is named '", name, "'", hint_for(name, names_in(prefabs_)));
        Prefab& prefab = found->second;
        if (!prefab.group) refuse_cycle(prefab, user);
        if (open_.size() + prefab.depth > kDeepestNesting) {
            user.refuse("prefabs nest deeper than the limit of ", kDeepestNesting, ", from '",
                        open_.front()->table->key, "' through '", name, "'");
        }
        if (!prefab.group) {
            open_.push_back(&prefab);
            prefab.group = add_group(read_group(tables_in(*prefab.table)), user);
            open_.pop_back();
        }
        if (!open_.empty()) open_.back()->depth = std::max(open_.back()->depth, prefab.depth + 1);
        return *prefab.group;
    }

private:
    struct Prefab {
        const Value* table;
        std::optional<std::uint32_t> group;
        std::size_t depth = 1;
    };

    std::function<std::string_view(NodeId)> name_of() const {
        return [this](NodeId id) -> std::string_view { return layout_.nodes[id].name; };
    }

    static Tables tables_in(const Value& prefab) {
        Tables tables;
        for (const Value& table : prefab.table()) {
            if (table.type != Value::Type::table) {
                table.place.refuse("a prefab holds only nodes: put '", table.key, "' under [prefab.", prefab.key,
                                   ".NAME]");
            }
            tables.push_back(&table);
        }
        return tables;
    }

    void refuse_cycle(const Prefab& prefab, const Place& user) const {
        std::string cycle;
        for (auto link = std::ranges::find(open_, &prefab); link != open_.end(); ++link) {
            cycle += (*link)->table->key + " > ";
        }
        if (!cycle.empty())
            user.refuse("the prefab '", prefab.table->key, "' contains itself: ", cycle, prefab.table->key);
    }

    std::uint32_t add_group(Group group, const Place& place) {
        grouped_ += group.size();
        if (grouped_ > kMostNodes)
            place.refuse("the prefabs and their overrides are past the limit of 50 million nodes");
        layout_.groups.push_back(std::move(group));
        return static_cast<std::uint32_t>(layout_.groups.size() - 1);
    }

    NodeId define(const Value& table) {
        Node node = start_node(table, vocabulary_);
        if (node.type == NodeType::instance) {
            const Value& name = *table.find("prefab");
            node.group = resolve(name.text(), name.place);
        }
        return change(std::move(node), table, false);
    }

    NodeId change(Node node, const Value& table, bool is_override) {
        node.place = table.place;
        const bool is_instance = node.type == NodeType::instance;
        Tables overrides;
        for (const Value& value : table.table()) {
            if (is_instance && value.type == Value::Type::table) {
                overrides.push_back(&value);
            } else if (value.key != "type" && (value.key != "prefab" || !is_instance)) {
                apply_key(node, value, vocabulary_);
            } else if (is_override) {
                value.place.refuse("an override cannot change '", value.key,
                                   "'; give the node enabled = false, and place another");
            }
        }
        if (!overrides.empty()) node.group = add_group(overridden(node, overrides), table.place);
        check_node(node, vocabulary_);
        layout_.nodes.push_back(std::move(node));
        return static_cast<NodeId>(layout_.nodes.size() - 1);
    }

    Group overridden(Node& instance, const Tables& overrides) {
        Group group = layout_.groups[instance.group];
        for (const Value* table : overrides) {
            const auto child = std::ranges::lower_bound(group, std::string_view{table->key}, {}, name_of());
            if (child != group.end() && layout_.nodes[*child].name == table->key) {
                *child = change(layout_.nodes[*child], *table, true);
            } else if (is_instance_key(table->key)) {
                apply_key(instance, *table, vocabulary_);  // Says what the key should have been.
            } else {
                const std::vector<std::string_view> known{std::from_range, group | std::views::transform(name_of())};
                table->place.refuse("the prefab of '", instance.name, "' has no node '", table->key, "' to override",
                                    hint_for(table->key, known));
            }
        }
        return group;
    }

    Vocabulary& vocabulary_;
    Layout& layout_;
    std::map<std::string, Prefab, std::less<>> prefabs_;
    std::vector<Prefab*> open_;  ///< Those being read, from the outermost.
    std::uint64_t grouped_ = 0;
};

}  // namespace

void resolve_prefabs(const Tables& prefabs, const Tables& top_nodes, Vocabulary& vocabulary, Layout& layout) {
    Resolver resolver{prefabs, vocabulary, layout};
    for (const Value* table : prefabs) resolver.resolve(table->key, table->place);
    layout.top = resolver.read_group(top_nodes);
}

}  // namespace sprawl::import::authoring
