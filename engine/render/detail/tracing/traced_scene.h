#pragma once

#include <sprawl/graph/graph.h>
#include <sprawl/render/detail/tracing/traced_meshes.h>
#include <sprawl/render/frame_context.h>

namespace sprawl::render {

class GpuScene;

/// The scene as rays see it: which instances they may hit, and the acceleration structures of those.
/// Threads: one job at a time. The `add_` functions are a frame's sub-nodes, and follow gather().
class TracedScene {
public:
    explicit TracedScene(gpu::Device& device) : device_{device}, meshes_{device} {}
    [[nodiscard]] Result<> open(const scene::Limits& limits);

    /// Of every snapshot, once the GPU's scene has had it.
    void apply(const scene::Snapshot& snapshot, const GpuScene& scene, gpu::Frame& frame);
    /// Before a frame that is drawn is prepared.
    [[nodiscard]] Result<> begin_frame(const FrameData& view, gpu::Frame& frame);
    /// From a job, whose children choose the instances and plan the builds.
    void gather();
    /// Of the last gather().
    [[nodiscard]] const Result<>& status() const { return status_; }

    void add_bottom_levels(const FrameContext& frame, gpu::StructureKind kind) const;
    void add_top_level(const FrameContext& frame, FrameResources& resources) const;

private:
    static constexpr std::uint8_t kLeftOut = 255;

    struct Slot {
        TracedMesh* mesh = nullptr;
        float3 centre{};  ///< With `half_size`, a box in the world.
        float3 half_size{};
        float radius = 0;
        float scale = 0;
    };

    [[nodiscard]] Slot to_slot(const scene::Instance& instance);
    [[nodiscard]] bool is_near_view(float3 centre, float radius) const;
    void choose(std::size_t begin, std::size_t end);
    /// Gives how many are left.
    [[nodiscard]] std::uint32_t keep_built(std::size_t begin, std::size_t end);
    void count_up();
    void list(std::size_t begin, std::size_t end);
    [[nodiscard]] graph::Buffer<uint> import_structures(graph::Graph& graph) const;

    gpu::Device& device_;
    TracedMeshes meshes_;
    gpu::RayStructure top_;
    gpu::BufferHeap::Block top_scratch_;
    Vector<Slot> slots_{memory::pools::rendering};
    Vector<std::uint8_t> levels_{memory::pools::rendering};         ///< By slot.
    Vector<std::uint32_t> batch_starts_{memory::pools::rendering};  ///< In the list; at first, each batch's count.

    gpu::Frame* frame_ = nullptr;
    gpu::BufferRange staged_;
    float3 eye_{};
    std::array<float3, 4> view_sides_{};  ///< Inward normals.
    std::uint32_t slot_count_ = 0;
    std::uint32_t count_ = 0;
    float strictness_ = 1;  ///< Multiplies the least size, while too many instances have that.
    bool is_cut_ = false;
    Result<> status_;
};

}  // namespace sprawl::render
