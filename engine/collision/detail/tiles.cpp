#include <sprawl/collision/detail/tiles.h>
#include <sprawl/collision/system.h>
#include <sprawl/trace/log.h>

namespace sprawl::collision::detail {
namespace {

constexpr float kLookAheadSeconds = 2.5f;
constexpr float kSlackMetres = 16;
constexpr float kLoadMetres = kSolidMetres + 48;
constexpr float kKeepMetres = kLoadMetres + 64;
constexpr std::uint32_t kStepsToRetry = 30;
/// Enough for one observer.
constexpr std::size_t kUsualTiles = 512;
constexpr std::uint32_t kTilesInARun = 32;

}  // namespace

Tiles::Tiles(world::World& world, physics::Simulation& simulation, Props& props)
    : world_{world},
      simulation_{simulation},
      props_{props},
      infos_{world.manifest().collision},
      quests_(world.manifest().quests.size(), Quest{}, memory::pools::physics),
      reach_{kLookAheadSeconds, kSlackMetres},
      has_warned_(infos_.size(), false, memory::pools::physics) {
    wanted_.reserve(kUsualTiles);
    missing_.reserve(kUsualTiles);
    run_bounds_.resize((infos_.size() + kTilesInARun - 1) / kTilesInARun);
    for (std::size_t index = 0; index < infos_.size(); ++index)
        run_bounds_[index / kTilesInARun].grow(infos_[index].bounds);
    for (std::uint32_t index = 0; const format::SectorInfo& sector : world.manifest().sectors) {
        if (sector.realm == format::Realm::quest) quests_[sector.quest].sector = index;
        ++index;
    }
}

Tiles::~Tiles() {
    for (const Wanted& wanted : wanted_) {
        if (wanted.tile != nullptr) detach(*wanted.tile);
    }
}

void Tiles::follow_quests(const world::Streamer& streamer) {
    for (Quest& quest : quests_) {
        const bool is_active = quest.sector != format::kNoSector && streamer.is_enabled(quest.sector);
        if (std::exchange(quest.is_active, is_active) != is_active) reach_.make_stale();
    }
}

bool Tiles::is_near(std::uint32_t index, float metres) const {
    const format::CollisionInfo& info = infos_[index];
    return reach_.is_within(metres, info.bounds) && (info.quest == format::kNoQuest || quests_[info.quest].is_active);
}

void Tiles::select(std::span<const world::Observer> observers) {
    for (Wanted& wanted : wanted_) {
        if (wanted.steps_to_retry == 0) continue;
        if (--wanted.steps_to_retry == 0) wanted.load = {world_, wanted.index};
    }
    if (!reach_.follow(observers)) return;
    erase_if(wanted_, [this](const Wanted& wanted) {
        if (is_near(wanted.index, kKeepMetres)) return false;
        if (wanted.tile != nullptr) detach(*wanted.tile);
        return true;
    });
    for (std::uint32_t index = 0; index < infos_.size(); ++index) {
        if (index % kTilesInARun == 0 && !reach_.is_within(kLoadMetres, run_bounds_[index / kTilesInARun])) {
            index += kTilesInARun - 1;
            continue;
        }
        if (!is_near(index, kLoadMetres)) continue;
        const auto place = std::ranges::lower_bound(wanted_, index, {}, &Wanted::index);
        if (place == wanted_.end() || place->index != index) wanted_.insert(place, {index, {world_, index}});
    }
}

void Tiles::wait_for_loads(jobs::Builder& chain) const {
    for (const Wanted& wanted : wanted_) {
        if (wanted.tile == nullptr) chain.wait_for(wanted.load.done());
    }
}

Result<> Tiles::attach(Tile& tile) {
    props_.link(tile);
    for (std::span rest{tile.scenery}; !rest.empty();) {
        const std::size_t count = std::min<std::size_t>(rest.size(), physics::kMaxParts);
        const Result<physics::ProxyId> proxy =
            create(simulation_, std::exchange(rest, rest.subspan(count)).first(count));
        if (!proxy) {
            detach(tile);
            return std::unexpected{proxy.error()};
        }
        tile.proxies.push_back(*proxy);
    }
    return {};
}

void Tiles::detach(Tile& tile) {
    for (const physics::ProxyId proxy : tile.proxies) destroy(simulation_, proxy);
    props_.unlink(tile);
}

void Tiles::receive(Wanted& wanted) {
    Result<Tile>& loaded = wanted.load.result();
    const Result<> attached = loaded ? attach(*loaded) : std::unexpected{loaded.error()};
    if (attached) {
        wanted.tile = &*loaded;
        return;
    }
    wanted.steps_to_retry = kStepsToRetry;
    if (!std::exchange(has_warned_[wanted.index], true)) {
        trace::warn(attached.error().message, "; bodies there are held still until it loads");
    }
}

void Tiles::receive() {
    missing_.clear();
    for (Wanted& wanted : wanted_) {
        if (wanted.tile == nullptr && wanted.steps_to_retry == 0 && wanted.load.done().is_done()) receive(wanted);
        if (wanted.tile == nullptr) missing_.push_back(infos_[wanted.index].bounds);
    }
}

bool Tiles::is_loaded(WorldPosition position, float radius) const {
    const float3 point = offset_between({}, position);
    const auto is_touched = [&](const Aabb& tile) { return Reach::are_within(radius, tile, {point, point}); };
    return reach_.is_within(min(kSolidMetres, max(kLoadMetres - radius, 0.0f)), position) &&
           std::ranges::none_of(missing_, is_touched);
}

Prop* Tiles::prop_with(std::uint64_t tag) const {
    if (tag < kFirstPropTag) return nullptr;
    const auto [index, prop] = prop_of_tag(tag);
    const auto found = std::ranges::lower_bound(wanted_, index, {}, &Wanted::index);
    if (found == wanted_.end() || found->index != index || found->tile == nullptr) return nullptr;
    return prop < found->tile->props.size() ? &found->tile->props[prop] : nullptr;
}

}  // namespace sprawl::collision::detail
