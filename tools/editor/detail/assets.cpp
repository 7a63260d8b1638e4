#include <sprawl/editor/detail/assets.h>
#include <sprawl/import/gltf.h>
#include <sprawl/import/world_toml.h>

#include <set>

namespace sprawl::editor {
namespace {

constexpr std::size_t kMostEntries = 50'000;

std::set<fs::path> files_in(const Project& project) {
    std::set<fs::path> files;
    std::error_code error, ignored;
    fs::recursive_directory_iterator entry{project.folder(), fs::directory_options::skip_permission_denied, error};
    for (std::size_t count = 0; !error && entry != end(entry) && count < kMostEntries;
         entry.increment(error), ++count) {
        const fs::path& path = entry->path();
        if (path.filename().native().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if ((import::is_gltf_path(path) || import::is_world_toml_path(path)) && project.resolve(path) &&
                   entry->is_regular_file(ignored)) {
            files.insert(path);
        }
    }
    return files;
}

/// A file with nodes or a city is a world of its own, and one that cannot be read has no prefabs to offer.
void add_kit(const fs::path& path, const std::string& name, Json& prefabs) try {
    const authoring::Value top = authoring::parse_toml(authoring::read_text(path).value_or(""), path);
    if (!top.find("prefab") || top.find("node") || top.find("city")) return;
    for (const authoring::Value& prefab : top.find("prefab")->table())
        prefabs.push_back({{"name", prefab.key}, {"file", name}, {"nodes", prefab.items.size()}, {"included", false}});
} catch (const import::Refusal&) {
    return;
}

Json list_types(const authoring::Vocabulary& vocabulary) {
    Json types = Json::array();
    types.push_back({{"name", "light"}, {"keys", Json::object()}});
    for (const authoring::DataType& type : vocabulary.data_types) {
        if (type.takes_data) continue;  // An entity is placed by its template.
        Json keys = Json::object();
        for (const auto& [name, property] : type.properties) {
            if (property.is_required) keys[name] = property.choices.front();
        }
        types.push_back({{"name", type.name}, {"keys", std::move(keys)}});
    }
    return types;
}

}  // namespace

Json list_assets(const Project& project, const NodeIndex& index) {
    Json models = Json::array(), prefabs = Json::array(), templates = Json::array();
    for (const auto& [name, table] : index.prefabs())
        prefabs.push_back({{"name", name},
                           {"file", project.name_of(*table.file)},
                           {"nodes", table.value->items.size()},
                           {"included", true}});
    for (const fs::path& path : files_in(project)) {
        std::error_code ignored;
        const auto is_this = [&](const fs::path& file) { return fs::equivalent(file, path, ignored); };
        if (import::is_gltf_path(path)) {
            models.push_back({{"file", project.name_of(path)}, {"bytes", fs::file_size(path, ignored)}});
        } else if (std::ranges::none_of(index.layout().files, is_this)) {
            add_kit(path, project.name_of(path), prefabs);
        }
    }
    for (const authoring::TemplatePlan& plan : index.layout().templates) templates.push_back(plan.name);
    return {{"models", std::move(models)},
            {"prefabs", std::move(prefabs)},
            {"types", list_types(index.reading().vocabulary)},
            {"templates", std::move(templates)}};
}

}  // namespace sprawl::editor
