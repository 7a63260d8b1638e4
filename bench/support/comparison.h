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
        std::printf("Median nanoseconds for each operation, of %d interleaved runs, on %u cores.\n\n", kRuns,
                    std::thread::hardware_concurrency());
        std::printf("%-20s %7s %9s   %s\n", "benchmark", "ratio", "sprawl", "peers");
    }

    /// The ratio is our median over that of the fastest peer.
    void compare(const std::string& name, std::size_t operations, std::function<std::uint64_t()> ours,
                 std::vector<Contender> peers) {
        if (!name.contains(filter_)) return;
        peers.insert(peers.begin(), {"sprawl", std::move(ours)});
        std::vector<double> times = median_times(peers);
        for (double& time : times) time /= static_cast<double>(operations);
        const double ratio = times[0] / std::ranges::min(times | std::views::drop(1));
        std::printf("%-20s %7.3f %9.2f  ", name.c_str(), ratio, times[0]);
        for (std::size_t peer = 1; peer < peers.size(); ++peer) {
            std::printf(" %s %.2f%s", peers[peer].name.c_str(), times[peer], peer + 1 < peers.size() ? "," : "\n");
        }
        json_ += (json_.empty() ? "\"" : ", \"") + name + "\": " + std::to_string(ratio);
    }

    void print_json() const { std::printf("\n{%s}\n", json_.c_str()); }

private:
    static constexpr int kRuns = 31;
    static constexpr int kWarmUps = 2;
    /// Lets the last contender's threads stop spinning, so that they take no time from the next.
    static constexpr std::chrono::milliseconds kRest{3};

    static std::vector<double> median_times(const std::vector<Contender>& contenders) {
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
                if (round >= kWarmUps) samples[index].push_back(taken.count());
            }
        }
        std::vector<double> medians;
        for (std::vector<double>& times : samples) {
            std::ranges::sort(times);
            medians.push_back(times[kRuns / 2]);
        }
        return medians;
    }

    std::string filter_;
    std::string json_;
};

}  // namespace sprawl::bench
