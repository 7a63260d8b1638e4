#include <sprawl/format/nodes.h>
#include <sprawl/import/gltf/accessor.h>
#include <sprawl/import/gltf/hierarchy.h>
#include <sprawl/import/gltf/instances.h>
#include <sprawl/import/gltf/lights.h>
#include <sprawl/import/gltf/scene.h>
#include <sprawl/import/gltf/surface.h>

namespace sprawl::import::gltf {
namespace {

class SceneReader {
public:
    explicit SceneReader(Document& document) : document_{document} {}

    Scene read() {
        check_instance_counts(document_, hierarchy_.shown);
        const Json lights = document_.root().extension("KHR_lights_punctual")["lights"];
        for (const std::size_t index : hierarchy_.shown) {
            const Json node = document_.root()["nodes"].at(index);
            const Transform& to_world = hierarchy_.to_world[index];
            if (node["mesh"]) add_mesh_uses(node, to_world, "node/" + std::to_string(index));
            if (const Json use = node.extension("KHR_lights_punctual")) {
                add_light(Document::element(lights, use["light"]), to_world, scene_, document_.warnings());
                scene_.light_nodes.resize(scene_.lights.size(), index);
            }
        }
        build_meshes();
        scene_.copyright = document_.root()["asset"]["copyright"].text();
        return std::move(scene_);
    }

private:
    struct Plan {
        Json mesh;
        Json skin;
        Pose pose;
    };
    /// The mesh, the skin, the numbers of its pose, and whether its origin moves.
    using MeshKey =
        std::tuple<std::uint64_t, std::optional<std::uint64_t>, std::vector<float>, std::vector<float>, bool>;

    void add_mesh_uses(const Json& node, const Transform& to_world, const std::string& source) {
        // A skinned mesh follows its joints alone.
        if (node["skin"]) return add_mesh_use(node, {}, source);
        const Json instances = node.extension("EXT_mesh_gpu_instancing")["attributes"];
        const Accessor translations = read_accessor(document_, instances["TRANSLATION"]);
        const Accessor rotations = read_accessor(document_, instances["ROTATION"]);
        const Accessor scales = read_accessor(document_, instances["SCALE"]);
        if (!translations && !rotations && !scales) return add_mesh_use(node, to_world, source);

        const std::size_t count = std::max({translations.count, rotations.count, scales.count});
        translations.expect(3, 3, count);
        rotations.expect(4, 4, count);
        scales.expect(3, 3, count);
        document_.reserve(count * sizeof(prefab::MeshNode), node);
        for (std::size_t index = 0; index < count; ++index) {
            const float4 turn = rotations.vector(index);
            const Transform instance =
                Transform::from_parts(double3(float3(translations.vector(index).xyz)), {turn.x, turn.y, turn.z, turn.w},
                                      scales ? double3(float3(scales.vector(index).xyz)) : double3(1.0));
            add_mesh_use(node, to_world * instance, source);
        }
    }

    void add_mesh_use(const Json& node, const Transform& to_world, const std::string& source) {
        const float3x3 matrix = to_world.linear();
        if (!is_finite(float3(to_world.origin)) || !std::ranges::all_of(matrix.columns, is_finite<3>)) {
            node.refuse("its transform is not finite (NaN or infinity)");
        }
        const Decomposed parts = decompose(matrix);
        // Surveyed models keep their vertices in map coordinates, which a far origin cancels.
        const bool is_far = !to_world_position(metres_of(to_world.origin));
        const std::uint32_t plan = plan_mesh(node, parts.is_exact ? std::nullopt : std::optional{matrix}, is_far);
        const double3 position = to_world.origin + to_world.turn(double3(plans_[plan].pose.pivot));
        prefab::MeshNode placed{
            .mesh = {prefab::MeshRef::Owner::library, plan}, .position = metres_of(position), .source = source};
        if (parts.is_exact) {
            placed.rotation = parts.rotation;
            placed.scale = parts.scale;
        }
        scene_.nodes.push_back(std::move(placed));
    }

