#include <sprawl/trace/log.h>
#include <sprawl/world/detail/budgets.h>
#include <sprawl/world/detail/residency.h>

namespace sprawl::world::detail {
namespace {

using format::PartKind;
namespace pools = memory::pools;

constexpr std::uint8_t kTries = 3;
constexpr std::uint32_t kWorkToUnload = 32;
constexpr std::size_t kMostBytesUnderWay = 24_MiB;
constexpr double kUsableShareOfStreaming = 0.85;
constexpr double kUsableShareOfLoaderPools = 0.5;

}  // namespace

Residency::Residency(World& world, scene::Scene& scene, const DistanceScales& scales)
    : world_{world},
      transfers_{world},
      library_{world, transfers_, scene},
      attacher_{world.manifest(), scene, library_, scales},
      selected_{world.manifest().sectors.size(), pools::streaming},
      failures_(world.loader().table().parts.size(), 0, pools::streaming) {}

void Residency::select(std::uint32_t sector, double deadline) {
    selected_.set(sector);
    if (attacher_.resident(sector) == nullptr) return transfers_.want({PartKind::sector, sector}, deadline);
    --leaving_;
    awaiting_meshes_.set(sector);
}

void Residency::deselect(std::uint32_t sector) {
    selected_.reset(sector);
    failed_.reset(sector);
    ResidentSector* const resident = attacher_.resident(sector);
    if (resident == nullptr) return transfers_.cancel({PartKind::sector, sector});
    ++leaving_;
    awaiting_meshes_.reset(sector);
    active_.reset(sector);
    resident->put_all_out_of_range();
    attacher_.mark_changed(sector);
}

void Residency::receive(Budget& budget) {
    while (budget.upload_bytes > 0) {
        const std::optional<Transfers::Load> load = transfers_.take_finished();
        if (!load) break;
        Payload* payload = nullptr;
        if (load->token.state() == resource::LoadState::loaded) {
            payload = &*load->token;
            budget.upload_bytes -= std::min(budget.upload_bytes, payload->upload.size());
        } else if (retry(load->name, load->token.error())) {
            continue;
        }
        const auto [kind, index] = load->name;
        if (kind == PartKind::mesh) library_.receive_mesh(index, payload);
        if (kind == PartKind::texture) library_.textures().receive(index, payload);
        if (kind == PartKind::sector) payload != nullptr ? receive_sector(index, *payload) : failed_.set(index);
    }
    awaiting_meshes_.for_each([this](std::uint32_t sector) {
        if (!library_.has_tried(attacher_.resident(sector)->nodes().library_meshes)) return;
        awaiting_meshes_.reset(sector);
        active_.set(sector);
        newly_active_.set(sector);
        ++activations_;
    });
}

void Residency::receive_sector(std::uint32_t sector, Payload& payload) {
    ResidentSector& resident = attacher_.add(sector, std::move(payload.sector));
    resident.own_geometry = library_.add_geometry(payload);
    library_.use_meshes(resident.nodes().library_meshes);
    awaiting_meshes_.set(sector);
    resident_bytes_ += ResidentSector::bytes_for(world_.manifest().sectors[sector]);
    ++counts_.resident_sectors;
    ++counts_.sector_loads;
}

void Residency::unload(std::uint32_t sector) {
    const Unique<ResidentSector> resident = attacher_.remove(sector);
    library_.remove_geometry(resident->own_geometry);
    library_.release_meshes(resident->nodes().library_meshes);
    resident_bytes_ -= ResidentSector::bytes_for(world_.manifest().sectors[sector]);
    --counts_.resident_sectors;
    --leaving_;
}

bool Residency::retry(format::PartName name, const Error& error) {
    const format::PartTable& table = world_.loader().table();
    std::uint8_t& failures = failures_[table.find(name) - table.parts.data()];
    if (failures == 0) {
        ++counts_.failed_parts;
        trace::warn(error.message,
                    error.code == ErrorCode::io ? "; trying again, and going on" : "; going on without it");
    }
    failures = failures % kTries + 1;
    if (error.code != ErrorCode::io || failures == kTries) return false;
    transfers_.want(name, Transfers::kOverdue);
    return true;
}

AttachResult Residency::update_scene(Budget& budget) {
    Allowance allowance{budget};
    const bool has_detached = attacher_.detach(allowance, [&](std::uint32_t sector) {
        if (selected_.test(sector)) return;
        unload(sector);
        allowance.spend(kWorkToUnload);
    });
    return has_detached ? attacher_.attach(allowance) : AttachResult::out_of_work;
}

bool Residency::start_loads() {
    const std::size_t usable = share_of_budget(pools::streaming, kUsableShareOfStreaming);
    const std::size_t room = std::min({kMostBytesUnderWay, usable - std::min(usable, resident_bytes_),
                                       share_of_budget(pools::resources, kUsableShareOfLoaderPools),
                                       share_of_budget(pools::archives, kUsableShareOfLoaderPools)});
    // While sectors are leaving, more room is on its way.
    return transfers_.start(room, leaving_ == 0);
}

}  // namespace sprawl::world::detail
