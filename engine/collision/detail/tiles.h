#pragma once

#include <sprawl/collision/detail/props.h>
#include <sprawl/world/streamer.h>

namespace sprawl::collision::detail {

/// Keeps the tiles round some observers in a simulation. Threads: one job at a time.
class Tiles {
public:
    Tiles(world::World& world, physics::Simulation& simulation, Props& props);
    Tiles(const Tiles&) = delete;
    ~Tiles();

    /// Learns which quests are active.
    void follow_quests(const world::Streamer& streamer);
    /// Starts the loads that are needed, and drops the tiles that are not.
    void select(std::span<const world::Observer> observers);
    void wait_for_loads(jobs::Builder& chain) const;
    /// Makes bodies of the tiles that have arrived.
    void receive();

    [[nodiscard]] bool is_loaded(WorldPosition position, float radius) const;
    /// Null unless its tile is loaded.
    [[nodiscard]] Prop* prop_with(std::uint64_t tag) const;
    [[nodiscard]] std::uint32_t count() const { return std::uint32_t(wanted_.size() - missing_.size()); }

    template <class Visit>
    void for_each(Visit visit) const {
        for (const Wanted& wanted : wanted_) {
            if (wanted.tile != nullptr) visit(*wanted.tile, infos_[wanted.index].bounds);
        }
    }

private:
    struct Wanted {
        std::uint32_t index = 0;
        TileLoad load;
        Tile* tile = nullptr;              ///< Once it has its bodies.
        std::uint32_t steps_to_retry = 0;  ///< After a failure.
    };
    struct Quest {
        std::uint32_t sector = format::kNoSector;
        bool is_active = false;
    };

    [[nodiscard]] bool is_near(std::uint32_t index, float metres) const;
    [[nodiscard]] Result<> attach(Tile& tile);
    void detach(Tile& tile);
    void receive(Wanted& wanted);

    world::World& world_;
    physics::Simulation& simulation_;
    Props& props_;
    std::span<const format::CollisionInfo> infos_;
    Vector<Quest> quests_;
    Vector<Aabb> run_bounds_{memory::pools::physics};  ///< Each round a run of `infos_`, so that most are skipped.
    Reach reach_;
    Vector<Wanted> wanted_{memory::pools::physics};  ///< In order of index.
    Vector<Aabb> missing_{memory::pools::physics};
    Vector<bool> has_warned_;
};

}  // namespace sprawl::collision::detail
