#include <sprawl/core/hash.h>
#include <sprawl/import/authoring/frame.h>
#include <sprawl/import/authoring/pieces.h>

namespace sprawl::import::authoring {
namespace {

constexpr double kSquareMetres = 256;
constexpr std::uint64_t kPieceNodes = 4096;
constexpr float kSkylineModelMetres = 16;
/// Anything smaller has streamed out before the proxies start.
constexpr float kSkylinePartMetres = 4;

format::Light light_of(const LightKeys& keys) {
    format::Light light{.intensity = keys.colour * keys.candela,
                        .range = keys.range,
                        .direction = keys.direction,
                        .radius = keys.radius,
                        .flags = keys.only_at_night ? format::kLightOnlyAtNight : 0};
    if (keys.cone) {
        constexpr float kSharpestEdge = 1e-5f;
        const float half_angle = *keys.cone * kPi / 360;
        light.cos_outer = std::cos(half_angle);
        light.cos_inner = std::max(std::cos(half_angle * (1 - keys.softness)), light.cos_outer + kSharpestEdge);
    }
    return light;
}

class PieceBuilder {
public:
    explicit PieceBuilder(const LinkedWorld& world) : world_{world} {}

    prefab::Prefab build(const Piece& piece) {
        for (const Slice& slice : piece) add(slice, {});
        return std::move(built_);
    }

private:
    void add(const Slice& slice, const Frame& parent) {
        const Node& node = world_.layout->nodes[slice.node];
        const Frame frame = enter(world_, parent, node);
        if (node.type == NodeType::instance) add_children(world_.layout->groups[node.group], slice, frame);
        if (node.type == NodeType::light) add_light({.light = light_of(node.light)}, frame.to_world, frame);
        if (node.type == NodeType::data) add_data(node, frame);
        if (node.model) add_copies(node, slice, frame);
    }

    void add_children(const Group& group, const Slice& slice, const Frame& frame) {
        std::uint64_t start = 0;
        for (const NodeId child : group) {
            if (start >= slice.end) return;
            const std::uint64_t end = start + world_.measures[child].count;
            const std::uint64_t from = std::max(start, slice.first), to = std::min(end, slice.end);
            if (from < to) add({child, from - start, to - start}, frame);
            start = end;
        }
    }

    void add_copies(const Node& node, const Slice& slice, const Frame& frame) {
        const Model& model = *world_.models[*node.model];
        for (std::uint64_t index = slice.first; index < slice.end; ++index) {
            const std::uint64_t copy = index / model.node_count(), part = index % model.node_count();
            const Transform to_world = place_copy(world_, frame, node, copy);
            if (part >= model.parts.size()) {
                add_light(model.lights[part - model.parts.size()], to_world, frame);
                continue;
            }
            const Transform placed = to_world * model.parts[part].transform;
            const Decomposed axes = decompose(placed.linear());
            built_.nodes.push_back(
                {.mesh = {prefab::MeshRef::Owner::library, model.parts[part].mesh},
                 .position = metres_of(placed.origin),
                 .rotation = axes.rotation,
                 .scale = axes.scale,
                 .kind = node.kind,
                 .tint = node.placements ? (*node.placements)[copy].tint.value_or(node.tint) : node.tint,
                 .streaming_distance = frame.inherited.streaming_distance.value_or(0),
                 .source = name_copy(frame, node, copy),
                 .membership = membership_of(frame),
                 .is_skyline = is_skyline(node, frame, model, model.parts[part], to_world)});
        }
    }

    bool is_skyline(const Node& node, const Frame& frame, const Model& model, const Model::Part& part,
                    const Transform& to_world) const {
        if (membership_of(frame).realm != format::Realm::exterior) return false;
        if (frame.inherited.is_skyline) return *frame.inherited.is_skyline;
        constexpr float kRounding = 1.0001f;
        const float3 scale = scale_of(to_world) * kRounding;
        return node.type != NodeType::foliage && max_lane(model.solid_size * scale) >= kSkylineModelMetres &&
               part.size * max_lane(scale) >= kSkylinePartMetres;
    }

    void add_light(prefab::LightNode node, const Transform& to_world, const Frame& frame) {
        const float scale = max_lane(scale_of(to_world));
        node.position = metres_of(to_world.origin + to_world.turn({node.position.x, node.position.y, node.position.z}));
        node.light.direction = normalize(float3(to_world.turn(double3(node.light.direction))));
        node.light.range *= scale;
        node.light.radius *= scale;
        node.streaming_distance = frame.inherited.streaming_distance.value_or(0);
        node.membership = membership_of(frame);
        built_.lights.push_back(node);
    }

    void add_data(const Node& node, const Frame& frame) {
        built_.data_nodes.push_back({.type = world_.node_types[node.data_type],
                                     .position = metres_of(frame.to_world.origin),
                                     .rotation = decompose(frame.to_world.linear()).rotation,
                                     .half_size = node.size * static_cast<float>(frame.scale / 2),
                                     .properties = node.properties,
                                     .streaming_distance = frame.inherited.streaming_distance.value_or(0),
                                     .source = frame.path,
                                     .membership = membership_of(frame)});
        if (world_.layout->data_types[node.data_type].is_named_by_path) {
            built_.data_nodes.back().properties.try_emplace("name", frame.path);
        }
    }

    static float3 scale_of(const Transform& transform) {
        const auto [x, y, z] = transform.linear().columns;
        return {length(x), length(y), length(z)};
    }

    prefab::Membership membership_of(const Frame& frame) const {
        prefab::Membership membership = frame.inherited.membership.value_or(prefab::Membership{});
        if (membership.realm == format::Realm::quest) membership.quest += world_.first_quest;
        return membership;
    }

    const LinkedWorld& world_;
    prefab::Prefab built_;
};

}  // namespace

std::vector<Piece> split_into_pieces(const LinkedWorld& world) {
    std::map<std::pair<double, double>, Group> squares;
    for (const NodeId id : world.layout->top) {
        const double3 square = world.layout->nodes[id].position / kSquareMetres;
        if (world.measures[id].count > 0) squares[{std::floor(square.z), std::floor(square.x)}].push_back(id);
    }
    std::vector<Piece> pieces;
    for (const Group& group : std::views::values(squares)) {
        Piece shared;
        std::uint64_t shared_count = 0;
        for (const NodeId id : group) {
            const std::uint64_t count = world.measures[id].count;
            // A large node has pieces of its own, which an edit of its neighbours leaves alone.
            if (count > kPieceNodes / 4) {
                for (std::uint64_t first = 0; first < count; first += kPieceNodes) {
                    pieces.push_back({{id, first, std::min(first + kPieceNodes, count)}});
                }
                continue;
            }
            if (shared_count + count > kPieceNodes) {
                pieces.push_back(std::exchange(shared, {}));
                shared_count = 0;
            }
            shared.push_back({id, 0, count});
            shared_count += count;
        }
        if (!shared.empty()) pieces.push_back(std::move(shared));
    }
    return pieces;
}

std::uint64_t hash_piece(const LinkedWorld& world, const Piece& piece) {
    std::uint64_t hash = world.first_quest;
    for (const Slice& slice : piece) {
        for (const std::uint64_t part : {world.measures[slice.node].hash, slice.first, slice.end}) {
            hash = hash_combine(hash, part);
        }
    }
    return hash;
}

prefab::Prefab build_piece(const LinkedWorld& world, const Piece& piece) { return PieceBuilder{world}.build(piece); }

}  // namespace sprawl::import::authoring
