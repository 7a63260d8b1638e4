#include <sprawl/editor/detail/survey.h>

namespace sprawl::editor {
namespace {

using authoring::Frame;
using authoring::Node;
using authoring::NodeType;
using import::double3;
using import::Transform;

void grow_by(Aabb& box, const Aabb& inner, const Transform& transform) {
    if (inner.is_empty()) return;
    for (const double3 corner : authoring::corners_of(inner))
        box.grow(float3(transform.origin + transform.turn(corner)));
}

/// The terrain under the nodes inside a prefab is left out.
class Boxes {
public:
    Boxes(const authoring::Layout& layout, const Survey& survey) : layout_{layout}, survey_{survey} {}

    Aabb of(const Node& node) {
        if (node.type == NodeType::data) return {node.size / -2, node.size / 2};
        if (node.type == NodeType::light) return {{}, {}};
        if (node.model) return of_copies(node);
        if (const auto known = groups_.find(node.group); known != groups_.end()) return known->second;
        Aabb box;
        for (const authoring::NodeId id : layout_.groups[node.group]) {
            const Node& child = layout_.nodes[id];
            if (child.is_enabled)
                grow_by(
                    box, of(child),
                    Transform::from_parts(child.position, child.rotation, child.model ? double3(1.0) : child.scale));
        }
        return groups_[node.group] = box;
    }

private:
    Aabb of_copies(const Node& node) const {
        const auto model = survey_.models.find(layout_.models[*node.model].path);
        if (model == survey_.models.end()) return {};
        const authoring::Scatter& scatter = node.scatter;
        Aabb one, all;
        grow_by(
            one, model->second,
            Transform::from_parts({}, {0, 0, 0, 1}, node.scale * scatter.scales.value_or(authoring::Range{1, 1}).most));
        if (node.placements) {
            for (const authoring::Placement& copy : *node.placements) grow_by(all, one, copy.transform);
            return all;
        }
        const double radius = scatter.radius.value_or(0);
        const double3 half =
            scatter.area.empty() ? double3{radius, 0, radius} : double3{scatter.area[0] / 2, 0, scatter.area[1] / 2};
        for (const double side : {-1, 1}) grow_by(all, one, {.origin = half * side});
        return all;
    }

    const authoring::Layout& layout_;
    const Survey& survey_;
    std::map<std::uint32_t, Aabb> groups_;
};

Json lanes_of(const auto& vector) { return Json::array({vector.x, vector.y, vector.z}); }
Json axes_of(const Transform& transform) {
    return Json::array({lanes_of(transform.axes[0]), lanes_of(transform.axes[1]), lanes_of(transform.axes[2])});
}

Json place_of(const Transform& own, const Aabb& box) {
    return {{"origin", lanes_of(own.origin)},
            {"axes", axes_of(own)},
            {"box", box.is_empty() ? Json{} : Json{{"low", lanes_of(box.low)}, {"high", lanes_of(box.high)}}}};
}

}  // namespace

Survey::Survey(const authoring::LinkedWorld& world) : ground{.ground = world.ground} {
    for (const auto& [file, model] : std::views::zip(world.layout->models, world.models)) {
        if (model) models[file.path] = model->box;
    }
}

Json describe_place(const NodeIndex& index, const Survey& survey, const FoundNode& node) {
    Frame parent, frame;
    for (const Node* link : node.chain) frame = enter(survey.ground, parent = frame, *link);
    Transform own = frame.to_world;
    if (node.node().model)
        own.origin = place_copy(survey.ground, frame, {.is_on_ground = node.node().is_on_ground}, 0).origin;
    Json json = place_of(own, Boxes{index.layout(), survey}.of(node.node()));
    json["parent_axes"] = axes_of(parent.to_world);
    return json;
}

Json list_markers(const NodeIndex& index, const Survey& survey, double3 near, double radius, std::size_t limit) {
    constexpr std::size_t kMostVisits = 20'000;
    const authoring::Layout& layout = index.layout();
    Boxes boxes{layout, survey};
    std::multimap<double, std::pair<const Node*, Frame>> waiting;
    const auto add = [&](const authoring::Group& group, const Frame& parent) {
        for (const authoring::NodeId id : group) {
            const Node& node = layout.nodes[id];
            if (node.model || !node.is_enabled) continue;
            const Aabb box = boxes.of(node);
            if (box.is_empty()) continue;
            Frame frame = enter(survey.ground, parent, node);
            const double distance =
                length(float3(frame.to_world.origin - near)) - length(max(abs(box.low), abs(box.high))) * frame.scale;
            if (distance <= radius) waiting.emplace(distance, std::pair{&node, std::move(frame)});
        }
    };
    add(layout.top, {});
    Json list = Json::array();
    for (std::size_t visits = 0;
         !waiting.empty() && list.size() < limit && visits + waiting.size() < kMostVisits + layout.top.size();
         ++visits) {
        const auto [node, frame] = std::move(waiting.extract(waiting.begin()).mapped());
        if (node->type == NodeType::instance) {
            add(layout.groups[node->group], frame);
            continue;
        }
        Json& marker = list.emplace_back(place_of(frame.to_world, boxes.of(*node)));
        marker["path"] = frame.path;
        marker["type"] = type_name(*node, index.reading().vocabulary);
    }
    return list;
}

}  // namespace sprawl::editor
