#include <sprawl/format/second_uv.h>
#include <sprawl/import/gltf/primitive.h>
#include <sprawl/import/gltf/surface.h>

#include <boost/unordered/unordered_flat_map.hpp>

namespace sprawl::import::gltf {
namespace {

// Zero for a vector that has no direction. Scaling first keeps a tiny or a huge one from losing it.
float3 direction_of(float3 vector) {
    const float largest = max_lane(abs(vector));
    return is_finite(vector) && largest > 0 ? normalize(vector / largest) : float3{};
}

/// Reads the vertices of one primitive in a pose.
class VertexReader {
public:
    VertexReader(Document& document, const Primitive& primitive, const Json& element, const Pose& pose,
                 std::optional<std::uint64_t> uv_set)
        : pose_{pose}, positions_{primitive.positions()} {
        const auto checked = [&](Accessor accessor, std::size_t least_width, std::size_t most_width) {
            accessor.expect(least_width, most_width, positions_.count);
            return accessor;
        };
        normals_ = checked(primitive.attribute("NORMAL"), 3, 3);
        colours_ = checked(primitive.attribute("COLOR_0"), 3, 4);
        if (uv_set) uvs_ = checked(primitive.attribute("TEXCOORD_" + std::to_string(*uv_set)), 2, 2);
        if (uv_set && !uvs_) document.warnings().add("textured primitives lack texture coordinates", element.path());

        for (std::size_t index = 0; index < pose.morph_weights.size(); ++index) {
            if (pose.morph_weights[index] == 0) continue;
            const Json target = element["targets"].at(index);
            morphs_.push_back({pose.morph_weights[index], checked(read_accessor(document, target["POSITION"]), 3, 3),
                               checked(read_accessor(document, target["NORMAL"]), 3, 3)});
        }
        if (!pose.joints.empty()) influences_ = read_influences(primitive);
    }

    /// Its normal is zero if the file gives no usable one.
    [[nodiscard]] prefab::Vertex read(std::uint32_t index) const {
        prefab::Vertex vertex{.position = float3(positions_.vector(index).xyz) - pose_.pivot, .normal = {}};
        if (normals_) vertex.normal = normals_.vector(index).xyz;
        for (const Morph& morph : morphs_) {
            if (morph.positions) vertex.position += float3(morph.positions.vector(index).xyz) * morph.weight;
            if (morph.normals && normals_) vertex.normal += float3(morph.normals.vector(index).xyz) * morph.weight;
        }
        if (!influences_.empty()) skin(vertex, index);
        if (pose_.shear) move(vertex, *pose_.shear, {});
        if (!is_finite(vertex.position)) {
            positions_.element.refuse("the position of vertex ", index, " is not a finite number (NaN or infinity)");
        }
        vertex.normal = direction_of(vertex.normal);
        if (const float2 uv = uvs_ ? float2(uvs_.vector(index).xy) : float2{}; is_finite(uv)) vertex.uv = uv;
        if (colours_ && is_finite(colours_.vector(index))) vertex.colour = pack_colour(colours_.vector(index));
        return vertex;
    }

    /// Whether the pose turns the triangles round a vertex inside out.
    [[nodiscard]] bool is_mirrored(std::uint32_t index) const {
        const bool by_skin = !influences_.empty() && determinant(blend_at(index).first.linear()) < 0;
        return by_skin != (pose_.shear && determinant(*pose_.shear) < 0);
    }

private:
    struct Morph {
        float weight;
        Accessor positions;
        Accessor normals;
    };

    static void move(prefab::Vertex& vertex, const float3x3& matrix, float3 offset) {
        vertex.position = matrix * vertex.position + offset;
        vertex.normal = turn_normal(matrix, vertex.normal);
    }

