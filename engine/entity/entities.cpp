#include <sprawl/entity/detail/catalogue.h>
#include <sprawl/entity/detail/nodes.h>
#include <sprawl/entity/detail/spawner.h>
#include <sprawl/entity/entities.h>

namespace sprawl::entity {
namespace {

using detail::Spawner;
using frame::Stage;

constexpr float kFarBeyond = 1.25f;

/// Tells cities apart, but lets a save outlast an edit, or a cook by a later release, that changes some buildings.
struct WorldMark {
    [[nodiscard]] bool is_like(const WorldMark& other) const {
        constexpr double kDegrees = 1e-5, kShareOfBuildings = 0.1, kFewBuildings = 4;
        const double one = double(buildings), another = double(other.buildings);
        return std::abs(latitude - other.latitude) <= kDegrees && std::abs(longitude - other.longitude) <= kDegrees &&
               std::abs(one - another) <= kFewBuildings + kShareOfBuildings * std::min(one, another);
    }

    std::uint64_t buildings = 0;
    double latitude = 0;
    double longitude = 0;
};

void describe(reflection::Description<WorldMark>& type) {
    type.name("WorldMark").property("buildings", &WorldMark::buildings);
    type.property("latitude", &WorldMark::latitude).property("longitude", &WorldMark::longitude);
}

WorldMark mark_of(const world::World* world) {
    if (!world) return {};
    const format::WorldSummary& summary = world->manifest().summary;
    return {summary.buildings, summary.latitude, summary.longitude};
}

}  // namespace

struct Entities::State {
    State(Entities& entities, const Surroundings& around)
        : mark{mark_of(around.world)},
          catalogue{entities.store_, around.world ? *format::Properties::view(around.world->manifest().templates)
                                                  : format::Properties{}},
          bodies{entities.store_, around.physics},
          visuals{entities.store_, around.world, around.streamer, around.scene},
          spawner{entities.store_, catalogue, bodies, visuals} {
        if (around.streamer) nodes.emplace(entities, *around.streamer);
    }

    WorldMark mark;
    detail::Catalogue catalogue;
    detail::Bodies bodies;
    detail::Visuals visuals;
    Spawner spawner;
    std::optional<detail::Nodes> nodes;

    std::mutex focus_mutex;
    std::optional<WorldPosition> focus;
};

Entities::Entities(const Surroundings& surroundings)
    : WorldSystem{"entities", {Stage::events, Stage::attachment, Stage::present}},
      store_{surroundings.most_entities},
      state_{make_unique_in<State>(memory::pools::gameplay, *this, surroundings)} {
    provide<Entities>(*this);
}

// The nodes despawn their entities as they go, which needs the rest.
Entities::~Entities() { state_->nodes.reset(); }

void Entities::add_component(const detail::ComponentType& component) { state_->catalogue.add_component(component); }
void Entities::leave_out_unknown_components() { state_->catalogue.define_stored(detail::Unknown::left_out); }
Result<> Entities::define(const Template& source) { return state_->catalogue.define(source); }

Vector<EntityId> Entities::ids(memory::Source& source) const {
    Vector<EntityId> all{source};
    for (const auto& [name, blueprint] : state_->catalogue.blueprints()) {
        for (const detail::Table& table : blueprint->tables()) {
            for (std::uint32_t row = 0; row < table.rows(); ++row) all.push_back(table.id_at(row));
        }
    }
    return all;
}

std::optional<Inspected> Entities::inspect(EntityId id) const {
    const std::optional<detail::Location> location = store_.find(id);
    if (!location) return std::nullopt;
    Inspected entity{.id = id};
    for (const auto& [name, blueprint] : state_->catalogue.blueprints()) {
        if (&blueprint->table_for(id) == location->table) entity.template_name = blueprint->name();
    }
    for (const detail::Column& column : location->table->columns())
        entity.components.push_back({column.type, location->table->address(column, location->row), column.size});
    return entity;
}

Vector<const reflection::Type*> Entities::component_types(memory::Source& source) const {
    Vector<const reflection::Type*> types{source};
    for (const detail::ComponentType& component : state_->catalogue.components()) types.push_back(component.type);
    return types;
}

Vector<std::string_view> Entities::template_names(memory::Source& source) const {
    Vector<std::string_view> names{source};
    for (const auto& [name, blueprint] : state_->catalogue.blueprints()) names.push_back(blueprint->name());
    return names;
}

void Entities::save(Save& save) const {
    save.put("world", state_->mark);
    state_->spawner.save(save);
}

Result<> Entities::load(const Save& save) {
    if (WorldMark saved = state_->mark; save.get("world", saved) && !saved.is_like(state_->mark)) {
        return fail(ErrorCode::bad_input, save.path(), ": it was saved in another world, of ", saved.buildings,
                    " buildings round latitude ", saved.latitude, " and longitude ", saved.longitude);
    }
    if (state_->nodes) state_->nodes->restart();
    state_->spawner.load(save);
    mail_.clear();
    return {};
}

SpawnToken Entities::spawn(const SpawnRequest& request) { return state_->spawner.spawn(request); }
void Entities::despawn(EntityId id) { state_->spawner.queue(id, Spawner::Action::despawn); }
void Entities::destroy(EntityId id) { state_->spawner.queue(id, Spawner::Action::destroy); }
void Entities::set_attached(EntityId id, bool is_attached) {
    state_->spawner.queue(id, is_attached ? Spawner::Action::attach : Spawner::Action::detach);
}

void Entities::set_focus(WorldPosition position) {
    const std::scoped_lock lock{state_->focus_mutex};
    state_->focus = position;
}

bool Entities::is_attached(EntityId id) const {
    const std::optional<detail::Location> location = store_.find(id);
    return location && location->is_attached();
}

Counts Entities::counts() const {
    Counts counts{.entities = std::uint32_t(store_.size()), .spawning = state_->spawner.spawning()};
    for (const detail::Run& run : store_.runs()) counts.attached += run.count;
    return counts;
}

void Entities::run(Stage stage, const frame::Time& time, jobs::Builder& chain) {
    if (stage == Stage::events) {
        state_->bodies.read_back(outbox("physics"));
        mail_.add_delivery(chain, store_);
    } else if (stage == Stage::present) {
        state_->visuals.set_time(time);
    } else {
        state_->spawner.carry_out();
        follow_focus(chain);
        if (time.is_lock_step) state_->spawner.wait_for_all(chain);
        chain.add("entities.attach", [this, time] { attach(time); });
    }
}

void Entities::follow_focus(jobs::Builder& chain) {
    const std::scoped_lock lock{state_->focus_mutex};
    if (!state_->focus) return;
    update<const Transform, Lod>(chain, "entities.detail", [focus = *state_->focus](const Transform& place, Lod& lod) {
        const float reach = lod.near_distance * (lod.level == Detail::near ? kFarBeyond : 1);
        lod.level = length(offset_between(focus, place.position)) <= reach ? Detail::near : Detail::far;
    });
}

void Entities::attach(const frame::Time& time) {
    state_->spawner.add_those_built();
    state_->bodies.write();
    // No time passes in the attachment that ends a frame.
    time.seconds > 0 ? state_->visuals.record_step() : state_->visuals.show();
    state_->spawner.announce();
    if (state_->nodes) state_->nodes->report_faults();
}

}  // namespace sprawl::entity
