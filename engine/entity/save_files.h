#pragma once

#include <sprawl/entity/save.h>
#include <sprawl/jobs/blocking_thread.h>
#include <sprawl/jobs/future.h>

#include <condition_variable>

namespace sprawl::entity {

enum class OldFile : std::uint8_t { replaced, kept };  ///< One that is kept has ".old" added to its name.

/// Writes and reads saves on a thread of its own, in the order of the calls. Every error names the file.
/// Threads: any job may call at any time, and none waits. Ownership: the scheduler outlives it.
class SaveFiles {
public:
    SaveFiles() = default;
    SaveFiles(const SaveFiles&) = delete;
    /// Finishes what it was asked.
    ~SaveFiles();

    /// Makes any missing folders. The file is replaced in one step, once the new one is on the disk: after a failure or
    /// a power cut the old one is whole.
    jobs::Future<> write(std::string_view path, Save save, OldFile old_file = OldFile::replaced);
    /// Fails with `not_found` if there is no such file.
    [[nodiscard]] jobs::Future<Shared<const Save>> read(std::string_view path);

private:
    struct Task {
        String path;
        std::optional<Save> to_write;
        OldFile old_file = OldFile::replaced;
        jobs::CompletionSource<> written{};
        jobs::CompletionSource<Shared<const Save>> read{};
    };

    void add(Task task);
    void work();

    std::mutex mutex_;
    std::condition_variable has_work_;
    detail::List<Task> tasks_{memory::pools::gameplay};
    bool is_closing_ = false;
    jobs::BlockingThread thread_{"saves", [this] { work(); }};
};

}  // namespace sprawl::entity
