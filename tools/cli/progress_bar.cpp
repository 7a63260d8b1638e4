#include "progress_bar.h"

#include <unistd.h>

#include <cstdio>

namespace sprawl::cli {
namespace {

constexpr std::size_t kBarWidth = 30;
constexpr const char* kEraseLine = "\r\x1b[K";

}  // namespace

ProgressBar::ProgressBar() : is_terminal_(isatty(STDERR_FILENO) != 0) {}

ProgressBar::~ProgressBar() {
    if (is_terminal_) std::fputs(kEraseLine, stderr);
}

void ProgressBar::show(const cook::Progress& progress) {
    const std::size_t percent = progress.total > 0 ? 100 * progress.done / progress.total : 0;
    if (progress.stage == stage_ && (percent == percent_ || !is_terminal_)) return;
    stage_ = progress.stage;
    percent_ = percent;
    if (is_terminal_ && progress.total > 0) {
        const std::string filled(percent * kBarWidth / 100, '#');
        std::fprintf(stderr, "%s%-22s[%-*s] %3zu%%", kEraseLine, stage_.c_str(), int(kBarWidth), filled.c_str(),
                     percent);
    } else {
        // A whole line, so that warnings start on one of their own.
        std::fprintf(stderr, "%s%s\n", is_terminal_ ? kEraseLine : "", stage_.c_str());
    }
}

}  // namespace sprawl::cli
