// What a save of the demo holds, beside the entities and the quests.
#include <sprawl/game/game.h>

namespace sprawl::collision {

void describe(reflection::Description<PropState>& type) {
    type.name("PropState").enumerator("standing", PropState::standing).enumerator("loose", PropState::loose);
    type.enumerator("broken", PropState::broken);
}

void describe(reflection::Description<PropChange>& type) {
    type.name("PropChange").property("home", &PropChange::home).property("mesh", &PropChange::mesh);
    type.property("state", &PropChange::state).property("damage", &PropChange::damage);
    type.property("position", &PropChange::position).property("rotation", &PropChange::rotation);
}

}  // namespace sprawl::collision

namespace sprawl::scene {

void describe(reflection::Description<Weather>& type) {
    type.name("Weather").enumerator("clear", Weather::clear).enumerator("rain", Weather::rain);
    type.enumerator("fog", Weather::fog);
}

void describe(reflection::Description<Environment>& type) {
    type.name("Environment").property("hour", &Environment::hour).property("weather", &Environment::weather);
}

}  // namespace sprawl::scene

namespace sprawl::game {
namespace {

Text<24> prop_section(std::size_t index) { return Text<24>{"prop.", index}; }

/// A quest of the world, whose nodes a trigger or a script may have let in.
struct QuestSector {
    bool is_active = false;
};

void describe(reflection::Description<QuestSector>& type) {
    type.name("QuestSector").property("is_active", &QuestSector::is_active);
}

Text<256> quest_section(std::string_view name) { return Text<256>{"quest_sector/", name}; }

void save_quest_sectors(const app::Engine& engine, entity::Save& save) {
    const format::Manifest& manifest = engine.world().manifest();
    for (std::uint32_t index = 0; index < manifest.sectors.size(); ++index) {
        const format::SectorInfo& sector = manifest.sectors[index];
        if (sector.realm == format::Realm::quest && engine.streamer().is_enabled(index))
            save.put(quest_section(manifest.quests[sector.quest]), QuestSector{true});
    }
}

void load_quest_sectors(const entity::Save& save, app::Engine& engine) {
    for (const std::string_view name : engine.world().manifest().quests) {
        QuestSector saved;
        save.get(quest_section(name), saved);
        std::ignore = engine.streamer().set_quest(name, saved.is_active);
    }
}

}  // namespace

entity::Save Game::save() const {
    entity::Save save;
    save.put("player", player_.record());
    save.put("sky", environment_);
    std::size_t index = 0;
    for (const collision::PropChange& change : world_.collision().changes(memory::pools::gameplay))
        save.put(prop_section(index++).view(), change);
    world_.entities().save(save);
    if (quests_ != nullptr) quests_->save(save);
    save_quest_sectors(engine_, save);
    return save;
}

Result<> Game::load(const entity::Save& save) {
    PlayerRecord record;
    if (!save.get("player", record)) return fail(ErrorCode::bad_input, save.path(), ": it is a save of another game");
    Vector<collision::PropChange> props{memory::pools::gameplay};
    for (collision::PropChange change; save.get(prop_section(props.size()).view(), change);) props.push_back(change);

    const Vector<collision::PropChange> before = world_.collision().changes(memory::pools::gameplay);
    const Result<> restored = world_.collision().restore(props);
    if (const Result<> loaded = restored ? world_.entities().load(save) : restored; !loaded) {
        if (!restored) return fail(ErrorCode::bad_input, save.path(), ": ", restored.error().message);
        std::ignore = world_.collision().restore(before);
        return loaded;
    }
    quests().load(save);
    load_quest_sectors(save, engine_);
    save.get("sky", environment_);
    environment_.hour = clamp(environment_.hour, 0.0f, 24.0f);
    player_.restore(record);
    take_over(player_.is_present() ? Mode::player : Mode::flight);
    cut();
    return {};
}

}  // namespace sprawl::game
