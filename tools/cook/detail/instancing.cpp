#include <sprawl/cook/detail/boxes.h>
#include <sprawl/cook/detail/instancing.h>
#include <sprawl/cook/detail/rounding.h>

namespace sprawl::cook::detail {
namespace {

constexpr std::size_t kMostPlacements = 64;
/// Over its streaming distance. All of a node is attached as soon as any of it is in range.
constexpr float kLargestRadius = 0.25f;

/// Equal for those that may share a node. The low 16 bits are zero.
std::uint64_t likeness(const format::MeshNode& node, float distance) {
    const std::uint64_t mesh = std::uint64_t{std::to_underlying(node.owner)} << 32 | node.mesh;
    const std::uint64_t kind = std::to_underlying(node.kind) << 1 | (node.streaming_distance > 0 ? 1 : 0);
    return mesh << 31 | kind << 26 | std::uint64_t{quarter_octave(distance)} << 16;
}

class Instancer {
public:
    Instancer(std::span<const PlacedMesh> meshes, std::span<const format::NodeRange> ranges)
        : meshes_(meshes), ranges_(ranges) {}

    Instanced run() {
        std::vector<std::uint64_t> keys;
        keys.reserve(meshes_.size());
        for (const PlacedMesh& mesh : meshes_)
            keys.push_back(likeness(mesh.node, ranges_[keys.size()].distance) | keys.size());
        std::ranges::sort(keys);
        made_.order.reserve(keys.size());
        for (const auto like : keys | std::views::chunk_by([](auto a, auto b) { return a >> 16 == b >> 16; })) {
            for (const std::uint64_t key : like) made_.order.push_back(std::uint16_t(key));
            split(std::span{made_.order}.last(like.size()));
        }
        return std::move(made_);
    }

private:
    void split(std::span<std::uint32_t> copies) {
        if (copies.size() == 1) return add_node(copies);
        Aabb box;
        float radius = 0, distance = 0;
        for (const std::uint32_t copy : copies) {
            box.grow(ranges_[copy].centre);
            radius = max(radius, ranges_[copy].radius);
            distance = max(distance, ranges_[copy].distance);
        }
        const bool is_compact = length(box.size()) / 2 + radius <= distance * kLargestRadius;
        if (is_compact && copies.size() <= kMostPlacements) return add_node(copies);

        // What is too wide is cut in the middle, and what is only too many at a whole number of nodes.
        const int axis = longest_axis(box);
        const auto place = [&](std::uint32_t copy) { return std::pair{ranges_[copy].centre[axis], copy}; };
        std::size_t count = (copies.size() + kMostPlacements - 1) / kMostPlacements / 2 * kMostPlacements;
        if (!is_compact) {
            const auto is_in_front = [&, middle = box.centre()[axis]](std::uint32_t copy) {
                return place(copy).first < middle;
            };
            count = copies.size() - std::ranges::partition(copies, is_in_front).size();
        }
        if (is_compact || count == 0) {
            if (count == 0) count = copies.size() / 2;
            std::ranges::nth_element(copies, copies.begin() + std::ptrdiff_t(count), {}, place);
        }
        split(copies.first(count));
        split(copies.subspan(count));
    }

    void add_node(std::span<std::uint32_t> copies) {
        std::ranges::sort(copies);  // The author's order tends to run along streets, which compresses well.
        format::MeshNode node = meshes_[copies[0]].node;
        node.first_placement = std::uint32_t(copies.data() - made_.order.data());
        node.placement_count = std::uint32_t(copies.size());
        for (const std::uint32_t copy : copies) {
            node.streaming_distance = max(node.streaming_distance, meshes_[copy].node.streaming_distance);
        }
        made_.nodes.push_back(node);
    }

    std::span<const PlacedMesh> meshes_;
    std::span<const format::NodeRange> ranges_;
    Instanced made_;
};

}  // namespace

Instanced make_instancing_nodes(std::span<const PlacedMesh> meshes, std::span<const format::NodeRange> ranges) {
    return Instancer{meshes, ranges}.run();
}

}  // namespace sprawl::cook::detail
