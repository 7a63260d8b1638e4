#include <sprawl/world/detail/resident_sector.h>

#include <algorithm>

namespace sprawl::world::detail {
namespace {

using memory::pools::streaming;

constexpr float kKeepMarginMetres = 12;
/// Across the world and more. It keeps the spheres' steps fine under any multiplier.
constexpr float kLongestDistance = 2 * format::kMaxStreamingDistance;
constexpr std::size_t kBitArrays = 4;
constexpr std::uint32_t kHiddenSlot = 0xffffffff;

std::size_t state_bytes(const format::SectorInfo& sector) {
    return kBitArrays * words_for(sector.node_count()) * sizeof(BitWord) + sector.id_count() * sizeof(std::uint32_t);
}

std::uint32_t sphere_count(const format::SectorInfo& sector) { return sector.has_proxy() ? 0 : sector.node_count(); }

std::uint32_t work_of(const NodeType* type) { return type != nullptr ? type->work() : 1; }

}  // namespace

float metres_out_of_range(const format::SectorInfo& sector, std::span<const Probe> probes, float margin,
                          const DistanceScales& scales) {
    float nearest = std::numeric_limits<float>::max();
    for (const Probe& probe : probes)
        nearest = min(nearest, distance_to(sector.bounds, offset_between({}, probe.centre)) - probe.radius);
    return nearest - sector.streaming_distance * scales.of_meshes() - margin;
}

Result<Unique<ResidentSector>> ResidentSector::create(format::Sector nodes, const format::SectorInfo& info) {
    memory::SharedBytes state = SPRAWL_TRY(memory::SharedBytes::try_allocate(streaming, state_bytes(info)));
    return make_unique_in<ResidentSector>(streaming, std::move(nodes), info, std::move(state));
}

ResidentSector::ResidentSector(format::Sector nodes, const format::SectorInfo& info, memory::SharedBytes state)
    : nodes_{std::move(nodes)},
      info_{info},
      spheres_{sphere_count(info), streaming},
      instances_{info.data_node_count},
      state_{std::move(state)} {
    std::ranges::fill(state_.span(), std::byte{});
    const std::size_t words = words_for(info.node_count());
    auto* next = reinterpret_cast<BitWord*>(state_.data());
    for (std::span<BitWord>* bits : {&in_range_, &replaced_, &started_, &attached_}) {
        *bits = {std::exchange(next, next + words), words};
    }
    slots_ = {reinterpret_cast<std::uint32_t*>(next), info.id_count()};
}

std::size_t ResidentSector::bytes_for(const format::SectorInfo& sector) {
    constexpr std::size_t kHeaderBytes = 512;
    return sizeof(ResidentSector) + kHeaderBytes + state_bytes(sector) + format::loaded_node_bytes(sector) +
           SphereSet::bytes_for(sphere_count(sector)) + DataInstances::bytes_for(sector.data_node_count);
}

bool ResidentSector::test_ranges(std::span<const Probe> probes, float margin, const DistanceScales& scales) {
    if (info_.has_proxy()) {
        const bool was_in = is_whole_in_range();
        const bool is_in = metres_out_of_range(info_, probes, margin, scales) < (was_in ? kKeepMarginMetres : 0);
        if (is_in == was_in) return false;
        put_all_out_of_range();
        for (std::uint32_t node = 0; is_in && node < info_.node_count(); ++node) set_bit(in_range_, node);
        return true;
    }
    if (std::exchange(scales_version_, scales.version()) != scales.version()) {
        spheres_.assign([&](std::uint32_t node) {
            const format::NodeRange& range = nodes_.ranges[node];
            return Sphere{range.centre, range.radius + min(range.distance * scales.of(nodes_, node), kLongestDistance)};
        });
    }
    const auto mark = [&](NodeBits& room, float extra) {
        const std::span<BitWord> bits{room.data(), in_range_.size()};
        std::ranges::fill(bits, 0);
        for (const Probe& probe : probes) {
            spheres_.mark_near(offset_between(nodes_.origin, probe.centre), probe.radius + extra, bits);
        }
    };
    NodeBits entering, staying;
    mark(entering, margin);
    mark(staying, margin + kKeepMarginMetres + spheres_.tolerance());
    BitWord changes = 0;
    for (std::size_t word = 0; word < in_range_.size(); ++word) {
        const BitWord after = entering[word] | (in_range_[word] & staying[word]);
        changes |= std::exchange(in_range_[word], after) ^ after;
    }
    return changes != 0;
}

void ResidentSector::put_all_out_of_range() { std::ranges::fill(in_range_, 0); }

void ResidentSector::set_replaced(const format::ProxyRef& proxy, bool is_replaced) {
    for (std::uint32_t node = proxy.first_node; node < proxy.first_node + proxy.node_count; ++node) {
        is_replaced ? set_bit(replaced_, node) : clear_bit(replaced_, node);
    }
}

std::span<const BitWord> ResidentSector::find_wanted(NodeBits& room) const {
    for (std::size_t word = 0; word < in_range_.size(); ++word) room[word] = in_range_[word] & ~replaced_[word];
    return {room.data(), in_range_.size()};
}

bool ResidentSector::detach_unwanted(const Attachment& attachment, Pace pace) {
    NodeBits room;
    return for_each_bit_except(started_, find_wanted(room), [&](std::uint32_t node) {
        if (pace == Pace::within_allowance && attachment.allowance.is_spent()) return false;
        stop(node, attachment);
        return true;
    });
}

void ResidentSector::stop(std::uint32_t node, const Attachment& attachment) {
    if (node < info_.mesh_node_count) {
        const format::MeshNode& mesh = nodes_.mesh_nodes[node];
        for (const std::uint32_t slot : slots_.subspan(mesh.first_placement, mesh.placement_count)) {
            if (slot != kHiddenSlot) attachment.scene.remove_instance(scene::InstanceId{slot});
        }
        attachment.attached.placements -= mesh.placement_count;
        attachment.allowance.spend(mesh.placement_count);
    } else if (node < first_data_node()) {
        const std::uint32_t slot = slots_[info_.placement_count + node - info_.mesh_node_count];
        if (slot != kHiddenSlot) attachment.scene.remove_light(scene::LightId{slot});
        --attachment.attached.lights;
        attachment.allowance.spend(1);
    } else if (const std::uint32_t index = node - first_data_node(); test_bit(attached_, node)) {
        instances_.detach(index);
        --attachment.attached.data_nodes;
        attachment.allowance.spend(work_of(attachment.node_types[nodes_.data_nodes[index].type]));
    } else {
        instances_.cancel(index);
    }
    clear_bit(started_, node);
    clear_bit(attached_, node);
}

bool ResidentSector::attach_again(const PlacedName& name, const Attachment& attachment) {
    const bool is_light = name.mesh == PlacedName::kLight;
    if (!is_light && !std::ranges::binary_search(nodes_.library_meshes, name.mesh)) return true;
    const auto holds_it = [&](std::uint32_t node) {
        if (is_light) return nodes_.light_nodes[node - info_.mesh_node_count].position == name.position;
        const format::MeshNode& mesh = nodes_.mesh_nodes[node];
        return mesh.owner == format::MeshOwner::library && mesh.mesh == name.mesh &&
               std::ranges::contains(nodes_.placements_of(mesh), name.position, &format::Placement::position);
    };
    bool had_room = true;
    const std::uint32_t end = is_light ? first_data_node() : info_.mesh_node_count;
    for (std::uint32_t node = is_light ? info_.mesh_node_count : 0; node < end; ++node) {
        if (!holds_it(node) || !test_bit(attached_, node)) continue;
        stop(node, attachment);
        had_room &= (is_light ? attach_light(node, attachment) : attach_mesh(node, attachment)) == AttachResult::done;
    }
    return had_room;
}

void ResidentSector::stop_data_nodes(std::uint32_t type, const Attachment& attachment) {
    for (std::uint32_t node = first_data_node(); const format::DataNode& data : nodes_.data_nodes) {
        if (data.type == type && test_bit(started_, node)) stop(node, attachment);
        ++node;
    }
}

AttachResult ResidentSector::attach_wanted(const Attachment& attachment, Pace pace) {
    NodeBits room;
    AttachResult worst = AttachResult::done;
    for_each_bit_except(find_wanted(room), attached_, [&](std::uint32_t node) {
        if (pace == Pace::within_allowance && attachment.allowance.is_spent()) {
            worst = AttachResult::out_of_work;
        } else if (node < info_.mesh_node_count) {
            worst = std::max(worst, attach_mesh(node, attachment));
        } else {
            worst = std::max(worst,
                             node < first_data_node() ? attach_light(node, attachment) : attach_data(node, attachment));
        }
        return worst != AttachResult::out_of_work;
    });
    return worst;
}

AttachResult ResidentSector::attach_mesh(std::uint32_t node, const Attachment& attachment) {
    const format::MeshNode& mesh = nodes_.mesh_nodes[node];
    const bool is_own = mesh.owner == format::MeshOwner::sector;
    const std::optional<scene::GeometryId> geometry = is_own ? own_geometry.id : attachment.library[mesh.mesh].id;
    if (!geometry) return AttachResult::done;
    if (attachment.scene.room_for_instances() < mesh.placement_count) return AttachResult::scene_full;

    // The skyline and its proxies swap, and do not fade.
    const bool fades = !info_.has_proxy() && info_.proxy_tier == 0;
    const float fade_distance =
        fades ? nodes_.ranges[node].distance * attachment.scales.of_type_alone(nodes_, node) : 0;
    const auto hidden = std::ranges::equal_range(attachment.hidden, mesh.mesh, {}, &PlacedName::mesh);
    for (std::uint32_t index = mesh.first_placement; const format::Placement& placement : nodes_.placements_of(mesh)) {
        if (!is_own && std::ranges::binary_search(hidden, PlacedName{mesh.mesh, placement.position})) {
            slots_[index++] = kHiddenSlot;
            continue;
        }
        slots_[index] = std::to_underlying(*attachment.scene.add_instance({.geometry = *geometry,
                                                                           .mesh_offset = is_own ? mesh.mesh : 0,
                                                                           .position = placement.position,
                                                                           .rotation = placement.rotation,
                                                                           .scale = placement.scale,
                                                                           .kind = mesh.kind,
                                                                           .tint = placement.tint,
                                                                           .seed = placement.seed,
                                                                           .stable_id = info_.first_node_id + index,
                                                                           .fade_distance = fade_distance}));
        ++index;
    }
    attachment.attached.placements += mesh.placement_count;
    attachment.allowance.spend(mesh.placement_count);
    set_bit(started_, node);
    set_bit(attached_, node);
    return AttachResult::done;
}

AttachResult ResidentSector::attach_light(std::uint32_t node, const Attachment& attachment) {
    const std::uint32_t index = node - info_.mesh_node_count;
    const format::LightNode& light = nodes_.light_nodes[index];
    const bool is_hidden = std::ranges::binary_search(attachment.hidden, PlacedName{.position = light.position});
    const std::optional<scene::LightId> id =
        is_hidden ? scene::LightId{kHiddenSlot} : attachment.scene.add_light({light.position, light.light});
    if (!id) return AttachResult::scene_full;
    slots_[info_.placement_count + index] = std::to_underlying(*id);
    ++attachment.attached.lights;
    attachment.allowance.spend(1);
    set_bit(started_, node);
    set_bit(attached_, node);
    return AttachResult::done;
}

AttachResult ResidentSector::attach_data(std::uint32_t node, const Attachment& attachment) {
    const std::uint32_t index = node - first_data_node();
    const format::DataNode& data = nodes_.data_nodes[index];
    NodeType* const type = attachment.node_types[data.type];
    if (!test_bit(started_, node)) {
        set_bit(started_, node);
        attachment.allowance.spend(1);
        const std::uint32_t id = info_.first_node_id + info_.placement_count + info_.light_node_count + index;
        if (!instances_.start(index, type, {id, data, nodes_.properties[data.properties], nodes_.storage})) {
            return AttachResult::initialising;
        }
    }
    if (!instances_.attach(index)) return AttachResult::initialising;
    ++attachment.attached.data_nodes;
    attachment.allowance.spend(work_of(type));
    set_bit(attached_, node);
    return AttachResult::done;
}

void ResidentSector::wait_for_initialising(jobs::Builder& chain) const {
    for_each_bit_except(started_, attached_, [&](std::uint32_t node) {
        chain.wait_for(instances_.initialised(node - first_data_node()));
        return true;
    });
}

}  // namespace sprawl::world::detail
