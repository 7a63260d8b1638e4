#pragma once

#include <sprawl/editor/detail/source_file.h>
#include <sprawl/editor/detail/toml/toml_text.h>
#include <sprawl/import/authoring/reading.h>

namespace sprawl::editor {

namespace authoring = import::authoring;

/// Gives the text of one of the world's files, to change.
using Draft = std::function<TomlText&(const fs::path& file)>;

/// The text of a world's files, with its history. Whatever is not saved is in the journal before a call returns.
/// Threads: one at a time. Ownership: the project outlives it.
class Document {
public:
    static constexpr std::size_t kMostSteps = 1000;

    /// Fails if the saved world cannot be read. Work in the journal becomes the first step.
    [[nodiscard]] static Result<std::unique_ptr<Document>> open(const Project& project);

    /// One step. Fails, and changes nothing, if `change` does or if the result is no world.
    [[nodiscard]] Result<> edit(std::string label, const std::function<Result<>(const Draft&)>& change);
    [[nodiscard]] Result<> undo();
    [[nodiscard]] Result<> redo();
    /// Takes what the disk has, as a step.
    [[nodiscard]] Result<> revert();
    /// Each file is replaced whole or not at all. Fails with `io`, or if a file is in conflict and `overwrites` is not
    /// set.
    [[nodiscard]] Result<> save(bool overwrites);
    /// A file that has changed is read again, as a step, or else is in conflict.
    [[nodiscard]] Result<> look_at_disk();

    /// The last that had no problem.
    [[nodiscard]] const std::shared_ptr<const authoring::Reading>& reading() const { return reading_; }
    /// Why the text is no world. Only the disk or the history can bring that about, and edits then fail.
    [[nodiscard]] const std::optional<Error>& problem() const { return problem_; }
    /// It rises whenever the text is read.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    [[nodiscard]] const std::map<fs::path, SourceFile>& files() const { return files_; }
    /// Until the work from the journal is saved or dropped.
    [[nodiscard]] bool is_recovered() const { return is_recovered_; }
    /// Empty where there is no such step.
    [[nodiscard]] std::string_view undo_label() const;
    [[nodiscard]] std::string_view redo_label() const;

private:
    using Texts = std::map<fs::path, std::string>;

    struct Change {
        fs::path file;
        std::size_t offset = 0;
        std::string removed;
        std::string added;
    };
    struct Step {
        std::string label;
        std::vector<Change> changes;
    };

    explicit Document(const Project& project) : project_{project} {}

    [[nodiscard]] Result<> recover();
    SourceFile& load(const fs::path& file);
    [[nodiscard]] Result<std::shared_ptr<const authoring::Reading>> read(const Texts& changed, Stamps& named);
    void read_again();
    /// Gives whether any text differs.
    bool take_step(std::string label, Texts changed);
    [[nodiscard]] Result<> retrace(std::deque<Step>& from, std::deque<Step>& to, std::string_view verb);
    [[nodiscard]] Result<> keep_journal(const Texts& changed = {});

    const Project& project_;
    std::map<fs::path, SourceFile> files_;  ///< By their paths with no links.
    std::deque<Step> done_;
    std::deque<Step> undone_;
    std::shared_ptr<const authoring::Reading> reading_;
    Stamps named_;  ///< The files that the text names.
    std::optional<Error> problem_;
    std::uint64_t revision_ = 0;
    bool is_recovered_ = false;
};

}  // namespace sprawl::editor
