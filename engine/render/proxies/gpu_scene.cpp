#include <sprawl/core/assert.h>
#include <sprawl/memory/pools.h>
#include <sprawl/render/proxies/gpu_scene.h>
#include <sprawl/render/proxies/scatter_shader.h>

#include <cstring>
#include <utility>

namespace sprawl::render {
namespace {

template <class T>
Ptr<T> pointer_to(const gpu::BufferRange& range) {
    return Ptr<T>::from_address(range.address);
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
    SPRAWL_TRY(textures_.open());
    geometry_.resize(limits.geometries);
    data_.instances = pointer_to<const InstanceData>(instances_.range());
    data_.lights = pointer_to<const LightData>(lights_.range());
    data_.texture_indices = pointer_to<const uint>(textures_.indices());
    return {};
}

Result<> GpuScene::apply_geometry(const scene::Changes& changes, gpu::Frame& frame) {
    for (const scene::GeometryUpload& upload : changes.added_geometry) {
        gpu::BufferHeap::Block& block = geometry_[std::to_underlying(upload.id)];
        block = SPRAWL_TRY(geometry_heap_.allocate(upload.meshes.size()));
        SPRAWL_TRY(frame.transfer(upload.meshes.span(), block.range()));
    }
    // The frame before this one may still be reading them, and the transfer queue does not wait for it.
    for (const scene::GeometryId id : changes.removed_geometry)
        frame.retire(std::move(geometry_[std::to_underlying(id)]));
    return {};
}

Result<> GpuScene::apply_materials(const memory::SharedBytes& materials, gpu::Frame& frame) {
    if (materials.empty()) return {};
    frame.retire(std::move(materials_));
    materials_ = SPRAWL_TRY(gpu::Buffer::create(device_, memory::pools::gpu_layered_materials, materials.size()));
    data_.materials = pointer_to<const format::Material>(materials_.range());
    return frame.upload(materials.span(), materials_.range());
}

InstanceData GpuScene::to_data(const scene::Instance& instance) const {
    const gpu::BufferRange& geometry = geometry_[std::to_underlying(instance.geometry)].range();
    SPRAWL_CHECK(instance.mesh_offset < geometry.bytes, "an instance outlived its geometry");
    return {.mesh = Ptr<const format::MeshHeader>::from_address(geometry.address + instance.mesh_offset),
            .position = instance.position,
            .rotation = instance.rotation,
            .scale = instance.scale,
            .kind = instance.kind,
            .tint = instance.tint,
            .seed = instance.seed,
            .stable_id = instance.stable_id};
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
    const ScatterArgs<Data> args{pointer_to<const SlotWrite<Data>>(staged), pointer_to<Data>(slots.range()), count};
    frame.commands().dispatch(SPRAWL_TRY(pipelines_.get(shader::program_of<Scatter>())),
                              std::as_bytes(std::span{&args, 1}),
                              {(count + kScatterGroupSize - 1) / kScatterGroupSize, 1u, 1u});
    return {};
}

Result<> GpuScene::apply(const scene::Snapshot& snapshot, gpu::Frame& frame) {
    const scene::Changes& changes = snapshot.changes;
    SPRAWL_TRY(apply_geometry(changes, frame));
    SPRAWL_TRY(apply_materials(changes.materials, frame));
    SPRAWL_TRY(textures_.apply_materials(changes.materials.span(), pipelines_, frame));
    SPRAWL_TRY(textures_.apply(changes.textures, frame));
    SPRAWL_TRY(frame.send_transfers());
    SPRAWL_TRY(apply_slots<scatter_instances>(changes.instances, instances_, frame));
    SPRAWL_TRY(apply_slots<scatter_lights>(changes.lights, lights_, frame));
    frame.commands().barrier();
    data_.instance_slots = snapshot.instance_slots;
    data_.light_slots = snapshot.light_slots;
    SPRAWL_CHECK(data_.instance_slots == 0 || !data_.materials.is_null(), "a scene has instances but no materials");
    return {};
}

}  // namespace sprawl::render