    /// The weighted sum of a vertex's joints, and that of their weights.
    [[nodiscard]] std::pair<Transform, double> blend_at(std::uint32_t index) const {
        Transform blend{.axes = {}};
        double total = 0;
        for_each_pull(influences_, index, pose_.joints.size(), [&](std::size_t joint, double weight) {
            const Transform& bone = pose_.joints[joint];
            for (std::size_t axis = 0; axis < 3; ++axis) blend.axes[axis] += bone.axes[axis] * weight;
            blend.origin += bone.origin * weight;
            total += weight;
        });
        return {blend, total};
    }

    void skin(prefab::Vertex& vertex, std::uint32_t index) const {
        const auto [blend, total] = blend_at(index);
        if (total == 0) return;
        move(vertex, blend.linear(), float3(blend.origin));
        vertex.position /= static_cast<float>(total);
    }

    const Pose& pose_;
    const Accessor& positions_;
    Accessor normals_;
    Accessor uvs_;
    Accessor colours_;
    std::vector<Morph> morphs_;
    std::vector<Influences> influences_;
};

/// Gives the primitive's index of each vertex that it adds.
std::vector<std::uint32_t> append(prefab::Surface& surface, const Primitive& primitive, const VertexReader& vertices,
                                  std::uint32_t material) {
    // Primitives often share one long array of vertices, and each takes only those it uses.
    boost::unordered_flat_map<std::uint32_t, std::uint32_t> placed;
    std::vector<std::uint32_t> added;
    for (std::size_t triangle = 0; triangle < primitive.triangle_count(); ++triangle) {
        std::array<std::uint32_t, 3> sources = primitive.triangle(triangle);
        if (vertices.is_mirrored(sources[0])) std::swap(sources[1], sources[2]);
        std::array<prefab::Vertex, 3> corners;
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const auto found = placed.find(sources[corner]);
            corners[corner] = found != placed.end() ? surface.vertices[found->second] : vertices.read(sources[corner]);
        }
        const float3 facing = direction_of(cross(direction_of(corners[1].position - corners[0].position),
                                                 direction_of(corners[2].position - corners[0].position)));
        if (facing == float3{}) continue;

        for (std::size_t corner = 0; corner < 3; ++corner) {
            const auto next = static_cast<std::uint32_t>(surface.vertices.size());
            const bool flat = corners[corner].normal == float3{};
            if (flat) corners[corner].normal = facing;
            const std::uint32_t index = flat ? next : placed.try_emplace(sources[corner], next).first->second;
            if (index == next) {
                surface.vertices.push_back(corners[corner]);
                added.push_back(sources[corner]);
            }
            surface.indices.push_back(index);
        }
        surface.materials.push_back(material);
    }
    return added;
}

/// Puts a primitive's second texture coordinates in place of the colours of its `vertices`, whose indices in it are
/// `sources`. Gives the material that reads them there, or one that does without if they cannot be had.
Materials::Entry add_second_set(Document& document, Materials& materials, Materials::Entry material,
                                const Primitive& primitive, const Json& element, std::span<prefab::Vertex> vertices,
                                std::span<const std::uint32_t> sources) {
    const Accessor uvs = primitive.attribute("TEXCOORD_" + std::to_string(*material.second_uv_set));
    uvs.expect(2, 2, primitive.positions().count);
    if (!uvs) {
        document.warnings().add("textured primitives lack texture coordinates", element.path());
        return materials.without_second_set(material);
    }
    const bool has_colours = std::ranges::any_of(
        vertices, [](const prefab::Vertex& vertex) { return (vertex.colour | 0xff000000) != prefab::kWhite; });
    const auto uv_of = [&](std::uint32_t source) {
        constexpr float kFarthest = 1e6;
        const float2 uv = uvs.vector(source).xy;
        return is_finite(uv) ? clamp(uv, -kFarthest, kFarthest) : float2{};
    };
    float2 low(0.0f), high(1.0f);
    for (const std::uint32_t source : sources) {
        low = min(low, floor(uv_of(source)));
        high = max(high, ceil(uv_of(source)));
    }
    for (auto [vertex, source] : std::views::zip(vertices, sources)) {
        if (has_colours) vertex.uv = format::with_colour(vertex.uv, vertex.colour);
        vertex.colour = format::with_second_uv(vertex.colour, (uv_of(source) - low) / (high - low));
    }
    return materials.with_second_set(material, low, high - low, has_colours);
}

}  // namespace

