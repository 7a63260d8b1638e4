#pragma once

#include <sprawl/cook/cook.h>
#include <sprawl/editor/detail/model_shelf.h>
#include <sprawl/editor/detail/survey.h>

#include <future>

namespace sprawl::editor {

/// Cooks what is not yet saved into the editor's own folder, with a cache, while frames go on.
/// Threads: the main thread. Ownership: the project and the scheduler outlive it.
class PreviewCook {
public:
    struct Outcome {
        Result<cook::Report> report;  ///< After a failure, the file is as it was.
        double seconds = 0;
        Survey survey;
        Stamps files;  ///< The models and maps that it read, or tried to.
    };

    explicit PreviewCook(const Project& project) : project_{project} {}
    /// Stops the cook.
    ~PreviewCook();

    [[nodiscard]] fs::path world() const { return project_.own_file("preview.world"); }
    /// A world with nothing in it, at once.
    [[nodiscard]] Result<> cook_nothing() const;

    /// Not while it is busy.
    void start(std::shared_ptr<const authoring::Layout> layout);
    [[nodiscard]] bool is_busy() const { return running_.valid(); }
    [[nodiscard]] cook::Progress progress() const;
    /// Call it often while it is busy, which it is until this gives the outcome.
    [[nodiscard]] std::optional<Outcome> poll();

private:
    [[nodiscard]] Result<cook::Report> run(const std::shared_ptr<const authoring::Layout>& layout, Outcome& outcome);
    void note(const cook::Progress& progress);

    const Project& project_;
    ModelShelf shelf_;
    std::stop_source stop_;
    mutable std::mutex mutex_;  ///< Guards the progress.
    cook::Progress progress_;
    std::future<Outcome> running_;
};

}  // namespace sprawl::editor
