#pragma once

#include <sprawl/core/result.h>
#include <sprawl/format/figure.h>
#include <sprawl/scene/skin.h>
#include <sprawl/scene/snapshot.h>

#include <span>

namespace sprawl::scene::detail {

[[nodiscard]] Result<> check_skin(const memory::SharedBytes& mesh, std::span<const VertexWeights> weights,
                                  std::uint32_t joint_count, const format::Morphs& morphs);

/// The geometries of a scene that are skins or poses.
class Skins {
public:
    explicit Skins(std::uint32_t geometry_limit) { poses_.resize(geometry_limit); }

    void add_skin(Changes& changes, GeometryId id, memory::SharedBytes mesh, std::span<const VertexWeights> weights,
                  std::uint32_t joint_count, const format::Morphs& morphs);
    void add_pose(Changes& changes, GeometryId id, GeometryId skin);
    [[nodiscard]] std::uint32_t queue_pose(Changes& changes, GeometryId id);
    void set_pose(Changes& changes, GeometryId id, std::span<const float4x4> joints);
    /// Does nothing for other geometries.
    void remove(GeometryId id);

private:
    struct Skin {
        memory::SharedBytes mesh;
        std::uint32_t joint_count = 0;
        std::uint32_t target_count = 0;
        std::uint32_t pose_count = 0;
    };
    struct Pose {
        GeometryId skin{};
        std::uint32_t vertex_count = 0;  ///< 0 for a geometry that is no pose.
        std::uint16_t joint_count = 0;
        std::uint16_t matrix_count = 0;
        std::uint32_t change = 0;  ///< Its index in Changes::poses, if that entry names it.
    };

    HashMap<GeometryId, Skin> skins_{memory::pools::rendering};
    Vector<Pose> poses_{memory::pools::rendering};  ///< By GeometryId.
};

}  // namespace sprawl::scene::detail
