#include <sprawl/core/hash.h>
#include <sprawl/import/authoring/linked_world.h>

namespace sprawl::import::authoring {
namespace {

double norm(double3 vector) { return std::hypot(vector.x, vector.y, vector.z); }
double largest(double3 scale) { return std::max({std::abs(scale.x), std::abs(scale.y), std::abs(scale.z)}); }
double3 lengths_of(const Transform& transform) {
    return {norm(transform.axes[0]), norm(transform.axes[1]), norm(transform.axes[2])};
}
bool is_even(double3 scale) {
    return std::min({std::abs(scale.x), std::abs(scale.y), std::abs(scale.z)}) > largest(scale) * (1 - 1e-9);
}

class Linker {
public:
    Linker(LinkedWorld& world, prefab::Library& library) : world_{world}, layout_{*world.layout}, library_{library} {}

    void run() {
        mark(layout_.top);
        // In the order in which they were first named, so that a later model moves no index of an earlier one.
        world_.models.resize(layout_.models.size());
        for (std::size_t index = 0; index < layout_.models.size(); ++index) {
            if (used_models_[index])
                world_.models[index] = load_model(layout_.models[index], world_.read_scene, library_);
        }
        world_.node_types.resize(layout_.data_types.size());
        for (std::size_t index = 0; index < layout_.data_types.size(); ++index) {
            if (!used_types_[index]) continue;
            std::vector<std::string>& names = library_.node_types;
            world_.node_types[index] = std::ranges::find(names, layout_.data_types[index].name) - names.begin();
            if (world_.node_types[index] == names.size()) names.push_back(layout_.data_types[index].name);
        }
        // A node is made after all that it contains.
        world_.measures.resize(layout_.nodes.size());
        for (NodeId id = 0; id < layout_.nodes.size(); ++id) {
            if (used_nodes_[id]) world_.measures[id] = measure(layout_.nodes[id]);
        }
        measure(layout_.top);
    }

private:
    void mark(const Group& group) {
        for (const NodeId id : group) {
            const Node& node = layout_.nodes[id];
            if (!node.is_enabled) continue;
            used_nodes_[id] = true;
            if (node.model) used_models_[*node.model] = true;
            if (node.type == NodeType::data) used_types_[node.data_type] = true;
            if (node.type == NodeType::instance && groups_.try_emplace(node.group).second) {
                mark(layout_.groups[node.group]);
            }
        }
    }

    Measure measure(const Group& group) const {
        Measure sum;
        for (const NodeId id : group) {
            const Measure& own = world_.measures[id];
            if (own.count == 0) continue;
            sum = {sum.count + own.count,
                   hash_combine(sum.hash, own.hash),
                   std::max(sum.reach, own.reach),
                   {std::min(sum.scales.least, own.scales.least), std::max(sum.scales.most, own.scales.most)}};
            if (sum.count <= kMostNodes) continue;
            layout_.nodes[id].place.refuse("with '", layout_.nodes[id].name, "' the world would have at least ",
                                           sum.count, " nodes, which is past the limit of 50 million");
        }
        return sum;
    }

    Measure measure(const Node& node) {
        Measure found{.count = 1};
        if (node.type == NodeType::instance) found = measure_instance(node);
        if (node.model) found = measure_copies(node, *world_.models[*node.model]);
        if (node.type == NodeType::data) {
            found = {.count = 1, .hash = world_.node_types[node.data_type], .reach = length(node.size) / 2};
        }
        const std::uint32_t quest = node.inherited.membership.value_or(prefab::Membership{}).quest;
        found.hash = hash_combine(hash_combine(found.hash, node.hash), quest);
        found.reach += norm(node.position);
        return found;
    }

    Measure measure_instance(const Node& node) {
        std::optional<Measure>& inside = groups_[node.group];
        if (!inside) inside = measure(layout_.groups[node.group]);
        const double scale = node.scale.x;
        const Range scales{inside->scales.least * scale, inside->scales.most * scale};
        if (scales.least < kScales.least || scales.most > kScales.most) {
            node.place.refuse("the scales of '", node.name, "' and the prefabs in it multiply to ",
                              float(scales.most > kScales.most ? scales.most : scales.least), ", which is not from ",
                              kScales.least, " to ", kScales.most);
        }
        return {inside->count, inside->hash, inside->reach * scale, scales};
    }

    static Measure measure_copies(const Node& node, const Model& model) {
        if (model.node_count() == 0) return {};
        const auto reach_at = [&](double3 scale, const Place& place) {
            if (!model.stretches && !is_even(scale)) {
                place.refuse("an uneven scale would shear the model of '", node.name,
                             "', which has parts at an angle; scale it by one number");
            }
            return length(max(abs(model.box.low), abs(model.box.high))) * largest(scale);
        };
        const Scatter& scatter = node.scatter;
        double reach = reach_at(node.scale, node.place) * scatter.scales.value_or(Range{1, 1}).most;
        reach += scatter.area.empty() ? scatter.radius.value_or(0) : std::hypot(scatter.area[0], scatter.area[1]) / 2;
        for (const Placement& copy : node.placements ? std::span{*node.placements} : std::span<const Placement>{}) {
            reach = std::max(
                reach, norm(copy.transform.origin) + reach_at(lengths_of(copy.transform) * node.scale, copy.place));
        }
        return {node.copies() * model.node_count(), model.hash, reach};
    }

    LinkedWorld& world_;
    const Layout& layout_;
    prefab::Library& library_;
    std::vector<bool> used_nodes_ = std::vector<bool>(layout_.nodes.size());
    std::vector<bool> used_models_ = std::vector<bool>(layout_.models.size());
    std::vector<bool> used_types_ = std::vector<bool>(layout_.data_types.size());
    std::unordered_map<std::uint32_t, std::optional<Measure>> groups_;  ///< Those that are placed.
};

}  // namespace

void link(LinkedWorld& world, prefab::Library& library) { Linker{world, library}.run(); }

}  // namespace sprawl::import::authoring
