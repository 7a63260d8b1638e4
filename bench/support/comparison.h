#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <ranges>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

namespace sprawl::bench {

/// One way to do a benchmark's work. `run` does it once, and returns a checksum that all contenders must agree on.
struct Contender {
    std::string name;
    std::function<std::uint64_t()> run;
};

/// Times our way beside the peers', and prints a table that ends in one line of JSON.
class Comparisons {
public:
    /// Runs only the comparisons whose names contain `filter`.
    explicit Comparisons(std::string filter) : filter_{std::move(filter)} {
        std::printf("The median (and the best) of %d interleaved runs.\n\n", kRuns);
        std::printf("%-21s %-16s %s\n", "benchmark", "ratio", "nanoseconds for each operation");
    }

    /// The ratio is our median over that of the fastest peer.
    void compare(const std::string& name, std::size_t operations, std::function<std::uint64_t()> ours,
                 std::vector<Contender> peers) {
        if (!name.contains(filter_)) return;
        peers.insert(peers.begin(), {"sprawl", std::move(ours)});
        const std::vector<Timing> times = measure(peers, operations);
        const auto ratio_of = [&](double Timing::* time) {
            return times[0].*time / std::ranges::min(times | std::views::drop(1) | std::views::transform(time));
        };
        const double ratio = ratio_of(&Timing::median);
        std::printf("%-20s %6.3f (%.3f) ", name.c_str(), ratio, ratio_of(&Timing::best));
        for (std::size_t index = 0; index < peers.size(); ++index) {
            std::printf("  %s %.3g (%.3g)", peers[index].name.c_str(), times[index].median, times[index].best);
        }
        std::printf("\n");
        json_ += (json_.empty() ? "\"" : ", \"") + name + "\": " + std::to_string(ratio);
    }

    void print_json() const { std::printf("\n{%s}\n", json_.c_str()); }

private:
    static constexpr int kRuns = 31;
    static constexpr int kWarmUps = 2;
    /// Lets the last contender's threads stop spinning, so that they take no time from the next.
    static constexpr std::chrono::milliseconds kRest{3};

    struct Timing {
        double median;
        double best;
    };

    static std::vector<Timing> measure(const std::vector<Contender>& contenders, std::size_t operations) {
        using Clock = std::chrono::steady_clock;
        std::vector<std::vector<double>> samples(contenders.size());
        for (int round = 0; round < kWarmUps + kRuns; ++round) {
            std::uint64_t agreed = 0;
            for (std::size_t turn = 0; turn < contenders.size(); ++turn) {
                const std::size_t index = (turn + round) % contenders.size();  // Each takes its turn at going first.
                std::this_thread::sleep_for(kRest);
                const Clock::time_point start = Clock::now();
                const std::uint64_t checksum = contenders[index].run();
                const std::chrono::duration<double, std::nano> taken = Clock::now() - start;
                if (turn > 0 && checksum != agreed)
                    throw std::logic_error{contenders[index].name + " did different work"};
                agreed = checksum;
                if (round >= kWarmUps) samples[index].push_back(taken.count() / static_cast<double>(operations));
            }
        }
        std::vector<Timing> timings;
        for (std::vector<double>& times : samples) {
            std::ranges::sort(times);
            timings.push_back({times[kRuns / 2], times.front()});
        }
        return timings;
    }

    std::string filter_;
    std::string json_;
};

}  // namespace sprawl::bench
