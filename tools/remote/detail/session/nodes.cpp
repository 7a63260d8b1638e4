#include <sprawl/format/mesh.h>
#include <sprawl/format/sources.h>
#include <sprawl/remote/detail/session/state.h>
#include <sprawl/world/observer.h>

namespace sprawl::remote::detail {
namespace {

struct FoundNode {
    float distance;
    std::uint32_t sector;
    std::uint32_t index;  ///< Of its id, in the sector.
    const char* kind;     ///< Null unless it is a mesh.
    std::string_view type;
    WorldPosition position;
    Aabb bounds;
};

/// By sector, the nodes that are attached. With no words, all count.
using Attached = std::map<std::uint32_t, std::vector<world::BitWord>>;

/// Calls `visit` with each copy of a mesh, each light and each data node.
Result<> visit_nodes(const Archive& archive, const Attached& attached, float3 near, auto visit) {
    for (const auto& [number, words] : attached) {
        const format::Sector sector = SPRAWL_TRY(archive.file.sector(number, archive.manifest));
        std::uint32_t node = 0, index = 0;
        const auto add = [&](std::string_view type, const char* kind, const format::Placement& place,
                             format::MeshBox box) {
            const Aabb bounds = format::placed_box(place, box);
            if (words.empty() || world::test_bit(words, node))
                visit(FoundNode{world::distance_to(bounds, near), number, index, kind, type, place.position, bounds});
            ++index;
        };
        for (const format::MeshNode& mesh : sector.mesh_nodes) {
            format::MeshBox box{};
            if (mesh.owner == format::MeshOwner::library) {
                box = archive.manifest.meshes[mesh.mesh].box;
            } else {
                const auto& header = *reinterpret_cast<const format::MeshHeader*>(sector.geometry.data() + mesh.mesh);
                box = {header.centre, header.half_size};
            }
            for (const format::Placement& place : sector.placements_of(mesh))
                add("mesh", format::kSurfaceKindNames[std::to_underlying(mesh.kind)], place, box);
            ++node;
        }
        for (const format::LightNode& light : sector.light_nodes) {
            add("light", nullptr, {light.position, {}}, {});
            ++node;
        }
        for (const format::DataNode& data : sector.data_nodes) {
            add(archive.manifest.node_types[data.type], nullptr, {data.position, data.rotation}, {{}, data.half_size});
            ++node;
        }
    }
    return {};
}

Result<Json> describe_nodes(const Archive& archive, std::span<const FoundNode> nodes) {
    std::map<std::uint32_t, format::Sources> sources;
    Json list = Json::array();
    for (const FoundNode& node : nodes) {
        const format::SectorInfo& sector = archive.manifest.sectors[node.sector];
        Json& one = list.emplace_back(Json{{"id", sector.first_node_id + node.index},
                                           {"type", node.type},
                                           {"position", json_of(node.position)},
                                           {"bounds", json_of(node.bounds)},
                                           {"sector", node.sector}});
        if (node.kind == nullptr) continue;
        if (!sources.contains(node.sector))
            sources[node.sector] = SPRAWL_TRY(archive.file.sources(node.sector, archive.manifest));
        one["kind"] = node.kind;
        one["source"] = sources[node.sector].names[node.index];
    }
    return list;
}

void list_nodes(const SessionState& state, const Json& given, const Reply& reply) {
    const float3 near =
        offset_between({}, given.contains("near") ? position_in(given["near"]) : state.views.at(0).camera.eye);
    const float radius = given["radius"];
    Attached attached;
    for (const auto& [index, info] : std::views::enumerate(state.archive->manifest.sectors)) {
        if (info.proxy_tier > 0 || world::distance_to(info.bounds, near) > radius) continue;
        if (const auto view = state.engine().streamer().sector(std::uint32_t(index)))
            attached[std::uint32_t(index)].assign(view->attached.begin(), view->attached.end());
    }
    reply.give_later([=, archive = state.archive, limit = given["limit"].get<std::size_t>()] -> Result<Json> {
        std::vector<FoundNode> found;
        SPRAWL_TRY(visit_nodes(*archive, attached, near, [&](const FoundNode& node) {
            if (node.distance <= radius) found.push_back(node);
        }));
        std::ranges::stable_sort(found, {}, &FoundNode::distance);
        return describe_nodes(*archive, std::span{found}.first(std::min(limit, found.size())));
    });
}

/// A float rounds large ids, and people and cars have numbers that a large world's nodes have too. So of the nodes that
/// the number could mean, it is the one of that kind whose box holds the point.
Result<Json> describe_shown_node(const Archive& archive, float shown, std::string_view kind, float3 point,
                                 float slack) {
    constexpr std::int64_t kMostRounding = 4;
    Attached candidates;
    for (const auto& [index, info] : std::views::enumerate(archive.manifest.sectors)) {
        const std::int64_t place = std::int64_t(shown) - 1 - info.first_node_id;
        if (place >= -kMostRounding && place < info.id_count() + kMostRounding) candidates[std::uint32_t(index)];
    }
    std::optional<FoundNode> best;
    SPRAWL_TRY(visit_nodes(archive, candidates, point, [&](const FoundNode& node) {
        if (float(archive.manifest.sectors[node.sector].first_node_id + node.index + 1) == shown &&
            node.kind != nullptr && node.kind == kind && node.distance <= (best ? best->distance : slack))
            best = node;
    }));
    if (!best) return Json{};
    return SPRAWL_TRY(describe_nodes(archive, {&*best, 1}))[0];
}

void answer_pick(const SessionState& state, const Picture& picture, uint2 pixel, const Reply& reply) {
    const auto at = [&](render::Layer layer) {
        return picture.layers.at(layer)[std::size_t{pixel.y} * picture.size.x + pixel.x];
    };
    const float depth = at(render::Layer::depth), shown = at(render::Layer::instance);
    if (!std::isfinite(depth)) return reply.give(Json{});
    const float2 slope = (2 * (float2(pixel) + 0.5f) - float2(picture.size)) / float(picture.size.y) *
                         tan(picture.lens.vertical_fov / 2);
    const WorldPosition point =
        translated(picture.lens.eye, rotate(picture.lens.orientation, float3(slope.x, -slope.y, -1.0f) * depth));
    const char* kind = format::kSurfaceKindNames[std::size_t(at(render::Layer::kind))];
    Json hit{{"position", json_of(point)},
             {"kind", kind},
             {"instance", std::uint32_t(shown)},
             {"entity", describe_shown_entity(state, std::uint32_t(shown) - 1, point)}};
    reply.give_later([=, archive = state.archive] mutable -> Result<Json> {
        const float slack = 2 + depth / 100;  // Wind moves plants out of their boxes.
        hit["node"] = SPRAWL_TRY(describe_shown_node(*archive, shown, kind, offset_between({}, point), slack));
        return hit;
    });
}

Result<> pick(SessionState& state, const Json& given, const Reply& reply) {
    const uint2 pixel{given["x"].get<uint>(), given["y"].get<uint>()};
    const auto take = [&state, pixel, reply](const Result<Picture>& picture) {
        if (!picture) return reply.give(std::unexpected{picture.error()});
        const uint2 size = picture->size;
        if (pixel.x < size.x && pixel.y < size.y) return answer_pick(state, *picture, pixel, reply);
        reply.give(fail(ErrorCode::bad_input, "the picture is only ", size.x, " by ", size.y));
    };
    state.add_capture(
        {SPRAWL_TRY(plan_picture(state, given["camera"], {"depth", "instance", "kind"})), 0, 0, take, reply});
    return {};
}

}  // namespace

void add_node_methods(Methods& methods, SessionState& state) {
    methods.add_deferred({"nodes.list",
                          "Lists the attached nodes round a place, nearest first",
                          {{"near", "By default, the main view's eye", Schema::position(), kOptional},
                           {"radius", "In metres, to a node's box", Schema::number(0, 1000), 50},
                           {"limit", "At most so many", Schema::integer(0, 10'000), 100}},
                          "A list of id, type, position, bounds and sector, with a mesh's kind and source"},
                         [&](const Json& given, const Reply& reply) {
                             list_nodes(state, given, reply);
                             return Result<>{};
                         });
    const Schema pixel = Schema::integer(0, render::kMaxPictureSide - 1);
    methods.add_deferred({"pick",
                          "Says what a pixel shows",
                          {{"x", "From the left", pixel}, {"y", "From the top", pixel}, camera_parameter()},
                          "Its position, kind and instance, and the node or entity if it is one. Null for sky"},
                         std::bind_front(pick, std::ref(state)));
}

}  // namespace sprawl::remote::detail
