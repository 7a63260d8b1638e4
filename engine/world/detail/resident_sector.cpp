#include <sprawl/world/detail/resident_sector.h>

#include <algorithm>

namespace sprawl::world::detail {
namespace {

std::size_t node_count(const format::Sector& sector) { return sector.mesh_nodes.size() + sector.light_nodes.size(); }

std::size_t state_bytes(std::size_t nodes) {
    return 2 * words_for(nodes) * sizeof(BitWord) + nodes * sizeof(std::uint32_t);
}

}  // namespace

Result<Unique<ResidentSector>> ResidentSector::create(format::Sector nodes) {
    memory::SharedBytes state =
        SPRAWL_TRY(memory::SharedBytes::try_allocate(memory::pools::streaming, state_bytes(node_count(nodes))));
    return make_unique_in<ResidentSector>(memory::pools::streaming, std::move(nodes), std::move(state));
}

ResidentSector::ResidentSector(format::Sector nodes, memory::SharedBytes state)
    : nodes_{std::move(nodes)}, state_{std::move(state)} {
    std::ranges::fill(state_.span(), std::byte{});
    const std::size_t words = words_for(node_count(nodes_));
    auto* const bits = reinterpret_cast<BitWord*>(state_.data());
    in_range_ = {bits, words};
    attached_ = {bits + words, words};
    slots_ = {reinterpret_cast<std::uint32_t*>(bits + 2 * words), node_count(nodes_)};
}

std::size_t ResidentSector::bytes_for(const format::SectorInfo& sector) {
    constexpr std::size_t kRangeArrays = 5, kPaddingBytes = 1_KiB;
    const std::size_t nodes = std::size_t{sector.mesh_node_count} + sector.light_node_count;
    return sizeof(ResidentSector) + kPaddingBytes + state_bytes(nodes) + nodes * kRangeArrays * sizeof(float) +
           sector.mesh_node_count * sizeof(format::MeshNode) + sector.light_node_count * sizeof(format::LightNode);
}

SphereResult ResidentSector::test_ranges(WorldPosition eye, SphereQuery query) {
    query.eye = offset_between(nodes_.origin, eye);
    return mark_in_range(nodes_.ranges, query, in_range_);
}

void ResidentSector::put_all_out_of_range() { std::ranges::fill(in_range_, 0); }

bool ResidentSector::detach_those_out_of_range(const Attachment& attachment) {
    return for_each_bit_except(attached_, in_range_, [&](std::uint32_t node) {
        if (attachment.work_left == 0) return false;
        --attachment.work_left;
        if (node < nodes_.mesh_nodes.size()) {
            attachment.scene.remove_instance(scene::InstanceId{slots_[node]});
            --attachment.attached.meshes;
        } else {
            attachment.scene.remove_light(scene::LightId{slots_[node]});
            --attachment.attached.lights;
        }
        clear_bit(attached_, node);
        return true;
    });
}

AttachResult ResidentSector::attach_those_in_range(const Attachment& attachment) {
    const bool finished = for_each_bit_except(in_range_, attached_, [&](std::uint32_t node) {
        if (node < nodes_.mesh_nodes.size() && !geometry_of(nodes_.mesh_nodes[node], attachment.library)) return true;
        if (attachment.work_left == 0 || !attach(node, attachment)) return false;
        --attachment.work_left;
        set_bit(attached_, node);
        return true;
    });
    if (finished) return AttachResult::done;
    return attachment.work_left == 0 ? AttachResult::out_of_work : AttachResult::scene_full;
}

std::optional<scene::GeometryId> ResidentSector::geometry_of(const format::MeshNode& node,
                                                             std::span<const Geometry> library) const {
    return node.owner == format::MeshOwner::library ? library[node.mesh].id : own_geometry.id;
}

bool ResidentSector::attach(std::uint32_t node, const Attachment& attachment) {
    const auto keep = [&](const auto& id, std::uint32_t& count) {
        if (!id) return false;
        slots_[node] = std::to_underlying(*id);
        ++count;
        return true;
    };
    if (node >= nodes_.mesh_nodes.size()) {
        const format::LightNode& light = nodes_.light_nodes[node - nodes_.mesh_nodes.size()];
        return keep(attachment.scene.add_light({light.position, light.light}), attachment.attached.lights);
    }
    const format::MeshNode& mesh = nodes_.mesh_nodes[node];
    const scene::Instance instance{.geometry = *geometry_of(mesh, attachment.library),
                                   .mesh_offset = mesh.owner == format::MeshOwner::sector ? mesh.mesh : 0,
                                   .position = mesh.position,
                                   .rotation = mesh.rotation,
                                   .scale = mesh.scale,
                                   .kind = mesh.kind,
                                   .tint = mesh.tint,
                                   .seed = mesh.seed,
                                   .stable_id = mesh.id};
    return keep(attachment.scene.add_instance(instance), attachment.attached.meshes);
}

}  // namespace sprawl::world::detail
