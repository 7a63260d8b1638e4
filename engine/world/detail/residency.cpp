#include <sprawl/trace/log.h>
#include <sprawl/world/detail/budgets.h>
#include <sprawl/world/detail/residency.h>

namespace sprawl::world::detail {
namespace {

using format::PartKind;
namespace pools = memory::pools;

constexpr std::size_t kMostBytesUnderWay = 24_MiB;
constexpr double kUsableShareOfStreaming = 0.85;
constexpr double kUsableShareOfLoaderPools = 0.5;

}  // namespace

Residency::Residency(World& world, scene::Scene& scene)
    : world_{world},
      scene_{scene},
      transfers_{world},
      library_{world.manifest(), transfers_, scene},
      selected_(words_for(world.manifest().sectors.size()), 0, pools::streaming),
      reported_parts_(words_for(world.loader().table().parts.size()), 0, pools::streaming) {
    residents_.resize(world.manifest().sectors.size());
    test_again_at_.resize(residents_.size());
}

void Residency::select(std::uint32_t sector, double deadline) {
    set_bit(selected_, sector);
    if (!residents_[sector]) return transfers_.want({PartKind::sector, sector}, deadline);
    --leaving_;
    set_bit(awaiting_meshes_, sector);
}

void Residency::deselect(std::uint32_t sector) {
    clear_bit(selected_, sector);
    if (!residents_[sector]) return transfers_.cancel({PartKind::sector, sector});
    ++leaving_;
    clear_bit(awaiting_meshes_, sector);
    clear_bit(active_, sector);
    residents_[sector]->put_all_out_of_range();
    mark_changed(sector);
}

void Residency::receive(Budget& budget) {
    while (budget.upload_bytes > 0) {
        const std::optional<Transfers::Load> load = transfers_.take_finished();
        if (!load) break;
        Payload* payload = nullptr;
        if (load->token.state() == resource::LoadState::loaded) {
            payload = &*load->token;
            budget.upload_bytes -= std::min(budget.upload_bytes, payload->upload.size());
        } else {
            report_once(load->name, load->token.error());
        }
        const auto [kind, index] = load->name;
        if (kind == PartKind::mesh) library_.receive_mesh(index, payload);
        if (kind == PartKind::texture) library_.receive_texture(index, payload);
        if (kind == PartKind::sector && payload != nullptr) receive_sector(index, *payload);
    }
    for_each_bit(awaiting_meshes_, [this](std::uint32_t sector) {
        if (!library_.has_tried(residents_[sector]->nodes().library_meshes)) return;
        clear_bit(awaiting_meshes_, sector);
        set_bit(active_, sector);
        test_again_at_[sector] = 0;
    });
}

void Residency::receive_sector(std::uint32_t sector, Payload& payload) {
    ResidentSector& resident = *(residents_[sector] = std::move(payload.sector));
    resident.own_geometry = library_.add_geometry(payload);
    library_.use_meshes(resident.nodes().library_meshes);
    set_bit(awaiting_meshes_, sector);
    resident_bytes_ += ResidentSector::bytes_for(world_.manifest().sectors[sector]);
    ++counts_.resident_sectors;
    ++counts_.sector_loads;
}

void Residency::unload(std::uint32_t sector) {
    const Unique<ResidentSector> resident = std::move(residents_[sector]);
    library_.remove_geometry(resident->own_geometry);
    library_.release_meshes(resident->nodes().library_meshes);
    clear_bit(changed_, sector);
    resident_bytes_ -= ResidentSector::bytes_for(world_.manifest().sectors[sector]);
    --counts_.resident_sectors;
    --leaving_;
}

void Residency::report_once(format::PartName name, const Error& error) {
    const format::PartTable& table = world_.loader().table();
    const auto part = static_cast<std::uint32_t>(table.find(name) - table.parts.data());
    if (test_bit(reported_parts_, part)) return;
    set_bit(reported_parts_, part);
    ++counts_.failed_parts;
    trace::warn(error.message, "; going on without it");
}

AttachResult Residency::update_scene(Budget& budget) {
    const Attachment attachment{scene_, library_.meshes(), attached_, budget.nodes};
    AttachResult result = AttachResult::done;
    for_each_bit(changed_, [&](std::uint32_t sector) {
        if (result == AttachResult::out_of_work) return;
        if (!residents_[sector]->detach_those_out_of_range(attachment)) {
            result = AttachResult::out_of_work;
        } else if (!test_bit(selected_, sector)) {
            unload(sector);
        }
    });
    for_each_bit(changed_, [&](std::uint32_t sector) {
        if (result == AttachResult::out_of_work) return;
        const AttachResult of_sector = residents_[sector]->attach_those_in_range(attachment);
        if (of_sector == AttachResult::done) {
            clear_bit(changed_, sector);
        } else {
            result = of_sector;
        }
    });
    return result;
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
