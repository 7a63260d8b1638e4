#include <sprawl/import/authoring/frame.h>
#include <sprawl/import/authoring/world_limit.h>

namespace sprawl::import::authoring {
namespace {

class LimitCheck {
public:
    explicit LimitCheck(const LinkedWorld& world) : world_{world} {
        for (const float height : world.ground.heights) highest_ground_ = std::max(highest_ground_, std::abs(height));
    }

    void run() {
        for (const NodeId id : world_.layout->top) {
            top_ = &world_.layout->nodes[id];
            check(id, {});
        }
    }

private:
    void check(NodeId id, const Frame& parent) const {
        constexpr double kRounding = 1;
        const Measure& measure = world_.measures[id];
        const double3 start = parent.to_world.origin;
        const double farthest = std::max({std::abs(start.x), std::abs(start.y) + highest_ground_, std::abs(start.z)});
        if (measure.count == 0 || farthest + measure.reach * parent.scale + kRounding < kWorldLimitMetres) return;

        const Node& node = world_.layout->nodes[id];
        const Frame frame = enter(world_, parent, node);
        if (node.model) return check_copies(node, frame);
        const Aabb box = node.type == NodeType::data ? Aabb{node.size / -2, node.size / 2} : Aabb{{}, {}};
        if (const auto point = outside(frame.to_world, box)) refuse(node, node.position_place, frame.path, *point);
        if (node.type != NodeType::instance) return;
        for (const NodeId child : world_.layout->groups[node.group]) check(child, frame);
    }

    void check_copies(const Node& node, const Frame& frame) const {
        const Model& model = *world_.models[*node.model];
        Aabb box = model.box;
        for (const Model::Part& part : model.parts) box.grow(float3(part.transform.origin));
        for (std::uint64_t copy = 0; copy < node.copies(); ++copy) {
            if (const auto point = outside(place_copy(world_, frame, node, copy), box)) {
                refuse(node, node.placements ? (*node.placements)[copy].place : node.position_place,
                       name_copy(frame, node, copy), *point);
            }
        }
    }

    static std::optional<double3> outside(const Transform& to_world, const Aabb& box) {
        if (!to_world_position(metres_of(to_world.origin))) return to_world.origin;
        for (const double3 corner : corners_of(box)) {
            const double3 point = to_world.origin + to_world.turn(corner);
            if (!to_world_position(metres_of(point))) return point;
        }
        return std::nullopt;
    }

    [[noreturn]] void refuse(const Node& node, const Place& place, std::string path, double3 point) const {
        constexpr std::size_t kEnds = 60;
        if (path.size() > 3 * kEnds) path.replace(kEnds, path.size() - 2 * kEnds, "...");
        const auto shown = [](double metres) { return std::round(metres * 100) / 100 + 0.0; };
        place.refuse("'", path, "' reaches (", shown(point.x), ", ", shown(point.y), ", ", shown(point.z),
                     "), which is beyond the world's limit of ±16,384 m",
                     &node == top_ ? "" : "; '" + top_->name + "' is placed at " + top_->position_place.text());
    }

    const LinkedWorld& world_;
    float highest_ground_ = 0;
    const Node* top_ = nullptr;
};

}  // namespace

void check_world_limit(const LinkedWorld& world) { LimitCheck{world}.run(); }

}  // namespace sprawl::import::authoring
