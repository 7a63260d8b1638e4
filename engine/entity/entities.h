#pragma once

#include <sprawl/entity/detail/store.h>
#include <sprawl/entity/save.h>
#include <sprawl/entity/self.h>
#include <sprawl/entity/spawn.h>
#include <sprawl/frame/system.h>

namespace sprawl::scene {
class Scene;
}

namespace sprawl::world {
class Streamer;
class World;
}  // namespace sprawl::world

namespace sprawl::entity {

/// Each outlives the entities, and each may be left out.
struct Surroundings {
    world::World* world = nullptr;           ///< Has the meshes, and templates of its own.
    world::Streamer* streamer = nullptr;     ///< Brings the nodes of the type "entity".
    scene::Scene* scene = nullptr;           ///< Shows the appearances. It needs the other two.
    physics::Simulation* physics = nullptr;  ///< Has the bodies, each with its entity's id as its tag.
    std::uint32_t most_entities = 16384;
};

struct Counts {
    std::uint32_t entities = 0;
    std::uint32_t attached = 0;
    std::uint32_t spawning = 0;
};

/// An entity by its descriptions, for an editor. It lasts until the next Stage::attachment.
struct Inspected {
    struct Component {
        const reflection::Type* type;
        std::byte* object;
        std::size_t size;
    };

    EntityId id;
    std::string_view template_name;
    StaticVector<Component, kMostComponents + 3> components;
};

/// A world's entities. docs/entities.md is the manual.
///
///     Entities& entities = systems.add<Entities>(Surroundings{&world, &streamer, &scene, &physics});
///     entities.add_component<Door>();
///     SPRAWL_TRY(entities.define({"door", {"Door", "Body"}, {{"Body.motion", "fixed"}}}));
///     const SpawnToken door = entities.spawn({"door", {position}, entity_id("front door")});
///
/// It delivers events in Stage::events. Entities come and go in Stage::attachment, where it also uses the scene; so the
/// streamer must not be updated then. Threads: as each group of calls says.
class Entities final : public frame::WorldSystem, public frame::ThreadSafe {
public:
    explicit Entities(const Surroundings& surroundings = {});
    ~Entities() override;

    // Between frames, from one thread.

    /// Lets templates name it. A second call for the same type does nothing.
    template <reflection::Described Component>
    void add_component() {
        add_component(detail::ComponentType::of<Component>());
    }
    /// For a viewer, once it has added its own: the world's templates that name others go without them, with a warning.
    void leave_out_unknown_components();
    /// Its errors name the template and the cause. A name that is taken is one.
    [[nodiscard]] Result<> define(const Template& source);

    /// Attached or not, in no fixed order.
    [[nodiscard]] Vector<EntityId> ids(memory::Source& source) const;
    [[nodiscard]] std::optional<Inspected> inspect(EntityId id) const;
    [[nodiscard]] Vector<const reflection::Type*> component_types(memory::Source& source) const;
    [[nodiscard]] Vector<std::string_view> template_names(memory::Source& source) const;

    /// Adds the changes of all entities that keep them, whether they are there now or not.
    void save(Save& save) const;
    /// Removes those entities, drops all events, and takes the saved changes. The world's nodes spawn theirs again by
    /// themselves. Fails with `bad_input`, having changed nothing, if the save is of another world.
    [[nodiscard]] Result<> load(const Save& save);

    // From any job at any time. All but events take effect in the next Stage::attachment, of which one ends each frame.
    // Calls about one id count in order, and one that is not there is harmless.

    /// The token fails with `not_found`, `bad_input`, `full`, `cancelled`, or the error of a mesh.
    SpawnToken spawn(const SpawnRequest& request);
    /// An entity that is not attached keeps its components and gets its events, but is not updated, solid or shown.
    void set_attached(EntityId id, bool is_attached);
    /// Both also cancel its spawn. One that keeps its changes cannot be spawned again once it is destroyed.
    void despawn(EntityId id);
    void destroy(EntityId id);
    /// Levels of detail follow the distance from here. Until the first call they stay as they were spawned.
    void set_focus(WorldPosition position);

    [[nodiscard]] Outbox outbox(Sender sender) { return {mail_, sender}; }
    template <class Event>
    void send(Sender sender, EntityId to, const Event& event) {
        outbox(sender).send(to, event);
    }

    // For systems, outside Stage::events and Stage::attachment. Those of one stage must not write what another reads.

    /// Calls `function(components...)` or `function(self, components...)` for each attached entity that has them all,
    /// on many workers at once. The name is a string literal, and is the sender of its events.
    template <class... Components, class Function>
    void update(jobs::Builder& chain, const char* name, Function function);
    /// The same, here and now, with `visit(id, components...)`.
    template <class... Components, class Visit>
    void for_each(Visit visit) const {
        store_.for_each<Components...>(std::move(visit));
    }
    /// Null if there is none. The pointer lasts until the next Stage::attachment.
    template <class Component>
    [[nodiscard]] Component* component(EntityId id) const {
        const std::optional<detail::Location> location = store_.find(id);
        return location ? location->find<Component>() : nullptr;
    }
    [[nodiscard]] bool is_attached(EntityId id) const;
    [[nodiscard]] Counts counts() const;
    /// Of every entity's id and described properties.
    [[nodiscard]] std::uint64_t hash() const { return store_.hash(); }

    void run(frame::Stage stage, const frame::Time& time, jobs::Builder& chain) override;

private:
    struct State;

    void add_component(const detail::ComponentType& component);
    void follow_focus(jobs::Builder& chain);
    void attach(const frame::Time& time);

    detail::Store store_;
    detail::Mail mail_;
    Unique<State> state_;
};

template <class... Components, class Function>
void Entities::update(jobs::Builder& chain, const char* name, Function function) {
    chain.add(name, [this, name, function = std::move(function)] {
        const auto update_runs = [=, this, &function](std::size_t begin, std::size_t end) {
            const std::span<const detail::Run> runs = store_.runs().subspan(begin, end - begin);
            if constexpr (std::invocable<const Function&, Components&...>) {
                const auto visit = [&](std::uint32_t, Components&... components) { function(components...); };
                for (const detail::Run& run : runs) detail::Store::visit_run<Components...>(run, visit);
            } else {
                Outbox sent{mail_, {name, begin}};
                for (const detail::Run& run : runs) {
                    detail::Store::visit_run<Components...>(run, [&](std::uint32_t row, Components&... components) {
                        function(Self{*run.table, row, sent}, components...);
                    });
                }
            }
        };
        constexpr std::size_t kRunsOfAJob = 32;
        const std::size_t count = store_.runs().size();
        if (count <= kRunsOfAJob) return update_runs(0, count);
        jobs::Builder::children().parallel_for_batches(name, count, kRunsOfAJob, update_runs);
    });
}

}  // namespace sprawl::entity
