#include <sprawl/jobs/builder.h>
#include <sprawl/render/detail/frame_resources.h>
#include <sprawl/render/detail/proxies/gpu_scene.h>
#include <sprawl/render/detail/tracing/traced_scene.h>

#include <algorithm>

namespace sprawl::render {
namespace {

using gpu::StructureKind;

constexpr std::size_t kSlotsABatch = 8192;
/// The least radius over distance: within kViewMargin of the view, and anywhere else.
constexpr float kSmallestInView = 0.012f;
constexpr float kSmallestAround = 0.04f;
constexpr float kViewMargin = 12.0f;

float3 to_floats(WorldPosition position) { return offset_between(WorldPosition{}, position); }

}  // namespace

Result<> TracedScene::open(const scene::Limits& limits) {
    meshes_.reserve(limits.instances);
    slots_.resize(limits.instances);
    levels_.resize(limits.instances);
    batch_starts_.resize(limits.instances / kSlotsABatch + 1);
    const gpu::StructureSizes sizes = gpu::RayStructure::sizes_for(
        device_, {.kind = StructureKind::top, .instance_count = std::min(limits.instances, kMaxTracedInstances)});
    top_ = SPRAWL_TRY(gpu::RayStructure::create(device_, meshes_.heap(), StructureKind::top, sizes.bytes));
    top_scratch_ = SPRAWL_TRY(meshes_.heap().allocate(sizes.scratch_bytes, gpu::kStructureAlignment));
    return {};
}

TracedScene::Slot TracedScene::to_slot(const scene::Instance& instance) {
    const float3 scale = abs(instance.scale);
    if (!(min_lane(scale) > 0)) return {};  // A structure needs the inverse of its placement.
    TracedMesh& mesh = meshes_.find(instance.geometry, instance.mesh_offset);
    const Placement placement = place_at(to_floats(instance.position), instance.rotation, instance.scale);
    const auto& [x, y, z] = placement.axes.columns;
    return {&mesh, placement.apply(mesh.centre),
            abs(x) * mesh.half_size.x + abs(y) * mesh.half_size.y + abs(z) * mesh.half_size.z,
            length(mesh.half_size * scale), max_lane(scale)};
}

void TracedScene::apply(const scene::Snapshot& snapshot, const GpuScene& scene, gpu::Frame& frame) {
    const scene::Changes& changes = snapshot.changes;
    for (const scene::GeometryUpload& upload : changes.added_geometry) meshes_.add(upload, scene.address_of(upload.id));
    for (const scene::GeometryId id : changes.removed_geometry) meshes_.remove(id, frame);
    for (const scene::PoseChange& change : changes.poses) meshes_.note_new_pose(change.pose);
    for (const auto& [slot, instance] : changes.instances) slots_[slot] = instance ? to_slot(*instance) : Slot{};
    slot_count_ = snapshot.instance_slots;
}

Result<> TracedScene::begin_frame(const FrameData& view, gpu::Frame& frame) {
    frame_ = &frame;
    is_cut_ = view.number == 0;
    if (is_cut_) strictness_ = 1;
    eye_ = to_floats(view.camera.eye);
    const float4x4 rows = transpose(view.camera.to_steady_clip);
    const float3 x = rows.columns[0].xyz, y = rows.columns[1].xyz, ahead = rows.columns[3].xyz;
    view_sides_ = {normalize(ahead - x), normalize(ahead + x), normalize(ahead - y), normalize(ahead + y)};
    staged_ = SPRAWL_TRY(frame.stage(kMaxTracedInstances * sizeof(TracedInstance)));
    return meshes_.begin_frame(frame);
}

bool TracedScene::is_near_view(float3 centre, float radius) const {
    return std::ranges::all_of(view_sides_, [&](float3 side) { return dot(side, centre) > -radius - kViewMargin; });
}

void TracedScene::choose(std::size_t begin, std::size_t end) {
    for (std::size_t index = begin; index < end; ++index) {
        const Slot& slot = slots_[index];
        levels_[index] = kLeftOut;
        if (slot.mesh == nullptr) continue;
        const float3 centre = slot.centre - eye_;
        const float metres = length(max(abs(centre) - slot.half_size, 0.0f));
        const float reach = slot.radius / strictness_;
        if (metres > kTracedRange || reach < kSmallestInView * metres) continue;
        if (reach < kSmallestAround * metres && !is_near_view(centre, slot.radius)) continue;
        uint level = 0;
        while (level + 1 < slot.mesh->level_count &&
               slot.mesh->levels[level + 1].error * slot.scale <= kTracedError * metres)
            ++level;
        levels_[index] = std::uint8_t(level);
        meshes_.want(*slot.mesh, level, slot.radius / (length(centre) + slot.radius + 1e-6f));
    }
}

std::uint32_t TracedScene::keep_built(std::size_t begin, std::size_t end) {
    std::uint32_t count = 0;
    for (std::size_t index = begin; index < end; ++index) {
        if (levels_[index] == kLeftOut) continue;
        // After a failure, some structures were made that nothing will fill.
        const std::optional<uint> level = status_ ? slots_[index].mesh->level_to_trace(levels_[index]) : std::nullopt;
        levels_[index] = std::uint8_t(level.value_or(kLeftOut));
        count += level.has_value();
    }
    return count;
}

void TracedScene::count_up() {
    std::uint32_t total = 0;
    for (std::size_t batch = 0; batch * kSlotsABatch < slot_count_; ++batch)
        total += std::exchange(batch_starts_[batch], total);
    count_ = std::min(total, kMaxTracedInstances);
    if (total > kMaxTracedInstances / 8 * 7) strictness_ *= total > kMaxTracedInstances ? 1.2f : 1.01f;
    if (total < kMaxTracedInstances / 4 * 3) strictness_ = max(strictness_ / 1.01f, 1.0f);
}

void TracedScene::list(std::size_t begin, std::size_t end) {
    auto* items = reinterpret_cast<TracedInstance*>(staged_.host);
    for (std::size_t index = begin, place = batch_starts_[begin / kSlotsABatch]; index < end && place < count_;
         ++index) {
        if (levels_[index] == kLeftOut) continue;
        const TracedLevel& level = slots_[index].mesh->levels[levels_[index]];
        items[place++] = {
            level.structure->address(), uint(index), levels_[index], {level.runs[0].first, level.runs[1].first}};
    }
}

void TracedScene::gather() {
    using Index = std::size_t;
    jobs::Builder chain = jobs::Builder::children();
    chain.parallel_for_batches("traced.choose", slot_count_, kSlotsABatch,
                               [this](Index begin, Index end) { choose(begin, end); });
    chain.add("traced.plan", [this] { status_ = meshes_.plan_builds(*frame_, is_cut_); });
    chain.parallel_for_batches("traced.keep", slot_count_, kSlotsABatch, [this](Index begin, Index end) {
        batch_starts_[begin / kSlotsABatch] = keep_built(begin, end);
    });
    chain.add("traced.count", [this] { count_up(); });
    chain.parallel_for_batches("traced.list", slot_count_, kSlotsABatch,
                               [this](Index begin, Index end) { list(begin, end); });
}

graph::Buffer<uint> TracedScene::import_structures(graph::Graph& graph) const {
    return graph.import <uint>("acceleration structures", top_.range());
}

void TracedScene::add_bottom_levels(const FrameContext& frame, StructureKind kind) const {
    const char* name = kind == StructureKind::lasting ? "static_structures" : "dynamic_structures";
    const graph::Buffer<uint> structures = import_structures(frame.graph);
    const BottomBuilds& list = meshes_.builds(kind);
    graph::Pass corners = frame.graph.pass(name);
    std::ignore = corners.modify(structures);
    corners.dispatch_over<list_corners>(uint2(kCornerLanes, uint(list.builds.size())),
                                        {Ptr<const CornerJob>::from_address(list.jobs.address)});
    graph::Pass build = frame.graph.pass(name);
    std::ignore = build.modify(structures);
    build.build(list.builds);
}

void TracedScene::add_top_level(const FrameContext& frame, FrameResources& resources) const {
    graph::Graph& graph = frame.graph;
    const TracedBuffers traced{import_structures(graph), graph.buffer<uint>("traced count"),
                               graph.buffer<TracedInstance>("traced instances", kMaxTracedInstances),
                               RayScene{top_.address()}};
    const auto placed = graph.buffer<PlacedStructure>("placed structures", kMaxTracedInstances);
    graph::Pass place = graph.pass("top_structure");
    place.set(traced.count, std::span{&count_, 1});
    place.dispatch_over<place_structures>(
        count_, {place.read(frame.constants), Ptr<const TracedInstance>::from_address(staged_.address),
                 place.write(traced.items), place.write(placed), count_});

    graph::Pass build = graph.pass("top_structure");
    std::ignore = build.modify(traced.structures);
    const gpu::StructureBuild top{
        {.kind = StructureKind::top, .instances = build.read(placed).address(), .instance_count = count_},
        top_.handle(),
        top_scratch_.range().address};
    build.build({&top, 1});
    resources.tracing.scene = traced;
}

}  // namespace sprawl::render
