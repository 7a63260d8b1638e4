#include <sprawl/jobs/builder.h>
#include <sprawl/ui/movie_jobs.h>

namespace sprawl::ui {

void MovieJobs::add(Shared<Movie> movie) { entries_.push_back({std::move(movie)}); }

void MovieJobs::remove(const Movie& movie) {
    boost::container::erase_if(entries_, [&](const Entry& entry) { return entry.movie.get() == &movie; });
}

void MovieJobs::advance(double seconds) {
    for (Entry& entry : entries_) {
        entry.seconds_owed += seconds;
        if (!entry.advanced.is_done() || !entry.movie->ready().is_done()) continue;
        jobs::Builder chain{jobs::Priority::background};
        chain.add("ui.movie",
                  [movie = entry.movie, owed = std::exchange(entry.seconds_owed, 0)] { movie->advance(owed); });
        entry.advanced = chain.finish();
    }
}

jobs::Counter MovieJobs::idle() const {
    jobs::Builder all{jobs::Priority::background};
    for (const Entry& entry : entries_) all.wait_for(entry.advanced);
    return all.finish();
}

}  // namespace sprawl::ui
