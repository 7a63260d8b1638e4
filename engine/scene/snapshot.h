#pragma once

#include <sprawl/memory/containers.h>
#include <sprawl/memory/pools.h>
#include <sprawl/memory/shared_bytes.h>
#include <sprawl/scene/camera.h>
#include <sprawl/scene/effects.h>
#include <sprawl/scene/environment.h>
#include <sprawl/scene/proxies.h>

#include <cstdint>
#include <optional>

namespace sprawl::scene {

/// What a slot holds from now on. A slot appears at most once in a list of these.
template <class Proxy>
struct SlotChange {
    std::uint32_t slot;
    std::optional<Proxy> proxy;
};

struct GeometryUpload {
    GeometryId id;
    memory::SharedBytes meshes;
    memory::SharedBytes weights{};  ///< Of a skin: VertexWeights for each vertex, and then any format::Morphs.
    bool is_pose = false;           ///< Then `meshes` is its skin's mesh.
};

/// A pose appears at most once in a list of these.
struct PoseChange {
    GeometryId pose;
    GeometryId skin;
    std::uint32_t vertex_count;
    std::uint32_t first_joint;        ///< In Changes::joints.
    std::uint32_t first_weights = 0;  ///< The same, of its morph targets; 0 if it has none.
    bool is_first = false;            ///< It has no earlier shape to have moved from.
};

struct TextureChange {
    std::uint32_t index;
    memory::SharedBytes image;  ///< Empty when the texture is removed.
};

/// Everything that changed in a scene between two captures.
struct Changes {
    /// Makes room for a frame's worth of streaming, so that a steady frame does not allocate.
    Changes();
    void clear();
    [[nodiscard]] bool is_empty() const;

    Vector<GeometryUpload> added_geometry{memory::pools::rendering};
    Vector<GeometryId> removed_geometry{memory::pools::rendering};  ///< Applies after `added_geometry`.
    Vector<SlotChange<Instance>> instances{memory::pools::rendering};
    Vector<SlotChange<PlacedLight>> lights{memory::pools::rendering};
    Vector<PoseChange> poses{memory::pools::rendering};
    Vector<float4x4> joints{memory::pools::rendering};
    Vector<TextureChange> textures{memory::pools::rendering};  ///< In the order of the calls.
    memory::SharedBytes materials;                             ///< Empty when they did not change.
};

/// All that the renderer reads of a frame. It must be given every snapshot of a scene, in order. Keep one and reuse it.
struct Snapshot {
    Camera camera;
    Environment environment;
    /// Starts the frame counter and every history afresh: set it after a teleport, and for each new pose.
    bool is_cut = false;

    Changes changes;
    Effects effects;
    std::uint32_t instance_slots = 0;  ///< No slot from here up is in use.
    std::uint32_t light_slots = 0;
    float fade_scale = 1;
};

}  // namespace sprawl::scene
