#pragma once

#include <sprawl/entity/detail/bodies.h>
#include <sprawl/entity/detail/catalogue.h>
#include <sprawl/entity/detail/changes.h>
#include <sprawl/entity/detail/visuals.h>
#include <sprawl/entity/spawn.h>

namespace sprawl::entity::detail {

/// Takes entities from a request to the store, and out again.
/// Threads: `spawn` and `queue` are safe from any job. The rest is for one, while nothing reads the store.
class Spawner {
public:
    enum class Action : std::uint8_t { spawn, attach, detach, despawn, destroy };

    Spawner(Store& store, const Catalogue& catalogue, Bodies& bodies, Visuals& visuals)
        : store_{store}, catalogue_{catalogue}, bodies_{bodies}, visuals_{visuals} {}
    Spawner(const Spawner&) = delete;
    ~Spawner();

    [[nodiscard]] SpawnToken spawn(const SpawnRequest& request);
    void queue(EntityId id, Action action);

    // An attachment stage calls these in order.
    void carry_out();
    void wait_for_all(jobs::Builder& chain) const;
    void add_those_built();
    /// Last, since whoever awaits a token may go on at once.
    void announce();

    void save(Save& save) const { changes_.save(save, store_); }
    void load(const Save& save);
    [[nodiscard]] std::uint32_t spawning() const { return std::uint32_t(pending_.size()); }

private:
    struct Build;
    struct Spawn {
        Shared<Ticket> ticket;
        Shared<Build> build;
        jobs::Counter built;
        Look look;
        bool attaches;
        bool keeps_changes;
    };
    struct Command {
        EntityId id;
        Action action;
        std::optional<Spawn> spawn{};
    };

    [[nodiscard]] Result<Spawn> start(const SpawnRequest& request, const Shared<Ticket>& ticket) const;
    void carry_out(Command& command);
    [[nodiscard]] Result<> check(EntityId id, const Spawn& spawn) const;
    void add(EntityId id, Spawn& spawn);
    void set_attached(EntityId id, bool is_attached);
    void remove(EntityId id);

    Store& store_;
    const Catalogue& catalogue_;
    Bodies& bodies_;
    Visuals& visuals_;
    Changes changes_;

    std::mutex mutex_;
    List<Command> commands_{memory::pools::gameplay};
    OrderedMap<EntityId, Spawn> pending_{memory::pools::gameplay};
    List<std::pair<EntityId, Shared<Ticket>>> added_{memory::pools::gameplay};
};

}  // namespace sprawl::entity::detail
