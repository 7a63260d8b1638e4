#pragma once

#include <sprawl/ui/movie.h>

namespace sprawl::ui {

/// Advances movies side by side, each in a background job, so that no frame waits for a slow one.
/// Threads: one job at a time. Once a movie is added, reach it only through its port and its display.
class MovieJobs {
public:
    /// The movie lives until it is removed and its job has ended.
    void add(Shared<Movie> movie);
    void remove(const Movie& movie);

    /// Starts an advance of each movie that is free. One that is still busy, or in lock-step not yet ready, gets these
    /// seconds with its next advance.
    void advance(double seconds);
    /// Done once every advance that is under way has ended.
    [[nodiscard]] jobs::Counter idle() const;

private:
    struct Entry {
        Shared<Movie> movie;
        jobs::Counter advanced{};
        double seconds_owed = 0;
    };

    /// A movie that is added again must first finish this advance.
    struct Removed {
        const Movie* movie;
        jobs::Counter advanced;
    };

    Vector<Entry> entries_{memory::pools::ui};
    Vector<Removed> removed_{memory::pools::ui};
};

}  // namespace sprawl::ui
