#pragma once

#include <sprawl/gpu/frame.h>
#include <sprawl/memory/containers.h>
#include <sprawl/render/detail/tracing/structure_shader.h>
#include <sprawl/scene/snapshot.h>

#include <boost/container/map.hpp>

#include <atomic>

namespace sprawl::render {

/// One level of detail of a mesh, and its bottom-level structure if it has one.
struct TracedLevel {
    std::array<TriangleSpan, 2> runs{};   ///< Round the opaque triangles, and round the alpha-tested ones.
    std::atomic<std::uint64_t> need = 0;  ///< The last frame that wanted it, above the bits of how much.
    float error = 0;
    std::uint32_t shape = 0;  ///< The mesh's, when the structure was built.
    Unique<gpu::RayStructure> structure;

    [[nodiscard]] uint triangle_count() const { return runs[0].count + runs[1].count; }
};

struct TracedMesh {
    /// The wanted level, or the nearest to it that has a structure.
    [[nodiscard]] std::optional<uint> level_to_trace(uint wanted) const;

    std::uint64_t key = 0;
    std::uint64_t address = 0;
    float3 centre{};
    float3 half_size{};
    uint positions_offset = 0;
    uint vertex_count = 0;
    uint level_count = 0;
    std::uint32_t shape = 0;  ///< Counts the changes of a pose.
    bool is_pose = false;
    std::array<TracedLevel, format::kMaxMeshLevels> levels;
};

static_assert(sizeof(TracedMesh) <= 464, "with its place in a map, it must not count as a large allocation");

/// The work of one command list.
struct BottomBuilds {
    Vector<gpu::StructureBuild> builds{memory::pools::rendering};
    gpu::BufferRange jobs;  ///< Staged: a CornerJob for each build.
};

/// The scene's meshes as rays see them. Structures are built when they are wanted, and dropped when they no longer are.
/// Threads: one job at a time, but for want().
class TracedMeshes {
public:
    explicit TracedMeshes(gpu::Device& device);
    /// For this many calls of want() in a frame.
    void reserve(std::size_t wants) { requests_.resize(wants, boost::container::default_init); }

    /// `address` is where its meshes lie on the GPU.
    void add(const scene::GeometryUpload& upload, std::uint64_t address);
    void remove(scene::GeometryId geometry, gpu::Frame& frame);
    void note_new_pose(scene::GeometryId pose);
    [[nodiscard]] TracedMesh& find(scene::GeometryId geometry, std::uint32_t offset);

    [[nodiscard]] Result<> begin_frame(gpu::Frame& frame);
    /// Threads: any number of jobs.
    void want(TracedMesh& mesh, uint level, float urgency);
    /// Plans the most urgent builds that a frame's budget and the pool allow. A cut has no budget.
    [[nodiscard]] Result<> plan_builds(gpu::Frame& frame, bool is_cut);

    [[nodiscard]] const BottomBuilds& builds(gpu::StructureKind kind) const {
        return builds_[std::to_underlying(kind)];
    }
    [[nodiscard]] gpu::BufferHeap& heap() { return heap_; }

private:
    struct Request {
        TracedMesh* mesh;
        uint level;
    };
    using Map = boost::container::map<std::uint64_t, TracedMesh, std::less<>,
                                      memory::ContainerAllocator<std::pair<const std::uint64_t, TracedMesh>>>;

    void drop(TracedLevel& level, gpu::Frame& frame);
    void drop_idle(std::size_t meshes_to_visit, std::uint32_t idle_frames, gpu::Frame& frame);
    [[nodiscard]] Result<std::size_t> admit(std::span<Request> requests, std::uint64_t triangles, gpu::Frame& frame);
    [[nodiscard]] Result<> lay_out(std::span<const Request> requests, BottomBuilds& list, gpu::Frame& frame);

    gpu::Device& device_;
    gpu::BufferHeap heap_;
    Map meshes_{memory::pools::rendering};
    Vector<Request> requests_{memory::pools::rendering};
    Vector<gpu::StructureSizes> sizes_{memory::pools::rendering};  ///< Of the requests that admit() let in.
    std::atomic<std::uint32_t> request_count_ = 0;
    std::array<BottomBuilds, 2> builds_;
    std::uint32_t frame_number_ = 0;
    std::uint64_t next_to_visit_ = 0;
    std::uint64_t bytes_ = 0;  ///< Of all the structures.
};

}  // namespace sprawl::render
