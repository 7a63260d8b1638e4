#include <sprawl/world/detail/attacher.h>

namespace sprawl::world::detail {

Attacher::Attacher(const format::Manifest& manifest, scene::Scene& scene, const Library& library,
                   const DistanceScales& scales)
    : sectors_{manifest.sectors},
      scene_{scene},
      library_{library},
      scales_{scales},
      node_types_(manifest.node_types.size(), nullptr, memory::pools::streaming),
      changed_{sectors_.size(), memory::pools::streaming} {
    constexpr std::size_t kUsuallyHidden = 4096;
    residents_.resize(sectors_.size());
    hidden_.reserve(kUsuallyHidden);
}

Attacher::~Attacher() {
    for (std::uint32_t type = 0; type < node_types_.size(); ++type) set_node_type(type, nullptr);
}

ResidentSector& Attacher::add(std::uint32_t sector, Unique<ResidentSector> resident) {
    if (sectors_[sector].data_node_count > 0) with_data_nodes_.set(sector);
    if (sectors_[sector].proxy_tier > 0) {
        shown_.for_each([&](std::uint32_t finer) {
            if (sectors_[finer].proxy.sector == sector) resident->set_replaced(sectors_[finer].proxy, true);
        });
    }
    return *(residents_[sector] = std::move(resident));
}

Unique<ResidentSector> Attacher::remove(std::uint32_t sector) {
    changed_.reset(sector);
    with_data_nodes_.reset(sector);
    return std::move(residents_[sector]);
}

bool Attacher::detach(std::uint32_t sector, const Attachment& attachment) {
    ResidentSector& resident = *residents_[sector];
    if (!sectors_[sector].has_proxy()) return resident.detach_unwanted(attachment, Pace::within_allowance);
    if (!shown_.test(sector) || resident.is_whole_in_range()) return true;
    if (attachment.allowance.is_spent()) return false;
    resident.detach_unwanted(attachment, Pace::all_at_once);
    set_shown(sector, false, attachment);
    return true;
}

AttachResult Attacher::attach(Allowance& allowance) {
    AttachResult worst = AttachResult::done;
    changed_.for_each([&](std::uint32_t sector) {
        if (worst == AttachResult::out_of_work) return;
        const AttachResult result = attach(sector, attachment(allowance));
        if (result == AttachResult::done) changed_.reset(sector);
        worst = std::max(worst, result);
    });
    return worst;
}

AttachResult Attacher::attach(std::uint32_t sector, const Attachment& attachment) {
    ResidentSector& resident = *residents_[sector];
    const format::SectorInfo& info = sectors_[sector];
    if (!info.has_proxy()) return resident.attach_wanted(attachment, Pace::within_allowance);
    if (shown_.test(sector)) return resident.attach_wanted(attachment, Pace::all_at_once);

    const bool lacks_geometry = info.geometry_bytes > 0 && !resident.own_geometry.id;
    if (!resident.is_whole_in_range() || lacks_geometry) return AttachResult::done;
    if (attachment.allowance.is_spent()) return AttachResult::out_of_work;
    if (scene_.room_for_instances() < info.placement_count) return AttachResult::scene_full;
    set_shown(sector, true, attachment);
    return resident.attach_wanted(attachment, Pace::all_at_once);
}

void Attacher::set_shown(std::uint32_t sector, bool is_shown, const Attachment& attachment) {
    is_shown ? shown_.set(sector) : shown_.reset(sector);
    const format::ProxyRef& proxy = sectors_[sector].proxy;
    ResidentSector* const coarser = residents_[proxy.sector].get();
    if (coarser == nullptr) return;
    coarser->set_replaced(proxy, is_shown);
    // While the coarser sector is not shown, its own proxy stands for both.
    if (sectors_[proxy.sector].has_proxy() && !shown_.test(proxy.sector)) return;
    if (is_shown) {
        coarser->detach_unwanted(attachment, Pace::all_at_once);
    } else if (coarser->attach_wanted(attachment, Pace::all_at_once) != AttachResult::done) {
        changed_.set(proxy.sector);
    }
}

void Attacher::set_node_type(std::uint32_t type, NodeType* system) {
    Budget uncounted;
    Allowance allowance{uncounted};
    with_data_nodes_.for_each([&](std::uint32_t sector) {
        residents_[sector]->stop_data_nodes(type, attachment(allowance));
        changed_.set(sector);
    });
    node_types_[type] = system;
}

void Attacher::set_hidden(const PlacedName& name, bool is_hidden) {
    const auto place = std::ranges::lower_bound(hidden_, name);
    if (is_hidden == (place != hidden_.end() && *place == name)) return;
    is_hidden ? hidden_.insert(place, name) : hidden_.erase(place);

    Budget uncounted;
    Allowance allowance{uncounted};
    const float3 metres = offset_between({}, name.position);
    for (std::uint32_t sector = 0; sector < residents_.size(); ++sector) {
        if (!residents_[sector] || distance_to(sectors_[sector].streaming_box, metres) > 0) continue;
        if (!residents_[sector]->attach_again(name, attachment(allowance))) changed_.set(sector);
    }
}

void Attacher::wait_for_initialising(jobs::Builder& chain) const {
    changed_.for_each([&](std::uint32_t sector) { residents_[sector]->wait_for_initialising(chain); });
}

}  // namespace sprawl::world::detail
