#include <sprawl/editor/detail/assets.h>
#include <sprawl/editor/detail/descriptions.h>
#include <sprawl/editor/detail/workspace.h>

namespace sprawl::editor {
namespace {

using remote::kOptional;
using remote::Parameter;
using remote::Schema;

constexpr std::size_t kMostSelected = 256;
constexpr std::size_t kMostKeys = 1024;
constexpr std::size_t kLongestPath = 65 * 65;
constexpr std::size_t kLongestName = 64;

Parameter paths_parameter() {
    return {"paths", "Of nodes, such as gate/left", Schema::list(Schema::text(kLongestPath), 1, kMostSelected)};
}

std::size_t keys_in(const Json& json) {
    std::size_t count = 0;
    if (!json.is_object()) return count;
    for (const Json& value : json) count += 1 + keys_in(value);
    return count;
}

}  // namespace

void Workspace::add_methods(remote::Methods& methods) {
    add_reading_methods(methods);
    add_editing_methods(methods);
    add_file_methods(methods);
}

const NodeIndex& Workspace::index() {
    if (!index_ || &index_->reading() != document_->reading().get())
        index_ = std::make_shared<NodeIndex>(document_->reading());
    return *index_;
}

Json Workspace::state() const {
    Json files = Json::array();
    for (const auto& [path, file] : document_->files())
        files.push_back(
            {{"name", project_.name_of(path)}, {"modified", file.is_modified()}, {"conflict", file.is_in_conflict}});
    const std::optional<Error>& problem = document_->problem();
    return {{"world", project_.name_of(project_.world())},
            {"revision", document_->revision()},
            {"files", std::move(files)},
            {"modified", std::ranges::any_of(document_->files() | std::views::values, &SourceFile::is_modified)},
            {"recovered", document_->is_recovered()},
            {"problem", problem ? Json(problem->message.view()) : Json{}},
            {"undo", document_->undo_label()},
            {"redo", document_->redo_label()},
            {"quests", document_->reading()->layout->quests}};
}

Result<Json> Workspace::describe(const Json& given) {
    Json list = Json::array();
    for (const Json& path : given["paths"]) {
        const Result<FoundNode> node = index().find(path.get<std::string>());
        if (!node || node->chain.empty()) continue;
        Json& one = list.emplace_back(describe_row(index(), *node));
        one.update(describe_place(index(), survey_, *node));
        one["defined_at"] =
            project_.name_of(*node->definition().file) + ':' + std::to_string(node->definition().value->place.line);
        one["part_of"] = node->is_nested() ? Json(node->definition().path[1]) : Json{};
        one["keys"] = list_keys(project_, index(), *node);
    }
    return list;
}

void Workspace::add_reading_methods(remote::Methods& methods) {
    methods.add({"editor.tree",
                 "Lists the nodes of the world, or of an instance, by name",
                 {{"path", "Of the instance", Schema::text(kLongestPath), ""},
                  {"filter", "What their names must hold", Schema::text(), ""},
                  {"limit", "At most so many", Schema::integer(0, 100'000), 200}},
                 "total, and rows: each a path, name, type, prefab, enabled, belongs_to, children and overridden"},
                [this](const Json& given) -> Result<Json> {
                    return list_children(index(), SPRAWL_TRY(index().find(given["path"].get<std::string>())),
                                         given["filter"].get<std::string>(), given["limit"]);
                });
    methods.add({"editor.nodes",
                 "Describes those of the nodes that exist",
                 {paths_parameter()},
                 "A list of rows, each with origin, axes, parent_axes, box, defined_at, part_of and keys"},
                std::bind_front(&Workspace::describe, this));
    methods.add({"editor.markers",
                 "Lists the lights and data nodes round a place, nearest first",
                 {{"near", "", Schema::position()},
                  {"radius", "In metres", Schema::number(0, 100'000), 300},
                  {"limit", "At most so many", Schema::integer(0, 10'000), 200}},
                 "A list of path, type, origin, axes and box"},
                [this](const Json& given) {
                    const Json& near = given["near"];
                    return list_markers(index(), survey_,
                                        {near[0].get<double>(), near[1].get<double>(), near[2].get<double>()},
                                        given["radius"], given["limit"]);
                });
    methods.add_deferred({"editor.assets", "Lists what can be placed", {}, "models, prefabs, types and templates"},
                         [this](const Json&, const remote::Reply& reply) {
                             std::ignore = index();
                             reply.give_later([this, known = index_] { return list_assets(project_, *known); });
                             return Result<>{};
                         });
}

Result<Json> Workspace::run(std::string label, Edit edit, const Json& given) {
    if (keys_in(given) > kMostKeys) return fail(ErrorCode::bad_input, "one edit takes at most ", kMostKeys, " keys");
    SPRAWL_TRY(document_->look_at_disk());
    Edits::Paths paths;
    const Result<> done = document_->edit(given.value("label", label), [&](const Draft& draft) -> Result<> {
        try {
            paths = SPRAWL_TRY((Edits{project_, index(), draft}.*edit)(given));
            return {};
        } catch (const import::Refusal& refusal) {
            return std::unexpected{refusal.error};
        }
    });
    if (!done) return std::unexpected{project_.shortened(done.error())};
    return paths;
}

void Workspace::add_editing_methods(remote::Methods& methods) {
    const auto add = [&](const char* name, const char* label, const char* summary, Edit edit,
                         std::vector<Parameter> parameters) {
        parameters.push_back({"label", "What the step is called", Schema::text(), kOptional});
        methods.add({name, summary, std::move(parameters), "The paths of the nodes that it made or changed"},
                    std::bind_front(&Workspace::run, this, label, edit));
    };
    const Parameter in_prefab{"in_prefab", "For a node in an instance: change the prefab, and not this instance alone",
                              Schema::flag(), false};
    add("editor.place", "Place", "Adds a node", &Edits::place,
        {{"name", "It gets a number if this is taken", Schema::text()},
         {"keys", "As in world.toml. A model's path is from the project's folder", Schema::object()},
         {"into", "The path of an instance, whose prefab then gets the node", Schema::text(kLongestPath), ""},
         {"include", "A file to include first, which has its prefab", Schema::text(), kOptional}});
    add("editor.set", "Change", "Sets keys of nodes, or overrides them", &Edits::set,
        {{"nodes", "For each path, its keys. Null takes one away", Schema::object()}, in_prefab});
    add("editor.duplicate", "Duplicate", "Copies nodes, beside their definitions", &Edits::duplicate,
        {paths_parameter()});
    add("editor.delete", "Delete", "Removes nodes. One in an instance is disabled", &Edits::remove,
        {paths_parameter(), in_prefab});
    add("editor.group", "Group", "Moves nodes into a new prefab, and places that where they were", &Edits::group,
        {paths_parameter(), {"name", "Of the prefab", Schema::text(kLongestName)}});
    add("editor.rename", "Rename", "Renames a node, in its overrides too", &Edits::rename,
        {{"path", "", Schema::text(kLongestPath)}, {"name", "", Schema::text(kLongestName)}});
    add("editor.assign", "Assign", "Says what nodes belong to", &Edits::assign,
        {paths_parameter(),
         {"to", "exterior, interior, or a quest, which may be new. With none they inherit", Schema::text(kLongestName),
          kOptional},
         in_prefab});
}

void Workspace::add_file_methods(remote::Methods& methods) {
    const auto add = [&](remote::Signature signature, std::function<Result<>(const Json&)> act) {
        methods.add(std::move(signature), [this, act = std::move(act)](const Json& given) -> Result<Json> {
            if (const Result<> done = act(given); !done) return std::unexpected{project_.shortened(done.error())};
            return Json{};
        });
    };
    add({"editor.undo", "Takes back the last step"}, [this](const Json&) { return document_->undo(); });
    add({"editor.redo", "Takes it again"}, [this](const Json&) { return document_->redo(); });
    add({"editor.revert", "Takes what the files on disk hold, as a step"},
        [this](const Json&) { return document_->revert(); });
    add({"editor.save",
         "Writes the files that differ",
         {{"overwrite", "Even one that has changed on disk", Schema::flag(), false}}},
        [this](const Json& given) { return document_->save(given["overwrite"]); });
}

}  // namespace sprawl::editor
