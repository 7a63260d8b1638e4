#include <sprawl/app/movies.h>
#include <sprawl/jobs/scheduler.h>

namespace sprawl::app {

Movies::~Movies() { wait(); }

Result<> Movies::add_overlay(Shared<ui::Movie> movie) {
    if (overlays_.size() == overlays_.capacity())
        return fail(ErrorCode::full, "at most ", overlays_.capacity(), " movies can lie over the picture");
    overlays_.push_back(movie);
    jobs_.add(std::move(movie));
    return {};
}

Result<> Movies::add_billboard(Shared<ui::Movie> movie) {
    const bool is_tall = movie->size().y > movie->size().x;
    const std::span<Shared<ui::Movie>> all{adverts_};
    const auto places = is_tall ? all.last(render::kTallAdverts) : all.first(render::kWideAdverts);
    const auto place = std::ranges::find(places, Shared<ui::Movie>{});
    if (place == places.end())
        return fail(ErrorCode::full, "billboards show at most ", places.size(), is_tall ? " tall" : " wide", " movies");
    *place = movie;
    jobs_.add(std::move(movie));
    return {};
}

void Movies::remove(const ui::Movie& movie) {
    const auto is_it = [&](const Shared<ui::Movie>& one) { return one.get() == &movie; };
    jobs_.remove(movie);
    overlays_.erase(std::ranges::remove_if(overlays_, is_it).begin(), overlays_.end());
    std::ranges::replace_if(adverts_, is_it, Shared<ui::Movie>{});
}

void Movies::advance(double seconds, double world_seconds, uint2 picture_size) {
    for (const Shared<ui::Movie>& overlay : overlays_)
        overlay->port().set(kPictureSize, float4(float2(picture_size), 0, 0));
    for (const Shared<ui::Movie>& advert : adverts_) {
        if (advert) advert->port().set(kWorldSeconds, world_seconds);
    }
    jobs_.advance(seconds);
}

void Movies::wait() const {
    if (const jobs::Counter idle = jobs_.idle(); !idle.is_done())
        jobs::Scheduler::current().run_until(idle, jobs::Priority::background);
}

ShownMovies Movies::next_captures() const {
    ShownMovies shown;
    for (const Shared<ui::Movie>& overlay : overlays_) {
        Shared<const ui::Snapshot> snapshot = overlay->display().next_capture();
        if (snapshot && (*snapshot)[ui::kRoot.index].is_visible) shown.overlays.push_back(std::move(snapshot));
    }
    for (std::size_t index = 0; index < adverts_.size(); ++index) {
        if (adverts_[index]) shown.adverts[index] = adverts_[index]->display().next_capture();
    }
    return shown;
}

}  // namespace sprawl::app
