#pragma once

#include <sprawl/core/text.h>
#include <sprawl/memory/threads.h>
#include <sprawl/trace/profiler.h>

#include <thread>

namespace sprawl::jobs {

/// A named thread for calls that the OS or a driver makes blocking, which no job may make. It hands its results back
/// by completing deferrals or building jobs. The destructor waits for `body` to return: tell it to stop first.
/// Threads: any thread may make one. No job may destroy one, since that blocks.
class BlockingThread {
public:
    template <class Body>
    BlockingThread(std::string_view name, Body body)
        : thread_{[name = Text<31>{name}, body = std::move(body)]() mutable {
              trace::name_thread(name);
              const memory::ThreadRegistration registration;
              const memory::BackgroundScope background;
              body();
          }} {}

private:
    std::jthread thread_;
};

}  // namespace sprawl::jobs
