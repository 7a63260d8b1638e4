#pragma once

#include <sprawl/render/advert_atlas.h>
#include <sprawl/ui/movie_jobs.h>

namespace sprawl::app {

/// The value that an overlay is given: the picture's width and height in pixels, in x and y.
inline constexpr std::string_view kPictureSize = "picture_size";
/// The value that a billboard is given: scene::Environment::seconds.
inline constexpr std::string_view kWorldSeconds = "world_seconds";

/// All that crosses to the render side in a frame.
struct ShownMovies {
    static constexpr std::size_t kMostOverlays = 16;

    StaticVector<Shared<const ui::Snapshot>, kMostOverlays> overlays;
    std::array<Shared<const ui::Snapshot>, render::kAdvertCount> adverts;
};

/// The movies that an Engine advances and draws. In real time each advances in the background, by the wall clock, and a
/// frame draws what there is. In lock-step a frame waits for them, and they go by its seconds.
/// Threads: the main thread, between frames. Once a movie is added, reach it only through its port.
class Movies {
public:
    Movies() = default;
    Movies(const Movies&) = delete;
    ~Movies();

    /// It is fitted into the picture, over those added before. Fails with `full` after ShownMovies::kMostOverlays.
    [[nodiscard]] Result<> add_overlay(Shared<ui::Movie> movie);
    /// It takes the place of one of the city's adverts, wide or tall as it is itself. Fails with `full` if none is
    /// left.
    [[nodiscard]] Result<> add_billboard(Shared<ui::Movie> movie);
    void remove(const ui::Movie& movie);

private:
    friend class Engine;

    void advance(double seconds, double world_seconds, uint2 picture_size);
    void wait() const;
    [[nodiscard]] ShownMovies next_captures() const;

    ui::MovieJobs jobs_;
    StaticVector<Shared<ui::Movie>, ShownMovies::kMostOverlays> overlays_;
    std::array<Shared<ui::Movie>, render::kAdvertCount> adverts_;
};

}  // namespace sprawl::app
