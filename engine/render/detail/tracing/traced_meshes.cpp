#include <sprawl/core/assert.h>
#include <sprawl/core/units.h>
#include <sprawl/format/geometry.h>
#include <sprawl/render/detail/tracing/traced_meshes.h>

#include <algorithm>
#include <bit>

namespace sprawl::render {
namespace {

using gpu::StructureKind;

/// In one frame, for still meshes and for poses each. Every build also counts as kBuildOverhead triangles.
constexpr std::uint64_t kTrianglesAFrame = 65536;
constexpr std::uint64_t kBuildOverhead = 256;
constexpr std::size_t kMostBuilds = 16384;
/// The rest of the pool is for the top level, scratch memory and the slack of pages.
constexpr double kShareOfThePool = 0.65;
constexpr std::uint64_t kScratchBytes = 8_MiB;

std::uint64_t key_of(scene::GeometryId geometry, std::uint32_t offset) {
    return std::uint64_t{std::to_underlying(geometry)} << 32 | offset;
}

void describe_level(const format::MeshView& mesh, const format::MeshLevel& clusters, TracedLevel& level) {
    level.error = clusters.error;
    for (const format::Cluster& cluster : mesh.clusters.subspan(clusters.first_cluster, clusters.cluster_count)) {
        if (run_of(cluster.flags) >= level.runs.size()) continue;
        TriangleSpan& run = level.runs[run_of(cluster.flags)];
        if (run.count == 0) run.first = cluster.first_triangle;
        run.count = cluster.first_triangle + cluster.triangle_count - run.first;
    }
}

gpu::StructureSource source_of(const TracedMesh& mesh, const TracedLevel& level, std::uint64_t corners) {
    const std::uint64_t positions = mesh.address + mesh.positions_offset;
    const uint opaque = level.runs[0].count;
    return {mesh.is_pose ? StructureKind::changing : StructureKind::lasting,
            {{{positions, corners, mesh.vertex_count, opaque},
              {positions, corners + opaque * sizeof(uint3), mesh.vertex_count, level.runs[1].count}}}};
}

}  // namespace

std::optional<uint> TracedMesh::level_to_trace(uint wanted) const {
    for (uint apart = 0; apart < level_count; ++apart) {
        if (apart <= wanted && levels[wanted - apart].structure) return wanted - apart;
        if (wanted + apart < level_count && levels[wanted + apart].structure) return wanted + apart;
    }
    return std::nullopt;
}

TracedMeshes::TracedMeshes(gpu::Device& device) : device_{device}, heap_{device, memory::pools::gpu_ray_tracing} {
    sizes_.reserve(kMostBuilds);
    for (BottomBuilds& list : builds_) list.builds.reserve(kMostBuilds);
}

void TracedMeshes::add(const scene::GeometryUpload& upload, std::uint64_t address) {
    const std::span<const std::byte> bytes = upload.meshes.span();
    format::for_each_mesh(bytes, [&](const format::MeshView& source) {
        const format::MeshHeader& header = source.header;
        const auto offset = std::uint32_t(reinterpret_cast<const std::byte*>(&header) - bytes.data());
        TracedMesh& mesh = meshes_[key_of(upload.id, offset)];
        mesh.key = key_of(upload.id, offset);
        mesh.address = address + offset;
        mesh.centre = header.centre;
        // Only the GPU knows a pose's box.
        mesh.half_size = upload.is_pose ? float3(1.5f * length(header.half_size)) : header.half_size;
        mesh.positions_offset = header.positions_offset;
        mesh.vertex_count = header.vertex_count;
        mesh.level_count = header.level_count;
        mesh.is_pose = upload.is_pose;
        for (uint level = 0; level < header.level_count; ++level)
            describe_level(source, header.levels[level], mesh.levels[level]);
    });
}

void TracedMeshes::remove(scene::GeometryId geometry, gpu::Frame& frame) {
    auto entry = meshes_.lower_bound(key_of(geometry, 0));
    for (; entry != meshes_.end() && entry->first <= key_of(geometry, ~0u); entry = meshes_.erase(entry)) {
        for (TracedLevel& level : entry->second.levels) drop(level, frame);
    }
}

void TracedMeshes::note_new_pose(scene::GeometryId pose) {
    if (const auto entry = meshes_.find(key_of(pose, 0)); entry != meshes_.end()) ++entry->second.shape;
}

TracedMesh& TracedMeshes::find(scene::GeometryId geometry, std::uint32_t offset) {
    const auto entry = meshes_.find(key_of(geometry, offset));
    SPRAWL_CHECK(entry != meshes_.end(), "an instance's offset is not that of a mesh");
    return entry->second;
}

void TracedMeshes::drop(TracedLevel& level, gpu::Frame& frame) {
    if (!level.structure) return;
    bytes_ -= level.structure->range().bytes;
    frame.retire(std::move(*level.structure));
    level.structure.reset();
}

void TracedMeshes::drop_idle(std::size_t meshes_to_visit, std::uint32_t idle_frames, gpu::Frame& frame) {
    auto entry = meshes_.lower_bound(next_to_visit_);
    for (std::size_t left = std::min(meshes_to_visit, meshes_.size()); left > 0; --left, ++entry) {
        if (entry == meshes_.end()) entry = meshes_.begin();
        for (TracedLevel& level : entry->second.levels) {
            if (frame_number_ - std::uint32_t(level.need >> 32) >= idle_frames) drop(level, frame);
        }
        next_to_visit_ = entry->first + 1;
    }
}

Result<> TracedMeshes::begin_frame(gpu::Frame& frame) {
    ++frame_number_;
    request_count_ = 0;
    for (BottomBuilds& list : builds_) {
        list.builds.clear();
        list.jobs = SPRAWL_TRY(frame.stage(kMostBuilds * sizeof(CornerJob)));
    }
    return {};
}

void TracedMeshes::want(TracedMesh& mesh, uint level, float urgency) {
    TracedLevel& wanted = mesh.levels[level];
    const bool is_current = wanted.structure && wanted.shape == mesh.shape;
    // A pose that the budget has passed over moves up.
    if (wanted.structure) urgency *= float(mesh.shape - wanted.shape);
    const std::uint64_t need = std::uint64_t{frame_number_} << 32 | std::bit_cast<std::uint32_t>(urgency);
    std::uint64_t before = wanted.need.load(std::memory_order_relaxed);
    while (before < need && !wanted.need.compare_exchange_weak(before, need, std::memory_order_relaxed)) {
    }
    if (before >> 32 != frame_number_ && !is_current && wanted.triangle_count() > 0)
        requests_[request_count_++] = {&mesh, level};
}

Result<std::size_t> TracedMeshes::admit(std::span<Request> requests, std::uint64_t triangles, gpu::Frame& frame) {
    const std::uint64_t budget = memory::pools::gpu_ray_tracing.budget();
    const auto room = budget == memory::kNoBudget ? ~0ull : std::uint64_t(double(budget) * kShareOfThePool);
    bool has_made_room = false;
    sizes_.clear();
    for (const Request request : requests.first(std::min(requests.size(), kMostBuilds))) {
        if (triangles == 0) break;
        TracedLevel& level = request.mesh->levels[request.level];
        triangles -= std::min(triangles, level.triangle_count() + kBuildOverhead);
        const gpu::StructureSource source = source_of(*request.mesh, level, 0);
        const gpu::StructureSizes sizes = gpu::RayStructure::sizes_for(device_, source);
        if (!level.structure) {
            if (bytes_ + sizes.bytes > room && !std::exchange(has_made_room, true)) drop_idle(meshes_.size(), 1, frame);
            if (bytes_ + sizes.bytes > room) continue;
            level.structure = make_unique_in<gpu::RayStructure>(
                memory::pools::rendering,
                SPRAWL_TRY(gpu::RayStructure::create(device_, heap_, source.kind, sizes.bytes)));
            bytes_ += sizes.bytes;
        }
        level.shape = request.mesh->shape;
        requests[sizes_.size()] = request;
        sizes_.push_back(sizes);
    }
    return sizes_.size();
}

Result<> TracedMeshes::lay_out(std::span<const Request> requests, BottomBuilds& list, gpu::Frame& frame) {
    if (requests.empty()) return {};
    std::uint64_t triangles = 0, largest = 0, total = 0;
    for (const Request& request : requests) triangles += request.mesh->levels[request.level].triangle_count();
    for (const gpu::StructureSizes& sizes : sizes_) {
        largest = std::max(largest, sizes.scratch_bytes);
        total += sizes.scratch_bytes;
    }
    gpu::BufferHeap::Block corners = SPRAWL_TRY(heap_.allocate(triangles * sizeof(uint3)));
    gpu::BufferHeap::Block scratch =
        SPRAWL_TRY(heap_.allocate(std::max(largest, std::min(total, kScratchBytes)), gpu::kStructureAlignment));

    auto* job = reinterpret_cast<CornerJob*>(list.jobs.host);
    std::uint64_t next_corner = corners.range().address, scratch_used = 0;
    for (const auto& [mesh, index] : requests) {
        const gpu::StructureSizes& sizes = sizes_[list.builds.size()];
        const TracedLevel& level = mesh->levels[index];
        const bool wraps = scratch_used + sizes.scratch_bytes > scratch.range().bytes;
        if (wraps) scratch_used = 0;
        *job++ = {Ptr<const format::MeshHeader>::from_address(mesh->address),
                  Ptr<uint3>::from_address(next_corner),
                  {level.runs[0], level.runs[1]},
                  index};
        list.builds.push_back({source_of(*mesh, level, next_corner), level.structure->handle(),
                               scratch.range().address + scratch_used, wraps});
        next_corner += level.triangle_count() * sizeof(uint3);
        scratch_used += sizes.scratch_bytes;
    }
    frame.retire(std::move(corners));
    frame.retire(std::move(scratch));
    return {};
}

Result<> TracedMeshes::plan_builds(gpu::Frame& frame, bool is_cut) {
    constexpr std::size_t kVisitsAFrame = 256;
    constexpr std::uint32_t kIdleFrames = 180;
    // After a cut, what is traced must not depend on what came before.
    drop_idle(is_cut ? meshes_.size() : kVisitsAFrame, is_cut ? 1 : kIdleFrames, frame);

    const std::span requests = std::span{requests_}.first(request_count_);
    std::ranges::sort(requests, {}, [](const Request& request) {
        const TracedMesh& mesh = *request.mesh;
        return std::tuple{mesh.is_pose, ~mesh.levels[request.level].need.load(), mesh.key, request.level};
    });
    const auto still_count =
        std::size_t(std::ranges::count(requests, false, [](const Request& request) { return request.mesh->is_pose; }));
    const std::array by_kind{requests.first(still_count), requests.subspan(still_count)};
    for (std::size_t kind = 0; kind < by_kind.size(); ++kind) {
        const std::size_t admitted = SPRAWL_TRY(admit(by_kind[kind], is_cut ? ~0ull : kTrianglesAFrame, frame));
        SPRAWL_TRY(lay_out(by_kind[kind].first(admitted), builds_[kind], frame));
    }
    return {};
}

}  // namespace sprawl::render
