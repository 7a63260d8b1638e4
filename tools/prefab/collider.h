#pragma once

#include <sprawl/format/prop.h>
#include <sprawl/math/bounds.h>

#include <vector>

namespace sprawl::prefab {

/// What is solid of a mesh, in the mesh's own space.
struct Collider {
    enum class Use : std::uint8_t {
        mesh,      ///< Its own triangles, unless it is placed as foliage.
        stand_in,  ///< `corners`. Only for a prefab's own mesh.
        boxes,     ///< `boxes`, of which there may be none.
    };

    [[nodiscard]] static Collider none() { return {.use = Use::boxes}; }

    Use use = Use::mesh;
    std::vector<float3> corners{};  ///< Three for each triangle.
    std::vector<Aabb> boxes{};
    format::PropBuild prop{};  ///< For a library mesh with one box.
};

}  // namespace sprawl::prefab
