#pragma once

#include <sprawl/ui/movie.h>
#include <sprawl/world/streamer.h>

namespace sprawl::game {

/// Joins the tiles of the loaded sectors round a place into one picture, again whenever the place or the sectors have
/// changed enough. It loads nothing. Threads: one job at a time, while the streamer is not updating.
class Minimap {
public:
    Minimap(const format::Manifest& manifest, const world::Streamer& streamer);

    /// A background job sets the movie's value `map`. In lock-step the chain waits for that.
    void follow(float2 place, const Shared<ui::Movie>& movie, jobs::Builder* waiting);

private:
    struct Tiled {
        ui::Box bounds;
        std::uint32_t sector;
        std::uint32_t pixels;
    };

    struct Tile {
        format::MinimapTile tile;
        std::uint32_t pixels;
        memory::SharedBytes storage;
    };
    using Tiles = Vector<Tile>;

    [[nodiscard]] static ui::Picture paint(float2 centre, const Tiles& tiles);

    const world::Streamer& streamer_;
    Vector<Tiled> tiled_{memory::pools::ui};
    Vector<Tiled> near_{memory::pools::ui};
    Shared<Tiles> tiles_ = make_shared_in<Tiles>(memory::pools::ui, memory::pools::ui);  ///< The job's, until it ends.
    std::optional<float2> centre_;
    std::uint64_t painted_ = 0;  ///< A hash of the centre and the sectors.
    jobs::Counter painting_;
};

}  // namespace sprawl::game
