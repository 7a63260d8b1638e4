#include <sprawl/entity/detail/spawner.h>

namespace sprawl::entity::detail {
namespace {

using memory::pools::gameplay;

std::unexpected<Error> cannot_spawn(const Blueprint& blueprint, const Error& cause) {
    return fail(cause.code, "cannot spawn '", blueprint.name(), "': ", cause.message);
}

void cancel(Ticket& ticket) { ticket.refuse(fail(ErrorCode::cancelled, "the spawn was cancelled")); }

}  // namespace

/// The part of a spawn that its background job works on, and that may outlast the spawner.
struct Spawner::Build {
    explicit Build(Shared<Blueprint> of) : blueprint{std::move(of)} {}
    Build(const Build&) = delete;
    ~Build() {
        if (claimed) claimed->release();
    }

    void run(EntityId id, const Transform& place, Detail detail) {
        image = blueprint->make_image(id, place, detail);
        for (const Setting& setting : data.all()) {
            const Result<> set = blueprint->set(image.data(), setting);
            if (!set && !fault) fault = make_unique_in<Error>(gameplay, set.error());
        }
        claimed = &blueprint->table_for(id);
        claimed->claim();
    }

    Shared<Blueprint> blueprint;
    reflection::Settings data{gameplay};
    memory::SharedBytes image;
    Unique<Error> fault;
    Table* claimed = nullptr;  ///< Until the store takes that over.
};

Spawner::~Spawner() {
    for (const Command& command : commands_) {
        if (command.spawn) cancel(*command.spawn->ticket);
    }
    for (const auto& [id, spawn] : pending_) cancel(*spawn.ticket);
}

SpawnToken Spawner::spawn(const SpawnRequest& request) {
    const Shared<Ticket> ticket = make_shared_in<Ticket>(gameplay);
    if (Result<Spawn> started = start(request, ticket)) {
        const std::scoped_lock lock{mutex_};
        commands_.push_back({request.id, Action::spawn, *std::move(started)});
    } else {
        ticket->refuse(std::unexpected{started.error()});
    }
    return SpawnToken{ticket};
}

Result<Spawner::Spawn> Spawner::start(const SpawnRequest& request, const Shared<Ticket>& ticket) const {
    const auto build = make_shared_in<Build>(gameplay, SPRAWL_TRY(catalogue_.find(request.template_name)));
    const Result<const Parts*> parts = request.id == EntityId::none ? fail(ErrorCode::bad_input, "it was given no id")
                                                                    : build->blueprint->appearance(request.appearance);
    if (!parts) return cannot_spawn(*build->blueprint, parts.error());
    for (const Setting& setting : request.data) build->data.add(setting);
    Look look = visuals_.request(*parts, request.detail, request.priority);

    jobs::Builder chain{jobs::Priority::background};
    chain.add("entities.build", [build, id = request.id, place = request.place, detail = request.detail] {
        build->run(id, place, detail);
    });
    look.wait_for(chain, request.detail);
    return Spawn{ticket, build, chain.finish(), std::move(look), request.attaches, request.keeps_changes};
}

void Spawner::queue(EntityId id, Action action) {
    const std::scoped_lock lock{mutex_};
    commands_.push_back({id, action});
}

void Spawner::carry_out() {
    List<Command> commands{gameplay};
    {
        const std::scoped_lock lock{mutex_};
        commands.swap(commands_);
    }
    commands.sort([](const Command& first, const Command& second) { return first.id < second.id; });
    // Dropping a cancelled spawn cancels its loads too.
    boost::container::erase_if(pending_, [](const auto& entry) { return entry.second.ticket->is_claimed.test(); });
    for (Command& command : commands) carry_out(command);
    store_.list_runs();
}

void Spawner::carry_out(Command& command) {
    const EntityId id = command.id;
    const auto pending = pending_.find(id);
    const bool is_pending = pending != pending_.end(), exists = store_.find(id).has_value();
    if (command.action == Action::spawn) {
        Spawn& spawn = *command.spawn;
        if (is_pending || exists)
            spawn.ticket->refuse(
                cannot_spawn(*spawn.build->blueprint, fail(ErrorCode::bad_input, "its id is in use").error()));
        if (!spawn.ticket->is_claimed.test()) pending_.emplace(id, std::move(spawn));
    } else if (command.action == Action::attach || command.action == Action::detach) {
        if (is_pending) pending->second.attaches = command.action == Action::attach;
        if (exists) set_attached(id, command.action == Action::attach);
    } else if (is_pending) {
        if (command.action == Action::destroy && pending->second.keeps_changes) changes_.note_destroyed(id);
        cancel(*pending->second.ticket);
        pending_.erase(pending);
    } else if (exists) {
        if (changes_.leave(id, *store_.find(id)) && command.action == Action::destroy) changes_.note_destroyed(id);
        remove(id);
    }
}

void Spawner::wait_for_all(jobs::Builder& chain) const {
    for (const auto& [id, spawn] : pending_) {
        if (!spawn.built.is_done()) chain.wait_for(spawn.built);
        spawn.look.wait_for(chain, Detail::near);
    }
}

void Spawner::add_those_built() {
    boost::container::erase_if(pending_, [this](auto& entry) {
        auto& [id, spawn] = entry;
        if (!spawn.built.is_done()) return false;
        if (const Result<> checked = check(id, spawn); !checked) {
            spawn.ticket->refuse(cannot_spawn(*spawn.build->blueprint, checked.error()));
        } else if (spawn.ticket->claim()) {
            add(id, spawn);
        }
        return true;
    });
    store_.list_runs();
}

Result<> Spawner::check(EntityId id, const Spawn& spawn) const {
    if (spawn.build->fault) return std::unexpected{*spawn.build->fault};
    if (spawn.keeps_changes && changes_.is_destroyed(id)) return fail(ErrorCode::cancelled, "it has been destroyed");
    if (store_.size() >= store_.limit())
        return fail(ErrorCode::full, "there are ", store_.limit(), " entities already: raise most_entities");
    return spawn.look.check();
}

void Spawner::add(EntityId id, Spawn& spawn) {
    Build& build = *spawn.build;
    store_.add(*std::exchange(build.claimed, nullptr), build.image.data());
    if (spawn.keeps_changes) changes_.enter(id, *store_.find(id), build.image);
    store_.set_attached(id, spawn.attaches);
    visuals_.add(id, std::move(spawn.look));
    added_.emplace_back(id, spawn.ticket);
}

void Spawner::announce() {
    for (const auto& [id, ticket] : added_) ticket->outcome.set(id);
    added_.clear();
}

void Spawner::set_attached(EntityId id, bool is_attached) {
    if (!is_attached) bodies_.release(*store_.find(id));
    store_.set_attached(id, is_attached);
}

void Spawner::remove(EntityId id) {
    bodies_.release(*store_.find(id));
    visuals_.remove(id);
    store_.remove(id);
}

void Spawner::load(const Save& save) {
    carry_out();
    for (const auto& [id, spawn] : pending_) {
        if (spawn.keeps_changes) cancel(*spawn.ticket);
    }
    for (const EntityId id : changes_.present()) remove(id);
    changes_.load(save);
    store_.list_runs();
}

}  // namespace sprawl::entity::detail
