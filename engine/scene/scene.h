#pragma once

#include <sprawl/core/result.h>
#include <sprawl/format/figure.h>
#include <sprawl/format/material.h>
#include <sprawl/memory/containers.h>
#include <sprawl/memory/shared_bytes.h>
#include <sprawl/scene/proxies.h>
#include <sprawl/scene/skin.h>
#include <sprawl/scene/snapshot.h>

#include <cstdint>
#include <optional>
#include <span>

namespace sprawl::scene {

/// The world's side of rendering. It keeps no proxies, only the changes since the last capture.
/// Threads: one job at a time.
/// Failure: an `add_` gives nothing when the scene is at its limit.
class Scene {
public:
    explicit Scene(const Limits& limits = {});
    ~Scene();

    /// `meshes` holds meshes in the layout of format/mesh.h. The scene keeps the bytes until they are uploaded.
    [[nodiscard]] std::optional<GeometryId> add_geometry(memory::SharedBytes meshes);
    /// One mesh, and weights for each of its vertices. Fails with `bad_input` if they do not fit each other, or `full`.
    [[nodiscard]] Result<GeometryId> add_skin(memory::SharedBytes mesh, std::span<const VertexWeights> weights,
                                              std::uint32_t joint_count, const format::Morphs& morphs = {});
    /// A copy of a skin's mesh that joints shape, and that any number of instances may show. Each matrix takes the
    /// mesh's own space, as it was bound, to the instance's. Any morph weights follow, as in format/skin.h.
    [[nodiscard]] std::optional<GeometryId> add_pose(GeometryId skin, std::span<const float4x4> joints = {});
    void set_pose(GeometryId pose, std::span<const float4x4> joints);
    /// For posing in parallel: add_pose() with no joints, and this, leave the matrices to be written before the next
    /// capture. It gives where they start in queued_joints().
    [[nodiscard]] std::uint32_t queue_pose(GeometryId pose);
    /// It lasts until the next call about a pose. Jobs may write their own parts of it beside any other call.
    [[nodiscard]] std::span<float4x4> queued_joints();
    /// Its instances must be removed before the next capture, and a skin's poses before the skin.
    void remove_geometry(GeometryId id);

    [[nodiscard]] std::optional<InstanceId> add_instance(const Instance& instance);
    /// Replaces the instance. The change of its place since the previous frame is its motion, which TAA follows.
    void move_instance(InstanceId id, const Instance& instance);
    void remove_instance(InstanceId id);
    [[nodiscard]] std::uint32_t room_for_instances() const;

    /// Multiplies every instance's `fade_distance`.
    void set_fade_scale(float scale);

    [[nodiscard]] std::optional<LightId> add_light(const PlacedLight& light);
    void move_light(LightId id, const PlacedLight& light);
    void remove_light(LightId id);

    /// The table that meshes index. Set it before the first instance.
    void set_materials(std::span<const format::Material> materials);
    /// `image` is in the layout of format/texture.h. A material whose texture is absent is drawn without it.
    void set_texture(std::uint32_t index, memory::SharedBytes image);
    void remove_texture(std::uint32_t index);

    /// Replaces the snapshot's changes with those since the last capture. Its camera and environment are the caller's.
    void capture(Snapshot& snapshot);

private:
    struct State;
    Unique<State> state_;
};

}  // namespace sprawl::scene
