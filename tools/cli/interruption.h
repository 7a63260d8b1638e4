#pragma once

#include <atomic>
#include <csignal>

namespace sprawl::cli {

/// Catches the first Ctrl-C or SIGTERM, for a command that runs until then. A second ends the process.
class Interruption {
public:
    Interruption() {
        struct sigaction action{};
        action.sa_handler = [](int signal) { signal_ = signal; };
        action.sa_flags = SA_RESETHAND | SA_RESTART;
        for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
    }

    [[nodiscard]] bool has_come() const { return signal_ != 0; }
    /// The one that came, or 0.
    [[nodiscard]] static int signal() { return signal_; }

private:
    static inline std::atomic<int> signal_ = 0;
};

}  // namespace sprawl::cli
