#pragma once

#include <sprawl/collision/detail/reach.h>
#include <sprawl/collision/detail/tile.h>
#include <sprawl/collision/prop_change.h>
#include <sprawl/physics/simulation.h>

namespace sprawl::collision::detail {

struct Change {
    [[nodiscard]] world::PlacedName name() const { return {saved.mesh, saved.home}; }

    PropChange saved;
    Prop* prop = nullptr;                  ///< While its tile is loaded.
    std::optional<WorldPosition> light{};  ///< Known once its tile has been loaded.
    std::uint64_t age = 0;                 ///< Higher for those that were hit later.
    bool is_unmatched = false;             ///< It is from a save, and its prop has not been found yet.
};

/// Something that happened to a prop, and should be seen.
struct Blow {
    enum class Outcome : std::uint8_t { dented, knocked_loose, broken };

    Outcome outcome;
    format::PropStuff stuff;
    WorldPosition position;  ///< Of the contact.
    float3 velocity;         ///< Of what flies off.
    physics::Pose pose;      ///< Of the prop,
    format::MeshBox box;     ///< and its box.
    float home_y;
    bool was_standing;
};

/// Gives the props near the observers bodies, and keeps what becomes of them. Threads: one job at a time.
class Props {
public:
    explicit Props(physics::Simulation& simulation);

    /// A tile comes, and goes.
    void link(Tile& tile);
    void unlink(Tile& tile);

    /// Returns whether each tile must now be given to sweep().
    [[nodiscard]] bool follow(std::span<const world::Observer> observers);
    void sweep(Tile& tile, const Aabb& bounds);
    /// After a step. `other` is what touched it, and the normal points from that to the prop.
    void hit(Prop& prop, const physics::Contact& contact, physics::Part other, float3 normal);
    /// After a step, and its hits.
    void note_poses();

    /// In order of name.
    [[nodiscard]] std::span<const Change> changes() const { return changes_; }
    /// No tile may be linked. They are in order of name.
    void replace(std::span<const PropChange> changes);

    Vector<Blow> blows{memory::pools::physics};  ///< For their reader to clear.
    std::uint32_t standing_bodies = 0;
    std::uint32_t loose_bodies = 0;
    std::uint32_t knocked = 0;
    std::uint32_t broken = 0;

private:
    [[nodiscard]] Change* find(const Prop& prop);
    [[nodiscard]] Change* find_or_add(Prop& prop);
    void match_by_place(const Tile& tile);
    void set_near(Prop& prop, const physics::Pose& pose);
    void add_body(Prop& prop, const physics::Pose& pose, float3 velocity = {}, float3 spin = {});
    void remove_body(Prop& prop);
    [[nodiscard]] float3 knock_loose(Prop& prop, const physics::Contact& contact, physics::Part other, float3 normal);

    physics::Simulation& simulation_;
    Reach reach_;
    Vector<Change> changes_{memory::pools::physics};
    std::uint64_t hits_ = 0;
};

}  // namespace sprawl::collision::detail
