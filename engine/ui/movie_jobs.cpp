#include <sprawl/jobs/builder.h>
#include <sprawl/ui/movie_jobs.h>

namespace sprawl::ui {

void MovieJobs::add(Shared<Movie> movie) {
    Entry& entry = entries_.emplace_back(Entry{std::move(movie)});
    for (const auto& [removed, advanced] : removed_) {
        if (removed == entry.movie.get() && !advanced.is_done()) entry.advanced = advanced;
    }
}

void MovieJobs::remove(const Movie& movie) {
    boost::container::erase_if(removed_, [](const Removed& removed) { return removed.advanced.is_done(); });
    const auto entry = std::ranges::find(entries_, &movie, [](const Entry& one) { return one.movie.get(); });
    if (entry == entries_.end()) return;
    removed_.push_back({&movie, entry->advanced});
    entries_.erase(entry);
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
    for (const auto& [movie, advanced] : removed_) all.wait_for(advanced);
    return all.finish();
}

}  // namespace sprawl::ui
