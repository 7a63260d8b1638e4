#pragma once

#include <sprawl/cook/cook.h>

namespace sprawl::cli {

/// Shows progress on standard error: a bar on a terminal, and otherwise one plain line for each stage.
class ProgressBar {
public:
    ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    /// Erases the bar.
    ~ProgressBar();

    /// A stage with a total of 0 is shown without a bar.
    void show(const cook::Progress& progress);
    [[nodiscard]] cook::ProgressCallback callback() {
        return [this](const cook::Progress& progress) { show(progress); };
    }

private:
    bool is_terminal_;
    std::string stage_;
    std::size_t percent_ = 0;
};

}  // namespace sprawl::cli