std::vector<Influences> read_influences(const Primitive& primitive) {
    std::vector<Influences> sets;
    while (true) {
        const std::string set = std::to_string(sets.size());
        Influences next{primitive.attribute("JOINTS_" + set), primitive.attribute("WEIGHTS_" + set)};
        for (const Accessor* accessor : {&next.joints, &next.weights})
            accessor->expect(4, 4, primitive.positions().count);
        if (!next.joints || !next.weights) return sets;
        sets.push_back(std::move(next));
    }
}

void for_each_pull(std::span<const Influences> sets, std::uint32_t vertex, std::size_t joint_count,
                   const std::function<void(std::size_t joint, double weight)>& visit) {
    for (const auto& [joints, weights] : sets) {
        for (std::size_t lane = 0; lane < 4; ++lane) {
            const double weight = weights.number(vertex, lane);
            if (weight == 0) continue;
            const double joint = joints.number(vertex, lane);
            if (!(joint >= 0 && joint < static_cast<double>(joint_count))) {
                joints.element.refuse("vertex ", vertex, " follows joint ", joint, " of only ", joint_count);
            }
            visit(static_cast<std::size_t>(joint), weight);
        }
    }
}

void reserve_surface(Document& document, const Json& mesh) {
    for (const Json& element : mesh["primitives"].items()) {
        if (!Primitive::has_triangles(element)) continue;
        const auto count = [&](const Json& index) { return document.element("accessors", index)["count"].whole(); };
        const std::uint64_t positions = count(element["attributes"]["POSITION"]);
        const std::uint64_t indices = element["indices"] ? count(element["indices"]) : positions;
        const std::uint64_t triangles = Primitive::triangle_count(element, indices);
        // Flat triangles share no vertices.
        const std::uint64_t vertices = element["attributes"]["NORMAL"] ? std::min(positions, indices) : 3 * triangles;
        document.reserve(triangles * 4 * sizeof(std::uint32_t) + vertices * sizeof(prefab::Vertex), element);
    }
}

float3 first_corner(Document& document, const Json& mesh) {
    for (const Json& element : mesh["primitives"].items()) {
        if (!Primitive::has_triangles(element)) continue;
        const Primitive primitive{document, element};
        if (primitive.triangle_count() == 0) continue;
        const float3 corner = primitive.positions().vector(primitive.triangle(0)[0]).xyz;
        if (is_finite(corner)) return corner;
    }
    return {};
}

prefab::Surface read_surface(Document& document, Materials& materials, const Json& mesh, const Pose& pose,
                             const OnPrimitive& on_primitive) {
    prefab::Surface surface;
    for (const Json& element : mesh["primitives"].items()) {
        if (!Primitive::has_triangles(element)) {
            document.warnings().add("points, lines and primitives without positions are left out", element.path());
            continue;
        }
        const Primitive primitive{document, element};
        const Materials::Entry material = materials.get(element["material"]);
        const std::size_t first_triangle = surface.materials.size();
        const std::vector<std::uint32_t> sources = append(
            surface, primitive, VertexReader{document, primitive, element, pose, material.uv_set}, material.index);
        if (material.second_uv_set) {
            const Materials::Entry fitted = add_second_set(document, materials, material, primitive, element,
                                                           std::span{surface.vertices}.last(sources.size()), sources);
            std::ranges::fill(std::span{surface.materials}.subspan(first_triangle), fitted.index);
        }
        if (on_primitive) on_primitive(primitive, element, sources);
    }
    return surface;
}

}  // namespace sprawl::import::gltf
