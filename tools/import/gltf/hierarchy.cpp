#include <sprawl/import/gltf/hierarchy.h>

namespace sprawl::import::gltf {
namespace {

Transform local_transform(const Json& node) {
    if (const Json matrix = node["matrix"]) return Transform::from_matrix(matrix.numbers<16>({}));
    const auto [x, y, z] = node["translation"].numbers<3>({0, 0, 0});
    const auto [width, height, depth] = node["scale"].numbers<3>({1, 1, 1});
    return Transform::from_parts({x, y, z}, node["rotation"].numbers<4>({0, 0, 0, 1}), {width, height, depth});
}

std::vector<std::size_t> find_parents(const Json& nodes) {
    std::vector<std::size_t> parents(nodes.size(), kNoParent);
    for (std::size_t index = 0; index < parents.size(); ++index) {
        for (const Json& child : nodes.at(index)["children"].items()) {
            const Json element = Document::element(nodes, child);
            std::size_t& parent = parents[child.whole()];
            if (parent != kNoParent) {
                element.refuse("is a child of both nodes[", parent, "] and nodes[", index,
                               "], but nodes must form a tree without cycles");
            }
            parent = index;
        }
    }
    return parents;
}

std::vector<bool> scene_roots(const Document& document) {
    const Json& root = document.root();
    const Json scene = root["scene"] ? document.element("scenes", root["scene"]) : root["scenes"].at(0);
    const Json nodes = root["nodes"];
    std::vector<bool> listed(nodes.size(), !scene);
    for (const Json& index : scene["nodes"].items()) {
        if (Document::element(nodes, index)) listed[index.whole()] = true;
    }
    return listed;
}

}  // namespace

Hierarchy read_hierarchy(const Document& document) {
    const Json nodes = document.root()["nodes"];
    const std::vector<std::size_t> parents = find_parents(nodes);
    std::vector<bool> shown = scene_roots(document);
    Hierarchy hierarchy{.parents = parents, .to_world = std::vector<Transform>(parents.size())};

    enum class State : std::uint8_t { untouched, waiting, placed };
    std::vector<State> states(parents.size());
    std::vector<std::size_t> waiting;
    for (std::size_t start = 0; start < parents.size(); ++start) {
        for (std::size_t index = start; index != kNoParent && states[index] != State::placed; index = parents[index]) {
            if (states[index] == State::waiting) nodes.at(index).refuse("is its own ancestor: the nodes form a cycle");
            states[index] = State::waiting;
            waiting.push_back(index);
        }
        for (; !waiting.empty(); waiting.pop_back()) {
            const std::size_t index = waiting.back();
            const std::size_t parent = parents[index];
            const Transform local = local_transform(nodes.at(index));
            hierarchy.to_world[index] = parent == kNoParent ? local : hierarchy.to_world[parent] * local;
            if (parent != kNoParent && shown[parent]) shown[index] = true;
            states[index] = State::placed;
        }
        if (shown[start]) hierarchy.shown.push_back(start);
    }
    return hierarchy;
}

}  // namespace sprawl::import::gltf
