#include <sprawl/core/assert.h>
#include <sprawl/memory/pools.h>
#include <sprawl/render/detail/proxies/gpu_scene.h>
#include <sprawl/render/detail/proxies/scatter_shader.h>
#include <sprawl/render/detail/proxies/skin_shader.h>
#include <sprawl/trace/profiler.h>

#include <algorithm>
#include <array>
#include <utility>

namespace sprawl::render {
namespace {

template <class T>
Ptr<T> pointer_to(const gpu::BufferRange& range) {
    return Ptr<T>::from_address(range.address);
}

float2 wind_in(scene::Weather weather) {
    constexpr std::array kStrengthByWeather{0.35f, 1.0f, 0.1f};
    return scene::kWindDirection * kStrengthByWeather[std::to_underlying(weather)];
}

/// The room after a geometry's meshes.
std::size_t tail_bytes(const scene::GeometryUpload& upload) {
    if (!upload.is_pose) return upload.weights.size();
    return sizeof(PoseHistory) +
           reinterpret_cast<const format::MeshHeader*>(upload.meshes.data())->vertex_count * sizeof(float3);
}

}  // namespace

GpuScene::GpuScene(gpu::Device& device, gpu::Pipelines& pipelines)
    : device_{device},
      pipelines_{pipelines},
      geometry_heap_{device, memory::pools::gpu_meshes_of(memory::ContentKind::environment)},
      geometry_{memory::pools::rendering},
      textures_{device} {}

Result<> GpuScene::open(const scene::Limits& limits) {
    // Not gpu_meshes: the streamer fills that, and these tables have a fixed size.
    memory::Pool& pool = memory::pools::gpu;
    instances_ = SPRAWL_TRY(gpu::Buffer::create(device_, pool, limits.instances * sizeof(InstanceData)));
    lights_ = SPRAWL_TRY(gpu::Buffer::create(device_, pool, limits.lights * sizeof(LightData)));
    previous_places_ = SPRAWL_TRY(gpu::Buffer::create(device_, pool, kMaxMovers * sizeof(PreviousPlace)));
    SPRAWL_TRY(textures_.open());
    geometry_.resize(limits.geometries);
    data_.instances = pointer_to<const InstanceData>(instances_.range());
    data_.previous_places = pointer_to<const PreviousPlace>(previous_places_.range());
    data_.lights = pointer_to<const LightData>(lights_.range());
    data_.texture_indices = pointer_to<const uint>(textures_.indices());
    return {};
}

Result<> GpuScene::apply_geometry(const scene::Changes& changes, gpu::Frame& frame) {
    const trace::Zone zone{"render.geometry"};
    for (const scene::GeometryUpload& upload : changes.added_geometry) {
        const std::size_t bytes = upload.meshes.size();
        Geometry& geometry = geometry_[std::to_underlying(upload.id)];
        geometry.block = SPRAWL_TRY(geometry_heap_.allocate(bytes + tail_bytes(upload)));
        geometry.is_pose = upload.is_pose;
        const gpu::BufferRange& range = geometry.block.range();
        SPRAWL_TRY(frame.transfer(upload.meshes, range.slice(0, bytes)));
        if (!upload.weights.empty())
            SPRAWL_TRY(frame.transfer(upload.weights, range.slice(bytes, upload.weights.size())));
    }
    // The frame before this one may still be reading them, and the transfer queue does not wait for it.
    for (const scene::GeometryId id : changes.removed_geometry)
        frame.retire(std::move(geometry_[std::to_underlying(id)].block));
    return {};
}

Result<> GpuScene::apply_materials(const memory::SharedBytes& materials, gpu::Frame& frame) {
    if (materials.empty()) return {};
    frame.retire(std::move(materials_));
    materials_ = SPRAWL_TRY(gpu::Buffer::create(device_, memory::pools::gpu_layered_materials, materials.size()));
    data_.materials = pointer_to<const format::Material>(materials_.range());
    const std::span table{reinterpret_cast<const format::Material*>(materials.data()),
                          materials.size() / sizeof(format::Material)};
    data_.has_blended = std::ranges::any_of(
        table, [](const format::Material& material) { return (material.flags & format::kMaterialBlended) != 0; });
    data_.has_billboards = std::ranges::contains(table, format::Pattern::billboard, &format::Material::pattern);
    return frame.upload(materials.span(), materials_.range());
}

template <auto Entry>
Result<> GpuScene::dispatch(gpu::Frame& frame, const shader::ArgsOf<Entry>& args, uint2 groups) {
    frame.commands().dispatch(SPRAWL_TRY(pipelines_.get(shader::program_of<Entry>())),
                              std::as_bytes(std::span{&args, 1}), uint3(groups, 1u));
    return {};
}

Result<> GpuScene::apply_poses(const scene::Changes& changes, gpu::Frame& frame) {
    if (changes.poses.empty()) return {};
    const std::size_t joint_bytes = changes.joints.size() * sizeof(float4x4);
    const std::size_t bytes = joint_bytes + changes.poses.size() * sizeof(PoseJob);
    if (pose_jobs_.range().bytes < bytes) {
        constexpr std::size_t kLeastBytes = 1 << 20;
        frame.retire(std::move(pose_jobs_));
        pose_jobs_ = SPRAWL_TRY(gpu::Buffer::create(device_, memory::pools::gpu, std::max(2 * bytes, kLeastBytes)));
    }
    const gpu::BufferRange staged = SPRAWL_TRY(frame.stage(bytes));
    std::ranges::copy(changes.joints, reinterpret_cast<float4x4*>(staged.host));
    auto* jobs = reinterpret_cast<PoseJob*>(staged.host + joint_bytes);
    uint count = 0;
    uint most_vertices = 0;
    for (const scene::PoseChange& change : changes.poses) {
        const gpu::BufferRange& pose = geometry_[std::to_underlying(change.pose)].block.range();
        if (pose.bytes == 0) continue;  // Removed since.
        jobs[count++] = {pointer_to<const format::MeshHeader>(geometry_[std::to_underlying(change.skin)].block.range()),
                         pointer_to<format::MeshHeader>(pose), change.first_joint, change.first_weights,
                         change.is_first ? 0 : data_.update};
        most_vertices = std::max(most_vertices, change.vertex_count);
    }
    if (count == 0) return {};
    frame.commands().copy(staged, pose_jobs_.range().slice(0, bytes));
    frame.commands().barrier();
    const SkinArgs args{pointer_to<const PoseJob>(pose_jobs_.range().slice(joint_bytes, bytes - joint_bytes)),
                        pointer_to<const float4x4>(pose_jobs_.range())};
    SPRAWL_TRY(dispatch<skin_vertices>(frame, args, {(most_vertices + kSkinGroupSize - 1) / kSkinGroupSize, count}));
    frame.commands().barrier();
    return dispatch<fit_pose_boxes>(frame, args, {1u, count});
}

InstanceData GpuScene::to_data(const scene::Instance& instance) {
    const Geometry& source = geometry_[std::to_underlying(instance.geometry)];
    const gpu::BufferRange& geometry = source.block.range();
    SPRAWL_CHECK(instance.mesh_offset < geometry.bytes, "an instance outlived its geometry");
    constexpr float kFarthestFade = float(~0u >> kFadeDistanceShift);
    const bool fades = instance.fade_distance > 0 && instance.fade_distance <= kFarthestFade;
    const uint mover = instance.has_moved && data_.mover_count + 1 < kMaxMovers ? ++data_.mover_count : 0;
    return {.mesh = Ptr<const format::MeshHeader>::from_address(geometry.address + instance.mesh_offset),
            .position = instance.position,
            .rotation = instance.rotation,
            .scale = instance.scale,
            .kind = instance.kind,
            .tint = instance.tint,
            .seed = instance.seed,
            .stable_id = instance.stable_id,
            .extras = (fades ? uint(instance.fade_distance) << kFadeDistanceShift : 0) |
                      (source.is_pose ? kInstanceIsPosed : 0) | mover};
}

template <auto Scatter, class Proxy>
Result<> GpuScene::apply_slots(const Vector<scene::SlotChange<Proxy>>& changes, const gpu::Buffer& slots,
                               gpu::Frame& frame) {
    using Data = decltype(to_data(Proxy{}));
    if (changes.empty()) return {};
    const gpu::BufferRange staged = SPRAWL_TRY(frame.stage(changes.size() * sizeof(SlotWrite<Data>)));
    auto* write = reinterpret_cast<SlotWrite<Data>*>(staged.host);
    for (const auto& [slot, proxy] : changes) {
        SPRAWL_CHECK(slot * sizeof(Data) < slots.range().bytes, "the scene's limits are above the renderer's");
        *write++ = {proxy ? to_data(*proxy) : Data{}, slot};
    }
    const auto count = static_cast<uint>(changes.size());
    return dispatch<Scatter>(frame,
                             {pointer_to<const SlotWrite<Data>>(staged), pointer_to<Data>(slots.range()),
                              pointer_to<PreviousPlace>(previous_places_.range()), count},
                             {(count + kScatterGroupSize - 1) / kScatterGroupSize, 1u});
}

Result<> GpuScene::apply(const scene::Snapshot& snapshot, gpu::Frame& frame) {
    const trace::Zone zone{"render.changes"};
    const scene::Changes& changes = snapshot.changes;
    ++data_.update;
    data_.mover_count = 0;
    data_.wind = wind_in(snapshot.environment.weather);
    data_.fade_scale = snapshot.fade_scale;
    SPRAWL_TRY(apply_geometry(changes, frame));
    SPRAWL_TRY(apply_materials(changes.materials, frame));
    SPRAWL_TRY(textures_.apply_materials(changes.materials.span(), pipelines_, frame));
    SPRAWL_TRY(textures_.apply(changes.textures, frame));
    SPRAWL_TRY(apply_poses(changes, frame));
    SPRAWL_TRY(apply_slots<scatter_instances>(changes.instances, instances_, frame));
    SPRAWL_TRY(apply_slots<scatter_lights>(changes.lights, lights_, frame));
    frame.commands().barrier();
    data_.instance_slots = snapshot.instance_slots;
    data_.light_slots = snapshot.light_slots;
    SPRAWL_CHECK(data_.instance_slots == 0 || !data_.materials.is_null(), "a scene has instances but no materials");
    return {};
}

}  // namespace sprawl::render
