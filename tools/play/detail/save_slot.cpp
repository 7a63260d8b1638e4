#include <sprawl/jobs/scheduler.h>
#include <sprawl/play/detail/save_slot.h>
#include <sprawl/trace/log.h>

namespace sprawl::play {

Result<> SaveSlot::take_read() { return game_.load(*SPRAWL_TRY(std::exchange(read_, std::nullopt)->result())); }

std::string_view SaveSlot::serve(const app::Input& input) {
    std::string_view notice;
    const auto tell = [&](const Result<>& outcome, std::string_view done, std::string_view failed) {
        outcome ? trace::info(done, ' ', path_) : trace::warn(outcome.error().message);
        notice = outcome ? done : failed;
    };
    if (input.save) written_ = files_.write(path_, game_.save());
    if (input.load) read_ = files_.read(path_);
    if (written_ && written_->ready().is_done())
        tell(std::exchange(written_, std::nullopt)->result(), "Saved", "Could not save");
    if (read_ && read_->ready().is_done()) tell(take_read(), "Loaded", "Could not load");
    return notice;
}

Result<> SaveSlot::load_now() {
    jobs::Scheduler::current().run_until(read_.emplace(files_.read(path_)).ready());
    return take_read();
}

void SaveSlot::finish() {
    read_.reset();
    if (written_) jobs::Scheduler::current().run_until(written_->ready());
    serve({});
}

}  // namespace sprawl::play
