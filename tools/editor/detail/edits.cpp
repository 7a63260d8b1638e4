#include <sprawl/editor/detail/edits.h>

namespace sprawl::editor {
namespace {

KeyPath joined(KeyPath path, const KeyPath& more) {
    path.append_range(more);
    return path;
}

KeyPath renamed(KeyPath path, std::string name) {
    path.back() = std::move(name);
    return path;
}

std::string sibling_path(const FoundNode& node, const std::string& name) {
    return node.path.substr(0, node.path.size() - node.node().name.size()) + name;
}

/// To a hundredth of a millimetre, so that a subtraction leaves no tail of digits.
Json tidy_position(import::double3 position) {
    Json lanes = Json::array();
    for (const double lane : position.lanes) lanes.push_back(std::round(lane * 1e5) / 1e5);
    return lanes;
}

}  // namespace

Result<FoundNode> Edits::find(const Json& path) const {
    if (!path.is_string() || path == "")
        return fail(ErrorCode::bad_input, "a path names a node, such as \"gate/left\"");
    return index_.find(path.get<std::string>());
}

Result<std::vector<FoundNode>> Edits::find_all(const Json& paths) const {
    std::vector<FoundNode> nodes;
    for (const Json& path : paths) {
        FoundNode found = SPRAWL_TRY(find(path));
        const auto holds_it = [&](const Json& other) { return found.path.starts_with(other.get<std::string>() + '/'); };
        if (std::ranges::none_of(paths, holds_it) && !std::ranges::contains(nodes, found.path, &FoundNode::path))
            nodes.push_back(std::move(found));
    }
    return nodes;
}

std::string Edits::new_name(const Table* prefab, std::string wanted) {
    constexpr std::size_t kLongestStem = 56;
    std::ranges::replace_if(wanted, [](char letter) { return std::string_view{"/[]"}.contains(letter); }, '_');
    std::size_t length = std::min(wanted.size(), kLongestStem);
    while (length > 0 && (wanted[length] & 0xc0) == 0x80) --length;  // Not inside a letter.
    std::string name = wanted.substr(0, length), stem = name;
    if (const std::size_t last = stem.find_last_not_of("0123456789"); last != stem.npos && stem[last] == '_')
        stem.resize(last);
    const auto is_taken = [&] {
        return prefab != nullptr ? prefab->find(name) != nullptr : index_.nodes().contains(name);
    };
    for (int number = 2; is_taken() || !new_names_.emplace(prefab, name).second; ++number)
        name = stem + '_' + std::to_string(number);
    return name;
}

Result<Json> Edits::file_for(const Table& table, const Json& name) const {
    if (!name.is_string()) return name;
    std::string text = name;
    std::ranges::replace(text, '\\', '/');
    const fs::path path = project_.folder() / text;
    SPRAWL_TRY(project_.resolve(path));
    return path.lexically_normal().lexically_relative(fs::weakly_canonical(table.file->parent_path())).native();
}

void Edits::unset(const FoundNode& node, const KeyPath& key) {
    TomlText& text = draft_(*node.own().file);
    KeyPath path = joined(node.own().path, key);
    text.erase(path);
    for (path.pop_back(); path.size() > 2; path.pop_back()) text.erase_if_empty(path);
}

Result<> Edits::write(const FoundNode& node, const KeyPath& key, const Json& value, bool in_prefab) {
    const bool is_shared = in_prefab && node.is_nested();
    // An override would hide a change to the prefab.
    if (is_shared || value.is_null()) unset(node, key);
    const Table& table = is_shared ? node.definition() : node.own();
    if (value.is_null()) {
        if (is_shared) draft_(*table.file).erase(joined(table.path, key));
        return {};
    }
    const bool is_file = node.node().model && key == KeyPath{"model"};
    draft_(*table.file)
        .set(joined(table.path, key), SPRAWL_TRY((is_file ? file_for(table, value) : value).and_then(toml_of)));
    return {};
}

Result<> Edits::append_at_top(const std::string& key, const Json& item) {
    Json list = Json::array();
    if (const authoring::Value* before = index_.top().find(key)) {
        for (const authoring::Value& one : before->one_or_more()) list.push_back(json_of(one));
    }
    list.push_back(item);
    draft_(*index_.top().file).set({key}, SPRAWL_TRY(toml_of(list)));
    return {};
}

Result<Edits::Paths> Edits::place(const Json& given) {
    const FoundNode parent = SPRAWL_TRY(index_.find(given["into"].get<std::string>()));
    if (!parent.chain.empty() && parent.node().type != authoring::NodeType::instance)
        return fail(ErrorCode::bad_input, "'", parent.path, "' is no instance of a prefab, so it holds no nodes");
    const Table* prefab = parent.chain.empty() ? nullptr : &index_.prefab_of(parent.definition());
    const Table home = prefab != nullptr ? *prefab : index_.top().inner("node");
    if (given.contains("include")) {
        const Json file = SPRAWL_TRY(file_for(index_.top(), given["include"]));
        SPRAWL_TRY(append_at_top("include", file));
    }

    Pairs pairs;
    for (const auto& [key, value] : given["keys"].items())
        pairs.push_back({{key}, SPRAWL_TRY((key == "model" ? file_for(home, value) : value).and_then(toml_of))});
    const std::string name = new_name(prefab, given["name"]);
    draft_(*home.file).add_table(home.path_of(name), pairs, home.path_of(name));
    return Paths{prefab != nullptr ? parent.path + '/' + name : name};
}

Result<Edits::Paths> Edits::set(const Json& given) {
    Paths paths;
    for (const auto& [path, values] : given["nodes"].items()) {
        const FoundNode node = SPRAWL_TRY(find(path));
        if (!values.is_object()) return fail(ErrorCode::bad_input, "the keys of '", path, "' must be an object");
        for (const auto& [key, value] : values.items()) {
            if (key != "data" || !value.is_object()) {
                SPRAWL_TRY(write(node, {key}, value, given["in_prefab"]));
                continue;
            }
            for (const auto& [name, one] : value.items()) SPRAWL_TRY(write(node, {key, name}, one, given["in_prefab"]));
        }
        paths.push_back(path);
    }
    return paths;
}

Result<Edits::Paths> Edits::duplicate(const Json& given) {
    Paths paths;
    for (const FoundNode& node : SPRAWL_TRY(find_all(given["paths"]))) {
        const Table& table = node.definition();
        const std::string name =
            new_name(node.is_nested() ? &index_.prefabs().at(table.path[1]) : nullptr, node.node().name);
        TomlText& text = draft_(*table.file);
        text.add_table(renamed(table.path, name), text.copy(table.path), table.path);
        paths.push_back(sibling_path(node, name));
    }
    return paths;
}

Result<Edits::Paths> Edits::remove(const Json& given) {
    for (const FoundNode& node : SPRAWL_TRY(find_all(given["paths"]))) {
        if (node.is_nested() && given["in_prefab"] == false) {
            SPRAWL_TRY(write(node, {"enabled"}, false, false));
            continue;
        }
        if (node.is_nested() && index_.prefabs().at(node.definition().path[1]).value->items.size() == 1)
            return fail(ErrorCode::bad_input, "'", node.path, "' is the last node of its prefab; delete the instance");
        for (const Table& table : index_.overrides_of(node.definition())) draft_(*table.file).erase(table.path);
        draft_(*node.definition().file).erase(node.definition().path);
    }
    return Paths{};
}

Result<Edits::Paths> Edits::group(const Json& given) {
    const std::string prefab = given["name"];
    if (index_.prefabs().contains(prefab))
        return fail(ErrorCode::bad_input, "there is a prefab '", prefab, "' already");
    const std::vector<FoundNode> nodes = SPRAWL_TRY(find_all(given["paths"]));
    const fs::path* file = nodes[0].definition().file;
    import::double3 middle{};
    for (const FoundNode& node : nodes) {
        if (node.is_nested())
            return fail(ErrorCode::bad_input, "'", node.path, "' is in a prefab already; group the world's own nodes");
        if (node.definition().file != file)
            return fail(ErrorCode::bad_input, "'", node.path, "' and '", nodes[0].path, "' are in different files");
        middle = middle + node.node().position / double(nodes.size());
    }
    // Heights stay as they are, since those of nodes on the ground do not count from the prefab.
    const import::double3 origin{std::round(middle.x), 0, std::round(middle.z)};

    TomlText& text = draft_(*file);
    for (const FoundNode& node : nodes) {
        if (origin.x != 0 || origin.z != 0)
            SPRAWL_TRY(write(node, {"position"}, tidy_position(node.node().position - origin), false));
        text.move(node.definition().path, {"prefab", prefab, node.node().name});
    }
    const std::string name = new_name(nullptr, prefab);
    text.add_table({"node", name},
                   {{{"prefab"}, in_quotes(prefab)}, {{"position"}, SPRAWL_TRY(toml_of(tidy_position(origin)))}},
                   {"prefab", prefab});
    return Paths{name};
}

Result<Edits::Paths> Edits::rename(const Json& given) {
    const FoundNode node = SPRAWL_TRY(find(given["path"]));
    const std::string name = given["name"], path = sibling_path(node, name);
    if (path == node.path) return Paths{path};
    if (!name.empty() && index_.find(path)) return fail(ErrorCode::bad_input, "there is a node '", path, "' already");
    std::vector<Table> tables = index_.overrides_of(node.definition());
    tables.push_back(node.definition());
    for (const Table& table : tables) draft_(*table.file).move(table.path, renamed(table.path, name));
    return Paths{path};
}

Result<Edits::Paths> Edits::assign(const Json& given) {
    const Json realm = given.value("to", Json{});
    if (realm.is_string() && realm != "exterior" && realm != "interior" &&
        !std::ranges::contains(index_.layout().quests, realm.get<std::string>()))
        SPRAWL_TRY(append_at_top("quests", realm));
    for (const Json& path : given["paths"]) {
        const FoundNode node = SPRAWL_TRY(find(path));
        SPRAWL_TRY(write(node, {"belongs_to"}, realm, given["in_prefab"]));
    }
    return given["paths"].get<Paths>();
}

}  // namespace sprawl::editor
