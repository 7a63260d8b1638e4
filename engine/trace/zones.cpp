#include <sprawl/trace/detail/recording.h>
#include <sprawl/trace/profiler.h>
#include <sprawl/trace/zones.h>

namespace sprawl::trace {

Vector<RecordedThread> take_zones() {
    detail::recording = false;
    detail::Recording& all = detail::the_recording();
    const std::scoped_lock lock{all.mutex};
    Vector<RecordedThread> threads{memory::pools::trace};
    for (const Shared<detail::Track>& track : all.tracks) {
        const std::scoped_lock track_lock{track->mutex};
        RecordedThread thread{track->name};
        for (const detail::Event& event : track->pieces | std::views::join) {
            if (event.kind == detail::Event::Kind::zone && event.time >= all.start_time)
                thread.zones.push_back(
                    {event.name, double(event.time - all.start_time) / 1e6, double(event.value) / 1e6});
        }
        if (!thread.zones.empty()) threads.push_back(std::move(thread));
    }
    return threads;
}

}  // namespace sprawl::trace