    // Meshes are only planned at first, so that a model past the limit is refused before any is built.
    std::uint32_t plan_mesh(const Json& node, const std::optional<float3x3>& shear, bool moves_origin) {
        const Json mesh = document_.element("meshes", node["mesh"]);
        const Json skin = node["skin"];
        Pose pose{.shear = shear};
        for (const Json& weight : (node["weights"] ? node : mesh)["weights"].items()) {
            pose.morph_weights.push_back(read_float(weight, 0));
        }
        std::vector<float> shear_numbers;
        if (shear) shear_numbers.append_range(std::bit_cast<std::array<float, 9>>(*shear));

        const MeshKey key{node["mesh"].whole(), skin ? std::optional{skin.whole()} : std::nullopt, pose.morph_weights,
                          shear_numbers, moves_origin};
        const auto [stored, is_new] = plan_indices_.try_emplace(key, static_cast<std::uint32_t>(plans_.size()));
        if (is_new) {
            reserve_surface(document_, mesh);
            if (moves_origin) pose.pivot = first_corner(document_, mesh);
            plans_.push_back({mesh, skin ? document_.element("skins", skin) : Json{}, std::move(pose)});
        }
        return stored->second;
    }

    // Points each node from its plan to its mesh, or drops it if that has no triangles.
    void build_meshes() {
        std::vector<std::optional<std::uint32_t>> built;
        for (const Plan& plan : plans_) {
            Pose pose = plan.pose;
            pose.joints = read_joints(plan.skin);
            prefab::Surface surface = read_surface(document_, materials_, plan.mesh, pose);
            built.emplace_back();
            if (surface.indices.empty()) continue;
            built.back() = static_cast<std::uint32_t>(scene_.library.meshes.size());
            scene_.library.meshes.emplace_back().levels.push_back({.surface = std::move(surface)});
        }
        std::erase_if(scene_.nodes, [&](const prefab::MeshNode& node) { return !built[node.mesh.index]; });
        for (prefab::MeshNode& node : scene_.nodes) node.mesh.index = *built[node.mesh.index];
    }

    std::vector<Transform> read_joints(const Json& skin) {
        const Accessor inverse_binds = read_accessor(document_, skin["inverseBindMatrices"]);
        inverse_binds.expect(16, 16, skin["joints"].size());
        std::vector<Transform> joints;
        for (const Json& index : skin["joints"].items()) {
            static_cast<void>(document_.element("nodes", index));
            Transform joint = hierarchy_.to_world[index.whole()];
            if (inverse_binds) {
                std::array<double, 16> matrix{};
                for (std::size_t lane = 0; lane < matrix.size(); ++lane)
                    matrix[lane] = inverse_binds.number(joints.size(), lane);
                joint = joint * Transform::from_matrix(matrix);
            }
            joints.push_back(joint);
        }
        return joints;
    }

    Document& document_;
    const Hierarchy hierarchy_ = read_hierarchy(document_);
    Scene scene_;
    Materials materials_{document_, scene_.library};
    std::vector<Plan> plans_;
    std::map<MeshKey, std::uint32_t> plan_indices_;
};

}  // namespace

Result<Scene> read_scene(const std::filesystem::path& path) {
    Scene scene;
    SPRAWL_TRY(with_document(path, [&](Document& document) {
        scene = SceneReader{document}.read();
        if (scene.nodes.empty()) document.warnings().add("the scene has no triangles");
    }));
    return scene;
}

std::vector<Aabb> node_boxes(const Scene& scene) {
    std::vector<Aabb> of_meshes, boxes;
    for (const prefab::Mesh& mesh : scene.library.meshes) {
        Aabb& box = of_meshes.emplace_back();
        for (const prefab::Vertex& vertex : mesh.levels[0].surface.vertices) box.grow(vertex.position);
    }
    for (const prefab::MeshNode& node : scene.nodes) {
        const Aabb& own = of_meshes[node.mesh.index];
        const float3 place(node.position.x, node.position.y, node.position.z);
        const Aabb turned =
            format::placed_box({.rotation = node.rotation, .scale = node.scale}, {own.centre(), own.size() / 2});
        boxes.push_back({turned.low + place, turned.high + place});
    }
    return boxes;
}

}  // namespace sprawl::import::gltf
