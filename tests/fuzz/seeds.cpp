#include "format/fixtures.h"
#include "support/archive.h"
#include "support/small_roads.h"
#include "unpacked_world.h"

#include <sprawl/format/clip.h>
#include <sprawl/format/collision.h>
#include <sprawl/format/figure.h>
#include <sprawl/format/roads.h>
#include <sprawl/format/sector.h>
#include <sprawl/format/sources.h>
#include <sprawl/format/texture.h>

#include <map>

namespace sprawl::fuzz {
namespace {

using namespace format;
using format::test::Bytes;
using format::test::copy_of;
using sprawl::test::as_text;

memory::Pool& pool = memory::pools::cpu;

WorldPosition at(double x, double y, double z) { return to_world_position({x, y, z}).value(); }

/// Small seeds leave the fuzzer fewer bytes to waste its changes on, so each holds only a part of all this.
class Seed {
public:
    Seed& roads() {
        const std::array points{at(0, 0, 0), at(50, 1, 0), at(-16000, 0, 16000)};
        const std::array<RoadLink, 2> links{{{0, 1, 7}, {2, 1, 3.5f, kRoadOneWay}}};
        parts_[{PartKind::roads}] = copy_of(encode_roads(two_lanes_and_a_crossing(points, links), pool));
        return *this;
    }

    Seed& texture(TextureEncoding encoding) {
        const TextureHeader whole{kTailSide + 1, 1, 3, encoding};
        materials_[0].base_colour_map.texture = materials_[0].mask_map.texture = uint(textures_.size());
        materials_[0].layer_count = 2;
        textures_.push_back({whole, texture_parts_});
        for (const TextureHeader header : {whole, from_mip(whole, 1)}) {
            Bytes& bytes = parts_[{PartKind::texture, texture_parts_++}];
            bytes.append_range(std::as_bytes(std::span{&header, 1}));
            bytes.resize(bytes.size() + texel_bytes(header));
        }
        return *this;
    }

    Seed& library_mesh() {
        const Bytes bytes = mesh(1);
        const MeshHeader& header = MeshView{bytes}.header;
        parts_[{PartKind::mesh, uint(library_.size())}] = copy_of(encode_geometry(bytes, pool));
        library_.push_back({{header.centre, header.half_size}, uint(bytes.size())});
        return *this;
    }

    /// After library_mesh().
    Seed& instances() {
        const std::array<MeshNode, 2> nodes{{{SurfaceKind::prop, MeshOwner::library, 0, 0, 1, 100},
                                             {SurfaceKind::foliage, MeshOwner::library, 0, 1, 2}}};
        const std::array<Placement, 3> placements{
            {{at(16010, 5, -16000), Quat::from_axis_angle({0, 1, 0}, 1), {2, -2, 2}, 0x80402010, 99},
             {at(-16384, 0, 0), normalize(Quat{-0.8f, 0.1f, 0.3f, -0.2f})}}};
        return sector({.origin = at(16000, 0, -16000), .mesh_nodes = nodes, .placements = placements},
                      {.proxy_tier = 1});
    }

    Seed& own_meshes(float step, ProxyRef proxy = {}) {
        Bytes geometry = mesh(step);
        const std::array<MeshNode, 2> nodes{{{}, {.mesh = uint(geometry.size()), .first_placement = 1}}};
        geometry.append_range(mesh(step));
        const std::array<Placement, 2> placements{};
        return sector({.mesh_nodes = nodes, .placements = placements, .geometry = geometry}, {.proxy = proxy});
    }

    Seed& quest() {
        const std::array numbers{1.5, -2.0};
        const std::array<Property, 3> named{{{"on", true}, {"size", numbers}, {"name", std::string_view{"gate"}}}};
        const Bytes properties = copy_of(encode_properties(named, pool));
        const std::array<ByteSpan, 2> sets{ByteSpan{}, properties};
        const std::array<LightNode, 1> lights{{{at(0, 9, 1), {.intensity = {1, 2, 3}, .range = 20}, 300}}};
        const std::array<DataNode, 2> data{{{at(3, 1, 2), {}, {3, 0, 4}, 1, 1, 50}}};
        const std::array<std::uint8_t, 4> kinds{0, 1, 2, 3};
        return sector(
            {.light_nodes = lights, .data_nodes = data, .properties = sets, .minimap = {{-256, 512}, 256, kinds}},
            {.realm = Realm::quest});
    }

    /// After library_mesh().
    Seed& collision() {
        const std::array<int3, 4> vertices{{{0, 0, 0}, {0, 0, 900}, {900, 4, 0}, {900, -4, 900}}};
        const std::array<uint3, 2> triangles{{{0, 1, 2}, {2, 1, 3}}};
        const std::array<CollisionForm, 2> forms{
            {{.shape = CollisionShape::library_mesh, .piece_count = 1}, {.prop = {20, 30, 40}, .piece_count = 1}}};
        const std::array<CollisionPiece, 2> pieces{{{{at(1, 2, 3), {}}, at(1, 6, 3)}}};
        parts_[{PartKind::collision}] = copy_of(encode_collision({{}, vertices, triangles, forms, pieces}, pool));
        collision_.push_back({kBox, 1});
        return *this;
    }

