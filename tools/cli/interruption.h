#pragma once

#include <atomic>
#include <csignal>

namespace sprawl::cli {

/// Catches the first Ctrl-C or SIGTERM, for a command that runs until then. A second ends the process.
class Interruption {
public:
    Interruption() {
        struct sigaction action{};
        action.sa_handler = [](int) { has_come_ = true; };
        action.sa_flags = SA_RESETHAND | SA_RESTART;
        for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
    }

    [[nodiscard]] bool has_come() const { return has_come_; }

private:
    static inline std::atomic<bool> has_come_ = false;
};

}  // namespace sprawl::cli
