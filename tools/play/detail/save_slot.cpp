#include <sprawl/jobs/scheduler.h>
#include <sprawl/play/detail/save_slot.h>
#include <sprawl/trace/log.h>

namespace sprawl::play {

Result<> SaveSlot::take_read() {
    const Shared<const entity::Save> save = SPRAWL_TRY(std::exchange(read_, std::nullopt)->result());
    SPRAWL_TRY(game_.load(*save));
    old_file_ = entity::OldFile::replaced;
    return {};
}

Result<> SaveSlot::take_written() {
    SPRAWL_TRY(std::exchange(written_, std::nullopt)->result());
    old_file_ = entity::OldFile::replaced;
    return {};
}

std::string_view SaveSlot::serve(const app::Input& input) {
    std::string_view notice;
    const auto tell = [&](const Result<>& outcome, std::string_view done, std::string_view failed) {
        outcome ? trace::info(done, ' ', path_) : trace::warn(outcome.error().message);
        notice = outcome ? done : failed;
    };
    // A write that is under way is keeping the old file already.
    if (input.save) written_ = files_.write(path_, game_.save(), written_ ? entity::OldFile::replaced : old_file_);
    if (input.load) read_ = files_.read(path_);
    if (written_ && written_->ready().is_done()) tell(take_written(), "Saved", "Could not save");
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
