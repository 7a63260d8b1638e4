#pragma once

#include <sprawl/jobs/blocking_thread.h>
#include <sprawl/resource/detail/archive.h>
#include <sprawl/resource/detail/disk.h>

namespace sprawl::resource::detail {

/// The thread that takes an archive's loads from its queue to the disk, and starts a job to decode each.
/// Destroying it fails the loads that have not been read with `cancelled`. The jobs need nothing of it.
class Reader {
public:
    Reader(Shared<Archive> archive, Unique<File> file);
    ~Reader();

    [[nodiscard]] Disk& disk() { return disk_; }

private:
    void run();
    /// Takes at most kMaxReadsAtOnce. Gives the loads of the merged reads that failed, each as a read of its own.
    [[nodiscard]] Vector<Read> read_all(std::span<const Read> reads);
    void start_decoding(const Read& read, const memory::SharedBytes& buffer);

    Shared<Archive> archive_;
    Disk disk_;
    jobs::BlockingThread thread_{"reader", [this] { run(); }};
};

}  // namespace sprawl::resource::detail
