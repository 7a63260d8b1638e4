#include <sprawl/entity/quest.h>
#include <sprawl/trace/log.h>
#include <sprawl/world/streamer.h>

namespace sprawl::entity {

using memory::pools::gameplay;

constexpr std::string_view kQuestSection = "quest/";

static void describe(reflection::Description<Quest::Status>& type) {
    using enum Quest::Status;
    type.name("QuestStatus")
        .enumerator("running", running)
        .enumerator("finished", finished)
        .enumerator("failed", failed);
}

static void describe(reflection::Description<Quest::Progress>& type) {
    type.name("Quest")
        .property("status", &Quest::Progress::status)
        .property("checkpoint", &Quest::Progress::checkpoint);
}

Quest::Quest(Quests& owner, std::string_view name, Script script)
    : owner_{owner}, name_{detail::copy_of(name)}, script_{script}, turns_{make_shared_in<jobs::TurnQueue>(gameplay)} {}

Quest::~Quest() = default;

void Quest::start() {
    if (progress_.status == Status::running) running_ = owner_.scripts_.start(script_(*this), turns_);
}

void Quest::take_turns() {
    while (turns_->run_waiting()) continue;
    if (!running_ || !running_->ready().is_done()) return;
    const Result<> outcome = running_->result();
    if (!outcome) trace::warn("the quest '", name(), "' has failed: ", outcome.error().message);
    progress_.status = outcome ? Status::finished : Status::failed;
    undo();
}

void Quest::undo() {
    if (running_) std::exchange(running_, std::nullopt)->cancel();
    turns_->run_waiting();  // Those of a cancelled script do nothing.

    if (std::exchange(has_sector_, false)) std::ignore = owner_.streamer_.set_quest(name(), false);
    for (auto& [type, scale] : scales_) std::ignore = scale_distances(detail::view_of(type), 1);
    set_crowd_density(1);
    if (owner_.objective_owner_ == this) set_objective({});
    for (const EntityId id : spawned_) entities().despawn(id);
    spawned_.clear();
}

Result<> Quest::load_sector() {
    SPRAWL_TRY(owner_.streamer_.set_quest(name(), true));
    has_sector_ = true;
    return {};
}

Result<> Quest::scale_distances(std::string_view type, float scale) {
    float product = scale;
    for (const Quest& other : owner_.quests_) {
        const auto found = other.scales_.find(type);
        if (&other != this && found != other.scales_.end()) product *= found->second;
    }
    SPRAWL_TRY(owner_.streamer_.scale_distances(type, product));
    scales_.insert_or_assign(detail::copy_of(type), scale);
    return {};
}

void Quest::set_crowd_density(float density) {
    if (std::exchange(density_, density) == density) return;
    float product = 1;
    for (const Quest& quest : owner_.quests_) product *= quest.density_;
    owner_.host_.set_crowd_density(product);
}

void Quest::set_objective(std::string_view text, std::optional<WorldPosition> target) {
    const Objective objective{decltype(Objective::text){text}, target};
    const Objective before = std::exchange(owner_.objective_, objective);
    owner_.objective_owner_ = this;
    if (before.text.view() != objective.text.view() || before.target != target) owner_.host_.set_objective(objective);
}

SpawnToken Quest::spawn(const SpawnRequest& request) {
    if (!std::ranges::contains(spawned_, request.id)) spawned_.push_back(request.id);
    return entities().spawn(request);
}

Entities& Quest::entities() const { return owner_.entities_; }
PlayerState Quest::player() const { return owner_.host_.player(); }

Quests::Quests(world::Streamer& streamer, Entities& entities, QuestHost& host)
    : WorldSystem{"quests", {frame::Stage::scripts}}, streamer_{streamer}, entities_{entities}, host_{host} {}

Quests::~Quests() {
    for (Quest& quest : quests_) quest.undo();
}

const Quest& Quests::start(std::string_view name, Quest::Script script) {
    SPRAWL_CHECK(!std::ranges::contains(quests_, name, &Quest::name), "two quests have one name");
    Quest& quest = quests_.emplace_back(*this, name, script);
    if (const auto saved = unstarted_.find(name); saved != unstarted_.end()) {
        quest.progress_ = saved->second;
        unstarted_.erase(saved);
    }
    quest.start();
    return quest;
}

void Quests::save(Save& save) const {
    for (const Quest& quest : quests_) save.put(Text<128>{kQuestSection, quest.name()}, quest.progress_);
    for (const auto& [name, progress] : unstarted_) save.put(Text<128>{kQuestSection, detail::view_of(name)}, progress);
}

void Quests::load(const Save& save) {
    unstarted_.clear();
    for (const auto& [section, settings] : save.sections()) {
        if (!detail::view_of(section).starts_with(kQuestSection)) continue;
        const std::string_view name = detail::view_of(section).substr(kQuestSection.size());
        if (!std::ranges::contains(quests_, name, &Quest::name))
            save.get(detail::view_of(section), unstarted_[detail::copy_of(name)]);
    }
    for (Quest& quest : quests_) {
        quest.undo();
        quest.progress_ = {};
        save.get(Text<128>{kQuestSection, quest.name()}, quest.progress_);
        quest.start();
    }
}

std::uint64_t Quests::hash() const {
    std::uint64_t hash = 0;
    for (const Quest& quest : quests_)
        hash = hash_combine(hash, reflection::type_of<Quest::Progress>().hash(&quest.progress_));
    return hash;
}

void Quests::run(frame::Stage, const frame::Time& time, jobs::Builder& chain) {
    chain.wait_for(clock_.advance(frame::Seconds{time.seconds}));
    chain.add("quests.turns", [this] {
        for (Quest& quest : quests_) quest.take_turns();
    });
}

}  // namespace sprawl::entity
