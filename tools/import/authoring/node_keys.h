// The keys of a node's table. A definition and an override are read alike: each key changes one thing.
#pragma once

#include <sprawl/import/authoring/data_types.h>
#include <sprawl/import/authoring/layout.h>

namespace sprawl::import::authoring {

/// What the keys of a node may refer to.
struct Vocabulary {
    Names quests;
    std::vector<DataType> data_types;
    Names data_type_names;
    std::vector<ModelFile> models;
    Names model_paths;  ///< Canonical, so that two ways to a file give one model.
};

struct KeyDescription {
    std::string name;
    std::string_view category;
    Form form = Form::text;
    std::optional<prefab::PropertyValue> fallback;  ///< As it would be written.
    std::vector<std::string_view> choices{};
};

/// As `type` names it.
[[nodiscard]] std::string_view type_name(const Node& node, const Vocabulary& vocabulary);

/// Every key that the node may have, apart from `type`, `prefab` and `data`.
[[nodiscard]] std::vector<KeyDescription> describe_keys(const Node& node, const Vocabulary& vocabulary);

/// Whether the name is taken: by a node type that holds no data, or by a key of every data node.
[[nodiscard]] bool is_built_in_type(std::string_view name);
[[nodiscard]] bool is_data_node_key(std::string_view name);

/// A node of the type that the table names or implies, with every default.
[[nodiscard]] Node start_node(const Value& table, const Vocabulary& vocabulary);

/// Refuses a key that the node's type lacks.
void apply_key(Node& node, const Value& value, Vocabulary& vocabulary);

/// Whether an instance takes the key for itself.
[[nodiscard]] bool is_instance_key(std::string_view name);

/// Refuses a node whose keys are incomplete or do not go together.
void check_node(const Node& node, const Vocabulary& vocabulary);

}  // namespace sprawl::import::authoring
