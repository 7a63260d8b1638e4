#pragma once

#include <sprawl/jobs/blocking_thread.h>
#include <sprawl/resource/detail/read_queue.h>

namespace sprawl::resource::detail {

/// The thread that takes reads from its queue to the disk, and starts a job to decode each.
/// Destroying it fails the reads that have not started with `cancelled`. The jobs need nothing of it.
class Reader {
public:
    Reader(std::string_view path, Unique<File> file, std::size_t part_count);
    ~Reader();

    /// Both are safe from any thread.
    void push(Shared<Read> read, Priority priority) { common_->queue.push(std::move(read), priority); }
    void simulate(const DiskSimulation& disk);

private:
    struct Common {
        explicit Common(std::string_view file_path)
            : path{file_path.data(), file_path.size(), memory::pools::archives} {}
        /// Decodes what was read, if anybody still wants it, and completes the read's counter.
        void finish(Read& read, Result<memory::SharedBytes> stored);

        String path;
        ReadQueue queue;
    };

    [[nodiscard]] std::optional<DiskSimulation> simulation();
    void run();
    void read_together(std::span<const Shared<Read>> reads);
    void read_simulated(const Shared<Read>& read, const DiskSimulation& disk);

    Shared<Common> common_;
    Unique<File> file_;
    std::mutex simulation_mutex_;
    std::optional<DiskSimulation> simulation_;
    Vector<std::uint32_t> simulated_reads_;  ///< By part.
    std::uint64_t head_offset_ = 0;
    std::chrono::steady_clock::time_point busy_until_;
    jobs::BlockingThread thread_{"reader", [this] { run(); }};
};

}  // namespace sprawl::resource::detail
