#pragma once

#include <sprawl/gpu/buffer_heap.h>
#include <sprawl/gpu/frame.h>
#include <sprawl/gpu/pipelines.h>
#include <sprawl/render/detail/common/scene_data.h>
#include <sprawl/render/detail/proxies/texture_table.h>
#include <sprawl/scene/snapshot.h>
#include <sprawl/shader/program.h>

namespace sprawl::render {

/// The GPU's copy of a scene, kept in step by its snapshots.
class GpuScene {
public:
    GpuScene(gpu::Device& device, gpu::Pipelines& pipelines);
    [[nodiscard]] Result<> open(const scene::Limits& limits);

    /// Sends the snapshot's geometry and textures to the transfer queue, and records its other changes and a barrier.
    [[nodiscard]] Result<> apply(const scene::Snapshot& snapshot, gpu::Frame& frame);

    [[nodiscard]] const SceneData& data() const { return data_; }
    /// 0 once it has been removed.
    [[nodiscard]] std::uint64_t address_of(scene::GeometryId id) const {
        return geometry_[std::to_underlying(id)].block.range().address;
    }

private:
    struct Geometry {
        gpu::BufferHeap::Block block;
        bool is_pose = false;
    };

    [[nodiscard]] Result<> apply_geometry(const scene::Changes& changes, gpu::Frame& frame);
    [[nodiscard]] Result<> apply_materials(const memory::SharedBytes& materials, gpu::Frame& frame);
    [[nodiscard]] Result<> apply_poses(const scene::Changes& changes, gpu::Frame& frame);
    template <auto Entry>
    [[nodiscard]] Result<> dispatch(gpu::Frame& frame, const shader::ArgsOf<Entry>& args, uint2 groups);
    template <auto Scatter, class Proxy>
    [[nodiscard]] Result<> apply_slots(const Vector<scene::SlotChange<Proxy>>& changes, const gpu::Buffer& slots,
                                       gpu::Frame& frame);

    [[nodiscard]] InstanceData to_data(const scene::Instance& instance);
    [[nodiscard]] static LightData to_data(const scene::PlacedLight& placed) { return {placed.position, placed.light}; }

    gpu::Device& device_;
    gpu::Pipelines& pipelines_;
    gpu::BufferHeap geometry_heap_;
    Vector<Geometry> geometry_;
    gpu::Buffer instances_;
    gpu::Buffer previous_places_;
    gpu::Buffer pose_jobs_;  ///< And their joints. It grows as needed.
    gpu::Buffer lights_;
    gpu::Buffer materials_;
    TextureTable textures_;
    SceneData data_{};
};

}  // namespace sprawl::render
