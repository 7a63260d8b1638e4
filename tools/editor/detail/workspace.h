#pragma once

#include <sprawl/editor/detail/edits.h>
#include <sprawl/editor/detail/survey.h>

namespace sprawl::editor {

/// A world's text, and the methods that read and change it. It needs no engine.
/// Threads: the one that serves the methods. Ownership: the project outlives it, and it outlives the server.
class Workspace {
public:
    Workspace(const Project& project, std::unique_ptr<Document> document)
        : project_{project}, document_{std::move(document)} {}

    void add_methods(remote::Methods& methods);

    [[nodiscard]] Document& document() { return *document_; }
    void set_survey(Survey survey) { survey_ = std::move(survey); }
    /// `world`, `revision`, `files`, `modified`, `recovered`, `problem`, `undo`, `redo` and `quests`.
    [[nodiscard]] Json state() const;

private:
    using Edit = Result<Edits::Paths> (Edits::*)(const Json&);

    [[nodiscard]] const NodeIndex& index();
    void add_reading_methods(remote::Methods& methods);
    void add_editing_methods(remote::Methods& methods);
    void add_file_methods(remote::Methods& methods);
    [[nodiscard]] Result<Json> describe(const Json& given);
    [[nodiscard]] Result<Json> run(std::string label, Edit edit, const Json& given);

    const Project& project_;
    std::unique_ptr<Document> document_;
    std::shared_ptr<const NodeIndex> index_;
    Survey survey_;
};

}  // namespace sprawl::editor
