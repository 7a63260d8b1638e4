#include <sprawl/import/gltf/animations.h>
#include <sprawl/import/gltf/hierarchy.h>
#include <sprawl/import/gltf/person.h>
#include <sprawl/import/gltf/surface.h>

namespace sprawl::import::gltf {
namespace {

// A model of any other height is taken not to be in metres.
constexpr float kShortestPerson = 0.9f;
constexpr float kTallest = 2.3f;
constexpr float kUsualHeight = 1.75f;

using Matrix = std::array<double, 16>;
constexpr Matrix kIdentity{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

prefab::Joint rest_of(const Json& node) {
    if (const Json matrix = node["matrix"]) {
        const Transform transform = Transform::from_matrix(matrix.numbers<16>({}));
        const Decomposed parts = decompose(transform.linear());
        if (!parts.is_exact) matrix.refuse("shears or flattens, which a joint cannot");
        return {.translation = float3(transform.origin), .rotation = parts.rotation, .scale = parts.scale};
    }
    const auto [x, y, z, w] = node["rotation"].numbers<4>({0, 0, 0, 1});
    const double size = std::hypot(std::hypot(x, y), z, w);
    return {.translation = read_vector<3>(node["translation"], 0),
            .rotation = size > 0 ? Quat{float(x / size), float(y / size), float(z / size), float(w / size)} : Quat{},
            .scale = read_vector<3>(node["scale"], 1)};
}

class PersonReader {
public:
    PersonReader(Document& document, prefab::Library& library) : document_{document}, materials_{document, library} {}

    Person read() {
        for (const std::size_t index : hierarchy_.shown) {
            if (nodes_.at(index)["mesh"]) add_mesh(index);
        }
        if (skin_.surface.indices.empty()) document_.root().refuse("its scene has no triangles to make a person of");
        if (rig_.target_weights.empty()) skin_.shifts.clear();
        const float height = box_.size().y;
        if (!(height > 1e-6f && height < 1e6f)) document_.root().refuse("a person cannot be ", height, " units tall");
        const float scale = height >= kShortestPerson && height <= kTallest ? 1 : kUsualHeight / height;
        if (scale != 1) document_.warnings().add("it is not a person's size, and is scaled to a height of 1.75 m");
        rig_.joints[0] = {.translation = {0, -box_.low.y * scale, 0}, .scale = float3(scale)};
        rig_.clips = read_clips(document_, animated_);
        return {std::move(rig_), {.levels = {std::move(skin_)}, .least_scale = 0.95f, .most_scale = 1.05f}};
    }

private:
    /// Adds it and its ancestors, if they are new.
    std::uint32_t joint_of(std::size_t node) {
        std::vector<std::size_t> missing;
        for (std::size_t at = node; at != kNoParent && !animated_[at].joint; at = hierarchy_.parents[at])
            missing.push_back(at);
        for (const std::size_t at : missing | std::views::reverse) {
            if (rig_.joints.size() == format::kMaxJoints)
                nodes_.at(at).refuse("with it the skeleton is past the limit of ", format::kMaxJoints - 1, " nodes");
            animated_[at].joint = std::uint32_t(rig_.joints.size());
            rig_.joints.push_back(rest_of(nodes_.at(at)));
            rig_.joints.back().parent =
                hierarchy_.parents[at] == kNoParent ? 0 : *animated_[hierarchy_.parents[at]].joint;
        }
        return *animated_[node].joint;
    }

    uint binding_of(std::size_t node, const Matrix& from_mesh) {
        const auto [found, is_new] = bindings_.try_emplace({node, from_mesh}, uint(rig_.bindings.size()));
        if (!is_new) return found->second;
        if (rig_.bindings.size() == format::kMaxSkinJoints)
            nodes_.at(node).refuse("with it the person is past the limit of ", format::kMaxSkinJoints,
                                   " joints that move vertices");
        format::Binding& binding = rig_.bindings.emplace_back(joint_of(node));
        for (int lane = 0; lane < 16; ++lane)
            binding.from_mesh.columns[lane / 4][lane % 4] = float(lane % 4 == 3 ? kIdentity[lane] : from_mesh[lane]);
        at_rest_.push_back(hierarchy_.to_world[node] * Transform::from_matrix(from_mesh));
        return found->second;
    }

    void add_mesh(std::size_t index) {
        const Json node = nodes_.at(index), mesh = document_.element("meshes", node["mesh"]);
        const Json skin = node["skin"] ? document_.element("skins", node["skin"]) : Json{};
        // Each node's targets start a slot of their own.
        AnimatedNode& animated = animated_[index];
        animated.targets = {std::uint32_t(rig_.target_weights.size()),
                            std::uint32_t(mesh["primitives"].at(0)["targets"].size())};
        if (animated.targets.first + animated.targets.count > format::kMaxMorphTargets)
            mesh.refuse("with it the person is past the limit of ", format::kMaxMorphTargets, " morph targets");
        for (std::uint32_t target = 0; target < (animated.targets.count + 3) / 4 * 4; ++target)
            rig_.target_weights.push_back(read_float((node["weights"] ? node : mesh)["weights"].at(target), 0));

        reserve_surface(document_, mesh);
        const std::size_t first = skin_.weights.size();
        prefab::Surface surface = read_surface(document_, materials_, mesh, {},
                                               [&](const Primitive& primitive, const Json& element, auto sources) {
                                                   add_weights(primitive, skin, index, sources);
                                                   add_shifts(primitive, element, animated.targets, sources);
                                               });
        if (surface.vertices.empty()) return;
        // A mirrored node or skeleton would turn the mesh inside out.
        const bool is_mirrored = determinant(at_rest_[skin_.weights[first].joint(0)].linear()) < 0;
        for (std::size_t vertex = first; prefab::Vertex& added : surface.vertices) {
            const Transform& heaviest = at_rest_[skin_.weights[vertex].joint(0)];
            box_.grow(float3(heaviest.origin + heaviest.turn(double3(added.position))));
            if (is_mirrored) added.normal = -added.normal;
            for (format::MorphShift& shift : skin_.shifts[vertex++]) shift.normal *= is_mirrored ? -1.0f : 1.0f;
        }
        if (is_mirrored) {
            for (const auto corners : surface.indices | std::views::chunk(3)) std::ranges::reverse(corners);
        }
        skin_.surface.append(surface);
    }

    /// The four heaviest, and the heaviest first.
    void add_weights(const Primitive& primitive, const Json& skin, std::size_t node,
                     std::span<const std::uint32_t> sources) {
        const std::vector<Influences> sets = skin ? read_influences(primitive) : std::vector<Influences>{};
        const Accessor inverse_binds = read_accessor(document_, skin["inverseBindMatrices"]);
        const std::vector<Json> joints = skin["joints"].items();
        inverse_binds.expect(16, 16, joints.size());
        std::vector<std::optional<uint>> bindings(joints.size());
        const auto bind = [&](std::size_t joint) {
            Matrix from_mesh = kIdentity;
            for (std::size_t lane = 0; inverse_binds && lane < 16; ++lane)
                from_mesh[lane] = inverse_binds.number(joint, lane);
            if (!std::ranges::all_of(from_mesh, [](double number) { return std::abs(number) < 1e9; }))
                inverse_binds.element.refuse("matrix ", joint, " is too large or not a number");
            static_cast<void>(document_.element("nodes", joints[joint]));
            return binding_of(joints[joint].whole(), from_mesh);
        };
        for (const std::uint32_t source : sources) {
            std::vector<std::pair<float, uint>> pulls;
            for_each_pull(sets, source, joints.size(), [&](std::size_t joint, double weight) {
                if (!bindings[joint]) bindings[joint] = bind(joint);
                if (weight > 0 && weight < 1e9) pulls.emplace_back(weight, *bindings[joint]);
            });
            if (pulls.empty()) pulls.emplace_back(1, binding_of(node, kIdentity));
            std::ranges::sort(pulls, std::greater{});
            pulls.resize(4);
            // Only ratios are kept, so the heaviest takes the whole of its byte.
            skin_.weights.push_back(format::pack_weights(
                {pulls[0].second, pulls[1].second, pulls[2].second, pulls[3].second},
                float4{pulls[0].first, pulls[1].first, pulls[2].first, pulls[3].first} / pulls[0].first));
        }
    }

    void add_shifts(const Primitive& primitive, const Json& element, format::Run targets,
                    std::span<const std::uint32_t> sources) {
        const std::size_t first = skin_.shifts.size();
        skin_.shifts.resize(first + sources.size());
        document_.reserve(sources.size() * targets.count * sizeof(format::MorphShift), element);
        for (std::uint32_t target = 0; target < targets.count; ++target) {
            const Accessor positions = read_accessor(document_, element["targets"].at(target)["POSITION"]);
            const Accessor normals = read_accessor(document_, element["targets"].at(target)["NORMAL"]);
            for (const Accessor* accessor : {&positions, &normals}) accessor->expect(3, 3, primitive.positions().count);
            for (std::size_t vertex = 0; vertex < sources.size(); ++vertex) {
                const auto read = [&](const Accessor& from) {
                    return from ? float3(from.vector(sources[vertex]).xyz) : float3{};
                };
                const format::MorphShift shift{targets.first + target, read(positions), read(normals)};
                if (!is_finite(shift.position + shift.normal))
                    element["targets"].at(target).refuse("it is not finite at vertex ", sources[vertex]);
                if (shift.position != float3{} || shift.normal != float3{})
                    skin_.shifts[first + vertex].push_back(shift);
            }
        }
    }

    Document& document_;
    Materials materials_;
    const Json nodes_ = document_.root()["nodes"];
    const Hierarchy hierarchy_ = read_hierarchy(document_);
    std::vector<AnimatedNode> animated_ = std::vector<AnimatedNode>(nodes_.size());
    std::map<std::pair<std::size_t, Matrix>, uint> bindings_;
    std::vector<Transform> at_rest_;  ///< For each binding.
    prefab::Rig rig_{.joints = {{}}};
    prefab::SkinnedSurface skin_;
    Aabb box_;
};

}  // namespace

Person read_person(Document& document, prefab::Library& library) { return PersonReader{document, library}.read(); }

}  // namespace sprawl::import::gltf
