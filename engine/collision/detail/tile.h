// A tile of collision, from its part to shapes that are ready to become bodies.
#pragma once

#include <sprawl/format/collision.h>
#include <sprawl/physics/bodies.h>
#include <sprawl/world/placed_name.h>
#include <sprawl/world/world.h>

namespace sprawl::collision::detail {

struct Prop {
    [[nodiscard]] world::PlacedName name() const { return {form.mesh, piece.placement.position}; }

    format::CollisionForm form;
    format::CollisionPiece piece;
    std::uint64_t tag = 0;
    physics::ProxyId body = physics::ProxyId::none;
    bool is_standing = true;
};

struct Tile {
    Vector<physics::BodyDesc> scenery{memory::pools::physics};
    Vector<physics::ProxyId> proxies{memory::pools::physics};  ///< Has room for all of `scenery`.
    Vector<Prop> props{memory::pools::physics};
    bool may_have_standing_bodies = false;  ///< Otherwise a sweep passes it over while it is far.
    /// Keeps the shapes of library meshes shared with other tiles.
    Vector<resource::Token<physics::Shape>> meshes{memory::pools::physics};
};

/// Reads a tile and builds its shapes, on background jobs. Threads: one job at a time.
class TileLoad {
public:
    TileLoad(world::World& world, std::uint32_t index);

    [[nodiscard]] const jobs::Counter& done() const { return done_; }
    /// Once it is done. Its error names the file and the part.
    [[nodiscard]] Result<Tile>& result() const { return **result_; }

private:
    using Outcome = Unique<Result<Tile>>;  ///< Too large to allocate in a frame.

    Shared<Outcome> result_;
    jobs::Counter done_;
};

/// The N of `collision/N`, and an index into Tile::props.
[[nodiscard]] std::pair<std::uint32_t, std::uint32_t> prop_of_tag(std::uint64_t tag);

}  // namespace sprawl::collision::detail
