#pragma once

#include <sprawl/entity/entities.h>
#include <sprawl/jobs/script_group.h>
#include <sprawl/jobs/turn_queue.h>

namespace sprawl::entity {

struct PlayerState {
    WorldPosition position{};  ///< Of the feet, or of the ground under the car.
    float3 velocity{};
    bool is_driving = false;
};

struct Objective {
    Text<120> text{};  ///< Empty when there is none.
    std::optional<WorldPosition> target{};
};

/// What a game does for its quests. Threads: it is called in Stage::scripts, or from a call to Quests; and
/// `player` from other stages of a step too.
class QuestHost {
public:
    [[nodiscard]] virtual PlayerState player() const = 0;
    /// Multiplies the number of people in the streets. It is called when that changes.
    virtual void set_crowd_density(float density) = 0;
    /// Called when the text or the target changes.
    virtual void set_objective(const Objective& objective) = 0;

protected:
    ~QuestHost() = default;
};

class Quests;

/// What a quest's script acts through. All that it changes here is undone when the script ends or is cancelled.
/// Threads: for that script and its children, which run one at a time in Stage::scripts.
class Quest {
public:
    using Script = jobs::Script<> (*)(Quest&);
    enum class Status : std::uint8_t { running, finished, failed };

    /// All that is saved of it. After a load its script starts again from the top, and skips ahead by this.
    struct Progress {
        Status status = Status::running;
        std::uint32_t checkpoint = 0;
    };

    Quest(Quests& owner, std::string_view name, Script script);
    Quest(const Quest&) = delete;
    ~Quest();

    [[nodiscard]] std::string_view name() const { return detail::view_of(name_); }
    [[nodiscard]] const Progress& progress() const { return progress_; }
    void reach(std::uint32_t checkpoint) { progress_.checkpoint = checkpoint; }

    /// Streams in the world's quest of the same name. Fails with `not_found`.
    [[nodiscard]] Result<> load_sector();
    /// As Streamer::scale_distances(). The multipliers of several quests multiply, as do their densities.
    [[nodiscard]] Result<> scale_distances(std::string_view type, float scale);
    void set_crowd_density(float density);
    void set_objective(std::string_view text, std::optional<WorldPosition> target = {});

    /// The entity is despawned with the quest.
    SpawnToken spawn(const SpawnRequest& request);
    [[nodiscard]] Entities& entities() const;
    [[nodiscard]] PlayerState player() const;

private:
    friend class Quests;

    void start();
    void take_turns();
    void undo();

    Quests& owner_;
    String name_;
    Script script_;
    Progress progress_;
    Shared<jobs::TurnQueue> turns_;  ///< Holds the script back until the scripts' stage.
    std::optional<jobs::ScriptHandle<>> running_;

    bool has_sector_ = false;
    float density_ = 1;
    detail::NameMap<float> scales_{memory::pools::gameplay};
    detail::List<EntityId> spawned_{memory::pools::gameplay};
};

/// Runs quests in Stage::scripts, one after another, so what they do does not depend on timing. The streamer must not
/// be updated in that stage. docs/quests.md is the manual.
///
///     Quests& quests = systems.add<Quests>(streamer, entities, host);
///     quests.start("heist", [](Quest& quest) -> jobs::Script<> { ... });
///
/// Threads: one job at a time, outside that stage. Ownership: what it is made from outlives it.
class Quests final : public frame::WorldSystem {
public:
    Quests(world::Streamer& streamer, Entities& entities, QuestHost& host);
    ~Quests() override;

    /// It goes on from its progress in the last save that was loaded, if any. A script that fails is reported in the
    /// log.
    const Quest& start(std::string_view name, Quest::Script script);

    void save(Save& save) const;
    /// Between frames, after Entities::load(). Each quest goes on from its saved progress, or afresh if it has none.
    void load(const Save& save);
    [[nodiscard]] std::uint64_t hash() const;

    void run(frame::Stage stage, const frame::Time& time, jobs::Builder& chain) override;

private:
    friend class Quest;

    world::Streamer& streamer_;
    Entities& entities_;
    QuestHost& host_;
    Objective objective_;
    const Quest* objective_owner_ = nullptr;
    detail::List<Quest> quests_{memory::pools::gameplay};
    detail::NameMap<Quest::Progress> unstarted_{memory::pools::gameplay};  ///< From the last save that was loaded.
    jobs::ScriptClock clock_;
    jobs::ScriptGroup scripts_{clock_};
};

}  // namespace sprawl::entity
