#include <sprawl/editor/detail/preview_cook.h>
#include <sprawl/import/authoring/authored_world.h>
#include <sprawl/jobs/scheduler.h>

namespace sprawl::editor {

PreviewCook::~PreviewCook() {
    stop_.request_stop();
    while (is_busy() && !poll()) running_.wait_for(std::chrono::milliseconds{1});
}

Result<> PreviewCook::cook_nothing() const {
    const authoring::AuthoredWorld nothing{std::make_shared<authoring::Layout>(), 1, nullptr};
    return cook::cook(nothing, SPRAWL_TRY(project_.prepare(world())), {.flush = cook::Flush::no})
        .transform([](const cook::Report&) {});
}

void PreviewCook::start(std::shared_ptr<const authoring::Layout> layout) {
    note({"Reading"});
    running_ = std::async(std::launch::async, [this, layout = std::move(layout)] {
        const auto start = std::chrono::steady_clock::now();
        Outcome outcome;
        outcome.report = run(layout, outcome).transform_error(std::bind_front(&Project::shortened, &project_));
        outcome.seconds = std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count();
        return outcome;
    });
}

Result<cook::Report> PreviewCook::run(const std::shared_ptr<const authoring::Layout>& layout, Outcome& outcome) try {
    const import::ReadGuard guard = project_.guard(outcome.files);
    std::optional<authoring::AuthoredWorld> source;
    const auto read = [&](prefab::Memo& memo) {
        source.emplace(layout, jobs::Scheduler::current().worker_count(), &memo,
                       std::bind_front(&ModelShelf::read, &shelf_));
        shelf_.sweep();
        outcome.survey = Survey{source->linked()};
        return &*source;
    };
    return cook::cook(read, SPRAWL_TRY(project_.prepare(world())),
                      {project_.own_file("preview.cache"), std::bind_front(&PreviewCook::note, this), stop_.get_token(),
                       cook::Flush::no});
} catch (const import::Refusal& refusal) {
    return std::unexpected{refusal.error};
} catch (const std::exception& error) {
    return fail(ErrorCode::bad_input, "the world could not be cooked (", error.what(), ")");
}

void PreviewCook::note(const cook::Progress& progress) {
    const std::scoped_lock lock{mutex_};
    progress_ = progress;
}

cook::Progress PreviewCook::progress() const {
    const std::scoped_lock lock{mutex_};
    return progress_;
}

std::optional<PreviewCook::Outcome> PreviewCook::poll() {
    if (!is_busy()) return std::nullopt;
    jobs::Scheduler& scheduler = jobs::Scheduler::current();
    if (scheduler.worker_count() == 1)
        scheduler.run_until(jobs::Scheduler::Clock::now() + std::chrono::milliseconds{2}, jobs::Priority::background);
    if (running_.wait_for(std::chrono::seconds{0}) != std::future_status::ready) return std::nullopt;
    return running_.get();
}

}  // namespace sprawl::editor
