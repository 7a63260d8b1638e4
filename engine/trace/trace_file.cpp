#include <sprawl/core/detail/json_text.h>
#include <sprawl/memory/threads.h>
#include <sprawl/trace/detail/recording.h>
#include <sprawl/trace/profiler.h>

#include <cerrno>
#include <cmath>
#include <cstdio>
#include <cstring>

// Writes the Trace Event format, whose times are in microseconds.

namespace sprawl::trace {

using namespace detail;

namespace {

struct Point {
    std::uint64_t time;
    std::size_t thread;
};

struct LinkEnds {
    SmallVector<Point, 1> leaders{memory::pools::trace};
    SmallVector<Point, 1> followers{memory::pools::trace};
    SmallVector<Link, 1> merged{memory::pools::trace};
};

class TraceWriter {
public:
    TraceWriter(std::FILE* file, std::uint64_t start_time) : file_{file}, start_time_{start_time} {
        put(R"({"traceEvents":[{"ph":"M","pid":1,"name":"process_name","args":{"name":"sprawl"}})");
    }

    void add_track(const Track& track, std::size_t thread) {
        begin_event('M', "thread_name", {start_time_, thread});
        put(R"(,"args":{"name":)");
        put_string(track.name.view().empty() ? "thread" : track.name.view());
        put("}}");
        for (const Vector<Event>& piece : track.pieces) {
            for (const Event& event : piece) add_event(event, {event.time, thread});
        }
    }

    void finish() {
        for (const auto& [link, ends] : links_) {
            if (!ends.followers.empty()) add_arrows(link, ends);
        }
        put("\n]}\n");
    }

private:
    template <class... Pieces>
    void put(const Pieces&... pieces) {
        std::fputs(Text<128>{pieces...}.c_str(), file_);
    }

    void put_string(std::string_view text) {
        write_json_string(text, [this](char letter) { putc_unlocked(letter, file_); });
    }

    static double microseconds(std::uint64_t nanoseconds) { return static_cast<double>(nanoseconds) / 1000; }

    void begin_event(char phase, std::string_view name, Point at) {
        put(",\n{\"ph\":\"", phase, R"(","pid":1,"tid":)", at.thread, R"(,"ts":)", microseconds(at.time - start_time_),
            R"(,"name":)");
        put_string(name);
    }

    void add_event(const Event& event, Point at) {
        if (event.kind == Event::Kind::merge) return links_[event.value].merged.push_back(event.time);
        if (at.time < start_time_) return;  // A zone that an earlier recording opened.
        if (event.kind == Event::Kind::zone) {
            begin_event('X', event.name, at);
            put(R"(,"dur":)", microseconds(event.value), "}");
        } else if (event.kind == Event::Kind::plot) {
            const auto value = std::bit_cast<double>(event.value);
            begin_event('C', event.name, at);
            put(R"(,"args":{"value":)", std::isfinite(value) ? value : 0, "}}");
        } else {
            LinkEnds& ends = links_[event.value];
            (event.kind == Event::Kind::lead_to ? ends.leaders : ends.followers).push_back(at);
        }
    }

    Vector<Point> leaders_of(Link link) const {
        Vector<Point> leaders{memory::pools::trace};
        HashSet<Link> seen{memory::pools::trace};
        for (Vector<Link> open(1, link, memory::pools::trace); !open.empty();) {
            const auto found = links_.find(open.back());
            open.pop_back();
            if (found == links_.end() || !seen.insert(found->first).second) continue;
            leaders.insert(leaders.end(), found->second.leaders.begin(), found->second.leaders.end());
            open.insert(open.end(), found->second.merged.begin(), found->second.merged.end());
        }
        return leaders;
    }

    /// Not every pair gets an arrow: each leader points to the first follower, and the last leader to each follower.
    void add_arrows(Link link, const LinkEnds& ends) {
        const Vector<Point> leaders = leaders_of(link);
        if (leaders.empty()) return;
        const Point& last_leader = *std::ranges::max_element(leaders, {}, &Point::time);
        const Point& first_follower = *std::ranges::min_element(ends.followers, {}, &Point::time);
        for (const Point& leader : leaders) {
            if (&leader != &last_leader) add_arrow(leader, first_follower);
        }
        for (const Point& follower : ends.followers) add_arrow(last_leader, follower);
    }

    void add_arrow(Point from, Point to) {
        ++arrows_;
        begin_event('s', "dependency", from);
        put(R"(,"cat":"jobs","id":)", arrows_, "}");
        begin_event('f', "dependency", to);
        put(R"(,"cat":"jobs","bp":"e","id":)", arrows_, "}");
    }

    std::FILE* file_;
    std::uint64_t start_time_;
    std::size_t arrows_ = 0;
    HashMap<Link, LinkEnds> links_{memory::pools::trace};
};

}  // namespace

Result<> write(std::string_view path) {
    recording = false;
    const memory::BackgroundScope uncounted;
    const auto failure = [&] { return fail(ErrorCode::io, path, ": cannot write the trace: ", std::strerror(errno)); };
    std::FILE* file = std::fopen(String{path, memory::pools::trace}.c_str(), "w");
    if (!file) return failure();

    Recording& all = the_recording();
    const std::scoped_lock lock{all.mutex};
    TraceWriter writer{file, all.start_time};
    for (std::size_t index = 0; index < all.tracks.size(); ++index) {
        const std::scoped_lock track_lock{all.tracks[index]->mutex};
        writer.add_track(*all.tracks[index], index + 1);
    }
    writer.finish();
    const bool failed = std::ferror(file) != 0;
    if (std::fclose(file) != 0 || failed) return failure();
    return {};
}

}  // namespace sprawl::trace
