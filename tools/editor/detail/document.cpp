#include <sprawl/core/hash.h>
#include <sprawl/editor/detail/document.h>
#include <sprawl/editor/detail/journal.h>

namespace sprawl::editor {

Result<std::unique_ptr<Document>> Document::open(const Project& project) {
    std::unique_ptr<Document> document{new Document{project}};
    document->read_again();
    if (document->problem_) return std::unexpected{*document->problem_};
    SPRAWL_TRY(document->recover());
    return document;
}

Result<> Document::recover() {
    Texts texts;
    for (UnsavedFile& unsaved : SPRAWL_TRY(read_journal(project_))) {
        SourceFile& file = load(unsaved.path);
        file.is_in_conflict = hash_name(file.saved) != unsaved.started_from;
        texts[unsaved.path] = std::move(unsaved.text);
    }
    is_recovered_ = take_step("Recover unsaved work", std::move(texts));
    if (is_recovered_) read_again();
    return keep_journal();
}

SourceFile& Document::load(const fs::path& file) {
    SourceFile& source = files_[file];
    if (!source.stamp) source.text = source.saved = source.look(project_, file).value_or("");
    return source;
}

Result<std::shared_ptr<const authoring::Reading>> Document::read(const Texts& changed, Stamps& named) try {
    const import::ReadGuard guard = project_.guard(named);
    return authoring::read_layout(project_.world(), [&](const fs::path& path) -> Result<std::string> {
        const fs::path file = SPRAWL_TRY(project_.resolve(path));
        if (const auto text = changed.find(file); text != changed.end()) return text->second;
        const SourceFile& source = load(file);
        if (!source.text.empty() || !source.unreadable) return source.text;
        const Error error = *source.unreadable;
        files_.erase(file);
        return std::unexpected{error};
    });
} catch (const import::Refusal& refusal) {
    return std::unexpected{project_.shortened(refusal.error)};
} catch (const fs::filesystem_error& error) {
    return fail(ErrorCode::io, error.what());
}

void Document::read_again() {
    const auto reading = read({}, named_ = {});
    problem_ = reading ? std::nullopt : std::optional{reading.error()};
    if (reading) reading_ = *reading;
    ++revision_;
}

bool Document::take_step(std::string label, Texts changed) {
    Step step{std::move(label), {}};
    for (auto& [file, after] : changed) {
        std::string& before = files_.at(file).text;
        if (before == after) continue;
        const auto head = std::size_t(std::ranges::mismatch(before, after).in1 - before.begin());
        std::string_view removed = std::string_view{before}.substr(head), added = std::string_view{after}.substr(head);
        const auto tail = std::size_t(
            std::mismatch(removed.rbegin(), removed.rend(), added.rbegin(), added.rend()).first - removed.rbegin());
        removed.remove_suffix(tail);
        added.remove_suffix(tail);
        step.changes.push_back({file, head, std::string{removed}, std::string{added}});
        before = std::move(after);
    }
    if (step.changes.empty()) return false;
    if (done_.size() == kMostSteps) done_.pop_front();
    done_.push_back(std::move(step));
    undone_.clear();
    return true;
}

Result<> Document::keep_journal(const Texts& changed) {
    std::vector<UnsavedFile> unsaved;
    for (auto& [path, file] : files_) {
        const std::string& text = changed.contains(path) ? changed.at(path) : file.text;
        file.is_in_conflict &= file.text != file.saved;
        if (text != file.saved) unsaved.push_back({path, text, file.is_in_conflict ? 0 : hash_name(file.saved)});
    }
    is_recovered_ &= !unsaved.empty();
    return write_journal(project_, unsaved);
}

Result<> Document::edit(std::string label, const std::function<Result<>(const Draft&)>& change) {
    if (problem_)
        return fail(ErrorCode::unsupported, "nothing can be edited until this is put right: ", problem_->message);
    std::map<fs::path, TomlText> drafts;
    SPRAWL_TRY(change([&](const fs::path& path) -> TomlText& {
        const fs::path file = fs::weakly_canonical(path);
        return drafts.try_emplace(file, files_.at(file).text).first->second;
    }));
    Texts changed;
    for (const auto& [file, draft] : drafts) changed[file] = draft.text();

    Stamps named;
    std::shared_ptr<const authoring::Reading> reading = SPRAWL_TRY(read(changed, named));
    SPRAWL_TRY(keep_journal(changed));
    if (!take_step(std::move(label), std::move(changed))) return {};
    reading_ = std::move(reading);
    named_ = std::move(named);
    ++revision_;
    return {};
}

Result<> Document::retrace(std::deque<Step>& from, std::deque<Step>& to, std::string_view verb) {
    if (from.empty()) return fail(ErrorCode::unsupported, "there is nothing to ", verb);
    for (Change& change : to.emplace_back(std::move(from.back())).changes) {
        files_.at(change.file).text.replace(change.offset, change.added.size(), change.removed);
        std::swap(change.removed, change.added);
    }
    from.pop_back();
    read_again();
    return keep_journal();
}

Result<> Document::undo() { return retrace(done_, undone_, "undo"); }
Result<> Document::redo() { return retrace(undone_, done_, "redo"); }
std::string_view Document::undo_label() const { return done_.empty() ? std::string_view{} : done_.back().label; }
std::string_view Document::redo_label() const { return undone_.empty() ? std::string_view{} : undone_.back().label; }

Result<> Document::revert() {
    SPRAWL_TRY(look_at_disk());
    Texts saved;
    for (const auto& [path, file] : files_) saved[path] = file.saved;
    if (take_step("Take the saved files", std::move(saved))) read_again();
    return keep_journal();
}

Result<> Document::look_at_disk() {
    Texts changed;
    bool has_news = false;
    for (auto& [path, file] : files_) {
        std::optional<std::string> found = file.look(project_, path);
        if (!found || *found == file.saved) continue;
        file.is_in_conflict = file.text != file.saved;
        if (!file.is_in_conflict) changed[path] = *found;
        file.saved = *std::move(found);
        has_news = true;
    }
    if (take_step("Change on disk", std::move(changed)) || named_.have_changed()) read_again();
    return has_news ? keep_journal() : Result<>{};
}

Result<> Document::save(bool overwrites) {
    SPRAWL_TRY(look_at_disk());
    std::vector<std::pair<SourceFile*, cook::OutputFile>> outputs;
    for (auto& [path, file] : files_) {
        if (!file.is_modified()) continue;
        if (!overwrites && (file.is_in_conflict || (file.unreadable && file.stamp != Stamp{})))
            return fail(ErrorCode::io, project_.name_of(path),
                        ": has changed on disk; overwrite it, or take what it now holds");
        outputs.emplace_back(&file, SPRAWL_TRY(project_.prepare(path, file.bytes())));
    }
    for (const auto& [file, output] : outputs) {
        SPRAWL_TRY(output.commit());
        file->saved = file->text;
        file->unreadable.reset();
    }
    return keep_journal();
}

}  // namespace sprawl::editor
