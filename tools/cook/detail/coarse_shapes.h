// Meshes as proxies and minimaps see them: the coarsest level within some error. Where the levels were not authored,
// that one is simplified as far as the rest of the error allows.
#pragma once

#include <sprawl/cook/detail/library_cook.h>
#include <sprawl/format/geometry.h>

namespace sprawl::cook::detail {

/// A mesh's error that comes to at most `metres` once it is scaled. It is rounded down, so that like nodes share a
/// shape.
[[nodiscard]] float error_before_scaling(float metres, float3 scale);

[[nodiscard]] PackedSurface coarse_shape(const CookedMesh& mesh, float error, bool is_ground);
/// The level alone, with no more simplifying.
[[nodiscard]] PackedSurface coarsest_level(const format::MeshView& mesh, float error);

/// Makes each shape of a stored mesh once, when it is first asked for. Threads: any.
class CoarseShapes {
public:
    CoarseShapes(const Store& store, std::size_t material_count) : store_(store), material_count_(material_count) {}

    /// It lasts as long as this object.
    [[nodiscard]] Result<const PackedSurface*> of(const StoredMesh& mesh, float error, bool is_ground);

private:
    struct Entry {
        std::mutex mutex;
        PackedSurface shape;
    };

    const Store& store_;
    std::size_t material_count_;
    std::mutex mutex_;
    std::map<Key, Entry> entries_;
};

}  // namespace sprawl::cook::detail
