#include <sprawl/memory/threads.h>
#include <sprawl/trace/detail/recording.h>
#include <sprawl/trace/log.h>
#include <sprawl/trace/profiler.h>

#include <pthread.h>
#include <unistd.h>

#include <bit>
#include <chrono>

namespace sprawl::trace {

using namespace detail;

constinit std::atomic<bool> detail::recording{false};

Recording& detail::the_recording() {
    [[clang::no_destroy]] static Recording instance;
    return instance;
}

namespace {

constexpr std::size_t kMostPieces = 2048;
constexpr std::size_t kLongestOsThreadName = 15;

constinit std::atomic<std::size_t> pieces_taken{0};
constinit std::atomic<Link> links_taken{0};
constinit thread_local Text<31> thread_name;
constinit thread_local int open_zones = 0;
thread_local Shared<Track> thread_track;

std::uint64_t now() {
    return static_cast<std::uint64_t>(
        std::chrono::nanoseconds{std::chrono::steady_clock::now().time_since_epoch()}.count());
}

void record(const Event& event) {
    if (!is_recording()) return;
    const memory::BackgroundScope uncounted;
    if (!thread_track) {
        thread_track = make_shared_in<Track>(memory::pools::trace);
        thread_track->name = thread_name;
        const std::scoped_lock lock{the_recording().mutex};
        the_recording().tracks.push_back(thread_track);
    }
    const std::scoped_lock lock{thread_track->mutex};
    auto& pieces = thread_track->pieces;
    if (pieces.empty() || pieces.back().size() == Track::kEventsPerPiece) {
        if (pieces_taken++ == kMostPieces) {
            recording = false;
            warn("the trace is full, and holds only the run up to here");
        }
        pieces.emplace_back(memory::pools::trace).reserve(Track::kEventsPerPiece);
    }
    pieces.back().push_back(event);
}

/// An arrow needs a zone at each end.
void record_arrow_end(Event::Kind kind, Link link) {
    if (open_zones > 0) record({kind, nullptr, now(), link});
}

}  // namespace

void start() {
    Recording& all = the_recording();
    const std::scoped_lock lock{all.mutex};
    const auto thread_has_ended = [](const Shared<Track>& track) { return track.use_count() == 1; };
    all.tracks.erase(std::remove_if(all.tracks.begin(), all.tracks.end(), thread_has_ended), all.tracks.end());
    for (const Shared<Track>& track : all.tracks) {
        const std::scoped_lock track_lock{track->mutex};
        track->pieces.clear();
    }
    pieces_taken = 0;
    all.start_time = now();
    recording = true;
}

void name_thread(std::string_view name) {
    thread_name = Text<31>{name};
    // The main thread's name is that of the process.
    if (gettid() != getpid()) pthread_setname_np(pthread_self(), Text<kLongestOsThreadName>{name}.c_str());
    if (!thread_track) return;
    const std::scoped_lock lock{thread_track->mutex};
    thread_track->name = thread_name;
}

std::uint64_t Zone::open() {
    ++open_zones;
    return now();
}

void Zone::close() const {
    --open_zones;
    record({Event::Kind::zone, name_, start_, now() - start_});
}

void plot(const char* name, double value) {
    if (is_recording()) record({Event::Kind::plot, name, now(), std::bit_cast<std::uint64_t>(value)});
}

Link new_link() { return ++links_taken << 32; }

void lead_to(Link link) { record_arrow_end(Event::Kind::lead_to, link); }

void follow(Link link) { record_arrow_end(Event::Kind::follow, link); }

void merge(Link from, Link into) { record({Event::Kind::merge, nullptr, from, into}); }

}  // namespace sprawl::trace
