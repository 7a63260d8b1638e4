#include <sprawl/editor/detail/page.h>
#include <sprawl/editor/detail/preview.h>
#include <sprawl/editor/detail/preview_cook.h>
#include <sprawl/editor/detail/workspace.h>
#include <sprawl/trace/log.h>

namespace sprawl::editor {
namespace {

using Time = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kDiskInterval{250};

/// Keeps the preview in step with the text.
class Editor {
public:
    Editor(const Project& project, std::unique_ptr<Document> document)
        : workspace_{project, std::move(document)}, cook_{project} {
        workspace_.add_methods(methods_);
        methods_.add(
            {"editor.state", "Says how the text, the cook and the preview stand", {}, "As docs/editor.md lists it"},
            [this](const Json&) { return state(); });
        methods_.add_topic("editor", "As editor.state");
        methods_.add_deferred({"editor.play", "Opens the world again with the game, once it is cooked"},
                              std::bind_front(&Editor::ask, this, true));
        methods_.add_deferred({"editor.stop", "Opens it again without"}, std::bind_front(&Editor::ask, this, false));
    }

    Result<> run(const Options& options, const Host& host) {
        SPRAWL_TRY(cook_.cook_nothing());
        server_ = SPRAWL_TRY(remote::Server::start(methods_, {options.port, page_files()}));
        host.announce(*server_);
        SPRAWL_TRY(preview_.emplace(host, session_, *server_, options).open(cook_.world(), false, {}));
        Result<> outcome;
        SPRAWL_TRY(session_.run_until([&] { return host.is_done() || !(outcome = keep_up()); }));
        return outcome;
    }

private:
    Result<> ask(bool plays, const Json&, const remote::Reply& reply) {
        wants_game_ = plays;
        waiting_.push_back(reply);
        return {};
    }

    Json state() const {
        Json json = workspace_.state();
        const auto [stage, done, total] = cook_.progress();
        json.update({{"cooking", cook_.is_busy() ? Json{{"stage", stage}, {"done", done}, {"total", total}} : Json{}},
                     {"cook", last_cook_},
                     {"cooked_revision", cooked_revision_},
                     {"stage", preview_->stage()},
                     {"playing", preview_->is_playing()},
                     {"view", preview_->describe()}});
        return json;
    }

    Result<> keep_up() {
        Document& document = workspace_.document();
        if (Time::now() >= next_look_) {
            if (const Result<> looked = document.look_at_disk(); !looked) trace::warn(looked.error().message);
            if (cooked_files_.have_changed()) started_revision_ = 0;
            next_look_ = Time::now() + kDiskInterval;
        }
        if (std::optional<PreviewCook::Outcome> outcome = cook_.poll()) take(*std::move(outcome));
        // The file is opened only while no cook can replace it, and a game is not interrupted.
        if (!cook_.is_busy()) {
            const bool is_stale = started_revision_ != document.revision() && !document.problem();
            const bool switches = !waiting_.empty() && !(wants_game_ && is_stale);
            if (switches || (has_new_file_ && !wants_game_)) SPRAWL_TRY(open_preview());
            if (is_stale) start_cook(document);
        }
        if (server_->wants("editor")) server_->publish("editor", [json = state()] { return json; });
        return {};
    }

    void start_cook(const Document& document) {
        started_revision_ = document.revision();
        started_quests_ = document.reading()->layout->quests;
        cooked_files_ = {};
        cook_.start(document.reading()->layout);
    }

    void take(PreviewCook::Outcome outcome) {
        cooked_files_ = std::move(outcome.files);
        last_cook_ = {{"seconds", outcome.seconds}};
        if (!outcome.report) {
            last_cook_["problem"] = outcome.report.error().message.view();
            return;
        }
        last_cook_.update({{"cooked", outcome.report->sectors_cooked}, {"reused", outcome.report->sectors_reused}});
        workspace_.set_survey(std::move(outcome.survey));
        cooked_revision_ = started_revision_;
        cooked_quests_ = started_quests_;
        has_new_file_ = true;
    }

    /// A world that cooks may still not open: it may be past a budget, say. The editor then goes on with an empty one.
    Result<> open_preview() {
        has_new_file_ = false;
        const Result<> asked = preview_->open(cook_.world(), wants_game_, cooked_quests_);
        Result<> opened =
            !asked && std::exchange(wants_game_, false) ? preview_->open(cook_.world(), false, cooked_quests_) : asked;
        if (!opened) {
            last_cook_["problem"] = opened.error().message.view();
            SPRAWL_TRY(cook_.cook_nothing());
            SPRAWL_TRY(preview_->open(cook_.world(), false, cooked_quests_ = {}));
        }
        for (const remote::Reply& reply : std::exchange(waiting_, {}))
            reply.give(asked.transform([] { return Json{}; }));
        return {};
    }

    Workspace workspace_;
    remote::Methods methods_;
    remote::Session session_{methods_};
    std::unique_ptr<remote::Server> server_;
    std::optional<Preview> preview_;
    PreviewCook cook_;

    Time::time_point next_look_;
    std::uint64_t started_revision_ = 0;
    std::uint64_t cooked_revision_ = 0;
    std::vector<std::string> started_quests_, cooked_quests_;
    Stamps cooked_files_;
    Json last_cook_;
    bool has_new_file_ = false;
    bool wants_game_ = false;
    std::vector<remote::Reply> waiting_;  ///< For the preview to be opened as `wants_game_` says.
};

}  // namespace

Result<> run(const Options& options, const Host& host) {
    const Project project = SPRAWL_TRY(Project::open(options.world, options.project));
    return Editor{project, SPRAWL_TRY(Document::open(project))}.run(options, host);
}

}  // namespace sprawl::editor