    Seed& cast() {
        const Bytes bytes = mesh(1);
        const std::size_t vertices = MeshView{bytes}.header.vertex_count;
        std::vector<uint> starts(vertices + 1, 1);
        starts[0] = 0;
        parts_[{PartKind::figure, 0}] = copy_of(encode_figure(bytes, std::vector(vertices, VertexWeights{0, 255}),
                                                              {1, starts, std::array{MorphShift{}}}, pool));
        parts_[{PartKind::figure, 1}] = copy_of(encode_figure(bytes, {}, {}, pool));
        const std::array<Track, 2> tracks{
            {{{}, {}, 0, Interpolation::cubic, 2, 0}, {{}, {}, 6, Interpolation::linear, 4, kEvenTimes}}};
        const std::array times{0.25f, 1.0f};
        const std::array<Key, 4> keys{{{1, 2, 3, 4}, {65535}}};
        const Clip clip{1, 2, tracks, times, keys};
        parts_[{PartKind::clip}] = copy_of(encode_clip(clip, pool));
        const CarModel car{.shape = {kBox, {}, 0.3f, 0.2f, 900},
                           .tints = {0, 1},
                           .body = 1,
                           .whole = 1,
                           .wheels = {1, 1, 1, 1},
                           .lamps = {1, 1, 1, kNoFigure}};
        parts_[{PartKind::cast}] = copy_of(
            encode_cast({.parents = std::array{kNoParent, 0u},
                         .bindings = std::array{Binding{1}},
                         .rest = std::array<float4, 7>{},
                         .rigs = std::array{Rig{{0, 2}, {0, 1}, 1, 0, {0, 1}}},
                         .clips = std::array{ClipInfo{0, Role::move, 1, 1, uint(loaded_bytes(clip))}},
                         .figures = std::array{FigureInfo{uint(bytes.size()), 1, 1}, FigureInfo{uint(bytes.size())}},
                         .tints = std::array{0u},
                         .bodies = std::array{Body{.tints = {0, 1}}},
                         .cars = {&car, 1},
                         .door = 1},
                        pool));
        return *this;
    }

    std::string finish() {
        const std::array<std::string_view, 2> types{"trigger", "decal"}, quests{"heist", "race"};
        const Manifest manifest{{.bounds = kBox}, "credit", materials_, sectors_,  library_,
                                textures_,        types,    quests,     collision_};
        parts_[{PartKind::manifest}] = copy_of(encode_manifest(manifest, pool));
        parts_.try_emplace({PartKind::roads}, copy_of(encode_roads({}, pool)));

        sprawl::test::ArchiveWriter writer;
        for (const auto& [name, raw] : parts_) writer.add(name, raw);
        const std::string file = writer.finish();
        const ByteSpan bytes = std::as_bytes(std::span{file});
        const Part table = decode_header(bytes.first(kHeaderBytes), bytes.size()).value().table;
        const ByteSpan stored = bytes.subspan(table.offset);

        std::string input = file.substr(0, kHeaderBytes);
        const auto append = [&](ByteSpan piece) { input.append(kSeparator).append(as_text(piece)); };
        append(stored);
        append(unpack_part(table, stored, pool).value().span());
        for (const auto& [name, raw] : parts_) append(raw);
        return input;
    }

private:
    static inline const Aabb kBox{float3(-100.0f), float3(100.0f)};

    Bytes mesh(float step) {
        Bytes bytes = format::test::random_mesh(random_, 2, step);
        const MutableMeshView view{bytes};
        for (Cluster& cluster : view.clusters) cluster.first_material = 0;
        for (uint& triangle : view.triangles) triangle = pack_triangle(triangle_corners(triangle), 0);
        return bytes;
    }

    Seed& sector(const SectorContent& content, SectorInfo info) {
        info.streaming_box = info.bounds = kBox;
        info.first_node_id = sectors_.empty() ? 0 : sectors_.back().first_node_id + sectors_.back().id_count();
        count_content(content, info);
        const std::vector<std::string_view> sources(content.placements.size(), "way/1");
        parts_[{PartKind::sector, uint(sectors_.size())}] = copy_of(encode_sector(content, pool));
        parts_[{PartKind::sources, uint(sectors_.size())}] = copy_of(encode_sources(sources, pool));
        sectors_.push_back(info);
        return *this;
    }

    std::mt19937 random_;
    std::map<PartName, Bytes> parts_;
    std::vector<Material> materials_{1};
    std::vector<SectorInfo> sectors_;
    std::vector<LibraryMeshInfo> library_;
    std::vector<TextureInfo> textures_;
    std::vector<CollisionInfo> collision_;
    uint texture_parts_ = 0;
};

}  // namespace

std::vector<std::string> make_seeds() {
    return {Seed{}.roads().texture(TextureEncoding::bc1).texture(TextureEncoding::rgba8).finish(),
            Seed{}.quest().finish(),
            Seed{}.library_mesh().collision().finish(),
            Seed{}.cast().finish(),
            Seed{}.library_mesh().instances().finish(),
            Seed{}.own_meshes(0).finish(),
            Seed{}.library_mesh().instances().own_meshes(0.25f, {0, 1, 1}).finish()};
}

}  // namespace sprawl::fuzz
