#include <sprawl/core/hash.h>
#include <sprawl/format/manifest.h>
#include <sprawl/import/authoring/model.h>

namespace sprawl::import::authoring {
namespace {

/// For types with no padding.
template <class T>
void fold(std::uint64_t& hash, const T& value) {
    hash = hash_combine(hash, hash_name({reinterpret_cast<const char*>(&value), sizeof value}));
}

void append(prefab::Library& library, prefab::Library added) {
    for (format::Material& material : added.materials) {
        for (format::TextureUse* use : format::maps_of(material)) {
            if (use->texture != format::kNoTexture) use->texture += library.images.size();
        }
    }
    for (prefab::Mesh& mesh : added.meshes) {
        for (prefab::MeshLevel& level : mesh.levels) {
            for (std::uint32_t& material : level.surface.materials) material += library.materials.size();
        }
    }
    library.materials.append_range(added.materials);
    library.images.append_range(added.images | std::views::as_rvalue);
    library.meshes.append_range(added.meshes | std::views::as_rvalue);
}

bool lies_along_axes(const Transform& transform) {
    constexpr float kMostSkew = 1e-4f;
    return std::ranges::all_of(transform.axes, [](double3 axis) {
        const float3 lanes = abs(float3(axis));
        return lanes.x + lanes.y + lanes.z <= max_lane(lanes) * (1 + kMostSkew);
    });
}

}  // namespace

std::array<double3, 8> corners_of(const Aabb& box) {
    std::array<double3, 8> corners;
    for (std::size_t index = 0; index < corners.size(); ++index) {
        for (int axis = 0; axis < 3; ++axis) corners[index][axis] = (index >> axis & 1 ? box.high : box.low)[axis];
    }
    return corners;
}

Model load_model(const ModelFile& file, const ReadScene& read, prefab::Library& library) {
    gltf::Scene scene = file.place.check(read(file.path));
    const std::vector<Aabb> boxes = gltf::node_boxes(scene);

    Model model{.lights = std::move(scene.lights), .copyright = std::move(scene.copyright)};
    for (const auto& [node, box] : std::views::zip(scene.nodes, boxes)) {
        const auto [x, y, z, w] = node.rotation;
        const Transform transform = Transform::from_parts({node.position.x, node.position.y, node.position.z},
                                                          {x, y, z, w}, double3(node.scale));
        model.box.grow(box);
        model.stretches &= lies_along_axes(transform);
        const Model::Part& part =
            model.parts.emplace_back(node.mesh.index + library.meshes.size(), transform, max_lane(box.size()));
        fold(model.hash, part.mesh);
        fold(model.hash, part.transform);
        fold(model.hash, part.size);
    }
    model.solid_size = model.box.size();
    fold(model.hash, model.solid_size);
    for (const prefab::LightNode& light : model.lights) {
        model.box.grow(float3(light.position.x, light.position.y, light.position.z));
        fold(model.hash, light.position);
        fold(model.hash, light.light);
    }
    append(library, std::move(scene.library));
    return model;
}

}  // namespace sprawl::import::authoring
