#include <sprawl/format/geometry.h>
#include <sprawl/jobs/scheduler.h>
#include <sprawl/world/late_nodes.h>

#include <algorithm>
#include <ranges>

namespace sprawl::world {
namespace {

using memory::pools::trace;

struct NodesDecoder {
    Result<format::Sector> operator()(format::PartName name, const memory::SharedBytes& raw) const {
        return format::decode_sector(raw.span(), name.index, *manifest, trace, trace);
    }

    resource::Token<format::Manifest> manifest;
};

format::MeshBox box_of(const format::MeshNode& node, const format::Sector& sector, const format::Manifest& manifest) {
    if (node.owner == format::MeshOwner::library) return manifest.meshes[node.mesh].box;
    const format::MeshHeader& header = format::MeshView{sector.geometry.span().subspan(node.mesh)}.header;
    return {header.centre, header.half_size};
}

}  // namespace

LateNodeAudit::LateNodeAudit(const format::Manifest& manifest, const Streamer& streamer, float largest_scale)
    : manifest_{manifest},
      streamer_{streamer},
      boxes_{manifest.sectors.size(), trace},
      sectors_near_{manifest.sectors.size(), trace},
      last_suspicion_(manifest.sectors.size(), ~0u, trace) {
    for (std::size_t index = 0; const format::SectorInfo& sector : manifest.sectors) {
        if (sector.proxy_tier == 0) boxes_.set(index, detail::streaming_box(sector, max(largest_scale, 1.0f)));
        ++index;
    }
}

bool LateNodeAudit::is_in_range(const format::SectorInfo& info, const format::Sector& sector, std::uint32_t node,
                                const format::NodeRange& range, WorldPosition eye) const {
    const float scale = streamer_.distance_scale_of(sector, node);
    if (info.has_proxy()) return distance_to(info.bounds, offset_between({}, eye)) < info.streaming_distance * scale;
    return length(range.centre - offset_between(sector.origin, eye)) < range.radius + range.distance * scale;
}

void LateNodeAudit::check_frame(WorldPosition eye) {
    const memory::BackgroundScope no_part_of_the_frame;
    const float3 point = offset_between({}, eye);
    sectors_near_.clear();
    boxes_.mark_touching({point, point}, sectors_near_);
    sectors_near_.for_each([&](std::uint32_t sector) {
        if (!streamer_.is_enabled(sector)) return;
        const std::optional<SectorView> view = streamer_.sector(sector);
        if (!view) return suspect(sector, {});
        const format::SectorInfo& info = manifest_.sectors[sector];
        for (std::uint32_t word = 0; word < view->attached.size(); ++word) {
            for (BitWord absent = ~view->attached[word]; absent != 0; absent &= absent - 1) {
                const std::uint32_t node = word * kWordBits + std::countr_zero(absent);
                if (node >= info.node_count()) return;
                if (is_in_range(info, view->nodes, node, view->nodes.ranges[node], eye)) {
                    return suspect(sector, view->attached);
                }
            }
        }
    });
    eyes_.push_back(eye);
}

void LateNodeAudit::suspect(std::uint32_t sector, std::span<const BitWord> attached) {
    const auto frame = static_cast<std::uint32_t>(eyes_.size());
    std::uint32_t& last = last_suspicion_[sector];
    if (last >= suspicions_.size() || suspicions_[last].end_frame != frame ||
        !std::ranges::equal(suspicions_[last].attached, attached)) {
        last = static_cast<std::uint32_t>(suspicions_.size());
        suspicions_.push_back({sector, frame, frame, Vector<BitWord>(attached.begin(), attached.end(), trace)});
    }
    ++suspicions_[last].end_frame;
}

std::uint64_t LateNodeAudit::count_late(const format::Sector& sector, std::span<const Suspicion> suspicions) const {
    const format::SectorInfo& info = manifest_.sectors[suspicions[0].sector];
    const auto was_late = [&](std::uint32_t node, const format::NodeRange& range) {
        const auto is_missed_from = [&](WorldPosition eye) {
            const float away = length(range.centre - offset_between(sector.origin, eye));
            return 2 * range.radius * format::kReferenceFocalPixels >= kLatePixels * away &&
                   is_in_range(info, sector, node, range, eye);
        };
        return std::ranges::any_of(suspicions, [&](const Suspicion& run) {
            return (run.attached.empty() || !test_bit(run.attached, node)) &&
                   std::any_of(eyes_.begin() + run.first_frame, eyes_.begin() + run.end_frame, is_missed_from);
        });
    };
    std::uint64_t count = 0;
    std::uint32_t node = 0;
    for (const format::MeshNode& mesh : sector.mesh_nodes) {
        const format::MeshBox box = box_of(mesh, sector, manifest_);
        for (const format::Placement& placement : sector.placements_of(mesh)) {
            count += was_late(node, format::range_of({&placement, 1}, box, mesh.streaming_distance, sector.origin));
        }
        ++node;
    }
    for (; node < info.node_count(); ++node) count += was_late(node, sector.ranges[node]);
    return count;
}

std::uint64_t LateNodeAudit::finish(const World& world, resource::Loader& loader) {
    std::ranges::sort(suspicions_, {}, &Suspicion::sector);
    const auto of_one_sector = [](const Suspicion& a, const Suspicion& b) { return a.sector == b.sector; };
    std::uint64_t count = 0;
    for (const auto runs : std::span<const Suspicion>{suspicions_} | std::views::chunk_by(of_one_sector)) {
        const std::uint32_t sector = runs.front().sector;
        const auto token = loader.request({format::PartKind::sector, sector}, NodesDecoder{world.manifest_token()});
        jobs::Scheduler::current().run_until(token.ready());
        count += token.state() == resource::LoadState::failed ? manifest_.sectors[sector].id_count()
                                                              : count_late(*token, runs);
    }
    suspicions_.clear();
    return count;
}

}  // namespace sprawl::world
